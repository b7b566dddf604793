"""The commands that every system has. A system adds its own `Start`, `Attack` and `Damage`."""

from fracas.rules.core.commands.fighting import Clear, Cond, End, Finish, Go, Heal
from fracas.rules.core.commands.history import Again, Amend, Choose, Erase, Redo, Restore, Rewind, Undo
from fracas.rules.core.commands.roster import Add, Foe, Give, Hero, Remove, Set
from fracas.rules.core.commands.table import Announce, Bookmark, Note, Setting, Title

SHARED = (
    *(Go, End, Finish, Again, Heal, Cond, Clear),
    *(Add, Hero, Foe, Give, Set, Remove),
    *(Note, Announce, Bookmark, Title, Setting),
    *(Undo, Redo, Rewind, Choose, Amend, Erase, Restore),
)
