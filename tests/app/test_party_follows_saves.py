"""The party is what its saved fights say. In the book Mira has 13 Hit Points, and Brand 16."""

import shutil
import subprocess
import sys
from contextlib import closing, suppress
from unittest.mock import patch

import pytest
import tomli
from support.campaign import (
    Killed,
    dying_after,
    hit_points,
    library,
    make,
    plan,
    run,
    run_and_die,
    sit_down,
    standing,
)
from support.in_process import fracas
from support.program import FRACAS

from fracas.app.playing.session import Session
from fracas.content.files.documents import ContentError
from fracas.content.party.ledger import Ledger
from fracas.rules import Fight
from fracas.saves import SaveError, SaveFile, load

NAME = "The Lantern Company"
PARTY = f'party "{NAME}"'
WOUND = f"{PARTY};start;damage Mira 4 raw"


@pytest.fixture
def save(tmp_path):
    return tmp_path / "fight.toml"


@pytest.fixture
def other(tmp_path):
    return tmp_path / "other.toml"


@pytest.fixture
def ledger(home):
    return Ledger(home / "library", "wizards", NAME).path


def fork_of(path):
    saved = load(path)
    fight = Fight(saved.system, saved.history.fork(len(saved.history.line)), library())
    with closing(Session.begin(fight, fork=True)) as session:
        return session.file.path


def test_finishing_a_copy_leaves_the_party_alone(save, other):
    run(save, f"{WOUND};finish")
    shutil.copy(save, other)
    assert "This is a copy" in run(other, "undo;set Brand status=dead;finish")
    assert standing()["Brand"] == 16
    assert standing()["Mira"] == 9


def test_a_copy_that_is_told_to_carry_counts_beside_the_original(save, other):
    run(save, f"{PARTY};start")
    shutil.copy(save, other)
    run(save, "damage Mira 4 raw;finish")
    run(other, "damage Brand 2 raw;finish;carry")
    assert standing()["Mira"] == 9
    assert standing()["Brand"] == 14


def test_a_played_copy_stays_a_copy_when_the_original_is_gone(save, other):
    run(save, WOUND)
    shutil.copy(save, other)
    run(other, "set Brand status=dead;finish")
    save.unlink()
    run(other, "undo;redo")
    assert "Brand" in standing()


def test_an_old_backup_is_not_taken_for_the_moved_original(save, other, tmp_path):
    run(save, WOUND)
    shutil.copy(save, other)
    run(save, "finish")
    save.rename(tmp_path / "archived.toml")
    run(other, "damage Mira 1 raw;finish")
    assert standing()["Mira"] == 9


def test_a_moved_save_counts_and_the_ledger_learns_its_place(save, other, home):
    run(save, WOUND)
    save.rename(other)
    run(other, "finish")
    (record,) = Ledger(home / "library", "wizards", NAME).records.values()
    assert standing()["Mira"] == 9
    assert record.path == str(other.resolve())


@pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's file names.")
@pytest.mark.parametrize(
    "name",
    ["caf\udce9 100%.toml", "cafe\u0301.toml", "a\tb.toml"],
    ids=["not UTF-8", "a separate accent", "a tab"],
)
def test_a_fight_counts_and_is_followed_whatever_bytes_its_path_has(tmp_path, home, name):
    save = tmp_path / name
    assert run(save, f"{WOUND};finish") == ""
    assert standing()["Mira"] == 9
    (record,) = Ledger(home / "library", "wizards", NAME).records.values()
    assert record.path == str(save.resolve())
    run_and_die(save, "undo")
    assert standing()["Mira"] == 13


def test_saving_elsewhere_moves_the_fight_and_leaves_a_copy(save, other):
    with closing(sit_down(save)) as session:
        make(session, WOUND)
        session.move_to(other)
        make(session, "finish")
    run(save, "damage Mira 1 raw;finish")
    assert standing()["Mira"] == 9


def test_copies_of_a_save_without_a_party_each_count(save, other):
    run(save, "add Ogre")
    shutil.copy(save, other)
    run(save, f"{WOUND};finish")
    run(other, f"{WOUND};finish")
    assert standing()["Mira"] == 5


