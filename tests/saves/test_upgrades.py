"""Old fights open as they were, whatever becomes of the rules."""

from pathlib import Path

import pytest
from attrs import frozen
from support.program import fracas
from support.table import Table

from fracas.app.playing.session import Session
from fracas.content import Library
from fracas.rules import Fight, wizards
from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.fields import Small
from fracas.rules.core.state import Pool
from fracas.rules.wizards import costs
from fracas.rules.wizards.sheets import Sheet
from fracas.rules.wizards.system import Wizards
from fracas.saves import SaveError, load
from fracas.saves.checkpoint import LAG
from fracas.saves.errors import Damaged
from fracas.saves.format import VERSION
from fracas.saves.salvage import salvage

KEPT = sorted(Path(__file__).parent.glob("formats/*.toml"))


def events_of(document, name):
    for step in document["steps"].values():
        yield from (event for event in step["events"] if event["event"] == name)


def add_luck_and_keep_the_old_speed_and_rename_spent(document):
    for event in events_of(document, "joined"):
        event["combatant"]["pools"]["luck"] = {"now": 1, "max": 1}
        event["combatant"]["sheet"].setdefault("speed", 2)
    for event in events_of(document, "restatted"):
        event["sheet"].setdefault("speed", 2)
    for event in events_of(document, "mark"):
        if event["mark"] == "spent":
            event["mark"] = "broke"


@frozen(kw_only=True)
class FasterSheet(Sheet):
    speed: Small = 5


class LaterWizards(Wizards):
    """A later release, with a further pool, another default for Speed, and a mark renamed."""

    version = Wizards.version + 1
    upgrades = {
        **Wizards.upgrades,
        Wizards.version: add_luck_and_keep_the_old_speed_and_rename_spent,
    }
    sheet = FasterSheet

    def pools(self, sheet, settings):
        return {**super().pools(sheet, settings), "luck": Pool.full(1)}

    def saved_pools(self, sheet):
        return (*super().saved_pools(sheet), "luck")


def change_the_rules(monkeypatch):
    monkeypatch.setattr(wizards, "SYSTEM", LaterWizards())
    monkeypatch.setattr(costs, "SPENT", CountMark("broke", "fight"))


def save_of(table, folder):
    path = folder / "fight.toml"
    Session.create(table.fight, path).close()
    return path


@pytest.fixture(params=[0, 3 * LAG], ids=["short", "with a checkpoint"])
def old_save(request, tmp_path):
    """Ash has broken under stress, and has lost 4 of 14 Hit Points."""
    table = Table("wizards", "hero Ash hp=14; foe Orc speed=3; damage Ash 4; stress Ash 5")
    table.do("stress Ash 5" + "; note Time passes" * request.param)
    return save_of(table, tmp_path)


def assert_as_it_was(state):
    assert state["ash"].pools["hp"] == Pool(10, 14)
    assert state["ash"].pools["luck"] == Pool(1, 1)
    assert state["ash"].sheet.speed == 2
    assert state["orc"].sheet.speed == 3
    assert costs.SPENT.of(state, "ash") == 1


def test_an_old_fight_opens_as_it_was_and_plays_on(old_save, monkeypatch):
    change_the_rules(monkeypatch)
    written = old_save.read_bytes()
    assert_as_it_was(load(old_save).history.state)
    assert old_save.read_bytes() == written

    session = Session.open(old_save)
    session.fight.perform("foe Wolf", session.dice)
    session.save()
    session.close()
    state = load(old_save).history.state
    assert_as_it_was(state)
    assert state["wolf"].sheet.speed == 5


def test_a_damaged_old_fight_is_upgraded_as_it_is_recovered(old_save, monkeypatch):
    change_the_rules(monkeypatch)
    old_save.write_text(old_save.read_text().replace("cursor =", "cursor ?"))
    assert_as_it_was(salvage(old_save).saved.history.state)


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
def test_opening_a_save_runs_no_rule(path, monkeypatch):
    expected = load(path)
    system = type(expected.system)
    for name in ("pools", "gauges", "report", "stat_block", "revise", "phrases", "conditions"):
        monkeypatch.setattr(system, name, None)
    assert load(path).history.state == expected.history.state


def test_a_save_is_spared_the_limits_on_typed_input(tmp_path):
    table = Table("wizards", "foe Imp weakness=fire; damage Imp 1000000 fire")
    assert "2000000" in table.log
    assert load(save_of(table, tmp_path)).history.state == table.state


def test_a_value_that_no_rule_could_read_is_damage(tmp_path):
    path = save_of(Table("sovereigns", "foe Imp tier=2"), tmp_path)
    path.write_text(path.read_text().replace("tier = 2", "tier = 9"))
    with pytest.raises(Damaged, match="tier"):
        load(path)


@pytest.mark.parametrize("command", ["show", "check", "recover", "run"])
@pytest.mark.parametrize(
    ("ours", "later"),
    [
        (f"format = {VERSION}", f"format = {VERSION + 1}\nweather = true"),
        (f"rules = {Wizards.version}", f"rules = {Wizards.version + 1}"),
        ('system = "wizards"', 'system = "starfall"'),
    ],
)
def test_what_a_later_fracas_wrote_asks_for_an_upgrade(tmp_path, command, ours, later):
    path = save_of(Table("wizards", "hero Ash; note Rain"), tmp_path)
    text = path.read_text().replace(ours, later).replace('event = "note"', 'event = "weather"')
    path.write_text(text)
    done = fracas(command, path)
    assert done.returncode == 1
    assert "upgrade" in done.stderr.lower()
    assert "recover`" not in done.stderr
    assert path.read_text() == text


def test_a_save_of_the_later_rules_is_refused_by_ours(tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        change_the_rules(later)
        fight = Fight.new(wizards.SYSTEM, Library(wizards.SYSTEM))
        Session.create(fight, tmp_path / "later.toml").close()
    with pytest.raises(SaveError, match="Upgrade Fracas") as refusal:
        load(tmp_path / "later.toml")
    assert not isinstance(refusal.value, Damaged)
