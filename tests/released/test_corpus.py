"""Whatever the release stored opens whole, and can be played on. The corpus is never rewritten."""

import json
import re
from contextlib import closing

import pytest
import tomli
from released.plain import differences, losses, plain
from released.support import (
    CORPUS,
    SAVES,
    SYSTEMS,
    dice,
    ledger_records,
    prepared_encounters,
    printed,
    recorded,
    settings,
)

from fracas.content import Library
from fracas.rules import Fight
from fracas.saves import SaveFile, load

CHECKPOINT = b"\n[checkpoint]\n"
every_save = pytest.mark.parametrize("name", SAVES)
every_system = pytest.mark.parametrize("system", SYSTEMS)


def save_path(home, name):
    return home / "fights" / f"{name}.toml"


def fight_of(saved, home):
    return Fight(saved.system, saved.history, Library(saved.system, home / "library"))


def assert_same(expected, value):
    assert list(differences(expected, value)) == []


def assert_as_recorded(history, name):
    view = recorded(f"fights/{name}")
    assert history.cursor == view["cursor"]
    assert history.tip == view["tip"]
    assert [[step.parent, step.instead_of] for step in history.steps.values()] == view["steps"]
    assert [branch[-1].number for branch in history.branches()] == view["branches"]
    assert_same(view["states"][str(history.cursor)], history.state)
    for number, state in view["states"].items():
        assert_same(state, history.state_after(int(number)))
    for number, marks in view["marks"].items():
        assert_same(marks, history.state_after(int(number)).marks)


def health(state):
    return {each.name: (each.status, plain(each.pools)) for each in state.everyone}


@every_save
def test_a_save_opens_as_it_was_on_every_branch(corpus, name):
    assert_as_recorded(load(save_path(corpus, name)).history, name)


@every_system
def test_a_long_save_opens_the_same_without_its_checkpoint(corpus, system):
    path = save_path(corpus, f"{system}-long")
    steps, checkpoint, _ = path.read_bytes().partition(CHECKPOINT)
    assert checkpoint
    path.write_bytes(steps)
    assert_as_recorded(load(path).history, path.stem)


@every_save
def test_show_gives_the_json_that_it_gave(corpus, name):
    shown = json.loads(printed("show", save_path(corpus, name), "--json"))
    assert list(losses(recorded(f"fights/{name}")["show"], shown)) == []


@every_save
def test_every_command_can_be_read_again(corpus, name):
    fight = fight_of(load(save_path(corpus, name)), corpus)
    for step in fight.history.steps.values():
        order = fight.recall(step, fight.history.state_after(step.parent))
        assert order.command.verb == step.command.split()[0]


@every_save
def test_amending_the_first_step_with_itself_refuses_no_later_one(corpus, name):
    fight = fight_of(load(save_path(corpus, name)), corpus)
    line = list(fight.history.line)
    correction = fight.perform(f"amend 1 {line[0].command}", dice())
    refused = [f"{each.old.command}: {each.refusal}" for each in correction.redone if each.refusal]
    assert refused == []
    assert len(fight.history.line) == len(line) + 1


@pytest.mark.parametrize("name", ["wizards-choices", "sovereigns-actions", "steel-choices"])
def test_choices_have_the_same_outcome_when_they_are_decided_again(corpus, name):
    fight = fight_of(load(save_path(corpus, name)), corpus)
    before = health(fight.state)
    fight.perform("amend 1 title Decided again", dice())
    assert health(fight.state) == before


@every_save
def test_a_save_is_amended_played_on_saved_and_opened_again(corpus, name):
    path = save_path(corpus, name)
    with closing(SaveFile(path)) as file:
        fight = fight_of(file.open(), corpus)
        fight.perform("amend 1 hero Newcomer", dice())
        fight.perform("cond Newcomer prone force", dice())
        file.write(fight.system, fight.history)
    reopened = fight_of(load(path), corpus)
    assert reopened.state["newcomer"].has("prone")
    assert plain(reopened.state) == plain(fight.state)
    view = recorded(f"fights/{name}")
    for number, state in view["states"].items():
        assert_same(state, reopened.history.state_after(int(number)))
    reopened.perform("undo", dice())
    reopened.perform("undo", dice())
    assert reopened.history.cursor == view["cursor"]


