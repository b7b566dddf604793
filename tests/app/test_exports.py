import pytest
from markdown_it import MarkdownIt
from support.browser import PHONE, TELEVISION, chromium, needs_chromium, watched_page
from support.in_process import fracas
from support.screen import on_screen, playing
from support.table import Table

from fracas.app.exports import report_text
from fracas.app.exports.recap import recap
from fracas.app.home.preferences import read_preferences
from fracas.app.reports.summary import summarize

NAME = "<img src=x onerror=alert(1)> *a* | [b](c) `d`"
NOTE = "# </script><script>alert(1)</script> <!-- ~~e~~ $title &amp;"
SCRIPT = f"""
title {NAME}
hero Mira hp=14 might=2 damage=4
foe "{NAME}" hp=6
add Goblin
start first=party
go Mira
attack b roll=12
attack b roll=16
go Goblin
attack Mira roll=5
"""


@pytest.fixture
def table():
    table = Table("wizards", SCRIPT)
    table.fight.perform(f"announce {NOTE}", None)
    return table.do("finish")


def test_the_summary_counts_damage_falls_and_luck(table):
    summary = summarize(table.snapshot)
    # Mira rolled 12 and 16 against an average of 10.5, and her 8 damage found only 6 Hit Points.
    assert summary.rows == [
        ("Mira", "party", "6", "0", "+3.5 in 2", "14/14"),
        (NAME, "foes", "0", "6", "", "dead"),
        ("Goblin", "foes", "0", "0", "−5.5 in 1", "4/4"),
    ]
    assert summary.falls == [f"Round 1: {NAME} fell to Mira."]
    assert summary.verdict.startswith("1 round.")


@pytest.mark.parametrize("for_players", [False, True])
def test_names_and_notes_stay_text_in_markdown(table, for_players):
    text = report_text(table.snapshot, "md", for_players=for_players)
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(text)
    spans = []
    for block in blocks:
        spans += block.children or []
    assert {span.type for span in spans} <= {"text", "strong_open", "strong_close"}
    assert {NAME, NOTE} <= {span.content for span in spans}
    assert "html_block" not in {block.type for block in blocks}


def test_export_prints_either_format(tmp_path):
    save = tmp_path / "fight.toml"
    fracas("run", save, script=SCRIPT)
    assert "## Round 1" in fracas("export", save, "--format", "md").stdout
    page = fracas("export", save, "--format", "html", "--players").stdout
    assert page.startswith("<!doctype html>")


def test_the_highlights_are_the_same_for_the_players_and_give_no_foes_numbers():
    script = "hero Mira hp=14 damage=9; foe Orc hp=9 damage=9; foe Rat hp=1; start first=foes"
    blows = "attack Orc result=success; attack Rat result=critical"
    table = Table("wizards", f"{script}; go Orc; attack Mira result=success; go Mira; {blows}")
    for for_players in (True, False):
        found = recap(table.snapshot, for_players=for_players).highlights
        assert {each.heading: each.text for each in found} == {
            "Most foes felled": "Mira: 2",
            "Most Criticals": "Mira: 1",
            "Hardest hit taken": "Mira: 9 from Orc, in round 1",
            "Closest call": "Mira: 5 of 14 left, in round 1",
            "Most damage borne": "Mira: 9",
        }


@on_screen
async def test_the_menu_offers_the_players_copy_first_in_a_chosen_folder(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    folder = tmp_path / "[b]recaps"
    folder.mkdir()
    async with playing("hero Mira hp=9; foe Spy hidden") as gm:
        await gm.press("Xfnowhere⏎")
        assert "There is no folder at nowhere." in gm.text
        gm.app.screen.query_one("Input").value = str(folder)
        await gm.press("⏎⏎")
        (page,) = folder.iterdir()
        assert "Mira" in page.read_text("utf-8")
        assert "Spy" not in page.read_text("utf-8")
        await gm.press("X↓o")
        assert opened == [next(folder.glob("*.md")).as_uri()]
    assert read_preferences().exports == str(folder)


@needs_chromium
@pytest.mark.parametrize("viewport", [PHONE, TELEVISION], ids=["phone", "television"])
def test_the_page_steps_through_the_fight_in_chromium_with_no_network(table, tmp_path, viewport):
    path = tmp_path / "fight.html"
    path.write_text(report_text(table.snapshot, "html", for_players=False), "utf-8")
    with chromium() as browser:
        page = watched_page(browser, viewport, offline=True)
        page.goto(path.as_uri())
        assert page.inner_text("h1") == NAME
        assert page.inner_text("#stage").startswith("Round 1 · 1 of")
        assert "HP 6/6" in page.inner_text("#others")
        page.tap("#forward")
        page.keyboard.press("ArrowRight")
        assert page.inner_text("#acting") == "Mira acts"
        assert "HP 2/6" in page.inner_text("#others")
        page.click("#moments button:has-text('falls')")
        assert f"Dead {NAME}" in page.inner_text("#others")
        page.click("#last")
        assert NOTE in page.inner_text("#log")
        assert "Most foes felled Mira: 1" in page.inner_text("#highlights")
        assert page.locator("#chart polyline").count() == 2
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
        assert page.requests_made == [path.as_uri()]
        assert page.surprises == []
        assert page.locator("img").count() == 0


@needs_chromium
@pytest.mark.parametrize("grid", ["", "hex"])
def test_the_recaps_tokens_move_over_its_map(tmp_path, grid):
    script = f"map 6x4 {grid}; terrain wall c1; hero Mira hp=9 speed=4 at=a1; foe Orc hp=9 at=f4"
    table = Table("wizards", f"{script}; foe Spy hidden at=a4; start first=party; go; move b3")
    path = tmp_path / "fight.html"
    path.write_text(report_text(table.snapshot, "html", for_players=True), "utf-8")
    with chromium() as browser:
        page = watched_page(browser, PHONE, offline=True)
        page.goto(path.as_uri())
        assert page.locator(".token").all_text_contents() == ["a", "b"]
        assert page.locator("#map .wall").count() == 1
        assert page.get_attribute(".token.party .body", "cx") == "0.5"
        page.click("#last")
        assert page.get_attribute(".token.party .body", "cx") == "1.5"
        assert page.surprises == []
