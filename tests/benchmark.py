"""Measures what docs/performance.md reports: `python tests/benchmark.py [NAME…]`."""

import os
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from bench.fights import long_fight
from bench.terminal import Terminal
from support.program import FRACAS
from support.table import Table

from fracas.app.session import Session
from fracas.rules.core.geometry.cells import cell_name


def say(what, seconds):
    print(f"{what}: median {median(seconds) * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms, of {len(seconds)}")


def key_to_repaint(terminal, keys):
    terminal.settle(0.05)
    began = time.perf_counter()
    terminal.send(keys)
    return terminal.settle() - began


def seek(folder):
    random = Random(0)
    for combatants, rounds in ((12, 100), (120, 10)):
        with Terminal(
            [*FRACAS, "replay", long_fight(folder / f"seek-{combatants}.toml", combatants, 5000)]
        ) as terminal:
            terminal.until("REPLAY")
            times = [key_to_repaint(terminal, key) for key in ["\x1b[F", "\x1b[H", *"tkr", "\x1b[C", *"RKT"] * 4]
            for _ in range(30):
                terminal.send(f"g{random.randint(1, rounds)}")
                terminal.settle()
                times.append(key_to_repaint(terminal, "\r"))
            say(f"Replay, key to repaint, 5,000 steps, {combatants} combatants", times)


def view(folder):
    session = Session.open(long_fight(folder / "view.toml", 120, 5000))
    with Terminal([*FRACAS, "view", session.file.path]) as terminal:
        terminal.until("Benchmark")
        times = []
        for number in range(30):
            terminal.settle(0.1 + number / 300)
            session.fight.perform(f"title Change{number}x", session.dice)
            session.save()
            began = time.perf_counter()
            times.append(terminal.until(f"Change{number}x") - began)
        say("Players' view, save to repaint, 5,000 steps, 120 combatants", times)


def cursor(folder):
    random = Random(0)
    cells = [cell_name(divmod(number, 40)) for number in random.sample(range(40, 1600), 220)]
    script = f"""map 40x40; terrain wall {",".join(cells[60:160])}; terrain difficult {",".join(cells[160:])}
        add Wren speed=6 at=t1; add Bandit x59 at={",".join(cells[:59])}; start first=party; go Wren"""
    Session.create(Table("wizards", script).fight, folder / "map.toml").close()
    with Terminal([*FRACAS, folder / "map.toml"]) as terminal:
        terminal.until("saved")
        for what, keys in (("a Move", "v"), ("a burst of 3", "\x15damage burst:3:t1")):
            terminal.send(keys)
            arrows = [f"\x1b[{way}" for way in "B" * 30 + "CD" * 5 + "A" * 20]
            say(f"Map, cursor step to repaint, {what}", [key_to_repaint(terminal, key) for key in arrows])


BENCHMARKS = {each.__name__: each for each in (seek, view, cursor)}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FRACAS_HOME"] = home
        for name in sys.argv[1:] or BENCHMARKS:
            BENCHMARKS[name](Path(home))
