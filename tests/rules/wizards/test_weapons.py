"""Keywords, several weapons, and thrown gear."""

import pytest
from support.table import Table


@pytest.mark.parametrize(("keywords", "total"), [("reach", 9), ("two-handed", 10), ("heavy", 10)])
def test_a_shield_needs_a_free_hand(duel, keywords, total):
    assert (
        duel("attack Ash roll=10", ash=f"shield keywords={keywords}", first="Orc").roll[0] == total
    )


def test_a_heavy_weapon_strikes_once_an_activation(duel):
    table = duel("attack Orc roll=5", ash="keywords=heavy")
    assert "Heavy" in table.refusal("attack Orc roll=13")
    assert table.do("go; go; attack Orc roll=13").hp("Orc") == 26


@pytest.mark.parametrize(
    ("dice", "orc", "conditions"),
    [(12, "", []), (13, "", ["prone"]), (18, "", ["prone"]), (13, "immune=prone", ["staggered"])],
)
def test_a_heavy_weapons_clean_hit_fells_or_staggers(duel, dice, orc, conditions):
    assert (
        duel(f"attack Orc roll={dice}", ash="keywords=heavy", orc=orc)["Orc"].conditions
        == conditions
    )


def test_all_out_trades_two_on_the_roll_for_two_damage(duel):
    table = duel("attack Orc allout roll=15", ash="keywords=heavy")
    assert table.roll[0] == 13
    assert table.hp("Orc") == 24


def test_an_advanced_action_may_be_swung_all_out(duel):
    table = duel(
        "attack Orc with=Backstab allout roll=15", ash="keywords=heavy", setup="give Ash Backstab"
    )
    assert table.roll[0] == 13
    assert table.hp("Orc") == 21


@pytest.mark.parametrize("flag", ["allout", "sweep", "allout with=Backstab"])
def test_only_a_heavy_weapon_sweeps_or_swings_all_out(duel, flag):
    assert "Heavy" in duel(setup="give Ash Backstab").refusal(f"attack Orc {flag} roll=13")


def test_a_sweep_is_two_actions_and_one_roll_against_each_defense(duel):
    table = duel(
        "attack Orc,Elf sweep roll=13", ash="keywords=heavy", setup="foe Elf hp=30 defense=2"
    )
    assert table.hp("Orc") == 26
    assert table.hp("Elf") == 27
    assert table.pool("Ash", "actions") == 1


def test_a_quick_weapon_attacks_twice_for_one_action(duel):
    table = duel(
        "attack Orc roll=13; attack Elf roll=13", ash="keywords=quick", setup="foe Elf hp=30"
    )
    assert table.roll[0] == 11
    assert table.hp("Orc") == 26
    assert table.hp("Elf") == 27
    assert table.pool("Ash", "actions") == 2
    assert table.do("attack Orc roll=5").pool("Ash", "actions") == 1


def test_a_quick_weapons_second_attack_may_follow_the_last_action(duel):
    table = duel("move; move; attack Orc roll=5; attack Orc roll=5", ash="keywords=quick")
    assert "no actions left" in table.refusal("attack Orc roll=5")


def test_bare_hands_deal_two_and_are_quick():
    table = Table(
        "wizards", "hero Ash; foe Orc hp=30; start; go; attack Orc roll=13; attack Orc roll=15"
    )
    assert table.hp("Orc") == 26
    assert table.pool("Ash", "actions") == 2


def test_an_improvised_weapon_deals_two_and_is_not_quick(duel):
    table = duel("attack Orc with=Improvised roll=13; attack Orc with=Improvised roll=15")
    assert table.hp("Orc") == 26
    assert table.pool("Ash", "actions") == 1
    assert table.pool("Ash", "stress") == 0


