"""Reading 5E stat blocks, and playing what was read. All the creatures are our own."""

import pytest
from support.fifth_blocks import NEWER, OLDER
from support.renderings import RENDERINGS
from support.table import Table

from fracas.content.importers import read_text
from fracas.rules.core.language.lookups import StatBlocks

HEAD = """Newt
Small beast, unaligned
Armor Class 10
Hit Points 20 (8d4)
Speed 20 ft.
STR DEX CON INT WIS CHA
10 (+0) 10 (+0) 10 (+0) 10 (+0) 10 (+0) 10 (+0)
Challenge 1 (200 XP)
"""
NIP = "Nip. Melee Attack Roll: +4, reach 5 ft. Hit: "


def read(text):
    """Return the one stat block in a text, and the warnings."""
    problems = []
    (sheet,) = read_text(text, "fifth", problems)["fifth"]
    return sheet, " ".join(problems)


def action(text):
    """Return the last action of a newt that has these."""
    return read(f"{HEAD}Actions\n{text}")[0].abilities[-1]


def fight(text):
    """Return a fight in which the creature, called Foe, begins its turn before Mira's."""
    sheet, _ = read(text)
    table = Table("fifth", "hero Mira hp=50 ac=10 init=5")
    table.fight.shelf = StatBlocks((sheet,))
    return table.do(f'add "{sheet.name}" init=9; set "{sheet.name}" name=Foe; start; go')


def test_the_head_of_2014():
    sheet, problems = read(OLDER)
    assert (sheet.name, sheet.size, sheet.role) == ("Bog Strider", "large", "monstrosity")
    assert (sheet.ac, sheet.hp, sheet.speed, sheet.challenge, sheet.xp) == (14, 45, 40, "2", 450)
    assert (sheet.str, sheet.int, sheet.cha, sheet.saves) == (16, 3, 6, {"con": 4})
    assert (sheet.resist, sheet.immune) == (("cold",), ("prone",))
    assert not problems


def test_the_head_of_2024():
    sheet, problems = read(NEWER)
    assert (sheet.ac, sheet.hp, sheet.init_bonus, sheet.xp) == (16, 60, 4, 1800)
    assert (sheet.dex, sheet.wis, sheet.saves) == (9, 10, {"dex": 2})
    assert sheet.immune == ("fire", "poison", "charmed", "poisoned")
    assert (sheet.legendary, sheet.legendary_resistance) == (2, 2)
    assert not problems


@pytest.mark.parametrize("render", RENDERINGS)
@pytest.mark.parametrize("text", [OLDER, NEWER], ids=["2014", "2024"])
def test_every_rendering_gives_the_same_stat_block(text, render):
    assert read(render(text)) == read(text)


def test_several_stat_blocks_are_parted_by_their_heads():
    text = f"# Marsh\n\nSome words.\n\n## Birds\n\n{OLDER}\n## Made Things\n\n{NEWER}"
    assert read_text(text, "fifth", [])["fifth"] == [read(OLDER)[0], read(NEWER)[0]]


def test_a_qualified_defence_is_recalled_and_not_applied():
    table = fight(OLDER).do("damage Foe 10 slashing")
    assert table.hp("Foe") == 35
    assert "nonmagical" in table.log


def test_a_multiattack_makes_its_attacks_and_a_hit_holds_its_save():
    table = fight(OLDER).do("use Multiattack Mira roll=10,4,11,10,2,10,3")
    assert table.hp("Mira") == 50 - 7 - 5 - 6
    assert table["Mira"].has("poisoned")
    table.do("go; end roll=12")
    assert not table["Mira"].has("poisoned")


def test_a_save_halves_a_spray_that_must_then_recharge():
    table = fight(OLDER).do("use Silt Mira roll=12,11")
    assert table.hp("Mira") == 45
    assert "not recharged" in table.do("go; go roll=4").refusal("use Silt Mira roll=1,3")


def test_fire_stops_regeneration_for_one_turn():
    table = fight(OLDER).do("go; damage Foe 20 fire; go")
    assert table.hp("Foe") == 25
    assert table.do("go; go").hp("Foe") == 29


def test_a_parry_is_offered_and_turns_a_hit():
    table = fight(OLDER).do("go; attack Foe bonus=0 damage=5 roll=15")
    assert table.hp("Foe") == 40
    (offer,) = (each for each in table.json["offers"] if "Wing Guard" in each["label"])
    assert table.do(offer["command"]).hp("Foe") == 45


def test_a_hold_restrains_until_the_grapple_ends():
    table = fight(NEWER).do("attack Mira with=Hook roll=10,4")
    assert table.hp("Mira") == 43
    assert table["Mira"].has("restrained")
    assert not table.do("clear Mira grappled")["Mira"].has("restrained")


def test_a_target_that_is_too_big_is_not_held():
    table = fight(NEWER).do("set Mira size=large; attack Mira with=Hook advantage roll=3,10,4,2")
    assert table.hp("Mira") == 41
    assert not table["Mira"].effects


def test_a_condition_lasts_until_the_turn_that_was_named():
    table = fight(NEWER).do("use Glare Mira roll=13,9; go; end")
    assert table["Mira"].has("blinded")
    assert not table.do("go")["Mira"].has("blinded")


def test_a_legendary_action_attacks_once_a_round():
    table = fight(NEWER).do("go; end; use Snag Mira roll=10,4")
    assert table.hp("Mira") == 43
    assert "spent" in table.refusal("use Snag Mira roll=10,10,4,1")


