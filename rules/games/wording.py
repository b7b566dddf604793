"""How the log, the offers and triggers put things."""

from fracas.rules.core.triggers.wording import Wording

PHRASES = {
    "pool: temporary": "temporary",
    "pool: legendary": "legendary actions",
    "pool: legendary_resistance": "resistances",
    # Rolls.
    "attack": "{who} attacks {target}",
    "save": "{who}'s save",
    "death save": "{who} makes a death save",
    "first aid": "{who} gives {target} first aid",
    "first aid: saved": "Success",
    "initiative": "{who}'s initiative",
    # Deeds.
    "use": "{who} uses {detail}",
    "strike": "{who} hits {target}",
    "spare": "{who} is knocked out, and spared",
    "rest": "{who} rests",
    "keeps temporary": "{who} keeps the temporary hit points that it has",
    "dash": "{who} dashes",
    "disengage": "{who} disengages",
    "out": "{who} is out",
    # Why an effect does not stick.
    "prevented": "another condition prevents it",
    # Reminders.
    "by hand": "By hand, for {who}: {detail}",
    "no damage": "{who} is hit: enter the damage",
    "save ends": "{who} may save against {detail}: if it succeeds, clear that",
    "death count": "{who}'s death saves: {detail}",
    "first": "Initiative decides who opens",
    "surprise": "The {detail} are surprised: apply what your game says",
    # Offers.
    "spare=yes": "knock {who} out instead",
}

WORDING = Wording(
    commands={
        "temporary {who} {n}": "{who} gain{s} {n} temporary hit points",
        "attack {whom} with={name}": "{who} attack{s} {whom} with {name}",
        "save {who} {score} dc={n}": "{who} make{s} a DC {n} {score} save",
    },
    clauses={
        "close": "the attacker is beside it",
        "critical": "it is a critical hit",
        "(advantage|disadvantage)": r"the roll has \1",
        "initiative": "it rolls initiative",
        "check": "it makes a check",
    },
    changes={
        r"advantage \+\d+": "{has} advantage",
        r"advantage -\d+": "{has} disadvantage",
        r"advantage_against \+\d+": "give{s} attackers advantage",
        r"advantage_against -\d+": "give{s} attackers disadvantage",
        r"critical_against \+\d+": "take{s} every hit as critical",
        r"fails \+\d+": "fail{s} saves",
        r"resists \+\d+": "resist{s} damage",
        r"immobile \+\d+": "cannot move",
        r"incapable \+\d+": "cannot act",
        r"blind \+\d+": "cannot see",
        r"unseen \+\d+": "cannot be seen",
    },
    costs={"reaction": "its reaction", "legendary_resistance": "one use"},
)
