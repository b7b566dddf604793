"""Abilities whose prose has been read: their extras, their leftovers, their offers and grades."""

import pytest
from attrs import evolve
from support.table import Table

from fracas.app.prompt.sketch import after_key
from fracas.rules.core.language.lookups import StatBlocks
from fracas.rules.steel import grading, targeting
from fracas.rules.steel.prose import with_prose_read
from fracas.rules.steel.sheets import Ability, Passage, Sheet

BITE = Ability(
    name="Bite",
    signature=True,
    keywords=("melee", "strike"),
    target="One creature",
    effects=(
        Passage(roll=0, tiers=("3 damage", "5 damage; the target is knocked prone", "7 damage")),
        Passage(cost="2 Malice", text="The target is weakened (save ends)."),
        Passage(cost="1 Malice", text="The eel hums a **sad** tune."),
        Passage(
            cost="3+ Malice",
            text="This ability targets one additional target for each 3 Malice spent.",
        ),
    ),
)
SPOUT = Ability(
    name="Spout",
    keywords=("area",),
    distance="10 x 1 line within 1",
    effects=(Passage(roll=0, tiers=("1", "2", "3")),),
)
WRIGGLE = Ability(
    name="Wriggle",
    usage="triggered",
    trigger="The eel takes damage.",
    effects=(Passage(text="The eel halves the damage."),),
)
SLIME = Ability(name="Slime", usage="trait", effects=(Passage(text="The eel smells of tin."),))
POINTER = Ability(
    name="Fish Malice Features",
    usage="trait",
    cost=3,
    effects=(Passage(text="The eel activates a Malice feature available to fish."),),
)
TIDES = tuple(evolve(SLIME, name=f"Tide {number}", cost=1) for number in range(5))
EEL = with_prose_read(
    Sheet(
        name="Eel",
        stamina=40,
        abilities=(BITE, SPOUT, WRIGGLE, SLIME, TIDES[0]),
        malice=(POINTER, *TIDES),
    )
)
FRY = Sheet(
    name="Fry",
    role=("minion",),
    free_strike=1,
    abilities=(evolve(BITE, target="One creature per minion", effects=BITE.effects[:1]),),
)

MINE = Ability(
    name="Mine",
    effects=(
        Passage(text="The target is weakened (save ends)."),
        Passage(roll=0, tiers=("3 damage", "5 damage", "7 damage"), later=True),
    ),
)
FUMES = Ability(
    name="Fumes",
    effects=(
        Passage(
            text="Each enemy in the encounter makes a **Might test**.",
            test=("might",),
            tiers=("6 damage", "4 damage", "2 damage"),
        ),
    ),
)
SAPPER = with_prose_read(Sheet(name="Sapper", stamina=40, abilities=(MINE, FUMES)))


def fight(script, foes="Eel"):
    table = Table("steel", "hero Ash stamina=30; hero Bo stamina=30")
    table.fight.shelf = StatBlocks((EEL, FRY, SAPPER))
    return table.do(f"add {foes}; start first=foes; malice 9; go; {script}")


def test_a_tier_clause_that_was_read_applies_and_is_not_shown():
    table = fight("attack Ash roll=14")
    assert table["Ash"].has("prone")
    assert "effect" not in table.reminders


def test_spending_buys_the_extra_of_that_price():
    table = fight("attack Ash spend=2 roll=5")
    assert table["Ash"].has("weakened")
    assert "tune" not in table.log


def test_what_is_left_of_an_extra_is_shown_once_it_is_bought():
    table = fight("attack Ash spend=1 roll=5")
    assert not table["Ash"].has("weakened")
    assert "a sad tune" in table.log


def test_an_extra_is_offered_after_the_roll_and_paid_for_when_taken():
    table = fight("attack Ash roll=5")
    table.do(table.offers[0])
    assert table["Ash"].has("weakened")
    assert table.pool("Ash", "stamina") == 27
    assert table.fight.system.counters(table.state)["malice"] == 7


def test_an_extra_that_cannot_be_paid_for_is_not_offered():
    assert len(fight("malice 1; attack Ash roll=5").offers) == 1


@pytest.mark.parametrize(("spend", "is_reminded"), [(0, True), (3, False)])
def test_more_targets_than_were_paid_for_bring_a_reminder(spend, is_reminded):
    table = fight(f"attack Ash,Bo spend={spend} roll=5")
    assert ("pays for 1" in table.log) == is_reminded


def test_using_a_triggered_action_takes_its_offer():
    assert fight("go Ash; damage Eel 10; use Wriggle").pool("Eel", "stamina") == 35


def test_a_triggered_action_that_is_not_on_offer_shows_its_text():
    assert "halves the damage" in fight("go Ash; use Wriggle").log


def test_every_malice_feature_is_offered_once_and_no_pointer_to_others():
    labels = [offer.label for offer in fight("").fight.offers()]
    assert labels[:5] == [f"Tide {number} (1, by hand)" for number in range(5)]
    assert labels[5:] == ["Brutal Effectiveness (3)", "Malicious Strike (5)"]


