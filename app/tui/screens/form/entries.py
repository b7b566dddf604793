"""The form for an entry of the library, and keeping what it holds."""

from functools import partial
from typing import Any

from rich.text import Text

from fracas.app.tui.screens.form.draft import Draft, Table
from fracas.app.tui.screens.form.drawing import part_lines
from fracas.app.tui.screens.form.screen import LibraryForm
from fracas.app.tui.screens.form.subject import Subject, named
from fracas.app.views.inspector import inspector
from fracas.app.views.text import wrapped
from fracas.content.catalogue import STAT_BLOCKS, LibraryEntry
from fracas.content.editing import entry_named, keep, table_of
from fracas.content.files.documents import ContentError
from fracas.content.library import Library
from fracas.rules.core.basics.errors import BadField
from fracas.rules.core.mechanics.roster import sample_combatant
from fracas.rules.core.system import System


def entry_form(library: Library, kind: str, table: Table, editing: str = "") -> LibraryForm:
    """Return a form that keeps an entry in the library, and is dismissed with what it kept.

    `editing` is the name of the entry that it replaces.
    """
    system = library.system
    subject = Subject(
        title=f"{'Edit' if editing else 'New'} {kind} · {system.name}",
        check=lambda unfinished: library.interpret(kind, named(unfinished)),
        card=partial(_draft_card, library, kind),
        keep=partial(store, library, kind, editing),
    )
    draft = Draft(system, _class_of(system, kind), table, hero=kind == "hero")
    return LibraryForm(library, subject, draft)


def store(library: Library, kind: str, editing: str, table: object) -> Any:
    """Keep a table in the library and return its value. Raises Refused if its name is taken."""
    value = library.interpret(kind, table)
    other = entry_named(library, kind, value.name)
    if other and other.name != editing:
        problem = f"The library already has {other.name}. Give this one another name."
        raise BadField(problem, ("name",))
    keep(library, kind, value, editing)
    return value


def entry_card(library: Library, entry: LibraryEntry, width: int) -> list[Text]:
    """Return the card of an entry of the library, or else why it cannot be read."""
    try:
        return _card(library.system, entry.kind, library.prepared(entry), width)
    except ContentError as problem:
        return wrapped(Text(str(problem), "red"), width)


def _draft_card(library: Library, kind: str, table: Table, width: int) -> list[Text]:
    value = library.interpret(kind, named(table))
    if kind in STAT_BLOCKS:
        value = library.system.prepared(value, lambda: library.names(STAT_BLOCKS))
    return [Text(value.name, "bold"), *_card(library.system, kind, value, width)]


def _card(system: System, kind: str, value: Any, width: int) -> list[Text]:
    if kind in STAT_BLOCKS:
        return inspector(system, *sample_combatant(system, value), width)
    return part_lines(Draft(system, type(value), table_of(value)), width)


def _class_of(system: System, kind: str) -> type:
    return system.sheet if kind in STAT_BLOCKS else system.parts[kind].kind