def test_a_removed_hero_keeps_their_outcome(save):
    slaying = "damage Brand 99 raw;slay Brand by=Ogre force"
    run(save, f"{PARTY};add Ogre;start;{slaying};damage Mira 4 raw;remove Brand,Mira;finish")
    assert "Brand" not in standing()
    assert standing()["Mira"] == 9


def test_amending_the_party_step_counts_a_wound_once(save, other):
    run(other, f"{PARTY};start;damage Mira 1 raw;finish")
    run(save, f"{PARTY};add Ogre;start;damage Mira 7 raw;finish")
    with closing(sit_down(save)) as session:
        make(session, f"amend 1 {PARTY} without=Tobin")
        assert hit_points(session.fight)["Mira"] == 5
    assert standing()["Mira"] == 5


def test_mustering_again_before_the_next_save_counts_a_wound_once(save):
    run(save, f"{WOUND};finish")
    with closing(sit_down(save)) as session:
        for line in ["undo"] * 4 + [PARTY]:
            session.play(plan(session, line))
        assert hit_points(session.fight)["Mira"] == 13


def test_amending_a_fight_to_another_party_moves_its_outcome(save, home):
    (home / "library/wizards").mkdir(parents=True)
    (home / "library/wizards/duo.toml").write_text('[party]\nname = "Duo"\nheroes = ["Mira"]')
    run(save, f"{WOUND};finish;amend 1 party Duo")
    assert standing()["Mira"] == 13
    assert standing("Duo")["Mira"] == 9


def test_undoing_carry_takes_it_back(save):
    run(save, WOUND)
    fork = fork_of(save)
    run(fork, "carry;undo;finish")
    assert standing()["Mira"] == 13
    run(fork, "carry")
    assert standing()["Mira"] == 9


def test_a_fork_does_not_inherit_a_carry_or_gain_one_by_a_correction(save):
    run(save, f"{WOUND};carry")
    run(fork_of(save), f"finish;amend 1 {PARTY} without=Tobin")
    assert standing()["Mira"] == 13


def test_a_recovered_save_counts_only_when_told_to(save, tmp_path):
    run(save, WOUND)
    fracas("recover", save)
    (recovered,) = tmp_path.glob("*recovered*.toml")
    assert "This is a fork" in run(recovered, "finish")
    assert standing()["Mira"] == 13
    run(recovered, "carry")
    assert standing()["Mira"] == 9


def test_a_level_stays_through_later_fights_and_counts_once_when_the_library_has_it(tmp_path, home):
    def write(hp):
        text = f'[hero]\nname = "Oska"\nhp = {hp}\n[party]\nname = "One"\nheroes = ["Oska"]'
        (home / "library/wizards/oska.toml").write_text(text)

    (home / "library/wizards").mkdir(parents=True)
    write(10)
    run(tmp_path / "a.toml", "party One camp;level Oska")
    run(tmp_path / "b.toml", "party One;start;finish")
    run(tmp_path / "c.toml", "party One camp;level Oska")
    gain = (standing("One")["Oska"] - 10) // 2
    assert gain > 0
    write(10 + 2 * gain)
    run(tmp_path / "d.toml", "party One camp;level Oska")
    assert standing("One")["Oska"] == 10 + 3 * gain


def test_a_finish_counts_only_once_it_is_saved(save):
    with closing(sit_down(save)) as session:
        make(session, WOUND)
        with patch.object(SaveFile, "write", side_effect=SaveError(save, "The disk is full.")):
            make(session, "finish")
        assert standing()["Mira"] == 13
        session.save()
    assert standing()["Mira"] == 9


def test_a_ledger_that_could_not_be_read_at_the_finish_catches_up(save, ledger):
    run(save, WOUND)
    good = ledger.read_bytes()
    ledger.write_text("[garbled")
    assert "ledger is not up to date" in run(save, "finish")
    ledger.write_bytes(good)
    assert standing()["Mira"] == 9


def test_a_fight_that_the_ledger_could_never_note_counts_when_it_is_next_opened(save, ledger):
    ledger.parent.parent.mkdir(parents=True)
    ledger.parent.write_text("A file is in the folder's way.")
    assert "ledger is not up to date" in run(save, f"{WOUND};finish")
    ledger.parent.unlink()
    run(save)
    assert standing()["Mira"] == 9
    assert not list(save.parent.glob("*.party"))


