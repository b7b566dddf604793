"""The GM's own game files: how they are found, checked and made, and how fights outlive them."""

import json
import sys
import tomllib

import pytest
import tomli_w
from support.in_process import fracas, fracas_json
from support.screen import on_screen, running

from fracas.app.arguments import parse_arguments
from fracas.app.home.folders import games_folder, library_folder
from fracas.app.home.preferences import change_preferences, read_preferences
from fracas.app.tui.app import Fracas
from fracas.content import Library, game_files
from fracas.content.editing import keep
from fracas.rules import system_named
from fracas.saves import format as save_format
from fracas.saves import load

BARROW = """name = "Barrow"
like = "plain"
order = "sides"
stats = ["guard"]
pools = ["luck"]

[conditions.burning]
text = "1 fire as its turn starts"
rules = [{ on = "turn start", do = "damage self 1 fire" }]
"""
MISSPELT = BARROW.replace("order", "ordr")
DIGGERS = (
    'hero = [{ name = "Ash", hp = 10, luck = 3 }]\nparty = [{ name = "Diggers", heroes = ["Ash"] }]'
)
FIGHT = "party Diggers; foe Wight hp=9 guard=2; cond Wight burning; start first=party; go Ash"


def game(name="barrow", text=BARROW):
    path = games_folder() / f"{name}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def in_library(name, text):
    path = library_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def health(state):
    return {each["name"]: each["pools"]["hp"]["now"] for each in state["combatants"]}


def words(gm):
    return " ".join(gm.text.replace("│", " ").split())


@pytest.fixture
def save(tmp_path):
    game("old-barrow")
    in_library("old-barrow/diggers.toml", DIGGERS)
    fracas_json("run", tmp_path / "fight.toml", "--system", "old-barrow", script=FIGHT)
    return tmp_path / "fight.toml"


# Finding and checking.


def test_the_help_of_the_system_option_lists_it(capsys):
    game()
    with pytest.raises(SystemExit):
        parse_arguments(["run", "--help"])
    assert "steel, plain, fifth, barrow" in " ".join(capsys.readouterr().out.split())


def test_a_file_is_read_once_until_it_changes_and_then_those_like_it_follow(monkeypatch):
    game()
    game("heir", 'name = "Heir"\nlike = "barrow"')
    game("other")
    system_named("plain")
    read = []
    real = game_files.read_document
    monkeypatch.setattr(game_files, "read_document", lambda path: read.append(path) or real(path))
    assert system_named("heir") is system_named("heir")
    assert [path.stem for path in read] == ["heir", "barrow"]
    game(text=BARROW.replace("luck", "nerve"))
    assert system_named("heir").game.pools == ("nerve",)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("bad", MISSPELT, "“ordr”. Did you mean order?"),
        ("bad", 'name = "Bad"\nlike = "plian"', "like: There is no game file called “plian”. Did"),
        ("bad", 'name = "Bad"\nlike = "bad"', "cannot be like itself"),
        ("bad", "name = ", "Invalid value"),
        ("wizards", BARROW, "Another game already has the id “wizards”"),
        ("Fifth", BARROW, "Another game already has the id “fifth”"),
        ("imported", BARROW, "the library uses that name"),
        ("my game", BARROW, "“my game” cannot be a game's id"),
        ("v1..2", BARROW, "“v1..2” cannot be a game's id"),
    ],
)
def test_a_wrong_file_is_named_once_and_hides_no_other(name, text, message):
    path = game(name, text)
    game()
    in_library("barrow/diggers.toml", DIGGERS)
    listed = fracas("bestiary", "--json")
    assert {"barrow", "fifth", "wizards"} <= {each["system"] for each in json.loads(listed.stdout)}
    for done in (listed, fracas("check", path), fracas("check", games_folder().parent)):
        (line,) = done.stderr.splitlines()
        assert f"{path}: " in line
        assert message in line


def test_a_game_that_is_like_a_broken_one_adds_no_second_message():
    game(text=MISSPELT)
    game("heir", 'name = "Heir"\nlike = "barrow"')
    assert fracas("bestiary").stderr.count("ordr") == 1


