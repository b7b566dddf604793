"""`fracas run` saves the lines that are waiting together, and each before it is printed."""

import io
import subprocess
import sys
from argparse import Namespace

import pytest
from support.in_process import fracas, fracas_json
from support.program import FRACAS

from fracas.app.cli.run import run
from fracas.rules import Refused
from fracas.saves.errors import SaveError
from fracas.saves.file import SaveFile
from fracas.saves.reading import load


@pytest.fixture
def save(tmp_path):
    return tmp_path / "fight.toml"


@pytest.fixture
def run_here(save, monkeypatch):
    def play(stream):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
        run(Namespace(file=save, system=None, seed=None, json=False))

    return play


class Trickle(io.BytesIO):
    """Gives three bytes at a time, as a slow pipe might."""

    def read1(self, size):
        return super().read1(3)


def test_waiting_lines_share_one_write_which_comes_before_their_output(
    run_here, monkeypatch, capsys
):
    write = SaveFile.write
    writes = []

    def spy(file, system, history):
        writes.append((len(history.steps), capsys.readouterr().out))
        write(file, system, history)

    monkeypatch.setattr(SaveFile, "write", spy)
    run_here(io.BytesIO(b"note Rain\n" * 200))
    assert writes == [(0, ""), (200, "")]
    assert capsys.readouterr().out.count("Rain") == 200


def test_lines_that_cannot_be_saved_are_not_printed(run_here, save, monkeypatch, capsys):
    def fail(*_):
        raise SaveError(save, "The disk is full.")

    run_here(io.BytesIO(b"add Ogre\n"))
    capsys.readouterr()
    monkeypatch.setattr(SaveFile, "write", fail)
    with pytest.raises(Refused, match=r"line 2: .*The disk is full"):
        run_here(io.BytesIO(b"# Two more\nadd Wolf\nadd Goblin\nnonsense\n"))
    assert capsys.readouterr().out == ""


def test_a_line_that_arrives_in_pieces_is_one_line(run_here, save):
    with pytest.raises(Refused, match="line 4:"):
        run_here(Trickle("hero Гоблин\r\n\nhero 毒蛇\nnonsense".encode()))
    assert [each.name for each in load(save).history.state.everyone] == ["Гоблин", "毒蛇"]


def test_a_program_that_sends_one_line_gets_its_answer_once_it_is_saved(save):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*FRACAS, "run", save], **pipes) as process:
        for number in (1, 2):
            process.stdin.write(b"note Rain\n")
            process.stdin.flush()
            assert b"Rain" in process.stdout.readline()
            assert len(load(save).history.steps) == number


def test_the_lines_before_a_refused_one_are_saved_and_printed(save):
    done = fracas("run", save, script="add Ogre;nonsense;add Wolf;")
    assert "Ogre" in done.stdout
    assert fracas_json("show", save)["step"] == 1


def test_a_refused_first_line_leaves_no_new_save(save):
    assert fracas("run", save, script="nonsense").returncode == 1
    assert not save.exists()


def test_an_empty_script_begins_a_save_which_a_refusal_then_leaves(save):
    fracas("run", save)
    fracas("run", save, script="nonsense")
    assert fracas_json("show", save)["step"] == 0
