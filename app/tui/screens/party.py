"""A party: how it stands, who is in it, its camp, and its past fights."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import OptionList, Static

from fracas.app.playing import next_fight
from fracas.app.playing.session import Session, fight_of
from fracas.app.tui.panes.key_hints import KeyHints
from fracas.app.tui.screens.page import Page, Rows, SnugDialog
from fracas.app.tui.screens.replay import ReplayScreen
from fracas.app.views.standing import standing
from fracas.content.library import Library
from fracas.content.party.ledger import Ledger, Record
from fracas.rules.core.basics.errors import Problem
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.questions import seeded
from fracas.saves.reading import load


class PartyScreen(SnugDialog):
    """How the party stands, above a list of what can be done with it."""

    DEFAULT_CSS = "PartyScreen Page { margin-bottom: 1; }"
    FIXED_ROWS = 6

    def __init__(self, library: Library, name: str) -> None:
        """Make the screen. Raises Refused or ContentError if the party cannot be read."""
        super().__init__()
        self._library = library
        self._party = name
        self._camp = self._new_camp()
        records = Ledger(library.folder, library.system.id, name).records if library.folder else {}
        self._records = [each for each in records.values() if each.path]
        played = [each for each in reversed(self._records) if not each.is_unstarted()]
        begin = partial(next_fight.begin, library, name)
        self._choices: list[tuple[str, Callable[[], object]]] = [
            ("Start a fight with them", partial(self._open, begin)),
            (
                "Camp: rests, levels, checks and travel between fights",
                partial(self._open, self._make_camp),
            ),
            ("Change who is in the party", self._change),
            *((_caption(each), partial(self._replay, each)) for each in played),
        ]

    def compose(self) -> ComposeResult:
        heroes = Page(standing(self._camp.system, self._camp.state), can_focus=False)
        options = Rows(*(Text(caption) for caption, _ in self._choices))
        about = Static(
            "Finishing a fight carries its wounds and gains to the next.", classes="about"
        )
        keys = KeyHints([("↑", ""), ("↓", "move"), ("Enter", "choose")])
        title = f"{self._party} · {self._library.system.name}"
        yield self.snug(title, heroes, options, about, keys)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choices[event.option_index][1]()

    def _open(self, opener: Callable[[], Session]) -> None:
        """Play another fight. One that is open beneath this screen must be saved first."""
        self.host.leave(partial(self.host.open, opener))

    def _new_camp(self) -> Fight:
        fight = Fight.new(self._library.system, self._library)
        title = f"{self._party} in camp"[:80]
        for line in (f"title {title}", f"party {quote(self._party)} camp"):
            fight.perform(line, seeded(Random()))
        return fight

    def _make_camp(self) -> Session:
        """Return the last camp if nothing has happened to the party since, or else a new one."""
        heroes = {each.sheet.name for each in self._camp.state.combatants.values()}
        if self._records:
            last = self._records[-1]
            if last.camp and set(last.heroes) == heroes and Path(last.path).exists():
                return Session.open(Path(last.path))
        return Session.begin(self._camp)

    def _change(self) -> None:
        from fracas.app.tui.screens.recruiting import RecruitingScreen

        party: Any = self._library.fetch(["party"], self._party)
        self.app.switch_screen(RecruitingScreen(self._library, party))

    def _replay(self, record: Record) -> None:
        try:
            self.app.push_screen(ReplayScreen(fight_of(load(Path(record.path)))))
        except Problem as problem:
            self.host.complain(problem)


def _caption(record: Record) -> str:
    path = Path(record.path)
    when = "its file is gone"
    with suppress(OSError):
        when = f"{datetime.fromtimestamp(path.stat().st_mtime):%d %b %H:%M}"
    if not record.counts:
        when += ", not finished"
    return f"Replay: {record.title or path.stem} ({when})"
