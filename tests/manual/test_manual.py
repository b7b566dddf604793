"""The manual's examples run, and its generated page is current."""

import re
from pathlib import Path

import pytest
from manual.commands import PAGE, page
from support.program import fracas

ROOT = Path(__file__).parents[2]
PAGES = {
    path: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}
SCRIPTS = [
    pytest.param(system, script, output, id=path.stem)
    for path, text in PAGES.items()
    for system, script, output in re.findall(
        r"--system (\w+) <<'END'\n(.*?)END\n```(?:\n\n```text\n(.*?)```)?", text, re.DOTALL
    )
]


def test_the_page_of_commands_is_current():
    assert PAGE.read_text("utf-8") == page(), "Run: python tests/manual/commands.py"


@pytest.mark.parametrize(("system", "script", "output"), SCRIPTS)
def test_a_script_runs_and_ends_as_the_manual_says(tmp_path, system, script, output):
    done = fracas("run", tmp_path / "fight.toml", "--system", system, script=script)
    assert done.returncode == 0, done.stderr
    assert done.stdout.endswith(output)


def test_every_content_file_in_the_manual_is_sound(tmp_path):
    files = [
        block
        for text in PAGES.values()
        for block in re.findall(r"```toml\n(system = .*?)```", text, re.DOTALL)
    ]
    for number, text in enumerate(files):
        (tmp_path / f"{number}.toml").write_text(text, "utf-8")
    done = fracas("check", tmp_path)
    assert files and done.returncode == 0, done.stderr


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_every_link_leads_somewhere(path):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", PAGES[path])
    assert [link for link in links if not (path.parent / link).exists()] == []
