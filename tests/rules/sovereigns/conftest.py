import pytest
from support.table import Table


def _fields(usual, typed):
    return " ".join(
        {field.partition("=")[0]: field for field in f"{usual} {typed}".split()}.values()
    )


@pytest.fixture
def bout():
    """Heroes Ash and Bo, then Orc, in that order of initiative. `script` begins in the first tactical phase.

    All are Tier 3 with AC 10 and 3 Vigor, and all but a Minor have 30 Vitality. `ash` and `orc` are further fields.
    """

    def begin(script="", *, role="major", ash="", orc="", setup=""):
        usual = "tier=3 ac=10 vitality=30"
        monster = f"{'tier=3 ac=10' if role == 'minor' else usual} role={role} init=10"
        table = Table(
            "sovereigns", f"hero Ash {_fields(f'{usual} init=20', ash)}; hero Bo {usual} init=15"
        )
        return table.do(f"foe Orc {_fields(monster, orc)}; {setup}; start; {script}")

    return begin


@pytest.fixture
def lair():
    """Ash and Bo as in a `bout`, against a shipped monster that is renamed Boss."""

    def begin(monster, script="", fields=""):
        heroes = (
            "hero Ash tier=3 ac=10 vitality=30 init=20; hero Bo tier=3 ac=10 vitality=30 init=15"
        )
        return Table(
            "sovereigns", f'{heroes}; add "{monster}" name=Boss init=10 {fields}; start; {script}'
        )

    return begin


@pytest.fixture
def left():
    """Someone's Vigor and Vitality."""
    return lambda table, name: (table.pool(name, "vigor"), table.pool(name, "vitality"))
