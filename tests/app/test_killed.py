"""A Fracas that is killed gives the terminal back, and leaves no process behind."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from support.program import FRACAS
from support.table import Table

from fracas.app.playing.session import Session

if sys.platform != "linux":
    pytest.skip("It needs Linux's signals and /proc.", allow_module_level=True)

from support.terminal import Terminal

MAIN_SCREEN = b"\x1b[?1049l"
PATIENCE = 30


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "fight.toml"
    Session.create(Table("wizards", "add Brand; add Ogre").fight, path).close()
    return path


def children(process, count):
    """Wait until the process has that many children, and return their ids."""
    listing = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    while True:
        ids = [int(each) for each in listing.read_text().split()]
        if len(ids) >= count:
            return ids
        assert process.poll() is None
        time.sleep(0.02)


@pytest.mark.parametrize(("command", "ending"), [("play", "SIGTERM"), ("view", "SIGHUP")])
def test_kill_restores_the_terminal(command, ending, save):
    with Terminal([*FRACAS, command, save]) as terminal:
        terminal.until("Brand")
        terminal.process.send_signal(signal.Signals[ending])
        assert terminal.finish() == 128 + signal.Signals[ending]
        assert MAIN_SCREEN in terminal.output
        assert terminal.echoes


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])
def test_a_forecasts_workers_end_with_it(ending, save):
    command = [*FRACAS, "sim", save, "--runs", "100000", "--cores", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        # Two workers, and the process that tracks their resources.
        workers = children(process, 3)
        time.sleep(0.1)  # The last one is told what to do just after it is started.
        process.send_signal(signal.Signals[ending])
        # They hold the pipe open for as long as any of them lives.
        all_ended = select.select([process.stdout], [], [], PATIENCE)[0]
        if not all_ended:
            for worker in workers:
                with suppress(ProcessLookupError):
                    os.kill(worker, signal.SIGKILL)
    assert all_ended
