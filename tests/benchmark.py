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
from bench.forecasts import Program, fights
from bench.growth import growth
from bench.sharing import sharing
from bench.triggers import triggers
from support.program import FRACAS
from support.table import Table
from support.terminal import Terminal

from fracas.app.playing.session import Session
from fracas.rules.core.geometry.cells import cell_name

UP = "\x1b[A"
DOWN = "\x1b[B"
RIGHT = "\x1b[C"
LEFT = "\x1b[D"
END = "\x1b[F"
HOME = "\x1b[H"
ESCAPE = "\x1b[27u"
BACKSPACE = "\x7f"


def say(what, seconds):
    """Print the median and the worst of some times."""
    middle = median(seconds) * 1000
    worst = max(seconds) * 1000
    print(f"{what}: median {middle:.0f} ms, worst {worst:.0f} ms, of {len(seconds)}")


def key_to_repaint(terminal, keys):
    """Return the seconds from sending keys until the screen is drawn."""
    terminal.settle(0.05)
    began = time.perf_counter()
    terminal.send(keys)
    return terminal.settle() - began


def seek(folder):
    """Measure steps and jumps in the replay of a long fight."""
    random = Random(0)
    keys = [END, HOME, *"tkr", RIGHT, *"RKT"] * 4
    for combatants, rounds in ((12, 100), (120, 10)):
        path = long_fight(folder / f"seek-{combatants}.toml", combatants, 5000)
        with Terminal([*FRACAS, "replay", path]) as terminal:
            terminal.until("REPLAY")
            times = [key_to_repaint(terminal, key) for key in keys]
            for _ in range(30):
                terminal.send(f"g{random.randint(1, rounds)}")
                terminal.settle()
                times.append(key_to_repaint(terminal, "\r"))
            say(f"Replay, key to repaint, 5,000 steps, {combatants} combatants", times)


def view(folder):
    """Measure how soon the players' view shows what was saved."""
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
    """Measure the cursor's steps on a crowded map."""
    random = Random(0)
    cells = [cell_name(divmod(number, 40)) for number in random.sample(range(40, 1600), 220)]
    commands = [
        "map 40x40",
        f"terrain wall {','.join(cells[60:160])}",
        f"terrain difficult {','.join(cells[160:])}",
        "add Wren speed=6 at=t1",
        f"add Bandit x59 at={','.join(cells[:59])}",
        "start first=party",
        "go Wren",
    ]
    Session.create(Table("wizards", "; ".join(commands)).fight, folder / "map.toml").close()
    arrows = [DOWN] * 30 + [RIGHT, LEFT] * 5 + [UP] * 20
    with Terminal([*FRACAS, folder / "map.toml"]) as terminal:
        terminal.until("saved")
        for what, keys in (("a Move", "v"), ("a burst of 3", f"{ESCAPE}:damage burst:3:t1")):
            terminal.send(keys)
            times = [key_to_repaint(terminal, key) for key in arrows]
            say(f"Map, cursor step to repaint, {what}", times)


def _launch(command, ready):
    began = time.perf_counter()
    with Terminal(command) as terminal:
        return terminal.until(ready) - began


def _in_turn(rounds, measures):
    """Return each measure's median. They take turns, so that a busy moment falls on all alike."""
    times = {name: [] for name in measures}
    for _ in range(rounds):
        for name, measure in measures.items():
            times[name].append(measure())
    return {name: median(seconds) for name, seconds in times.items()}


def table(folder):
    """Measure launch, keys, memory and idling, beside a bare Textual app.

    With FRACAS_BESTIARY naming a Draw Steel bestiary, that is imported first.
    """
    bestiary = os.environ.get("FRACAS_BESTIARY")
    if bestiary:
        subprocess.run([*FRACAS, "import", bestiary], check=True, capture_output=True)
    usual = long_fight(folder / "usual.toml", 12, 500)
    large = long_fight(folder / "large.toml", 120, 5000)
    # Each one's command, and a word that it shows once it is ready.
    programs = {
        "bare": ([sys.executable, Path(__file__).parent / "bench/bare.py"], "ready"),
        "usual": ([*FRACAS, usual], "help"),
        "large": ([*FRACAS, large], "help"),
    }
    launchers = {name: partial(_launch, *program) for name, program in programs.items()}
    launchers["show"] = partial(_timed, [*FRACAS, "show", usual])
    launches = _in_turn(15, launchers)
    with ExitStack() as stack:
        terminals = {}
        for name, (command, ready) in programs.items():
            terminals[name] = stack.enter_context(Terminal(command))
            terminals[name].until(ready)
            terminals[name].settle(0.5)
        # Repeating an attack and undoing it each decide or seek, save, and repaint.
        pressers = {name: partial(_next_key, each, cycle("ru")) for name, each in terminals.items()}
        keys = _in_turn(60, pressers)
        busy = {name: each.cpu_seconds for name, each in terminals.items()}
        time.sleep(10)
        for name, terminal in terminals.items():
            launch = (
                f"{launches[name] * 1000:.0f} ms ({launches[name] / launches['bare']:.2f} × bare)"
            )
            key = f"{keys[name] * 1000:.1f} ms ({keys[name] / keys['bare']:.2f} × bare)"
            memory = f"{terminal.peak_megabytes:.0f} MB"
            idle = (terminal.cpu_seconds - busy[name]) / 10
            print(f"{name}: launch {launch}, key {key}, {memory}, idle CPU {idle:.1%}")
    print(f"large key: {keys['large'] / keys['usual']:.2f} × usual")
    show = launches["show"]
    print(f"show: {show * 1000:.0f} ms ({show / launches['bare']:.2f} × bare's launch)")


