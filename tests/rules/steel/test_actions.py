"""A turn's actions, the common ones, free strikes and opportunity attacks."""

import pytest


@pytest.mark.parametrize(
    ("script", "refused"),
    [
        ("defend; recover; move", "shift"),
        ("recover; recover", "defend"),
        ("move; move", "defend"),
        ("defend", "defend"),
        ("cond Ash dazed; move", "recover"),
        ("tier Orc 1 triggered", "tier Orc 1 triggered"),
    ],
)
def test_one_action_of_each_kind_and_the_main_can_stand_in(bout, script, refused):
    assert "left" in bout(script).refusal(refused)


def test_a_triggered_action_returns_with_the_round(bout, stamina_lost):
    table = bout("tier Orc 1 2 triggered; go; go; go; tier Orc 1 2 triggered")
    assert stamina_lost(table, "Orc") == 4


def test_movement_may_be_split(bout):
    table = bout("move a4; defend", at="a1 l12")
    assert "can move 2" in table.refusal("move a7")


def test_aid_attack_helps_the_next_allys_roll_until_the_aiders_next_turn(bout, net_edges):
    assert net_edges(bout("aid Orc")) == 0
    assert net_edges(bout("aid Orc"), "Orc by=Bo") == 1
    table = bout("aid Orc; strike Orc by=Bo roll=5")
    assert net_edges(table, "Orc by=Bo") == 0
    assert net_edges(bout("aid Orc; go; go; go Ash"), "Orc by=Bo") == 0


def test_defend_is_a_double_bane_until_your_next_turn_unless_you_taunt(bout, net_edges):
    assert net_edges(bout("defend; go"), "Ash") == -2
    table = bout("defend; test Ash might resisting roll=5")
    assert table.roll == (5, "tier 2")
    assert net_edges(bout("defend; cond Orc taunted; go"), "Ash") == 0
    assert not bout("defend; go; go; go Ash")["Ash"].has("defending")


@pytest.mark.parametrize(("dice", "held", "damage"), [(5, False, 0), (12, True, 3), (17, True, 0)])
def test_grab(bout, stamina_lost, dice, held, damage):
    table = bout(f"grab Orc roll={dice}")
    assert table["Orc"].has("grabbed") == held
    assert stamina_lost(table, "Ash") == damage


@pytest.mark.parametrize(
    ("dice", "size", "held", "damage"),
    [(11, 1, True, 0), (12, 1, False, 3), (17, 1, False, 0), (13, 2, True, 0)],
)
def test_escape_grab_has_a_bane_for_the_smaller(bout, stamina_lost, dice, size, held, damage):
    table = bout(f"cond Ash grabbed source=Orc; escape roll={dice}", orc=f"size={size}")
    assert table["Ash"].has("grabbed") == held
    assert stamina_lost(table, "Ash") == damage


@pytest.mark.parametrize("verb", ["grab", "knockback"])
def test_might_2_wrestles_up_to_that_size_and_nobody_wrestles_themselves(bout, verb):
    table = bout(ash="might=1", orc="size=1L")
    assert "too large" in table.refusal(f"{verb} Orc roll=5")
    table = bout(ash="might=2", orc="size=3")
    assert "too large" in table.refusal(f"{verb} Orc roll=5")
    table = bout(f"{verb} Orc roll=5", ash="might=2", orc="size=2")
    assert table.roll == (7, "tier 1")
    assert "attacker" in bout().refusal(f"{verb} Ash roll=5")


@pytest.mark.parametrize(
    ("dice", "size", "cell"), [(5, "1M", "c1"), (12, "1M", "d1"), (17, "1M", "e1"), (5, "1S", "d1")]
)
def test_knockback_pushes_by_tier_and_a_smaller_target_1_more(bout, dice, size, cell):
    table = bout(f"knockback Orc roll={dice}", at="a1 b1", orc=f"size={size}")
    assert table["Orc"].cell == cell


def test_stand_up_helps_yourself_or_a_neighbour(bout):
    table = bout("cond Ash,Bo prone; stand; stand Bo", at="a1 l1 a2")
    assert not table["Ash"].conditions
    assert not table["Bo"].conditions


def test_heal_grants_a_recovery_or_a_save(bout, stamina_lost):
    assert stamina_lost(bout("damage Bo 35; mend Bo"), "Bo") == 25
    table = bout("cond Bo slowed until=save; mend Bo slowed roll=6")
    assert not table["Bo"].conditions


def test_a_charge_moves_and_strikes_for_one_main_action(bout, stamina_lost):
    table = bout("charge Orc f1 roll=12; move f2", at="a1 g1")
    assert stamina_lost(table, "Orc") == 5
    assert "left" in table.refusal("defend")


@pytest.mark.parametrize(
    ("words", "damage"),
    [
        ("roll=5", 4),
        ("roll=10", 7),
        ("roll=15", 9),
        ("ranged roll=5", 4),
        ("ranged roll=10", 6),
        ("ranged roll=15", 8),
    ],
)
def test_a_heros_free_strike_is_rolled(bout, stamina_lost, words, damage):
    table = bout(f"strike Orc {words}", ash="agility=2")
    assert stamina_lost(table, "Orc") == damage


def test_a_monsters_free_strike_is_flat_with_its_signatures_distance_and_type(bout, stamina_lost):
    table = bout(
        "strike Ash by=Eel", at="a1 l12", ash="weakness=lightning:2", setup='add "Eel Witch" at=i1'
    )
    assert stamina_lost(table, "Ash") == 5


def test_leaving_an_enemy_offers_it_a_free_strike(bout, stamina_lost):
    table = bout("move a5", at="a1 b1")
    assert stamina_lost(table.do(table.offers[-1]), "Ash") == 3
    assert table["Ash"].cell == "a5"


@pytest.mark.parametrize(
    ("script", "provokes"),
    [
        ("move b3", False),
        ("shift a2", False),
        ("teleport Ash a5", False),
        ("slide Ash a2", False),
        ("cond Orc dazed; move a2", False),
        ("cond Orc weakened; move a2", False),
        ("cond Orc weakened; cond Ash prone; move a2", True),
        ("setting opportunity_net no; cond Orc weakened; cond Ash prone; move a2", False),
    ],
)
def test_only_willingly_leaving_an_able_enemy_with_no_net_bane_provokes(bout, script, provokes):
    assert ("opportunity" in bout(script, at="b2 c2").reminders) == provokes


def test_a_granted_shift_goes_its_own_distance_and_costs_no_action(bout):
    table = bout("shift a4 squares=3; move a9; defend", at="a1 l1")
    assert table["Ash"].cell == "a9"
