"""Forge Steel's heroes, from their file to the table. The heroes here are our own."""

import json

import pytest
from support.in_process import fracas
from support.published import ula
from support.table import Table

from fracas.content.importers import import_paths
from fracas.content.importers.sources import source_files
from fracas.content.importers.steel import forge
from fracas.content.importers.steel.gathering import gather
from fracas.content.library import Library
from fracas.rules import Fight


def feature(kind, name="Knack", **data):
    return {"type": kind, "name": name, "data": data}


def ability(name, *sections, usage="Main Action", trigger="", **more):
    kind = {"usage": usage, "trigger": trigger, "free": more.pop("free", False)}
    written = {"id": name, "name": name, "type": kind, "sections": list(sections), **more}
    return feature("Ability", ability=written)


def roll(*tiers):
    by_tier = dict(zip(("tier1", "tier2", "tier3"), (tiers * 3)[:3], strict=True))
    return {"type": "roll", "roll": {"characteristic": ["Might"], **by_tier}}


def text(words):
    return {"type": "text", "text": words}


def reach(kind, value=0, **more):
    return [{"type": kind, "value": value, **more}]


def gain(trigger, value="1", frequency="Per Round", **more):
    return {"tag": trigger, "trigger": trigger, "value": value, "frequency": frequency, **more}


def resource(*gains, name="Wrath"):
    return feature("Heroic Resource", name, gains=[gain("Start of your turn", "2"), *gains])


def exported(*features, **more):
    """Return Ula's file. She has level 4, Might 3, 56 Stamina, and a kit of +1/+1/+4 in melee."""
    record = {**ula(), "features": list(features), **more}
    record["state"]["staminaDamage"] = 0
    return record


def last_ability(*features, **more):
    """Return the imported ability that is called Trick."""
    sheet = forge.hero(exported(*features, **more))
    return next(each for each in sheet.abilities if each.name.startswith("Trick"))


@pytest.fixture
def play(tmp_path):
    """Give a function that imports Ula, and starts her turn beside Kell, against an Orc."""

    def begin(*features, first="Ula"):
        path = tmp_path / "ula.ds-hero"
        path.write_text(json.dumps(exported(*features)))
        import_paths([path], tmp_path / "library")
        library = Library.of("steel", tmp_path / "library")
        table = Table("steel")
        table.fight = Fight.new(library.system, library)
        table.do("add Ula; hero Kell stamina=30; foe Orc stamina=90; foe Imp stamina=90")
        return table.do(f"start first=party; go {first}")

    return begin


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("5 damage + M or A damage", "8 damage"),
        ("2d6 + 7 + M damage", "2d6 + 10 damage"),
        ("2d6 + M fire damage", "2d6 + 3 fire damage"),
        ("Fire damage equal to 5 + your level", "9 fire damage"),
        ("Fire damage equal to your level", "4 fire damage"),
        ("Slide 2 + M; A < [strong], **prone**", "Slide 5; A < 3 prone"),
    ],
)
def test_a_tier_is_worked_out(printed, expected):
    assert last_ability(ability("Trick", roll(printed))).tiered.tiers[0] == expected


def test_dice_in_a_tier_are_rolled(play):
    table = play(ability("Trick", roll("2d6 + 7 + M damage")))
    assert table.do("use Trick Orc roll=10,8").pool("Orc", "stamina") == 90 - 18


def test_a_ranged_bonus_lengthens_only_the_ranged_distance():
    both = reach("Melee", 1) + reach("Ranged", 5)
    trick = ability("Trick", keywords=["Magic", "Melee", "Ranged"], distance=both)
    bonus = feature("Ability Distance", keywords=["Magic", "Ranged"], value=2)
    assert last_ability(trick, bonus).distance == "Melee 1 or Ranged 7"


def test_a_ranged_bonus_places_a_cube_farther_and_makes_it_no_larger():
    trick = ability("Trick", keywords=["Area", "Ranged"], distance=reach("Cube", 3, within=10))
    bonus = feature("Ability Distance", keywords=["Ranged"], value=2)
    assert last_ability(trick, bonus).distance == "3 cube within 12"


def test_a_summoners_range_is_5_and_their_reason():
    clever = feature("Characteristic Bonus", characteristic="Reason", value=2)
    trick = ability("Trick", distance=reach("Summoner Range"))
    assert last_ability(trick, clever).distance == "Ranged 7"


