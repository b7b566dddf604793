"""Runs the command line within the test's own process, for tests whose point is not the process.

The functions are used like those of `support.program`, and skip the cost of starting Python.
"""

import gc
import io
import json
from subprocess import CompletedProcess
from unittest.mock import patch

from fracas.app.main import main


def fracas(*arguments, script=""):
    """Return the exit status and output of a subcommand. In a text script, `;` ends a line."""
    data = script if isinstance(script, bytes) else script.replace(";", "\n").encode()
    stdin = io.TextIOWrapper(io.BytesIO(data))
    stdout = io.StringIO()
    stderr = io.StringIO()
    words = [str(each) for each in arguments]
    with (
        patch.multiple("sys", stdin=stdin, stdout=stdout, stderr=stderr),
        # The program tunes the garbage collector, which the other tests share.
        patch.object(gc, "set_threshold"),
        patch.object(gc, "freeze"),
    ):
        status = main(words)
    return CompletedProcess(words, status, stdout.getvalue(), stderr.getvalue())


def fracas_json(*arguments, script=""):
    """Return the JSON that a subcommand prints. It must succeed."""
    done = fracas(*arguments, "--json", script=script)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
