"""The Compendium's newer layout, and Malice features, from small files of our own."""

import json

import pytest
from support.published import CRAB, PINCH, malice

from fracas.content import Library
from fracas.content.importers import import_paths

SCC = {"metadata": {"scc": "ours/monster.crab/crab"}}
NEWER_CRAB = {**CRAB, **SCC, "roles": None, "organization": "Horde", "role": "Brute"}
TIERS = {"low": "6 damage", "mid": "4 [damage](scc.v1:x)", "high": "No effect."}


def imported(folder, home, files):
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(data))
    return import_paths([folder], home / "library")


def fetch(home, name="Crab"):
    return Library.of("steel", home / "library").fetch(["foe"], name)


def block(level, *features):
    heading = {"type": "featureblock", "kind": "malice", "name": "Crab Malice", "level": level}
    return {**heading, **SCC, "features": features}


def prices(sheet):
    return [(each.name, each.cost) for each in sheet.malice]


def test_malice_arrives_with_its_text_from_every_lower_echelon(tmp_path, home):
    ebb = {"name": "Ebb", "cost": "3 Malice", "body": "The tide goes out."}
    flood = {
        "name": "Flood",
        "cost": "5 Malice",
        "intro": "Each swimmer makes a **Might test**.",
        "power_roll": {"tiers": TIERS},
        "sections": [{"label": "Effect", "text": "All is wet."}],
    }
    files = {
        "crab/1st-echelon/malice.json": block(1, ebb),
        "crab/2nd-echelon/malice.json": block(4, flood),
        "crab/3rd-echelon/malice.json": block(7, {**ebb, "name": "Surge"}),
        "crab/2nd-echelon/statblock/crab.json": {**NEWER_CRAB, "level": 4},
        "group/crab.json": {"type": "monster", "name": "Crabs", "content": "They scuttle."},
    }
    (warning,) = imported(tmp_path / "newer", home, files).problems
    assert "newer layout omits" in warning
    ebb, flood = fetch(home).malice
    assert ebb.effects[0].text == "The tide goes out."
    assert flood.tiered.test == ("might",)
    assert flood.tiered.tiers == ("6 damage", "4 damage", "No effect.")
    assert flood.effects[1].text == "All is wet."


def test_a_trigger_and_an_extra_are_taken_out_of_the_prose(tmp_path, home):
    prose = "**Trigger:** A gull lands.\n**Effect:** It hides.\n**2 Malice:** It digs."
    duck = {"name": "Duck", "usage": "Triggered action", "effects": [{"effect": prose}]}
    imported(tmp_path / "newer", home, {"crab.json": {**NEWER_CRAB, "features": [duck]}})
    (duck,) = fetch(home).abilities
    assert duck.trigger == "A gull lands."
    assert [(each.cost, each.text) for each in duck.effects] == [
        ("", "It hides."),
        ("2 Malice", "It digs."),
    ]


def test_a_feature_that_the_source_split_at_its_table_is_whole(tmp_path, home):
    head = {"name": "Trap", "cost": "3 Malice", "usage": "Maneuver"}
    tail = {"name": "📏 1 cube within 3** | **🎯 Special", "power_roll": {"tiers": TIERS}}
    files = {"crab/malice.json": block(1, head, tail), "crab/statblock/crab.json": NEWER_CRAB}
    imported(tmp_path / "newer", home, files)
    (trap,) = fetch(home).malice
    assert trap.distance == "1 cube within 3"
    assert trap.tiered.tiers[0] == "6 damage"


def test_a_retainer_rolls_its_highest_characteristic(tmp_path, home):
    effect = {**PINCH["effects"][0], "roll": "Power Roll + highest characteristic"}
    effect["tier3"] = "5 damage; M < AVERAGE prone"
    crab = {**NEWER_CRAB, "agility": 3, "features": [{**PINCH, "effects": [effect]}]}
    imported(tmp_path / "newer", home, {"crab.json": crab})
    pinch = fetch(home).abilities[0].tiered
    assert pinch.roll == 3
    assert pinch.tiers[2] == "5 damage; M < 2 prone"


def test_a_poorer_source_brings_its_numbers_and_takes_no_text_away(tmp_path, home):
    fuller = {**PINCH, "effects": [*PINCH["effects"], {"name": "Effect", "effect": "It stings."}]}
    imported(tmp_path / "older", home, {"crab.json": {**CRAB, "features": [fuller]}})
    harder = {**PINCH, "effects": [{**PINCH["effects"][0], "tier1": "3 damage"}]}
    crab = {**NEWER_CRAB, "stamina": "15", "features": [harder]}
    report = imported(tmp_path / "newer", home, {"crab.json": crab})
    assert "That text is kept" in report.problems[-1]
    assert fetch(home).stamina == 15
    assert fetch(home).abilities[0].tiered.tiers[0] == "3 damage"
    assert fetch(home).abilities[0].effects[1].text == "It stings."


def test_a_source_with_only_one_of_two_tables_changes_neither(tmp_path, home):
    first = PINCH["effects"][0]
    second = {**first, "tier1": "9 damage"}
    both = {**CRAB, "features": [{**PINCH, "effects": [first, second]}]}
    imported(tmp_path / "older", home, {"crab.json": both})
    last = {**NEWER_CRAB, "features": [{**PINCH, "effects": [second]}]}
    assert imported(tmp_path / "newer", home, {"crab.json": last}).changed == 0


def pointing(to):
    text = f"The lobster activates a Malice feature available to {to}."
    line = {"name": "Other Features", "cost": "2-7 Malice", "effects": [{"effect": text}]}
    return {**malice(1, "Boil"), "features": [line, *malice(1, "Boil")["features"]]}


def lobsters(to):
    return {
        "Lobsters/Statblocks/Lobster.json": {**CRAB, "name": "Lobster"},
        "Lobsters/Features/Malice.json": pointing(to),
    }


def test_a_line_that_points_to_a_family_gives_way_to_its_features(tmp_path, home):
    imported(tmp_path / "first", home, lobsters("crabs"))
    assert prices(fetch(home, "Lobster")) == [("Boil", 3)]
    assert "Import the crab family" in fetch(home, "Lobster").special
    crabs = {"Statblocks/Crab.json": CRAB, "Features/Malice.json": malice(1, "Ebb")}
    imported(tmp_path / "second", home, crabs)
    assert prices(fetch(home, "Lobster")) == [("Ebb", 3), ("Boil", 3)]
    assert fetch(home, "Lobster").special == ""


@pytest.mark.parametrize("to", ["lobsters of level 3 or lower", "lobsters of level or lower"])
def test_a_line_that_points_to_lower_levels_is_dropped(tmp_path, home, to):
    imported(tmp_path / "lobsters", home, lobsters(to))
    assert prices(fetch(home, "Lobster")) == [("Boil", 3)]


def test_a_stored_stat_block_has_each_feature_once_and_namesakes_apart(home):
    path = home / "library/steel/imported/crab.toml"
    path.parent.mkdir(parents=True)
    path.write_text(
        '[[foe]]\nname = "Crab"\n'
        'abilities = [{ name = "Rush" }, { name = "Ebb", usage = "trait", cost = 3 }]\n'
        'malice = [{ name = "Rush", cost = 5 }, { name = "Ebb", usage = "trait", cost = 3 }]\n'
    )
    assert [each.name for each in fetch(home).abilities] == ["Rush"]
    assert prices(fetch(home)) == [("Rush (Malice)", 5), ("Ebb", 3)]
