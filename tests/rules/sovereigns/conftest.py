"""Small fights for the tests of Sovereigns."""

import pytest
from support.table import Table

HERO = "tier=3 ac=10 vitality=30"


def _fields(usual, typed):
    """Return the usual fields, with each typed one in place of its namesake."""
    by_name = {}
    for field in f"{usual} {typed}".split():
        name = field.partition("=")[0]
        by_name[name] = field
    return " ".join(by_name.values())


def _heroes(ash=""):
    """Return a table with Ash, who has any further fields, and Bo."""
    ash_fields = _fields(f"{HERO} init=20", ash)
    return Table("sovereigns", f"hero Ash {ash_fields}; hero Bo {HERO} init=15")


@pytest.fixture
def bout():
    """Return a function that starts a fight of Ash, Bo and Orc, in that order of initiative.

    All are Tier 3 with AC 10 and 3 Vigor, and all but a Minor have 30 Vitality. `ash` and `orc`
    are further fields. `setup` runs before the start, and `script` in the first tactical phase.
    """

    def begin(script="", *, role="major", ash="", orc="", setup=""):
        usual = f"tier=3 ac=10 role={role} init=10"
        if role != "minor":
            usual += " vitality=30"
        return _heroes(ash).do(f"foe Orc {_fields(usual, orc)}; {setup}; start; {script}")

    return begin


@pytest.fixture
def lair():
    """Return a function that starts a fight of Ash and Bo against a shipped monster, as Boss."""

    def begin(monster, script="", fields=""):
        return _heroes().do(f'add "{monster}" name=Boss init=10 {fields}; start; {script}')

    return begin


@pytest.fixture
def left():
    """Return a function that gives someone's Vigor and Vitality."""
    return lambda table, name: (table.pool(name, "vigor"), table.pool(name, "vitality"))
