import pytest
from support.table import Table

from fracas.rules.wizards.statline import read_stat_line


@pytest.fixture
def camp():
    return Table(
        "wizards",
        "hero Mira agility=2 wits=1 skills=Wayfaring mastered=Thievery; hero Brand might=2; "
        "hero Pip",
    )


def test_a_check_adds_difficulty_mastery_and_help(camp):
    assert camp.do("check Mira agility daunting thievery helper=Pip roll=12").roll == (
        13,
        "success",
    )
    assert camp.do("check Pip wits favorable Thievery helper=Mira roll=5").reminders == ["help"]


@pytest.mark.parametrize(
    ("contest", "told"),
    [
        ("Brand,Mira might,agility roll=10,11", "Mira wins"),
        ("Brand,Pip might roll=12,13", "Brand wins"),
        ("Brand,Pip might roll=15,17", "Pip wins"),
        ("Brand,Pip might roll=4,6", "Pip wins"),
        ("Brand,Pip might roll=9,11", "deadlock between Brand and Pip"),
        ("Brand,Pip might roll=16,17", "Brand wins"),
        ("Brand,Mira,Pip agility roll=13,12,9", "Mira wins"),
    ],
)
def test_a_contest_goes_by_band_then_total_then_the_raw_dice(camp, contest, told):
    assert told in camp.do(f"contest {contest}").log


def test_first_to_two_keeps_the_score_and_then_starts_afresh(camp):
    logs = [
        camp.do(f"contest Brand,Pip might to=2 roll={dice}").log
        for dice in ("12,5", "5,12", "12,5", "5,12")
    ]
    assert "takes this one: Brand 1, Pip 1" in logs[1]
    assert "Brand wins the contest: Brand 2, Pip 1" in logs[2]
    assert "Brand 0, Pip 1" in logs[3]


def test_a_torch_burns_down_by_exploration_turns(camp):
    assert camp.do("torch 2; explore the hall").reminders == []
    assert "Exploration turn: 2" in camp.do("explore").log
    assert camp.reminders == ["torch"]


def test_the_navigator_rolls_wits_with_the_fitting_skill(camp):
    assert camp.do("travel Mira roll=9; travel Mira hard helper=Pip roll=12").roll == (
        13,
        "success",
    )
    assert "Day of travel: 2" in camp.log


def test_the_quick_array(camp):
    hero = camp.do("quick Isolde presence wits toughness=3 skills=Lore,Riding")["Isolde"]
    assert hero.sheet.presence == 2
    assert hero.sheet.wits == 1
    assert hero.pools["hp"].max == 15
    assert hero.pools["stress"].max == 6
    assert "1 more skill" in camp.log


@pytest.mark.parametrize(
    "line",
    [
        "Bog Troll: 18 · 1 · 0 · +3 (5) · 2",
        "Bog Troll: HP 18 · Defense 1 · Armor 0 · Attack +3 (5) · Speed 2 · smells",
        "Bog Troll: 18 HP, Def 1, Armour 0, Attack +3 (5 damage), Speed 2",
        "| Bog Troll | 18 | 1 | 0 | +3 | 5 | 2 |",
    ],
)
def test_a_stat_line_as_people_write_it(line):
    sheet = read_stat_line(line)
    numbers = (
        sheet.hp,
        sheet.defense,
        sheet.armor,
        sheet.attack,
        sheet.weapons[0].damage,
        sheet.speed,
    )
    assert sheet.name == "Bog Troll"
    assert numbers == (18, 1, 0, 3, 5, 2)


def test_a_stat_lines_special_becomes_rules_where_it_can(camp):
    sheet = camp.do(
        "statline Imp: 3 · 2 · 0 · +1 (1) · 3 · Tiny, Greater, Tough Hide 1, Bane: fire or salt"
    )["Imp"].sheet
    assert sheet.tiny
    assert sheet.tier == "greater"
    assert sheet.hide == 1
    assert sheet.bane == ("fire", "salt")
    assert "A stat line is" in camp.refusal("statline Imp: 3 · 2")


@pytest.mark.parametrize(
    ("special", "traits"),
    [
        ("Bane is fire (or a blessed blade)", {"bane": ("fire", "blessed")}),
        ("Bane: fire, blessed; drifts through walls", {"bane": ("fire", "blessed")}),
        ("Bane: fire, hates the sun", {"bane": ("fire",)}),
        (
            "weakness to crushing, cannot be Frightened",
            {"weakness": ("crushing",), "immune": ("frightened",)},
        ),
        (
            "Resist (fire), Resist (cold), Weakness (acid or salt)",
            {"resist": ("fire", "cold"), "weakness": ("acid", "salt")},
        ),
        (
            "cannot be tripped, knocked back, or Grabbed",
            {"immune": ("prone", "knockback", "grabbed")},
        ),
        ("speaks Common", {"tier": "lesser"}),
    ],
)
def test_a_special_in_the_books_own_ways_of_putting_it(special, traits):
    sheet = read_stat_line(f"Shade: 10 · 4 · 0 · +3 (4 cold) · 3 · {special}")
    assert {name: getattr(sheet, name) for name in traits} == traits
    assert sheet.special == special
    assert sheet.weapons[0].kind == ("cold",)