def test_a_burst_goes_off_as_it_dies():
    table = fight(NEWER).do("map 9x9; place Foe c3; place Mira e3; damage Foe 60 roll=5,7,2")
    assert table.hp("Mira") == 41


def test_harm_goes_on_while_its_condition_does():
    text = (
        f"{HEAD}{NIP}1 Piercing damage, and the target has the Poisoned condition. While Poisoned,"
        " the target takes 3 (1d6) Poison damage at the start of each of its turns."
    )
    assert fight(text).do("attack Mira roll=10; go roll=5").hp("Mira") == 44


def test_a_charge_is_only_offered():
    table = fight(
        f"{HEAD}{NIP}1 Piercing damage. If the newt moved 15+ feet straight toward it immediately"
        " before the hit, the target has the Prone condition."
    ).do("attack Mira roll=10")
    assert not table["Mira"].has("prone")
    (offer,) = (each for each in table.json["offers"] if "charged 15 ft" in each["label"])
    assert table.do(offer["command"])["Mira"].has("prone")


@pytest.mark.parametrize(
    ("hit", "parts"),
    [
        ("1 Piercing damage.", ["1 piercing"]),
        ("2d4+1 cold damage plus 3 (1d6) fire damage.", ["2d4+1 cold", "1d6 fire"]),
        ("4 1d6 + 1) acid damage.", ["1d6+1 acid"]),
        ("2 (1d6 − 1) blud-\ngeoning damage.", ["1d6-1 bludgeoning"]),
        (
            "5 (2d4) Cold damage, or 2 (1d4) Cold damage if the newt is Bloodied.",
            ["2d4 cold unless self:bloodied", "1d4 cold if self:bloodied"],
        ),
    ],
)
def test_damage(hit, parts):
    nip = action(NIP + hit)
    assert list(nip.damage) == parts
    assert not nip.by_hand


@pytest.mark.parametrize(
    "rest",
    [
        ", plus 7 (2d6) Fire damage if the moon is full.",
        ", or 7 (2d6) Cold damage if it is raining.",
        ". If the target is wet, it has the Prone condition.",
        ". The target has the Stunned condition until someone sneezes.",
        ". The target has the Prone condition and forgets its name.",
        ". The target has the Blinded condition. This effect lasts until dawn.",
        ". If the target is wet, it must succeed on a DC 9 Wisdom saving throw or be stunned.",
    ],
)
def test_a_sentence_that_is_not_all_understood_is_only_shown(rest):
    nip = action(f"{NIP}3 (1d6) Cold damage{rest}")
    assert (nip.damage, nip.riders, nip.save) == (("1d6 cold",), (), "")
    assert nip.by_hand.endswith(rest[2:])


@pytest.mark.parametrize(
    ("where", "area", "distance"),
    [
        ("each creature in a 30-foot Cone", "cone:6", None),
        ("each creature in a 40-foot-long, 10-foot-wide Line", "line:8x2", None),
        ("each creature within 15 feet of the newt", "burst:3", None),
        ("each creature in a 10-foot-radius Sphere around a point within 60 feet", "cube:4", 60),
        ("one creature within 30 feet", "", 30),
    ],
)
def test_areas(where, area, distance):
    croak = action(f"Croak. Wisdom Saving Throw: DC 9, {where}. Failure: 2 Thunder damage.")
    assert (croak.area, croak.range) == (area, distance)


@pytest.mark.parametrize(
    ("words", "makes"),
    [
        ("makes two Nip attacks and uses Croak if available", "Nip Nip Croak"),
        ("makes two attacks, using Nip or Spit in any combination", "Nip|Spit Nip|Spit"),
        ("makes two melee attacks", "Nip Nip"),
        ("can use its Croak. It then makes one attack with its spit", "Croak Spit"),
        ("makes two nip attacks. It can use its Croak in place of one nip attack", "Nip Nip|Croak"),
        ("makes a Nip attack for each full moon", ""),
    ],
)
def test_multiattack(words, makes):
    others = f"{NIP}1 Cold damage.\nSpit. Ranged Attack Roll: +4, range 9 ft. Hit: 1 Acid damage."
    whole = action(f"{others}\nCroak. It is loud.\nMultiattack. The newt {words}.")
    assert whole.makes == tuple(makes.split())


def test_a_trait_of_which_only_the_moment_is_read_is_a_reminder():
    sheet, _ = read(f"{HEAD}Shed. At the end of each of its turns, the newt grows a tail.")
    (trigger,) = sheet.rules
    assert (trigger.on, trigger.do, trigger.text) == ("turn end", (), sheet.traits[0].text)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("Armor Class 10", "Armor Class ??", "its AC"),
        ("Hit Points 20 (8d4)", "Hit Points half its master's", "its HP"),
        ("10 (+0) 10 (+0)\n", "10 (+0)\n", "its scores"),
        ("Newt\n", "", "its name"),
        ("+4,", "+PB,", "the attack roll of Nip"),
        ("1 Cold", "some Cold", "the damage of Nip"),
        ("1 Cold", "9 (0d0) Cold", "Nip"),
    ],
)
def test_a_partly_unreadable_stat_block_arrives_and_says_what_is_missing(old, new, said):
    sheet, problems = read(f"{HEAD}Actions\n{NIP}1 Cold damage.".replace(old, new))
    assert (sheet.speed, sheet.abilities[0].name) == (20, "Nip")
    assert f"Could not read {said}" in problems
    assert said in sheet.details[-1].text
