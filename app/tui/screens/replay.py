"""A fight as it stood at any step. Only a correction that is accepted changes it."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.timer import Timer

from fracas.app.playing import collector
from fracas.app.playing.session import Session
from fracas.app.reports.changes import as_typed
from fracas.app.reports.snapshot import Snapshot
from fracas.app.reports.timeline import Timeline, beside, key_moment, touched
from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.panes.modes import Question
from fracas.app.tui.screens.correcting import Corrector
from fracas.app.tui.screens.live_fight import LiveFight
from fracas.app.tui.screens.panes_screen import PanesScreen
from fracas.app.tui.screens.timeline_chart import TimelineChart
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.state import Id

# Steps a second.
_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
# The actions that do not pause a replay.
_WHILE_PLAYING = ("play", "faster", "slower", "inspect_next", "inspect_previous", "inspector_on")
_CORRECTING = ("amend", "erase", "retarget", "force")
_GOING_BACK = ("step_back", "turn_back", "round_back", "moment_back")


class ReplayScreen(PanesScreen):
    """The screen that steps through a fight."""

    DEFAULT_CSS = """
    ReplayScreen TimelineChart { height: 3; }
    ReplayScreen.-tall TimelineChart { height: 7; }
    """
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]

    def __init__(self, fight: Fight, live: LiveFight | None = None, start: int = 0) -> None:
        """Make a replay that opens at round 1, or at `start` if that is later.

        Over a `live` fight, a step can be corrected.
        """
        end = Snapshot.of(fight.system, fight.history)
        super().__init__(fight, "replay", end)
        self._corrector = Corrector(self, live) if live else None
        self._length = end.depth
        self._start = min(end.depth, max(start, fight.history.setup + 1))
        # Until the GM has moved, going back and correcting count from the present.
        self._is_unmoved = False
        self._timeline = Timeline(end)
        self._matches: list[int] = []
        self._speed = _SPEEDS.index(1)
        self._timer: Timer | None = None
        self._chart = TimelineChart(self._timeline, self._length, self._seek_by_mouse)

    def compose(self) -> ComposeResult:
        yield self.headline
        yield self.panes
        yield self._chart
        yield self.console

    def on_mount(self) -> None:
        self.seek(self._start)
        self._is_unmoved = self._corrector is not None
        collector.ignore_what_exists()  # The timeline lives as long as the fight.

    @property
    def depth(self) -> int:
        """The number of the step that is shown."""
        return self.panes.snapshot.depth

    def seek(self, depth: int) -> None:
        """Show the fight as it stood after this many steps."""
        self._is_unmoved = False
        depth = max(0, min(depth, self._length))
        snapshot = Snapshot.of(self.fight.system, self.fight.history, depth)
        changed = touched(snapshot.step) if snapshot.step else ()
        self.panes.show(snapshot, changed=changed, keep_choice=True)
        self.headline.repaint()
        self._chart.mark(depth)

    def _seek_by_mouse(self, depth: int) -> None:
        if self.console.mode is None:  # A correction that is being typed belongs to its step.
            self._pause()
            self.seek(depth)
            self.console.say("")
            self.console.advise()

    def aim(self, who: Id | None) -> None:
        # A line is read against the present, and may name someone who had yet to come.
        super().aim(who if who in self.panes.snapshot.state.combatants else None)

    def submit(self, line: str) -> None:
        if self._corrector:
            self._corrector.submit(line)
        else:
            super().submit(line)

    def corner(self) -> Text:
        playing = f"▶ {_SPEEDS[self._speed]}/s" if self._timer else "REPLAY"
        return Text(f" {playing} {self.depth}/{self._length} ", "bold reverse")

    def idle_advice(self, width: int) -> list[Text]:
        labels = {"play": "pause" if self._timer else "play"}
        labels |= {"step_back": "", "step_on": "step", "turn_back": "", "turn_on": "turn"}
        if self._corrector:
            if self._corrector.refused:
                labels = {"force": "do it anyway"} | labels
            labels |= {"retarget": "target", "amend": "amend", "erase": "erase"}
        labels |= {
            "close": "leave",
            "fork": "play on",
            "round_on": "round",
            "moment_on": "key moment",
            "search": "search",
            "jump": "go to round",
            "rerun": "run it again",
        }
        return [self._caption(), self.hints(labels, width)]

    def _caption(self) -> Text:
        """Return the line that says which step is marked."""
        if self._is_unmoved:
            legend = self.keymap.legend(
                step_on="steps on",
                step_back="steps back from the end",
                amend="amends the last step",
            )
            return Text(f"The start. {legend}")
        step = self.panes.snapshot.step
        said = Text.assemble((f"Step {self.depth}: ", "bold"))
        if step:
            said.append(as_typed(self.fight, step))
            kind = key_moment(step, self.fight.system.key_reminders)
            if kind:
                said.append(f"  ({kind})", "yellow")
        return said

    def handlers(self) -> Handlers:
        timeline = self._timeline
        handlers = super().handlers()
        for action in _CORRECTING:
            handlers[action] = partial(self._correct, action)
        return handlers | {
            "step_on": lambda: self.seek(self.depth + 1),
            "step_back": lambda: self.seek(self.depth - 1),
            "turn_on": lambda: self._hop(timeline.turns, 1, "turn"),
            "turn_back": lambda: self._hop(timeline.turns, -1, "turn"),
            "round_on": lambda: self._hop(timeline.rounds, 1, "round"),
            "round_back": lambda: self._hop(timeline.rounds, -1, "round"),
            "moment_on": lambda: self._hop(timeline.key_moments, 1, "key moment"),
            "moment_back": lambda: self._hop(timeline.key_moments, -1, "key moment"),
            "match_on": lambda: self._hop(self._matches, 1, "match"),
            "match_back": lambda: self._hop(self._matches, -1, "match"),
            "first": lambda: self.seek(0),
            "last": lambda: self.seek(self._length),
            "jump": lambda: self.console.open(Question("Round", self._jump)),
            "search": lambda: self.console.open(Question("Search the log", self._search)),
            "play": self.action_play,
            "faster": lambda: self._change_speed(1),
            "slower": lambda: self._change_speed(-1),
            "fork": lambda: self._play_from(self.depth),
            "rerun": lambda: self._play_from(self.fight.history.setup),
            "close": self._close_replay,
        }

    def act(self, action: str) -> None:
        if action not in _WHILE_PLAYING:
            self._pause()
        if self._is_unmoved and action in (*_GOING_BACK, *_CORRECTING):
            self.seek(self._length)
        if self._corrector and action != "force":
            self._corrector.refused = None
        super().act(action)

    def _correct(self, action: str) -> None:
        if self._corrector:
            self._corrector.handlers()[action]()
        else:
            self.console.say(
                "A replay by itself changes nothing. Open the fight, and replay it from there."
            )

    def _hop(self, stops: Sequence[int], direction: int, what: str) -> None:
        """Go to the nearest of `stops` in this direction, or say that there is none."""
        stop = beside(stops, self.depth, direction)
        if stop is None:
            which = "later" if direction > 0 else "earlier"
            self.console.say(f"There is no {which} {what}.")
        else:
            self.seek(stop)

    def _jump(self, text: str) -> None:
        rounds = self._timeline.rounds
        number = fields.read(int, text)
        if not rounds:
            raise Refused("This fight has not started.")
        if not 1 <= number <= len(rounds):
            raise Refused(f"This fight has rounds 1 to {len(rounds)}.")
        self.console.close()
        self.seek(rounds[number - 1])

    def _search(self, query: str) -> None:
        self._matches = self._timeline.matches(query)
        if not self._matches:
            raise Refused(f"“{query}” is nowhere in the log.")
        self.console.close()
        self.seek(beside(self._matches, self.depth, 1) or self._matches[0])
        keys = " and ".join(map(self.keymap.caption, ("match_on", "match_back")))
        self.console.say(f"Found in {len(self._matches)} of the steps. {keys} go through them.")

    def action_play(self) -> None:
        """Play the steps one after another, or pause."""
        if self._timer:
            self._pause()
            return
        self.seek(self.depth if self.depth < self._length else self._start)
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

    def _change_speed(self, by: int) -> None:
        self._speed = max(0, min(len(_SPEEDS) - 1, self._speed + by))
        self.console.say(f"Steps a second: {_SPEEDS[self._speed]}")
        if self._timer:
            self._pause()
            self.action_play()

    def _play_from(self, depth: int) -> None:
        """Leave the replay for a new fight, which begins as this one stood at `depth`."""
        fork = Fight(self.fight.system, self.fight.history.fork(depth), self.fight.shelf)
        host = self.host  # This screen is gone by the time that the new fight is open.

        def play() -> None:
            host.open(lambda: Session.begin(fork, fork=True))
            if host.session and host.session.fight is fork:
                name = host.session.file.path.name
                host.say(f"A new fight: {name}. The original is as it was.")

        host.leave(play)

    def _close_replay(self) -> None:
        if len(self.app.screen_stack) > 2:
            self.app.pop_screen()
        else:
            self.app.exit()
