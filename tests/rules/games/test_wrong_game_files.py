"""A wrong game file is named, with its key and the nearest right word."""

import copy

import pytest
from support.in_process import fracas

from fracas.rules import Refused
from fracas.rules.games.reading import read_game
from fracas.rules.systems import system_named

WRONG_VALUES = [-1, 10**30, 1.5, True, "", "?", "{x}", [], [[]], [{}], [3], {}, {"a": {"b": 1}}]


def complaint(home, **files):
    """Return what is said on playing the first of some game files."""
    (home / "games").mkdir(parents=True)
    for name, text in files.items():
        (home / f"games/{name}.toml").write_text(f'name = "Test"\n{text}', "utf-8")
    done = fracas("run", home / "fight.toml", "--system", next(iter(files)))
    assert done.returncode == 1
    return done.stderr


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('ordre = "sides"', ["ordre", "order"]),
        ('order = "sids"', ["order", "sids", "sides"]),
        ('like = "plane"', ["like", "plane", "plain"]),
        ('like = "steel"', ["like", "no game file"]),
        ("attack = { critcals = [20] }", ["attack", "critcals", "criticals"]),
        ('attack = { dice = "d20+1" }', ["attack", "dice", "d20+1"]),
        ('stats = ["guard"]\nattack = { against = "gaurd" }', ["attack.against", "guard"]),
        ('stats = ["name"]', ["stats", "already means"]),
        ('stats = ["luck"]\npools = ["luck"]', ["luck", "twice"]),
        ('like = "fifth"\nzero = { condition = "unconcious" }', ["zero.condition", "unconscious"]),
        (
            'conditions.hot.rules = [{ on = "turn strat", do = "heal self 1" }]',
            ["hot", "turn start"],
        ),
        ('conditions.hot.rules = [{ on = "hit", do = "damge self 1" }]', ["hot", "do", "damage"]),
        ('conditions.hot.rules = [{ on = "hit", do = "undo" }]', ["hot", "undo"]),
        ("conditions.hot.modifiers = [{ atacks = 1 }]", ["hot", "atacks", "attacks"]),
        ("order = sides\n", ["line 2"]),
    ],
)
def test_a_mistake(home, text, words):
    said = complaint(home, barrow=text)
    assert [word for word in ["barrow.toml", *words] if word not in said] == []


def test_a_game_that_is_like_itself(home):
    assert "like itself" in complaint(home, barrow='like = "barrow"')


def test_games_that_are_like_each_other(home):
    said = complaint(home, ash='like = "elm"', elm='like = "oak"', oak='like = "ash"')
    assert "ash is like elm is like oak is like ash" in said


def places(value, way=()):
    """Yield the way to every value within another."""
    if isinstance(value, dict):
        inner = value.items()
    elif isinstance(value, list):
        inner = enumerate(value[:1])
    else:
        return
    for key, each in inner:
        yield (*way, key)
        yield from places(each, (*way, key))


def test_a_wrong_type_anywhere_is_read_or_refused():
    whole = dict(system_named("fifth").definition)
    kept = (
        "concentrating",
        "dodging",
        "exhaustion",
        "incapacitated",
        "prone",
        "stunned",
        "unconscious",
    )
    whole["conditions"] = {name: whole["conditions"][name] for name in kept}
    refusals = 0
    for *way, last in places(whole):
        for wrong in WRONG_VALUES:
            table = holder = copy.deepcopy(whole)
            for key in way:
                holder = holder[key]
            holder[last] = wrong
            try:
                read_game("test", table, {})
            except Refused:
                refusals += 1
    assert refusals > 500