def test_a_players_customization_is_worked_in():
    trick = ability("Trick", roll("2 + M damage"), cost=3, distance=reach("Melee", 1))
    custom = {
        "abilityID": "Trick",
        "name": "Trickier",
        "costModifier": -1,
        "distanceBonus": 1,
        "damageBonus": 2,
        "characteristic": "Agility",
    }
    imported = last_ability(trick, abilityCustomizations=[custom])
    assert imported.name == "Trickier"
    assert imported.cost == 2
    assert imported.distance == "Melee 2"
    assert imported.tiered.roll == 0
    assert imported.tiered.tiers[0] == "4 damage"


@pytest.mark.parametrize(("item", "damage"), [("Imbued Weapon", 7), ("Imbued Implement", 6)])
def test_an_imbued_weapon_adds_to_weapon_abilities_alone(item, damage):
    record = exported()
    imbuement = {"level": 1, "feature": feature("Text")}
    record["state"]["inventory"] = [{"type": item, "imbuements": [imbuement]}]
    assert forge.hero(record).abilities[0].tiered.tiers[0] == f"{damage} damage"


def test_saves_immunities_and_movement_come_from_features():
    sheet = forge.hero(
        exported(
            feature("Save Threshold", value=5),
            feature("Condition Immunity", conditions=["Slowed"]),
            feature("Movement Mode", mode="Fly"),
            feature("Movement Mode", mode="Burrow"),
        )
    )
    assert sheet.saves_on == 5
    assert sheet.immune == ("slowed",)
    assert sheet.fly
    assert sheet.movement == "burrow"


def test_a_bonus_to_saves_is_added_to_the_die(play):
    table = play(feature("Bonus", field="Save", value=1))
    assert not table.do("cond Ula slowed until=save; end roll=5")["Ula"].has("slowed")


@pytest.mark.parametrize(
    ("line", "moved"),
    [("use Trick Orc tier=1", "push 3"), ("tier Orc 1 p2", "push 2"), ("pull Orc 2", "pull 2")],
)
def test_a_bonus_to_pushes_counts_unless_the_player_has_called_the_distance(play, line, moved):
    bonus = feature("Bonus", field="Forced Movement: Push", value=1)
    assert moved in play(bonus, ability("Trick", roll("push 2"))).do(line).log


def test_a_disengage_bonus_lengthens_the_shift(play):
    table = play(feature("Bonus", field="Disengage", value=1)).do("map 8x8; place Ula a1")
    assert table.refusal("shift a4")
    assert "a3" in table.do("shift a3").log


@pytest.mark.parametrize(
    ("line", "damage"),
    [("strike Orc tier=2", 9), ("strike Orc tier=3", 14), ("strike Orc ranged tier=3", 9)],
)
def test_a_melee_kit_adds_to_melee_free_strikes(play, line, damage):
    assert play().do(line).pool("Orc", "stamina") == 90 - damage


def test_prose_is_shown_without_markdown_or_a_doubled_spend(play):
    spend = {"type": "field", "name": "Spend", "value": 1, "effect": "It **glows**."}
    table = play(resource(), ability("Trick", text("Pick:\n\n* **Red**\n* Blue"), spend))
    log = table.do("use Trick spend=1").log
    assert "Pick: • Red • Blue" in log
    assert "Spend 1 Wrath: It glows" in log


@pytest.mark.parametrize(
    ("trigger", "line", "gained"),
    [
        ("You take damage", "damage Ula 1; damage Ula 1", 1),
        ("You take damage", "damage Kell 1", 0),
        ("You become winded or are dying", "damage Ula 56", 1),
        ("Any hero is made winded", "damage Kell 15", 1),
        ("Any hero is made winded", "damage Orc 45", 0),
        ("A creature is force moved", "push Orc 2", 1),
        ("You take damage that isn’t untyped or holy", "damage Ula 1 fire", 1),
        ("You take damage that isn’t untyped or holy", "damage Ula 1 holy; damage Ula 1", 0),
        ("You deal damage incorporating 1 or more surges", "tier Orc 1 5", 0),
        (
            "You deal damage incorporating 1 or more surges",
            "set Ula surges=1; tier Orc 1 5 surges=1",
            1,
        ),
        ("An ally uses a heroic ability", "set Kell resource=3; tier Orc 1 5 spend=3 by=Kell", 1),
        ("An ally uses a heroic ability", "tier Orc 1 5 by=Kell", 0),
        ("The Director uses an ability that costs Malice", "tier Kell 1 5 spend=1 by=Orc", 1),
        ("The Director uses an ability that costs Malice", "tier Kell 1 5 by=Orc", 0),
    ],
)
def test_a_gain_happens_at_its_moment(play, trigger, line, gained):
    assert play(resource(gain(trigger))).do(line).pool("Ula", "resource") == 2 + gained


