"""The moments and the words that Draw Steel announces, and what its triggers cost."""

import pytest
from support.table import Table

STRIKE = "attack Orc tiers=3/6/9 keywords=melee,ranged,strike,weapon"


def counting(who, on, *tests):
    """Return a trigger that adds one of Bo's surges each time that it fires."""
    keys = "if=" + ",".join(f'"{test}"' for test in tests) if tests else ""
    return f'trigger {who} Count on="{on}" {keys} do="gain Bo surges 1"'


@pytest.mark.parametrize(
    ("word", "line", "holds"),
    [
        ("ability", f"{STRIKE} roll=12", True),
        ("using attack", f"{STRIKE} roll=12", True),
        ("melee", f"{STRIKE} roll=12", True),
        ("ranged", f"{STRIKE} roll=12", False),
        ("melee", f"{STRIKE} ranged roll=12", False),
        ("main", f"{STRIKE} roll=12", True),
        ("maneuver", "knockback Orc roll=12", True),
        ("rolled", f"{STRIKE} roll=12", True),
        ("free strike", "strike Orc roll=12", True),
        ("free strike", f"{STRIKE} roll=12", False),
        ("only target", f"{STRIKE} roll=12", True),
        ("tier 2", f"{STRIKE} roll=12", True),
        ("tier 3", f"{STRIKE} roll=12", False),
        ("edge", f"{STRIKE} edge edge roll=12", True),
        ("double edge", f"{STRIKE} edge roll=12", False),
        ("bane", f"{STRIKE} bane roll=12", True),
        ("double bane", f"{STRIKE} bane bane roll=12", True),
        ("critical", f"{STRIKE} roll=19", True),
        ("critical", f"{STRIKE} roll=18", False),
        ("critical", "tier Orc 3 9 critical", True),
        ("spent", f"{STRIKE} roll=12", False),
        ("spent 2", f"gain Ash resource 2; {STRIKE} spend=2 roll=12", True),
    ],
)
@pytest.mark.parametrize("on", ["hits", "affects", "uses"])
def test_an_ability_has_its_words(bout, on, word, line, holds):
    table = bout(f"{counting('Ash', on, word)}; {line}")
    assert bool(table.pool("Bo", "surges")) is holds


@pytest.mark.parametrize(
    ("on", "times"), [("uses", 1), ("affects", 2), ("hits", 2), ("targeted", 0)]
)
def test_an_area_is_used_once_and_affects_each_target(bout, on, times):
    table = bout(f"{counting('Ash', on)}; attack Orc,Bo tiers=1/2/3 keywords=area roll=12")
    assert table.pool("Bo", "surges") == times


@pytest.mark.parametrize("on", ["targeted", "hit", "would take damage", "takes damage"])
def test_an_opportunity_attack_has_its_words(bout, on):
    script = counting("Ash", on, "opportunity", "melee", "free strike", "triggered")
    table = bout(f"{script}; move a4 opportunity=Orc", at="a1 b1 h8")
    assert table.pool("Bo", "surges") == 1


def test_a_test_by_the_target_gives_its_tier_and_is_not_rolled():
    table = Table("steel", 'hero Bo stamina=30; add "Eel Witch"; start first=foes; go; malice 3')
    table.do('trigger Eel Drag on=affects if="tier 1" unless=rolled do="cond them prone"')
    assert table.do("use Undertow Bo roll=5")["Bo"].has("prone")


def test_a_squad_uses_its_attack_once():
    table = Table("steel", 'hero Bo stamina=30; add "Mire Skulker" x3; start first=foes; go')
    table.do(f"{counting('foes', 'uses')}; attack Bo,Bo,Bo roll=5")
    assert table.pool("Bo", "surges") == 1


def test_a_squad_is_reminded_once():
    table = Table("steel", "hero Bo; foe Rat x3 role=minion; start first=foes")
    table.do('trigger foes Swarm on="turn start" text="They squeak."; go')
    assert table.log.count("They squeak") == 1


def test_bleeding_is_no_part_of_the_strike(bout):
    script = f"cond Ash bleeding; {counting('Ash', 'takes damage', 'strike')}"
    table = bout(f"{script}; {STRIKE} roll=12 roll=1")
    assert table.pool("Ash", "stamina") == 28
    assert table.pool("Bo", "surges") == 0


@pytest.mark.parametrize(
    ("on", "amounts", "times"),
    [("becomes winded", (14,), 0), ("becomes winded", (15, 1), 1), ("becomes dying", (30, 1), 1)],
)
def test_a_threshold_is_crossed_once(bout, on, amounts, times):
    table = bout(counting("Ash", on))
    for amount in amounts:
        table.do(f"damage Ash {amount}")
    assert table.pool("Bo", "surges") == times


