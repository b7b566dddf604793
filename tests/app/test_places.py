"""Zones, countdowns and triggers in the reports: the page, the JSON, the summary, the preview."""

import pytest
from support.systems import SYSTEMS
from support.table import Table

from fracas.app.exports import report_text
from fracas.app.prompt.preview import preview
from fracas.app.prompt.sketch import sketch
from fracas.app.reports.places import Timer
from fracas.app.reports.summary import summarize
from fracas.app.reports.timeline import Timeline
from fracas.app.views.inspector import inspector
from fracas.app.views.page import page
from fracas.app.views.places import strip
from fracas.rules import system_named

FIELD = "map 6x3; hero Mira hp=14 damage=4 speed=8 at=a1; foe Troll hp=30 at=b1; start first=party"
BURN = 'do="damage them 2 fire"'
EMBERS = f"trigger Troll Embers on=hit {BURN}"
BRACE = 'trigger Troll Brace on="would take damage" optional do=halve'


def field(script):
    return Table("wizards", f"{FIELD}; {script}")


def dealt(table):
    return {row[0]: row[2] for row in summarize(table.snapshot).rows}


def test_each_zone_has_its_own_hatching_and_terrain_shows_through():
    table = field("terrain water d3; zone Fire c3:e3; zone Fog e3:f3 rounds=2; countdown Roof 1")
    lines = page(table.snapshot).splitlines()
    assert "3   ·  · ▒▒▒▒~▒▒▒////" in lines
    assert "Roof in 1 round · ▒▒ Fire · // Fog: 2 rounds left" in lines


def test_an_aura_is_drawn_until_it_is_switched_off():
    table = field("modifier Mira Song rolls=+1 who=ally within=1")
    assert "2   +  +  ·  ·  ·  ·" in page(table.snapshot).splitlines()
    assert " + " not in page(table.do("cancel Mira Song").snapshot)


def test_a_crowded_strip_keeps_the_soonest_countdowns_and_counts_the_rest():
    timers = [Timer(f"A very long name {number}", number) for number in range(1, 10)]
    (line,) = strip(timers, [], 50, 1)
    assert line.plain == "A very long…1 in 1 · A very long…2 in 2 · 7 more"


def test_the_json_gives_zones_and_countdowns_with_the_rounds_left():
    table = field("zone Fire a1:a2 rounds=2; countdown Roof 3 secret; go; go; go")
    assert table.json["zones"] == [
        {
            "name": "Fire",
            "rounds": 1,
            "cells": ["a1", "a2"],
            "around": None,
            "inside": ["Mira"],
            "secret": False,
        }
    ]
    assert table.json["countdowns"] == [{"name": "Roof", "rounds": 2, "secret": True}]


def test_the_json_gives_the_log_the_offers_and_the_features():
    state = field(f"{BRACE}; damage Troll 6").json
    assert state["log"] == ["Troll takes 6 damage: HP 24/30."]
    (offer,) = [each for each in state["offers"] if "Brace" in each["label"]]
    assert offer["ready"]
    assert field(f"{BRACE}; damage Troll 6; {offer['command']}").hp("Troll") == 27
    brace = {"name": "Brace", "kind": "triggered", "grade": "offered"}
    assert brace in state["combatants"][1]["features"]


@pytest.mark.parametrize(
    ("line", "cells"),
    [
        ("zone Fire c1,e2", {(2, 0), (4, 1)}),
        ('zone Fire c1 do="dam', {(2, 0)}),
        ("zone Stink around=Mira within=1", {(1, 0), (0, 1), (1, 1)}),
    ],
)
def test_a_zone_is_sketched_while_it_is_typed(line, cells):
    assert sketch(line, field("").fight.context).area == cells


def test_the_preview_names_what_a_roll_may_set_off_or_offer():
    table = field(f"{EMBERS}; {BRACE}; go Mira")
    sets_off = preview(table.fight, "attack Troll").sets_off
    assert sets_off == "May set off Troll's Embers. May offer Troll's Brace."
    assert preview(table.fight, "damage Troll 4").sets_off == "Offers Troll's Brace."


def test_the_preview_names_a_trigger_whose_own_dice_come_first():
    table = field('trigger Troll Blaze on=falls do="damage near:1 1d6 fire"')
    assert preview(table.fight, "damage Troll 99").sets_off == "Sets off Troll's Blaze."


def test_the_inspector_gives_what_a_condition_carries_and_the_zones_around():
    table = field(f'cond Mira cursed on="turn end" text=Ouch; zone Fire a1 rounds=2 {BURN}')
    lines = inspector(table.fight.system, table.state, table["Mira"], 200)
    text = "\n".join(line.plain for line in lines)
    assert "When it ends a turn: Ouch [reminded]." in text
    assert "In Fire: " in text
    assert "they take 2 fire damage [runs]. Lasts 2 rounds." in text


def test_a_triggers_damage_is_its_owners_and_a_conditions_is_its_sources():
    table = field(f"{EMBERS}; go Mira; attack Troll result=success")
    assert dealt(table) == {"Mira": "4", "Troll": "2"}
    table.do('cond Troll hexed source=Mira on="turn start" do="damage self 3"; go Troll')
    assert dealt(table) == {"Mira": "7", "Troll": "2"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_zone_that_is_nobodys_doing_is_credited_itself(system):
    health = "hp=9" if system_named(system).definition else ""  # A game file gives none.
    table = Table(system, f"hero Mira; foe Troll {health}; zone Fire {BURN}")
    table.do("enter Troll Fire")
    assert dealt(table) == {"Mira": "0", "Troll": "0", "Fire": "2"}


def test_a_countdown_is_a_key_moment_and_is_named_for_a_fall():
    table = field('countdown Roof 1 do="damage Troll 99"; go; go; go')
    assert summarize(table.snapshot).falls == ["Round 2: Troll fell (Roof)."]
    table = field("countdown Roof 1; go; go; go")
    assert Timeline(table.snapshot).key_moments == [table.snapshot.depth]


@pytest.mark.parametrize("for_players", [True, False])
@pytest.mark.parametrize("form", ["md", "html"])
def test_a_wave_that_was_called_off_is_in_no_export(form, for_players):
    table = field("add Wolf round=3; set Wolf round=4; remove Wolf")
    assert table.log == "Wolf will not arrive."
    assert "Wolf" not in report_text(table.snapshot, form, for_players=for_players)


def test_names_of_zones_and_countdowns_stay_text_in_exports():
    table = field('zone "</script>*x*" a1; countdown "<b>" 2')
    assert "</script>*x*" not in report_text(table.snapshot, "html", for_players=True)
    assert "- \\<b\\> in 2 rounds" in report_text(table.snapshot, "md", for_players=False)
