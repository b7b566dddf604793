"""Finding the mistakes in a game file, and in the actions of its stat blocks.

Nothing here runs when a save opens.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from attrs import evolve

from fracas.rules.core.basics.errors import BadField
from fracas.rules.core.basics.words import advice, likely_slip_for, listed
from fracas.rules.core.commands.roster import LABELS
from fracas.rules.core.language.lookups import Context, StatBlocks
from fracas.rules.core.language.several import Roles
from fracas.rules.core.state import State
from fracas.rules.core.state.features import Trigger
from fracas.rules.core.system import System
from fracas.rules.core.triggers.checking import bound_commands, check_modifier, check_trigger
from fracas.rules.games.schema import Game
from fracas.rules.games.sheets import RIDER_MOMENTS, Action, House, Sheet

# The numbers that every stat block has. A game may list them among its stats.
_NUMBERS = ("hp", "ac", "level", "speed", "attack")
# The words that the commands `add` and `set` take for something else.
_TYPED = ("at", "round", "status", "force", "roll", "total", "natural", "result", "temporary")
_MOST_NUMBERS = 40
_MOST_CONDITIONS = 200


def check_names(game: Game) -> None:
    """Refuse a name that is taken, or that stands for nothing in the game."""
    own = {"stats": game.stats, "pools": game.pools, "scores.names": game.scores.names}
    every = [name for names in own.values() for name in names]
    if len(every) > _MOST_NUMBERS or len(game.conditions) > _MOST_CONDITIONS:
        raise BadField(
            f"A game has at most {_MOST_NUMBERS} numbers and {_MOST_CONDITIONS} conditions."
        )
    taken = {*dir(Sheet), *LABELS, *_TYPED, "self"}
    for key, names in own.items():
        for name in names:
            if name in taken and not (key == "stats" and name in _NUMBERS):
                raise BadField(f"“{name}” already means something. Choose another name.", (key,))
            if every.count(name) > 1:
                raise BadField(f"“{name}” is named twice.", (key,))
    numbers = [*every, *_NUMBERS]
    for key, named in _numbers_named(game):
        _require_known(key, named, numbers, "number")
    for key, named in _conditions_named(game):
        _require_known(key, named, game.conditions, "condition")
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


def _require_known(
    key: str, names: Iterable[str | None], known: Collection[str], what: str
) -> None:
    for name in names:
        if name is not None and name not in known:
            raise BadField(f"There is no {what} called “{name}”.{advice(name, known)}", (key,))


def check_conditions(system: System[Sheet, House]) -> None:
    """Refuse the first mistake in the triggers and the modifiers of a game's conditions."""
    for name, condition in system.sheet.GAME.conditions.items():
        with _within("conditions", name, "rules"):
            for trigger in condition.rules:
                _check_commands(system, trigger)
                check_trigger(system, trigger)
        with _within("conditions", name, "modifiers"):
            for modifier in condition.modifiers:
                if modifier.who != "self" or modifier.within is not None:
                    raise BadField("These change the bearer alone. For an aura, use a trigger.")
                check_modifier(system, modifier)


def check_sheet(system: System[Sheet, House], sheet: Sheet, changed: Collection[str]) -> None:
    """Refuse the first mistake in those fields of a stat block that have just been given."""
    game = sheet.GAME
    for name in ("resist", "vulnerable", "immune"):
        if name in changed:
            with _within(name):
                for word in getattr(sheet, name):
                    refuse_a_slip(word, (*game.damage.kinds, *game.conditions))
    if "saves" in changed and game.scores.names:
        _require_known("saves", sheet.saves, (*game.scores.names, *game.stats), "score")
    if "abilities" in changed:
        for action in sheet.abilities:
            with _within("abilities", action.name):
                _check_action(system, sheet, action)


def refuse_a_slip(word: str, known: Collection[str]) -> None:
    """Refuse a word that is nearly one of the game's. Any other may be the GM's own."""
    meant = likely_slip_for(word, known, 0.8)
    if meant:
        raise BadField(f"“{word}” would never match. Did you mean {meant}?")


def _check_action(system: System[Sheet, House], sheet: Sheet, action: Action) -> None:
    game = sheet.GAME
    if action.save and game.scores.names:
        _require_known("save", [action.save], (*game.scores.names, *game.stats), "score")
    if action.save and action.dc is None and game.save.dc is None and not game.save.under:
        raise BadField("A save needs its DC.", ("dc",))
    others = [each.name for each in sheet.abilities if not each.makes]
    for part in action.makes:
        _require_known("makes", part.split("|"), others, "action")
    with _within("riders"):
        for rider in action.riders:
            if rider.on not in RIDER_MOMENTS:
                raise BadField(f"A rider is on {listed(RIDER_MOMENTS)}.", ("on",))
            _check_commands(system, rider)
            check_trigger(system, evolve(rider, on="hits"))


def _check_commands(system: System[Sheet, House], trigger: Trigger) -> None:
    context = Context(system, State(House()), StatBlocks(), roles=Roles(is_from_a_file=True))
    with _within("do"):
        bound_commands(trigger.do, context)


@contextmanager
def _within(*place: str) -> Iterator[None]:
    """Have a mistake in the block name the way to its field."""
    try:
        yield
    except BadField as bad:
        raise BadField(bad.problem, (*place, *bad.place)) from None
