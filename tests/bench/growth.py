"""How the time of `fracas run` grows with its work. CPU time suits a busy machine."""

import io
import os
import resource
import subprocess
import time
from contextlib import redirect_stdout
from itertools import cycle, islice
from statistics import median
from unittest.mock import patch

from support.program import FRACAS

from fracas.app.main import main

ROUNDS = 5


def commands(count):
    """Return a duel of so many commands, in which each turn is begun and has an attack."""
    setup = ["add Brand hp=90000", "add Bandit hp=90000", "start first=party"]
    turns = cycle(["go Brand", "attack Bandit", "go Bandit", "attack Brand"])
    return [*setup, *islice(turns, count - len(setup))]


def minions(count):
    """Return a command that adds so many minions."""
    return [f'add "Mire Skulker" x{count}']


def placed(count):
    """Return commands that place so many creatures around one cell."""
    return ["map 100x100", f"add Goblin x{count} at=ax50"]


# The system, the script and its smaller size.
WORK = {
    "commands": ("wizards", commands, 500),
    "minions in one add": ("steel", minions, 50),
    "creatures placed": ("wizards", placed, 50),
}


def growth(folder):
    """Measure how much longer ten times the work takes."""
    for what, (system, script, size) in WORK.items():
        for how, measure in (("launch included", _launched), ("without the launch", _in_process)):
            # The sizes take turns, so that a busy moment falls on both alike.
            small = []
            large = []
            for _ in range(ROUNDS):
                small.append(measure(_arguments(folder, system), _piped(script(size))))
                large.append(measure(_arguments(folder, system), _piped(script(size * 10))))
            print(
                f"Growth, {size:,} and {size * 10:,} {what}, {how}:",
                f"{median(small):.3f} s and {median(large):.3f} s of CPU,",
                f"{median(large) / median(small):.1f} ×",
            )


def _arguments(folder, system):
    save = folder / f"growth-{os.urandom(4).hex()}.toml"
    return ["run", str(save), "--system", system, "--seed", "0"]


def _piped(lines):
    return "".join(f"{line}\n" for line in lines).encode()


def _launched(arguments, script):
    """Return the CPU seconds of the real program."""
    before = children_cpu()
    subprocess.run([*FRACAS, *arguments], input=script, stdout=subprocess.DEVNULL, check=True)
    return children_cpu() - before


def _in_process(arguments, script):
    """Return the CPU seconds of the same run in this process, where everything is imported."""
    stdin = io.TextIOWrapper(io.BytesIO(script))
    with patch("sys.stdin", stdin), redirect_stdout(io.StringIO()):
        before = time.process_time()
        assert main(arguments) == 0
        return time.process_time() - before


def children_cpu():
    """Return the CPU seconds of all the programs that this one has run and waited for."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
