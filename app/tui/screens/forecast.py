"""How the fight will probably go from here. The figures firm up while the GM watches."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from random import randrange

from attrs import evolve
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.worker import get_current_worker

from fracas.app.playing.forecasting import forecasts, simulated
from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.keys import bindings
from fracas.app.tui.panes.key_hints import KeyHints
from fracas.app.tui.screens.page import WIDEST, Page, SnugDialog
from fracas.app.tui.screens.replay import ReplayScreen
from fracas.app.views.advice import OFFER_KEYS
from fracas.app.views.forecast import forecast_page
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.chances.forecast import MOST_RUNS, Forecast, Setup
from fracas.rules.core.history.fight import Fight

_BAR = 20
# The first forecast stops once every side's chance is known to within this.
_CLOSE_ENOUGH = 0.03


class _Progress(Message):
    """A batch of runs that the worker for `job` has finished."""

    def __init__(self, job: object, batch: Forecast) -> None:
        super().__init__()
        self.job = job
        self.batch = batch


class _Stopped(Message):
    """The reason why the worker for `job` could not go on."""

    def __init__(self, job: object, refusal: Refused) -> None:
        super().__init__()
        self.job = job
        self.refusal = refusal


class ForecastScreen(SnugDialog):
    """A forecast's progress and figures, with keys to change tactics and to watch a run."""

    # The figures come later, and the frame must not jump when they do.
    DEFAULT_CSS = "ForecastScreen Page { min-height: 18; }"
    BINDINGS = [
        *(Binding(key, f"switch({at})") for at, key in enumerate(OFFER_KEYS[:9])),
        *bindings("forecast"),
    ]

    def __init__(self, fight: Fight, depth: int) -> None:
        """Prepare a forecast from a step. Raises Refused if there are not two sides to play."""
        super().__init__()
        self._fight = fight
        self._from = depth
        state = Snapshot.of(fight.system, fight.history, depth).state
        seed = randrange(limits.NUMBER)
        self._setup = Setup.of(fight.system, state, tactics={}, seed=seed, library=fight.shelf)
        # How many runs the GM has asked for, or None for as many as make it close enough.
        self._runs: int | None = None
        self._lists_unused = False
        self.result = Forecast()
        # Stands for the present worker, so that late messages from an earlier one are ignored.
        self._job: object = None
        self._refusal: Refused | None = None
        self._page = Page()
        self._keys = KeyHints()

    def compose(self) -> ComposeResult:
        yield self.snug("Forecast", self._page, self._keys)

    def on_mount(self) -> None:
        self._begin()

    def handlers(self) -> Handlers:
        return {
            "cancel": self._cancel,
            "more": self._run_more,
            "unused": self._switch_unused,
            "worst": lambda: self._watch(lambda result: result.worst[-1]),
            "best": lambda: self._watch(lambda result: result.best[-1]),
            "any": lambda: self._watch(lambda result: 1 + randrange(result.runs)),
        }

    def _begin(self) -> None:
        self.result = Forecast()
        self._job = object()
        self._refusal = None
        work = partial(self._work, self._job, self._setup, self._runs or MOST_RUNS)
        self.run_worker(work, thread=True, exclusive=True)
        self._show()

    def _work(self, job: object, setup: Setup, runs: int) -> None:
        """Play the runs in a thread, and post each batch to the screen."""
        try:
            with closing(forecasts(self._fight.system, setup, runs)) as batches:
                for batch in batches:
                    if get_current_worker().is_cancelled:
                        return
                    self.post_message(_Progress(job, batch))
        except Refused as refusal:
            self.post_message(_Stopped(job, refusal))

    @on(_Stopped)
    def _show_why_stopped(self, stopped: _Stopped) -> None:
        if stopped.job is self._job:
            self._job = None
            self._refusal = stopped.refusal
            self._show()

    @on(_Progress)
    def _add_batch(self, progress: _Progress) -> None:
        if progress.job is not self._job:
            return
        self.result.add(progress.batch)
        if self._share_done() >= 1:
            self._cancel()
        else:
            self._show()

    def _share_done(self) -> float:
        if self._runs:
            return self.result.runs / self._runs
        # A margin narrows with the square root of the runs.
        return (_CLOSE_ENOUGH / self.result.widest_margin) ** 2

    @property
    def is_forecasting(self) -> bool:
        """Whether more runs are on their way."""
        return self._job is not None

    def _show(self) -> None:
        width = max(40, min(self.app.size.width, WIDEST) - 6)
        lines = [self._status_text()]
        if self.result.runs:
            lines += forecast_page(
                self._fight.system, self._setup, self.result, width, lists_unused=self._lists_unused
            )
        self._page.show(Text("\n").join(lines))
        self._keys.show(self._key_hints())

    def _status_text(self) -> Text:
        status = f"Runs: {self.result.runs:,}, seed {self._setup.seed}\n"
        if self._refusal:
            return Text.assemble((status, "dim"), (f"{self._refusal}\n", "bold red"))
        if self.is_forecasting:
            filled = "━" * int(_BAR * self._share_done())
            status = f"{filled.ljust(_BAR, '─')} {status}"
        return Text(status, "dim")

    def _key_hints(self) -> list[tuple[str, str]]:
        keyed_tactics = zip(OFFER_KEYS, self._setup.tactics.items(), strict=False)
        tactics = [(key, f"{side}: {name}") for key, (side, name) in keyed_tactics]
        labels = {"cancel": "cancel"} if self.is_forecasting else {"more": "more"}
        labels |= {"unused": "unused", "worst": "worst", "best": "best", "any": "any"}
        return tactics + self.host.keys_of("forecast").hints(labels)

    def action_switch(self, at: int) -> None:
        """Give the side with this index its next tactic, and begin again."""
        chosen = dict(self._setup.tactics)
        if at >= len(chosen):
            return
        side = list(chosen)[at]
        names = [each.name for each in self._fight.system.tactics]
        chosen[side] = names[(names.index(chosen[side]) + 1) % len(names)]
        self._setup = evolve(self._setup, tactics=chosen)
        self._begin()

    def _cancel(self) -> None:
        self._job = None
        self.workers.cancel_node(self)
        self._show()

    def _run_more(self) -> None:
        self._runs = min(MOST_RUNS, 10 * max(1, self._runs or self.result.runs))
        self._begin()

    def _switch_unused(self) -> None:
        self._lists_unused = not self._lists_unused
        self._show()
        self._page.scroll_end(animate=False)

    def _watch(self, choose_run: Callable[[Forecast], int]) -> None:
        """Replay the run whose number `choose_run` returns, if any has finished."""
        if self.result.runs:
            fight = simulated(self._fight, self._from, self._setup, choose_run(self.result))
            self.app.push_screen(ReplayScreen(fight, start=self._from))
