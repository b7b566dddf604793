"""Seeing what Fracas makes of a feature's text, and correcting it."""

import json
import subprocess
import sys

import pytest
from support.in_process import fracas, fracas_json
from support.published import CRAB, PINCH
from support.screen import on_screen, running, with_own_library
from support.table import Table

from fracas.app.tui.app import Fracas
from fracas.content import Library
from fracas.content.editing import drop_reading, keep_reading
from fracas.content.importers import import_paths
from fracas.content.readings import OwnReading
from fracas.rules import Refused

MEND = "At the start of each of their turns, the crab regains 2 Stamina."
SLIP = "The crab doesn't provoke opportunity attacks by moving."
FEATURES = [
    {**PINCH, "effects": [*PINCH["effects"], {"name": "Effect", "effect": "Sand gets in."}]},
    {"name": "Mend", "effects": [{"effect": MEND}]},
    {"name": "Slippery", "effects": [{"effect": SLIP}]},
]
MENDS_MORE = 'feature = "mend"\nrules = [{ on = "turn start", do = "heal self 5" }]'
ITS_TURN = "hero Ash stamina=30; add Crab; damage Crab 8; start first=foes; go Crab"


@pytest.fixture(autouse=True)
def source(tmp_path, home):
    path = tmp_path / "crab.json"
    path.write_text(json.dumps({**CRAB, "name": "Crab", "features": FEATURES}))
    import_paths([path], home / "library")
    return path


def correct(home, text, creature="Crab"):
    path = home / "library/steel/readings.toml"
    path.write_text(f'# Mine.\n[[reading]]\ncreature = "{creature}"\n{text}\n')
    return path


def played(script):
    table = Table("steel")
    with_own_library(table.fight)
    return table.do(script)


def test_each_feature_has_its_grade_its_text_and_its_reading_once():
    page = fracas("bestiary", "crab", "--readings").stdout
    assert f" Mend [runs]\n  {MEND}\n  » When it starts a turn: it regains 2 Stamina.\n" in page
    assert page.count("Mend") == 1
    (crab,) = fracas_json("bestiary", "crab", "--readings")
    assert "Mend" in [each["heading"] for each in crab["readings"]]


def test_a_correction_runs_survives_an_import_and_leaves_the_rest_to_the_grammar(home, source):
    assert played(ITS_TURN).pool("Crab", "stamina") == 12 - 8 + 2
    correct(home, MENDS_MORE)
    source.write_text(source.read_text().replace('"12"', '"20"'))
    import_paths([source], home / "library")
    assert played(ITS_TURN).pool("Crab", "stamina") == 20 - 8 + 5
    assert "Slippery [runs]" in fracas("bestiary", "crab", "--readings").stdout


def test_a_feature_that_is_only_shown_comes_up_and_does_nothing(home):
    correct(home, 'feature = "Mend"\nonly_shown = true')
    table = played(ITS_TURN)
    assert table.pool("Crab", "stamina") == 12 - 8
    assert "regains 2 Stamina" in table.log


def test_text_that_the_gms_trigger_stands_for_is_not_left_to_do(home):
    script = "hero Ash stamina=30; add Crab; use Pinch Ash by=Crab roll=3"
    assert "Sand gets in" in played(script).log
    rule = '{ on = "affects", if = "using pinch", do = "damage them 4" }'
    correct(home, f'feature = "Pinch"\nrules = [{rule}]')
    table = played(script)
    assert table.pool("Ash", "stamina") == 30 - 2 - 4
    assert "Sand gets in" not in table.log


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (MENDS_MORE.replace("mend", "Mendd"), "Did you mean Mend"),
        (MENDS_MORE.replace("turn start", "turn stat"), "Did you mean turn start"),
        (MENDS_MORE.replace("heal", "heall"), "Did you mean heal"),
        (MENDS_MORE.replace("rules", "rulse"), "Did you mean rules"),
        ('feature = "Mend"', "Give either"),
    ],
)
def test_a_mistake_is_named_and_keeps_the_creature_out_until_it_is_mended(home, text, says):
    correct(home, text)
    with pytest.raises(Refused, match=rf"readings\.toml.*{says}"):
        played("add Crab")


def test_a_misspelt_creature_is_among_the_librarys_problems(home):
    correct(home, MENDS_MORE, creature="Crabb")
    assert "Did you mean Crab?" in fracas("bestiary", "crab").stderr


def test_keeping_and_dropping_spare_the_rest_of_the_file(home):
    path = correct(home, MENDS_MORE)
    before = path.read_text()
    library = Library.of("steel", home / "library")
    keep_reading(library, OwnReading(creature="Crab", feature="Slippery", only_shown=True))
    assert library.fetch(["foe"], "Crab").modifiers == ()
    drop_reading(library, "Crab", "Slippery")
    assert len(library.fetch(["foe"], "Crab").modifiers) == 1
    assert path.read_text().strip() == before.strip()


@on_screen
async def test_the_library_shows_a_reading_and_corrects_it():
    async with running(Fracas(), (120, 40)) as gm:
        await gm.press("lcrab")
        await gm.key("ctrl+r", "down")
        assert "regains 2 Stamina" in " ".join(gm.pane("reading").split())
        assert "When it starts a turn: heal self 2." in gm.pane("reading")
        await gm.key("enter", "down", "enter")
        assert "corrected · reminded" in gm.pane("features")
        await gm.key("enter", "end", "enter")
        assert "corrected" not in gm.pane("features")
        await gm.key("enter", "enter", "enter", "pagedown")
        await gm.press("heal self 5⏎")
        await gm.key("ctrl+s", "ctrl+s")
        assert "heal self 5" in gm.pane("reading")
    assert played(ITS_TURN).pool("Crab", "stamina") == 12 - 8 + 5


def test_opening_a_fight_does_not_load_the_grammar(home, tmp_path):
    correct(home, MENDS_MORE)
    save = tmp_path / "fight.toml"
    fracas("run", save, "--system", "steel", script=ITS_TURN)
    code = (
        "import sys; from fracas.app.main import main; assert main(sys.argv[1:]) == 0; "
        "assert 'fracas.rules.steel.prose' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code, "run", save], input=b"damage Crab 1", check=True)
