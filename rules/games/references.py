"""The check that a game holds together, without which it cannot be played.

A save's copy of its game must pass it too, so it may never become stricter.
"""

from collections.abc import Collection, Iterable, Iterator

from fracas.rules.core.basics.errors import BadField
from fracas.rules.core.basics.words import advice
from fracas.rules.games.schema import Game
from fracas.rules.games.sheets import Sheet

# The numbers that every stat block has. A game may list them among its stats.
COMMON_NUMBERS = ("hp", "ac", "level", "speed", "attack")


def check_references(game: Game, taken: Collection[str] = ()) -> None:
    """Refuse a name that stands for nothing or for two things, or that is among those `taken`."""
    own = {"stats": game.stats, "pools": game.pools, "scores.names": game.scores.names}
    every = [name for names in own.values() for name in names]
    taken = {*dir(Sheet), "self", *taken}
    for key, names in own.items():
        for name in names:
            if name in taken and not (key == "stats" and name in COMMON_NUMBERS):
                raise BadField(f"“{name}” already means something. Choose another name.", (key,))
            if every.count(name) > 1:
                raise BadField(f"“{name}” is named twice.", (key,))
    numbers = [*every, *COMMON_NUMBERS]
    for key, named in _numbers_named(game):
        require_known(key, named, numbers, "number")
    for key, named in _conditions_named(game):
        require_known(key, named, game.conditions, "condition")
    if game.zero.knockout and not game.zero.condition:
        raise BadField("It needs a condition to leave its victim in.", ("zero", "knockout"))
    if game.difficulty and not (game.difficulty.bands and all(game.difficulty.bands.values())):
        raise BadField("Give each band a budget for level 1 at least.", ("difficulty", "bands"))


def _numbers_named(game: Game) -> Iterator[tuple[str, Iterable[str | None]]]:
    """Yield each key that names some of a stat block's numbers, with those names."""
    yield "initiative.adds", [game.initiative.adds]
    yield "attack.adds", game.attack.adds
    yield "attack.under", [game.attack.under]
    if not (game.attack.against.isdecimal() and len(game.attack.against) < 7):
        yield "attack.against", [game.attack.against]
    yield "cover.saves", game.cover.saves
    yield "damage.armor", [game.damage.armor]
    if game.concentration:
        yield "concentration.save", [game.concentration.save]
    if game.difficulty:
        yield "difficulty.value", [game.difficulty.value]


def _conditions_named(game: Game) -> Iterator[tuple[str, Iterable[str | None]]]:
    """Yield each key that names some of the game's conditions, with those names."""
    yield "zero.condition", [game.zero.condition or None]
    if game.concentration:
        yield "concentration.condition", [game.concentration.condition]
    for name, condition in game.conditions.items():
        yield f"conditions.{name}.includes", condition.includes
        yield f"conditions.{name}.gives", condition.gives
        yield f"conditions.{name}.prevents", condition.prevents


def require_known(key: str, names: Iterable[str | None], known: Collection[str], what: str) -> None:
    """Refuse the first of a key's names that is not known."""
    for name in names:
        if name is not None and name not in known:
            raise BadField(f"There is no {what} called “{name}”.{advice(name, known)}", (key,))