def test_a_game_file_is_checked_wherever_it_lies(tmp_path):
    (tmp_path / "barrow.toml").write_text(BARROW)
    (tmp_path / "heir.toml").write_text('name = "Heir"\nlike = "barrow"')
    assert fracas("check", tmp_path / "heir.toml").returncode == 0
    (tmp_path / "barrow.toml").write_text(MISSPELT)
    assert "Did you mean order?" in fracas("check", tmp_path / "barrow.toml").stderr


def test_a_library_folder_that_is_older_than_a_game_of_its_name_keeps_its_files():
    in_library("plain/rats.toml", 'system = "wizards"\nfoe = [{ name = "Plain Rat", hp = 2 }]')
    assert "Plain Rat" in Library.of("wizards", library_folder()).names(["foe"])
    assert fracas("check", library_folder()).returncode == 0


def test_what_was_stored_for_a_deleted_game_waits_in_silence_and_only_check_names_it():
    path = game()
    library = Library.of("barrow", library_folder())
    keep(library, "foe", library.interpret("foe", {"name": "Wight", "hp": 9}))
    path.unlink()
    assert fracas("bestiary").stderr == ""
    assert "There is no game called “barrow”" in fracas("check", library_folder()).stderr
    game()
    assert "Wight" in fracas("bestiary", "--system", "barrow").stdout


def test_the_usual_settings_of_a_deleted_game_are_no_mistake():
    path = game()
    change_preferences(defaults={"barrow": {"table": ["party"]}})
    path.unlink()
    assert read_preferences().problems == ()


# A save's own copy.


@pytest.mark.parametrize(
    "text", [None, MISSPELT, 'name = "Other"\nlike = "fifth"'], ids=["deleted", "broken", "edited"]
)
def test_a_fight_plays_on_and_carries_its_party_whatever_becomes_of_its_file(save, text):
    path = game("old-barrow", text or "")
    if text is None:
        path.unlink()
    script = "damage Ash 4; go Wight"
    state = fracas_json("run", save, "--system", "old-barrow", script=script)
    assert health(state) == {"Ash": 6, "Wight": 8}
    assert "Barrow" in fracas("export", save, "--format", "md").stdout
    for arguments in (["export", "--format", "html"], ["check"], ["branches"], ["show"]):
        assert fracas(*arguments, save).returncode == 0
    fracas_json("run", save, script="finish")
    library = Library(load(save).system, library_folder())
    assert library.muster("Diggers").carried["Ash"].pools["hp"] == -4


def test_a_ledger_catches_up_with_a_save_whose_game_is_gone(save):
    fracas_json("run", save, script="damage Ash 4")
    unfinished = save.read_bytes()
    fracas_json("run", save, script="finish")
    game("old-barrow").unlink()
    save.write_bytes(unfinished)
    assert Library(load(save).system, library_folder()).muster("Diggers").carried == {}


@on_screen
async def test_the_start_screen_lists_and_resumes_a_fight_whose_game_is_gone(save, home):
    game("old-barrow").unlink()
    (library_folder() / "old-barrow/diggers.toml").unlink()
    (home / "fights").mkdir()
    save.rename(home / "fights/fight.toml")
    async with running(Fracas()) as gm:
        assert "cannot be read" not in gm.text
        await gm.press("⏎ ")
        await gm.press(":go Wight⏎")
        assert gm.app.session.fight.state["wight"].pools["hp"].now == 8


def test_the_game_is_written_out_once_however_many_steps_are_saved(save):
    save_format.game_text.cache_clear()
    for _ in range(3):
        fracas_json("run", save, script="damage Ash 1")
    assert save_format.game_text.cache_info().misses == 1


def edit_head(save, change):
    head, header, steps = save.read_text("utf-8").partition("\n[steps.")
    document = tomllib.loads(head)
    change(document)
    save.write_text(tomli_w.dumps(document) + header + steps, "utf-8")


@pytest.mark.parametrize(
    "change",
    [
        {"order": "whim"},
        {"stats": 3.5},
        {"stats": ["name"]},
        {"stats": ["[/]"]},
        {"pools": ["guard"]},
        {"conditions": {"burning": {"includes": ["nothing"]}}},
        {"attack": {"against": "nothing"}},
        {"surprise": True},
    ],
    ids=str,
)
def test_a_garbled_copy_is_damage_and_the_games_file_stands_in_for_it(save, change):
    edit_head(save, lambda head: head["game"].update(change))
    assert "fracas recover" in fracas("show", save).stderr
    assert "the game's file stands in" in fracas("recover", save).stdout


