"""Measures the players' page under load: how soon it hears, and what it costs the GM's keys."""

import shutil
import socket
import time
from contextlib import ExitStack
from itertools import cycle
from statistics import median
from threading import Thread
from urllib.parse import urlsplit

from bench.fights import long_fight
from support.program import FRACAS
from support.sharing import request
from support.terminal import Terminal

VIEWERS = 50
KEYS = 100


class Viewer(Thread):
    """One browser's connection, which notes when each scene comes."""

    def __init__(self, url):
        super().__init__(daemon=True)
        self._events = request(f"{url}events")
        self.heard = []
        self.start()

    def run(self):
        for line in self._events:
            if line.startswith(b"data: "):
                self.heard.append(time.perf_counter())


def _stalled_viewer(url):
    """Return a connection that asks for the events, and never reads one."""
    parts = urlsplit(url)
    stalled = socket.create_connection((parts.hostname, parts.port))
    stalled.sendall(f"GET {parts.path}events HTTP/1.1\r\nHost: bench\r\n\r\n".encode())
    return stalled


def _press(terminal, key):
    """Return when a key was sent, and the seconds until its repaint. Then let all come to rest."""
    began = time.perf_counter()
    terminal.send(key)
    seconds = terminal.settle() - began
    time.sleep(0.2)
    return began, seconds


def sharing(folder):
    """Measure keys in two copies of the usual fight in turn, one of them shared with 50."""
    shared_save = long_fight(folder / "shared.toml", 12, 500)
    plain_save = shutil.copy(shared_save, folder / "plain.toml")
    with ExitStack() as stack:
        shared = stack.enter_context(Terminal([*FRACAS, shared_save]))
        plain = stack.enter_context(Terminal([*FRACAS, plain_save]))
        for terminal in (shared, plain):
            terminal.until("help")
        shared.send("p")
        shared.until("watching")
        secret = (folder / "address.txt").read_text().strip()
        url = f"http://127.0.0.1:8427/{secret}/"
        shared.send("\r")
        viewers = [Viewer(url) for _ in range(VIEWERS)]
        stack.enter_context(_stalled_viewer(url))
        shared.until(f"shared with {VIEWERS + 1}")
        plain_keys = []
        shared_keys = []
        delays = []
        for _, key in zip(range(KEYS), cycle("ru")):
            plain_keys.append(_press(plain, key)[1])
            began, seconds = _press(shared, key)
            shared_keys.append(seconds)
            latest = [viewer.heard[-1] for viewer in viewers]
            assert min(latest) > began, "A viewer did not hear of a command."
            delays.append(max(latest) - began)
    reach = f"median {median(delays) * 1000:.0f} ms, worst {max(delays) * 1000:.0f} ms"
    print(f"From a key to the last of {VIEWERS} viewers: {reach}, of {KEYS}")
    ratio = median(shared_keys) / median(plain_keys)
    print(f"The GM's key while shared: {median(shared_keys) * 1000:.1f} ms, {ratio:.2f} × unshared")
