"""The rules in our own words, for the reference."""

from fracas.rules.core.display import Entry

GLOSSARY = (
    Entry(
        "Tiers 1 to 5",
        "ATK +2, +3, +5, +6, +8. Save DC 11, 13, 15, 17, 19. Tier die d4, d6, d8, d10, d12.",
    ),
    Entry(
        "Minors",
        "One pool of twice their Tier. They break at half of it, unless Fanatic, and a hit deals "
        "their Tier.",
    ),
    Entry(
        "Majors",
        "Vigor over Vitality, and no wounds. A hit deals one Tier die, a crit two. From Tier 4 "
        "they attack twice.",
    ),
    Entry(
        "Vigor and Heart",
        "Damage takes Vigor first. Its cap is Tier + Heart, and each turn it moves 1 the way that"
        " Heart points. Vigor damage stops at Vigor (house rule).",
    ),
    Entry(
        "Sovereigns",
        "10 + 18 × Tier Vitality for four heroes, a quarter less for three, a quarter more for "
        "five. Two attacks a turn, and no morale.",
    ),
    Entry(
        "Sovereign Actions",
        "One a round, or two from Tier 3: an attack or a new maneuver, after another's turn. They"
        " do not bank.",
    ),
    Entry(
        "Sovereign Protection",
        "What would remove it or take its turn costs it a Sovereign Action instead, next round's "
        "if need be.",
    ),
    Entry(
        "Enemy Tactical Phase",
        "Each round opens with monsters declaring and naming maneuvers. A harmless one works at "
        "once; a harmful one takes an attack on its turn.",
    ),
    Entry(
        "Declarations and disruption",
        "A declaration fires as its owner's next turn starts, in place of an attack. Each loss of"
        " Vitality rolls its die, and a 1 loses it.",
    ),
    Entry(
        "Light, Heavy and Crushing",
        "On a failed save: the Tier, one Tier die, or two. On a save, 1 Vigor damage.",
    ),
    Entry(
        "Lost turns",
        "On a hero or a Major one ends with their next turn, and whoever saves against it is "
        "immune for the fight.",
    ),
    Entry(
        "Phases",
        "A boss changes at two-thirds and at one-third of its Vitality.",
    ),
    Entry(
        "Morale",
        "Check when half of a group is out, or a Major is down to a third.",
    ),
    Entry(
        "The lethality dial",
        "A Major to two heroes is a fight, one each a hard fight, and more a raid. Each Minor "
        "beside a Sovereign is a step up.",
    ),
    Entry(
        "Wounds (house rule)",
        "A hero at 0 Vitality takes a wound and refills it. With none left to take, they are "
        "dying.",
    ),
)
