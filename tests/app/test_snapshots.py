"""The main screens at three sizes. `pytest --snapshot-update` takes the pictures again."""

import pytest
from support.screen import app_for, sample_app

from fracas.app.tui.app import Fracas

at_three_sizes = pytest.mark.parametrize(
    "size", [(80, 24), (120, 35), (170, 48)], ids=["80x24", "120x35", "170x48"]
)
FIGHT = """
title Ambush at the Ford
add Brand; add Mira; add Tobin; add Wren; add Goblin x3; add Ogre; start
go "Goblin 1"; attack Mira roll=15; go Brand; attack "Goblin 1" roll=15; maneuver Ogre prone roll=13
"""


@at_three_sizes
def test_aiming_an_attack(snap_compare, size):
    app = app_for("wizards", FIGHT)
    assert snap_compare(app, press=["a", "h"], terminal_size=size)
    assert app.session.fight.state["ogre"].conditions == ["prone"]


@at_three_sizes
def test_a_drakes_turn(snap_compare, size):
    app = sample_app("steel", "The Tide Turns", 'start first=foes; go "Tide Drake"')
    assert snap_compare(app, terminal_size=size)
    assert app.session.fight.state.active == "tide-drake"


@at_three_sizes
@pytest.mark.parametrize("keys", ["", "b", "l"], ids=["start", "builder", "library"])
def test_before_a_fight(snap_compare, keys, size):
    app = Fracas()
    assert snap_compare(app, press=list(keys), terminal_size=size)
    assert app.session is None
