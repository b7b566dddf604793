"""`fracas check` on Fracas's whole folder passes what is healthy, and names what is not."""

import shutil
import subprocess
import sys
from argparse import Namespace
from contextlib import closing
from random import Random

import pytest
from textual.theme import BUILTIN_THEMES

from fracas.app.cli.check import check
from fracas.app.cli.check_settings import THEMES
from fracas.app.playing.session import Session
from fracas.content import Library
from fracas.content.imported import Store
from fracas.rules import Fight, Refused, seeded
from fracas.rules.core.language.parsing import parse

HEALTHY = {
    "settings.toml": 'theme = "nord"\n[defaults.wizards]\ntyped = "total"',
    "library/wizards/heroes.toml": '[[hero]]\nname = "Odile"\nhp = 9',
    "library/parties/wizards/pair.toml": '[[party]]\nname = "Pair"\nheroes = ["Odile", "Brand"]',
    "library/steel/band.toml": '[[party]]\nname = "Band"\nheroes = ["Kell", "Reed Walker"]',
    "library/ford.toml": 'system = "wizards"\ntitle = "Ford"\nparty = "Pair"\nfoes = ["Ogre"]',
}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


@pytest.fixture(autouse=True)
def healthy(home):
    for name, text in HEALTHY.items():
        write(home / name, text)
    with closing(Store(home / "library", "steel")) as store:
        store.put(Library.of("steel").system.sheet(name="Reed Walker", stamina=9))
    library = Library.of("wizards", home / "library")
    with closing(Session.begin(Fight.new(library.system, library))) as session:
        fight = session.fight
        for line in ("party Pair", "add Ogre", "start", "finish"):
            session.make(fight.plan(parse(line, fight.context), seeded(Random(0))))


def problems(path):
    with pytest.raises(Refused) as refused:
        check(Namespace(path=path))
    return str(refused.value).splitlines()


def test_a_healthy_folder_passes_and_loads_no_textual(home):
    code = (
        "import sys; from fracas.app.main import main; main(); assert 'textual' not in sys.modules"
    )
    done = subprocess.run([sys.executable, "-c", code, "check", "."], cwd=home, capture_output=True)
    assert done.stderr == b""
    assert done.stdout.strip() == b"8 files checked, and nothing is wrong."


def test_each_healthy_file_passes_alone(home, capsys):
    for path in home.rglob("*.toml"):
        check(Namespace(path=path))
    assert capsys.readouterr().out.count("nothing is wrong") == 8


def test_a_copy_of_the_folder_passes_with_its_key_bindings(home, tmp_path, monkeypatch, capsys):
    write(home / "settings.toml", '[keys.fight]\nundo = "f2"')
    copy = shutil.copytree(home, tmp_path / "copy")
    monkeypatch.setenv("FRACAS_HOME", str(tmp_path / "elsewhere"))
    check(Namespace(path=copy))
    assert "nothing is wrong" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("library/wizards/trio.toml", '[[party]]\nname = "Trio"\nheroes = ["Odlie"]', "Odlie"),
        ("library/wizards/a.toml", '[[party]]\nname = "Trio"', "heroes"),
        ("library/wizards/a.toml", '[[foe]]\nname = "Imp"\nhp = "many"', "foe Imp: hp"),
        ("library/wizards/a.toml", 'system = "steel"\n[[foe]]\nname = "Imp"', "folder for wizards"),
        ("library/wizards/a.toml", 'title = "Den"\nfoes = ["Jabberwock"]', "Jabberwock"),
        (
            "library/steel/imported/a.toml",
            '[[foe]]\nname = "A"\n[[foe]]\nname = "B"',
            "one stat block",
        ),
        ("settings.toml", "them = 1", "them"),
        ("settings.toml", 'theme = "nrod"', "no theme called “nrod”"),
        ("settings.toml", '[defaults.wizards]\ntyped = "both"', "typed"),
        ("settings.toml", '[defaults.wizzards]\ntyped = "dice"', "wizzards"),
        ("settings.toml", '[keys.fight]\nundo = "ctrl+q"', "reserved"),
        ("settings.toml", '[keys.fight]\nunod = "f2"', "no action called “unod”"),
        ("settings.toml", '[keys.fihgt]\nundo = "f2"', "no screen called “fihgt”"),
        ("parties/wizards/a.toml", "", "empty"),
        ("parties/wizards/a.toml", 'format = 1\nparty = "A"\nfights = 3', "fights"),
        ("fights/a.toml", "", "empty"),
    ],
)
def test_a_fault_gets_one_line_with_its_file_and_its_cause(name, text, cause, home):
    write(home / name, text)
    (line,) = problems(home)
    assert line.startswith(f"{home / name}: ")
    assert cause in line.removeprefix(str(home / name))


def test_the_themes_that_check_knows_are_textuals():
    assert set(THEMES) == set(BUILTIN_THEMES)
