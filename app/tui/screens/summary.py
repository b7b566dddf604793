"""The summary of a fight and, once it is finished, the ways on from it."""

from collections.abc import Iterator
from functools import partial

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from fracas.app.home.folders import library_folder
from fracas.app.playing import next_fight
from fracas.app.playing.session import Attempt
from fracas.app.reports import resting
from fracas.app.reports.aftermath import closing_reminders, gains, rests
from fracas.app.reports.snapshot import Snapshot
from fracas.app.reports.summary import COLUMNS, Summary, summarize
from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.keys import bindings
from fracas.app.tui.panes.key_hints import KeyHints
from fracas.app.tui.screens.live_fight import LiveFight
from fracas.app.tui.screens.next_fights import NextFights
from fracas.app.tui.screens.page import Page, SnugDialog
from fracas.app.views.advice import OFFER_KEYS, hint, offered
from fracas.app.views.standing import standing
from fracas.app.views.text import fitted
from fracas.content.encounters import Encounter
from fracas.content.library import Library
from fracas.rules.core.basics.errors import Problem, Refused
from fracas.rules.core.display import Offer
from fracas.rules.core.questions import DiceWanted
from fracas.rules.core.state import PARTY, State
from fracas.rules.systems import latest_version

_REST_ACTIONS = ("rest", "long_rest")
_ACTIONS = ("undo", *_REST_ACTIONS, "next_fight", "choose_fight", "party")
_OFFER_WIDTH = 74
_TITLE_WIDTH = 18


class SummaryScreen(SnugDialog):
    """Who won, and what each combatant dealt and took.

    Over a `live` fight that is finished, one key rests, begins the next fight or undoes the ending.
    """

    BINDINGS = [
        Binding("enter", "dismiss"),
        *(Binding(key, f"take({at})") for at, key in enumerate(OFFER_KEYS)),
        *bindings("questions", *_ACTIONS),
    ]

    def __init__(self, snapshot: Snapshot, live: LiveFight | None = None) -> None:
        super().__init__()
        self._snapshot = snapshot
        self._live = live if snapshot.state.finished else None
        self._party = snapshot.state.party
        self._library = Library(latest_version(snapshot.system), library_folder())
        self._next_fights = NextFights(self, self._library, self._party)
        self._rests: dict[str, str] = {}
        if snapshot.state.side(PARTY):
            self._rests = dict(zip(_REST_ACTIONS, rests(snapshot.system), strict=False))
        self._next: Encounter | None = None
        self._offers: list[Offer] = []
        self._page = Page()

    def compose(self) -> ComposeResult:
        if self._live:
            self._find_next_fight()
        self._show()
        title = self._snapshot.state.title or "Summary"
        yield self.snug(title, self._page, KeyHints(self._hints()))

    def handlers(self) -> Handlers:
        return {
            "undo": self._undo,
            "rest": partial(self._rest, "rest"),
            "long_rest": partial(self._rest, "long_rest"),
            "next_fight": lambda: self._next_fights.begin(self._next),
            "choose_fight": self._next_fights.offer,
            "party": self._show_party,
        }

    def act(self, action: str) -> None:
        if self._live:
            super().act(action)

    def action_take(self, at: int) -> None:
        """Close, and take the offer with this index, if there is one."""
        if self._live and at < len(self._offers):
            self.dismiss()
            self._live.take_offer(self._offers[at])

    def _find_next_fight(self) -> None:
        try:
            waiting = next_fight.unplayed(self._library, self._party)
        except Problem as problem:
            self.host.complain(problem)
            return
        title = self._snapshot.state.title
        self._next = next((each for each in waiting if each.plan.title != title), None)

    def _hints(self) -> list[tuple[str, str]]:
        if not self._live:
            return [("PgUp", ""), ("PgDn", "scroll")]
        labels = {}
        if self._next:
            labels["next_fight"] = f"next: {fitted(self._next.plan.title, _TITLE_WIDTH).strip()}"
        else:
            labels["next_fight"] = "new fight"
        labels["choose_fight"] = "choose or build a fight"
        if self._party:
            labels["party"] = "party"
        labels["undo"] = "undo"
        return self.host.keys_of("questions").hints(labels)

    def _show(self, news: Text | None = None) -> None:
        """Draw the page afresh. `news` tells what the last key did."""
        self._offers = self._live.fight.offers() if self._live else []
        self._page.show(Group(*self._parts(news)))
        self._page.scroll_home(animate=False)

    def _parts(self, news: Text | None) -> Iterator[RenderableType]:
        snapshot = self._snapshot
        summary = summarize(snapshot)
        yield Text(summary.verdict, "bold")
        for gain in gains(snapshot):
            yield Text(gain, "bold green")
        for reminder in closing_reminders(snapshot):
            yield Text(reminder, "yellow")
        yield from offered(self._offers, _OFFER_WIDTH, len(OFFER_KEYS))
        if news:
            yield news
        yield from self._rest_lines()
        if snapshot.state.finished and snapshot.state.side(PARTY):
            yield Text()
            yield standing(snapshot.system, snapshot.state)
        yield Text()
        yield _table(summary)
        if summary.falls:
            yield Text("\n" + "\n".join(summary.falls))
        yield Text(f"\n{summary.footnote}", "dim")

    def _rest_lines(self) -> Iterator[Text]:
        """Yield the key of each rest, with what it would do."""
        if self._live:
            for key, line in self.host.keys_of("questions").hints(self._rests):
                outlook = resting.foreseen(self._live.fight, line)
                yield Text.assemble(hint(key, f" {line}"), f" {outlook}.")

    def _account_of_rest(self, line: str, before: State, after: State) -> Text:
        way_back = self.host.keys_of("questions").legend(undo="takes it back.")
        effects = resting.effects(self._snapshot.system, before, after)
        return Text("\n  ".join([f"Done: {line}. {way_back}", *effects]), "green")

    def _catch_up(self, news: Text) -> None:
        self._snapshot = Snapshot.of(self._snapshot.system, self._snapshot.history)
        self._show(news)

    def _rest(self, action: str) -> None:
        """Have the party rest, and stay open, so that the next fight is still one key away."""
        line = self._rests.get(action)
        if not (self._live and line):
            return
        try:
            change = Attempt(self._live.session, line).plan()
        except Refused as refusal:
            self._show(Text(str(refusal), "yellow"))
        except DiceWanted:
            self.dismiss()  # The fight's screen asks for them.
            self._live.submit(line)
        else:
            before = self._live.fight.state
            self._live.make(change)
            if self._live.fight.history.position == change.planned_at:
                self.dismiss()  # The fight's screen says why it could not be made.
            else:
                self._catch_up(self._account_of_rest(line, before, self._live.fight.state))

    def _undo(self) -> None:
        if self._live:
            self._live.submit("undo")
            if self._live.fight.state.finished:
                self._catch_up(Text("Undone.", "yellow"))
            else:
                self.dismiss()

    def _show_party(self) -> None:
        if self._party:
            self.host.show_party(self._library, self._party)


def _table(summary: Summary) -> Table:
    table = Table(box=None, pad_edge=False, header_style="bold cyan")
    for title in COLUMNS:
        table.add_column(title, justify="right" if title in ("Dealt", "Taken") else "left")
    for row in summary.rows:
        table.add_row(*map(Text, row))
    return table