def test_each_side_of_a_contest_has_its_own_skill_and_modifier(camp):
    log = camp.do("contest Mira,Brand agility,might Thievery,none bonus=0,-2 roll=10,10").log
    assert "= 14" in log
    assert "= 10" in log
    assert "joined by commas" in camp.refusal("contest Mira Brand might")


@pytest.mark.parametrize(
    "line", ["check Pip wits", "check Mira wits helper=Pip", "travel Pip", "contest Mira,Pip wits"]
)
def test_the_dying_do_nothing_between_fights(camp, line):
    assert "cannot act" in camp.do("damage Pip 99").refusal(f"{line} roll=10,10")


def test_a_misspelt_skill_is_not_silently_worth_nothing(camp):
    assert "Did you mean Thievery?" in camp.refusal("check Mira agility Theivery roll=10")


@pytest.mark.parametrize(("level", "hp"), [(0, 8), (3, 20)])
def test_the_quick_array_at_another_level(camp, level, hp):
    assert camp.do(f"quick Bo might wits level={level}").hp("Bo") == hp


@pytest.mark.parametrize(
    ("mode", "pace"),
    [("", "foot: the base"), ("mounted", "twice"), ("sail", "three times"), ("air", "four times")],
)
def test_the_mode_of_travel_sets_the_pace_and_is_no_skill(camp, mode, pace):
    assert pace in camp.do(f"travel Mira {mode} roll=11").log
    assert camp.roll == (13, "success")


def test_a_forced_pace_is_as_hard_as_rough_country(camp):
    assert camp.do("travel Mira mounted Wayfaring forced roll=11").roll == (11, "partial")


def test_every_third_challenge_earns_a_level(camp):
    reminders = [camp.do("challenge the ford").reminders for _ in range(6)]
    assert reminders == [[], [], ["level"], [], [], ["level"]]


def test_gain_changes_the_partys_counters(camp):
    assert camp.do("torch 2; gain Mira torch -2").reminders == ["torch"]


def test_an_advanced_action_is_traded_for_two_skills_and_back(camp):
    sheet = camp.do("give Pip Fortune; trade Pip Fortune Lore,Riding")["Pip"].sheet
    assert sheet.abilities == ()
    assert sheet.skills == ("Lore", "Riding")
    assert camp.do("trade Pip lore,riding")["Pip"].sheet.skills == ()
    assert camp.reminders == ["trade"]


@pytest.mark.parametrize(
    "terms", ["Fortune Lore", "Fortune Lore,Lore", "Fortune Lore,Thievery", "Wayfaring,Wayfaring"]
)
def test_an_uneven_trade_is_refused(camp, terms):
    assert camp.do("give Mira Fortune").refusal(f"trade Mira {terms}")


@pytest.mark.parametrize(
    ("level", "wanted"), [(0, "a weapon:"), (1, "a weapon and two Advanced Actions:")]
)
def test_a_quick_hero_with_three_skills_is_reminded_only_of_the_rest(camp, level, wanted):
    camp.do(f"quick Bo might wits level={level} skills=Lore,Riding,Stealth")
    assert f"Bo still takes {wanted}" in camp.log


def test_advanced_actions_come_with_level_1(camp):
    assert "Advanced Action" not in camp.do("quick Bo might wits level=0").log
    assert "two Advanced Actions" in camp.do("level Bo").log


@pytest.mark.parametrize("name", ["Brand", "Mira", "Tobin", "Wren"])
def test_the_shipped_heroes_fit_the_quick_array(name):
    sheet = Table("wizards", f"add {name}")[name].sheet
    attributes = [sheet.might, sheet.agility, sheet.wits, sheet.presence]
    assert sorted(each or 0 for each in attributes) == [0, 0, 1, 2]
    assert len(sheet.skills) == 3
    assert len(sheet.abilities) == 2


@pytest.mark.parametrize(
    ("special", "traits"),
    [
        ("hunts in a pack, +1 when it outnumbers its prey", {"pack": True}),
        ("carries a pack of cards", {"pack": False}),
        ("Dire tier, Might +4, Wits −1", {"tier": "dire", "might": 4, "wits": -1}),
        ("Weakness: fire, Might +4", {"weakness": ("fire",), "might": 4}),
        ("Might +2 when angry", {"might": None}),
        ("its Tough Hide stops common blows (−3 damage)", {"hide": 3}),
    ],
)
def test_a_special_gives_a_pack_a_tier_attributes_and_a_hide(special, traits):
    sheet = read_stat_line(f"Beast: 10 · 4 · 0 · +3 (4) · 3 · {special}")
    assert {name: getattr(sheet, name) for name in traits} == traits


def test_a_special_gives_the_ogres_fists_and_rock():
    special = (
        "two fists each activation (or hurls a rock); a solid hit knocks you Prone, "
        "and a critical also knocks you back"
    )
    typed = read_stat_line(f"Ogre: 36 · 1 · 0 · +3 (5) · 2 · {special}")
    assert typed.weapons == Table("wizards", "add Ogre")["Ogre"].sheet.weapons


def test_a_special_of_which_nothing_is_read_says_so(camp):
    assert "applies nothing" in camp.do("statline Imp: 3 · 2 · 0 · +1 (1) · 3 · smells").log
