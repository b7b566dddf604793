"""The page on game files builds a game that plays as it says, and names every key."""

import re
from pathlib import Path
from random import Random

import attrs
import pytest
from support.in_process import fracas
from support.table import Table

from fracas.rules import seeded
from fracas.rules.games import schema

DOCS = Path(__file__).parents[2] / "docs"
GAMES = (DOCS / "games.md").read_text("utf-8")
FIFTH = (DOCS / "fifth.md").read_text("utf-8")
STEPS = list(re.finditer(r"<<'EOF'\n([^`]*)EOF\n```\n\n```text\n([^`]+)```", GAMES))
# The commands in the last column of the tables of things to do.
TYPED = re.findall(r"(?:\| |, )`((?:attack|damage|heal|temporary|save|cond) [^`]+)`", FIFTH)


def test_every_example_is_found():
    assert len(STEPS) == GAMES.count("fracas run") > 0
    assert len(TYPED) > 10


@pytest.mark.parametrize("step", STEPS, ids=range(len(STEPS)))
def test_the_game_so_far_plays_as_the_page_says(home, step):
    script, output = step.groups()
    so_far = re.findall(r"```toml\n([^`]+)```", GAMES[: step.start()])
    (home / "games").mkdir(parents=True)
    (home / "games/barrow.toml").write_text("\n".join(so_far), "utf-8")
    done = fracas("run", home / "fight.toml", "--system", "barrow", script=script)
    assert done.returncode == 0, done.stderr
    assert done.stdout.endswith(output)


def test_every_key_is_named():
    tables = [each for each in vars(schema).values() if attrs.has(each) and isinstance(each, type)]
    own = [each for each in tables if each.__module__ == schema.__name__]
    keys = {field.name for each in own for field in attrs.fields(each)}
    named = set(re.findall(r"`\[?(\w+)", GAMES))
    assert {*keys, *schema.CHANGES, *schema.WORDS} - named == set()


@pytest.mark.parametrize("line", TYPED)
def test_what_the_page_on_5e_says_to_type_is_taken(line):
    script = 'hero Mira 9 hp=99; add "Kiln Drake" name=Drake; add "Tallow Shambler"; start'
    table = Table("fifth", script, seeded(Random(1)))
    table.do("go Drake force" if line.startswith("attack Mira") else "go Mira force")
    before = table.json["step"]
    assert table.do(line).json["step"] == before + 1
