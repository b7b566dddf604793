"""Importing, from small files of our own in the published formats."""

import json
import shutil
from pathlib import Path

import pytest
from support.in_process import fracas, fracas_json
from support.published import CRAB, PINCH, SOLO, malice, ula
from support.screen import on_screen, running
from support.table import Table

from fracas.app.tui.app import Fracas
from fracas.content import Library
from fracas.content.importers import import_paths
from fracas.rules import Refused


@pytest.fixture
def bestiary(tmp_path):
    king = {
        **CRAB,
        "name": "King Crab",
        "level": 4,
        "weaknesses": ["Acid 5", "fire"],
        "size": "2 or 3",
        "features": [SOLO],
    }
    files = {
        "Crabs/Statblocks/Crab.json": CRAB,
        "Crabs/Statblocks/King.json": king,
        "Crabs/Features/Low.json": malice(1, "Ebb"),
        "Crabs/Features/High.json": malice(4, "Flood"),
        "Rivals/1st/Statblocks/Fury.json": {**CRAB, "name": "Rival Fury"},
        "Rivals/2nd/Statblocks/Fury.json": {**CRAB, "name": "Rival Fury", "level": 5},
        "statblocks.json": {"monsters": [CRAB, king]},
    }
    for name, data in files.items():
        path = tmp_path / "bestiary" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\ufeff" + json.dumps(data), "utf-8")
    return tmp_path / "bestiary"


def fetch(home, name):
    return Library.of("steel", home / "library").fetch(["foe", "hero"], name)


def malice_names(home, name):
    return [feature.name for feature in fetch(home, name).malice]


@pytest.mark.parametrize("zipped", [False, True])
def test_each_stat_block_arrives_once_with_its_malice(bestiary, home, zipped):
    source = bestiary
    if zipped:
        source = Path(shutil.make_archive(bestiary, "zip", bestiary.parent, "bestiary"))
    assert import_paths([source], home / "library").arrived == 4
    king = fetch(home, "King Crab")
    assert malice_names(home, "Crab") == ["Ebb"]
    assert malice_names(home, "King Crab") == ["Ebb", "Flood"]
    assert king.weakness == {"acid": 5, "fire": 5}
    assert king.size == "2"
    assert king.special == "Size 2 or 3"
    assert king.turns == 3
    assert king.end_effect == 5
    assert king.malice[0].cost == 3
    assert fetch(home, "Rival Fury (level 5)").malice == ()


def test_several_paths_arrive_together_and_each_family_keeps_its_own_malice(bestiary, home):
    fracas("import", bestiary / "Rivals/1st", *(bestiary / "Crabs").rglob("*.json"))
    assert malice_names(home, "Crab") == ["Ebb"]
    assert malice_names(home, "King Crab") == ["Ebb", "Flood"]
    assert malice_names(home, "Rival Fury") == []


def test_importing_again_or_one_file_alone_changes_nothing(bestiary, home):
    import_paths([bestiary], home / "library")
    stamps = {path: path.stat().st_mtime_ns for path in home.rglob("*.*")}
    for source in (bestiary, bestiary / "Crabs/Statblocks/Crab.json", bestiary / "Rivals/1st"):
        assert import_paths([source], home / "library").changed == 0
    assert stamps == {path: path.stat().st_mtime_ns for path in home.rglob("*.*")}


def test_an_imported_ability_runs_and_what_is_not_understood_is_a_reminder(bestiary, tmp_path):
    assert "Unusual clauses in tiers: 0 of 3 (0%) apply" in fracas("import", bestiary).stdout
    state = fracas_json(
        "run",
        tmp_path / "a.toml",
        "--system",
        "steel",
        script="hero Kell;add Crab;attack Kell by=Crab roll=15",
    )
    assert state["combatants"][0]["pools"]["stamina"]["now"] == 5
    assert "it cackles" in state["reminders"][0]["text"]


@pytest.mark.parametrize(
    ("text", "says"),
    [(json.dumps({**CRAB, "stamina": "lots"}), "stamina"), ("{", "JSON"), ("7", "format")],
)
def test_a_malformed_file_is_named_and_the_rest_arrive_but_alone_it_is_a_failure(
    bestiary, home, text, says
):
    bad = bestiary / "bad.json"
    bad.write_text(text)
    report = import_paths([bestiary], home / "library")
    assert report.arrived == 4
    assert any("bad.json" in each and says in each for each in report.problems)
    with pytest.raises(Refused, match="Nothing was imported"):
        import_paths([bad], home / "library")


