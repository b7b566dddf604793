"""A form's keys: typing on its rows, moving among them, and leaving."""

from collections.abc import Callable
from functools import partial

from textual.binding import Binding
from textual.events import Click, Key

from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.keys import bindings
from fracas.app.tui.screens.form.draft import Draft, Row, Table, part_kind
from fracas.app.tui.screens.form.layout import FormLayout
from fracas.app.tui.screens.form.rows import FormRows
from fracas.app.tui.screens.form.subject import Subject, item_subject
from fracas.app.tui.screens.menu import Menu
from fracas.content.editing import entry_named, table_of
from fracas.content.library import Library
from fracas.rules.core.basics.errors import BadField, Problem, Refused

_SWITCH_KEYS = {"y": True, "n": False}


class LibraryForm(FormLayout):
    """Fills in a draft, and is dismissed with what its subject kept, or with None."""

    BINDINGS = [
        *bindings("form"),
        Binding("escape", "leave"),
        # These come before the input, which would otherwise take some of them.
        Binding("enter", "enter", priority=True),
        Binding("tab", "tab", priority=True),
        Binding("down", "step(1)", priority=True),
        Binding("up,shift+tab", "step(-1)", priority=True),
        Binding("pagedown", "page(1)", priority=True),
        Binding("pageup", "page(-1)", priority=True),
        Binding("home", "jump(0)", priority=True),
        Binding("end", "jump(-1)", priority=True),
    ]

    def __init__(self, library: Library, subject: Subject, draft: Draft) -> None:
        super().__init__(library, subject, draft)
        self._library = library
        self._as_given = draft.table
        self._warned = False

    def handlers(self) -> Handlers:
        return {"save": self._save, "remove": self._clear_row, "card": self._toggle_card}

    def on_mount(self) -> None:
        # An item that was just named needs its name no more.
        is_only_named = list(self._draft.table) == ["name"] == [self._row.field.name]
        self._show(self._rows[1] if is_only_named else self._row)

    def _toggle_card(self) -> None:
        if self.has_class("-card"):
            self._show(self._row)
        elif self._take_typed():
            self.add_class("-card")
            self.set_focus(None)
            self._repaint()

    # Typing.

    def on_row_input_edited(self) -> None:
        self._problem = ""
        self._repaint()

    def on_row_input_named(self) -> None:
        self._take_typed()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Leave a key to the input while the GM is editing its text."""
        if action == "jump":
            return self._field.selected_text == self._field.value
        return True

    def on_key(self, event: Key) -> None:
        if self._row.kind != "switch" or self.has_class("-card"):
            return
        if event.key == "space":
            self._switch(on=not self._draft.is_on(self._row))
        elif event.key in _SWITCH_KEYS:
            self._switch(on=_SWITCH_KEYS[event.key])

    def _switch(self, *, on: bool) -> None:
        self._change(self._draft.with_value(self._row.field.name, on))

    # Changing the draft.

    def _change(self, table: Table) -> None:
        """Take a new table, and keep the cursor on its row or else where that row was."""
        at = self._rows.index(self._row)
        self._draft.table = table
        self._warned = False
        asked = {row.field.name for row in self._rows}
        self._rows = self._draft.rows()
        self._new_labels = [row.label for row in self._rows if row.field.name not in asked]
        self._show(self._row_at(self._row.place) or self._rows[min(at, len(self._rows) - 1)])

    def _row_at(self, place: tuple[str, int | None]) -> Row | None:
        return next((row for row in self._rows if row.place == place), None)

    def _take_typed(self) -> bool:
        """Put what is typed into the draft, and return whether the cursor can leave its row."""
        if not self._field.is_changed:
            return True
        text = self._field.text
        if self._row.kind == "add":
            return self._add_named(text.strip())
        try:
            self._change(self._draft.with_text(self._row, text))
        except Refused as refusal:
            self._field.select_all()
            self._complain(refusal)
            return False
        return True

    def _add_named(self, name: str) -> bool:
        """Add the library's part of that name and return True, or else open a form for one."""
        known = entry_named(self._library, part_kind(self._library.system, self._row), name)
        if known:
            self._change(self._draft.with_item(self._row, table_of(known.value)))
        else:
            self._edit_item({"name": name} if name else {})
        return known is not None

    def _offer_items(self) -> None:
        """List the library's parts for this row, or if it has none, open a form for a new one."""
        kind = part_kind(self._library.system, self._row)
        names = self._library.names([kind]) if kind else []
        if not names:
            self._edit_item({})
            return
        choices: dict[str, Callable[[], object]] = {"A new one…": partial(self._edit_item, {})}
        for name in sorted(names, key=str.casefold):
            choices[name] = partial(self._add_named, name)
        self.app.push_screen(Menu(f"Add from the library: {kind}", choices))

    def _edit_item(self, table: Table) -> None:
        row = self._row
        self._show(row)
        subject = item_subject(self._subject, self._draft, row)
        draft = self._draft.of_item(row, table)
        form = LibraryForm(self._library, subject, draft)
        self.app.push_screen(form, partial(self._take_item, row))

    def _take_item(self, row: Row, item: Table | None) -> None:
        if item is not None:
            self._change(self._draft.with_item(row, item))

    def _clear_row(self) -> None:
        if self.has_class("-card") or self._row.kind == "add":
            return
        if self._row.kind == "item":
            self._change(self._draft.with_item(self._row, None))
        else:
            self._change(self._draft.with_text(self._row, ""))

    # Moving about.

    def action_tab(self) -> None:
        """Finish the word that is begun, and move on unless more may follow it on this row."""
        if self._field.completion and self._field.choices.goes_on:
            self._field.put(f"{self._field.completion} ")
        elif self._row.kind == "add" and self._field.is_changed:
            self._take_typed()
        else:
            self.action_step(1)

    def action_enter(self) -> None:
        """Flip a switch, open an item or add one. On any other row, do as Tab does."""
        row = self._row
        if self.has_class("-card"):
            self._show(row)
        elif row.kind == "switch":
            self._switch(on=not self._draft.is_on(row))
        elif row.kind == "item" and row.number is not None:
            self._edit_item(self._draft.items(row.field.name)[row.number])
        elif row.kind == "add" and not self._field.is_changed:
            self._offer_items()
        elif row.kind == "add":
            self.action_tab()
        else:
            self.action_step(1)

    def action_step(self, by: int) -> None:
        """Move to the next row, or the one before. After the last comes the first."""
        if self.has_class("-card"):
            self._card.scroll_by(by)
        elif self._take_typed():
            self._show(self._rows[(self._rows.index(self._row) + by) % len(self._rows)])

    def action_page(self, by: int) -> None:
        """Move to the top of the next group, or of the one before."""
        if self.has_class("-card"):
            self._card.turn_page(by)
        elif self._take_typed():
            tops: dict[str, Row] = {}
            for row in self._rows:
                tops.setdefault(row.group, row)
            at = list(tops).index(self._row.group)
            self._show(list(tops.values())[(at + by) % len(tops)])

    def action_jump(self, index: int) -> None:
        """Move to the first row or the last."""
        if self._take_typed():
            self._show(self._rows[index])

    def on_form_rows_clicked(self, event: FormRows.Clicked) -> None:
        if event.row != self._row:
            if not self._take_typed():
                return
            self._show(self._row_at(event.row.place) or self._row)
            if self._row.kind == "item":
                return  # A second click opens it.
        is_named_in_library = self._row.kind == "add" and part_kind(self._library.system, self._row)
        if self._row.kind != "value" and not is_named_in_library:
            self.action_enter()

    def on_click(self, event: Click) -> None:
        word = event.style.meta.get("choice")
        if word is not None and self._field.choose(word):
            self._take_typed()

    # Leaving.

    def _save(self) -> None:
        if not self._take_typed():
            return
        try:
            self._draft.require_every_slot()
            self.dismiss(self._subject.keep(self._draft.table))
        except Problem as problem:
            self._point_out(problem)

    def _point_out(self, problem: Problem) -> None:
        """Show a problem, with the cursor on the row at fault if it names one."""
        if isinstance(problem, BadField) and len(problem.place) == 1:
            for row in self._rows:
                if row.field.name == problem.place[0]:
                    self._show(row)
                    self._complain(problem.problem)
                    return
        lacks_name = self._rows[0].field.name == "name" and "name" not in self._draft.table
        self._show(self._rows[0] if lacks_name else self._row)
        self._complain(problem)

    def action_leave(self) -> None:
        """Take back what is typed on this row, or else close, with one warning if work is lost."""
        if self._field.is_changed or self.has_class("-card"):
            self._show(self._row)
        elif self._draft.table != self._as_given and not self._warned:
            self._warned = True
            legend = self.host.keys_of("form").legend(save="saves")
            self._complain(f"This is not saved. {legend} · Esc drops it")
        else:
            self.dismiss()
