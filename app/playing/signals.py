"""Ending in good order when `kill` or a closed terminal says so."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

# Windows has no SIGHUP.
_ENDINGS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


@contextmanager
def on_kill(end: Callable[[int], object]) -> Iterator[None]:
    """Make a kill call `end` with the usual exit status, for the length of the block."""
    with ExitStack() as stack:
        for ending in _ENDINGS:
            if signal.getsignal(ending) != signal.SIG_IGN:  # As it is under `nohup`.
                previous = signal.signal(ending, lambda number, _: end(128 + number))
                stack.callback(signal.signal, ending, previous)
        yield
