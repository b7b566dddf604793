"""Keys that arrive in one burst do what they do when typed slowly, in a pseudo-terminal."""

import os
import re
import shutil
import sys
from pathlib import Path
from random import Random

import pytest
from support.in_process import fracas

from fracas.content import Library
from fracas.saves import load

Terminal = pytest.importorskip("support.terminal").Terminal
pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="Waiting for the program to rest reads /proc."
)

PROGRAM = [sys.executable, Path(__file__).parents[1] / "support" / "repeatable.py"]
IS_STRESSED = "FRACAS_STRESS" in os.environ
ROUNDS = int(os.environ.get("FRACAS_STRESS", "1"))
FIGHT = (
    "hero Mira hp=14; foe Thug hp=40; damage Thug 3; damage Thug 4; "
    "start first=party; go Mira; damage Mira 2"
)
END = "\x1b[24~"
# Esc is sent as the kitty protocol spells it, so that the next key is not read as Alt.
CODES = {
    "⏎": "\r",
    "⎋": "\x1b[27u",
    "⌫": "\x7f",
    "⇥": "\t",
    "⌦": "\x1b[3~",
    "↑": "\x1b[A",
    "↓": "\x1b[B",
    "→": "\x1b[C",
    "←": "\x1b[D",
    "⇱": "\x1b[H",
    "⇲": "\x1b[F",
    "⇟": "\x1b[6~",
    "②": "\x1bOQ",
    "Ⓝ": "\x0e",
    "Ⓟ": "\x10",
    "Ⓢ": "\x13",
    "Ⓨ": "\x19",
    "Ⓥ": "\x1b[200~Ogre\x1b[201~",
    "↺": "\x1b[23~",
}
ANYWHERE = "⏎ ⏎ ⎋ ⌫ ⇥ ↑ ↓ ↓ → ← ⇟ Ⓥ 7 a u"
# For each screen, the keys that open it and runs of keys that mean much there.
FROM_THE_START = {
    "builder": ("b", "tDen⏎s agob⏎ →s gRed⏎ h nHi⎋s m#P⎋ x s"),
    "library": ("l", "gob ② Ⓨ↓↓9⏎Ⓢ Ⓝ⏎Imp⏎Ⓢ ⏎↓Big⏎Ⓢ ⇟"),
    "form": ("lⓃ⏎", "Troll⏎ gre⏎ 30⏎ ⌦ ⇲↑↑bow⏎ ⇲↑↑Maw⏎Ⓢ Ⓢ⏎ Ⓢ⏎"),
    "party": ("p⏎", "↓↓⏎ ↓↓⏎⇱↓⏎ ⏎Ann⏎Ⓢ ↓⏎Q p⏎ ⏎F⏎Q"),
    "start": ("", "↓⏎ ⏎_Q n⏎Q e⎋ p⏎⎋ l⎋ o↓⏎⎋ bt⏎⎋"),
}
FROM_A_FIGHT = {
    "settings": ("o", "→ ↓→ ↓⏎ ⇲↑↑⏎ ⇲⏎⏎⏎j⎋ ⎋uo ⇲↑⏎nord⏎"),
    "replay": ("R", "←x⏎R ←e⌫5⏎⏎R ←pR g1⏎ /Thug⏎ T I⎋ ⎋uR ⇱→"),
    "fight": ("", "_ db3⏎ ab⏎ U :erase_3⏎⏎ /su⎋ ?⎋ Ru⎋ B⏎ X⏎ F⏎ L Q⏎ Ⓟundo⏎"),
}


