"""Initiative, and what a turn of 5E holds."""

import pytest
from support.games import SWORD, against, duel, field
from support.table import Table

CLAWS = """abilities = [
  { name = "Multiattack", makes = ["Bite", "Claw", "Claw"] },
  { name = "Bite", bonus = 5, reach = 10, damage = ["6 piercing"] },
  { name = "Claw", bonus = 5, damage = ["2 slashing"] },
  { name = "Hiss", usage = "bonus", text = "It hisses." },
  { name = "Roar", text = "It roars." },
  { name = "Spit", recharge = 5, damage = ["1 acid"] },
  { name = "Glow", uses = 2, usage = "free", text = "It glows." },
]"""
LEGEND = """
legendary = 3
legendary_resistance = 1
abilities = [
  { name = "Claw", bonus = 5, damage = ["2 slashing"] },
  { name = "Swipe", usage = "legendary", makes = ["Claw"] },
  { name = "Quake", usage = "legendary", cost = 2, damage = ["3 thunder"] },
  { name = "Leer", usage = "legendary", once_a_round = true, text = "It leers." },
]"""


def counts(table):
    return {each["name"]: each["init"] for each in table.json["combatants"]}


def turns(table, count):
    return [table.do("go").json["active"] for _ in range(count)]


def test_initiative_adds_the_printed_bonus_or_else_dexterity():
    table = Table("fifth", "hero Mira dex=15; foe Orc dex=18 init_bonus=-1; foe Ooze dex=7")
    assert counts(table.do("start roll=10,10,10")) == {"Mira": 12, "Orc": 9, "Ooze": 8}


def test_those_added_by_one_command_share_a_roll():
    table = Table("fifth", "foe Rat x2; foe Bat; start roll=4,15; foe Imp x2 roll=9")
    assert counts(table) == {"Rat 1": 4, "Rat 2": 4, "Bat": 15, "Imp 1": 9, "Imp 2": 9}


def test_ties_go_to_the_higher_bonus_and_then_by_the_roster_in_every_round():
    table = Table("fifth", "hero Al 9; hero Bo 9 dex=14; foe Cy 9; start")
    assert turns(table, 6) == ["Bo", "Al", "Cy"] * 2


def test_surprise_is_disadvantage_on_initiative_and_a_typed_count_stands():
    table = Table("fifth", "hero Mira; foe Orc; foe Imp 19; start surprised=foes roll=8,17,3")
    assert counts(table) == {"Mira": 8, "Orc": 3, "Imp": 19}
    assert turns(table, 3) == ["Imp", "Mira", "Orc"]


@pytest.mark.parametrize(
    ("condition", "dice", "count"),
    [
        ("invisible", "4,15", 15),
        ("incapacitated", "4,15", 4),
        ("stunned", "15,4", 4),
        ("poisoned", "15,4", 4),
        ("exhaustion 2", "15", 11),
    ],
)
def test_conditions_change_initiative(condition, dice, count):
    table = Table("fifth", f"hero Mira; cond Mira {condition}; start roll={dice}")
    assert counts(table) == {"Mira": count}


def test_a_late_arrival_slots_in_or_waits_for_the_next_round():
    table = duel(then="foe Early 20; foe Late 10")
    assert turns(table, 4) == ["Late", "Brute", "Early", "Mira"]


def test_the_gone_lose_their_turns_and_the_helpless_keep_theirs():
    table = Table("fifth", "hero Al 9 hp=5; hero Bo 8 hp=5; foe Cy 7; foe Di 6; foe Ed 5 hp=1")
    table.do("start; set Al hp=0 status=stable; cond Bo stunned")
    table.do("flee Cy; surrender Di; damage Ed 1")
    assert turns(table, 3) == ["Al", "Bo", "Al"]


def test_a_turn_holds_one_action_and_one_bonus_action():
    table = against(CLAWS, "use Roar; use Hiss")
    assert "used its action" in table.refusal("use Roar")
    assert "used its bonus action" in table.refusal("use Hiss")
    assert "uses Roar" in table.do("go; go; go; use Roar").log


def test_what_is_left_of_a_multiattack_is_shown_and_no_attack_is_one_too_many():
    table = against(CLAWS, "attack Mira with=Claw roll=10")
    assert table.fight.system.headline(table.state) == "(Bite, Claw)"
    table.do("attack Mira with=Bite roll=10; attack Mira with=Claw roll=10")
    assert table.fight.system.headline(table.state) == ""
    assert table.do("attack Mira with=Bite roll=10").hp("Mira") == 30 - 2 - 6 - 2 - 6


