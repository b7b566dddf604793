"""What the grammar makes of a stat block's prose, shown by playing creatures of our own."""

from random import Random

import pytest
from attrs import evolve
from support.table import Table, shipped

from fracas.rules.core.language.lookups import StatBlocks
from fracas.rules.core.triggers.checking import check_stat_block
from fracas.rules.steel.prose import with_prose_read
from fracas.rules.steel.sheets import Ability, Passage, Sheet

MUDLING = Sheet(name="Bog Mudling", stamina=4)
STRIKE = "attack Lurker tiers=3/6/9 keywords=melee,strike roll=12"
SHOT = "attack Lurker tiers=3/6/9 keywords=ranged,strike roll=12"


def lurker(*abilities):
    """Return a creature with these abilities, and its prose read."""
    sheet = Sheet(
        name="Bog Lurker", ancestry=("Ooze",), stamina=40, free_strike=3, abilities=abilities
    )
    return with_prose_read(sheet, lambda: [MUDLING.name])


def trait(text):
    return Ability(name="Muck", usage="trait", effects=(Passage(text=text),))


def slap(effect="", third="9 damage", cost=""):
    passages = (
        Passage(roll=2, tiers=("3 damage", "6 damage", third)),
        Passage(text=effect, cost=cost),
    )
    keywords = ("melee", "strike")
    return Ability(
        name="Slap", signature=True, keywords=keywords, distance="Melee 1", effects=passages
    )


def reaction(trigger, effect, target="Self", distance="Self"):
    effects = (Passage(text=effect),)
    return Ability(
        name="Flinch",
        usage="triggered",
        trigger=trigger,
        target=target,
        distance=distance,
        effects=effects,
    )


def fight(*abilities, first="party"):
    """Return a fight in which Ash is beside the lurker, Bo is far off, and the Imp is its ally."""
    table = Table("steel")
    table.fight.shelf = StatBlocks((lurker(*abilities), MUDLING))
    table.do(
        'map 12x6; add "Bog Lurker" name=Lurker at=c3'
        "; hero Ash stamina=30 might=1 at=b3; hero Bo stamina=30 might=3 at=k3"
        f"; foe Imp stamina=20 at=c2; start first={first}"
    )
    return table.do("go Ash" if first == "party" else "go Lurker")


def stamina(table, name):
    return table.pool(name, "stamina")


def take(table, words):
    """Take the one offer whose label holds the words."""
    (offer,) = [
        each for each in table.fight.offers() if words in each.label and "skip" not in each.label
    ]
    return table.do(offer.line)


def test_a_burst_on_falling_catches_adjacent_enemies_only():
    text = (
        "When the lurker is reduced to 0 Stamina, their gas sac pops, dealing 1d6 acid damage to "
        "each adjacent enemy."
    )
    table = fight(trait(text)).do("damage Lurker 40 roll=5")
    assert stamina(table, "Ash") == 25
    assert stamina(table, "Bo") == 30
    assert stamina(table, "Imp") == 20


def test_a_sentence_that_only_describes_passes_its_moment_on():
    text = (
        "When the lurker dies, they spray mud. Each creature within 1 square of the lurker takes "
        "2 damage."
    )
    table = fight(trait(text)).do("damage Lurker 40")
    assert stamina(table, "Imp") == 18


@pytest.mark.parametrize(("line", "left"), [(STRIKE, 26), (SHOT, 30)])
def test_a_moment_keeps_its_kind_of_ability(line, left):
    text = (
        "Whenever an enemy uses a melee ability against the lurker, that enemy takes 4 cold damage."
    )
    assert stamina(fight(trait(text)).do(line), "Ash") == left


def test_the_first_fall_is_survived_unless_the_damage_is_of_a_named_type():
    text = (
        "The first time the lurker is reduced to 0 Stamina by damage that isn't cold damage, they "
        "instead have 7 Stamina."
    )
    table = fight(trait(text)).do("damage Lurker 50")
    assert stamina(table, "Lurker") == 7
    assert table.do("damage Lurker 50")["Lurker"].status == "dead"
    assert fight(trait(text)).do("damage Lurker 50 cold")["Lurker"].status == "dead"


def test_an_aura_acts_on_those_in_the_named_state_who_start_a_turn_in_it():
    text = (
        "The lurker emits a 2 aura of foul vapor. Any prone enemy who enters the area for the "
        "first time in a round or starts their turn there takes 3 poison damage."
    )
    table = fight(trait(text), first="foes").do("cond Ash,Bo prone; go Ash")
    assert stamina(table, "Ash") == 27
    assert stamina(table.do("go Imp; go Bo"), "Bo") == 30


def test_a_standing_edge_holds_only_while_its_proviso_does():
    table = fight(trait("While the lurker is winded, strikes made against them take a bane."))
    assert table.do(STRIKE).roll == (12, "tier 2")
    assert table.do(f"damage Lurker 20; {STRIKE} granted").roll == (10, "tier 1")


