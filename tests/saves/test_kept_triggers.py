"""A kept save's triggers, zone, countdown and offers go on working in every later release."""

from pathlib import Path

import pytest
from support.table import Table

from fracas.saves import load

KEPT = Path(__file__).parent / "formats/v2-triggers.toml"


@pytest.fixture
def table():
    """Mira has lost 2 Hit Points to the fire, and 3 and 1 to the Embers and the Spit of a Troll.

    It has halved her blow, and may yet roar.
    """
    table = Table("wizards")
    table.fight.history = load(KEPT).history
    return table


def test_the_offer_that_was_open_can_be_taken(table):
    assert table.do("take Roar")["Mira"].conditions == ["hexed"]


def test_the_command_whose_offers_were_taken_can_be_decided_again(table):
    table.do("skip Embers")
    assert table.hp("Mira") == 11
    assert table.hp("Troll") == 27


def test_the_condition_the_countdown_and_the_zone_act(table):
    assert table.do("go Troll").hp("Troll") == 24
    table.do("go Mira roll=4")
    assert table.hp("Troll") == 20
    assert table.hp("Mira") == 2