def test_an_older_export_says_how_often_in_words(play):
    older = {"tag": "", "trigger": "The first time each round that you take damage", "value": "1"}
    table = play(resource(older)).do("damage Ula 1; damage Ula 1")
    assert table.pool("Ula", "resource") == 3
    table.do("go Orc; go Kell; go Imp; go Kell; damage Ula 1")
    assert table.pool("Ula", "resource") == 4


def test_a_gain_in_the_heros_own_aura_knows_its_size(play):
    aura = ability("Calm Ring", usage="Maneuver", distance=reach("Aura", 2))
    nearby = gain("An enemy in the area of your Calm Ring ability uses a main action")
    table = play(aura, resource(nearby)).do("map 8x8; place Ula a1; place Orc a4; place Imp a3")
    assert not table.do("strike Kell by=Orc").offers
    # Fracas cannot know whether the aura is up, so it asks.
    assert table.do("strike Kell by=Imp").pool("Ula", "resource") == 2
    assert table.do(table.offers[0]).pool("Ula", "resource") == 3


def test_an_aura_that_ends_with_dying_earns_the_dying_nothing(play):
    aura = ability("Calm Ring", text("It ends only if you are dying."), distance=reach("Aura", 2))
    nearby = gain("An enemy in the area of your Calm Ring ability uses a main action")
    table = play(aura, resource(nearby))
    assert table.do("strike Kell by=Imp").offers
    assert not table.do("damage Ula 57; strike Kell by=Orc").offers


def reaction(trigger, effect, target="Self or one ally", **more):
    more = {"target": target, "distance": reach("Ranged", 5), **more}
    return ability("Trick", text(effect), usage="Triggered Action", trigger=trigger, **more)


def test_a_reaction_that_is_not_read_says_that_it_is_by_hand(play):
    table = play(reaction("You take damage.", "You hum.", "Self")).do("damage Ula 3")
    assert table.fight.offers()[0].label == "Ula: Trick (by hand)"
    assert "By hand: You hum." in table.do("take Trick").log


def test_a_reaction_heals_an_ally_with_the_heros_own_recovery(play):
    effect = "You spend a Recovery and the target regains Stamina equal to your Recovery value."
    table = play(reaction("The target takes damage.", effect, "Self or one ally"))
    recoveries = table.pool("Ula", "recoveries")
    table.do("damage Kell 25; take Trick")
    assert table.pool("Kell", "stamina") == 5 + 56 // 3
    assert table.pool("Ula", "recoveries") == recoveries - 1


def test_a_reaction_sends_back_half_of_the_blow_and_not_of_the_collision_after_it(play):
    effect = "The target takes psychic damage equal to half the triggering damage."
    table = play(reaction("The target deals damage to an ally.", effect, "One creature"))
    table.do("map 8x8; place Orc b2; place Kell c2; place Imp d2; place Ula a1")
    table.do('inflict Kell "11 damage; push 2" by=Orc; take Trick')
    assert "Orc takes 5 psychic damage (11 triggering damage −6 halved)" in table.log


def test_a_judged_creatures_main_action_offers_the_damage_and_the_rest_is_by_hand(play):
    words = (
        "The target is doomed by you until the end of the encounter or you use this ability again. "
        "Whenever a creature doomed by you uses a main action and is within your line of effect, "
        "you can use a free triggered action to deal holy damage equal to twice your Might score "
        "to them. You also glare."
    )
    table = play(ability("Doom", text(words), usage="Maneuver", target="One enemy"))
    assert "By hand: You also glare." in table.do("use Doom Orc").log
    assert not table.do("strike Kell by=Imp").offers
    assert table.do("go Orc; strike Kell; take Doom").pool("Orc", "stamina") == 90 - 6
    grades = {each.name: each.grade for each in table.fight.system.features(table["Ula"].sheet)}
    assert grades["Doom"] == "reminded"