@pytest.mark.parametrize("at", ["", "c3 h8 d3"])
@pytest.mark.parametrize(
    ("word", "unmapped", "mapped"),
    [
        ("move", "move", "move c2"),
        ("shift", "shift", "shift c2"),
        ("teleport", "teleport Ash", "teleport Ash a1"),
        ("forced", "push Ash 1 by=Bo", "push Ash 1 by=Bo"),
    ],
)
def test_each_way_of_moving_is_announced(bout, at, word, unmapped, mapped):
    table = bout(counting("Ash", "moves", word), at=at).do(mapped if at else unmapped)
    assert table.pool("Bo", "surges") == 1


@pytest.mark.parametrize(
    ("state", "fields", "holds"),
    [
        ("m<2", "might=1", True),
        ("m<2", "might=2", False),
        ("a<0", "agility=-1", True),
        ("solo", "role=solo", True),
        ("undead", "ancestry=Undead", True),
        ("flying", "fly", True),
        ("hero", "", False),
        ("winded", "stamina=12", True),
        ("winded", "stamina=13", False),
        ("captain", "", False),
    ],
)
def test_states(bout, state, fields, holds):
    table = bout(f"{counting('Ash', 'affects', f'them:{state}')}; {STRIKE} roll=12", orc=fields)
    assert bool(table.pool("Bo", "surges")) is holds


def test_a_captain_is_known_as_one(bout):
    table = bout(setup='foe Rat x2 role=minion; captain Orc "Rat 1"')
    table.do(f"{counting('Ash', 'affects', 'them:captain')}; {STRIKE} roll=12")
    assert table.pool("Bo", "surges") == 1


def test_a_redirected_grab_holds_the_other(bout):
    table = bout('trigger Orc Duck on=targeted do="redirect Bo"; grab Orc roll=18')
    assert table["Bo"].has("grabbed")
    assert not table["Orc"].has("grabbed")


def test_halving_comes_before_weakness_and_immunity(bout):
    table = bout(orc="weakness=fire:5 immunity=fire:3,damage:2")
    table.do('trigger Orc Brace on="would take damage" do=halve; damage Orc 9 fire')
    assert table.pool("Orc", "stamina") == 54


def test_a_reduction_runs_on_into_a_second_type(bout):
    table = bout('trigger Orc Ward on="would take damage" do="reduce 5"')
    assert table.do("tier Orc 2 3 4 fire").pool("Orc", "stamina") == 58


def test_a_minion_that_survives_keeps_its_squad_standing():
    table = Table("steel", "hero Bo; foe Rat x2 role=minion stamina=5")
    table.do('trigger "Rat 1" Tough on="would fall" do=survive; damage "Rat 1" 5')
    assert table["Rat 1"].up
    assert table.pool("Rat 2", "stamina") == 6


def paying(cost):
    return f'trigger Bo Guard on="takes damage" cost="{cost}" do="gain self surges 1"'


@pytest.mark.parametrize(
    ("cost", "script", "times"),
    [
        ("triggered", "", 1),
        ("triggered", "set Bo triggers=2", 2),
        ("triggered", "cond Bo dazed", 0),
        ("free triggered", "", 3),
        ("free triggered", "cond Bo surprised", 0),
        ("malice:2", "malice 5", 2),
        ("resource:3", "gain Bo resource 3", 1),
        ("recovery", "gain Bo recoveries -6", 2),
    ],
)
def test_a_trigger_fires_while_it_can_be_paid_for(bout, cost, script, times):
    table = bout(f"{script}; {paying(cost)}; damage Bo 1; damage Bo 1; damage Bo 1")
    assert table.pool("Bo", "surges") == times


def test_a_triggered_action_makes_the_bleeding_bleed_once(bout):
    table = bout('trigger Bo Riposte on=healed cost=triggered do="strike Orc"; cond Bo bleeding')
    table.do("damage Bo 1; heal Bo 1 roll=3 roll=12")
    assert table.pool("Bo", "stamina") == 26
    assert table.pool("Orc", "stamina") == 55


@pytest.mark.parametrize(("name", "left"), [("Undertow", 7), ("Other", 4)])
def test_a_trigger_of_an_abilitys_name_has_paid_for_it(name, left):
    table = Table("steel", 'hero Bo stamina=30; add "Eel Witch"; start first=party; go; malice 10')
    table.do(f'trigger Eel {name} on="takes damage" cost=malice:3 do="use Undertow them"')
    table.do("damage Eel 1 roll=5")
    assert table.pool("Bo", "stamina") == 25
    assert table.fight.system.counters(table.state)["malice"] == left
