"""How the fight will probably go from here. The figures firm up while the GM watches."""

from contextlib import closing
from functools import partial
from random import randrange

from attrs import evolve
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.message import Message
from textual.widgets import Static
from textual.worker import get_current_worker

from fracas.app.playing.forecasting import forecasts, simulated
from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.keys import bindings
from fracas.app.tui.screens.replay import ReplayScreen
from fracas.app.tui.screens.sheet import Sheet
from fracas.app.views.advice import OFFER_KEYS, hints
from fracas.app.views.forecast import forecast_page
from fracas.rules.core.basics import limits
from fracas.rules.core.chances.forecast import MOST_RUNS, Forecast, Setup
from fracas.rules.core.history.fight import Fight

_BAR = 20


class _Progress(Message):
    def __init__(self, job: object, batch: Forecast) -> None:
        super().__init__()
        self.job = job
        self.batch = batch


class ForecastScreen(Sheet):
    BINDINGS = [
        *(Binding(key, f"switch({at})") for at, key in enumerate(OFFER_KEYS[:9])),
        *bindings("forecast"),
    ]

    def __init__(self, fight: Fight, depth: int) -> None:
        """Raises Refused if there are not two sides to play."""
        super().__init__()
        self._fight = fight
        self._from = depth
        self._setup = Setup.of(
            fight.system,
            Snapshot.of(fight.system, fight.history, depth).state,
            {},
            randrange(limits.NUMBER),
        )
        self._runs = 1000
        self.result = Forecast()
        self._job: object = None
        self._status, self._page, self._keys = Static(), Static(), Static()

    def compose(self) -> ComposeResult:
        yield self.framed(
            Vertical(self._status, VerticalScroll(self._page), self._keys), "Forecast"
        )

    def on_mount(self) -> None:
        self._begin()

    def _begin(self) -> None:
        self.result, self._job = Forecast(), object()
        self.run_worker(
            partial(self._work, self._job, self._setup, self._runs), thread=True, exclusive=True
        )
        self._show()

    def _work(self, job: object, setup: Setup, runs: int) -> None:
        with closing(forecasts(self._fight.system, setup, runs)) as batches:
            for batch in batches:
                if get_current_worker().is_cancelled:
                    return
                self.post_message(_Progress(job, batch))

    def on__progress(self, progress: _Progress) -> None:
        if progress.job is self._job:
            self.result.add(progress.batch)
            self._show()

    def _show(self) -> None:
        done, width = self.result.runs, max(40, min(self.app.size.width, 130) - 6)
        is_running = self._job is not None and done < self._runs
        bar = ("█" * (_BAR * done // self._runs)).ljust(_BAR, "░") + " " if is_running else ""
        self._status.update(
            Text(f"{bar}{done:,} of {self._runs:,} runs, seed {self._setup.seed}\n", "dim")
        )
        if done:
            self._page.update(
                Text("\n").join(forecast_page(self._fight.system, self._setup, self.result, width))
            )
        tactics = [
            (key, f"{side}: {name}")
            for key, (side, name) in zip(OFFER_KEYS, self._setup.tactics.items(), strict=False)
        ]
        labels = {"worst": "worst", "best": "best", "any": "any"}
        labels |= {"cancel": "cancel"} if is_running else {"more": "more runs"}
        self._keys.update(hints([*tactics, *self.app.keys_of("forecast").hints(labels)], width + 2))

    def action_switch(self, at: int) -> None:
        names, chosen = (
            [each.name for each in self._fight.system.tactics],
            dict(self._setup.tactics),
        )
        for side in list(chosen)[at : at + 1]:
            chosen[side] = names[(names.index(chosen[side]) + 1) % len(names)]
            self._setup = evolve(self._setup, tactics=chosen)
            self._begin()

    def action_cancel(self) -> None:
        self._job = None
        self.workers.cancel_node(self)
        self._show()

    def action_more(self) -> None:
        self._runs = min(MOST_RUNS, 10 * self._runs)
        self._begin()

    def action_watch(self, which: str) -> None:
        if self.result.runs:
            number = getattr(self.result, which)[-1] if which else 1 + randrange(self.result.runs)
            self.app.push_screen(
                ReplayScreen(
                    simulated(self._fight, self._from, self._setup, number), start=self._from
                )
            )