def test_an_imported_file_that_is_edited_by_hand_is_noticed(bestiary, home):
    import_paths([bestiary], home / "library")
    (path,) = home.rglob("king-crab-*.toml")
    path.write_text(path.read_text().replace("King Crab", "Emperor Crab"))
    assert fetch(home, "Emperor").level == 4


def test_a_heros_totals_come_from_the_active_features_alone(tmp_path, home):
    path = tmp_path / "ula.ds-hero"
    path.write_text(json.dumps(ula()))
    import_paths([path], home / "library")
    hero = fetch(home, "Ula")
    assert hero.hero is True
    assert hero.stamina == 20 + 3 * 8 + 6 * 2
    assert hero.stamina_lost == 7
    assert hero.recoveries == 8
    assert hero.speed == 6
    assert hero.abilities[0].tiered.tiers == ("6 damage", "8 damage", "13 damage; A < 1 prone")


@on_screen
async def test_the_app_imports_too(bestiary, home):
    async with running(Fracas()) as gm:
        await gm.key("end", "up", "enter")
        gm.app.screen.query_one("Input").value = f"'{bestiary}'"
        await gm.press("⏎")
        await gm.app.workers.wait_for_complete()
        await gm.pilot.pause()
        assert "4 stat blocks imported" in gm.text


def played(tmp_path, home, feature, script):
    (tmp_path / "crab.json").write_text(json.dumps({**CRAB, "features": [{**PINCH, **feature}]}))
    import_paths([tmp_path / "crab.json"], home / "library")
    table = Table("steel")
    table.fight.shelf = Library.of("steel", home / "library")
    return table.do(
        f"hero Ash stamina=30 agility=3 reason=4; hero Bo stamina=30; add Crab; {script}"
    )


def test_tiers_that_wait_for_another_moment_are_not_applied_until_it_comes(tmp_path, home):
    fuse = {"effect": "A barnacle sticks to the target. At the end of the round, it bursts."}
    table = played(tmp_path, home, {"effects": [fuse, *PINCH["effects"]]}, "use Pinch Ash by=Crab")
    assert table.pool("Ash", "stamina") == 30
    assert "`use Pinch WHO now`" in table.log
    assert table.do("use Pinch Ash now roll=3").pool("Ash", "stamina") == 28


@pytest.mark.parametrize(
    ("test", "total"),
    [
        ("a **Might test**", 10),
        ("either a Might test or an Agility test", 13),
        ("a test using their highest characteristic", 14),
    ],
)
def test_a_target_tests_the_best_characteristic_that_it_may(tmp_path, home, test, total):
    effect = {**PINCH["effects"][0], "roll": None, "effect": f"Each target makes {test}."}
    table = played(tmp_path, home, {"effects": [effect]}, "use Pinch Ash by=Crab roll=10")
    assert table.roll[0] == total


def test_a_cost_for_each_target(tmp_path, home):
    script = "start first=foes; malice 5; go; use Pinch Ash,Bo roll=10"
    assert played(tmp_path, home, {"cost": "1 Malice per target"}, script).json["malice"] == 3


def test_loose_files_of_several_families_keep_their_own_malice(tmp_path, home):
    files = {
        "crab": CRAB,
        "gull": {**CRAB, "name": "Gull"},
        "ebb": malice(1, "Ebb"),
        "eel": {**malice(1, "Zap"), "name": "Eel Malice"},
    }
    folder = tmp_path / "loose"
    folder.mkdir()
    for name, data in files.items():
        (folder / f"{name}.json").write_text(json.dumps(data))
    (problem,) = import_paths([folder], home / "library").problems
    assert "eel.json" in problem
    assert "family's folder" in problem
    assert malice_names(home, "Crab") == ["Ebb"]
    assert malice_names(home, "Gull") == []


def test_features_that_are_not_malice_become_traits(bestiary, home):
    stance = {
        "type": "featureblock",
        "name": "Stance",
        "flavor": "Pick one.",
        "features": [{"name": "Shelled"}],
    }
    (bestiary / "Crabs/Features/Stance.json").write_text(json.dumps(stance))
    import_paths([bestiary], home / "library")
    assert [each.name for each in fetch(home, "Crab [/]").abilities] == [
        "Pinch",
        "Stance",
        "Shelled",
    ]