def test_a_gain_from_a_death_does_not_come_for_the_dying(play):
    table = play(resource(gain("You or another hero dies", "10", "At Will")))
    assert table.do("damage Kell 31").pool("Ula", "resource") == 2
    assert table.do("damage Kell 20").pool("Ula", "resource") == 12


def test_a_gain_whose_moment_is_unknown_is_offered_after_the_turn(play):
    table = play(resource(gain("The moon rises", "3"))).do('end; take "Wrath (the moon rises)"')
    assert table.pool("Ula", "resource") == 5


def test_a_higher_level_replaces_a_gain(play):
    each_turn = gain("Start of your turn", "3", tag="2", replacesTags=["Start of your turn"])
    hurt = gain("You take damage", "2", tag="3", replacesTags=["You take damage"])
    later = [feature("Heroic Resource Gain", **each) for each in (each_turn, hurt)]
    table = play(resource(gain("You take damage")), *later)
    assert table.pool("Ula", "resource") == 3
    assert table.do("damage Ula 1").pool("Ula", "resource") == 5


def test_a_rolled_gain_each_turn_is_not_given_twice():
    rolled = feature("Heroic Resource", "Ferocity", gains=[gain("Start of your turn", "1d3")])
    assert forge.hero(exported(rolled)).rules == ()


def test_a_resource_of_the_tables_own_is_gained_each_turn(play):
    assert play(resource(name="Grit")).pool("Ula", "resource") == 2


def test_a_mark_moves_to_its_new_target_and_feeds_a_gain(play):
    words = (
        "The target is marked by you until the end of the encounter or you use this ability again."
    )
    point = ability("Point", text(words), usage="Maneuver", free=True)
    table = play(point, resource(gain("You or an ally damages a creature you have marked")))
    table.do("use Point Orc; use Point Imp")
    assert not table["Orc"].has("marked")
    assert table.do("tier Orc 1 3 by=Kell").pool("Ula", "resource") == 2
    assert table.do("tier Imp 1 3 by=Kell").pool("Ula", "resource") == 3


@pytest.mark.parametrize(
    ("trigger", "line"),
    [
        ("The target starts their turn or takes damage.", "damage Ula 1"),
        ("The target starts their turn or takes damage.", "go Orc; go Kell"),
        ("The target would be force moved.", "push Kell 2 by=Orc"),
        ("The target force moves a creature or object.", "push Orc 2"),
        ("You, or a creature adjacent to you, makes a power roll", "strike Orc roll=10"),
    ],
)
def test_a_triggered_action_is_offered_at_its_moment(play, trigger, line):
    table = play(reaction(trigger, "Bells ring.")).do(line)
    assert "Bells ring" in table.do("take Trick").log


def test_an_ally_can_be_spared_half_a_blow(play):
    effect = "If you stand firm, the target takes half the damage."
    table = play(reaction("A creature deals damage to the target.", effect))
    assert table.do("tier Kell 1 9 by=Orc; take Trick").pool("Kell", "stamina") == 26


@pytest.mark.parametrize("line", ["take Trick", "use Trick by=Ula"])
def test_a_hero_can_pay_to_go_next(play, line):
    effect = "You take your turn after the triggering hero."
    eager = reaction("Another hero ends their turn.", effect, cost=1, target="Self")
    table = play(resource(), eager, first="Kell").do(f"set Ula resource=1; end; {line}; go Ula")
    assert table.state.active == table["Ula"].id
    assert table.pool("Ula", "resource") == 2


def test_going_next_takes_back_the_turn_that_a_foe_has_just_begun(play):
    effect = "You take your turn after the triggering hero."
    eager = reaction("Another hero ends their turn.", effect, target="Self")
    table = play(eager, first="Kell").do("go Orc; take Trick")
    assert table.state.active == table["Ula"].id
    assert table["Orc"].id not in table.state.acted


def test_a_hero_who_has_acted_is_not_offered_the_next_turn(play):
    effect = "You take your turn after the triggering hero."
    table = play(reaction("Another hero ends their turn.", effect, target="Self"))
    assert "Trick" not in str(table.do("go Orc; go Kell; end").offers)


SMITE = ability(
    "Smite",
    roll("2 + M holy damage; slowed (save ends)"),
    text("Bells ring."),
    cost=2,
    keywords=["Magic", "Strike"],
)