def test_an_immunity_lapses_for_as_long_as_the_text_says():
    text = (
        "The lurker has damage immunity 4. If they take cold damage, they lose this immunity "
        "until the end of the round."
    )
    table = fight(trait(text)).do("damage Lurker 6 cold")
    assert stamina(table, "Lurker") == 38
    assert stamina(table.do("damage Lurker 6"), "Lurker") == 32


def test_healing_is_halted_for_one_turn_by_the_named_damage():
    text = (
        "The lurker regains 5 Stamina at the start of each of their turns unless they took cold "
        "damage since the start of their previous turn."
    )
    table = fight(trait(text)).do("damage Lurker 20 cold; go Lurker")
    assert stamina(table, "Lurker") == 20
    assert stamina(table.do("go Bo; go Imp; go Ash; go Lurker"), "Lurker") == 25


def test_conditions_that_it_cannot_have_become_immunities():
    assert lurker(trait("The lurker can't be grabbed or knocked prone.")).immune == (
        "grabbed",
        "prone",
    )


def test_a_triggered_action_is_offered_and_halves_the_blow():
    table = fight(reaction("The lurker takes damage.", "The lurker halves the damage.")).do(STRIKE)
    assert stamina(table, "Lurker") == 34
    assert stamina(take(table, "Flinch"), "Lurker") == 37


def test_a_triggered_action_strikes_whoever_an_ally_has_hurt():
    ability = reaction(
        "An ally deals damage to the target.",
        "The lurker makes a free strike against the target.",
        target="One enemy",
        distance="Melee 1",
    )
    table = fight(ability, first="foes").do("go Ash; go Imp; damage Ash 2")
    assert stamina(take(table, "Flinch"), "Ash") == 25


def test_the_enemy_is_the_attacker_where_the_moment_is_an_allys():
    ability = reaction(
        "An ally within distance is targeted by an enemy's ability.",
        "The enemy takes 2 damage.",
        distance="Melee 1",
    )
    table = fight(ability).do(STRIKE.replace("Lurker", "Imp"))
    assert stamina(take(table, "Flinch"), "Ash") == 28


@pytest.mark.parametrize(
    ("third", "conditions"),
    [
        ("9 damage; M < 2 the target is gummed (save ends)", ["gummed"]),
        ("9 damage; M < 1 the target is gummed (save ends)", []),
        ("9 damage; M < 2 prone and can't stand (EoT)", ["prone", "cannot stand"]),
        ("9 damage; one target is slowed (EoT)", ["slowed"]),
    ],
)
def test_a_tiers_unusual_clause_applies_by_its_potency(third, conditions):
    table = fight(slap(third=third), first="foes").do("attack Ash roll=16")
    assert table["Ash"].conditions == conditions


def test_extra_damage_counts_what_the_target_was_before_the_tier():
    ability = slap("A target who is already prone takes an extra 4 damage.", "9 damage; prone")
    table = fight(ability, first="foes").do("attack Ash roll=16")
    assert stamina(table, "Ash") == 21
    assert stamina(table.do("attack Ash granted roll=16"), "Ash") == 8


def test_a_condition_carries_what_is_said_of_it_until_it_ends():
    effect = "A target slowed this way takes 2 acid damage at the start of each of their turns."
    table = fight(slap(effect, "9 damage; slowed (save ends)"), first="foes")
    table.do("attack Ash roll=16; go Ash")
    assert stamina(table, "Ash") == 19
    assert stamina(table.do("go Imp roll=9; go Bo; go Lurker; go Ash"), "Ash") == 19


def test_an_extra_applies_only_if_it_is_bought():
    ability = slap("The target takes 5 cold damage.", cost="2 Malice")
    assert stamina(fight(ability, first="foes").do("attack Ash roll=5"), "Ash") == 27
    assert stamina(fight(ability, first="foes").do("attack Ash spend=2 roll=5"), "Ash") == 22


def test_a_bane_on_the_next_strike_is_used_up_by_it():
    table = fight(slap("The target takes a bane on their next strike."), first="foes")
    table.do("attack Ash roll=5; go Ash")
    assert table.do(STRIKE).roll == (10, "tier 1")
    assert table.do(f"{STRIKE} granted").roll == (12, "tier 2")


def test_a_summons_names_the_librarys_stat_block():
    table = fight(slap("Two mudlings appear within distance."), first="foes").do(
        "attack Ash roll=5"
    )
    assert table["Bog Mudling 2"].side == "foes"


@pytest.mark.parametrize(
    "effect",
    [
        "The target takes 5 damage for each square they moved.",
        "The target takes 5 damage if they are standing in water.",
        "The target takes 5 damage. A target who can swim takes only half.",
        "The target is slowed and hums a tune.",
        "If the target is already prone, they take 5 cold damage.",
        "The lurker shifts up to 2 squares before using this ability.",
        "Its master roars. Each enemy within 2 squares of him takes 3 damage.",
        "One ally within 3 squares can make a free strike against each adjacent enemy.",
        "The lurker gains a +1 bonus to speed until the end of the round. Such bonuses stack.",
        "That ally also gains 1 surge.",
        "Two owlbears appear within distance.",
    ],
)
def test_what_is_not_understood_whole_is_shown_and_does_nothing(effect):
    sheet = lurker(slap(effect, "9 damage; prone"))
    assert sheet.rules == ()
    assert sheet.modifiers == ()
    assert sheet.abilities[0].effects[1].left_to_the_gm == effect


