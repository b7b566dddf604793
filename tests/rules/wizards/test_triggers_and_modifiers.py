"""What this game tells triggers and modifiers, what they cost in it, and what they may do."""

import pytest
from support.table import Table


@pytest.mark.parametrize(
    ("test", "attack", "fires"),
    [
        ("melee", "attack Orc roll=13", True),
        ("melee", "attack Orc throw roll=13", False),
        ("ranged", "attack Orc throw roll=13", True),
        ("critical", "attack Orc +5 roll=13", True),
        ("critical", "attack Orc roll=13", False),
        ("flank", "attack Orc flank roll=13", True),
        ("flank", "attack Orc flank without=flank roll=13", False),
        ("fire,reach", "attack Orc roll=13", True),
        ("melee", "maneuver Orc prone roll=13", False),
    ],
)
def test_an_attack_has_words_for_a_trigger_to_test(duel, test, attack, fires):
    setup = f'trigger Orc Spines on=hit if={test} do="damage them 2"'
    table = duel(attack, ash="kind=fire keywords=reach", setup=setup)
    assert table.hp("Ash") == (18 if fires else 20)


def test_modifiers_count_by_name_in_the_roll_the_defense_and_the_damage(duel):
    table = duel("cond Ash bully rolls=+1 damage=+3 if=them:prone")
    table.do("cond Orc parry defense=+2 if=melee; cond Orc prone; attack Orc roll=12")
    assert table.roll == (13, "success")
    assert table.hp("Orc") == 23
    assert "Bully" in table.log
    assert "Parry" in table.log


def test_an_aura_with_no_map_is_named_and_adds_nothing(duel):
    table = duel("cond Orc dread rolls=-2 who=enemy within=2; attack Orc roll=13")
    assert table.roll == (13, "success")
    assert "Dread −2 if within 2" in table.log


def test_a_triggers_attack_costs_no_action_and_stands_outside_the_penalty(duel):
    table = duel(setup='trigger Ash Again on=hits limit=turn do="attack them"')
    assert table.do("attack Orc roll=13,13").hp("Orc") == 22
    assert table.pool("Ash", "actions") == 2
    assert table.do("attack Orc roll=13").roll == (11, "partial")


def test_a_trigger_uses_its_owners_advanced_action(duel):
    setup = 'give Ash Mend; trigger Ash Reflex on="takes damage" do="use Mend self"'
    assert duel("damage Ash 5", setup=setup, first="Orc").hp("Ash") == 19


def test_a_reaction_is_once_a_round_and_stress_is_marked(duel):
    setup = 'trigger Ash Dodge on="would take damage" cost=reaction,stress:2 do=halve'
    table = duel("damage Ash 4; damage Ash 4", setup=setup, first="Orc")
    assert table.hp("Ash") == 14
    assert table.pool("Ash", "stress") == 2


def test_an_action_is_paid_only_in_ones_own_activation(duel):
    table = duel(setup='trigger Orc Lick on="takes damage" cost=action do="heal self 1"')
    assert table.do("damage Orc 5").hp("Orc") == 25
    assert table.do("go Orc; damage Orc 5").hp("Orc") == 21
    assert table.pool("Orc", "actions") == 2


def test_a_trigger_makes_a_failed_endure_hold(duel):
    setup = 'give Ash Rebuke; trigger Orc Resolve on="fails a save" do=succeed'
    assert duel("use Rebuke Orc roll=5", setup=setup).hp("Orc") == 30


def test_a_trigger_lowers_a_fall(duel):
    setup = 'trigger Ash Roll on="would take damage" do=halve'
    assert duel("fall Ash 24 deadweight", setup=setup).hp("Ash") == 14


def test_a_trigger_can_test_that_someone_is_down(duel):
    setup = 'trigger Orc Gloat on="turn start" who=enemy if=them:down text=Ha'
    table = duel(setup=setup)
    assert table.reminders == []
    assert "trigger" in table.do("damage Ash 20; go Orc; go Orc; go Ash roll=10").reminders


def test_gained_stress_overfills_the_track_and_lost_stress_stops_at_0(duel):
    table = duel("gain Ash stress 5")
    assert table["Ash"].has("shaken")
    assert table.do("gain Ash stress 2; gain Ash stress -3").pool("Ash", "stress") == 0


def test_whoever_is_immune_to_surprise_loses_no_action(duel):
    table = duel("start surprised=foes; go Ash; go Orc", orc="immune=surprised", first="")
    assert table.pool("Orc", "actions") == 3


def test_a_wave_that_never_came_is_no_part_of_the_threat(duel):
    table = duel(setup="foe Imp hp=5 round=3")
    assert table.fight.system.difficulty(table.state).startswith("35 HP")
    assert table.fight.system.difficulty(table.do("finish").state).startswith("30 HP")


def test_every_feature_has_a_kind_and_a_grade():
    table = Table("wizards", "add Brand; add Wraith")
    features = table.fight.system.features(table["Brand"].sheet)
    features += table.fight.system.features(table["Wraith"].sheet)
    graded = {each.name: (each.kind, each.grade) for each in features}
    assert graded["Intercept"] == ("triggered", "offered")
    assert graded["Ringing Blow"] == ("action", "runs")
    assert graded["Bane"] == ("trait", "runs")
    assert graded["Nothing to Cut"] == ("trait", "reminded")


@pytest.mark.parametrize(("kind", "hints"), [("cold", True), ("fire", False)])
def test_the_wraith_reminds_the_gm_to_hint_at_its_bane(duel, kind, hints):
    table = duel("attack Wraith +4 roll=13", ash=f"kind={kind}", setup="add Wraith")
    assert ("hint at its Bane" in table.log) == hints
