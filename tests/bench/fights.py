"""The fights that the benchmarks are run on."""

from random import Random

from support.table import Table

from fracas.app.playing.session import Session
from fracas.rules import Refused, seeded


def long_fight(path, combatants, steps):
    """Everyone attacks on each turn, and has the Hit Points to last."""
    random = Random(0)
    heroes = "; ".join(
        f"add {name} x{combatants // 12} hp=900" for name in ("Brand", "Mira", "Tobin", "Wren")
    )
    table = Table(
        "wizards",
        f"title Benchmark; {heroes}; add Bandit x{combatants * 2 // 3} hp=900; start",
        seeded(random),
    )
    while len(table.fight.history.line) < steps - 2:
        state = table.state
        try:
            table.do(
                f"attack {random.choice(state.enemies(state[state.active])).tag}"
                if state.active
                else "go"
            )
        except Refused:
            table.do("go")
    # It ends with attacks still to make, so that a benchmark can repeat one.
    state = table.do("go").state
    table.do(f"attack {state.enemies(state[state.active])[0].tag}")
    Session.create(table.fight, path).close()
    return path
