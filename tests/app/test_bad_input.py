"""Whatever is wrong with a path, a stream or the disk, every subcommand says so in one line."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support.program import FRACAS, fracas, fracas_json
from support.table import Table

from fracas.app.cli.script import waiting_lines
from fracas.app.main import main
from fracas.app.playing.session import Session
from fracas.rules import Refused

linux_only = pytest.mark.skipif(
    sys.platform != "linux", reason="It needs Linux's paths and devices."
)
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
TAKING_A_PATH = [
    "{}", "run {}", "show {}", "replay {}", "view {}", "export {} --format md", "branches {}",
    "recover {}", "odds {} go", "sim {}", "check {}", "import {}",
]  # fmt: skip


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "fight.toml"
    Session.create(Table("wizards", "hero Zoë hp=9; add Ogre").fight, path).close()
    return path


@pytest.fixture
def in_process(monkeypatch):
    """Let `main` be called here, and leave the garbage collector as it is."""
    monkeypatch.setattr("gc.set_threshold", lambda _: None)
    monkeypatch.setattr("gc.freeze", lambda: None)


@linux_only
@pytest.mark.parametrize("command", TAKING_A_PATH)
@pytest.mark.parametrize(
    ("name", "cause"),
    [("loop", "symbolic links"), ("x" * 300, "too long"), ("caf\udce9/fight.toml", "caf\ufffd")],
    ids=["a loop", "too long", "not UTF-8"],
)
def test_a_path_that_leads_nowhere_gets_one_line(
    command, name, cause, tmp_path, in_process, capsys
):
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "caf\udce9").touch()
    assert main([word.format(tmp_path / name) for word in command.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


@linux_only
@pytest.mark.parametrize("command", ["show", "check", "import"])
def test_a_device_is_not_read_as_a_file(command, in_process, capsys):
    assert main([command, os.devnull]) == 1
    assert capsys.readouterr().err == "/dev/null: This is a device, not a file.\n"


@linux_only
@pytest.mark.parametrize("command", ["run {}", "export {} --format html", "show {}", "--version"])
def test_a_full_disk_gets_one_line(command, save):
    words = [word.format(save) for word in command.split()]
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(
            [*FRACAS, *words], input=b"add Wolf", stdout=full, stderr=subprocess.PIPE
        )
    assert done.returncode == 1
    assert done.stderr == b"The output cannot be written: No space left on device.\n"


@linux_only
def test_a_partys_fight_under_a_name_that_is_not_utf8_is_kept(tmp_path):
    save = tmp_path / "caf\udce9.toml"
    done = fracas("run", save, script='party "The Lantern Company";add Ogre;start;finish')
    assert done.returncode == 0
    assert done.stderr == ""
    assert fracas_json("show", save)["step"] == 4


@linux_only
def test_accents_work_under_an_ascii_locale(save, monkeypatch):
    accented = save.rename(save.with_name("zoë.toml"))
    for name, value in ASCII_LOCALE.items():
        monkeypatch.setenv(name, value)
    assert fracas("odds", accented, "damage Zoë 4").stderr == ""
    code = "from fracas.app.home.folders import *; next(free_paths(Path(), 'Zo\\xeb')).touch()"
    subprocess.run([sys.executable, "-c", code], cwd=save.parent, check=True)
    assert save.with_name("zoë-1.toml").exists()


def test_an_endless_line_is_refused_without_being_read_to_its_end():
    stream = io.BytesIO(b"add Ogre\n" + b"x" * 10_000_000)
    with pytest.raises(Refused, match="line 2: A command has at most 4,000 characters"):
        list(waiting_lines(stream))
    assert stream.tell() < 3_000_000


@pytest.mark.parametrize("command", ["", "{}", "{}.new", "replay {}", "view {}"])
def test_a_script_is_never_taken_as_keys(command, save, in_process, monkeypatch, capsys):
    before = save.read_bytes()
    monkeypatch.setattr(sys, "stdin", io.StringIO("undo"))
    assert main([word.format(save) for word in command.split()]) == 1
    assert "A script goes to `fracas run " in capsys.readouterr().err
    assert save.read_bytes() == before


def test_import_expands_a_wildcard_that_the_shell_left(tmp_path):
    for name in ("a.ds-hero", "b.ds-hero"):
        (tmp_path / name).write_text("{")
    problems = fracas("import", tmp_path / "*.ds-hero").stderr
    assert "a.ds-hero: It cannot be read as JSON" in problems
    assert "b.ds-hero: It cannot be read as JSON" in problems
