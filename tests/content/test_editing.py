"""Editing a GM's file changes what was asked, and nothing else."""

import os
import stat

import pytest
from attrs import evolve
from support.systems import SYSTEMS
from support.table import shipped

from fracas.app.home.preferences import change_preferences, read_preferences
from fracas.content import ContentError, Library, plans
from fracas.content.editing import keep
from fracas.content.encounters import Encounter
from fracas.content.imported import Store

MONSTERS = """\
# My monsters.

# He lives under the bridge.
[[Foe]]
Name = "Troll"   # Not Grendel.
HP   = "20"
armor = 1  # Hide.
weapons = ["Maul", { name = "Claws", damage = 3 }]

# A weapon between two foes.
[[weapon]]
name = "Tusk"

# Small.
[[Foe]]
name = 'Imp'
hp = 0x3

# The end.
"""
ENCOUNTER = '''\
# For the third session.
Title = "Ford"  # Or the bridge.
foes = [
  "Ogre",  # The boss.
  { Name = "Wolf", count = 2 },  # The first pack.
  # They come late.
  { name = "Wolf", count = 3, round = 2 },
]
map = """
. . .
# . #"""
# Remember the rain.
'''
SETTINGS = """\
# Mine.
Theme = "nord"  # Easy on the eyes.

[keys.fight]
Attack = "s"  # Strike.

# House rules.
[defaults.wizards]
defend = 3
"""
STYLES = {
    "plain": lambda text: text.encode(),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
}
in_each_style = pytest.mark.parametrize("saved", STYLES.values(), ids=STYLES)