def test_a_whole_multiattack_goes_round_its_targets():
    table = against(CLAWS, "use Multiattack Mira,Bram roll=10,10,10")
    assert (table.hp("Mira"), table.hp("Bram")) == (30 - 6 - 2, 30 - 2)


def test_an_attack_out_of_turn_spends_the_reaction_until_its_own_turn_starts():
    table = duel(then="attack Mira by=Brute roll=2")
    assert "used its reaction" in table.refusal("attack Mira by=Brute roll=2")
    assert table.do("go; go; attack Mira by=Brute roll=2").roll == (2, "miss")


def test_leaving_reach_invites_one_attack_for_the_reaction():
    table = field(brute="at=d3 damage=4", then="move a3")
    table.do('take "Opportunity attack" roll=15')
    assert table.hp("Mira") == 26
    assert "used its reaction" in table.refusal("attack Mira by=Brute roll=2")


@pytest.mark.parametrize(
    "script",
    [
        "move c2",
        "disengage; move a3",
        "slide Mira a3",
        "cond Brute stunned; move a3",
        "cond Brute blinded; move a3",
        "cond Mira invisible; move a3",
    ],
)
def test_nothing_else_invites_one(script):
    assert not any("Opportunity" in line for line in field(then=script).offers)


def test_a_recharge_is_rolled_only_while_it_is_spent():
    table = against(CLAWS, "go; go; go; use Spit Mira; go; go; go roll=4")
    assert "not recharged" in table.refusal("use Spit Mira")
    assert table.do("go; go; go roll=5; use Spit Mira").hp("Mira") == 28


def test_uses_are_counted():
    assert "none is left" in against(CLAWS, "use Glow; use Glow").refusal("use Glow")


def legendary_offers(table):
    return [line.split()[1] for line in table.offers if line.startswith("use ")]


def test_a_legendary_action_is_offered_as_each_other_turn_ends():
    table = against(LEGEND, "go")
    assert legendary_offers(table) == []
    assert legendary_offers(table.do("go")) == ["Swipe", "Quake", "Leer"]
    assert legendary_offers(table.do("use Quake Mira")) == []
    assert legendary_offers(table.do("end")) == ["Swipe", "Leer"]


def test_legendary_uses_run_out_spare_the_reaction_and_are_refilled():
    table = against(LEGEND, "go; use Quake Mira; use Swipe Mira roll=10")
    assert "has 0" in table.refusal("use Leer")
    assert table.do("attack Mira by=Beast roll=10").hp("Mira") == 30 - 3 - 2 - 2
    assert table.do("go; go").pool("Beast", "legendary") == 3


def test_an_action_that_is_once_a_round_waits_for_its_owners_turn():
    table = against(LEGEND, "go; use Leer; go")
    assert "is spent until" in table.refusal("use Leer")
    assert "uses Leer" in table.do("go; go; use Leer").log


def test_the_incapacitated_take_no_legendary_action():
    table = against(LEGEND, "go; cond Beast stunned; go")
    assert legendary_offers(table) == []
    assert "cannot act" in table.refusal("use Leer")


def test_legendary_resistance_is_offered_after_a_failure_while_it_lasts():
    table = against(LEGEND, "go; save Beast wis dc=15 gives=stunned roll=3")
    assert table["Beast"].has("stunned")
    table.do('take "Legendary Resistance"')
    assert table.roll == (3, "saved")
    assert not table["Beast"].has("stunned")
    assert table.do("save Beast wis dc=15 roll=3").offers == []


def test_a_parry_turns_a_hit_into_a_miss_for_the_reaction():
    table = duel(then='trigger Brute Block on="would be hit" optional cost=reaction do="parry 3"')
    table.do(f"attack Brute {SWORD} roll=10,4; take Block")
    assert (table.roll, table.hp("Brute")) == ((15, "miss"), 60)
    assert "take Block" not in table.do(f"attack Brute {SWORD} roll=10,4").offers


def test_speed_is_spent_over_several_moves_and_rough_ground_costs_double():
    table = field(brute="at=z9", then="terrain difficult d1:d9; move e3; move h3")
    table.refusal("move i3")
    assert table.do("dash; move n3")["Mira"].cell == "n3"
