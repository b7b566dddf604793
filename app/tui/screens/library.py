"""The library: search it, look at a stat block, and make or change one."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomli_w
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from fracas.app.home.folders import library_folder
from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.editor import editor_command
from fracas.app.tui.keys import bindings
from fracas.app.tui.panes.field import Field
from fracas.app.tui.panes.pane import Lines, Pane
from fracas.app.tui.screens.form import entry_form, store
from fracas.app.tui.screens.menu import Menu
from fracas.app.tui.screens.readings import ReadingEditor
from fracas.app.views.advice import hints
from fracas.app.views.inspector import inspector
from fracas.app.views.lists import chosen_from, field_lines
from fracas.app.views.text import fitted, wrapped
from fracas.content.catalogue import STAT_BLOCKS, LibraryEntry
from fracas.content.editing import free_name, table_of
from fracas.content.files.documents import ContentError, read_document
from fracas.content.library import Library
from fracas.content.search import Catalogue, Found, roles
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.mechanics.roster import sample_combatant
from fracas.rules.systems import SYSTEMS

_FILTERS = {"system": "system", "level": "level or tier", "role": "kind or role"}
_UNKEPT = Path()


class LibraryScreen(Dialog):
    """A search of every system's library, with the chosen entry beside it."""

    DEFAULT_CSS = """
    LibraryScreen #filters, LibraryScreen #keys { height: 1; }
    LibraryScreen #found { width: 2fr; }
    LibraryScreen #preview { width: 3fr; }
    """
    AUTO_FOCUS = "Input"
    BINDINGS = bindings("library")

    def __init__(self) -> None:
        super().__init__()
        self._filters = dict.fromkeys(_FILTERS, "")
        self._found: list[Found] = []
        self._at = 0
        self._page = 0
        # What was written in the editor and could not be kept, by entry.
        self._unsaved_texts: dict[str, str] = {}
        self._query = Field(placeholder="Type to search, or paste a stat line")
        self._preview = Pane(self._paint_preview, "preview")
        self._panes = [
            Lines(self._paint_filters, "filters"),
            Pane(self._paint_found, "found"),
            self._preview,
            Lines(self._paint_keys, "keys"),
        ]

    def compose(self) -> ComposeResult:
        filters, found, preview, keys = self._panes
        yield self.framed(
            Vertical(self._query, filters, Horizontal(found, preview), keys), "Library"
        )

    def handlers(self) -> Handlers:
        return {
            "system": partial(self._turn_filter, "system"),
            "level": partial(self._turn_filter, "level"),
            "role": partial(self._turn_filter, "role"),
            "up": partial(self._move_cursor, -1),
            "down": partial(self._move_cursor, 1),
            "page_back": partial(self._turn_page, -1),
            "page_on": partial(self._turn_page, 1),
            "new": self._ask_what_to_make,
            "copy": partial(self._with_chosen, self._copy),
            "editor": partial(self._with_chosen, self._in_editor),
            "correct": partial(self._with_chosen, self._correct),
        }

    def on_mount(self) -> None:
        self._load()

    def _load(self, kept: Any = None) -> None:
        """Read the libraries again. If something was just `kept`, search for it."""
        self._libraries = [Library.of(name, library_folder()) for name in SYSTEMS]
        self._catalogue = Catalogue(self._libraries)
        problems: list[str] = []
        for library in self._libraries:
            problems += map(str, library.problems)
        for problem in dict.fromkeys(problems):
            self.host.complain(problem)
        if kept is not None:
            self._filters |= {"level": "", "role": ""}
            self._query.value = kept.name
            self._query.select_all()
        self._search()

    def on_input_changed(self) -> None:
        self._search()

    def _search(self) -> None:
        self._found = self._pasted() or self._catalogue.find(self._query.value, **self._filters)
        self._at = 0
        self._move_cursor(0)

    def _pasted(self) -> list[Found]:
        """Return a stat line in the place of a search, as an entry that has no file yet."""
        for library in self._libraries:
            with suppress(Refused):
                stat_block = library.system.read_stat_line(self._query.value)
                return [(library, LibraryEntry.of("foe", stat_block, _UNKEPT, library.system))]
        return []

    @property
    def _chosen(self) -> Found | None:
        return self._found[self._at] if self._found else None

    def _paint_filters(self, width: int, height: int) -> list[Text]:
        labels = {
            name: f"{label}: {self._filters[name] or 'any'}" for name, label in _FILTERS.items()
        }
        return [hints(self.host.keys_of("library").hints(labels), width)]

    def _paint_keys(self, width: int, height: int) -> list[Text]:
        if self._chosen and self._chosen[1].path == _UNKEPT:
            return [hints([("Enter", "makes this creature")], width)]
        labels = {
            "new": "new",
            "copy": "copy",
            "editor": "$EDITOR",
            "correct": "correct",
            "page_on": "more",
        }
        return [hints([("Enter", "edit"), *self.host.keys_of("library").hints(labels)], width)]

    def _paint_found(self, width: int, height: int) -> list[Text]:
        def caption(found: Found) -> Text:
            library, entry = found
            return Text.assemble(fitted(entry.name, width - 11), (f" {library.system.id}", "dim"))

        lines = chosen_from(self._found, self._at, width, height, caption)
        return lines or [Text("Nothing matches.", "dim")]

    def _paint_preview(self, width: int, height: int) -> list[Text]:
        if self._chosen is None:
            return []
        library, entry = self._chosen
        try:
            if entry.kind in STAT_BLOCKS:
                sample = sample_combatant(library.system, library.prepared(entry))
                lines = inspector(library.system, *sample, width)
            else:
                lines = field_lines(table_of(entry.value), width)
        except ContentError as problem:
            lines = wrapped(Text(str(problem), "red"), width)
        self._page %= max(0, len(lines) - 1) // height + 1
        return lines[self._page * height :]

    def _move_cursor(self, by: int) -> None:
        self._at = (self._at + by) % max(1, len(self._found))
        self._page = 0
        for pane in self._panes:
            pane.repaint()

    def _turn_page(self, by: int) -> None:
        self._page += by
        self._preview.repaint()

    def _turn_filter(self, name: str) -> None:
        """Give a filter its next value. After the last it lets everything through."""
        ring = ["", *self._values_of_filter(name)]
        self._filters[name] = ring[(ring.index(self._filters[name]) + 1) % len(ring)]
        if name == "system":
            self._filters |= {"level": "", "role": ""}
        self._search()

    def _values_of_filter(self, name: str) -> list[str]:
        if name == "system":
            return list(SYSTEMS)
        entries = [entry for _, entry in self._catalogue.find(system=self._filters["system"])]
        if name == "level":
            levels = {entry.level for entry in entries if entry.level}
            return sorted(levels, key=lambda level: level.zfill(3))
        all_roles: set[str] = set()
        for entry in entries:
            all_roles.update(roles(entry))
        return sorted(all_roles)

    def on_input_submitted(self) -> None:
        self._with_chosen(self._edit)
        if not self._chosen:
            try:
                self._shown()[0].system.read_stat_line(self._query.value)
            except Refused as refusal:
                self.host.complain(f"Nothing matches. {refusal}")

    def _edit(self, library: Library, entry: LibraryEntry) -> None:
        editing = "" if entry.path == _UNKEPT else entry.name
        self._show_form(library, entry.kind, table_of(entry.value), editing)

    def _shown(self) -> list[Library]:
        """Return the libraries that the filter by system lets through."""
        return [each for each in self._libraries if self._filters["system"] in ("", each.system.id)]

    def _with_chosen(self, action: Callable[[Library, LibraryEntry], object]) -> None:
        """Call `action` with the entry under the cursor, and show any fault in its file."""
        try:
            if self._chosen:
                action(*self._chosen)
        except ContentError as problem:
            self.host.complain(problem)

    def _show_form(
        self, library: Library, kind: str, table: dict[str, Any], editing: str = ""
    ) -> None:
        self.app.push_screen(
            entry_form(library, kind, table, editing),
            lambda kept: self._load(kept) if kept else None,
        )

    def _ask_what_to_make(self) -> None:
        choices = {}
        for library in self._shown():
            for kind in (*STAT_BLOCKS, *library.system.parts):
                choices[f"{library.system.name}: {kind}"] = partial(
                    self._show_form, library, kind, {}
                )
        self.app.push_screen(Menu("Make a new…", choices))

    def _copy(self, library: Library, entry: LibraryEntry) -> None:
        table = {**table_of(entry.value), "name": free_name(library, entry.kind, entry.name)}
        self._show_form(library, entry.kind, table)

    def _correct(self, library: Library, entry: LibraryEntry) -> None:
        if entry.kind in STAT_BLOCKS and entry.path != _UNKEPT:
            ReadingEditor(self, library, entry, self._preview.repaint).ask_which_feature()
        else:
            self.host.complain("Only a stat block in the library has readings to correct.")

    def _in_editor(self, library: Library, entry: LibraryEntry) -> None:
        """Let the GM edit an entry in their own text editor, and keep the result."""
        with TemporaryDirectory() as folder:
            path = Path(folder, f"{entry.kind}.toml")
            path.write_text(
                self._unsaved_texts.get(entry.name) or tomli_w.dumps(table_of(entry.value)), "utf-8"
            )
            try:
                self.host.run_in_terminal([*editor_command(), str(path)])
                self._unsaved_texts[entry.name] = path.read_text("utf-8-sig", "replace")
                kept = store(library, entry.kind, entry.name, read_document(path))
            except (OSError, ValueError, Refused, ContentError) as problem:
                self.host.complain(
                    f"{entry.name} is unchanged: {problem} What you wrote is kept for the next try."
                )
            else:
                del self._unsaved_texts[entry.name]
                self._load(kept)
