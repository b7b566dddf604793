"""A long fight opens from its checkpoint, and is the same fight for it."""

import tomllib

import pytest
from support.chaos import play, sample_fight, samples
from support.systems import SYSTEMS
from support.table import Table, no_dice

from fracas.app.playing.session import Session
from fracas.saves import SaveError, load
from fracas.saves.checkpoint import LAG

FORWARD = ("undo", "rewind", "amend", "erase", "restore", "finish")


@pytest.fixture
def save(tmp_path):
    table = Table(
        "wizards", "hero Mira hp=900; hero None; start; go None" + "; damage Mira 1" * 3 * LAG
    )
    Session.create(table.fight, tmp_path / "fight.toml").close()
    return tmp_path / "fight.toml"


def hp(saved):
    return saved.history.state["mira"].pools["hp"].now


def every_sample():
    for system in SYSTEMS:
        for seed in range(len(samples(system))):
            yield system, seed


@pytest.mark.parametrize(("system", "seed"), list(every_sample()))
def test_a_fight_opened_from_its_checkpoint_has_the_same_state_and_steps(system, seed, tmp_path):
    fight = sample_fight(system, seed)
    list(play(fight, seed, 3 * LAG, avoid=FORWARD))
    Session.create(fight, tmp_path / "fight.toml").close()
    saved = load(tmp_path / "fight.toml")
    assert saved.checkpoint.step
    assert saved.history.state_after(saved.checkpoint.step) == fight.history.state_after(
        saved.checkpoint.step
    )
    assert saved.history.state == fight.state
    assert saved.history.steps == fight.history.steps


def test_the_file_is_still_one_toml_document(save):
    document = tomllib.loads(save.read_text("utf-8"))
    assert document["checkpoint"]["step"] == document["length"] - LAG + 1
    assert load(save).history.state[load(save).history.state.active].name == "None"


def test_undo_reaches_past_the_checkpoint_and_a_new_branch_gets_its_own(save):
    session = Session.open(save)
    for line in ["undo"] * 2 * LAG + ["damage Mira 2"] * 2 * LAG:
        session.fight.perform(line, no_dice)
    session.save()
    saved = load(save)
    assert hp(saved) == 900 - LAG - 4 * LAG
    assert saved.checkpoint.step in [step.number for step in saved.history.line[-2 * LAG :]]


@pytest.mark.parametrize(
    ("old", "new", "name", "defend"),
    [('"Mira"', '"Myra"', "Myra", 2), ("defend = 2", "defend = 3", "Mira", 3)],
)
def test_an_edit_to_what_it_stands_for_is_obeyed(save, old, new, name, defend):
    steps, header, checkpoint = save.read_text("utf-8").partition("[checkpoint]")
    save.write_text(steps.replace(old, new) + header + checkpoint, "utf-8")
    state = load(save).history.state
    assert state["mira"].name == name
    assert state.settings.defend == defend


def test_damage_to_it_costs_nothing(save):
    whole = save.read_text("utf-8")
    steps, header, kept = whole.partition("[checkpoint]")
    for text in (whole[:-40], whole + "x", steps + header + kept.replace("now = 7", "now = 1")):
        save.write_text(text, "utf-8")
        assert hp(load(save)) == 900 - 3 * LAG


def test_a_fault_after_it_is_reported_at_its_own_line(save):
    lines = save.read_text("utf-8").split("\n")
    at = lines.index("[steps.190]")
    lines[at + 1] = "parent = ?"
    save.write_text("\n".join(lines), "utf-8")
    with pytest.raises(SaveError, match=f"line {at + 2},"):
        load(save)
