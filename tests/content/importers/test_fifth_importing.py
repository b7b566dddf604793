"""Importing 5E stat blocks from files, a paste and a download."""

import io
from zipfile import ZipFile

import pytest
from support.fifth_blocks import NEWER, OLDER
from support.in_process import fracas
from support.renderings import plain
from support.screen import on_screen, running
from support.server import serving
from textual.events import Paste

from fracas.app.tui.app import Fracas
from fracas.content import Library
from fracas.content.importers import import_paths, import_text, published
from fracas.rules import Refused


def imported(home, system="fifth"):
    """Return the HP of each imported stat block, by name."""
    entries = Library.of(system, home / "library").entries(["foe"])
    return {each.name: each.value.hp for each in entries if each.is_imported}


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "marsh"
    folder.mkdir()
    (folder / "strider.md").write_text(OLDER, "utf-8")
    (folder / "warden.TXT").write_text(plain(NEWER), "utf-8-sig")
    (folder / "README.md").write_text("Café notes. Its AC is 12.", "utf-8")
    return folder


def test_a_folder_arrives_with_its_grades_and_a_second_import_changes_nothing(folder, home):
    first = fracas("import", folder, "--system=fifth")
    assert "2 new or changed" in first.stdout
    assert "are offered" in first.stdout
    assert not first.stderr
    assert imported(home) == {"Bog Strider": 45, "Lamp Warden": 60}
    assert "0 new or changed" in fracas("import", folder).stdout


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "mac-roman"])
def test_a_text_that_is_not_utf_8_is_named_and_the_rest_arrive(folder, home, encoding):
    (folder / "strider.md").write_text(OLDER.replace("Bog", "Bög"), encoding, "replace")
    report = import_paths([folder], home / "library")
    assert report.problems == [
        f"{folder}/strider.md: This is not UTF-8 text. Save it again as UTF-8."
    ]
    assert imported(home) == {"Lamp Warden": 60}


def test_a_text_with_no_stat_block_is_refused_as_such(tmp_path, home):
    empty = tmp_path / "empty.md"
    empty.touch()
    with pytest.raises(Refused, match="No stat block was found"):
        import_paths([empty], home / "library")


@pytest.mark.parametrize(("system", "said"), [("steel", "Draw Steel"), ("plain", "No importer")])
def test_only_the_named_systems_importer_runs(folder, home, system, said):
    with pytest.raises(Refused, match=said):
        import_paths([folder], home / "library", system_id=system)
    assert not imported(home)


def test_a_game_that_is_like_fifth_takes_its_stat_blocks(folder, home):
    (home / "games").mkdir(parents=True)
    (home / "games" / "marsh.toml").write_text('name = "Marsh"\nlike = "fifth"')
    fracas("import", folder, "--system=marsh")
    assert "Lamp Warden" in fracas("bestiary", "--system=marsh").stdout
    assert not imported(home)


def test_a_different_creature_of_the_same_name_is_kept_beside_the_first(home):
    library = home / "library"
    import_text(OLDER, library)
    for _ in range(2):
        report = import_text(OLDER.replace("45 (", "50 ("), library)
        assert "This one is Bog Strider (2014)" in report.problems[0]
    import_text(OLDER.replace("1d6 + 3", "1d8 + 3"), library)
    assert imported(home) == {"Bog Strider": 45, "Bog Strider (2014)": 50, "Bog Strider (2)": 45}


def test_namesakes_in_one_text_both_arrive(home):
    import_text(f"{NEWER}\n{NEWER.replace('60 (', '70 (')}\n{NEWER}", home / "library")
    assert imported(home) == {"Lamp Warden": 60, "Lamp Warden (2024)": 70}


def test_the_same_creature_in_another_layout_is_no_namesake(home):
    import_text(OLDER, home / "library")
    assert not import_text(plain(OLDER), home / "library").problems
    assert list(imported(home)) == ["Bog Strider"]


def test_an_import_is_not_hidden_by_the_gms_own_creature(home):
    (home / "library" / "fifth").mkdir(parents=True)
    (home / "library" / "fifth" / "mine.toml").write_text('[[foe]]\nname = "Bog Strider"\nhp = 3')
    import_text(OLDER, home / "library")
    assert imported(home) == {"Bog Strider (2014)": 45}


def test_the_srd_is_pinned_to_a_commit(monkeypatch):
    monkeypatch.delenv("FRACAS_PUBLISHED")
    (address,) = published("fifth")
    assert address.endswith("/1b4b99dcb786cdd1a2fb26f8acec1551191f1ca4.zip")


@on_screen
async def test_one_key_imports_the_srd(home, monkeypatch):
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr("top/monsters.md", NEWER)
    monkeypatch.setenv("no_proxy", "*")
    with serving(file.getvalue()) as server:
        monkeypatch.setenv("FRACAS_PUBLISHED", f"{server}/whole/srd.zip")
        async with running(Fracas()) as gm:
            await gm.key("i", "f3")
            await gm.app.workers.wait_for_complete()
    assert imported(home) == {"Lamp Warden": 60}


@on_screen
async def test_a_paste_into_the_library_shows_its_card_and_is_kept_by_one_key(home):
    async with running(Fracas()) as gm:
        await gm.key("l")
        gm.app.post_message(Paste(plain(OLDER).replace("\n", "\r")))
        await gm.pilot.pause()
        await gm.pilot.pause()
        assert "Bog Strider · 5E compatible" in gm.text
        assert not imported(home)
        await gm.key("ctrl+s")
        assert "1 found" in gm.text
    assert imported(home) == {"Bog Strider": 45}


@on_screen
async def test_a_paste_that_is_no_stat_block_stays_to_be_mended(home):
    async with running(Fracas()) as gm:
        await gm.key("l", "f5")
        gm.app.post_message(Paste("[b]Eggs\x1b[2J\nMilk"))
        await gm.pilot.pause()
        await gm.key("ctrl+s")
        assert gm.app.screen.query_one("TextArea").text == "[b]Eggs\ufffd[2J\nMilk"
    assert not imported(home)
