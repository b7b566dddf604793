"""Compare the speed of this program's forecasts with that of a release's.

    python tests/bench/forecasts.py RELEASE BESTIARY HEROES

RELEASE is the release's `fracas` program. BESTIARY is the folder of the Draw Steel bestiary, and
HEROES a folder with four first-level Forge Steel heroes, named `*-1.ds-hero`.

It prints fights per second of processor time, on one core and without the launch. Each figure is
the median of a few forecasts, and the programs take turns.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

TURNS = 3


class Program:
    """A `fracas` program, with a home of its own."""

    def __init__(self, command, home):
        self._command = command
        self._home = home

    def run(self, *arguments, script=""):
        """Run a subcommand, which must succeed, and return the processor time that it took."""
        before = _children_seconds()
        done = subprocess.run(
            [*self._command, *map(str, arguments)],
            input=script,
            env={**os.environ, "FRACAS_HOME": str(self._home)},
            capture_output=True,
            encoding="utf-8",
        )
        if done.returncode != 0:
            sys.exit(f"`{self._command[0]} {arguments[0]}` failed:\n{done.stderr}")
        return _children_seconds() - before

    def build(self, name, system, commands):
        """Make the fight of that name from some commands."""
        self.run("run", self.save(name), "--system", system, script="\n".join(commands))

    def fights_a_second(self, name, runs):
        """Return how many runs of a fight it plays in a second of processor time."""
        forecast = ("sim", self.save(name), "--cores", 1, "--seed", 1, "--runs")
        # A forecast of one run is nearly all launch.
        launch = self.run(*forecast, 1)
        whole = self.run(*forecast, 1 + runs)
        return runs / (whole - launch)

    def save(self, name):
        """Return the path of the fight of that name."""
        return self._home / f"{name}.toml"


def _children_seconds():
    times = os.times()
    return times.children_user + times.children_system


def fights(hero_files):
    """Return each fight's system, its commands and the runs in one forecast, by its name."""
    names = [json.loads(path.read_text(encoding="utf-8"))["name"] for path in hero_files]
    heroes = [f'add "{name}"' for name in names]
    bandits = ['party "The Lantern Company" fresh', "add Bandit x4"]
    goblins = ['add "Goblin Warrior" x4', 'add "Goblin Underboss"', 'add "Goblin Sniper" x8']
    lair = [
        "map 20x14",
        "terrain wall g1:g4,g10:g14,j6:j8,m3:n4,m11:n12",
        *(f"{hero} at=b{row}" for row, hero in enumerate(heroes, start=6)),
        'add "Thorn Dragon" at=q6',
    ]
    return {
        "Wizards & Lizards, four bandits": ("wizards", bandits, 200),
        "Draw Steel, goblins, no map": ("steel", heroes + goblins, 60),
        "Draw Steel, a dragon on a map": ("steel", lair, 60),
    }


def compare(release, bestiary, heroes, folder):
    """Print both programs' speeds in each fight."""
    hero_files = sorted(heroes.glob("*-1.ds-hero"))
    if len(hero_files) != 4:
        sys.exit(f"{heroes} has {len(hero_files)} files named *-1.ds-hero, and should have four.")
    old = Program([release], folder / "release")
    new = Program([sys.executable, "-m", "fracas.app"], folder / "new")
    for program in (old, new):
        program.run("import", bestiary, *hero_files)
    for name, (system, commands, runs) in fights(hero_files).items():
        speeds = {old: [], new: []}
        for program in speeds:
            program.build(name, system, commands)
        for _ in range(TURNS):
            for program in speeds:
                speeds[program].append(program.fights_a_second(name, runs))
        before = median(speeds[old])
        now = median(speeds[new])
        figures = f"the release {before:.1f}, this program {now:.1f} ({now / before:.2f} ×)"
        print(f"{name}, fights per CPU second: {figures}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    # As in an installed copy, the code is compiled once.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as temporary:
        compare(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]), Path(temporary))
