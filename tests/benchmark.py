"""Measures what docs/performance.md reports: `python tests/benchmark.py [NAME…]`."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median

from bench.fights import long_fight
from bench.growth import growth
from support.program import FRACAS
from support.table import Table
from support.terminal import Terminal

from fracas.app.playing.session import Session
from fracas.rules.core.geometry.cells import cell_name


def say(what, seconds):
    print(
        f"{what}: median {median(seconds) * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms, of {len(seconds)}"
    )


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
            times = [
                key_to_repaint(terminal, key)
                for key in ["\x1b[F", "\x1b[H", *"tkr", "\x1b[C", *"RKT"] * 4
            ]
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
        for what, keys in (("a Move", "v"), ("a burst of 3", "\x1b[27u:damage burst:3:t1")):
            terminal.send(keys)
            arrows = [f"\x1b[{way}" for way in "B" * 30 + "CD" * 5 + "A" * 20]
            say(
                f"Map, cursor step to repaint, {what}",
                [key_to_repaint(terminal, key) for key in arrows],
            )


def _launch(command, ready):
    began = time.perf_counter()
    with Terminal(command) as terminal:
        return terminal.until(ready) - began


def _in_turn(rounds, measures):
    """The median of each measure. They take turns, so that a busy moment of the machine's falls on all alike."""
    times = [[measure() for measure in measures.values()] for _ in range(rounds)]
    return dict(zip(measures, map(median, zip(*times, strict=True)), strict=True))


def table(folder):
    """With FRACAS_BESTIARY naming a Draw Steel bestiary, that is imported first."""
    if bestiary := os.environ.get("FRACAS_BESTIARY"):
        subprocess.run([*FRACAS, "import", bestiary], check=True, capture_output=True)
    usual, large = (
        long_fight(folder / "usual.toml", 12, 500),
        long_fight(folder / "large.toml", 120, 5000),
    )
    programs = {
        "bare": ([sys.executable, Path(__file__).parent / "bench/bare.py"], "ready"),
        "usual": ([*FRACAS, usual], "help"),
        "large": ([*FRACAS, large], "help"),
    }
    launchers = {name: partial(_launch, *program) for name, program in programs.items()}
    launches = _in_turn(15, launchers | {"show": partial(_timed, [*FRACAS, "show", usual])})
    with ExitStack() as stack:
        terminals = {
            name: stack.enter_context(Terminal(command)) for name, (command, _) in programs.items()
        }
        for name, terminal in terminals.items():
            terminal.until(programs[name][1])
            terminal.settle(0.5)
        # Repeating an attack and undoing it each decide or seek, save, and repaint.
        keys = _in_turn(
            60, {name: partial(_next_key, each, cycle("ru")) for name, each in terminals.items()}
        )
        busy = {name: each.cpu_seconds for name, each in terminals.items()}
        time.sleep(10)
        for name, terminal in terminals.items():
            print(
                f"{name}: launch {launches[name] * 1000:.0f} ms ({launches[name] / launches['bare']:.2f} × bare),",
                f"key {keys[name] * 1000:.1f} ms ({keys[name] / keys['bare']:.2f} × bare),",
                f"{terminal.peak_megabytes:.0f} MB, idle CPU {(terminal.cpu_seconds - busy[name]) / 10:.1%}",
            )
    print(f"large key: {keys['large'] / keys['usual']:.2f} × usual")
    print(
        f"show: {launches['show'] * 1000:.0f} ms ({launches['show'] / launches['bare']:.2f} × bare's launch)"
    )


def _next_key(terminal, keys):
    return key_to_repaint(terminal, next(keys))


def _timed(command):
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def forecast(folder):
    Session.create(
        Table("wizards", 'party "The Lantern Company" fresh; add Bandit x4').fight,
        folder / "sim.toml",
    ).close()
    say(
        "Forecast, 2,000 fights",
        [_timed([*FRACAS, "sim", folder / "sim.toml", "--runs", "2000"]) for _ in range(3)],
    )
    with Terminal([*FRACAS, folder / "sim.toml"]) as terminal:
        terminal.until("help")
        terminal.settle()
        began = time.perf_counter()
        terminal.send("C")
        say("Forecast, key to first figures", [terminal.until("party win") - began])
        terminal.until("1,000 of")


def search(folder):
    random, words = (
        Random(0),
        ["Bog", "Iron", "Pale", "Goblin", "Troll", "Wyrm", "Hag", "Archer", "Warden", "Brute"],
    )
    foes = (
        f'[[foe]]\nname = "{" ".join(random.sample(words, 3))} {at}"\nhp = 9' for at in range(5000)
    )
    (path := folder / "library/wizards/many.toml").parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(foes))
    with Terminal(FRACAS) as terminal:
        terminal.until("Samples")
        terminal.send("l")
        terminal.until("Preview")
        keys = [
            key
            for query in ("goblin war", "trlol", "pale hag 12")
            for key in query + "\x7f" * len(query)
        ]
        say(
            "Library, key to results, 5,000 entries",
            [key_to_repaint(terminal, key) for key in keys],
        )
    path.unlink()


BENCHMARKS = {each.__name__: each for each in (table, seek, view, cursor, forecast, search, growth)}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        # As in an installed copy, the code is compiled once.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ |= {"FRACAS_HOME": home}
        for name in sys.argv[1:] or BENCHMARKS:
            BENCHMARKS[name](Path(home))
