"""A system that was written against the release is given a number where the GM types dice."""

import pytest
from support.table import no_dice

from fracas.content import Library
from fracas.rules import Fight
from fracas.rules.systems import SYSTEMS


@pytest.mark.parametrize(
    "lines",
    [
        ["damage Drunk 2d6 roll=7"],
        ['countdown Roof 1 do="damage all 2d6"', "start", "go Drunk", "go Drunk roll=7"],
    ],
    ids=["typed", "by a countdown"],
)
def test_scuffle_takes_dice_for_damage(monkeypatch, lines):
    monkeypatch.setitem(SYSTEMS, "scuffle", "released.scuffle")
    library = Library.of("scuffle")
    fight = Fight.new(library.system, library)
    for line in ["foe Drunk grit=10", *lines]:
        fight.perform(line, no_dice)
    assert fight.state["drunk"].pools["grit"].now == 3