@pytest.mark.parametrize(("weapon", "hp", "stress"), [("keywords=thrown", 26, 0), ("", 28, 1)])
def test_hurling_is_a_shoot_and_tires_unless_the_weapon_is_thrown(duel, weapon, hp, stress):
    table = duel("attack Orc throw roll=12", ash=f"agility=1 might=3 {weapon}")
    assert table.roll[0] == 13
    assert table.hp("Orc") == hp
    assert table.pool("Ash", "stress") == stress


def test_a_thrown_weapon_kept_in_hand_strikes(duel):
    assert duel("attack Orc roll=10", ash="agility=1 might=3 keywords=thrown").roll[0] == 13


def test_reloading_takes_its_actions_and_may_span_activations(duel):
    table = duel("move; attack Orc roll=13; reload; go; go", ash="range=medium reload=2")
    assert "1 more action" in table.refusal("attack Orc roll=13")
    table.do("reload; attack Orc roll=13")
    assert table.hp("Orc") == 22
    assert table.pool("Ash", "actions") == 1


def test_a_loaded_weapon_needs_no_reloading(duel):
    assert "nothing" in duel(ash="reload=2").refusal("reload")


def test_a_weapon_may_name_its_attribute(duel):
    table = duel(
        "attack Orc with=Wand roll=10", ash="wits=3", setup="arm Ash Wand damage=3 attribute=wits"
    )
    assert table.roll[0] == 13
    assert table.hp("Orc") == 27


@pytest.mark.parametrize("script", ["draw Axe; attack Orc roll=13", "attack Orc with=Axe roll=13"])
def test_another_weapon_takes_an_action_to_draw_and_stays_in_hand(duel, script):
    table = duel(script, setup="arm Ash Axe damage=3")
    assert table.hp("Orc") == 27
    assert table.pool("Ash", "actions") == 1
    assert table.do("attack Orc roll=15").hp("Orc") == 24


def test_the_off_hand_strikes_for_its_own_action_at_the_penalty(duel):
    table = duel("attack Orc roll=5; attack Orc offhand roll=15", setup="arm Ash Axe damage=3")
    assert table.roll[0] == 13
    assert table.hp("Orc") == 27
    assert table.pool("Ash", "actions") == 1


@pytest.mark.parametrize("ash", ["shield", "keywords=two-handed"])
def test_the_off_hand_must_be_free(duel, ash):
    table = duel("attack Orc roll=5", ash=ash, setup="arm Ash Axe damage=3")
    assert "no hand free" in table.refusal("attack Orc offhand roll=15")


@pytest.mark.parametrize(("armor", "spaces"), [(1, 2), (2, 1)])
def test_heavy_armor_takes_one_off_speed(duel, armor, spaces):
    assert f"up to {spaces}" in duel("move", ash=f"armor={armor}").log


@pytest.mark.parametrize(("dice", "conditions"), [(8, []), (9, ["entangled"])])
def test_a_net_entangles_without_damage_and_is_spent(duel, dice, conditions):
    table = duel(f"attack Orc with=Net roll={dice}", setup="give Ash Net")
    assert table["Orc"].conditions == conditions
    assert table.hp("Orc") == 30
    assert "no Net left" in table.refusal("attack Orc with=Net roll=13")


def test_one_net_catches_up_to_four(duel):
    table = duel(setup="give Ash Net; foe Imp x4")
    imps = ",".join(f'"Imp {number}"' for number in range(1, 5))
    assert "at most 4" in table.refusal(f"attack Orc,{imps} with=Net roll=13")
    table.do(f"attack {imps} with=Net roll=13")
    assert all(table[f"Imp {number}"].has("entangled") for number in range(1, 5))


def test_caltrops_slow_with_no_roll_and_are_no_attack(duel):
    table = duel("attack Orc with=Caltrops", setup="give Ash Caltrops")
    assert table["Orc"].conditions == ["slowed"]
    assert table.hp("Orc") == 30
    assert table.pool("Ash", "actions") == 2
    assert table.do("attack Orc roll=10").roll[0] == 10
