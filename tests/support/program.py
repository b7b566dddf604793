"""Runs the real program, as a script would."""

import json
import os
import subprocess
import sys

FRACAS = [sys.executable, "-m", "fracas.app"]
if os.environ.get("FRACAS_PROGRAM"):
    FRACAS = [os.environ["FRACAS_PROGRAM"]]


def fracas(*arguments, script=""):
    """Return the finished process of a subcommand. In a text script, `;` ends a line."""
    data = script if isinstance(script, bytes) else script.replace(";", "\n").encode()
    done = subprocess.run(
        [*FRACAS, *map(str, arguments)], input=data, capture_output=True, timeout=120
    )
    done.stdout = done.stdout.decode()
    done.stderr = done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


def fracas_json(*arguments, script=""):
    """Return the JSON that a subcommand prints. It must succeed."""
    done = fracas(*arguments, "--json", script=script)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