def put(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return path


@pytest.fixture
def monsters(tmp_path):
    return put(tmp_path / "library/wizards/monsters.toml", MONSTERS)


def edit(path, entry, **changes):
    """Change a foe as the library's form does, and check that it reads back the same."""
    library = Library.of("wizards", path.parent.parent)
    foe = evolve(library.fetch(["foe"], entry), **changes)
    keep(library, "foe", foe, instead_of=entry)
    assert library.fetch(["foe"], foe.name) == foe
    assert library.problems == []


def rebuild(path, **changes):
    original = Encounter.at(path)
    plan = evolve(original.plan, **{"foes": plans.foe_tables(original.plan), **changes})
    return plans.save(plan, original, [])


@in_each_style
def test_changing_a_field_changes_one_value_in_the_file(monsters, saved):
    put(monsters, saved(MONSTERS))
    edit(monsters, "Troll", armor=2)
    assert monsters.read_bytes() == saved(MONSTERS.replace("armor = 1", "armor = 2"))


def test_a_renamed_entry_keeps_its_place_and_comments(monsters):
    edit(monsters, "Troll", name="Grendel")
    assert monsters.read_text() == MONSTERS.replace('"Troll"', '"Grendel"')


def test_a_new_field_goes_above_the_next_entrys_comment(monsters):
    edit(monsters, "Troll", defense=4)
    assert monsters.read_text() == MONSTERS.replace("3 }]\n", "3 }]\ndefense = 4\n")


def test_a_weapon_given_by_name_stays_a_name_when_its_neighbour_changes(monsters):
    maul, claws = Library.of("wizards", monsters.parent.parent).fetch(["foe"], "Troll").weapons
    edit(monsters, "Troll", weapons=(maul, evolve(claws, damage=5)))
    assert monsters.read_text() == MONSTERS.replace("damage = 3", "damage = 5")


@pytest.mark.parametrize(
    "text",
    [
        '[foe] # Alone.\nname = "Troll"\narmor = 1 # Hide.\n',
        'foe = [{ name = "Imp" }, { name = "Troll", armor = 1 }] # Inline.\n',
        'foe = [{\n  name = "Troll", # TOML 1.1.\n  armor = 1,\n}]\n',
        'foe.name = "Troll" # Dotted.\nfoe.armor = 1\n',
        '[[foe]]\nname = "Tr\\x6fll"\narmor = 1\n\n# Its club.\n[[foe.weapons]]\nname = "Club"\n',
    ],
)
def test_each_way_of_writing_an_entry_is_kept(monsters, text):
    put(monsters, text)
    edit(monsters, "Troll", armor=2)
    assert monsters.read_text() == text.replace("armor = 1", "armor = 2")


def test_a_foe_that_becomes_a_hero_spares_the_other_entries(monsters):
    library = Library.of("wizards", monsters.parent.parent)
    keep(library, "hero", evolve(library.fetch(["foe"], "Imp"), hero=True))
    assert "Imp" in library.names(["hero"])
    assert "Imp" not in library.names(["foe"])
    assert monsters.read_text().startswith(MONSTERS.partition("[[Foe]]\nname = 'Imp'")[0])
    assert "# The end." in monsters.read_text()


def test_a_weapon_that_stands_apart_from_its_foe_is_edited_too(monsters):
    foe = '[[foe]]\nname = "Troll" # Big.\n'
    put(monsters, foe + '[[weapon]]\nname = "Tusk"\n[[foe.weapons]]\nname = "Club"\n')
    edit(monsters, "Troll", weapons=())
    assert monsters.read_text().startswith(foe)


def test_a_new_entry_joins_a_lone_one_that_has_its_file(tmp_path):
    library = Library.of("wizards", tmp_path)
    troll = evolve(library.fetch(["foe"], "Ogre"), name="Troll")
    path = put(keep(library, "foe", troll), '[foe]\nname = "Imp" # Small.\n')
    library.forget()
    keep(library, "foe", troll)
    assert {"Imp", "Troll"} <= set(library.names(["foe"]))
    assert '"Imp" # Small.' in path.read_text()


def test_a_party_gains_a_hero_and_keeps_its_comments(monsters):
    text = '[[party]]\nname = "Us"\nheroes = [\n  "Mira",  # Ann.\n]\n'
    put(monsters, text)
    library = Library.of("wizards", monsters.parent.parent)
    keep(library, "party", evolve(library.fetch(["party"], "Us"), heroes=("Mira", "Wren")))
    assert monsters.read_text() == text.replace("Ann.\n", 'Ann.\n  "Wren",\n')


@pytest.mark.parametrize("system", SYSTEMS)
def test_any_stat_block_can_be_edited_into_any_other(tmp_path, system):
    foes = [entry.value for entry in shipped(system).entries(["foe"])]
    library = Library.of(system, tmp_path)
    path = keep(library, "foe", evolve(foes[-1], name="Mine"))
    put(path, b"# Mine.\n" + path.read_bytes())
    for foe in foes[:5]:
        keep(library, "foe", evolve(foe, name="Mine"))
        assert library.fetch(["foe"], "Mine") == evolve(foe, name="Mine")
    assert path.read_text("utf-8").startswith("# Mine.\n")


def test_importing_again_keeps_a_comment(tmp_path):
    store = Store(tmp_path, "wizards")
    ogre = shipped("wizards").fetch(["foe"], "Ogre")
    store.put(ogre)
    path = put(store.path("Ogre"), b"# Mine.\n" + store.path("Ogre").read_bytes())
    assert not store.put(ogre)
    assert store.put(evolve(ogre, hp=99))
    assert path.read_text().startswith("# Mine.\n")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes, and links take a privilege.")
def test_an_edited_file_keeps_its_mode_and_stays_a_link(monsters, tmp_path):
    shared = monsters.rename(tmp_path / "shared.toml")
    shared.chmod(0o640)
    monsters.symlink_to(shared)
    edit(monsters, "Troll", armor=2)
    assert monsters.is_symlink()
    assert stat.S_IMODE(shared.stat().st_mode) == 0o640


@in_each_style
def test_the_builder_changes_one_value_in_an_encounter(tmp_path, saved):
    path = put(tmp_path / "wizards/ford.toml", saved(ENCOUNTER))
    rebuild(path, title="Weir")
    assert path.read_bytes() == saved(ENCOUNTER.replace("Ford", "Weir"))


def test_a_removed_foe_takes_only_its_own_line(tmp_path):
    path = put(tmp_path / "wizards/ford.toml", ENCOUNTER)
    ogre, _, late = plans.foe_tables(Encounter.at(path).plan)
    rebuild(path, foes=[ogre, late])
    first = '  { Name = "Wolf", count = 2 },  # The first pack.\n'
    assert path.read_text() == ENCOUNTER.replace(first, "")


def test_a_new_field_and_a_new_foe_are_spaced_like_their_neighbours(tmp_path):
    path = put(tmp_path / "wizards/ford.toml", ENCOUNTER)
    ogre, first, late = plans.foe_tables(Encounter.at(path).plan)
    rebuild(path, foes=[ogre, first, {**late, "hidden": True}, {"name": "Bandit"}])
    added = 'round = 2, hidden = true },\n  { name = "Bandit" },'
    assert path.read_text() == ENCOUNTER.replace("round = 2 },", added)


def test_a_new_map_and_notes_read_back_as_they_were_typed(tmp_path):
    path = put(tmp_path / "wizards/ford.toml", ENCOUNTER)
    notes = ['He says """no""" \\ twice.']
    plan = rebuild(path, map="# .\n. 1", notes=notes, without=("Mira",)).plan
    assert plan.map == "# .\n. 1"
    assert plan.notes == notes
    assert plan.without == ("Mira",)
    assert path.read_text().endswith("# Remember the rain.\n")


def test_comments_above_headers_stay_with_their_foes(tmp_path):
    ogre = '\n# The boss.\n[[foes]]\nname = "Ogre"\n'
    wolf = '\n# His pet.\n[[foes]]\nname = "Wolf"\n'
    path = put(tmp_path / "wizards/ford.toml", f'title = "Ford"\n{ogre}{wolf}')
    rebuild(path, about="Wet.", foes=[{"name": "Wolf", "count": 2}])
    assert path.read_text() == f'title = "Ford"\nabout = "Wet."\n{wolf}count = 2\n'


@in_each_style
def test_changing_settings_keeps_the_rest_of_the_file(home, saved):
    path = put(home / "settings.toml", saved(SETTINGS))
    change_preferences(theme="dracula", keys={"fight": {"attack": "s", "heal": "j"}})
    expected = SETTINGS.replace("nord", "dracula").replace("Strike.\n", 'Strike.\nheal = "j"\n')
    assert path.read_bytes() == saved(expected)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Nothing yet.",
        SETTINGS,
        SETTINGS + '[keys.start]\nbuild = "k"',
        'keys = { fight = { attack = "s" } }',
        'keys.fight.attack = "s"\ntheme = "nord"',
        '[keys]\nfight.attack = "s"',
    ],
)
def test_a_new_table_of_settings_fits_any_layout(home, text):
    put(home / "settings.toml", text)
    keys = {**read_preferences().keys, "replay": {"step_on": "l"}}
    defaults = {"steel": {"table": ["party"]}}
    preferences = change_preferences(theme="dracula", keys=keys, defaults=defaults)
    assert preferences.theme == "dracula"
    assert preferences.keys == keys
    assert preferences.defaults == defaults