@pytest.fixture
def play(home, tmp_path, monkeypatch):
    """Return a function that presses keys in a fresh home, and returns the screens.

    `_` is Space. A screen is recorded at the end, and at each `↺`, which goes back to the first.
    """
    record = tmp_path / "screen.txt"
    monkeypatch.setenv("FRACAS_SCREEN", str(record))
    monkeypatch.chdir(tmp_path)

    def play(keys, *, in_fight=False, slowly=False):
        shutil.rmtree(home, ignore_errors=True)
        record.unlink(missing_ok=True)
        arguments = []
        if in_fight:
            (home / "fights").mkdir(parents=True)
            arguments = [home / "fights" / "fight.toml"]
            if not (tmp_path / "prepared.toml").exists():
                fracas("run", "prepared.toml", "--seed", 1, script=FIGHT)
            shutil.copy("prepared.toml", *arguments)
        codes = [CODES.get(key, key) for key in keys.replace("_", " ")]
        bursts = codes if slowly else ["".join(codes)]
        with Terminal([*PROGRAM, *arguments], size=(100, 30)) as terminal:
            terminal.until("saved" if in_fight else "Samples")
            for burst in bursts:
                terminal.send(burst)
                terminal.rest()
            terminal.send(END)
            assert terminal.finish() == 0, (keys, terminal.output[-3000:].decode(errors="replace"))
        return without_times(record.read_text("utf-8"))

    return play


def without_times(text):
    return re.sub(r"\d\d \w+ \d\d:\d\d", "(time)", text)


def stored(home):
    """Return the text of each file, without the ids that are drawn at random."""
    files = {}
    for path in sorted(home.rglob("*")):
        if path.suffix in (".toml", ".md", ".html"):
            files[str(path.relative_to(home))] = re.sub(
                r"\b[0-9a-f]{16,}\b", "(id)", path.read_text("utf-8")
            )
    return files


def commands(home):
    return [step.command for step in load(home / "fights" / "fight.toml").history.line]


def tour(screens, seed):
    """Return random keys for each screen in turn. There are more under FRACAS_STRESS."""
    random = Random(seed)
    length = 40 if IS_STRESSED else 10
    visits = []
    for keys, runs in screens.values():
        while len(keys) < length:
            keys += random.choice(runs.split())
            if random.random() < 0.5:
                keys += random.choice(ANYWHERE.split())
        visits.append(keys)
    return "↺".join(visits)


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("in_fight", [False, True], ids=["start", "fight"])
def test_random_keys_give_the_same_files_and_screens_in_a_burst_as_slowly(
    play, home, in_fight, seed
):
    keys = tour(FROM_A_FIGHT if in_fight else FROM_THE_START, seed)

    slow_screens = play(keys, in_fight=in_fight, slowly=True)
    slow_files = stored(home)
    burst_screens = play(keys, in_fight=in_fight)

    assert stored(home) == slow_files, keys
    assert burst_screens == slow_screens, keys


def test_a_search_of_the_rules_gets_its_letters_and_undoes_nothing(play, home):
    screen = play("/surprise", in_fight=True)
    assert "surprise" in screen
    assert commands(home)[-1] == "damage @mira 2"


def test_a_key_behind_the_one_that_opens_the_replay_goes_to_the_replay(play, home):
    screen = play("Ru", in_fight=True)
    assert "REPLAY 5/7" in screen
    assert commands(home)[-1] == "damage @mira 2"


def test_commands_behind_a_correction_wait_for_it_to_be_confirmed(play, home):
    play(":erase_3⏎⏎:heal_Mira_1⏎", in_fight=True)
    assert "damage @thug 3" not in commands(home)
    assert commands(home)[-3:] == ["damage @mira 2", "erase 3", "heal @mira 1"]


def test_a_form_takes_each_answer_in_its_own_field(play, home):
    play("lⓃ⏎Troll⏎gre⏎30⏎Ⓢ")
    troll = Library.of("wizards", home / "library").fetch(["foe"], "Troll")
    assert troll.name == "Troll"
    assert troll.hp == 30


def test_the_builder_takes_a_title_straight_behind_its_key(play, home):
    play("btThe_Den⏎agob⏎s")
    (encounter,) = stored(home).values()
    assert 'title = "The Den"' in encounter


def test_the_start_screen_searches_renames_and_deletes_in_a_burst_as_slowly(play, home):
    keys = "g↓↓⏎w↓⏎/toll⏎QrBridge⏎xu/brid⇥x⎋u"

    slow_screen = play(keys, slowly=True)
    slow_files = stored(home)

    assert play(keys) == slow_screen
    assert stored(home) == slow_files
    assert "Bridge is back." in slow_screen
