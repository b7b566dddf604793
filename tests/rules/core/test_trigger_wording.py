"""Triggers, modifiers and their offers, as the GM reads them."""

import pytest
from support.table import Table

from fracas.rules.core.triggers.describing import in_words


def read(system, line):
    table = Table(system, f"hero Ash; foe Orc; {line}")
    (feature,) = (*table["Orc"].sheet.rules, *table["Orc"].sheet.modifiers)
    return in_words(table.state, feature)


@pytest.mark.parametrize(
    ("do", "words"),
    [
        ("grant one:allies:10 strike", "one ally within 10 may make a free strike"),
        ("permit self", "it may take the next turn"),
        ("damage two:enemies:1:them 1d6 fire", "two enemies within 1 of them take 1d6 fire damage"),
        ("heal Ash 2; gain them recoveries -1", "Ash regains 2 Stamina; they lose a Recovery"),
        (
            "cond them/i<1 pinned cannot_stand=+1 until=save",
            "they (with Intuition below 1) are pinned and cannot stand until a save ends it",
        ),
        (
            "cond them rattled edge=-1 if=strike once",
            "they are rattled and take a bane on the next strike",
        ),
        ("roll 1d6", "roll 1d6"),
    ],
)
def test_a_command_is_worded_by_its_system_or_else_stays_as_it_is(do, words):
    said = read("steel", f'trigger Orc Knack on=hits do="{do}"')
    assert said == f"When it lands an attack: {words}"


def test_a_trigger_says_its_moment_its_tests_and_its_cost():
    keys = 'on="takes damage" within=1 if=melee,strike cost="free triggered",malice:1'
    assert read("steel", f'trigger Orc Snap {keys} do="strike them"') == (
        "When it takes damage from a melee strike within 1: "
        "it makes a free strike against them. Costs 1 Malice"
    )


@pytest.mark.parametrize(
    ("system", "keys", "words"),
    [
        ("sovereigns", "ac=+2 if=self:braced", "It gets +2 to AC if it is braced"),
        ("wizards", "rolls=+1 who=ally within=2", "Each ally within 2 gets +1 to rolls"),
        ("steel", "edge=+1 unless=them:minion", "It has an edge unless they are a minion"),
    ],
)
def test_a_modifier_is_a_sentence_in_every_system(system, keys, words):
    assert read(system, f"modifier Orc Knack {keys}") == words


def test_offers_that_would_look_alike_say_whom_they_answer_and_skips_come_last():
    table = Table("steel", 'hero Ash stamina=30; foe "Orc [/]" free_strike=4; foe Imp')
    table.do('trigger Ash Duck on="would take damage" optional do=halve')
    table.do('trigger Imp Jab on="takes damage" who=enemy do="damage them 2"')
    table.do("start first=foes; go Orc; strike Ash")
    labels = [offer.label for offer in table.fight.offers()]
    assert labels[:2] == [
        "Ash: Duck against Orc [/] (the damage is halved)",
        "Ash: Duck against Imp (the damage is halved)",
    ]
    assert labels[-1].startswith("skip ")
