"""The fights that the benchmarks are run on."""

from random import Random

from support.table import Table

from fracas.app.playing.session import Session
from fracas.rules import Refused, seeded


def long_fight(path, combatants, steps, preparations=()):
    """Save a fight of so many combatants and steps, and return its path.

    Everyone attacks on each turn, and has the Hit Points to last. `preparations` are commands
    to give before it starts.
    """
    random = Random(0)
    setup = ["title Benchmark"]
    for name in ("Brand", "Mira", "Tobin", "Wren"):
        setup.append(f"add {name} x{combatants // 12} hp=900")
    setup += [f"add Bandit x{combatants * 2 // 3} hp=900", *preparations, "start"]
    table = Table("wizards", "; ".join(setup), seeded(random))
    while len(table.fight.history.line) < steps - 2:
        if not table.state.active:
            table.do("go")
            continue
        try:
            table.do(f"attack {random.choice(_enemies(table.state)).tag}")
        except Refused:
            table.do("go")
    # It ends with attacks still to make, so that a benchmark can repeat one.
    table.do("go")
    table.do(f"attack {_enemies(table.state)[0].tag}")
    Session.create(table.fight, path).close()
    return path


def _enemies(state):
    return state.enemies(state[state.active])
