"""The rules in our own words, for the reference."""

from fracas.rules.core.display import Entry

GLOSSARY = (
    Entry(
        "The ladder",
        "3d6 and modifiers: up to 8 a Miss, 9 to 12 a Partial, 13 to 17 a Success, 18 or more a"
        " Critical.",
    ),
    Entry(
        "Fumble and Masterstroke",
        "3 or 4 on the dice is a fumble, whatever the total. 17 or 18 adds level + 1 to a "
        "hero's damage, and is a Critical for a creature.",
    ),
    Entry(
        "Order of play and surprise",
        "Sides alternate, the one with the fastest member first. Ambushers open, and the "
        "surprised lose one action.",
    ),
    Entry(
        "Actions and the Multiple Attack Penalty",
        "Three actions an activation. A second attack is at −2, and any later one at −4.",
    ),
    Entry(
        "Damage",
        "The weapon's, −1 on a Partial and +2 on a Critical, less Armor; at least 1 gets "
        "through. A Critical also "
        "gives a condition.",
    ),
    Entry(
        "Position",
        "+1 each for charging, outnumbering and higher ground; −1 each for cover and a long shot.",
    ),
    Entry(
        "Range and reach",
        "Short 4, medium 8, long 12 spaces, and a long shot 4 beyond. A Strike reaches 1, or 2 "
        "with Reach.",
    ),
    Entry(
        "Weapon keywords",
        "Heavy: one Strike, which knocks Prone on a Success, and may go all-out. Quick: two "
        "attacks an action. "
        "Reload N: N actions between shots. Two-handed: no shield. Thrown: can Shoot at short "
        "range.",
    ),
    Entry(
        "Stress, faltering and breaking",
        "A hero has 4 + Presence boxes. Overfilling them gives a fresh track and Shaken; doing "
        "so while Shaken puts"
        " the hero Down.",
    ),
    Entry(
        "Dying and death saves",
        "At 0 HP a hero rolls their best attribute each activation: a Miss dies, a Partial "
        "hangs on, a Success is "
        "stable, a Critical rises at 1 HP.",
    ),
    Entry(
        "Falling",
        "One Endure for each full 12 ft: 6 crushing on a Miss, 3 on a Partial. Armor does not "
        "help.",
    ),
    Entry(
        "Tiny",
        "A Partial deals it 1 at most and knocks it back. It can share a space.",
    ),
    Entry(
        "Resist, Weakness, Tough Hide and Bane",
        "Resist halves and Weakness doubles one kind of harm. A Tough Hide takes a number off "
        "all but magic and "
        "fire. Only its Bane harms a creature that has one.",
    ),
    Entry(
        "Tiers",
        "A creature saves at +0 if Lesser, +1 if Common, +2 if Greater and +3 if Dire.",
    ),
    Entry(
        "Skill checks and Help",
        "Favorable +2, Hard −2, Daunting −4. A skill is +1, a mastered one +2, and one helper +1.",
    ),
    Entry(
        "Contests",
        "The higher band wins, then the higher total; on a tie, dice of 17 or 18 win and of 3 "
        "or 4 lose. Else it is"
        " a deadlock.",
    ),
    Entry(
        "Exploration and travel",
        "An exploration turn is some ten minutes. Each day one navigator rolls Wits. Mounts "
        "double a day's "
        "distance, boats triple it, and flight quadruples it. A forced pace is −2 to the roll.",
    ),
    Entry(
        "Rests",
        "Resting briefly takes off 2 stress; sleeping takes off all of it, and Shaken. Healing "
        "is a house rule.",
    ),
)