@every_system
def test_the_library_holds_every_entry_as_it_was(corpus, system):
    library = Library.of(system, corpus / "library")
    for kind, entries in recorded(f"library/{system}")["entries"].items():
        for name, entry in entries.items():
            assert_same(entry, library.fetch([kind], name))
    assert library.problems == []


@every_system
def test_an_encounter_reads_as_it_did_and_sets_up_the_same_roster(corpus, system):
    library = Library.of(system, corpus / "library")
    found = prepared_encounters(library)
    for name, view in recorded(f"library/{system}")["encounters"].items():
        assert_same(view["plan"], found[name].plan)
        everyone = found[name].fight(library, dice()).state.everyone
        assert [[each.name, each.cell, each.arrives] for each in everyone] == view["roster"]


@every_system
def test_a_party_carries_what_it_carried(corpus, system):
    view = recorded(f"library/{system}")
    muster = Library.of(system, corpus / "library").muster(view["party"])
    assert_same(view["carried"], muster.carried)
    party = view["entries"]["party"][view["party"]]
    assert [each.name for each in muster.heroes] == party["heroes"]


@every_system
def test_a_ledger_holds_its_records_in_order(corpus, system):
    view = recorded(f"library/{system}", corpus)
    records = ledger_records(Library.of(system, corpus / "library"), view["party"])
    assert list(records) == list(view["records"])
    assert_same(view["records"], records)


def test_the_settings_read_as_they_did(corpus):
    assert_same(recorded("settings"), settings())


def test_check_finds_nothing_wrong_with_the_whole_folder(corpus):
    assert "nothing is wrong" in printed("check", corpus)


def held_by_saves(system):
    """Return the names that a system's saves hold, read as TOML and not by Fracas."""
    held = {"events": set(), "marks": set(), "statuses": set(), "choices": set()}
    for path in CORPUS.glob(f"home/fights/{system}-*.toml"):
        for step in tomli.loads(path.read_text("utf-8"))["steps"].values():
            held["choices"].update(re.findall(r" ([a-z]+)", step["command"]))
            for event in step["events"]:
                held["events"].add(event["event"])
                held["marks"].add(event.get("mark", "").partition(":")[0])
                held["marks"].add(event.get("counter"))
                held["statuses"].add(event.get("status"))
    return held


@every_system
def test_the_saves_hold_every_event_mark_status_and_choice_of_the_release(system):
    repertoire = recorded("repertoire")[system]
    if system == "sovereigns":
        repertoire["events"].remove("counter")  # It has no counter that belongs to the whole fight.
    for kind, names in held_by_saves(system).items():
        assert set(repertoire[kind]) - names == set()


@every_system
def test_the_scripts_gave_every_command_of_the_release(system):
    given = set()
    for script in CORPUS.parent.glob(f"writer/scripts/{system}-*.txt"):
        given.update(re.findall(r"^[a-z]+", script.read_text("utf-8"), re.MULTILINE))
    assert set(recorded("repertoire")[system]["verbs"]) - given == set()


@every_system
def test_the_library_sets_every_field_of_the_release(system):
    assert recorded(f"library/{system}")["fields never set"] == []


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda state: state["combatants"]["ann"]["sheet"].update(speed=9), "speed was 9"),
        (lambda state: state["combatants"]["ann"].update(luck=1), "luck is missing"),
        (lambda state: state["combatants"]["ann"]["pools"].update(mana={}), "mana is missing"),
        (lambda state: state["combatants"].pop("ann"), "ann is new"),
        (lambda state: state.pop("title"), "title is new, and is not at its default"),
    ],
)
def test_the_comparison_notices_a_difference(corpus, change, expected):
    history = load(save_path(corpus, "wizards-branches")).history
    state = recorded("fights/wizards-branches")["states"][str(history.cursor)]
    change(state)
    assert expected in next(differences(state, history.state))