def test_a_kill_between_the_save_and_the_ledger_loses_nothing(save):
    run(save, WOUND)
    run_and_die(save, "finish")
    assert standing()["Mira"] == 9
    run_and_die(save, "undo")
    assert standing()["Mira"] == 13


def test_a_kill_as_a_fight_is_begun_does_not_make_it_a_fork(tmp_path):
    fight = Fight.new(library().system, library())
    fight.perform(PARTY, None)
    with dying_after("create"), suppress(Killed):
        Session.begin(fight, tmp_path)
    run(tmp_path / "fight-1.toml", "start;damage Mira 4 raw;finish")
    assert standing()["Mira"] == 9


def test_the_later_of_two_overlapping_fights_cannot_raise_the_dead(save, other):
    run(save, f"{PARTY};start;set Brand status=dead")
    run(other, f"{PARTY};start;damage Brand 16 raw")
    run(save, "finish")
    run(other, "finish")
    assert "Brand" not in standing()


def test_a_camp_can_raise_the_dead_and_redoing_the_death_changes_nothing(save, other):
    run(save, f"{PARTY};start;set Brand status=dead;finish")
    run(other, f"{PARTY} camp;set Brand status=up")
    run(save, "undo;redo")
    assert "Brand" in standing()


def test_reading_a_save_again_does_not_overrule_the_library(save, other, home):
    def write(hp):
        text = f'[hero]\nname = "Oska"\nhp = {hp}\n[party]\nname = "One"\nheroes = ["Oska"]'
        (home / "library/wizards/oska.toml").write_text(text)

    (home / "library/wizards").mkdir(parents=True)
    write(10)
    run(save, "party One;start;finish")
    write(20)
    save.rename(other)
    run(other)
    assert standing("One") == {"Oska": 20}


def test_deleting_the_ledger_is_a_fresh_start_even_if_an_old_fight_is_opened(save, ledger):
    run(save, f"{WOUND};finish")
    ledger.unlink()
    run(save)
    assert standing()["Mira"] == 13


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "This ledger is empty"),
        ('party = "X"', "it has no format version"),
        ('format = "one"', "it has no format version"),
        ("format = 0", "it has no format version"),
        ("format = 1", "party"),
        ("format = 99", "Upgrade Fracas"),
    ],
)
def test_only_a_ledger_of_a_higher_format_is_called_newer(ledger, home, text, message):
    ledger.parent.mkdir(parents=True)
    ledger.write_text(text)
    with pytest.raises(ContentError, match=message) as raised:
        Ledger(home / "library", "wizards", NAME)
    assert ("newer" in str(raised.value)) == (text == "format = 99")


def test_a_format_1_record_keeps_its_outcome_and_its_save_can_take_it_back(save, other, ledger):
    run(save, f"{WOUND};finish")
    ledger.write_text(
        f"format = 1\nparty = '{NAME}'\n[[fights]]\nid = '{load(save).id}'\n"
        f"path = '{save.resolve()}'\ncounts = true\nheroes.Mira.pools.hp = -4\n"
    )
    assert standing()["Mira"] == 9
    save.rename(other)
    run(other, "undo")
    assert standing()["Mira"] == 13


def test_two_processes_lose_no_update(tmp_path, home):
    """Each hurts its own hero in camp, a point a command, and waits for the other every time."""
    heroes = {"Mira": tmp_path / "a.toml", "Brand": tmp_path / "b.toml"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    processes = {}
    for path in heroes.values():
        run(path, f"{PARTY} camp")
    for hero, path in heroes.items():
        processes[hero] = subprocess.Popen([*FRACAS, "run", path, "--system", "wizards"], **pipes)
    ledger = Ledger(home / "library", "wizards", NAME).path
    written = []
    for _ in range(10):
        for hero, process in processes.items():
            print(f"damage {hero} 1 raw", file=process.stdin, flush=True)
        for hero, process in processes.items():
            next(line for line in process.stdout if f"{hero} takes" in line)
        written.append(losses_written(ledger))
    for process in processes.values():
        process.communicate(timeout=60)
    assert written == [-2 * points for points in range(1, 11)]


def losses_written(ledger):
    """Add up the file itself, since a muster would mend a lost update by catching up."""
    total = 0
    for record in tomli.loads(ledger.read_text("utf-8"))["fights"]:
        for hero in record["heroes"].values():
            total += hero.get("pools", {}).get("hp", 0)
    return total
