"""What changes a creature's numbers just now: markers, modifiers, and the game's conditions."""

from collections.abc import Collection, Iterator

from fracas.rules.core.dice import Modifier, total
from fracas.rules.core.mechanics.features import tests_pass
from fracas.rules.core.mechanics.modifiers import bonuses
from fracas.rules.core.state import Effect
from fracas.rules.games.schema import GameCondition
from fracas.rules.games.sheets import Fighter, State, included


def changes(
    state: State,
    bearer: Fighter,
    field: str,
    other: Fighter | None = None,
    words: Collection[str] = (),
) -> list[Modifier]:
    """Return a term for each marker, modifier and condition that changes one of its numbers."""
    terms = bonuses(state, bearer, field, other, words)
    counted = set()
    for effect, name, condition in borne(bearer):
        roles = {"self": bearer.id, "them": other.id if other else None, "source": effect.source}
        for place, modifier in enumerate(condition.modifiers):
            if field not in modifier.changes or (name, place) in counted:
                continue
            if tests_pass(state, modifier, roles, words):
                counted.add((name, place))
                levels = effect.value if condition.levels else 1
                terms.append(Modifier(effect.name.capitalize(), levels * modifier.changes[field]))
    return terms


def why(
    state: State,
    bearer: Fighter,
    field: str,
    other: Fighter | None = None,
    words: Collection[str] = (),
) -> str:
    """Return the name of what makes a thing such as `incapable` true of the bearer, or ""."""
    terms = changes(state, bearer, field, other, words)
    if total(terms) <= 0:
        return ""
    return next(term.label for term in terms if term.value > 0)


def can_act(state: State, fighter: Fighter) -> bool:
    """Return whether it is up, and nothing keeps it from acting."""
    return fighter.up and not why(state, fighter, "incapable")


def sees(state: State, watcher: Fighter, other: Fighter) -> bool:
    """Return whether no condition keeps one creature from seeing another."""
    return not (why(state, watcher, "blind") or why(state, other, "unseen", watcher))


def borne(bearer: Fighter) -> Iterator[tuple[Effect, str, GameCondition]]:
    """Yield each of the game's conditions that holds of the bearer, with the effect behind it."""
    game = bearer.sheet.GAME
    for effect in bearer.effects:
        for name in included(game, effect.name):
            if name in game.conditions:
                yield effect, name, game.conditions[name]


def tied_to_a_source(bearer: Fighter, how: str) -> list[Effect]:
    """Return its effects whose source is spared, feared or holds on, as `how` says."""
    return [effect for effect, _, each in borne(bearer) if effect.source and each.source == how]
