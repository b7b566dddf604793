import tomllib

import pytest
from support.table import Table, no_dice

from fracas.app.playing.session import Session
from fracas.saves import SaveError, load
from fracas.saves.format import VERSION


@pytest.fixture
def save(tmp_path):
    table = Table(
        "wizards",
        'title Ford; hero "Ka\'ri [/]" hp=125; add Goblin x2; start; go; attack a roll=14',
    )
    Session.create(table.fight, tmp_path / "fight.toml").close()
    return tmp_path / "fight.toml"


def test_a_save_is_plain_toml_with_a_version_and_the_house_rules(save):
    document = tomllib.loads(save.read_text(encoding="utf-8"))
    assert document["format"] == VERSION
    assert document["system"] == "wizards"
    assert document["settings"]["defend"] == 2
    assert document["steps"]["6"]["command"] == "attack @ka'ri-[/]"


def test_undo_and_redo_outlive_a_restart(save):
    depths = []
    for line in ("undo", "undo", "redo", "redo"):
        session = Session.open(save)
        session.fight.perform(line, no_dice)
        session.save()
        session.close()
        depths.append(len(load(save).history.line))
    assert depths == [5, 4, 5, 6]


def test_starting_a_fight_never_overwrites_another(save):
    sessions = [
        Session.begin(Table("wizards", "title ../Ford").fight, save.parent) for _ in range(2)
    ]
    assert [each.file.path for each in sessions] == [
        save.parent / "ford-1.toml",
        save.parent / "ford-2.toml",
    ]
    before = save.read_bytes()
    with pytest.raises(SaveError, match="already exists"):
        Session.create(Table("wizards").fight, save)
    assert save.read_bytes() == before


def test_a_save_that_went_through_a_windows_editor_plays_on(save):
    state = load(save).history.state
    save.write_bytes(b"\xef\xbb\xbf" + save.read_bytes().replace(b"\n", b"\r\n") + b"# the end\r\n")
    session = Session.open(save)
    assert session.fight.state == state
    session.fight.perform("note hello", no_dice)
    session.save()
    assert len(load(save).history.line) == 7


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ('command = "start"', "command = start", "line"),
        ("natural = 14", 'natural = "lots"', "Step 6"),
        ('"joined"', '"jonied"', "Step 2"),
        ('who = "goblin-1"', 'who = "nobody"', "Step 5"),
        ("parent = 3", "parent = 9", "Step 4"),
        ("cursor = 6", "cursor = 60", "step 60"),
        ('system = "wizards"', 'system = "chess"', "chess"),
    ],
)
def test_a_broken_save_names_the_file_and_the_place_and_is_left_alone(save, old, new, place):
    broken = save.read_text(encoding="utf-8").replace(old, new)
    save.write_text(broken, encoding="utf-8")
    with pytest.raises(SaveError, match=rf"fight\.toml.*{place}"):
        Session.open(save)
    assert save.read_text(encoding="utf-8") == broken


@pytest.mark.parametrize(
    ("system", "pool"), [("wizards", "actions"), ("sovereigns", "wounds"), ("steel", "victories")]
)
def test_a_save_that_has_lost_a_pool_is_refused_by_its_name(tmp_path, system, pool):
    path = tmp_path / "fight.toml"
    Session.create(Table(system, "hero Ash").fight, path).close()
    path.write_text("garbled".join(path.read_text().rsplit(pool, 1)))
    with pytest.raises(SaveError, match=pool):
        load(path)