def test_an_unread_sentence_does_not_stop_its_neighbour():
    table = fight(slap("The floor gets sticky. The target takes 2 damage."), first="foes")
    table.do("attack Ash roll=5")
    assert stamina(table, "Ash") == 25
    assert "The floor gets sticky" in table.log


def test_an_unread_effect_is_shown_at_the_moment_that_was_read():
    table = fight(trait("Whenever the lurker takes cold damage, they freeze solid for a while."))
    assert "freeze solid" not in table.do("damage Lurker 1").log
    assert "freeze solid" in table.do("damage Lurker 1 cold").log


def test_reading_twice_adds_nothing():
    sheet = lurker(
        trait("The lurker can't be flanked. They hum."), slap("The target takes 2 damage.")
    )
    assert with_prose_read(sheet) == sheet


FRAGMENTS = (
    "the lurker",
    "the target",
    "each adjacent enemy",
    "one ally within 3 squares",
    "they",
    "each ooze",
    "an enemy",
    "takes 3 fire damage",
    "is slowed",
    "is gummed (save ends)",
    "can shift 1 square",
    "gains an edge",
    "on strikes",
    "halves the damage",
    "has damage immunity 2",
    "regains 1d6 Stamina",
    "is pushed up to 2 squares",
    "until the end of their next turn",
    "(EoT)",
    "if they have M < 2",
    "while winded",
    "when",
    "whenever",
    "and",
    ",",
    ".",
    "is reduced to 0 Stamina",
    "takes damage",
    "at the start of each of their turns",
    "this way",
    "can",
    '"',
    ";",
    "@",
    "<",
    "{who}",
    "\\",
    "(",
    "[bold]",
    "99999999999",
    "0",
    "0d0",
    "\n",
    "ß",
)


def test_no_text_breaks_the_reader_and_whatever_it_reads_is_sound():
    random = Random(1)
    system = shipped("steel").system
    readings = 0
    for _ in range(1500):
        first, second = (" ".join(random.choices(FRAGMENTS, k=random.randint(1, 5))) for _ in "12")
        sheet = lurker(trait(first), slap(first, second), reaction(first, second))
        check_stat_block(system, sheet, StatBlocks())
        readings += bool(sheet.rules or sheet.modifiers)
    assert readings > 50


def test_a_sentence_past_the_limit_is_shown_and_not_read():
    effect = "The target takes 2 damage" + " and takes 2 damage" * 5000 + "."
    assert lurker(slap(effect)).rules == ()


def test_what_a_tier_gives_its_user_comes_once_however_many_targets():
    ability = slap(third="9 damage; the lurker regains 2 Stamina")
    table = fight(ability, first="foes").do("place Bo b4; damage Lurker 10; attack Ash,Bo roll=16")
    assert stamina(table, "Lurker") == 32


def test_a_fallen_creature_is_granted_nothing():
    text = (
        "When the lurker dies, they move up to their speed and deal 3 damage to each adjacent "
        "enemy."
    )
    assert [each.do for each in lurker(trait(text)).rules] == [()]


def test_an_answer_to_the_triggering_creature_needs_it_within_distance():
    ability = reaction(
        "A creature deals damage to the lurker.",
        "The target takes 2 damage.",
        target="The triggering creature",
        distance="Ranged 3",
    )
    assert lurker(ability).rules[0].within == 3


def test_a_burst_on_enemies_and_objects_catches_its_own_sides_objects():
    text = "When the lurker dies, they deal 3 damage to each adjacent enemy and object."
    table = fight(trait(text)).do("foe Crate role=object stamina=9 at=d3; damage Lurker 40")
    assert stamina(table, "Crate") == 6
    assert stamina(table, "Imp") == 20


def test_an_effect_on_only_some_of_those_in_an_area_is_left_to_the_gm():
    effects = (Passage(text="Each target takes 3 damage."),)
    ability = Ability(name="Gush", distance="2 burst", target="Each soaked enemy", effects=effects)
    assert lurker(ability).rules == ()


def test_an_extra_that_says_instead_holds_back_the_effect_line():
    ability = slap("The target takes 2 damage.")
    extra = Passage(text="The target is sick instead.", cost="2 Malice")
    ability = evolve(ability, effects=(*ability.effects, extra))
    assert stamina(fight(ability, first="foes").do("attack Ash roll=5"), "Ash") == 25
    assert stamina(fight(ability, first="foes").do("attack Ash spend=2 roll=5"), "Ash") == 27


def test_a_tiers_clause_is_left_to_the_gm_if_only_some_can_suffer_it():
    ability = slap("Only the living can be gummed.", "9 damage; the target is gummed (EoT)")
    assert fight(ability, first="foes").do("attack Ash roll=16")["Ash"].conditions == []


def test_ignoring_cover_on_strikes_is_for_strikes_alone():
    text = "The lurker doesn't take a bane on strikes against creatures with concealment or cover."
    assert lurker(trait(text)).modifiers[0].if_ == ("strike",)
