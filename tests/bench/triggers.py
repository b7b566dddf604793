"""What triggers cost. CPU time suits a busy machine."""

import json
import subprocess
from statistics import median

from bench.fights import long_fight
from bench.growth import children_cpu
from support.program import FRACAS
from support.terminal import Terminal

ROUNDS = 3
KEYS = 60
# Each attack is answered by the first two. The others listen to moments that every turn brings.
FIVE_TRIGGERS = (
    'Embers on=hit do="damage them 1d4 fire"',
    'Brace on="would take damage" optional do=halve',
    'Regrowth on="turn start" do="heal self 1"',
    'Rally on=falls who=ally do="heal self 2"',
    'Vengeance on="takes damage" who=ally if=cold do="damage cause 1"',
)
_BURST = 'trigger foes Burst on=falls do="damage near:1 1d6 fire" text=Pop'
_CROWD = ("map 100x100", "foe Imp x500 hp=1 at=ax50")
# Each script's last command sets off all the work.
CHAINS = {
    "500 burst, each felled by a neighbour": (*_CROWD, _BURST, 'damage "Imp 1" 1'),
    "500 burst, all felled at once": (*_CROWD, _BURST, "damage all 1"),
    "500 answer one another without end": (
        "foe Imp x500 hp=99999",
        'trigger foes Spite on="takes damage" who=other do="damage all 1"',
        'damage "Imp 1" 1',
    ),
}


def triggers(folder):
    """Measure a key among many triggers, and the longest chains."""
    _keys(folder)
    for what, script in CHAINS.items():
        _chain(folder, what, script)


def _keys(folder):
    """Compare the program's CPU time for a key, with triggers and without."""
    given = [f"trigger all {each}" for each in FIVE_TRIGGERS]
    fights = {
        "usual": long_fight(folder / "plain-12.toml", 12, 500),
        "120 combatants": long_fight(folder / "plain-120.toml", 120, 500),
        "120 of 5 triggers each": long_fight(folder / "triggers-120.toml", 120, 500, given),
    }
    times = {name: [] for name in fights}
    for _ in range(ROUNDS):
        for name, path in fights.items():
            times[name].append(_cpu_of_a_key(path))
    for name, seconds in times.items():
        ratio = median(seconds) / median(times["usual"])
        print(f"Triggers, a key, {name}: {median(seconds) * 1000:.1f} ms of CPU, {ratio:.2f} ×")


def _cpu_of_a_key(path):
    """Return the mean CPU seconds of repeating an attack, and of undoing it."""
    with Terminal([*FRACAS, path]) as terminal:
        terminal.until("help")
        terminal.settle(0.5)
        before = terminal.cpu_seconds
        for key in "ru" * (KEYS // 2):
            terminal.send(key)
            terminal.rest()
        return (terminal.cpu_seconds - before) / KEYS


def _chain(folder, what, script):
    """Measure `fracas run` of a script's last command, from the launch to the printed JSON."""
    *setup, last = script
    times = []
    for number in range(ROUNDS):
        path = folder / f"{what} {number}.toml"
        _run(path, setup)
        before = children_cpu()
        fight = _run(path, [last])
        times.append(children_cpu() - before)
    dead = sum(each["status"] == "dead" for each in fight["combatants"])
    kinds = [each["kind"] for each in fight["reminders"]]
    stop = ", stopped by a bound" if "chain" in kinds else ""
    print(
        f"Triggers, {what}: {median(times):.2f} s of CPU,",
        f"{dead} dead, {kinds.count('trigger')} bursts{stop}",
    )


def _run(path, lines):
    command = [*FRACAS, "run", path, "--system", "wizards", "--seed", "0", "--json"]
    done = subprocess.run(command, input="\n".join(lines).encode(), capture_output=True, check=True)
    return json.loads(done.stdout)