def test_a_call_that_names_its_ability_brings_all_of_it(play):
    table = play(resource(), SMITE).do("modifier Ula Zeal damage=1 if=magic; tier Orc 2 with=smi")
    assert table.pool("Orc", "stamina") == 90 - 6
    assert table["Orc"].has("slowed")
    assert table.pool("Ula", "resource") == 0
    assert "Bells ring" in table.log


def test_called_damage_replaces_the_named_abilitys_and_keeps_its_type(play):
    table = play(resource(), SMITE).do("set Orc weakness=holy:2; set Ula surges=1")
    table.do("tier Orc 2 9 surges=1 with=Smite")
    assert table.pool("Orc", "stamina") == 90 - 11
    assert table["Orc"].has("slowed")
    assert table.pool("Ula", "surges") == 0


def test_called_effects_replace_the_named_abilitys_and_keep_its_damage(play):
    table = play(resource(), SMITE).do("tier Orc 2 prone with=Smite")
    assert table.pool("Orc", "stamina") == 90 - 5
    assert [each.name for each in table["Orc"].effects] == ["prone"]


def test_surges_add_to_a_named_ability(play):
    table = play(resource(), SMITE).do("set Ula surges=2; tier Orc 2 surges=2 with=Smite")
    assert table.pool("Orc", "stamina") == 90 - 5 - 6


@pytest.mark.parametrize(
    ("line", "reason"),
    [("tier Orc 2 with=Wave", "no tiers"), ("tier Orc 2 3 4 fire with=Swing", "one amount")],
)
def test_a_call_that_does_not_suit_its_ability_is_refused(play, line, reason):
    assert reason in play(ability("Wave")).refusal(line)


def test_a_party_carries_the_gms_trigger_and_none_of_the_readings(tmp_path, home):
    def import_ula(*features):
        path = tmp_path / "ula.ds-hero"
        path.write_text(
            json.dumps(exported(reaction("You take damage.", "Bells ring."), *features))
        )
        import_paths([path], home / "library")

    def run(name, script):
        path = home / "fights" / f"{name}.toml"
        return fracas("run", path, "--system", "steel", script=script).stdout

    import_ula()
    (home / "fights").mkdir()
    party = 'system = "steel"\n[[party]]\nname = "Solo"\nheroes = ["Ula"]\n'
    (home / "library" / "steel" / "party.toml").write_text(party)
    run("camp", 'party Solo camp\ntrigger Ula Hum on="turn start" text=Humming')
    run("later", "party Solo camp\ndamage Ula 1")
    (ledger,) = (home / "parties" / "steel").glob("*.toml")
    assert "Trick" not in ledger.read_text()
    import_ula(resource(gain("You take damage")))
    log = run("fight", "party Solo\nfoe Orc\nstart first=party\ngo Ula\ndamage Ula 1\ntake Trick")
    assert log.count("Humming") == 1
    assert "Wrath (you take damage)" in log
    assert "Bells ring" in log


@pytest.mark.parametrize(
    ("name", "record", "kind"),
    [
        ("crab.ds-monster", {"name": "Crab"}, "monster"),
        ("crabs.json", {"monsters": [{}], "addOns": []}, "monster group"),
        ("oar.drawsteel-kit", {"name": "Oar"}, "kit"),
    ],
)
def test_another_export_is_called_what_it_is(tmp_path, name, record, kind):
    path = tmp_path / name
    path.write_text(json.dumps(record))
    problems = []
    assert gather(list(source_files(path, problems)), problems) == []
    (problem,) = problems
    assert f"This is a Forge Steel {kind} export." in problem


def test_a_hero_whose_bonuses_add_up_past_the_limit_is_named_and_the_rest_arrive(tmp_path):
    huge = feature("Bonus", field="Save", value=1_000_000, valuePerLevel=1_000_000)
    (tmp_path / "ula.ds-hero").write_text(json.dumps(exported(huge)))
    (tmp_path / "bo.ds-hero").write_text(json.dumps({**ula(), "name": "Bo"}))
    report = import_paths([tmp_path], tmp_path / "library")
    assert [each.name for each in report.sheets] == ["Bo"]
    (problem,) = report.problems
    assert problem.startswith("Ula: ")
    assert "past the limit of 1,000,000" in problem
