"""A form for any entry of the library, drawn from the annotations of its fields."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

import attrs
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.events import Key
from textual.widgets import Label, OptionList, Static

from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.keys import bindings
from fracas.app.tui.panes.field import Field
from fracas.app.views.lists import typed
from fracas.content.catalogue import STAT_BLOCKS
from fracas.content.editing import entry_named, keep, table_of
from fracas.content.library import Library
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Problem, Refused
from fracas.rules.core.basics.words import listed
from fracas.rules.core.state import State
from fracas.rules.core.state.features import Feature
from fracas.rules.core.triggers.describing import in_words

Table = dict[str, Any]
_LAST_FIELDS = ("immune", "rules", "modifiers")


class LibraryForm(Dialog):
    """Edits a table of fields. `accept` takes the finished table, or refuses it."""

    DEFAULT_CSS = "LibraryForm OptionList { text-wrap: nowrap; text-overflow: ellipsis; }"
    AUTO_FOCUS = ""
    BINDINGS = [*bindings("form"), Binding("escape", "leave")]

    def __init__(
        self,
        library: Library,
        title: str,
        kind: type,
        table: Table,
        accept: Callable[[Table], object],
    ) -> None:
        super().__init__()
        self._library = library
        self._heading = title
        self._accept = accept
        self._fields = _form_fields(kind)
        self._defaults = {
            each.name: each.default
            for each in attrs.fields(kind)
            if isinstance(each.default, int | str)
        }
        self._table = dict(table)
        self._as_given = table
        self._warned = False
        # For each row, its field's name and, if it is an item of a list, its index there.
        self._rows: list[tuple[str, int | None]] = []
        self._list = OptionList()
        self._about = Static(classes="about")
        self._label = Label(id="prompt")
        self._value = Field(disabled=True, select_on_focus=False)

    def compose(self) -> ComposeResult:
        legend = self.host.keys_of("form").legend(remove="clears", save="saves")
        input_row = Horizontal(self._label, self._value, id="input-row")
        body = Vertical(self._list, input_row, self._about)
        yield self.framed(body, self._heading, f"Type, or Enter, to edit · {legend}")

    def handlers(self) -> Handlers:
        return {"save": self._save, "remove": self._clear_row}

    def on_mount(self) -> None:
        self._show(0)
        if "name" in self._fields and not self._table.get("name") and not self._as_given:
            self._edit()

    @property
    def _row(self) -> tuple[str, int | None]:
        return self._rows[self._list.highlighted or 0]

    def _show(self, at: int) -> None:
        """List the fields afresh, with the cursor on a row and nothing being edited."""
        self._rows = []
        captions = []
        for name, annotation in self._fields.items():
            self._rows.append((name, None))
            captions.append(self._caption(name))
            if fields.is_typable(annotation):
                continue
            for number, item in enumerate(self._table.get(name) or []):
                self._rows.append((name, number))
                captions.append(Text(f"{'':16}{self._item_caption(name, item)}", "bold"))
        self._list.set_options(captions)
        self._list.highlighted = min(at, len(captions) - 1)
        self._value.value = ""
        self._value.disabled = True
        self._label.update("")
        self.set_focus(self._list)

    def _caption(self, name: str) -> Text:
        held = self._table.get(name)
        if not fields.is_typable(self._fields[name]):
            value = ("add one…", "dim")
        elif held is None:
            value = (typed(self._defaults.get(name)), "dim")
        else:
            value = (self._typed(name), "bold")
        return Text.assemble(f"{name.replace('_', ' '):<16}", value)

    def _item_caption(self, name: str, item: Table) -> str:
        """Return an item's name. A trigger or a modifier that has none is put into words."""
        if item.get("name"):
            return str(item["name"])
        value = fields.read(self._item_kind(name), item)
        if isinstance(value, Feature):
            return in_words(State(self._library.system.settings()), value)
        return typed(item)

    def _item_kind(self, name: str) -> Any:
        return get_args(fields.core_type(self._fields[name]))[0]

    def _typed(self, name: str) -> str:
        """Return a field's value as it is typed."""
        held = self._table.get(name)
        if isinstance(held, list) and fields.UNSPLIT in fields.notes(self._fields[name]):
            return "; ".join(held)
        return typed(held)

    def on_option_list_option_highlighted(self) -> None:
        name, _ = self._row
        self._about.update(Text(_help_for(self._fields[name])))

    def on_option_list_option_selected(self) -> None:
        self._edit()

    def on_key(self, event: Key) -> None:
        """Typing on a field edits it."""
        name, number = self._row
        if event.is_printable and event.character and number is None:
            if self._value.disabled and fields.core_type(self._fields[name]) is not bool:
                self._edit()
            if not self._value.disabled:
                self._value.replace(event.character, *self._value.selection)

    def _edit(self) -> None:
        name, number = self._row
        if number is not None:
            self._edit_item(name, number, self._table[name][number])
        elif fields.core_type(self._fields[name]) is bool:
            self._set(name, not self._table.get(name, self._defaults.get(name)))
        else:
            self._value.disabled = False
            self._value.value = self._typed(name) if fields.is_typable(self._fields[name]) else ""
            self._value.select_all()
            self._label.update(Text(f"{name.replace('_', ' ')} › "))
            self.set_focus(self._value)

    def on_input_submitted(self) -> None:
        name, _ = self._row
        text = self._value.value.strip()
        if name == "name" and not text and not self._table:
            return
        if not fields.is_typable(self._fields[name]):
            self._add_item(name, text)
            return
        try:
            value = _read_typed(self._fields[name], text)
        except Refused as refusal:
            self._complain(refusal)
        else:
            self._set(name, value, step=1)

    def _add_item(self, name: str, item_name: str) -> None:
        """Add the library's part of that name to a list, or else open a form for a new one."""
        parts = self._library.system.parts
        kind = next((kind for kind, part in parts.items() if part.field == name), "")
        known = entry_named(self._library, kind, item_name)
        end = len(self._table.get(name, []))
        if known:
            self._set_item(name, end, table_of(known.value))
        else:
            self._edit_item(name, end, {"name": item_name} if item_name else {})

    def _edit_item(self, name: str, number: int, table: Table) -> None:
        kind = self._item_kind(name)

        def accept(finished: Table) -> None:
            fields.read(kind, finished)
            self._set_item(name, number, finished)

        title = f"{self._heading}: {name}"
        self.app.push_screen(
            LibraryForm(self._library, title, kind, _gathered(kind, table), accept)
        )

    def _set_item(self, name: str, number: int, *item: Table) -> None:
        """Replace an item of a list with `item`, or remove it if none is given."""
        items = self._table.get(name, [])
        self._set(name, [*items[:number], *item, *items[number + 1 :]])

    def _set(self, name: str, value: object, step: int = 0) -> None:
        """Set a field, or clear it with None, and move the cursor on by `step` rows."""
        table = {**self._table, name: value}
        self._table = {key: each for key, each in table.items() if each is not None}
        self._warned = False
        self._show((self._list.highlighted or 0) + step)

    def _complain(self, problem: object) -> None:
        self._about.update(Text(str(problem), "bold red"))

    def _clear_row(self) -> None:
        name, number = self._row
        if number is not None:
            self._set_item(name, number)
        elif fields.is_typable(self._fields[name]):
            self._set(name, None)

    def _save(self) -> None:
        if self.focused is self._value:
            self.on_input_submitted()
        if self.focused is not self._value and self.is_active:
            try:
                self.dismiss(self._accept(self._table))
            except Problem as problem:
                self._complain(problem)

    def action_leave(self) -> None:
        """Stop editing the field, or else close, with one warning if that would lose changes."""
        if self.focused is self._value and self._table:
            self._show(self._list.highlighted or 0)
        elif self._table != self._as_given and not self._warned:
            self._warned = True
            legend = self.host.keys_of("form").legend(save="saves")
            self._complain(f"This is not saved. {legend} · Esc drops it")
        else:
            self.dismiss()


