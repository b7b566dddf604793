"""The commands that every system has. A system adds its own `Start`, `Attack` and `Damage`."""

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
from fracas.rules.core.commands.mapping import Map, Move, Paint, Place, Slide, Unplace
from fracas.rules.core.commands.party import Carry, Party
from fracas.rules.core.commands.roster import Add, Foe, Give, Hero, Remove, Set
from fracas.rules.core.commands.table import Announce, Bookmark, Note, Roll, Setting, Title
from fracas.rules.core.language.declaring import BaseCommand

SHARED: tuple[type[BaseCommand], ...] = (
    *(Go, End, Finish, Again, Heal, Cond, Clear),
    *(Add, Party, Carry, Hero, Foe, Give, Set, Remove),
    *(Map, Paint, Place, Unplace, Move, Slide),
    *(Roll, Note, Announce, Bookmark, Title, Setting),
    *(Undo, Redo, Rewind, Choose, Amend, Erase, Restore),
)


def with_shared(*own: type[BaseCommand]) -> tuple[type[BaseCommand], ...]:
    """A system's commands: its own, and the shared ones of which it has no version."""
    verbs = {each.verb for each in own}
    return (*own, *(each for each in SHARED if each.verb not in verbs))
