from random import Random

import pytest
from support.chaos import samples
from support.systems import SYSTEMS
from support.table import shipped

from fracas.content import ContentError, Library
from fracas.content.encounters import Encounter
from fracas.content.files.documents import read_document
from fracas.rules import Refused, seeded

CLEAN = '[[foe]]\nname = "Troll"\nhp = 20\ntier = "greater"\ndamage = 5\nkeywords = ["heavy"]\n'


def library_with(folder, **files):
    (folder / "wizards").mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / "wizards" / f"{name}.toml").write_bytes(
            text if isinstance(text, bytes) else text.encode()
        )
    return Library.of("wizards", folder)


@pytest.mark.parametrize("system", SYSTEMS)
def test_all_that_we_ship_is_sound(system):
    fights = [each.fight(shipped(system), seeded(Random(0))) for each in samples(system)]
    is_a_game_file = bool(shipped(system).system.definition)
    assert len(fights) >= (1 if is_a_game_file else 3)
    for fight in fights:
        assert len(fight.state.side("party")) >= (3 if is_a_game_file else 4)
        assert fight.state.side("foes")
    assert shipped(system).problems == []


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        '[Foe]\nName = " Troll "\nHP = "20"\nTier = " Greater"\nDamage = 5.0\nKeywords = "Heavy"\n',
    ],
)
def test_a_file_as_people_write_it_reads_as_a_clean_one(tmp_path, text):
    clean = library_with(tmp_path, mine=CLEAN).fetch(["foe"], "Troll")
    assert library_with(tmp_path, mine=text).fetch(["foe"], "Troll") == clean


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (
            CLEAN.replace("tier", "teir"),
            "foe Troll: There is no field called “teir”. Did you mean tier?",
        ),
        (CLEAN.replace("20", '"many"'), "foe Troll: hp: “many” is not a whole number."),
        (CLEAN.replace("20", ""), "line 3"),
        (CLEAN.replace("[[foe]]", "[[foes]]"), "Did you mean foe?"),
        (CLEAN + 'weapons = ["Sowrd"]', "Did you mean Sword?"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_broken_file_is_named_and_hides_no_other(tmp_path, text, says):
    library = library_with(tmp_path, broken=text, good='[[foe]]\nname = "Imp"')
    assert library.fetch(["foe"], "Imp").name == "Imp"
    (problem,) = library.problems
    assert "broken.toml" in str(problem)
    assert says in str(problem)
    with pytest.raises(Refused, match=r"broken\.toml"):
        library.fetch(["foe"], "Troll")


def test_the_gms_stat_block_wins_over_ours(tmp_path):
    assert (
        library_with(tmp_path, mine='[[foe]]\nname = "goblin"\nhp = 9').fetch(["foe"], "Goblin").hp
        == 9
    )


def test_a_mistake_in_an_encounter_names_its_entry(tmp_path):
    path = tmp_path / "ford.toml"
    path.write_text('system = "wizards"\ntitle = "Ford"\nfoes = ["Wolf", "Gobiln"]')
    with pytest.raises(ContentError, match=r"ford\.toml: foes 2: .*Did you mean Goblin"):
        Encounter.at(path).fight(shipped("wizards"), seeded(Random(0)))


@pytest.mark.parametrize(
    ("line", "cause"), [("name = “Troll”", "quotation mark"), ('name =\u00a0"Troll"', "no-break")]
)
def test_a_word_processors_punctuation_is_named(tmp_path, line, cause):
    path = tmp_path / "troll.toml"
    path.write_text(f"[[foe]]\n{line}", "utf-8")
    with pytest.raises(ContentError, match=f"line 2.*{cause}"):
        read_document(path)