@pytest.mark.parametrize("system_id", ["..", "../out", "/tmp", "a\\b", ""])
def test_an_id_in_a_save_never_becomes_another_path(save, system_id):
    edit_head(save, lambda head: head.update(system=system_id))
    done = fracas("run", save, script="finish")
    assert done.returncode == 1
    assert "cannot be a game's id" in done.stderr


def test_a_garbled_head_is_recovered_by_its_copy_of_the_game(save):
    game("old-barrow").unlink()
    save.write_text(save.read_text("utf-8").replace("cursor =", "cursor"), "utf-8")
    assert fracas("recover", save).returncode == 0
    (copy,) = save.parent.glob("fight-*.toml")
    assert health(fracas_json("run", copy, script="go Wight")) == {"Ash": 10, "Wight": 8}


# The start screen.


def editor_that_replaces(old, new, tmp_path, monkeypatch):
    script = tmp_path / "editor.py"
    script.write_text(
        "import pathlib, sys\npath = pathlib.Path(sys.argv[1])\n"
        f"path.write_bytes(path.read_bytes().replace({old!r}, {new!r}))"
    )
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{script}"')


@on_screen
async def test_a_game_is_copied_named_spoilt_mended_and_played(tmp_path, monkeypatch):
    editor_that_replaces(b'\norder = "initiative"', b'\nordr = "sides"', tmp_path, monkeypatch)
    async with running(Fracas()) as gm:
        await gm.press("/your own⏎1Plain⏎")
        assert "Another game already has the id “plain”" in words(gm)
        await gm.press("⌫⌫⌫⌫⌫[Old] Gods⏎")
        assert "Did you mean order?" in words(gm)
        assert "old-gods.toml has a mistake" in words(gm)
        editor_that_replaces(b"ordr", b"order", tmp_path, monkeypatch)
        await gm.press("⏎")
        assert "[Old] Gods is ready to play." in gm.text
        await gm.press("⏎")
        system = gm.app.session.fight.system
    assert (system.id, system.name, system.game.order) == ("old-gods", "[Old] Gods", "sides")
    assert (games_folder() / "old-gods.toml").read_text("utf-8").startswith("# A game of your own.")


@on_screen
async def test_a_copy_has_all_the_rules_of_its_original(tmp_path, monkeypatch):
    monkeypatch.setenv("VISUAL", str(tmp_path / "no-such-editor"))
    async with running(Fracas()) as gm:
        await gm.press("/your own⏎2Mine⏎")
        assert "Your editor cannot be started" in words(gm)
    assert system_named("mine").definition == {**system_named("fifth").definition, "name": "Mine"}


@on_screen
async def test_a_party_is_made_in_a_game_of_ones_own():
    game()
    async with running(Fracas()) as gm:
        await gm.press("/new party⏎6Diggers")
        await gm.key("ctrl+n")
        await gm.press("Ash⇥9")
        await gm.key("ctrl+s")
        await gm.key("ctrl+s")
    (ash,) = Library.of("barrow", library_folder()).muster("Diggers").heroes
    assert (ash.name, ash.hp) == ("Ash", 9)


@on_screen
async def test_two_games_of_one_name_are_both_offered():
    game()
    game("second")
    async with running(Fracas()) as gm:
        await gm.press("g")
        assert "Barrow (barrow)" in gm.text
        await gm.press("7")
        await gm.press("l")
        await gm.key("ctrl+n")
        assert "1 Barrow (second): foe" in gm.text
        assert "Barrow (barrow): foe" in gm.app.screen._choices
    assert read_preferences().game == "second"


@pytest.mark.parametrize("keys", ["l", "b←←", "i", "o2", "w2", "m"])
@on_screen
async def test_every_screen_opens_though_the_gms_usual_game_is_broken(keys):
    game()
    change_preferences(game="barrow", party="Diggers")
    game(text=MISSPELT)
    async with running(Fracas()) as gm:
        await gm.press(keys)
        assert len([each for each in gm.app._notifications if "ordr" in each.message]) == 1
