"""The offers: each thing that the moment calls for, on one key."""

from collections.abc import Iterator

from attrs import evolve

from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.display import Offer
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.state import PARTY
from fracas.rules.sovereigns import (
    abilities,
    auras,
    budget,
    conditions,
    initiative,
    intents,
    phases,
    stats,
)
from fracas.rules.sovereigns.sheets import Ability, Fighter, State

# A monster that the GM has passed over in this tactical phase.
PASSED = CountMark("passed", "round")
# An aura that has been dealt with in this turn.
AURA_USED = CountMark("aura", "turn")


def offers(state: State) -> list[Offer]:
    """Return what the moment calls for."""
    if not state.round or state.finished:
        return []
    able = [each for each in state.combatants.values() if conditions.is_able(each)]
    if initiative.in_tactical_phase(state):
        return _tactical_phase(state, able)
    found: list[Offer] = []
    if state.active:
        active = state[state.active]
        if conditions.is_able(active):
            found += _own_turn(state, active)
        found += _auras(state, active)
    for fighter in able:
        if fighter.sheet.is_sovereign:
            found += _sovereign_actions(state, fighter)
    return found


def _tactical_phase(state: State, able: list[Fighter]) -> list[Offer]:
    """Return the offers of the first monster that still has something to announce."""
    for fighter in able:
        if fighter.sheet.hero or fighter.sheet.wall or PASSED.of(state, fighter.id):
            continue
        found = list(_announcements(state, fighter))
        if found:
            found.append(Offer("pass", f"pass {quote(fighter.name)}"))
            return [evolve(offer, topic=fighter.name) for offer in found]
    return []


def _announcements(state: State, monster: Fighter) -> Iterator[Offer]:
    """Yield what a monster may still declare or name.

    With one attack it resolves a declaration or a harmful maneuver, and not both.
    (Book: Monster Statline.)
    """
    name = quote(monster.name)
    declared = intents.declaration(state, monster)
    is_committed = declared or intents.harmful_maneuver(state, monster)
    attacks = budget.attacks_left(state, monster) or 0
    can_harm = attacks > 1 or not is_committed
    if can_harm and not declared:
        known = phases.usable(state, monster, "declaration")
        for ability in phases.ready(state, monster, "declaration"):
            yield Offer(f"declare {ability.name}", f"declare {name} {quote(ability.name)}")
        if not (known or monster.sheet.is_minor or monster.side == PARTY):
            yield Offer("declare…", f"declare {name} ", ready=False)
    if not intents.NAMED.of(state, monster.id):
        for ability in phases.ready(state, monster, "maneuver"):
            if can_harm or not ability.touches_an_enemy:
                yield Offer(ability.name, f"maneuver {name} {quote(ability.name)}")


def _ability_offer(
    state: State, user: Fighter, ability: Ability, command: str, topic: str
) -> Offer:
    """Return the offer of an ability. If it needs targets, the line is left open for them."""
    line = f"{command} with={quote(ability.name)}"
    if ability.type == "attack":
        return Offer(ability.name, f"{line} ", ready=False, topic=topic)
    if not ability.touches_an_enemy or abilities.finds_its_own_targets(state, user, ability):
        return Offer(ability.name, line, topic=topic)
    # An area is aimed from whoever is active, and lacks only its cell.
    if ability.area and state.board and user.cell and user.id == state.active:
        return Offer(ability.name, f"{line} {ability.area}:", ready=False, topic=topic)
    return Offer(ability.name, f"{line} ", ready=False, topic=topic)


def _own_turn(state: State, fighter: Fighter) -> Iterator[Offer]:
    if budget.attacks_left(state, fighter) != 0:
        for ability in intents.due_abilities(state, fighter):
            yield _ability_offer(state, fighter, ability, command="resolve", topic="Resolve")
        if not budget.reserved_for(state, fighter):
            for ability in phases.ready(state, fighter, "attack"):
                yield _ability_offer(state, fighter, ability, command="attack", topic="Attack")
    if phases.has_way_out(state, fighter):
        yield Offer("takes its exit", f"set {quote(fighter.name)} status=fled", topic=fighter.name)


def _auras(state: State, victim: Fighter) -> Iterator[Offer]:
    """Yield the auras that the active creature is in. A delayed turn met them when it began."""
    if intents.PUT_OFF.of(state, victim.id):
        return
    for owner, aura in auras.reaching(state, victim):
        if not AURA_USED.about(aura.name).of(state, owner.id):
            line = f"aura {quote(victim.name)} by={quote(owner.name)} with={quote(aura.name)}"
            yield Offer(aura.name, line, topic="In")


def _sovereign_actions(state: State, sovereign: Fighter) -> Iterator[Offer]:
    if budget.why_no_sovereign_action(state, sovereign):
        return
    command = "sovereign"
    if len(stats.sovereigns_up(state)) > 1:
        command += f" by={quote(sovereign.name)}"
    topic = "Sovereign Action"
    yield Offer("attack", f"{command} ", ready=False, topic=topic)
    for ability in phases.ready(state, sovereign, "maneuver"):
        if ability.name not in intents.NAMED.of(state, sovereign.id):
            yield _ability_offer(state, sovereign, ability, command, topic)
