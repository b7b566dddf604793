"""What the roster, the top line and the offers say, so that the GM need not remember it."""

from collections.abc import Iterator

from fracas.rules.core.display import Gauge, Offer, pips
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.mechanics.abilities import why_spent
from fracas.rules.games import budget, dying, movement
from fracas.rules.games.building import label_of
from fracas.rules.games.card import in_a_few_words
from fracas.rules.games.modifiers import can_act
from fracas.rules.games.schema import Game
from fracas.rules.games.sheets import Action, Fighter, State, is_at_half
from fracas.rules.games.using import choices_for, needs_targets


def gauges(state: State, fighter: Fighter) -> list[Gauge]:
    """Return its hit points, and the words for whatever else it has or lacks."""
    game = fighter.sheet.GAME
    pools = fighter.pools
    words = []
    if pools["temporary"].now:
        words.append(f"+{pools['temporary'].now}")
    if fighter.up and game.health.half and is_at_half(fighter):
        words.append(game.health.half)
    if fighter.status == "dying" and game.death_saves:
        made, failed = dying.counts(state, fighter)
        words.append(f"✓{made} ✗{failed}")
    for name in game.pools:
        if name in pools and pools[name].top:
            words.append(f"{label_of(name)} {pools[name].now}/{pools[name].top}")
    for name, label in (("legendary", "acts"), ("legendary_resistance", "resists")):
        if name in pools:
            words.append(f"{label} {pips(pools[name].now, pools[name].top)}")
    bar = Gauge(game.health.name, pools["hp"].now, pools["hp"].top)
    return [bar, *(Gauge(word, 0, 0, "word") for word in words)]


def headline(state: State) -> str:
    """Return what is left of the running turn's Multiattack."""
    if state.active is None or not can_act(state, state[state.active]):
        return ""
    left = budget.parts_left(state, state[state.active])
    return f"({in_a_few_words(left)})" if left else ""


def offers(game: Game, state: State) -> list[Offer]:
    """Return the ways to set a fight up, or else what the moment calls for."""
    if state.finished or state.camp:
        return []
    if not state.round:
        return list(_setting_up(game, state))
    found = []
    for each in state.combatants.values():
        if "legendary" in each.pools:
            topic = f"{each.name}, legendary"
            for action in budget.legendary_choices(state, each):
                found.append(_offer(each, action, topic))
    if state.active and can_act(state, state[state.active]):
        found += _rest_of_the_turn(state, state[state.active])
    return found


def _setting_up(game: Game, state: State) -> Iterator[Offer]:
    yield Offer("a new hero…", "hero ", ready=False)
    yield Offer("a new foe…", "foe ", ready=False)
    if game.order == "initiative" and state.combatants:
        yield Offer("the table's initiative…", "init ", ready=False)


def _rest_of_the_turn(state: State, fighter: Fighter) -> Iterator[Offer]:
    if movement.lying_down(fighter) and movement.movement_left(state, fighter) != 0:
        yield Offer("stand up", "stand")
    if not budget.ACTION_USED.of(state, fighter.id):
        return
    choices: dict[str, Action] = {}
    for part in budget.parts_left(state, fighter):
        choices |= {each.name: each for each in choices_for(fighter.sheet, part)}
    for action in choices.values():
        if not why_spent(state, fighter.id, action):
            yield _offer(fighter, action, "Left of its Multiattack")


def _offer(user: Fighter, action: Action, topic: str) -> Offer:
    line = f"use {quote(action.name)} by={quote(user.name)}"
    label = f"{action.name} ({action.cost} uses)" if action.cost > 1 else action.name
    if needs_targets(user.sheet, action):
        return Offer(f"{label}…", f"{line} ", ready=False, topic=topic)
    return Offer(label, line, topic=topic)
