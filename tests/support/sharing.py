"""The real `fracas serve`, and plain clients of it, on this machine's loopback address."""

import json
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from support.program import FRACAS


@contextmanager
def served(*arguments, port=0):
    """Run the server, and yield the address of its page."""
    command = [*FRACAS, "serve", *map(str, arguments), "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            yield server.stdout.readline().decode().strip()
        finally:
            server.terminate()
            _, errors = server.communicate(timeout=60)
    assert errors == b""


def request(url, method="GET"):
    """Return the response to one request. The path is sent as it is given."""
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=60)
    connection.request(method, parts.path, headers={"Connection": "close"})
    return connection.getresponse()


def next_scene(events):
    """Return the next scene in a response of server-sent events, or None at its end."""
    for line in events:
        if line.startswith(b"data: "):
            return json.loads(line.removeprefix(b"data: "))
    return None
