import pytest
from support.table import Table


def _fields(usual, typed):
    return " ".join(
        {field.partition("=")[0]: field for field in f"{usual} {typed}".split()}.values()
    )


@pytest.fixture
def bout():
    """Heroes Ash and Bo, of 30 Stamina and 8 Recoveries, against Orc, of 60. `script` begins on Ash's turn.

    `ash`, `bo` and `orc` are further fields. `at` lays a map, and gives the cells of Ash, Orc and Bo.
    """

    def begin(script="", *, ash="", bo="", orc="", at="", setup=""):
        usual = "stamina=30 recoveries=8"
        table = Table("steel", f"hero Ash {_fields(usual, ash)}; hero Bo {_fields(usual, bo)}")
        table.do(f"foe Orc {_fields('stamina=60 free_strike=3', orc)}; {'map 12x12' * bool(at)}")
        for name, cell in zip(("Ash", "Orc", "Bo"), at.split(), strict=False):
            table.do(f"place {name} {cell}")
        return table.do(f"{setup}; start first=party; go Ash; {script}")

    return begin


@pytest.fixture
def lean():
    """The net of edges and banes, from −2 to 2, on a roll that is tier 2 with none. The attack is taken back."""

    def measure(table, words="Orc", keywords="melee,strike", tiers="3/6/9"):
        table.do(f"attack {words} tiers={tiers} keywords={keywords} granted roll=14")
        total, result = table.roll
        table.do("undo")
        return (total - 14) // 2 + 2 * (int(result[-1]) - 2)

    return measure


@pytest.fixture
def lost():
    """The Stamina that someone is short of."""
    return lambda table, name: table[name].pools["stamina"].max - table.pool(name, "stamina")