@pytest.mark.parametrize(
    ("after", "bad", "named"),
    [
        ("# Mine.\n", 'thme = "x"\n', "Did you mean theme?"),
        ("# Mine.\n", 'problems = ["x"]\n', "problems"),
        ("[keys.fight]\n", "heal = [1]\n", "heal"),
        ("Strike.\n", 'attack = "z"\n', "twice"),
        ("defend = 3\n", "tabel = []\n", "Did you mean table?"),
        ("defend = 3\n", "[defaults.wizrds]\ndefend = 1\n", "Did you mean wizards?"),
    ],
)
def test_a_bad_setting_is_named_spares_the_others_and_is_not_lost(home, after, bad, named):
    path = put(home / "settings.toml", SETTINGS.replace(after, after + bad))
    preferences = read_preferences()
    (problem,) = preferences.problems
    assert "settings.toml" in problem
    assert named in problem
    assert preferences.theme == "nord"
    assert preferences.keys == {"fight": {"attack": "s"}}
    assert preferences.defaults == {"wizards": {"defend": 3}}
    change_preferences(keys={"fight": {"attack": "j"}}, defaults={"wizards": {"defend": 1}})
    assert bad in path.read_text()


def test_settings_that_are_not_toml_are_not_written_over(home):
    path = put(home / "settings.toml", "theme = ")
    with pytest.raises(ContentError, match=r"settings\.toml"):
        change_preferences(theme="nord")
    assert path.read_text() == "theme = "