def _form_fields(kind: type) -> dict[str, Any]:
    """Return each field's annotation by its key in a file, with those seldom filled in last."""
    annotations = fields.annotations(kind)
    names = [name for name in annotations if name not in _LAST_FIELDS]
    names += [name for name in _LAST_FIELDS if name in annotations]
    return {name.removesuffix("_"): annotations[name] for name in names if name != "hero"}


def _gathered(kind: type, table: Table) -> Table:
    """Return a table with its loose keys, such as a modifier's `damage`, under their one field."""
    known = _form_fields(kind)
    loose = {key: value for key, value in table.items() if key not in known}
    for name, annotation in known.items():
        if loose and fields.OTHER_KEYS in fields.notes(annotation):
            own = {key: value for key, value in table.items() if key in known}
            return {**own, name: loose}
    return table


def _help_for(annotation: Any) -> str:
    """Return what a field means, and what can be typed in it."""
    sentences = []
    if about := fields.about(annotation):
        sentences.append(about)
    words = fields.allowed(annotation)
    if words and words != ("yes", "no"):
        sentences.append(f"One of {listed(words)}")
    if fields.OTHER_KEYS in fields.notes(annotation):
        sentences.append("What it changes, in pairs such as damage:2")
    if not fields.is_typable(annotation):
        sentences.append("Type a name from the library, or a new one")
    return ". ".join(sentences)


def _read_typed(annotation: Any, text: str) -> object:
    """Return typed text as the table holds it, or None if it is empty. Raises Refused."""
    if not text:
        return None
    if fields.UNSPLIT in fields.notes(annotation):
        return [text]
    is_list = get_args(fields.core_type(annotation))[-1:] == (...,)
    # Words that hold commas themselves, such as a tier's result, are parted by slashes.
    raw = text.split("/") if is_list and "/" in text else text
    value = fields.reader(annotation)(raw)
    return None if value is None else fields.write(value)


def entry_form(library: Library, kind: str, table: Table, editing: str = "") -> LibraryForm:
    """Return a form that keeps an entry in the library, and is dismissed with what it kept.

    `editing` is the name of the entry that it replaces.
    """
    system = library.system
    verb = "Edit" if editing else "New"
    return LibraryForm(
        library,
        title=f"{verb} {kind} · {system.name}",
        kind=system.sheet if kind in STAT_BLOCKS else system.parts[kind].kind,
        table=table,
        accept=partial(store, library, kind, editing),
    )


def store(library: Library, kind: str, editing: str, table: object) -> Any:
    """Keep a table in the library and return its value. Raises Refused if its name is taken."""
    value = library.interpret(kind, table)
    other = entry_named(library, kind, value.name)
    if other and other.name != editing:
        raise Refused(f"The library already has {other.name}. Give this one another name.")
    keep(library, kind, value, editing)
    return value
