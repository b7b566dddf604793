"""Running a forecast on every core."""

import os
import signal
import sys
from collections.abc import Generator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stderr
from itertools import chain, islice
from multiprocessing import get_context, parent_process
from threading import Thread

from fracas.app.playing.collector import collect_rarely
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.chances.forecast import MOST_RUNS, Forecast, Run, Setup, forecast
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.history.steps import HistoryChange
from fracas.rules.core.language.declaring import Request
from fracas.rules.core.state import State
from fracas.rules.core.system import System
from fracas.rules.systems import system_as_saved

_BATCH = 20
# So few runs are over before other processes could start.
_WORTH_SHARING = 100
# Windows can wait for no more.
_MOST_PROCESSES = 61


def forecasts(
    system: System, setup: Setup, runs: int, cores: int | None = None
) -> Generator[Forecast, None, None]:
    """Yield a forecast for each batch of runs as it finishes. Closing this cancels the rest."""
    if not 1 <= runs <= MOST_RUNS:
        raise Refused(f"A forecast has 1 to {MOST_RUNS:,} runs, not {runs:,}.")
    cores = cores or os.cpu_count() or 1
    # The first figures come from here, while the other processes start.
    first = range(1, min(runs, _BATCH // 2) + 1)
    batches = (range(at, min(at + _BATCH, runs + 1)) for at in range(first.stop, runs + 1, _BATCH))
    if cores == 1 or runs <= _WORTH_SHARING:
        yield from (forecast(system, setup, batch) for batch in chain([first], batches))
        return
    # Textual stands in for stderr with something that a child process cannot inherit.
    with redirect_stderr(sys.__stderr__):
        pool = ProcessPoolExecutor(
            min(cores, _MOST_PROCESSES), get_context("spawn"), _prepare_worker
        )

    def submit(count: int) -> set[Future[Forecast]]:
        return {
            pool.submit(_work, system.id, system.definition, setup, batch)
            for batch in islice(batches, count)
        }

    try:
        running = submit(2 * cores)
        yield forecast(system, setup, first)
        while running:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            running |= submit(len(done))
            yield from (each.result() for each in done)
        # Python may print a traceback if it exits while a pool is still closing.
        pool.shutdown()
    except BrokenProcessPool:
        raise Refused("The forecast stopped, because one of its processes was killed.") from None
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for whoever asked.
    collect_rarely()
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """End this worker once its parent has gone: a parent that is killed cannot say so."""
    parent = parent_process()
    if parent:
        parent.join()
        os._exit(1)


def _work(system_id: str, definition: Mapping[str, object], setup: Setup, runs: range) -> Forecast:
    return forecast(system_as_saved(system_id, definition), setup, runs)


def simulated(fight: Fight, depth: int, setup: Setup, number: int) -> Fight:
    """Return one run of a forecast as a fight to replay, after `depth` steps of the real one."""
    history = fight.history.fork(depth)
    copy = Fight(fight.system, history, fight.shelf)

    def witness(request: Request, before: State, scene: Scene) -> None:
        step = copy.record(request, before, scene, history.cursor)
        history.make(HistoryChange.adding(step))

    Run(fight.system, setup, number, witness).play()
    return copy
