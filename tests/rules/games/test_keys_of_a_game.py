"""Each key of a game file, in a small game that uses it."""

import pytest
from support.games import game, table_of
from support.in_process import fracas, fracas_json

BARROW = """name = "Barrow"
like = "plain"       # whatever is left out is as in this game file
order = "sides"      # they alternate; or "initiative"
stats = ["guard"]    # further numbers on a stat block
pools = ["luck"]     # further pools, each filled from the field of its name

[conditions.burning]
text = "1 fire as its turn starts"
rules = [{ on = "turn start", do = "damage self 1 fire" }]
"""


def pair(text, ash="", orc="", then="", like="plain"):
    """Return a fight of a small game, in Ash's turn."""
    script = f"hero Ash hp=20 init=9 {ash}; foe Orc hp=20 init=3 {orc}; start; go; {then}"
    return table_of(game(text, like), script)


def test_barrow(home):
    (home / "games").mkdir(parents=True)
    (home / "games/barrow.toml").write_text(BARROW, "utf-8")
    script = (
        "hero Ash hp=9 guard=2 luck=3;hero Bo hp=9;foe Wight hp=9;cond Wight burning;start;go Bo;go"
    )
    fight = fracas_json("run", home / "f.toml", "--system", "barrow", script=script)
    ash, _, wight = fight["combatants"]
    assert (fight["system"], fight["active"], fight["next_side"]) == ("barrow", "Wight", "party")
    assert (ash["pools"]["luck"], wight["pools"]["hp"]["now"]) == ({"now": 3, "max": 3}, 8)
    (home / "games/barrow.toml").unlink()
    assert "HP 7/9" in fracas("run", home / "f.toml", script="go;go;go").stdout


def test_the_side_that_is_named_opens_every_round():
    table = table_of(game('order = "sides"'), "hero Ash; foe Orc; start first=foes")
    assert [table.do("go").json["active"] for _ in range(4)] == ["Orc", "Ash", "Orc", "Ash"]


def test_initiative_has_its_own_dice_and_need_not_be_shared():
    rules = game('stats = ["wit"]\ninitiative = { dice = "2d6", adds = "wit", shared = false }')
    table = table_of(rules, "foe Rat x2 wit=2")
    table.refusal("start roll=13,2")
    assert [each["init"] for each in table.do("start roll=12,2").json["combatants"]] == [14, 4]


def test_surprise_is_only_a_reminder_unless_the_game_says_more():
    assert table_of(game(""), "foe Orc; start surprised=foes roll=4").reminders == ["surprise"]


@pytest.mark.parametrize(("die", "result"), [(8, "miss"), (9, "hit")])
def test_an_attack_adds_stats_against_one_that_is_a_word_of_pythons(die, result):
    text = 'stats = ["atk", "def"]\nattack = { adds = ["atk"], against = "def" }'
    table = pair(text, "atk=3", "def=11", f"set Orc def=12; attack Orc roll={die}")
    assert table.roll == (die + 3, result)


@pytest.mark.parametrize(
    ("dice", "result", "hp"), [(6, "miss", 20), (7, "partial", 18), (10, "hit", 15)]
)
def test_a_fixed_mark_with_partial_hits(dice, result, hp):
    text = 'attack = { dice = "2d6", against = 10, partial = 3 }'
    table = pair(text, "damage=5", then=f"attack Orc roll={dice}")
    assert (table.roll[1], table.hp("Orc")) == (result, hp)


@pytest.mark.parametrize(
    ("words", "result"),
    [
        ("roll=45", "hit"),
        ("roll=46", "miss"),
        ("+10 roll=55", "hit"),
        ("advantage roll=80,30", "hit"),
        ("disadvantage roll=80,30", "miss"),
        ("roll=1", "critical"),
        ("+90 roll=100", "miss"),
    ],
)
def test_rolling_under(words, result):
    text = """stats = ["skill"]
attack = { dice = "d100", under = "skill", criticals = [1], misses = [100] }"""
    assert pair(text, "skill=45", then=f"attack Orc {words}").roll[1] == result


@pytest.mark.parametrize(
    ("rule", "dice", "dealt"),
    [
        ("double dice", "20,9", 11),
        ("double", "20,3", 10),
        ("maximum", "20", 8),
        ("nothing", "20,3", 5),
    ],
)
def test_what_a_critical_does(rule, dice, dealt):
    text = f'attack = {{ criticals = [20], critical = "{rule}" }}'
    assert pair(text, "damage=1d6+2", then=f"attack Orc roll={dice}").hp("Orc") == 20 - dealt


@pytest.mark.parametrize(("die", "hp"), [(5, 17), (1, 20)])
def test_with_no_attack_roll_every_attack_hits_and_armor_comes_off(die, hp):
    text = 'stats = ["armor"]\nattack = { dice = "none" }\ndamage = { armor = "armor" }'
    table = pair(text, "damage=1d6", "armor=2", f"attack Orc roll={die}")
    assert table.hp("Orc") == hp
    assert table.do("damage Orc 3 raw").hp("Orc") == hp - 3


