"""Running a forecast on every core."""

import os
import signal
import sys
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import redirect_stderr
from itertools import islice
from multiprocessing import get_context

from fracas.rules.core.errors import Refused
from fracas.rules.core.fight import Fight
from fracas.rules.core.forecast import MOST_RUNS, Forecast, Run, Setup, forecast
from fracas.rules.core.history import History, Move
from fracas.rules.core.language.verbs import Order
from fracas.rules.core.scene import Scene
from fracas.rules.core.state import State
from fracas.rules.core.system import System
from fracas.rules.systems import system_named

_BATCH = 20
# So few runs are over before other processes could start.
_WORTH_SHARING = 100


def forecasts(system: System, setup: Setup, runs: int, cores: int | None = None) -> Generator[Forecast, None, None]:
    """Batches of runs, as they finish. Closing the generator cancels the rest."""
    if not 1 <= runs <= MOST_RUNS:
        raise Refused(f"A forecast has 1 to {MOST_RUNS:,} runs, not {runs:,}.")
    cores = cores or os.cpu_count() or 1
    # The first figures come from here, since a new process takes a while to start.
    yield forecast(system, setup, range(1, first := min(runs, _BATCH // 2) + 1))
    batches = (range(at, min(at + _BATCH, runs + 1)) for at in range(first, runs + 1, _BATCH))
    if cores == 1 or runs <= _WORTH_SHARING:
        yield from (forecast(system, setup, batch) for batch in batches)
        return
    # Textual stands in for stderr with something that a child process cannot inherit.
    with redirect_stderr(sys.__stderr__):
        pool = ProcessPoolExecutor(min(cores, 61), get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))
    running: set[Future[Forecast]] = set()
    try:
        while running := running | {
            pool.submit(_work, system.id, setup, batch) for batch in islice(batches, 2 * cores - len(running))
        }:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (each.result() for each in done)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _work(system_id: str, setup: Setup, runs: range) -> Forecast:
    return forecast(system_named(system_id), setup, runs)


def simulated(fight: Fight, depth: int, setup: Setup, number: int) -> Fight:
    """One run as a fight of its own, after the first steps of the real one, to be replayed."""
    history: History = fight.history.fork(depth)
    copy = Fight(fight.system, history, fight.shelf)

    def witness(order: Order, before: State, scene: Scene) -> None:
        history.make(Move.adding(copy.record(order, before, scene, history.cursor)))

    Run(fight.system, setup, number, witness).play()
    return copy
