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

from fracas.app.tui.keys import bindings
from fracas.app.tui.panes.field import Field
from fracas.app.tui.screens.sheet import Sheet
from fracas.app.views.lists import typed
from fracas.content.editing import entry_named, keep, table_of
from fracas.content.library import STAT_BLOCKS, Library
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Problem, Refused
from fracas.rules.core.basics.words import listed

Table = dict[str, Any]


class Form(Sheet):
    """Edits a table of fields. `accept` takes the finished table, or refuses it."""

    DEFAULT_CSS = "Form OptionList { text-wrap: nowrap; text-overflow: ellipsis; }"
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
        self._library, self._heading, self._accept = library, title, accept
        self._fields = {
            name: each for name, each in fields.annotations(kind).items() if name != "hero"
        }
        self._defaults = {
            each.name: each.default
            for each in attrs.fields(kind)
            if isinstance(each.default, int | str)
        }
        self._table, self._as_given, self._warned = dict(table), table, False
        self._rows: list[tuple[str, int | None]] = []
        self._list, self._about = OptionList(), Static(classes="about")
        self._label, self._value = Label(id="prompt"), Field(disabled=True, select_on_focus=False)

    def compose(self) -> ComposeResult:
        keys = f"Type, or Enter, to edit · {self.app.keys_of('form').legend(remove='clears', save='saves')}"
        entry = Horizontal(self._label, self._value, id="entry")
        yield self.framed(Vertical(self._list, entry, self._about), self._heading, keys)

    def on_mount(self) -> None:
        self._show(0)
        if "name" in self._fields and not self._table.get("name") and not self._as_given:
            self._edit()

    @property
    def _row(self) -> tuple[str, int | None]:
        return self._rows[self._list.highlighted or 0]

    def _show(self, at: int) -> None:
        self._rows, captions = [], []
        for name, annotation in self._fields.items():
            is_plain, held = fields.is_typable(annotation), self._table.get(name)
            value = (
                (typed(held), "bold")
                if held is not None and is_plain
                else (typed(self._defaults.get(name)), "dim")
            )
            self._rows.append((name, None))
            captions.append(
                Text.assemble(
                    f"{name.replace('_', ' '):<16}", value if is_plain else ("add one…", "dim")
                )
            )
            for number, item in enumerate([] if is_plain else held or []):
                self._rows.append((name, number))
                captions.append(Text(f"{'':16}{item.get('name') or typed(item)}", "bold"))
        self._list.set_options(captions)
        self._list.highlighted = min(at, len(captions) - 1)
        self._value.value, self._value.disabled = "", True
        self._label.update("")
        self.set_focus(self._list)

    def on_option_list_option_highlighted(self) -> None:
        annotation = self._fields[self._row[0]]
        words = fields.allowed(annotation)
        help_ = [
            fields.about(annotation),
            words and f"One of {listed(words)}" * (words != ("yes", "no")),
        ]
        help_ += ["Type a name from the library, or a new one"] * (
            not fields.is_typable(annotation)
        )
        self._about.update(Text(". ".join(str(each) for each in help_ if each)))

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
            self._value.value = (
                typed(self._table.get(name)) if fields.is_typable(self._fields[name]) else ""
            )
            self._value.select_all()
            self._label.update(Text(f"{name.replace('_', ' ')} › "))
            self.set_focus(self._value)

    def on_input_submitted(self) -> None:
        (name, _), text = self._row, self._value.value.strip()
        annotation = self._fields[name]
        if name == "name" and not text and not self._table:
            return
        if not fields.is_typable(annotation):
            part = next(
                (kind for kind, each in self._library.system.parts.items() if each.field == name),
                "",
            )
            known, count = entry_named(self._library, part, text), len(self._table.get(name, []))
            if known:
                self._set_item(name, count, table_of(known.value))
            else:
                self._edit_item(name, count, {"name": text} if text else {})
            return
        try:
            # Words that hold commas themselves, such as a tier's result, are parted by slashes.
            raw = (
                text.split("/")
                if "/" in text and get_args(fields.core_type(annotation))[-1:] == (...,)
                else text
            )
            value = fields.reader(annotation)(raw) if text else None
        except Refused as refusal:
            self._complain(refusal)
        else:
            self._set(name, None if value is None else fields.write(value), step=1)

    def _edit_item(self, name: str, number: int, table: Table) -> None:
        kind = get_args(fields.core_type(self._fields[name]))[0]

        def accept(finished: Table) -> None:
            fields.read(kind, finished)
            self._set_item(name, number, finished)

        self.app.push_screen(Form(self._library, f"{self._heading}: {name}", kind, table, accept))

    def _set_item(self, name: str, number: int, *item: Table) -> None:
        items = self._table.get(name, [])
        self._set(name, [*items[:number], *item, *items[number + 1 :]])

    def _set(self, name: str, value: object, step: int = 0) -> None:
        self._table = {
            key: each for key, each in {**self._table, name: value}.items() if each is not None
        }
        self._warned = False
        self._show((self._list.highlighted or 0) + step)

    def _complain(self, problem: object) -> None:
        self._about.update(Text(str(problem), "bold red"))

    def action_remove(self) -> None:
        name, number = self._row
        if number is not None:
            self._set_item(name, number)
        elif fields.is_typable(self._fields[name]):
            self._set(name, None)

    def action_save(self) -> None:
        if self.focused is self._value:
            self.on_input_submitted()
        if self.focused is not self._value and self.is_active:
            try:
                self.dismiss(self._accept(self._table))
            except Problem as problem:
                self._complain(problem)

    def action_leave(self) -> None:
        if self.focused is self._value and self._table:
            self._show(self._list.highlighted or 0)
        elif self._table != self._as_given and not self._warned:
            self._warned = True
            self._complain(
                f"This is not saved. {self.app.keys_of('form').legend(save='saves')} · Esc drops it"
            )
        else:
            self.dismiss()


def entry_form(library: Library, kind: str, table: Table, editing: str = "") -> Form:
    """It is dismissed with the entry that was kept. `editing` is the name of the one that it replaces."""
    system = library.system
    title = f"{'Edit' if editing else 'New'} {kind} · {system.name}"
    return Form(
        library,
        title,
        system.sheet if kind in STAT_BLOCKS else system.parts[kind].kind,
        table,
        partial(store, library, kind, editing),
    )


def store(library: Library, kind: str, editing: str, table: object) -> Any:
    value = library.interpret(kind, table)
    if (other := entry_named(library, kind, value.name)) and other.name != editing:
        raise Refused(f"The library already has {other.name}. Give this one another name.")
    keep(library, kind, value, editing)
    return value
