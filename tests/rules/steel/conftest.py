import pytest
from support.table import Table


def _fields(usual, typed):
    """Return the usual fields, with the typed ones added or in their place."""
    by_key = {}
    for field in f"{usual} {typed}".split():
        key, _, _ = field.partition("=")
        by_key[key] = field
    return " ".join(by_key.values())


@pytest.fixture
def bout():
    """Give a function that starts a fight, and plays `script` from the start of Ash's turn.

    The heroes Ash and Bo, of 30 Stamina and 8 Recoveries, face Orc, of 60 Stamina. `ash`, `bo` and
    `orc` are further fields. `at` lays a map, and gives the cells of Ash, Orc and Bo.
    """

    def begin(script="", *, ash="", bo="", orc="", at="", setup=""):
        usual = "stamina=30 recoveries=8"
        table = Table("steel", f"hero Ash {_fields(usual, ash)}; hero Bo {_fields(usual, bo)}")
        table.do(f"foe Orc {_fields('stamina=60 free_strike=3', orc)}")
        if at:
            table.do("map 12x12")
        for name, cell in zip(("Ash", "Orc", "Bo"), at.split(), strict=False):
            table.do(f"place {name} {cell}")
        return table.do(f"{setup}; start first=party; go Ash; {script}")

    return begin


@pytest.fixture
def net_edges():
    """Give a function that measures an attack's net edges and banes, from −2 to 2.

    It makes a roll that is tier 2 with none, and then takes the attack back.
    """

    def measure(table, words="Orc", keywords="melee,strike", tiers="3/6/9"):
        table.do(f"attack {words} tiers={tiers} keywords={keywords} granted roll=14")
        total, result = table.roll
        table.do("undo")
        # A single edge or bane moves the total by 2, and a double one moves the tier by 1.
        singles = (total - 14) // 2
        doubles = int(result.removeprefix("tier ")) - 2
        return singles + 2 * doubles

    return measure


@pytest.fixture
def stamina_lost():
    """Give a function that returns the Stamina that someone is short of."""
    return lambda table, name: table[name].pools["stamina"].max - table.pool(name, "stamina")
