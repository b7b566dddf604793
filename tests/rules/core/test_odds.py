"""Exact odds, against icepool working from the rulebooks' own arithmetic."""

from fractions import Fraction

import pytest
from icepool import Die, d
from support.program import fracas, fracas_json
from support.screen import on_screen, playing
from support.table import Table

from fracas.rules.core.chances.odds import TooManyPaths, odds
from fracas.rules.core.language.parsing import parse

DUEL = "hero Mira hp=14 might=2 damage=4; foe Thug hp=5 defense=3 armor=1; start; go Mira"


def odds_of(system, script, line, most=10_000):
    table = Table(system, script)
    return odds(table.fight.system, table.state, parse(line, table.fight.context), most)


def assert_agrees(found, result, damage, lethal):
    possible = {name: chance for name, chance in found.results.items() if chance}
    assert possible == {name: result.probability(name) for name in result.outcomes()}
    assert found.mean_damage == damage.mean()
    assert found.fells == damage.probability(">=", lethal)


@pytest.mark.parametrize("bonus", [-4, 0, 3])
def test_a_strike(bonus):
    def band(dice):
        total = dice + 2 - 3 + bonus  # Might 2, against Defense 3.
        if total <= 8:
            return "miss"
        if total <= 12:
            return "partial"
        if total <= 17:
            return "success"
        return "critical"

    def damage(dice):
        if band(dice) == "miss":
            return 0
        dealt = {"partial": 3, "success": 4, "critical": 6}[band(dice)]
        if dice >= 17:
            dealt += 2
        return dealt - 1  # Armor 1.

    found = odds_of("wizards", DUEL, f"attack Thug {bonus:+}")
    three_d6 = 3 @ d(6)
    assert_agrees(found, three_d6.map(band), three_d6.map(damage), lethal=5)


def test_a_d20_attack_with_its_damage_dice_and_no_heed_of_disruption():
    def outcome(face):
        if face == 20:
            return "critical"
        return "hit" if face + 5 >= 15 else "miss"

    script = (
        "hero Asha tier=3 attack=5 init=9; foe Ogre role=major tier=3 vitality=6 ac=15 init=1; "
        "declare Ogre Roar heavy; start; go"
    )
    result = d(20).map(outcome)
    damage = result.map({"miss": Die([0]), "hit": d(8), "critical": 2 @ d(8)})
    found = odds_of("sovereigns", script, "attack Ogre", most=200)
    assert_agrees(found, result, damage, lethal=3 + 6)


def test_a_power_roll_under_a_double_bane():
    def tier(dice):
        if dice >= 19:
            return "tier 3"
        return "tier 2" if dice + 2 >= 17 else "tier 1"

    result = (2 @ d(10)).map(tier)
    damage = result.map({"tier 1": 3, "tier 2": 6, "tier 3": 9})
    line = "attack Brute by=Kell bonus=2 tiers=3/6/9 bane bane"
    found = odds_of("steel", "hero Kell; foe Brute stamina=6", line)
    assert_agrees(found, result, damage, lethal=6)


def test_a_save_against_a_dc():
    found = odds_of("sovereigns", "hero Asha saves=4", "save Asha dc=15")
    assert found.results == {"miss": Fraction(1, 2), "hit": Fraction(1, 2)}


def test_past_the_limit_it_says_so():
    with pytest.raises(TooManyPaths, match="more than 400 ways"):
        odds_of("wizards", DUEL, "fall Mira 120", most=400)


def test_the_command_gives_the_same_and_changes_nothing(tmp_path):
    save = tmp_path / "duel.toml"
    fracas("run", save, script=DUEL)
    before = save.read_bytes()
    found = fracas_json("odds", save, "attack Thug")
    assert found["results"] == {
        "miss": 81 / 216,
        "partial": 100 / 216,
        "success": 35 / 216,
        "critical": 0,
    }
    assert "Nobody" in fracas("odds", save, "attack", "Nobody").stderr
    assert save.read_bytes() == before


@on_screen
async def test_the_preview_shows_them():
    async with playing(DUEL) as gm:
        await gm.press("ab")
        assert "Miss 38% Partial 46% Success 16% · 1.4 damage · fells 2%" in gm.text
