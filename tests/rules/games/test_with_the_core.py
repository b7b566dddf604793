"""What a game file has from the core: odds, corrections, the party, and the players' filter."""

import json
from fractions import Fraction

import pytest
from support.games import SWORD, duel
from support.in_process import fracas, fracas_json
from support.table import Table

from fracas.app.reports.json_report import players_report
from fracas.rules.core.chances.odds import odds
from fracas.rules.core.language.parsing import parse


@pytest.mark.parametrize(
    ("word", "misses", "criticals"),
    [("", 7 * 20, 20), ("advantage", 49, 39), ("disadvantage", 231, 1)],
)
def test_the_odds_of_needing_an_8(word, misses, criticals):
    table = duel()
    request = parse(f"attack Brute {SWORD} {word}", table.fight.context)
    found = odds(table.fight.system, table.state, request, 10_000)
    miss = Fraction(misses, 400)
    critical = Fraction(criticals, 400)
    hit = 1 - miss - critical
    assert found.results == {"miss": miss, "hit": hit, "critical": critical}
    assert found.mean_damage == hit * Fraction(15, 2) + critical * 12


def test_a_correction_keeps_both_dice_of_a_later_roll():
    table = duel(then=f"cond Brute prone; attack Brute {SWORD} roll=3,10,4")
    table.do("amend 5 cond Brute invisible")
    assert (table.roll, table.hp("Brute")) == ((8, "miss"), 60)
    assert table.do("undo").hp("Brute") == 53


def test_undo_takes_back_a_death_save():
    table = duel(then="go; damage Mira 30; damage Mira 1")
    before = table.state
    assert table.do("go roll=1")["Mira"].status == "dead"
    assert table.do("undo").state == before


def test_a_party_carries_its_wounds_and_exhaustion_but_not_its_initiative(tmp_path):
    muster = 'party "The Lamplighters";foe Rat 1'
    first = "init Hedda 19;start;damage Hedda 7;cond Hedda exhaustion 2;cond Hedda prone;finish"
    fracas_json("run", tmp_path / "1.toml", "--system", "fifth", script=f"{muster};{first}")
    fight = fracas_json("run", tmp_path / "2.toml", "--system", "fifth", script=muster)
    hedda = fight["combatants"][0]
    assert (hedda["pools"]["hp"]["now"], hedda["conditions"]) == (31 - 7, ["exhaustion"])
    assert hedda["init"] is None


def test_the_players_learn_none_of_a_foes_numbers():
    table = Table("fifth", 'add Hedda init=9; add "Kiln Drake" init=2 hp=977 ac=23; start; go')
    seen = []
    for line in (
        "attack Kiln roll=19,4",
        "damage Kiln 500",
        "save Kiln wis dc=29 roll=14",
        'take "Legendary Resistance"',
        "end",
    ):
        seen.append(json.dumps(players_report(table.do(line).snapshot)))
    told = " ".join(seen)
    assert "bloodied" in told
    assert [each for each in ("977", "470", "23", "17", "egendary", "●") if each in told] == []


def test_the_players_are_told_whole_sentences(tmp_path):
    script = "hero Al 9 hp=5;hero Bo 5 hp=5;start;go;damage Bo 5;aid Bo roll=12"
    fracas_json("run", tmp_path / "f.toml", "--system", "fifth", script=script)
    assert "Al gives Bo first aid" in fracas("show", tmp_path / "f.toml", "--players").stdout
