"""A name of several words needs no quotes after `add`."""

import pytest
from support.screen import on_screen, playing, with_own_library
from support.table import Table

from fracas.app.home.folders import library_folder
from fracas.rules.core.basics.errors import Refused

NAMES = [
    "Goblin Assassin",
    "Goblin Runner",
    "Goblin Runner Chief",
    "Warg",
    "War Dog Commando",
    "The Hidden One",
    "Ajax, the Invincible",
    "Orc [/] [Boss]",
]


@pytest.fixture(autouse=True)
def bestiary(home):
    folder = library_folder() / "steel"
    folder.mkdir(parents=True)
    entries = [f'[[foe]]\nname = "{name}"\nstamina = 9\n' for name in NAMES]
    (folder / "foes.toml").write_text("".join(entries))


def added(line):
    table = Table("steel")
    with_own_library(table.fight)
    table.do(line)
    return list(table.state.combatants.values())


@pytest.mark.parametrize("name", NAMES)
def test_a_script_adds_by_the_whole_name_with_its_arguments_after_it(name):
    foes = added(f"add {name.lower()} x2 hidden group=Red")
    assert [(each.sheet.name, each.hidden, each.group) for each in foes] == [
        (name, True, "Red")
    ] * 2


def test_the_start_of_the_last_word_is_enough():
    (foe,) = added("add war dog c")
    assert foe.name == "War Dog Commando"


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("add goblin x2", "could be"),
        ("add goblin runer x2", "Did you mean Goblin Runner?"),
        ("add goblin runner hiden", "Did you mean hidden?"),
        ("add goblin runner 2 3", "does not take"),
        ('add "goblin runner" chief', "does not take “chief”"),
    ],
)
def test_a_mistake_is_named(line, refusal):
    with pytest.raises(Refused) as refused:
        added(line)
    assert refusal in str(refused.value)


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ("ngoblin runner x2⏎", "Goblin Runner"),
        ("n goblin  runner x2⏎", "Goblin Runner"),
        (":add goblin runner x2⏎", "Goblin Runner"),
        ("ngob run x2⏎", "Goblin Runner"),
        ("ngob run ch x2⏎", "Goblin Runner Chief"),
        ("nwar dog commando x2⏎", "War Dog Commando"),
        ("ncommando x2⏎", "War Dog Commando"),
        ("nthe hidden one x2⏎", "The Hidden One"),
        ("najax, the invincible x2⏎", "Ajax, the Invincible"),
        ("norc [/] [boss] x2⏎", "Orc [/] [Boss]"),
        (":add goblin a⇥x2⏎", "Goblin Assassin"),
        (":add war dog ⇥x2⏎", "War Dog Commando"),
    ],
)
@on_screen
async def test_it_is_typed_in_a_fight(keys, name):
    async with playing("title Den", system="steel") as gm:
        await gm.press(keys)
        assert [each.sheet.name for each in gm.table.state.combatants.values()] == [name] * 2


@pytest.mark.parametrize("line", ["2 goblin runner", "goblin runner 2", "x2 goblin runner hidden"])
def test_a_count_may_stand_before_the_name_or_after_it(line):
    assert [each.sheet.name for each in added(f"add {line}")] == ["Goblin Runner"] * 2


@pytest.mark.parametrize("name", ["Warg 2", "2 Warg"])
def test_a_number_that_belongs_to_a_name_is_no_count(name):
    (library_folder() / "steel" / "more.toml").write_text(f'[[foe]]\nname = "{name}"\n')
    assert [each.sheet.name for each in added(f"add {name}")] == [name]


@pytest.mark.parametrize("keys", ["n2 bandit⏎", "nbandit 2⏎", "n2 ban⏎", "nban 2⏎"])
@on_screen
async def test_the_key_takes_a_count_on_either_side(keys):
    async with playing("") as gm:
        await gm.press(keys)
        assert [each.sheet.name for each in gm.table.state.everyone] == ["Bandit"] * 2
