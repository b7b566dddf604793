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
from fracas.app.home.games import game_captions
from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.editor import editor_command
from fracas.app.tui.keys import bindings
from fracas.app.tui.panes.browsing import CardPane, ListPane
from fracas.app.tui.panes.key_hints import KeyHints
from fracas.app.tui.screens.form import entry_card, entry_form, store
from fracas.app.tui.screens.menu import Menu
from fracas.app.tui.screens.pasting import PasteScreen, SearchField
from fracas.app.tui.screens.readings import ReadingsScreen
from fracas.content.catalogue import STAT_BLOCKS, LibraryEntry
from fracas.content.editing import free_name, table_of
from fracas.content.files.documents import ContentError, read_document
from fracas.content.library import Library
from fracas.content.search import Catalogue, Found, roles
from fracas.rules.core.basics.errors import Refused

# The widths of the list, in columns, from which it shows each entry's role, and its system.
_ROOM_FOR_ROLES = 44
_ROOM_FOR_SYSTEMS = 60
_FILTERS = {"system": "system", "level": "level or tier", "role": "kind or role"}
_UNKEPT = Path()


class LibraryScreen(Dialog):
    """A search of every system's library, with the chosen entry beside it."""

    DEFAULT_CSS = """
    LibraryScreen { background: $background; }
    LibraryScreen #search {
        height: 4;
        border: round $accent;
        border-title-color: $text-accent;
        border-title-style: bold;
    }
    LibraryScreen #search Field { margin: 0 1; }
    LibraryScreen #found { width: 2fr; max-width: 64; }
    LibraryScreen #preview { width: 3fr; padding: 0 1; }
    """
    AUTO_FOCUS = "Input"
    BINDINGS = bindings("library")

    def __init__(self) -> None:
        super().__init__()
        self._filters = dict.fromkeys(_FILTERS, "")
        self._found: list[Found] = []
        # What was written in the editor and could not be kept, by entry.
        self._unsaved_texts: dict[str, str] = {}
        self._query = SearchField(self._paste, "Type to search, or paste a stat line or block")
        self._filter_keys = KeyHints(id="filters")
        self._list = ListPane(self._caption, "found", empty="Nothing matches.")
        self._preview = CardPane(self._paint_preview, "preview")
        self._keys = KeyHints(id="keys")

    def compose(self) -> ComposeResult:
        search = Vertical(self._query, self._filter_keys, id="search")
        search.border_title = "Library"
        yield search
        yield Horizontal(self._list, self._preview)
        yield self._keys

    def handlers(self) -> Handlers:
        return {
            "system": partial(self._turn_filter, "system"),
            "level": partial(self._turn_filter, "level"),
            "role": partial(self._turn_filter, "role"),
            "up": partial(self._list.move, -1),
            "down": partial(self._list.move, 1),
            "page_back": partial(self._preview.turn_page, -1),
            "page_on": partial(self._preview.turn_page, 1),
            "new": self._ask_what_to_make,
            "copy": partial(self._with_chosen, self._copy),
            "editor": partial(self._with_chosen, self._in_editor),
            "correct": partial(self._with_chosen, self._correct),
            "paste": self._paste,
        }

    def on_mount(self) -> None:
        self._load()

    def _load(self, kept: Any = None) -> None:
        """Read the libraries again. If something was just `kept`, search for it."""
        problems: list[str] = []
        self._libraries = Library.of_every_system(library_folder(), problems)
        self._catalogue = Catalogue(self._libraries)
        for library in self._libraries:
            problems += map(str, library.problems)
        for problem in problems:
            self.host.complain_once(problem)
        if kept is not None:
            self._filters |= {"level": "", "role": ""}
            self._query.value = kept.name
            self._query.select_all()
        self._search()

    def on_input_changed(self) -> None:
        self._search()

    def _search(self) -> None:
        self._found = self._pasted() or self._catalogue.find(self._query.value, **self._filters)
        self._list.title = f"{len(self._found)} found"
        self._list.show(len(self._found))
        labels = {
            name: f"{label}: {self._filters[name] or 'any'}" for name, label in _FILTERS.items()
        }
        self._filter_keys.show(self.host.keys_of("library").hints(labels))

    def _pasted(self) -> list[Found]:
        """Return a stat line in the place of a search, as an entry that has no file yet."""
        for library in self._libraries:
            with suppress(Refused):
                stat_block = library.system.read_stat_line(self._query.value)
                return [(library, LibraryEntry.of("foe", stat_block, _UNKEPT, library.system))]
        return []

    @property
    def _chosen(self) -> Found | None:
        return self._found[self._list.at] if self._found else None

    def on_list_pane_moved(self) -> None:
        title = ""
        if self._chosen:
            library, entry = self._chosen
            title = f"{entry.name} · {library.system.name}"
        self._preview.entitle(title)
        self._preview.rewind()
        self._keys.show([*self._hints(), ("Esc", "close")])

    def on_list_pane_opened(self) -> None:
        self._with_chosen(self._edit)

    def _hints(self) -> list[tuple[str, str]]:
        keymap = self.host.keys_of("library")
        if self._chosen is None:
            return keymap.hints({"new": "new", "paste": "paste a stat block"})
        if self._chosen[1].path == _UNKEPT:
            return [("Enter", "makes this creature")]
        labels = {
            "new": "new",
            "copy": "copy",
            "correct": "readings",
            "page_on": "more",
            "editor": "$EDITOR",
        }
        return [("Enter", "edit"), *keymap.hints(labels)]

    def _caption(self, index: int, width: int) -> Text:
        """Return an entry's name and its level, and where there is room its role and its system."""
        library, entry = self._found[index]
        is_hero = entry.kind == "hero"
        if entry.kind not in STAT_BLOCKS:
            details = entry.kind
        elif width >= _ROOM_FOR_ROLES:
            details = f"{entry.level} {entry.role}"
        else:
            details = "hero" if is_hero else entry.level
        if width < _ROOM_FOR_ROLES:
            details = f" {details}"
        elif width < _ROOM_FOR_SYSTEMS:
            details = f" {details:<18.18}"
        else:
            details = f" {details:<20.20} {library.system.id:<10.10}"
        name = Text(entry.name, "cyan" if is_hero else "")
        name.truncate(width - len(details), overflow="ellipsis", pad=True)
        return Text.assemble(name, (details, "dim"))

    def _paint_preview(self, width: int) -> list[Text]:
        return entry_card(*self._chosen, width) if self._chosen else []

    def _turn_filter(self, name: str) -> None:
        """Give a filter its next value. After the last it lets everything through."""
        ring = ["", *self._values_of_filter(name)]
        self._filters[name] = ring[(ring.index(self._filters[name]) + 1) % len(ring)]
        if name == "system":
            self._filters |= {"level": "", "role": ""}
        self._search()

    def _values_of_filter(self, name: str) -> list[str]:
        if name == "system":
            return [library.system.id for library in self._libraries]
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

    def _paste(self, text: str = "") -> None:
        screen = PasteScreen(text, self._filters["system"])
        self.app.push_screen(screen, lambda kept: self._show_pasted(kept) if kept else None)

    def _show_pasted(self, kept: Any) -> None:
        self._filters["system"] = ""
        self._load(kept)

    def _ask_what_to_make(self) -> None:
        choices = {}
        # The GM's game comes first, since only the first few choices have a digit.
        usual = self.host.preferences.game
        libraries = sorted(self._shown(), key=lambda library: library.system.id != usual)
        names = game_captions([library.system for library in libraries])
        for name, library in zip(names, libraries, strict=True):
            for kind in (*STAT_BLOCKS, *library.system.parts):
                choices[f"{name}: {kind}"] = partial(self._show_form, library, kind, {})
        self.app.push_screen(Menu("Make a new…", choices))

    def _copy(self, library: Library, entry: LibraryEntry) -> None:
        table = {**table_of(entry.value), "name": free_name(library, entry.kind, entry.name)}
        self._show_form(library, entry.kind, table)

    def _correct(self, library: Library, entry: LibraryEntry) -> None:
        if entry.kind in STAT_BLOCKS and entry.path != _UNKEPT:
            if library.system.features(library.prepared(entry)):
                readings = ReadingsScreen(library, entry)
                self.app.push_screen(readings, lambda _: self._preview.repaint())
            else:
                self.host.complain(f"{entry.name} has no features.")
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
