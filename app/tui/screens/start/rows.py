"""The list of the start screen: rows under headings."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from attrs import evolve
from rich.cells import cell_len
from rich.text import Text
from textual.events import Click
from textual.widgets.option_list import Option

from fracas.app.tui.screens.page import Rows
from fracas.app.tui.screens.start.previews import Preview
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold, printable

_SCROLLBAR = 1
# A title gives way to its details only beyond this width.
_SHORT_TITLE = 18


@frozen(kw_only=True)
class Row:
    """Something that the start screen lists, with all that can be done to it."""

    # It stays the same when the list is made afresh, so that the cursor stays with the row.
    id: str
    title: str
    # Shown at the right, as many as fit.
    details: tuple[str, ...] = ()
    # What Enter does, and the footer's word for that.
    open: Callable[[], object]
    verb: str = "open"
    # Called only once the cursor rests on the row, since it may read a file. May raise a Problem.
    preview: Callable[[], Preview]
    # Further text that a search looks in.
    keywords: str = ""
    path: Path | None = None
    edit: Callable[[], object] | None = None
    rename: Callable[[str], object] | None = None
    delete: Callable[[], object] | None = None
    # Why it cannot be renamed or deleted, where a GM might expect that it can.
    why_fixed: str = ""

    def matches(self, query: str) -> bool:
        """Return whether each word of the query is somewhere in the row."""
        # A date is left out, or the 3 of `night 3` would find all that was saved on a 13th.
        details = [each for each in self.details if not each[:1].isdecimal()]
        text = fold(" ".join([self.title, *details, self.keywords]))
        return all(word in text for word in fold(query).split())

    def rank(self, query: str) -> int:
        """Return how well the title alone answers a query. The best is 0."""
        title = fold(self.title)
        wanted = fold(query)
        if title == wanted:
            return 0
        if title.startswith(wanted):
            return 1
        return 2 if all(word in title for word in wanted.split()) else 3


@frozen
class Section:
    """Rows under one heading. A key can jump to the first section of a `kind`."""

    kind: str
    heading: str
    rows: Sequence[Row]


def searched(sections: Sequence[Section], query: str) -> list[Section]:
    """Return the rows that match a query, with those that are called so before the others."""
    found = []
    for section in sections:
        rows = [row for row in section.rows if row.matches(query)]
        rows.sort(key=lambda row: row.rank(query))
        if rows:
            found.append(Section(section.kind, section.heading, rows))
    # A party's camps begin with its name, so of two that rank alike the party comes first.
    found.sort(key=lambda each: each.kind != "own parties")
    found.sort(key=lambda each: each.rows[0].rank(query))
    return found


def told_apart(rows: Sequence[Row]) -> list[Row]:
    """Return the rows, with the name of its file beside each that shares its title."""
    titles = Counter(row.title for row in rows)
    distinct = []
    for row in rows:
        if row.path and titles[row.title] > 1:
            distinct.append(evolve(row, details=(printable(row.path.stem), *row.details)))
        else:
            distinct.append(row)
    return distinct


class RowList(Rows):
    """Sections of rows, each row with its details at the right edge."""

    def __init__(self) -> None:
        super().__init__()
        self._sections: Sequence[Section] = ()
        # What each option stands for: a row, a section for its heading, or None for a gap.
        self._items: list[Row | Section | None] = []

    @property
    def row(self) -> Row | None:
        """The row under the cursor."""
        item = None if self.highlighted is None else self._items[self.highlighted]
        return item if isinstance(item, Row) else None

    def show(self, sections: Sequence[Section], row_id: str = "") -> None:
        """List the sections. The cursor goes to that row, or else stays about where it is."""
        at = self.highlighted or 0
        scrolled = self.scroll_y
        self._sections = [each for each in sections if each.rows]
        self._items = []
        for section in self._sections:
            if self._items:
                self._items.append(None)
            self._items += [section, *section.rows]
        self.set_options(map(self._option, self._items))
        self.scroll_y = scrolled
        places = {item.id: at for at, item in enumerate(self._items) if isinstance(item, Row)}
        if row_id in places:
            self.highlighted = places[row_id]
        elif places:
            self.highlighted = min(places.values(), key=lambda place: abs(place - at))

    def jump_to(self, *kinds: str) -> None:
        """Put the cursor on the first row of the first section of any of those kinds."""
        for at, item in enumerate(self._items):
            if isinstance(item, Section) and item.kind in kinds:
                self.highlighted = at + len(item.rows)  # This brings the section's end into view.
                self.highlighted = at + 1
                return

    def go_to_file(self, path: Path) -> bool:
        """Put the cursor on the row of that file, and return whether it is listed."""
        for at, item in enumerate(self._items):
            if isinstance(item, Row) and item.path == path:
                self.highlighted = at
                return True
        return False

    def scroll_to_highlight(self, top: bool = False) -> None:
        """Bring the cursor into view, with the line above it, which may be its heading."""
        super().scroll_to_highlight(top)
        if self.highlighted and self.scroll_y >= self.highlighted:
            self.scroll_to(y=self.highlighted - 1, animate=False, immediate=True)

    def on_resize(self) -> None:
        self.show(self._sections, self.row.id if self.row else "")

    def on_click(self, event: Click) -> None:
        """Show the preview of a row that is clicked. Only a second click opens it."""
        at = event.style.meta.get("option")
        if at is not None and at != self.highlighted and isinstance(self._items[at], Row):
            event.prevent_default()
            self.highlighted = at

    def _option(self, item: Row | Section | None) -> Option:
        width = max(self.size.width - _SCROLLBAR, _SHORT_TITLE)
        if isinstance(item, Row):
            return Option(_caption(item, width))
        if item is None:
            return Option(Text(" "), disabled=True)
        rule = "─" * (width - cell_len(item.heading) - 3)
        return Option(
            Text.assemble(" ", (item.heading, "bold cyan"), " ", (rule, "dim")), disabled=True
        )


def _caption(row: Row, width: int) -> Text:
    """Return a row's line: its title, and at the right as many of its details as fit."""
    room = width - 3
    details = list(row.details)
    while details:
        left = room - cell_len(" · ".join(details)) - 2
        # The first detail is worth cutting a long title for.
        if left >= cell_len(row.title) or (len(details) == 1 and left >= _SHORT_TITLE):
            break
        details.pop()
    right = f"  {' · '.join(details)}" if details else ""
    # A number at the end is often all that tells two fights apart, so it is never cut off.
    number = "".join(re.findall(r" \d{1,4}$", row.title))
    title = Text(row.title.removesuffix(number))
    title.truncate(room - cell_len(right + number), overflow="ellipsis")
    title.append(number)
    title.truncate(room - cell_len(right), pad=True)
    return Text.assemble("  ", title, (right, "dim"))
