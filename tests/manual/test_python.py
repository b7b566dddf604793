"""The programs of docs/python.md print what the page says, and the rest of the page is true."""

import re
from importlib import import_module
from pathlib import Path

import pytest
from support.in_process import fracas

from fracas.app.scripting import Offer, Refused, SaveError, open_fight

PAGE = (Path(__file__).parents[2] / "docs/python.md").read_text("utf-8")
SAVED_FIGHT, FIGHT_IN_MEMORY = re.findall(
    r"```python\n(.*?)```\n\n```text\n(.*?)```", PAGE, re.DOTALL
)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("program", "output"), [SAVED_FIGHT, FIGHT_IN_MEMORY], ids=["saved", "in memory"]
)
def test_a_program_prints_what_the_page_says(program, output, capsys):
    exec(program, {})
    assert capsys.readouterr().out == output


def test_the_first_program_carries_the_party_to_its_next_fight():
    program, _ = SAVED_FIGHT
    exec(program, {})
    with open_fight("next.toml") as fight:
        fight.perform('party "The Lantern Company"')
        pools = {each["name"]: each["pools"] for each in fight.json()["combatants"]}
    assert pools["Brand"]["hp"] == {"now": 11, "max": 16}


def test_every_module_that_the_page_calls_public_has_its_names():
    modules = re.findall(r"^\| `(fracas[\w.]+)` \|", PAGE, re.MULTILINE)
    assert len(modules) == 6
    for module in map(import_module, modules):
        assert [name for name in module.__all__ if not hasattr(module, name)] == []


def test_a_fight_opens_again_as_it_was_left():
    with open_fight("fight.toml", system="steel") as first:
        told = first.perform("hero Mira stamina=30")
    with open_fight("fight.toml") as second:
        assert second.json()["system"] == "steel"
        assert second.json() == first.json()
        assert second.log() == told


def test_a_seed_gives_the_same_dice_and_words_as_fracas_run():
    commands = ["add Brand", "add Ogre", "start first=party", "go Brand", "attack Ogre", "undo"]
    told = []
    with open_fight("fight.toml", seed=7) as fight:
        for command in commands:
            told += fight.perform(command)
    done = fracas("run", "other.toml", "--seed", "7", script="\n".join(commands))
    assert told == done.stdout.splitlines()


def test_the_players_log_and_json_keep_a_hidden_foe_secret():
    with open_fight("fight.toml") as fight:
        fight.perform("add Brand")
        fight.perform("add Ogre hidden")
    assert "Ogre" in fight.log()[-1]
    assert fight.log(players=True) == ["Brand appears."]
    assert [each["name"] for each in fight.json()["combatants"]] == ["Brand", "Ogre"]
    assert [each["name"] for each in fight.json(players=True)["combatants"]] == ["Brand"]


def test_an_offer_that_is_ready_can_be_performed():
    with open_fight("fight.toml", seed=1) as fight:
        for command in [
            "add Brand",
            "add Ogre",
            "start first=party",
            "go Brand",
            "attack Ogre roll=18",
        ]:
            fight.perform(command)
        offer = fight.offers()[0]
        assert isinstance(offer, Offer)
        assert offer.ready
        fight.perform(offer.line)
        assert offer not in fight.offers()


def test_a_refused_command_changes_nothing():
    with open_fight("fight.toml") as fight:
        with pytest.raises(Refused):
            fight.perform("attack Nobody")
        assert fight.json()["step"] == 0


def test_a_fight_in_another_system_is_refused():
    with open_fight("fight.toml", system="steel"):
        pass
    refusal = pytest.raises(Refused, match="is a fight in steel, not in wizards")
    with refusal, open_fight("fight.toml", system="wizards"):
        pass


def test_a_closed_fight_takes_no_more_commands():
    with open_fight("fight.toml") as fight:
        fight.perform("add Ogre")
    with pytest.raises(SaveError, match="This fight is closed"):
        fight.perform("add Ogre")
    assert fight.json()["step"] == 1


def test_a_broken_library_file_is_warned_of_once(home):
    broken = home / "library/wizards/broken.toml"
    broken.parent.mkdir(parents=True)
    broken.write_text("[[foe")
    with open_fight("fight.toml") as fight:
        fight.perform("add Ogre")
        (warning,) = fight.warnings()
        assert "broken.toml" in warning
        assert fight.warnings() == []
