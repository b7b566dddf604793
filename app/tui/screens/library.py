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
from fracas.app.tui.editor import editor_command
from fracas.app.tui.keys import bindings
from fracas.app.tui.panes.field import Field
from fracas.app.tui.panes.pane import Lines, Pane
from fracas.app.tui.screens.form import entry_form, store
from fracas.app.tui.screens.menu import Menu
from fracas.app.tui.screens.sheet import Sheet
from fracas.app.views.advice import hints
from fracas.app.views.inspector import inspector
from fracas.app.views.lists import chosen_from, field_lines
from fracas.app.views.text import fitted, wrapped
from fracas.content.editing import free_name, table_of
from fracas.content.files.documents import ContentError, read_document
from fracas.content.library import STAT_BLOCKS, Library, LibraryEntry
from fracas.content.search import Catalogue, Found, roles
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.mechanics.roster import sample_combatant
from fracas.rules.systems import SYSTEMS

_FILTERS = {"system": "system", "level": "level or tier", "role": "kind or role"}
_UNKEPT = Path()


class LibraryScreen(Sheet):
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
        self._at = self._page = 0
        # What was written in the editor and could not be kept, by entry.
        self._drafts: dict[str, str] = {}
        self._query = Field(placeholder="Type to search, or paste a stat line")
        self._panes = [
            Lines(self._paint_filters, "filters"),
            Pane(self._paint_found, "found"),
            Pane(self._paint_preview, "preview"),
            Lines(self._paint_keys, "keys"),
        ]

    def compose(self) -> ComposeResult:
        filters, found, preview, keys = self._panes
        yield self.framed(
            Vertical(self._query, filters, Horizontal(found, preview), keys), "Library"
        )

    def on_mount(self) -> None:
        self._load()

    def _load(self, kept: Any = None) -> None:
        self._libraries = [Library.of(name, library_folder()) for name in SYSTEMS]
        self._catalogue = Catalogue(self._libraries)
        for problem in dict.fromkeys(
            str(each) for library in self._libraries for each in library.problems
        ):
            self.app.complain(problem)
        if kept is not None:
            self._filters |= {"level": "", "role": ""}
            self._query.value = kept.name
            self._query.select_all()
        self._search()

    def on_input_changed(self) -> None:
        self._search()

    def _search(self) -> None:
        self._found, self._at = (
            self._pasted() or self._catalogue.find(self._query.value, **self._filters),
            0,
        )
        self.action_move(0)

    def _pasted(self) -> list[Found]:
        """A stat line in the place of a search, as an entry that has no file yet."""
        for library in self._libraries:
            with suppress(Refused):
                return [
                    (
                        library,
                        LibraryEntry.of(
                            "foe", library.system.read_stat_line(self._query.value), _UNKEPT
                        ),
                    )
                ]
        return []

    @property
    def _chosen(self) -> Found | None:
        return self._found[self._at] if self._found else None

    def _paint_filters(self, width: int, height: int) -> list[Text]:
        labels = {
            name: f"{label}: {self._filters[name] or 'any'}" for name, label in _FILTERS.items()
        }
        return [hints(self.app.keys_of("library").hints(labels), width)]

    def _paint_keys(self, width: int, height: int) -> list[Text]:
        if self._chosen and self._chosen[1].path == _UNKEPT:
            return [hints([("Enter", "makes this creature")], width)]
        labels = {"new": "new", "copy": "copy", "editor": "in $EDITOR", "page_on": "more"}
        return [hints([("Enter", "edit"), *self.app.keys_of("library").hints(labels)], width)]

    def _paint_found(self, width: int, height: int) -> list[Text]:
        def caption(found: Found) -> Text:
            return Text.assemble(
                fitted(found[1].name, width - 11), (f" {found[0].system.id}", "dim")
            )

        return chosen_from(self._found, self._at, width, height, caption) or [
            Text("Nothing matches.", "dim")
        ]

    def _paint_preview(self, width: int, height: int) -> list[Text]:
        if self._chosen is None:
            return []
        library, entry = self._chosen
        try:
            if entry.kind in STAT_BLOCKS:
                lines = inspector(
                    library.system, *sample_combatant(library.system, entry.value), width
                )
            else:
                lines = field_lines(table_of(entry.value), width)
        except ContentError as problem:
            lines = wrapped(Text(str(problem), "red"), width)
        self._page %= max(0, len(lines) - 1) // height + 1
        return lines[self._page * height :]

    def action_move(self, by: int) -> None:
        self._at, self._page = (self._at + by) % max(1, len(self._found)), 0
        for pane in self._panes:
            pane.repaint()

    def action_page(self, by: int) -> None:
        self._page += by
        self._panes[2].repaint()

    def action_filter(self, name: str) -> None:
        entries = [entry for _, entry in self._catalogue.find(system=self._filters["system"])]
        values = {
            "system": list(SYSTEMS),
            "level": sorted(
                {each.level for each in entries} - {""}, key=lambda level: level.zfill(3)
            ),
            "role": sorted({role for each in entries for role in roles(each)}),
        }
        ring = ["", *values[name]]
        self._filters[name] = ring[(ring.index(self._filters[name]) + 1) % len(ring)]
        if name == "system":
            self._filters |= {"level": "", "role": ""}
        self._search()

    def on_input_submitted(self) -> None:
        self._with_chosen(self._edit)
        if not self._chosen:
            try:
                self._shown()[0].system.read_stat_line(self._query.value)
            except Refused as refusal:
                self.app.complain(f"Nothing matches. {refusal}")

    def _edit(self, library: Library, entry: LibraryEntry) -> None:
        self._form(library, entry.kind, table_of(entry.value), entry.name * (entry.path != _UNKEPT))

    def _shown(self) -> list[Library]:
        return [each for each in self._libraries if self._filters["system"] in ("", each.system.id)]

    def _with_chosen(self, action: Callable[[Library, LibraryEntry], object]) -> None:
        try:
            if self._chosen:
                action(*self._chosen)
        except ContentError as problem:
            self.app.complain(problem)

    def _form(self, library: Library, kind: str, table: dict[str, Any], editing: str = "") -> None:
        self.app.push_screen(
            entry_form(library, kind, table, editing),
            lambda kept: self._load(kept) if kept else None,
        )

    def action_new(self) -> None:
        choices = {
            f"{library.system.name}: {kind}": partial(self._form, library, kind, {})
            for library in self._shown()
            for kind in (*STAT_BLOCKS, *library.system.parts)
        }
        self.app.push_screen(Menu("Make a new…", choices))

    def action_copy(self) -> None:
        self._with_chosen(
            lambda library, entry: self._form(
                library,
                entry.kind,
                {**table_of(entry.value), "name": free_name(library, entry.kind, entry.name)},
            )
        )

    def action_editor(self) -> None:
        self._with_chosen(self._in_editor)

    def _in_editor(self, library: Library, entry: LibraryEntry) -> None:
        with TemporaryDirectory() as folder:
            path = Path(folder, f"{entry.kind}.toml")
            path.write_text(
                self._drafts.get(entry.name) or tomli_w.dumps(table_of(entry.value)), "utf-8"
            )
            try:
                self.app.run_in_terminal([*editor_command(), str(path)])
                self._drafts[entry.name] = path.read_text("utf-8-sig", "replace")
                kept = store(library, entry.kind, entry.name, read_document(path))
            except (OSError, ValueError, Refused, ContentError) as problem:
                self.app.complain(
                    f"{entry.name} is unchanged: {problem} What you wrote is kept for the next try."
                )
            else:
                del self._drafts[entry.name]
                self._load(kept)
