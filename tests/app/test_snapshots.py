"""A few pictures, kept few enough to review. `pytest --snapshot-update` takes them again."""

import pytest
from support.screen import LARGE, SMALL, app_for

FIGHT = """
title Ambush at the Ford
add Brand; add Mira; add Tobin; add Wren; add Goblin x3; add Ogre; start
go "Goblin 1"; attack Mira roll=15; go Brand; attack "Goblin 1" roll=15; maneuver Ogre prone roll=13
"""


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "160x50"])
def test_aiming_an_attack(snap_compare, size):
    app = app_for("wizards", FIGHT)
    assert snap_compare(app, press=["a", "h"], terminal_size=size)
    assert app.session.fight.state["ogre"].conditions == ["prone"]
