"""The moments that Sovereigns announces, and what triggers and modifiers make of them."""

import pytest

ORCS_TURN = "go; go; go"


def test_a_hit_is_answered_and_a_miss_is_not(bout, left):
    table = bout('trigger Orc Embers on=hit do="damage them 2"; go; attack Orc roll=2')
    assert left(table, "Ash") == (3, 30)
    table.do("attack Orc roll=12,4")
    assert left(table, "Ash") == (1, 30)


@pytest.mark.parametrize(
    ("word", "attack", "fires"),
    [
        ("melee", "roll=12,4", True),
        ("melee", "ranged roll=12,4", False),
        ("ranged", "ranged roll=12,4", True),
        ("critical", "roll=12,4", False),
        ("critical", "roll=20,4", True),
        ("vigor", "vigor roll=12,4", True),
    ],
)
def test_a_trigger_can_test_how_an_attack_was_made(bout, word, attack, fires):
    table = bout(f'trigger Orc Spite on=hit if={word} do="cond them cursed"; go')
    table.do(f"attack Orc {attack}")
    assert table["Ash"].has("cursed") == fires


def test_a_squire_is_offered_the_blow_that_is_aimed_at_an_ally(bout, left):
    table = bout(f"{ORCS_TURN}; attack Ash roll=12,1", setup="add Squire side=party init=1")
    table.do('take "Step In"')
    assert left(table, "Ash") == (3, 30)
    assert table["Squire"].status == "broken"


def test_damage_is_halved_before_the_shield_unless_it_is_raw(bout, left):
    table = bout('trigger Orc Brace on="would take damage" do=halve; damage Orc 9')
    assert left(table, "Orc") == (0, 29)
    assert left(table.do("damage Orc 9 raw"), "Orc") == (0, 20)


def test_the_log_gives_vigor_first_even_if_it_paid_nothing(bout):
    assert "Vigor 0/3, Vitality 28/30" in bout("damage Orc 3; damage Orc 2").log


def test_a_wound_is_no_fall(bout):
    table = bout(ash="wounds=1")
    table.do('trigger Ash Brink on="would fall" do="cond self shaken"')
    table.do('trigger Ash Fall on=falls do="cond self down"')
    table.do('trigger Ash Scar on="takes a wound" do="cond self scarred"')
    table.do("damage Ash 99")
    assert set(table["Ash"].conditions) == {"scarred"}
    table.do("damage Ash 99")
    assert set(table["Ash"].conditions) == {"scarred", "shaken", "down"}


def test_a_hero_who_survives_has_no_death_timer(bout, left):
    table = bout('trigger Ash Grit on="would fall" do=survive; damage Ash 99', ash="wounds=0")
    assert left(table, "Ash") == (0, 1)
    assert "death_timer" not in table.reminders


def test_a_sovereign_that_survives_enters_its_last_phase(bout):
    table = bout('trigger Orc Grit on="would fall" do=survive; damage Orc 99', role="sovereign")
    assert "enters phase 3" in table.log


def test_a_minors_breaking_is_no_fall(bout):
    table = bout('trigger Orc Curse on=falls do="cond Ash cursed"; damage Orc 3', role="minor")
    assert table["Orc"].status == "broken"
    assert not table["Ash"].conditions


def test_ongoing_damage_follows_heart(bout, left):
    table = bout("damage Ash 3", ash="heart=1 vigor=3")
    table.do('cond Ash burning on="turn start" do="damage self 1d6 fire"; go roll=4')
    assert left(table, "Ash") == (0, 27)


def test_a_sovereign_action_can_buy_a_save(bout):
    table = bout(role="sovereign", orc="tier=1")
    table.do('trigger Orc Defy on="fails a save" cost=sovereign_action do=succeed')
    table.do("save Orc prone dc=15 saves=1")
    assert not table["Orc"].conditions
    assert table.pool("Orc", "sovereign_actions") == 0
    assert table.do("save Orc prone dc=15 saves=1")["Orc"].has("prone")


def test_a_trigger_that_costs_vigor_runs_only_while_there_is_enough(bout, left):
    table = bout('trigger Orc Lash on=hit cost=vigor:2 do="damage them 1"; go')
    table.do("attack Orc dealt=0 roll=12; attack Orc dealt=0 roll=12")
    assert left(table, "Orc") == (1, 30)
    assert left(table, "Ash") == (2, 30)


def test_a_triggered_attack_costs_no_sovereign_action(bout, left):
    table = bout('trigger Orc Riposte on=hit do="attack them"; go', role="sovereign")
    table.do("attack Orc roll=12,1,12,5")
    assert left(table, "Ash") == (0, 28)
    assert table.pool("Orc", "sovereign_actions") == 2


def test_a_stunned_creature_makes_no_triggered_attack(bout):
    table = bout('trigger Orc Riposte on=hit do="attack them"; cond Orc stunned; go')
    assert "Stunned" in table.do("attack Orc roll=12,1").log


def test_a_triggered_save_is_against_its_owners_dc(bout):
    table = bout('trigger Orc Glare on=hit do="save them prone"; go', orc="tier=5")
    assert table.do("attack Orc roll=12,1,18")["Ash"].has("prone")


def test_a_modifier_counts_and_is_named(lair, left):
    table = lair("Star Hound", f"cond Ash prone; {ORCS_TURN}; attack Ash roll=10")
    assert left(table, "Ash") == (0, 26)
    assert "Savage the Fallen" in table.log


def test_a_modifier_of_ac_counts_and_is_named(lair):
    table = lair("Toll Guard", "maneuver Boss Lock; go; attack Boss roll=15")
    assert table.roll == (15, "miss")
    assert "Locked Shields +2" in table.log


def test_a_phase_is_a_moment(lair):
    table = lair("Midden King", "damage Boss 16 roll=1,1")
    assert [zone.name for zone in table.state.zones.values()] == ["Flames"]


def test_heart_can_be_switched_off(bout):
    table = bout("damage Ash 2; cancel Ash Heart; go", ash="heart=1 vigor=3")
    assert table.pool("Ash", "vigor") == 1


def test_every_feature_has_a_kind_and_a_grade(lair):
    table = lair("Ash Zealot")
    features = table.fight.system.features(table["Boss"].sheet)
    assert [(each.name, each.kind, each.grade) for each in features] == [
        ("Last Pyre", "declaration", "reminded"),
        ("Fanatic", "trait", "runs"),
        ("Dying Embers", "trait", "runs"),
    ]