@pytest.mark.parametrize(("die", "result"), [(12, "saved"), (13, "failed")])
def test_a_save_under_a_score(die, result):
    text = 'scores = { names = ["will"] }\nsave = { under = true }'
    assert pair(text, "will=12", then=f"save Ash will roll={die}").roll == (die, result)


def test_a_games_own_dc_also_ends_a_condition():
    table = pair('save = { dice = "d6", dc = 5 }', then="cond Ash dazed until=save; go roll=4")
    assert table["Ash"].has("dazed")
    assert not table.do("go; go roll=5")["Ash"].has("dazed")


def test_with_no_dc_the_gm_is_reminded_of_the_save():
    assert pair("", then="cond Ash dazed until=save; go").reminders == ["save ends"]


def test_a_pool_pays_for_a_trigger_and_a_rest_fills_it():
    dodge = 'trigger Ash Dodge on="would take damage" optional cost=luck:2 do=halve'
    table = pair('pools = ["luck"]', "luck=3", then=f"{dodge}; damage Ash 8; take Dodge")
    assert (table.hp("Ash"), table.pool("Ash", "luck")) == (16, 1)
    assert table.do("damage Ash 8").offers == []
    assert table.do("rest").pool("Ash", "luck") == 3


def test_health_has_a_name_and_a_word_for_half():
    table = pair('health = { name = "Grit", half = "winded" }', then="damage Ash 10")
    assert "Grit 10/20" in table.log
    assert "winded" in [each.label for each in table.fight.system.gauges(table.state, table["Ash"])]


def test_what_happens_at_0():
    text = 'zero = { hero = "dead", foe = "out", condition = "limp" }\n[conditions.limp]'
    table = pair(text, then="damage Ash,Orc 20")
    assert (table["Ash"].status, table["Orc"].status) == ("dead", "out")
    assert table["Orc"].has("limp")
    assert table.do("heal Orc 1")["Orc"].conditions == []


def test_death_saves_have_their_own_dice_and_counts():
    text = """zero = { foe = "dying" }
death_saves = { dice = "d6", dc = 4, successes = 1, failures = 2 }"""
    assert pair(text, then="damage Orc 20; go roll=4")["Orc"].status == "stable"
    assert pair(text, then="damage Orc 20; go roll=3; go; go roll=1")["Orc"].status == "dead"


def test_a_condition_has_modifiers_and_the_triggers_of_what_it_includes():
    text = """[conditions.bleeding]
rules = [{ on = "turn end", do = "damage self 2" }]
[conditions.maimed]
includes = ["bleeding"]
modifiers = [{ attacks = -2, ac = -3 }, { damage = -1, if = ["melee"] }]"""
    table = pair(text, "damage=4", then="cond Ash maimed; attack Orc roll=12")
    assert (table.roll, table.hp("Orc")) == ((10, "hit"), 17)
    assert (table.do("go; attack Ash roll=7").roll[1], table.hp("Ash")) == ("hit", 18)


def test_a_game_changes_one_key_of_a_table_and_drops_a_condition():
    text = "attack = { criticals = [19, 20] }\nconditions = { blinded = false }"
    table = pair(text, like="fifth", then="cond Ash blinded; attack Orc roll=19")
    assert table.roll[1] == "critical"
    assert table.do("attack Orc +20 roll=1").roll[1] == "miss"


def test_none_takes_away_a_whole_table():
    table = pair('death_saves = "none"', like="fifth", then="damage Ash 20; go; go")
    assert (table.json["active"], table["Ash"].status) == ("Ash", "dying")


def test_distances_are_in_the_games_units():
    rules = game('map = { unit = "m", cell = 2, speed = 6 }')
    table = table_of(rules, "map 9x1; hero Ash 9 at=a1; foe Orc 1 at=i1; start; go")
    table.refusal("move e1")
    assert "10 m away" in table.do("move d1").refusal("attack Orc")


def test_a_game_without_the_rules_limits_nothing():
    table = pair("", then="attack Ash by=Orc roll=2; attack Ash by=Orc roll=2")
    assert "no rule for cover" in table.refusal("attack Orc cover")
    assert "no field" in table.refusal("set Orc resist=fire")


@pytest.mark.parametrize(
    ("xp", "band"),
    [(200, "Low"), (201, "Moderate"), (300, "Moderate"), (500, "High"), (501, "over High")],
)
def test_difficulty_adds_each_heros_own_budget(xp, band):
    table = table_of(game("", "fifth"), f"hero Al level=1; hero Bo level=3; foe Orc xp={xp}")
    assert table.fight.system.difficulty(table.state) == f"{band} ({xp} XP)"
