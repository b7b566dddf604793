"""Malice and its features, villain actions and End Effect."""

import pytest
from support.table import Table

ROUND = "go; go; go; go; go; go"
KILN = 'add "Kiln Colossus"'


def test_malice_starts_at_the_average_victories_and_each_round_adds_heroes_and_its_number():
    heroes = "; ".join(f"hero {name} victories=3" for name in "ABCDE")
    table = Table("steel", f"{heroes}; foe Orc; start first=foes")
    assert table.json["malice"] == 9
    assert table.do(f"go; {ROUND}").json["malice"] == 16
    assert table.do(ROUND).json["malice"] == 24
    assert table.do("finish").json["malice"] == 0


def test_one_hero_and_one_victory_are_named_in_the_singular():
    table = Table("steel", "hero Ada victories=1; foe Orc")
    assert "Malice: 3 (1 hero + round 1 + 1 Victory)" in table.do("start first=foes").log


@pytest.mark.parametrize(
    ("script", "gain"),
    [("damage Bo 30", 4), ("damage Bo 45", 3), ("setting dying_feed_malice no; damage Bo 30", 3)],
)
def test_dying_heroes_count_and_dead_ones_do_not(bout, script, gain):
    assert bout(f"go; go; {script}; malice 0; go").json["malice"] == gain


def test_an_ability_is_paid_for_in_malice(bout):
    table = bout("go Eel; use Undertow Ash roll=17", setup='add "Eel Witch"')
    assert table.json["malice"] == 0
    assert "Malice" in table.refusal("use Undertow Ash granted")


def test_brutal_effectiveness_raises_the_next_potency_and_a_turn_has_one_feature(bout):
    table = bout("malice 9; go; use Brutal", ash="might=2")
    assert "one Malice feature" in table.refusal("use Malicious")
    assert table.do("tier Ash 1 m<2 prone")["Ash"].has("prone")
    assert table.json["malice"] == 6


@pytest.mark.parametrize("strike", ["strike Ash", "attack Ash tiers=3/6/9 keywords=strike roll=5"])
@pytest.mark.parametrize(("spend", "extra"), [(5, 2), (7, 4), (12, 6)])
def test_malicious_strike_adds_up_to_triple_the_highest_score(
    bout, stamina_lost, strike, spend, extra
):
    table = bout(f"malice 12; go; use Malicious spend={spend}; {strike}", orc="might=2")
    assert stamina_lost(table, "Ash") == 3 + extra


def test_malicious_strike_is_not_used_two_rounds_running(bout):
    table = bout("malice 20; go; use Malicious; go; go; go")
    assert "two rounds" in table.refusal("use Malicious")


def test_a_villain_action_follows_anothers_turn_once_a_round_and_once_a_fight(bout):
    table = bout("use Belch", setup=KILN)
    assert table.json["active"] is None
    assert "this round" in table.refusal("use Topple Ash")
    table.do("go Kiln; go; go Orc; go Kiln; go Ash")
    assert "once" in table.refusal("use Belch")
    assert "another creature" in table.do("go Kiln").refusal("use Topple Ash")


def test_end_effect_is_offered_after_the_saves_for_irreducible_damage(bout, stamina_lost):
    table = bout("cond Orc dazed until=save; go; end roll=2", orc="end_effect=5 immunity=damage:3")
    assert not table.do(table.offers[-1])["Orc"].conditions
    assert stamina_lost(table, "Orc") == 5


def test_the_shipped_colossus_is_concealed_by_its_smoke():
    table = Table("steel", 'hero Bo; add "Kiln Colossus"; start first=party; go')
    assert table.do('use "Belch Smoke"')["Kiln"].has("concealed")
