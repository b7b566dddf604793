"""The commands that every system has. A system adds its own `Start`, `Attack` and `Damage`."""

from fracas.rules.core.commands.chaos import ChangeSide, Delay, Flee, Gain, Reveal, Surrender
from fracas.rules.core.commands.fighting import Clear, Cond, End, Finish, Go, Heal
from fracas.rules.core.commands.history import (
    Again,
    Amend,
    Choose,
    Erase,
    Redo,
    Restore,
    Rewind,
    Undo,
)
from fracas.rules.core.commands.interrupting import Halve, Redirect, Reduce, Succeed, Survive
from fracas.rules.core.commands.mapping import Map, Move, Paint, Place, Slide, Unplace
from fracas.rules.core.commands.party import Carry, Party
from fracas.rules.core.commands.roster import Add, Foe, Give, Hero, Remove, Set
from fracas.rules.core.commands.table import Announce, Bookmark, Note, Roll, Setting, Title
from fracas.rules.core.commands.triggering import (
    Attach,
    Cancel,
    GiveModifier,
    GiveTrigger,
    Resume,
    Skip,
    Take,
)
from fracas.rules.core.commands.zones import Enter, LayZone, Leave, SetCountdown
from fracas.rules.core.language.declaring import BaseCommand

SHARED: tuple[type[BaseCommand], ...] = (
    # Turns, harm and conditions.
    Go,
    End,
    Delay,
    Finish,
    Again,
    Heal,
    Cond,
    Clear,
    # The roster.
    Add,
    Party,
    Carry,
    Hero,
    Foe,
    Give,
    Set,
    Remove,
    Surrender,
    Flee,
    Reveal,
    ChangeSide,
    Gain,
    # The map.
    Map,
    Paint,
    Place,
    Unplace,
    Move,
    Slide,
    # Triggers, zones and countdowns.
    GiveTrigger,
    GiveModifier,
    Attach,
    Take,
    Skip,
    Cancel,
    Resume,
    LayZone,
    Enter,
    Leave,
    SetCountdown,
    Halve,
    Reduce,
    Redirect,
    Survive,
    Succeed,
    # The table.
    Roll,
    Note,
    Announce,
    Bookmark,
    Title,
    Setting,
    # History.
    Undo,
    Redo,
    Rewind,
    Choose,
    Amend,
    Erase,
    Restore,
)


def with_shared(*own: type[BaseCommand]) -> tuple[type[BaseCommand], ...]:
    """Return a system's own commands, then the shared ones of which it has no version."""
    verbs = {each.verb for each in own}
    shared = [each for each in SHARED if each.verb not in verbs]
    return (*own, *shared)
