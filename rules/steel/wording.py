"""The English for Draw Steel's own moments, commands, tests, fields and costs."""

from typing import TYPE_CHECKING

from fracas.rules.core.basics.words import fold
from fracas.rules.core.triggers.wording import Wording

if TYPE_CHECKING:
    from fracas.rules.steel.sheets import Sheet

_MOMENTS = {
    "uses": "{it} uses {an ability}",
    "affects": "{it} affects a target with {an ability}",
    "healed": "{it} regains Stamina",
    "hands over": "{it} hands over the turn",
    "becomes dead": "{it} dies",
    "moves, shift": "{it} shifts",
    "moves, teleport": "{it} teleports",
}

_COMMANDS = {
    "damage {who} {n} half": "{who} take{s} half of {n} damage",
    "heal {who} {n}": "{who} regain{s} {n} Stamina",
    "temporary {who} {n}": "{who} gain{s} {n} temporary Stamina",
    "drain {who}": "{who} regain{s} Stamina equal to the damage dealt",
    "drain {who} half": "{who} regain{s} Stamina equal to half the damage dealt",
    "rebound {who} {kind}": "{who} take{s} half that damage, as {kind}",
    "recovery {who}": "{who} spend{s} a Recovery",
    "recovery {whom} by={who}": "{who} spend{s} a Recovery to heal {whom}",
    "fell {who}": "{who} {is} reduced to 0 Stamina",
    "set {who} stamina={n}": "{who} {has} {n} Stamina",
    "set {who} surges=0": "{who} lose{s} all surges",
    "gain {who} malice {n}": "the Director gains {n} Malice",
    "gain {who} resource {n}": "{who} gain{s} {n} heroic resource",
    "gain {who} recoveries -1": "{who} lose{s} a Recovery",
    "gain {who} recoveries -{n}": "{who} lose{s} {n} Recoveries",
    "inflict {who} prone": "{who} {is} knocked prone",
    "inflict {who} grabbed": "{who} {is} grabbed",
    "inflict {who} {result}": "{who} suffer{s} “{result}”",
    "push {who} {n}": "{who} {is} pushed {n}",
    "pull {who} {n}": "{who} {is} pulled {n}",
    "strike {whom}": "{who} make{s} a free strike against {whom}",
    "permit {who}": "{who} may take the next turn",
    "grant {who} strike": "{who} may make a free strike",
    "grant {who} strike {way}": "{who} may make a {way} free strike",
    "grant {who} strike on={whom}": "{who} may make a free strike against {whom}",
    "grant {who} strike among={whom}": "{who} may make one free strike, choosing from {whom}",
    "grant {who} signature": "{who} may use a signature ability",
    "grant {who} signature on={whom}": "{who} may use a signature ability against {whom}",
    "grant {who} signature among={whom}": "{who} may use a signature ability, choosing from {whom}",
    "grant {who} main": "{who} gain{s} a main action",
    "grant {who} maneuver": "{who} gain{s} a maneuver",
    "grant {who} recovery": "{who} may spend a Recovery",
    "grant {who} hide": "{who} may hide",
    "grant {who} hide observed": "{who} may hide even while observed",
    "grant {who} end": "{who} may end an effect that a save ends",
    "grant {who} shorten": "{who} may have an effect that a save ends end with the turn",
    "grant {who} clear": "{who} may end a condition",
    "grant {who} {move} speed": "{who} may {move} up to full speed",
    "grant {who} {move} half": "{who} may {move} up to half speed",
    "grant {who} {move} {n}": "{who} may {move} {n}",
}

_NOUNS = {
    "strike": "strike",
    "ability": "ability",
    "free strike": "free strike",
    "opportunity": "opportunity attack",
    "test": "test",
    "main": "main action",
    "maneuver": "maneuver",
    "triggered": "triggered action",
    "villain": "villain action",
}

_CLAUSES = {
    r"tier (\d)": r"the result is tier \1",
    r"extra (\d)": r"extra \1 is bought",
    r"spent (\d+)": r"\1 more is spent",
    "spent": "more is spent",
    "costly": "it costs Malice or a heroic resource",
    "surging": "surges are spent",
    "rolled": "there is a power roll",
    "critical": "it is a critical hit",
    "charging": "it is part of a charge",
    "(first|only) target": r"that is the \1 target",
    "edge": "the roll has an edge",
    "(bane|double edge|double bane)": r"the roll has a \1",
    "(cover|concealment)": r"the target has \1",
}

_STATES = {
    r"m<(.+)": r"{has} Might below \1",
    r"a<(.+)": r"{has} Agility below \1",
    r"r<(.+)": r"{has} Reason below \1",
    r"i<(.+)": r"{has} Intuition below \1",
    r"p<(.+)": r"{has} Presence below \1",
    "(minion|hero|captain)": r"{is} a \1",
    "object": "{is} an object",
    "yet to act": "{has} yet to act",
    "afflicted": "{has} a condition",
}

_CHANGES = {
    r"edge \+1": "{has} an edge",
    r"edge \+2": "{has} a double edge",
    "edge -1": "take{s} a bane",
    "edge -2": "take{s} a double bane",
    r"edge_against \+1": "give{s} attackers an edge",
    r"edge_against \+2": "give{s} attackers a double edge",
    "edge_against -1": "give{s} attackers a bane",
    "edge_against -2": "give{s} attackers a double bane",
    "damage (.+)": r"deal{s} \1 damage",
    "damage_taken (.+)": r"take{s} \1 damage",
    "forced (.+)": r"get{s} \1 to forced movement",
    r"(\w+)_(weakness|immunity) \+(\d+)": r"{has} \1 \2 \3",
    r"escape -1": "take{s} a bane on escaping",
    r"escape -2": "take{s} a double bane on escaping",
    r"more_targets \+(\d+)": r"target{s} \1 more",
    r"targets_per_extra \+(\d+)": r"target{s} \1 more for each time that the extra is bought",
    r"unprovoking \+\d+": "provoke{s} no opportunity attacks",
    r"sees_hidden \+\d+": "see{s} hidden creatures",
    r"ignores_difficult \+\d+": "ignore{s} difficult terrain",
    r"ignores_(\w+) \+\d+": r"ignore{s} \1",
    r"hides_observed \+\d+": "can hide while observed",
    r"unflankable \+\d+": "cannot be flanked",
    r"concealed \+\d+": "{has} concealment",
    r"covered \+\d+": "{has} cover",
    r"immobile \+\d+": "cannot move",
    r"cannot_heal \+\d+": "cannot regain Stamina",
    r"cannot_react \+\d+": "cannot use triggered actions",
    r"cannot_(\w+) \+\d+": r"cannot \1",
    r"barred \+\d+": "cannot target them",
}

_COSTS = {
    "free triggered": "",
    "triggered": "its triggered action",
    r"malice:(\d+)": r"\1 Malice",
    r"resource:(\d+)": r"\1 heroic resource",
    "recovery": "a Recovery",
}


def _is_by_hand(sheet: "Sheet", name: str) -> bool:
    named = [each for each in (*sheet.abilities, *sheet.malice) if fold(each.name) == fold(name)]
    return any(sheet.only_shows(each) for each in named)


WORDING = Wording(
    moments=_MOMENTS,
    commands=_COMMANDS,
    nouns=_NOUNS,
    clauses=_CLAUSES,
    states=_STATES,
    changes=_CHANGES,
    costs=_COSTS,
    is_by_hand=_is_by_hand,
)
