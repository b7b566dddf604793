"""A save shares its folder with editors, sync clients, readers and other copies of Fracas."""

import os
import stat
import threading
from contextlib import closing
from pathlib import Path

import pytest
from support.table import Table, no_dice

from fracas.rules import Refused
from fracas.rules.core.basics import limits
from fracas.rules.core.language.parsing import parse
from fracas.saves import SaveError, SaveFile, load
from fracas.saves import file as file_module

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows does not allow this.")


class Player:
    """A fight and its open file."""

    def __init__(self, path):
        self.fight = Table("wizards", "add Goblin; note 111").fight
        self.file = SaveFile(path)
        if os.path.lexists(path):
            self.fight.history = self.file.open().history
        else:
            self.file.create(self.fight.system, self.fight.history)

    def make(self, line):
        move = self.fight.plan(parse(line, self.fight.context), no_dice)
        self.file.require_room(self.fight.system, self.fight.history, move)
        self.fight.history.make(move)

    def write(self):
        self.file.write(self.fight.system, self.fight.history)

    def play(self, line):
        self.fight.perform(line, no_dice)
        self.write()

    def close(self):
        self.file.close()


@pytest.fixture
def save(tmp_path):
    return tmp_path / "fights/ford.toml"


@pytest.fixture
def player(save):
    with closing(Player(save)) as player:
        yield player


def last_command(path):
    return load(path).history.line[-1].command


def others(save):
    return sorted(save.parent.glob("ford-other-*.toml"))


def test_a_version_that_another_program_wrote_is_kept_beside_ours(player, save):
    versions = [save.read_bytes() + b"# Edited.\n", b"Not even a fight."]
    for version in versions:
        save.write_bytes(version)
        assert not player.file.is_current()
        player.play("note ours")
    assert player.file.is_current()
    assert last_command(save) == "note ours"
    assert [path.read_bytes() for path in others(save)] == versions
    assert len(player.file.notices) == 2
    assert "ford-other-1.toml" in player.file.notices[0]


def test_a_change_that_keeps_the_size_and_the_time_is_noticed(player, save):
    before = save.stat()
    save.write_bytes(save.read_bytes().replace(b"note 111", b"note 222"))
    os.utime(save, ns=(before.st_atime_ns, before.st_mtime_ns))
    player.play("note ours")
    assert [last_command(path) for path in others(save)] == ["note 222"]


def test_the_same_bytes_written_again_are_no_change(player, save):
    synced = save.with_name("synced")
    synced.write_bytes(save.read_bytes())
    synced.replace(save)
    assert player.file.is_current()
    player.play("note ours")
    assert player.file.notices == []
    assert others(save) == []


@pytest.mark.parametrize("remove", [Path.unlink, lambda path: path.rename(path.with_name("moved"))])
def test_a_save_that_is_deleted_or_moved_comes_back_with_a_notice(player, save, remove):
    remove(save)
    assert not player.file.is_current()
    player.write()
    assert last_command(save) == "note 111"
    (notice,) = player.file.notices
    assert "moved or deleted" in notice


@posix_only
def test_a_save_whose_folder_is_moved_survives_in_both_places(player, save, tmp_path):
    moved = save.parent.rename(tmp_path / "moved")
    player.play("note ours")
    assert last_command(save) == "note ours"
    assert last_command(moved / save.name) == "note 111"


@posix_only
def test_a_deleted_lock_is_taken_again_at_the_next_save(player, save):
    save.with_name(".ford.toml.lock").unlink()
    player.play("note ours")
    with pytest.raises(SaveError, match="Another Fracas"):
        Player(save)


@posix_only
def test_two_writers_let_in_by_a_deleted_lock_lose_nothing(player, save):
    save.with_name(".ford.toml.lock").unlink()
    with closing(Player(save)) as second:
        second.play("note second")
        with pytest.raises(SaveError, match="Another Fracas"):
            player.play("note first")
        assert last_command(save) == "note second"
    player.write()
    assert last_command(save) == "note first"
    assert [last_command(path) for path in others(save)] == ["note second"]


@posix_only
def test_a_save_keeps_its_mode_and_stays_a_link(player, save):
    player.close()
    save.chmod(0o640)
    link = save.with_name("link.toml")
    link.symlink_to(save)
    with closing(Player(link)) as linked:
        linked.play("note linked")
    assert link.is_symlink()
    assert last_command(save) == "note linked"
    assert stat.S_IMODE(save.stat().st_mode) == 0o640


def test_a_reader_that_has_the_file_open_costs_no_save(player, save):
    """Only Windows can fail this. The next test stands in for it elsewhere."""
    with save.open("rb") as reader:
        threading.Timer(0.05, reader.close).start()
        player.play("note ours")
    assert last_command(save) == "note ours"


def test_a_replacement_that_is_refused_at_first_is_tried_again(player, save, monkeypatch):
    refusals = [PermissionError(13, "Access is denied")] * 3
    replace = Path.replace

    def busy(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", busy)
    player.play("note ours")
    assert last_command(save) == "note ours"


def test_a_reader_that_never_lets_go_gets_a_message_and_leaves_no_litter(player, save, monkeypatch):
    def busy(draft, target):
        if target.name == save.name:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    replace = Path.replace
    monkeypatch.setattr(Path, "replace", busy)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    save.write_bytes(b"Theirs.")
    for _ in range(2):
        with pytest.raises(SaveError, match="Access is denied"):
            player.play("note ours")
    assert save.read_bytes() == b"Theirs."
    assert len(others(save)) == 1
    assert list(save.parent.glob(".*.tmp")) == []


def test_the_move_that_would_overfill_a_save_is_refused_and_the_save_opens(
    player, save, monkeypatch
):
    monkeypatch.setattr(limits, "FILE_BYTES", 30_000)
    with pytest.raises(Refused, match="30,000 bytes"):
        for number in range(1_000):
            player.make(f"note {number}")
    player.write()
    assert save.stat().st_size > 28_000
    assert load(save).history.state == player.fight.state
    player.make("undo")
    player.write()
    assert load(save).history.cursor == player.fight.history.cursor


def test_a_save_past_the_limit_is_never_written(player, save, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", save.stat().st_size + 10)
    with pytest.raises(SaveError, match="at most"):
        player.play("note one too many")
    assert last_command(save) == "note 111"


def test_a_step_is_serialised_once_and_one_that_is_not_made_is_not_saved(player, save, monkeypatch):
    def counting(step):
        serialised.append(step.command)
        return step_text(step)

    serialised = []
    step_text = file_module.step_text
    monkeypatch.setattr(file_module, "step_text", counting)
    player.make("note one")
    player.make("note two")
    unmade = player.fight.plan(parse("note unmade", player.fight.context), no_dice)
    player.file.require_room(player.fight.system, player.fight.history, unmade)
    player.play("note three")
    assert serialised == ["note one", "note two", "note unmade", "note three"]
    assert last_command(save) == "note three"