def _next_key(terminal, keys):
    return key_to_repaint(terminal, next(keys))


def _timed(command):
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def _first_figures(path):
    """Return the seconds from asking for a fight's forecast until its first figures show."""
    with Terminal([*FRACAS, path]) as terminal:
        terminal.until("help")
        terminal.settle()
        began = time.perf_counter()
        terminal.send("C")
        return terminal.until("party win") - began


def forecast(folder):
    """Measure a whole forecast, and the wait for the first figures on the screen.

    With FRACAS_BESTIARY and FRACAS_HEROES, the waits are those of the fights in bench/forecasts.py.
    """
    path = folder / "sim.toml"
    fight = Table("wizards", 'party "The Lantern Company" fresh; add Bandit x4').fight
    Session.create(fight, path).close()
    times = [_timed([*FRACAS, "sim", path, "--runs", "2000"]) for _ in range(3)]
    say("Forecast, 2,000 fights", times)
    paths = {"Wizards & Lizards, four bandits": path}
    bestiary = os.environ.get("FRACAS_BESTIARY")
    heroes = os.environ.get("FRACAS_HEROES")
    if bestiary and heroes:
        hero_files = sorted(Path(heroes).glob("*-1.ds-hero"))
        program = Program(FRACAS, folder)
        program.run("import", bestiary, *hero_files)
        for name, (system, commands, _) in fights(hero_files).items():
            program.build(name, system, commands)
            paths[name] = program.save(name)
    for name, path in paths.items():
        say(f"Forecast, key to first figures, {name}", [_first_figures(path) for _ in range(5)])


def search(folder):
    """Measure typing in the search of a large library."""
    random = Random(0)
    words = ["Bog", "Iron", "Pale", "Goblin", "Troll", "Wyrm", "Hag", "Archer", "Warden", "Brute"]
    foes = []
    for number in range(5000):
        name = " ".join(random.sample(words, 3))
        foes.append(f'[[foe]]\nname = "{name} {number}"\nhp = 9')
    path = folder / "library/wizards/many.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(foes))
    keys = ""
    for query in ("goblin war", "trlol", "pale hag 12"):
        keys += query + BACKSPACE * len(query)
    with Terminal(FRACAS) as terminal:
        terminal.until("Samples")
        terminal.send("l")
        terminal.until("Preview")
        times = [key_to_repaint(terminal, key) for key in keys]
        say("Library, key to results, 5,000 entries", times)
    path.unlink()


def importing(folder):
    """Measure the processor time of importing FRACAS_BESTIARY, afresh and then again."""
    bestiary = os.environ.get("FRACAS_BESTIARY")
    if not bestiary:
        return
    first = []
    again = []
    for number in range(3):
        environment = {**os.environ, "FRACAS_HOME": str(folder / f"import-{number}")}
        for times in (first, again):
            before = os.times()
            command = [*FRACAS, "import", bestiary]
            subprocess.run(command, env=environment, check=True, capture_output=True)
            after = os.times()
            user = after.children_user - before.children_user
            system = after.children_system - before.children_system
            times.append(user + system)
    say("Import of the bestiary, processor time", first)
    say("The same import again", again)


PARTS = (table, importing, seek, view, sharing, cursor, forecast, search, growth, triggers)
BENCHMARKS = {each.__name__: each for each in PARTS}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        # As in an installed copy, the code is compiled once.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ |= {"FRACAS_HOME": home}
        for name in sys.argv[1:] or BENCHMARKS:
            BENCHMARKS[name](Path(home))
