import subprocess
import sys

import pytest
from support import in_process
from support.program import fracas, fracas_json

DUEL = "hero Mira hp=14 might=2 damage=4; add Goblin; start first=party; go Mira"


@pytest.fixture
def save(tmp_path):
    return tmp_path / "fight.toml"


def test_run_prints_each_rolls_arithmetic(save):
    done = fracas("run", save, script=f"# a comment;;{DUEL};attack gob roll=14")
    assert "Mira strikes Goblin: 14 +2 Might −3 Defense = 13, Success." in done.stdout


def test_the_json_has_the_fixed_keys_and_survives_a_restart(save):
    state = fracas_json(
        "run", save, "--system", "wizards", script=f"{DUEL};attack Goblin +10 roll=3"
    )
    assert state == fracas_json("show", save)
    expected = {"system": "wizards", "step": 5, "round": 1, "active": "Mira", "next_side": "foes"}
    assert expected.items() <= state.items()
    assert state["last_roll"] == {"natural": 3, "total": 12, "result": "partial"}
    assert [each["kind"] for each in state["reminders"]] == ["fumble"]
    goblin = {
        "name": "Goblin",
        "tag": "b",
        "side": "foes",
        "status": "up",
        "cell": None,
        "conditions": [],
    }
    assert goblin.items() <= state["combatants"][1].items()
    assert state["combatants"][1]["pools"]["hp"] == {"now": 1, "max": 4}


def test_a_refused_line_stops_the_run_and_keeps_those_before_it(save):
    done = fracas("run", save, script="add Goblin;;damage Nobody 1;add Wolf")
    assert done.returncode == 1
    assert done.stderr[:7] == "line 3:"
    assert fracas_json("show", save)["step"] == 1


def test_a_script_saved_on_windows_runs_and_another_encoding_is_named(save):
    from_windows = "\ufeffhero Гоблин\r\nhero 毒蛇\r\n".encode()
    assert fracas_json("run", save, script=from_windows)["step"] == 2
    done = fracas("run", save, script="hero Zoë".encode("cp1252"))
    assert "line 1: This is not UTF-8" in done.stderr


def test_a_seed_repeats_the_dice(tmp_path):
    script = f"{DUEL};set Goblin hp.max=99 hp=99;attack b;attack b;attack b"
    first = fracas("run", tmp_path / "a", "--seed", 7, script=script).stdout
    second = fracas("run", tmp_path / "b", "--seed", 7, script=script).stdout
    assert first == second
    assert first.count("strikes") == 3


def test_show_gives_any_step_as_text_or_json(save):
    fracas("run", save, script=DUEL)
    assert fracas_json("show", save, "--at", 1)["combatants"][0]["name"] == "Mira"
    assert "Mira acts" in fracas("show", save).stdout
    assert "steps 0 to 4" in fracas("show", save, "--at", 5).stderr


@pytest.mark.parametrize("content", [None, b"", b"\xff\xfe\x00", b"format = ", b"format = 1"])
def test_an_unreadable_file_gets_a_message_and_stays_as_it_is(save, content):
    if content is not None:
        save.write_bytes(content)
    for arguments in (["show", save], [save]):
        done = in_process.fracas(*arguments)
        assert done.returncode == 1
        assert str(save) in done.stderr
    if content is None:
        assert not save.exists()
    else:
        assert save.read_bytes() == content


def test_bestiary_lists_names_that_add_accepts(save):
    names = [each["name"] for each in fracas_json("bestiary", "--system", "wizards")]
    assert {"Giant Rat", "Goblin", "Bandit", "Wolf", "Ogre", "Wraith"} <= set(names)
    added = fracas_json("run", save, script=";".join(f'add "{name}"' for name in names))
    assert [each["name"] for each in added["combatants"]] == names
    assert "HP 36/36" in fracas("bestiary", "OGRE").stdout


def test_headless_commands_never_import_textual(save):
    code = (
        "import sys; from fracas.app.main import main; main(sys.argv[1:]); "
        "assert 'textual' not in sys.modules"
    )
    for arguments in (["run", save], ["show", save], ["bestiary"]):
        subprocess.run(
            [sys.executable, "-c", code, *arguments],
            input=b"add Ogre",
            capture_output=True,
            check=True,
        )
