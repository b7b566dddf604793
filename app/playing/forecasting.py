"""Running a forecast on every core."""

import os
import pickle
import signal
import sys
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stderr
from functools import lru_cache
from itertools import islice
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

_LARGEST_BATCH = 16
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
    batches = _batches(runs)
    if cores == 1 or runs <= _WORTH_SHARING:
        yield from (forecast(system, setup, batch) for batch in batches)
        return
    # The first figures come from here, before other processes are started and while they start.
    yield forecast(system, setup, next(batches))
    early = list(islice(batches, 2))
    job = pickle.dumps((system.id, system.definition, setup))
    # Textual stands in for stderr with something that a child process cannot inherit.
    with redirect_stderr(sys.__stderr__):
        pool = ProcessPoolExecutor(
            min(cores, _MOST_PROCESSES), get_context("spawn"), _prepare_worker
        )

    def submit(count: int) -> set[Future[Forecast]]:
        return {pool.submit(_work, job, batch) for batch in islice(batches, count)}

    try:
        running = submit(2 * cores)
        yield from (forecast(system, setup, batch) for batch in early)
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


def _batches(runs: int) -> Iterator[range]:
    """Yield the runs' numbers in batches, which start small so that figures come at once."""
    start = 1
    while start <= runs:
        size = min(start, _LARGEST_BATCH, runs - start + 1)
        yield range(start, start + size)
        start += size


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


def _work(job: bytes, runs: range) -> Forecast:
    system, setup = _unpacked(job)
    return forecast(system, setup, runs)


@lru_cache(maxsize=1)
def _unpacked(job: bytes) -> tuple[System, Setup]:
    """Return a job's system and setup. They are kept, with all that is remembered about them."""
    system_id, definition, setup = pickle.loads(job)
    return system_as_saved(system_id, definition), setup


def simulated(fight: Fight, depth: int, setup: Setup, number: int) -> Fight:
    """Return one run of a forecast as a fight to replay, after `depth` steps of the real one."""
    history = fight.history.fork(depth)
    copy = Fight(fight.system, history, fight.shelf)

    def witness(request: Request, before: State, scene: Scene) -> None:
        step = copy.record(request, before, scene, history.cursor)
        history.make(HistoryChange.adding(step))

    Run(fight.system, setup, number, witness).play()
    return copy
