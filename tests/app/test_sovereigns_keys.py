"""A Sovereigns fight, by its keys. Each character of a string is one press."""

import pytest
from support.screen import LARGE, SMALL, on_screen, playing

FIGHT = (
    "hero Ash tier=3 vitality=30 init=20; hero Bo tier=3 vitality=30 init=15;"
    'add "Cinder Wyrm" vitality=60 init=10; add "Toll Guard" init=5; start'
)


def fight(script="", size=SMALL):
    return playing(f"{FIGHT}; {script}", size, "sovereigns")


@on_screen
async def test_the_usual_keys_attack_damage_undo_and_go_on():
    async with fight() as gm:
        await gm.press(" ac2⏎")
        assert gm.table.roll == (2, "miss")
        await gm.press("dd2⏎")
        assert gm.table["Toll Guard"].status == "broken"
        await gm.press("u ")
        assert gm.table["Toll Guard"].up
        assert gm.table.json["active"] == "Bo"


@on_screen
async def test_the_queue_shows_the_tactical_phase_and_a_declaration_under_its_owner():
    async with fight(size=LARGE) as gm:
        await gm.press("1")
        queue = gm.pane("queue")
        places = [
            queue.index(text)
            for text in ("Tactical phase", "Bo", "Cinder Wyrm", "!Fire Breath", "Toll Guard")
        ]
        assert places == sorted(places)


@pytest.mark.parametrize("key", ["s", "1"])
@on_screen
async def test_one_key_spends_a_sovereign_action_and_the_queue_counts_it(key):
    async with fight("go") as gm:
        assert "Actions ●●" in gm.pane("queue")
        await gm.press(f"{key}a2⏎")
        assert gm.table.roll == (7, "miss")
        assert "Actions ●○" in gm.pane("queue")
        await gm.press(" ")
        assert gm.table.json["active"] == "Bo"


@on_screen
async def test_the_tactical_phase_walks_through_the_monsters():
    async with fight() as gm:
        assert "Cinder Wyrm: 1 declare Fire Breath" in gm.pane("advice")
        await gm.press("1")
        assert "Cinder Wyrm: 1 Tail Sweep" in gm.pane("advice")
        await gm.press("3")
        assert "Toll Guard: 1 Lock Shields" in gm.pane("advice")
        await gm.press("1")
        assert gm.table["Toll Guard"].has("braced")
        assert not gm.table.offers


@on_screen
async def test_the_roster_shows_vigor_and_vitality_a_break_point_and_phase_marks():
    async with fight() as gm:
        *_, wyrm, guard = gm.pane("roster").splitlines()
        assert "60/60 ◆◆◆◆ ph.1" in wyrm
        assert wyrm.count("┿") == 2
        assert "4/4 breaks 2" in guard
        await gm.press("dc24⏎")
        assert "40/60 ◇◇◇◇ ph.2" in gm.pane("roster")


@pytest.mark.parametrize("key", ["v", "1"])
@on_screen
async def test_one_entry_resolves_a_declaration_with_typed_saves(key):
    async with fight("declare Cinder Fire; go; go; go") as gm:
        step = gm.table.json["step"]
        await gm.press(f"{key}a,b 14,15 roll=8⏎")
        assert gm.table.pool("Ash", "vitality") == 25
        assert gm.table.pool("Bo", "vigor") == 2
        assert gm.table.json["step"] == step + 1
        assert "!Fire Breath" not in gm.pane("queue")


@pytest.mark.parametrize(("saves", "rolled"), [("", 2), (" ?,15", 1), (" 15", 1)])
@on_screen
async def test_the_saves_that_are_not_typed_are_rolled(saves, rolled):
    async with fight("declare Cinder Fire; go; go; go") as gm:
        await gm.press(f"va,b{saves}⏎")
        rolls = gm.table.fight.history.line[-1].dice
        assert [roll.purpose for roll in rolls].count("save") == rolled
