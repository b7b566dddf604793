"""The commands that every system has. A system adds its own `Start`, `Attack` and `Damage`."""

from fracas.rules.core.commands.fighting import Clear, Cond, End, Go, Heal
from fracas.rules.core.commands.history import Again, Choose, Redo, Rewind, Undo
from fracas.rules.core.commands.roster import Add, Foe, Give, Hero, Remove, Set
from fracas.rules.core.commands.table import Note, Setting, Title

SHARED = (
    *(Go, End, Again, Heal, Cond, Clear),
    *(Add, Hero, Foe, Give, Set, Remove),
    *(Note, Title, Setting),
    *(Undo, Redo, Rewind, Choose),
)
