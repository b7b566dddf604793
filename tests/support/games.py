"""Small fights and small game files, for the tests of games that a file defines."""

import tomllib

from support.table import Table

from fracas.rules import Fight
from fracas.rules.core.language.lookups import StatBlocks
from fracas.rules.games.reading import read_game
from fracas.rules.systems import system_named

# A sword for an attack that is made on the spot.
SWORD = "bonus=5 damage=1d8+3 kind=slashing"


def duel(mira="", brute="", then=""):
    """Return a fight of 5E in Mira's first turn. Each of the two can have further fields."""
    return Table(
        "fifth",
        f"hero Mira hp=30 ac=15 dex=14 init=17 {mira}; foe Brute hp=60 ac=13 init=8 {brute};"
        f"start; go; {then}",
    )


def field(mira="at=c3", brute="at=d3", then=""):
    """Return the same duel on a map, where the two stand side by side unless told."""
    return Table(
        "fifth",
        f"map 30x9; hero Mira hp=30 ac=15 dex=14 init=17 {mira};"
        f"foe Brute hp=60 ac=13 init=8 {brute}; start; go; {then}",
    )


def game(text, like="plain"):
    """Return the system of a game file that is like another."""
    return read_game("test", {"name": "Test", **tomllib.loads(text)}, system_named(like).definition)


def table_of(system, script=""):
    """Return a table that plays a system which has no library."""
    table = Table("plain")
    table.fight = Fight.new(system, StatBlocks())
    return table.do(script)


def against(stat_block, then="", at=""):
    """Return a fight of 5E against a Beast, whose further fields are TOML, in the Beast's turn."""
    table = Table("fifth", "map 30x9" if at else "")
    system = table.fight.system
    fields = {"hp": 60, "ac": 13, "init": 20, **tomllib.loads(stat_block)}
    table.fight.shelf = StatBlocks((system.revise(system.sheet(name="Beast"), fields),))
    table.do("hero Mira hp=30 ac=15 dex=14 init=17; hero Bram hp=30 ac=15 init=5; add Beast")
    for name, cell in zip(("Beast", "Mira", "Bram"), at.split(), strict=False):
        table.do(f"place {name} {cell}")
    return table.do(f"start; go; {then}")
