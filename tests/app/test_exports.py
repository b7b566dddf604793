import os
import shutil

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import sync_playwright
from support.in_process import fracas
from support.table import Table

from fracas.app.exports import report_text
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
CHROMIUM = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)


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


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed")
@pytest.mark.parametrize("width", [360, 1280])
def test_the_page_steps_through_the_fight_in_chromium_with_no_network(table, tmp_path, width):
    path = tmp_path / "fight.html"
    path.write_text(report_text(table.snapshot, "html", for_players=False), "utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(
            viewport={"width": width, "height": 740}, offline=True, has_touch=True
        )
        requests = []
        surprises = []

        def dismiss(dialog):
            surprises.append(dialog.message)
            dialog.dismiss()

        page.on("request", lambda request: requests.append(request.url))
        page.on("dialog", dismiss)
        page.on("pageerror", lambda error: surprises.append(error))
        page.goto(path.as_uri())
        assert page.inner_text("h1") == NAME
        assert "HP 6/6" in page.inner_text("#roster")
        page.tap("#next")
        page.keyboard.press("ArrowRight")
        assert "Mira acts" in page.inner_text("#stage")
        assert "HP 2/6" in page.inner_text("#roster")
        page.click("#last")
        assert NOTE in page.inner_text("#log")
        assert "Dead" in page.inner_text("#roster")
        page.click("summary")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert requests == [path.as_uri()]
        assert surprises == []
        assert page.locator("img").count() == 0
