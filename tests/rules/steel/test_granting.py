"""Grants, markers that count once, draining, felling, and the modifiers that are switches."""

import pytest

BLOW = "attack Orc tiers=4/6/9 keywords=melee,strike granted roll=14"


def test_a_granted_shift_is_used_up_and_goes_no_farther_than_it_says(bout):
    table = bout("grant Bo shift 2", at="a1 h8 c3")
    assert table.offers == ["shift by=Bo squares=2 "]
    assert table.refusal("shift by=Bo squares=2 f3")
    table.do("shift by=Bo squares=2 e3")
    assert table["Bo"].cell == "e3"
    assert table.offers == []


def test_half_a_speed_rounds_down_and_takes_no_action(bout):
    table = bout("grant Ash move half")
    assert table.offers == ["move by=Ash squares=2"]
    table.do("move by=Ash squares=2; move; move")
    assert "no move action" in table.refusal("move")


def test_a_granted_teleport_has_its_limit(bout):
    table = bout("grant Bo teleport 3", at="a1 h8 c3")
    assert "goes 3" in table.refusal("teleport Bo squares=3 g3")


def test_a_grant_lapses_with_the_turn(bout):
    assert bout("grant Bo recovery; end").offers == []


def test_a_grant_from_the_end_of_a_turn_lasts_through_the_next(bout):
    table = bout('trigger Ash Dart on="turn end" do="grant self shift 1"; go Orc')
    assert "shift by=Ash squares=1" in table.offers
    assert "Dart" in table.fight.offers()[0].label
    assert table.do("go Bo").offers == []


@pytest.mark.parametrize(("key", "left"), [("on", 1), ("among", 0)])
def test_on_gives_a_strike_for_each_target_and_among_one_in_all(bout, key, left):
    table = bout(f"grant Orc strike {key}=Ash,Bo; strike by=Orc granted=yes Bo")
    assert table.pool("Bo", "stamina") == 27
    assert len(table.offers) == left


def test_a_granted_main_action_is_one_more_even_for_the_dazed(bout):
    table = bout("cond Ash dazed; grant Ash main; defend; defend")
    assert "no main action" in table.refusal("defend")


def test_a_granted_maneuver_is_no_main_action(bout):
    table = bout("grant Ash maneuver; defend")
    assert "no main action" in table.refusal("defend")
    table.do("hide; hide")
    assert "no maneuver" in table.refusal("hide")


def test_hiding_while_observed_is_offered_only_with_cover_or_concealment(bout):
    table = bout("grant Bo hide observed", at="a1 h8 c3")
    assert table.offers == []
    table.do("cond Bo concealed")
    table.do(table.offers[0])
    assert table["Bo"].has("hidden")
    assert "even if observed" in table.log


def test_one_effect_of_several_can_be_ended(bout):
    table = bout("cond Bo slowed until=save; cond Bo dazed until=save; cond Bo prone; grant Bo end")
    assert table.offers == ["clear Bo slowed", "clear Bo dazed"]
    assert table.do("clear Bo dazed").offers == []


def test_a_shortened_effect_ends_with_the_turn_and_needs_no_save(bout):
    table = bout("cond Ash slowed until=save; grant Ash shorten; shorten Ash slowed; end")
    assert not table["Ash"].has("slowed")


@pytest.mark.parametrize("words", ["shift", "shift far", "hide 2", "recovery on=Orc"])
def test_a_malformed_grant_is_refused(bout, words):
    assert bout().refusal(f"grant Bo {words}")


def test_draining_heals_by_half_of_what_was_dealt(bout):
    table = bout(f'damage Ash 10; trigger Ash Sip on=uses do="drain self half"; {BLOW}')
    assert table.pool("Ash", "stamina") == 23


def test_draining_that_waits_for_a_choice_still_knows_the_damage(bout):
    table = bout(f'damage Bo 10; trigger Ash Sip on=uses do="drain one:team"; {BLOW}; take Sip Bo')
    assert table.pool("Bo", "stamina") == 26


def test_felling_passes_defences_by_and_sets_off_a_fall(bout):
    setup = 'temporary Orc 5; trigger Orc Burst on=falls do="damage Bo 2"'
    table = bout("fell Orc", orc="immunity=damage:9", setup=setup)
    assert table["Orc"].status == "dead"
    assert table.pool("Bo", "stamina") == 28


def test_a_marker_that_counts_once_waits_for_a_roll_that_it_fits(bout):
    table = bout("cond Ash keen edge=+1 if=strike once")
    table.do("attack Orc tiers=1/1/1 keywords=area granted roll=10")
    assert table["Ash"].has("keen")
    table.do(BLOW)
    assert table.roll[0] == 16
    assert not table["Ash"].has("keen")


def test_a_marker_on_the_target_counts_once_too(bout):
    table = bout(f"cond Orc open edge_against=+1 once; {BLOW}")
    assert table.roll[0] == 16
    assert not table["Orc"].has("open")


@pytest.mark.parametrize(
    ("script", "words", "net"),
    [
        ("modifier Orc Murk concealed=1", "Orc", -1),
        ("modifier Orc Wall covered=1", "Orc", -1),
        ("modifier Ash Eye ignores_cover=1", "Orc cover", 0),
        ("modifier Ash Eye ignores_concealment=1", "Orc concealed", 0),
        ("modifier Orc Wary unflankable=1", "Orc flank", 0),
        ("modifier Orc Small edge_against=-1 if=cover|concealment", "Orc cover", -2),
        ("modifier Orc Small edge_against=-1 if=cover|concealment", "Orc", 0),
        ("cond Orc hidden; modifier Ash Nose sees_hidden=1", "Orc", 0),
        ("modifier Ash Cruel edge=1 if=them:hurt; damage Orc 1", "Orc", 1),
        ("modifier Ash Cruel edge=1 if=them:hurt", "Orc", 0),
        ("modifier Ash Cruel edge=1 if=them:afflicted; cond Orc slowed", "Orc", 1),
        ("modifier Ash Cruel edge=1 if=them:afflicted; cond Orc blessed", "Orc", 0),
    ],
)
def test_switches_and_states_bear_on_a_roll(bout, net_edges, script, words, net):
    assert net_edges(bout(script), words) == net


@pytest.mark.parametrize(
    ("field", "line", "reason"),
    [
        ("immobile", "move", "speed is 0"),
        ("cannot_stand", "stand", "cannot stand"),
        ("cannot_shift", "shift", "cannot shift"),
        ("cannot_hide", "hide", "cannot hide"),
        ("cannot_heal", "heal Ash 3", "cannot regain"),
        ("barred", BLOW, "cannot target"),
    ],
)
def test_a_switch_forbids_a_deed(bout, field, line, reason):
    assert reason in bout(f"cond Ash prone; cond Ash cursed {field}=1").refusal(line)


def test_whoever_cannot_react_is_offered_no_triggered_action(bout):
    parry = 'trigger Orc Parry on="would take damage" optional cost=triggered do=halve'
    assert bout(f"{parry}; cond Orc numb cannot_react=1; {BLOW}").offers == []
