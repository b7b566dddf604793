"""The library's check of the triggers and modifiers in a file."""

import pytest
from support.in_process import fracas, fracas_json
from support.table import no_dice

from fracas.content import Library
from fracas.rules import Fight, Refused


def foe(name, feature, field="rules"):
    return f'[[foe]]\nname = "{name}"\nhp = 9\n{field} = [{{ name = "Embers", {feature} }}]\n'


def written(folder, text):
    path = folder / "wizards" / "mine.toml"
    path.parent.mkdir()
    path.write_text(f'system = "wizards"\n{text}', "utf-8")
    return path


MISTAKES = [
    ("rules", 'on = "hti", do = "damage them 2"', "Did you mean hit?"),
    ("rules", 'on = "hit", do = "damge them 2"', "Did you mean damage?"),
    ("rules", 'on = "hit", do = "damage thme 2"', "Did you mean them?"),
    ("rules", 'on = "hit", do = "damage Mira 2"', "names only roles"),
    ("rules", 'on = "hit", do = "add Wolff"', "Did you mean Wolf?"),
    ("rules", 'on = "hit", do = "add Wolf hiden=yes"', "Did you mean hidden?"),
    ("rules", 'on = "hit", text = "Ha", limt = "round"', "Did you mean limit?"),
    ("rules", 'on = "hit", text = "Ha", if = ["them:pron"]', "Did you mean prone?"),
    ("rules", 'on = "hit", do = ["heal self 1", "undo"]', "cannot give the command `undo`"),
    ("rules", 'on = "hit", do = "setting defend 9"', "cannot give the command `setting`"),
    ("rules", 'on = "hit", do = "heal self 1; party Us"', "cannot give the command `party`"),
    ("rules", 'on = "hit", do = "heal self 1 force"', "takes no `force`"),
    ("rules", 'on = "hit", do = "countdown Fuse 1 do=undo"', "cannot give the command `undo`"),
    ("modifiers", "damge = 2", "Did you mean damage?"),
]


@pytest.mark.parametrize(("field", "feature", "says"), MISTAKES)
def test_a_check_names_the_file_the_entry_and_the_mistake(tmp_path, field, feature, says):
    done = fracas("check", written(tmp_path, foe("Ash Troll", feature, field)))
    (line,) = [each for each in (done.stdout + done.stderr).splitlines() if says in each]
    assert done.returncode != 0
    assert "mine.toml" in line
    assert "Ash Troll" in line
    assert field in line


def test_a_faulty_stat_block_cannot_join_and_its_neighbour_can(tmp_path):
    faulty = foe("Ash Troll", 'on = "hit", do = "undo"')
    written(tmp_path, faulty + foe("Bog Troll", 'on = "hit", do = "damage them 1"'))
    library = Library.of("wizards", tmp_path)
    assert library.fetch(["foe"], "Bog Troll").rules[0].name == "Embers"
    with pytest.raises(Refused, match="Ash Troll"):
        library.fetch(["foe"], "Ash Troll")


def test_creatures_can_summon_each_other(tmp_path):
    hen = foe("Hen", 'on = "falls", do = "add Egg"')
    written(tmp_path, hen + foe("Egg", 'on = "falls", do = "add Hen"'))
    library = Library.of("wizards", tmp_path)
    fight = Fight.new(library.system, library)
    for line in ("add Hen", "damage Hen 9", "damage Egg 9"):
        fight.perform(line, no_dice)
    assert library.problems == []
    assert [each.sheet.name for each in fight.state.side("foes")] == ["Hen", "Egg", "Hen"]


def test_a_save_that_was_edited_to_hold_a_forbidden_command_opens_and_does_not_obey(tmp_path):
    path = tmp_path / "fight.toml"
    script = 'foe Imp hp=9; trigger Imp Trick on="takes damage" do="heal self 1"'
    fracas_json("run", path, "--system", "wizards", script=script)
    path.write_text(path.read_text("utf-8").replace("heal self 1", "erase 1"), "utf-8")
    fight = fracas_json("run", path, script="damage Imp 2")
    assert fight["combatants"][0]["pools"]["hp"]["now"] == 7
    assert "cannot give the command `erase`" in fight["reminders"][0]["text"]
