"""A fight as it stood at any step. Nothing here writes to it."""

import gc
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.timer import Timer

from fracas.app.playing.session import Session
from fracas.app.reports.changes import as_typed, with_its_dice
from fracas.app.reports.snapshot import Snapshot
from fracas.app.reports.timeline import Timeline, beside, key_moment, touched
from fracas.app.tui.panes.console import Question, Typing
from fracas.app.tui.panes.pane import Lines
from fracas.app.tui.screens.panes_screen import PanesScreen
from fracas.app.views.chart import chart
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.history.fight import Fight

if TYPE_CHECKING:
    from fracas.app.tui.screens.fight import FightScreen

# Steps a second.
_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)


class ReplayScreen(PanesScreen):
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]

    def __init__(self, fight: Fight, live: "FightScreen | None" = None, start: int = 0) -> None:
        """From a `live` fight it opens at the end, and a step can be corrected; else it opens at the start."""
        end = Snapshot.of(fight.system, fight.history)
        super().__init__(fight, "replay", end, margin=6)
        self._live = live
        self._start = start or fight.history.setup
        self._length = end.depth
        self._timeline = Timeline(end)
        self._matches: list[int] = []
        self._speed = _SPEEDS.index(1)
        self._timer: Timer | None = None
        self._chart = Lines(
            lambda *size: chart(self._timeline, self.depth, self._length, *size), "chart"
        )

    def compose(self) -> ComposeResult:
        yield self.headline
        yield self.panes
        yield self._chart
        yield self.console

    def on_mount(self) -> None:
        self.seek(self._length if self._live else self._start)
        gc.freeze()  # As at launch: the index is as long-lived as the fight.

    @property
    def depth(self) -> int:
        return self.panes.snapshot.depth

    def seek(self, depth: int) -> None:
        snapshot = Snapshot.of(
            self.fight.system, self.fight.history, max(0, min(depth, self._length))
        )
        self.panes.show(
            snapshot, changed=touched(snapshot.step) if snapshot.step else (), keep_choice=True
        )
        self.headline.repaint()
        self._chart.repaint()

    def corner(self) -> Text:
        playing = f"▶ {_SPEEDS[self._speed]}/s" if self._timer else "REPLAY"
        return Text(f" {playing} {self.depth}/{self._length} ", "bold reverse")

    def idle_advice(self, width: int) -> list[Text]:
        step = self.panes.snapshot.step
        why = f"  ({kind})" if step and (kind := key_moment(step)) else ""
        said = Text.assemble(
            (f"Step {self.depth}: ", "bold"),
            as_typed(self.fight, step) if step else "",
            (why, "yellow"),
        )
        labels = {
            "step_back": "",
            "step_on": "step",
            **({"amend": "amend", "erase": "strike"} if self._live else {}),
            "close": "leave",
            "play": "pause" if self._timer else "play",
            "fork": "play on",
            "turn_on": "turn",
            "round_on": "round",
            "moment_on": "key moment",
            "search": "search",
            "jump": "go to round",
            "rerun": "run it again",
        }
        return [said, self.hints(labels, width)]

    def act(self, action: str) -> None:
        if action not in (
            "play",
            "faster",
            "slower",
            "inspect_next",
            "inspect_previous",
            "inspector_on",
        ):
            self._pause()
        if action in ("amend", "erase") and not self._live:
            self.console.say(
                "A replay by itself changes nothing. Open the fight, and replay it from there."
            )
        super().act(action)

    def _hop(self, stops: Sequence[int], direction: int, what: str) -> None:
        if (stop := beside(stops, self.depth, direction)) is None:
            self.console.say(f"There is no {'later' if direction > 0 else 'earlier'} {what}.")
        else:
            self.seek(stop)

    def action_step_on(self) -> None:
        self.seek(self.depth + 1)

    def action_step_back(self) -> None:
        self.seek(self.depth - 1)

    def action_turn_on(self) -> None:
        self._hop(self._timeline.turns, 1, "turn")

    def action_turn_back(self) -> None:
        self._hop(self._timeline.turns, -1, "turn")

    def action_round_on(self) -> None:
        self._hop(self._timeline.rounds, 1, "round")

    def action_round_back(self) -> None:
        self._hop(self._timeline.rounds, -1, "round")

    def action_moment_on(self) -> None:
        self._hop(self._timeline.key_moments, 1, "key moment")

    def action_moment_back(self) -> None:
        self._hop(self._timeline.key_moments, -1, "key moment")

    def action_match_on(self) -> None:
        self._hop(self._matches, 1, "match")

    def action_match_back(self) -> None:
        self._hop(self._matches, -1, "match")

    def action_first(self) -> None:
        self.seek(0)

    def action_last(self) -> None:
        self.seek(self._length)

    def action_jump(self) -> None:
        self.console.open(Question("Round", self._jump))

    def _jump(self, text: str) -> None:
        rounds, number = self._timeline.rounds, fields.read(int, text)
        if not 1 <= number <= len(rounds):
            raise Refused(
                f"This fight has rounds 1 to {len(rounds)}."
                if rounds
                else "This fight has not started."
            )
        self.console.close()
        self.seek(rounds[number - 1])

    def action_search(self) -> None:
        self.console.open(Question("Search the log", self._search))

    def _search(self, query: str) -> None:
        self._matches = self._timeline.matches(query)
        if not self._matches:
            raise Refused(f"“{query}” is nowhere in the log.")
        self.console.close()
        self.seek(beside(self._matches, self.depth, 1) or self._matches[0])
        keys = " and ".join(map(self.keymap.caption, ("match_on", "match_back")))
        self.console.say(f"Found in {len(self._matches)} of the steps. {keys} go through them.")

    def action_play(self) -> None:
        if self._timer:
            self._pause()
            return
        self.seek(self.depth if self.depth < self._length else self.fight.history.setup)
        self._timer = self.set_interval(1 / _SPEEDS[self._speed], self._tick)

    def _tick(self) -> None:
        self.seek(self.depth + 1)
        if self.depth == self._length:
            self._pause()
        self.console.advise()

    def _pause(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None
            self.headline.repaint()

    def action_faster(self, by: int = 1) -> None:
        self._speed = max(0, min(len(_SPEEDS) - 1, self._speed + by))
        self.console.say(f"Steps a second: {_SPEEDS[self._speed]}")
        if self._timer:
            self._pause()
            self.action_play()

    def action_slower(self) -> None:
        self.action_faster(-1)

    def action_fork(self) -> None:
        self._play_from(self.depth)

    def action_rerun(self) -> None:
        self._play_from(self.fight.history.setup)

    def _play_from(self, depth: int) -> None:
        fork, app = (
            Fight(self.fight.system, self.fight.history.fork(depth), self.fight.shelf),
            self.app,
        )

        def play() -> None:
            app.open(lambda: Session.begin(fork, fork=True))
            if app.session and app.session.fight is fork:
                app.say(f"A new fight: {app.session.file.path.name}. The original is as it was.")

        app.leave(play)

    def action_amend(self) -> None:
        if self._live and (step := self.panes.snapshot.step):
            self.app.pop_screen()
            self._live.console.open(
                Typing(), f"amend {self.depth} {with_its_dice(self.fight, step)}"
            )

    def action_erase(self) -> None:
        if self._live and self.depth:
            self.app.pop_screen()
            self._live.submit(f"erase {self.depth}")

    def action_close(self) -> None:
        if len(self.app.screen_stack) > 2:
            self.app.pop_screen()
        else:
            self.app.exit()
