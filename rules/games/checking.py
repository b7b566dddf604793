"""Finding the mistakes in a game file, and in the actions of its stat blocks.

Nothing here runs when a save opens.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from attrs import evolve

from fracas.rules.core.basics.errors import BadField
from fracas.rules.core.basics.words import likely_slip_for, listed
from fracas.rules.core.commands.roster import LABELS
from fracas.rules.core.language.lookups import Context, StatBlocks
from fracas.rules.core.language.several import Roles
from fracas.rules.core.state import State
from fracas.rules.core.state.features import Trigger
from fracas.rules.core.system import System
from fracas.rules.core.triggers.checking import bound_commands, check_modifier, check_trigger
from fracas.rules.games.references import check_references, require_known
from fracas.rules.games.schema import Game
from fracas.rules.games.sheets import RIDER_MOMENTS, Action, House, Sheet

# The words that the commands `add` and `set` take for something else.
_TYPED = ("at", "round", "status", "force", "roll", "total", "natural", "result", "temporary")
_MOST_NUMBERS = 40
_MOST_CONDITIONS = 200


def check_names(game: Game) -> None:
    """Refuse a name that is taken, or that stands for nothing in the game."""
    numbers = [*game.stats, *game.pools, *game.scores.names]
    if len(numbers) > _MOST_NUMBERS or len(game.conditions) > _MOST_CONDITIONS:
        raise BadField(
            f"A game has at most {_MOST_NUMBERS} numbers and {_MOST_CONDITIONS} conditions."
        )
    check_references(game, taken=(*LABELS, *_TYPED))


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
        require_known("saves", sheet.saves, (*game.scores.names, *game.stats), "score")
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
        require_known("save", [action.save], (*game.scores.names, *game.stats), "score")
    if action.save and action.dc is None and game.save.dc is None and not game.save.under:
        raise BadField("A save needs its DC.", ("dc",))
    others = [each.name for each in sheet.abilities if not each.makes]
    for part in action.makes:
        require_known("makes", part.split("|"), others, "action")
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
