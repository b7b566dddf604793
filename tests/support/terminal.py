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
    """Runs a command in a terminal of that size, and kills it at the end of a `with`."""

    def __init__(self, command, size=(160, 50)):
        columns, rows = size
        self._fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        environment = {
            **os.environ,
            "TERM": "xterm-256color",
            "COLUMNS": str(columns),
            "LINES": str(rows),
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
        """The most memory that the program has held."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024

    @property
    def cpu_seconds(self):
        """The processor time that the program has used."""
        user_ticks, system_ticks = self._stat()[11:13]
        return (int(user_ticks) + int(system_ticks)) / os.sysconf("SC_CLK_TCK")

    @property
    def echoes(self):
        """Whether the terminal echoes what is typed."""
        return bool(termios.tcgetattr(self._fd)[3] & termios.ECHO)

    def finish(self, timeout=30):
        """Return the exit status. What was printed on the way out is then in `output`."""
        with suppress(OSError):  # The other end has closed.
            while self._has_output(timeout):
                more = self._read()
                if not more:
                    break
                self.output += more
        return self.process.wait(timeout)

    def send(self, keys):
        """Type the keys."""
        os.write(self._fd, keys.encode())

    def until(self, text, timeout=30):
        """Wait until the text is drawn, and return the time."""
        seen = b""
        deadline = time.perf_counter() + timeout
        while text.encode() not in seen:
            if not self._has_output(max(0, deadline - time.perf_counter())):
                raise TimeoutError(f"{text!r} was never drawn: {seen[-2000:]!r}")
            seen += self._read()
        return time.perf_counter()

    def rest(self):
        """Wait until the program has stopped drawing, and neither runs nor waits to run."""
        with suppress(OSError):  # The other end has closed.
            while True:
                if self._has_output(0.02):
                    self.output += self._read()
                elif self._stat()[0] not in "RD":
                    return

    def settle(self, quiet=0.15):
        """Wait for a silence, and return the time of the last output before it."""
        last = time.perf_counter()
        while self._has_output(quiet):
            self._read()
            last = time.perf_counter()
        return last

    def _has_output(self, timeout):
        readable, _, _ = select.select([self._fd], [], [], timeout)
        return bool(readable)

    def _read(self):
        return os.read(self._fd, 1 << 16)

    def _stat(self):
        """Return the fields of the process's `stat` file that follow its name."""
        text = Path(f"/proc/{self.process.pid}/stat").read_text()
        return text.rpartition(")")[2].split()
