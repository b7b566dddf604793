"""A real program in a pseudo-terminal, on Linux."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time
from contextlib import suppress
from pathlib import Path


class Terminal:
    def __init__(self, command, size=(160, 50)):
        self._fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        environment = {
            **os.environ,
            "TERM": "xterm-256color",
            "COLUMNS": str(size[0]),
            "LINES": str(size[1]),
        }
        self.process = subprocess.Popen(
            command, stdin=child, stdout=child, stderr=child, env=environment
        )
        os.close(child)
        self.output = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._fd)

    @property
    def peak_megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024

    @property
    def cpu_seconds(self):
        ticks = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self._fd)[3] & termios.ECHO)

    def finish(self, timeout=30):
        """The exit status. What was printed on the way out is then in `output`."""
        with suppress(OSError):  # The other end has closed.
            while select.select([self._fd], [], [], timeout)[0] and (
                more := os.read(self._fd, 1 << 16)
            ):
                self.output += more
        return self.process.wait(timeout)

    def send(self, keys):
        os.write(self._fd, keys.encode())

    def until(self, text, timeout=30):
        """The time at which the text has been drawn."""
        seen, deadline = b"", time.perf_counter() + timeout
        while text.encode() not in seen:
            if not select.select([self._fd], [], [], max(0, deadline - time.perf_counter()))[0]:
                raise TimeoutError(f"{text!r} was never drawn: {seen[-2000:]!r}")
            seen += os.read(self._fd, 1 << 16)
        return time.perf_counter()

    def rest(self):
        """Returns once the program has stopped drawing, and is neither running nor waiting for a processor."""
        stat = Path(f"/proc/{self.process.pid}/stat")
        with suppress(OSError):  # The other end has closed.
            while True:
                if select.select([self._fd], [], [], 0.02)[0]:
                    self.output += os.read(self._fd, 1 << 16)
                elif stat.read_text().rpartition(")")[2].split()[0] not in "RD":
                    return

    def settle(self, quiet=0.15):
        """The time of the last output before a silence."""
        last = time.perf_counter()
        while select.select([self._fd], [], [], quiet)[0]:
            os.read(self._fd, 1 << 16)
            last = time.perf_counter()
        return last
