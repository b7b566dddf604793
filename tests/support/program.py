"""Runs the real program, as a script would."""

import json
import os
import subprocess
import sys

FRACAS = (
    [program]
    if (program := os.environ.get("FRACAS_PROGRAM"))
    else [sys.executable, "-m", "fracas.app"]
)


def fracas(*arguments, script=""):
    data = script if isinstance(script, bytes) else script.replace(";", "\n").encode()
    done = subprocess.run(
        [*FRACAS, *map(str, arguments)], input=data, capture_output=True, timeout=120
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


def fracas_json(*arguments, script=""):
    done = fracas(*arguments, "--json", script=script)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
