"""Areas, uses, riders, and whom an ability touches."""

import pytest

ORCS_TURN = "go; go; go"
MAP = "map 12x6; place Boss A1; place Ash C1; place Bo F1"


def test_on_a_map_an_aura_reaches_only_its_radius(lair):
    table = lair("Oathless Knight", f"{MAP}; go")
    assert "Ash is within" in table.log
    assert table.offers
    table.do("go")
    assert not table.reminders
    assert not table.offers
    assert "reaches 2" in table.refusal("aura Bo 1")


def test_moving_into_an_aura_recalls_it(lair):
    table = lair("Oathless Knight", f"{MAP}; go; go; move C2")
    assert table.reminders == ["aura"]
    assert table.offers


def test_without_a_map_the_reminder_gives_the_radius(bout):
    table = bout("go", setup="convert Orc Stench aura radius=3 rider=prone")
    assert "(radius 3)" in table.log


def test_a_burst_finds_its_own_targets_on_a_map(lair, left):
    table = lair("Ash Zealot", f"{MAP}; place Ash B2; declare Boss Last; {ORCS_TURN}")
    table.do("resolve roll=1")
    assert left(table, "Ash") == (0, 30)
    assert left(table, "Bo") == (3, 30)


def test_a_line_is_offered_with_only_its_cell_missing(lair, left):
    table = lair("Quarry Ogre", f"{MAP}; declare Boss Rockslide; {ORCS_TURN}")
    table.do(f"{table.offers[0]}L1 saves=1,1 roll=5")
    assert left(table, "Ash") == (0, 28)
    assert left(table, "Bo") == (0, 28)


def test_a_declaration_is_spent_as_it_resolves_and_then_recharges(bout):
    table = bout(setup="convert Orc Roar save rider=frightened recharge=5")
    table.do(f"declare Orc Roar; {ORCS_TURN}; resolve Ash 20; go")
    assert not table.offers
    assert "recharged" in table.refusal("declare Orc Roar")
    table.do("go; go; go roll=5; go")
    assert "declare Orc Roar" in table.offers


def test_a_rest_gives_back_uses(bout):
    table = bout("go; attack Orc with=Smite roll=1", setup="convert Ash Smite attack uses=1")
    assert "none is left" in table.refusal("attack Orc with=Smite roll=1")
    assert table.do("rest; attack Orc with=Smite roll=2").roll == (2, "miss")


@pytest.mark.parametrize(
    "announcement",
    [
        "declare Orc Song light gives=charmed takes=turn",
        "maneuver Orc Song gives=charmed takes=turn",
        "convert Orc Song save rider=charmed takes=turn; declare Orc Song",
        "declare Orc Song light takes=turn",
    ],
)
def test_any_rider_can_take_a_turn(bout, announcement):
    table = bout(f"{announcement}; {ORCS_TURN}; resolve Ash 1; go; go")
    assert "lost_turn" in table.reminders


@pytest.mark.parametrize(("save", "is_prone"), [(14, True), (15, False)])
def test_a_converted_attacks_rider_can_allow_a_save(bout, save, is_prone):
    table = bout(ORCS_TURN, setup="convert Orc Bite attack rider=prone save=might")
    table.do(f"attack Ash with=Bite roll=12,1,{save}")
    assert table["Ash"].has("prone") == is_prone


@pytest.mark.parametrize(
    ("details", "warns"),
    [
        ("crushing", False),
        ("crushing gives=prone", True),
        ("heavy gives=prone", False),
        ("heavy gives=stunned", True),
        ("light gives=stunned", False),
    ],
)
def test_a_step_too_hard_for_its_rider_gets_a_warning(bout, details, warns):
    assert ("warning" in bout(f"declare Orc Doom {details}").reminders) == warns


def test_a_crushing_declaration_on_several_gets_a_warning(bout):
    table = bout(f"declare Orc Doom crushing; {ORCS_TURN}; resolve Ash,Bo 20,20")
    assert "warning" in table.reminders


def test_a_maneuver_on_an_ally_works_at_once(bout):
    table = bout("maneuver Orc Ward Gob gives=warded", setup="foe Gob init=1")
    assert table["Gob"].has("warded")


def test_a_friendly_maneuver_on_an_enemy_is_harmful(lair):
    assert "waits" in lair("Toll Guard").refusal("maneuver Boss Lock Ash")


def test_a_declaration_is_safe_once_its_owners_turn_has_begun(bout, left):
    table = bout(f"declare Orc Doom light; {ORCS_TURN}; damage Orc 9; resolve Ash 1")
    assert left(table, "Ash") == (0, 30)


def test_a_declaration_is_lost_with_a_lost_turn(bout):
    table = bout(f"declare Orc Doom light; cond Orc stunned; {ORCS_TURN}")
    assert "Doom is lost" in table.log
    assert "nothing to resolve" in table.refusal("resolve Ash 1")


def test_a_save_gives_immunity_to_one_source_only(bout):
    table = bout("save Ash stunned source=Orc saves=20", setup="foe Hag role=major init=1")
    assert not table.do("save Ash stunned source=Orc saves=1")["Ash"].conditions
    assert table.do("save Ash stunned source=Hag saves=1")["Ash"].has("stunned")


def test_poisoned_is_no_slip_for_imprisoned(bout):
    assert not bout("cond Ash poisoned").reminders


def test_a_stat_block_can_be_immune_to_a_rider(bout):
    table = bout(f"maneuver Orc Trip gives=prone; {ORCS_TURN}; resolve Ash 1", ash="immune=prone")
    assert not table["Ash"].conditions
