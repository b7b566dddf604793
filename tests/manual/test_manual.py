"""The manual's examples run, and its generated page is current."""

import json
import re
from pathlib import Path

import attrs
import pytest
from manual.commands import PAGE, page
from support.in_process import fracas

from fracas.rules.core.deciding.moments import CONDITION_MOMENTS, MOMENTS
from fracas.rules.core.state.features import Trigger

ROOT = Path(__file__).parents[2]
PATHS = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = {path: path.read_text("utf-8") for path in PATHS}
MANUAL = "\n".join(PAGES.values())
# A script's system and its commands, and then the end of its output where the manual shows it.
SCRIPT = r"--system (\w+) <<'END'\n([^`]*)END\n```"
OUTPUT = r"\n\n```text\n([^`]+)```"
SCRIPTS = re.findall(SCRIPT, MANUAL)
SCRIPTS_WITH_OUTPUT = re.findall(SCRIPT + OUTPUT, MANUAL)


def test_the_page_of_commands_is_current():
    assert PAGE.read_text("utf-8") == page(), "Run: python tests/manual/commands.py"


def test_every_script_in_the_manual_is_found():
    assert len(SCRIPTS) == MANUAL.count("<<'END'")
    assert {system for system, _ in SCRIPTS} == {"wizards", "sovereigns", "steel", "fifth"}
    assert len(SCRIPTS_WITH_OUTPUT) > 0


@pytest.mark.parametrize(("system", "script"), SCRIPTS, ids=[system for system, _ in SCRIPTS])
def test_every_command_of_a_script_takes_effect(tmp_path, system, script):
    done = fracas("run", tmp_path / "fight.toml", "--system", system, "--json", script=script)
    assert done.returncode == 0, done.stderr
    assert done.stderr == ""
    fight = json.loads(done.stdout)
    # The manual's `take` decides a command again, in the place of that command's step.
    steps = [line for line in script.splitlines() if not line.startswith("take ")]
    assert fight["step"] == len(steps)
    assert fight["round"] >= 1


@pytest.mark.parametrize(("system", "script", "output"), SCRIPTS_WITH_OUTPUT)
def test_a_script_ends_as_the_manual_says(tmp_path, system, script, output):
    done = fracas("run", tmp_path / "fight.toml", "--system", system, script=script)
    assert done.returncode == 0, done.stderr
    assert done.stdout.endswith(output)


def test_the_page_of_triggers_names_every_moment_and_key():
    text = PAGES[ROOT / "docs/triggers.md"]
    moments = [*MOMENTS, *(f"{each} NAME" for each in CONDITION_MOMENTS)]
    keys = [field.name.rstrip("_") for field in attrs.fields(Trigger) if field.name != "name"]
    assert [word for word in (*moments, *keys) if f"`{word}`" not in text] == []


def test_every_content_file_in_the_manual_is_sound(tmp_path):
    files = re.findall(r"```toml\n(system = .*?)```", MANUAL, re.DOTALL)
    for number, text in enumerate(files):
        (tmp_path / f"{number}.toml").write_text(text, "utf-8")
    done = fracas("check", tmp_path)
    assert done.returncode == 0, done.stderr
    assert done.stdout == f"{len(files)} files checked, and nothing is wrong.\n"


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_every_link_leads_somewhere(path):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", PAGES[path])
    assert [link for link in links if not (path.parent / link).exists()] == []