def test_a_line_starts_aiming_as_that_line():
    context = fight("map 12x12; place Eel c3").fight.context
    assert after_key("use Spout ", "shape", context, None) == "use Spout line:10:c3"


def test_a_whole_squad_is_spread_over_its_targets():
    table = fight("", foes="Fry x5")
    assert "attack squad=yes " in table.offers
    table.do("attack squad=yes Ash,Bo roll=5")
    assert table.pool("Ash", "stamina") == 25
    assert table.pool("Bo", "stamina") == 26


def test_on_a_map_only_the_minions_in_reach_join_in():
    places = 'place Ash b2; place Bo k11; place "Fry 1" b3; place "Fry 2" c2; place "Fry 3" f6'
    table = fight(f"map 12x12; {places}", foes="Fry x3")
    offer = table.fight.offers()[0]
    assert (offer.label, offer.ready) == ("Bite by 2 of 3…", False)
    table.do(f"{offer.line} roll=5")
    assert "1 of the 3 minions sits it out: no target is in reach." in table.log
    assert table.pool("Ash", "stamina") == 26
    assert table.pool("Bo", "stamina") == 30


@pytest.mark.parametrize(
    ("name", "kind", "grade"),
    [
        ("Bite", "action", "reminded"),
        ("Spout", "action", "runs"),
        ("Wriggle", "triggered", "offered"),
        ("Slime", "trait", "text"),
        ("Tide 1", "malice", "reminded"),
    ],
)
def test_a_feature_has_the_grade_of_its_least_automated_part(name, kind, grade):
    (feature,) = [each for each in grading.features(EEL) if each.name == name]
    assert feature.kind == kind
    assert feature.grade == grade


def test_the_tally_counts_traits_clauses_and_extras():
    tally = grading.tally([EEL])
    assert tally.placed == grading.Share(1, 2)
    assert tally.clauses == grading.Share(1, 1)
    assert tally.effects == grading.Share(2, 3)


def test_tiers_that_waited_do_not_set_off_the_effect_again():
    table = fight("use Mine Ash; use Mine Bo now roll=14", foes="Sapper")
    assert table["Ash"].has("weakened")
    assert table.pool("Bo", "stamina") == 25
    assert not table["Bo"].has("weakened")


def test_an_effect_on_each_target_asks_for_targets_before_anything_is_spent():
    assert "Say whom Mine targets" in fight("", foes="Sapper").refusal("use Mine")


def test_an_extra_is_labelled_by_its_price_and_its_words():
    first = fight("attack Ash roll=5").fight.offers()[0]
    assert first.label.startswith("(2 Malice) The target is weakened")


@pytest.mark.parametrize(
    ("do", "label"),
    [
        ("use Spout", "Eel: Spout"),
        ("heal one:allies:1:them 2", "Eel: Spout (one ally within 1 of Ash regains 2 Stamina)…"),
    ],
)
def test_an_offer_says_what_it_does_in_words_unless_its_name_says_it(do, label):
    table = fight(f'foe Cod stamina=9; trigger Eel Spout on=hits optional do="{do}"')
    table.do("foe Dab stamina=9; attack Ash roll=5")
    assert label in [offer.label for offer in table.fight.offers()]


def test_a_test_for_each_enemy_in_the_encounter_finds_its_own_targets():
    table = fight("use Fumes tier=2", foes="Sapper")
    assert table.pool("Ash", "stamina") == 26
    assert table.pool("Bo", "stamina") == 26
    assert table.pool("Sapper", "stamina") == 40


@pytest.mark.parametrize(
    "opening",
    ["Mist rises, and each non-fish on the map", "Each enemy on the encounter map"],
)
def test_every_wording_of_a_test_for_all_enemies_takes_them_all(opening):
    passage = evolve(FUMES.effects[0], text=f"{opening} makes a **Might test**.")
    assert targeting.each_of(evolve(FUMES, effects=(passage,))) == "enemies"


def test_several_tiers_are_refused_with_the_way_to_give_each_targets_roll():
    table = fight("", foes="Sapper")
    assert "roll=8,13,18" in table.refusal("use Fumes tier=1,2")
    table.do("use Fumes roll=8,18")
    assert (table.pool("Ash", "stamina"), table.pool("Bo", "stamina")) == (24, 28)


def test_an_area_says_whom_its_requirement_leaves():
    seal = Ability(
        name="Seal",
        keywords=("area",),
        distance="3 burst",
        target="Each enemy in the area",
        effects=(Passage(text="Each target must be slowed."),),
    )
    table = Table("steel", "hero Ash; hero Bo")
    table.fight.shelf = StatBlocks((with_prose_read(Sheet(name="Eel", abilities=(seal,))),))
    table.do("add Eel; start first=foes; go")
    assert "none of them. Each target must be slowed." in table.refusal("use Seal enemies")
    assert "Seal targets only Bo." in table.do("cond Bo slowed; use Seal enemies").log


def test_minions_beyond_three_on_a_target_are_said_to_sit_it_out():
    table = fight("attack squad=yes Ash roll=5", foes="Fry x5")
    assert "2 of the 5 minions sit it out: at most 3 attack one target." in table.log
