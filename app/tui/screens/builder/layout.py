"""The builder's panes and its cursor: the rows, what is beside them, the budget and the keys."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from fracas.app.reports.frames import tokens
from fracas.app.reports.places import zones
from fracas.app.tui.base_screen import BaseScreen, Handlers
from fracas.app.tui.panes.key_hints import KeyHints
from fracas.app.tui.panes.pane import Headline, Lines
from fracas.app.tui.screens.builder import guide
from fracas.app.tui.screens.builder.budget import Budget
from fracas.app.tui.screens.builder.columns import card
from fracas.app.tui.screens.builder.draft import EncounterDraft
from fracas.app.tui.screens.builder.squads import squad_count
from fracas.app.tui.screens.builder.views import Row, rows
from fracas.app.tui.screens.builder.widgets import Card, CursorList
from fracas.app.views.battle_map import Window, battle_map
from fracas.app.views.text import wrapped
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import printable

# The rows at which the parts of the list begin.
_PARTS = (("system",), ("foe", "add"), ("map",))
_NARROWEST = 40


class DraftScreen(BaseScreen):
    """Shows a draft, and moves a cursor over its rows. It changes nothing."""

    DEFAULT_CSS = """
    DraftScreen #encounter { width: 46fr; max-width: 72; }
    DraftScreen #preview { width: 34fr; }
    DraftScreen #news { height: 1; padding: 0 1; display: none; }
    """
    draft: EncounterDraft

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[Row] = []
        self._news = Text()
        self._headline = Headline(self._paint_headline)
        self._list = CursorList(lambda at, width: self._rows[at].line(width), "encounter")
        self._card = Card("preview")
        self._budget = Budget()
        self._news_line = Lines(lambda width, _: wrapped(self._news, width, rest=""), "news")
        self._row_keys = KeyHints(id="row-keys")

    def compose(self) -> ComposeResult:
        yield self._headline
        yield Horizontal(self._list, self._card)
        yield self._budget
        yield self._news_line
        yield self._row_keys
        yield KeyHints(self.host.keys_of("builder").hints(guide.FOOTER), "keys")

    def on_mount(self) -> None:
        self.show_draft()

    def handlers(self) -> Handlers:
        return {
            "up": partial(self._move_cursor, -1),
            "down": partial(self._move_cursor, 1),
            "next_part": self._go_to_next_part,
            "card_back": partial(self._card.turn_page, -1),
            "card_on": partial(self._card.turn_page, 1),
        }

    def on_cursor_list_clicked(self, event: CursorList.Clicked) -> None:
        kind = self._rows[event.at].kind
        if kind:
            self._choose(event.at)
            if event.twice or kind in ("add", "new_zone", "new_countdown"):
                self.act("edit")

    def on_cursor_list_wheeled(self, event: CursorList.Wheeled) -> None:
        if 0 <= self._list.at + event.step < len(self._rows):
            self._move_cursor(event.step)

    @property
    def row(self) -> Row:
        """The row under the cursor."""
        return self._rows[self._list.at]

    def has_row(self, kind: str) -> bool:
        """Return whether the list has a row of that kind."""
        return any(row.kind == kind for row in self._rows)

    def about(self, kind: str) -> tuple[str, str]:
        """Return what a kind of row is called, and what it is for."""
        title, about = guide.ABOUT[kind.removeprefix("new_")]
        if kind == "pool":
            title = self.draft.library.system.building.hero_pool.capitalize()
        return title, about

    def say(self, news: str, style: str) -> None:
        """Show a line above the keys, until the cursor moves or the draft changes."""
        self._news = Text(news, style)
        self._news_line.display = bool(news)
        if news:
            lines = wrapped(self._news, max(_NARROWEST, self.size.width - 2), rest="")
            self._news_line.styles.height = min(3, len(lines))
            self._news_line.repaint()

    def show_draft(self) -> None:
        """Show the draft as it now is. The cursor keeps to its row, or goes to a new one."""
        old = [(row.kind, row.at) for row in self._rows]
        self._rows = list(rows(self.draft, max(_NARROWEST, self._list.size.width)))
        new = [(row.kind, row.at) for row in self._rows]
        added = [
            each for each in new if each[0] in ("foe", "zone", "countdown") and each not in old
        ]
        at = min(self._list.at, len(new) - 1)
        if old and added:
            at = new.index(max(added))
        elif old and old[self._list.at] in new:
            at = new.index(old[self._list.at])
        while not self._rows[at].kind:
            at += 1
        self._list.count = len(self._rows)
        self._budget.show(self.draft)
        self._headline.repaint()
        self._choose(at)

    def _move_cursor(self, step: int) -> None:
        at = (self._list.at + step) % len(self._rows)
        while not self._rows[at].kind:
            at = (at + step) % len(self._rows)
        self._choose(at)

    def _go_to_next_part(self) -> None:
        kinds = [row.kind for row in self._rows]
        starts = [next(at for at, kind in enumerate(kinds) if kind in part) for part in _PARTS]
        self._choose(next((at for at in starts if at > self._list.at), 0))

    def _choose(self, at: int) -> None:
        self._list.at = at
        self._list.repaint()
        self.say("", "")
        self._show_card()
        keys = dict(guide.ROW_KEYS.get(self.row.kind, {"edit": "edit"}))
        if self.row.kind != "foe":
            keys |= {"up": "", "down": "choose a row", "next_part": "next part"}
        elif not squad_count(self.draft, self.row.at):
            del keys["captain"]
        self._row_keys.show(self.host.keys_of("builder").hints(keys))

    def _show_card(self) -> None:
        draft = self.draft
        row = self.row
        if row.kind == "foe":
            self._card.show(draft.foe_name(row.at), partial(card, draft, draft.foes[row.at]))
        elif row.kind == "hero":
            name = draft.heroes[row.at]
            self._card.show(name, partial(card, draft, {"name": name}))
        elif row.kind == "map" and draft.plan.map:
            self._card.show("Map", self._map)
        elif row.kind in ("zone", "countdown"):
            table = draft.places(row.kind)[row.at]
            self._card.show(row.kind.capitalize(), partial(guide.details, table))
        elif row.kind == "objective" and draft.plan.objective:
            self._card.show("Objective", partial(guide.details, draft.objective))
        elif row.kind == "notes" and draft.notes:
            notes = Text(printable("\n\n".join(draft.notes)))
            self._card.show("Notes", partial(wrapped, notes, rest=""))
        else:
            title, about = self.about(row.kind)
            labels = dict(guide.OVERVIEW)
            if not self.has_row("objective"):
                del labels["objective"]
            keys = self.host.keys_of("builder").hints(labels)
            self._card.show(title, partial(guide.explanation, about, keys))

    def _map(self, width: int) -> list[Text]:
        try:
            state = self.draft.fight().state
        except Refused:
            return [Text(printable(line)) for line in self.draft.plan.map.splitlines()]
        if state.board is None:
            return []
        columns, lines = Window().around(state.board, None, width, state.board.height + 1)
        return battle_map(state.board, tokens(state), columns, lines, None, zones(state))

    def _paint_headline(self, width: int, _height: int) -> list[Text]:
        line = Text.assemble((f" {self.draft.plan.title}", "bold"), ("  Encounter builder", "dim"))
        corner = Text("")
        if self.draft.changed:
            corner = Text("○ not saved ", "yellow")
        elif not self.draft.unwritten:
            corner = Text("● saved ", "dim")
        line.truncate(max(1, width - corner.cell_len), overflow="ellipsis", pad=True)
        return [Text.assemble(line, corner)]
