"""The single words and short lists that the grammar's phrases share."""

import re

from fracas.rules.core.basics.prose import OR
from fracas.rules.steel.sheets import DAMAGE_TYPES, STANDARD_CONDITIONS

ITS = r"(?:@'s|their|his|her|its|your)"
IS = r"(?:is|are)"
HAS = r"(?:has|have)"

TYPE = f"(?:{'|'.join(DAMAGE_TYPES)})"
TYPES = rf"{TYPE}(?: damage)?(?:{OR}{TYPE}(?: damage)?){{0,8}}"
CONDITION = f"(?:{'|'.join(STANDARD_CONDITIONS)})"
AMOUNT = r"(?:\d{1,2}d\d{1,2}(?: ?\+ ?\d{1,3})?|\d{1,3})"
POTENCY = r"[marip] < -?\d"
SQUARES = r"\d{1,2} squares?"

_KEYWORD = r"(?:melee|ranged|magic|psionic|area|weapon|damage-dealing)"
# A kind of ability: "a melee strike", "magic and psionic abilities", "power rolls".
MANNER = (
    rf"(?:(?:an?|any|all) )?(?:{_KEYWORD}(?: (?:or|and) {_KEYWORD})? )?"
    r"(?:strikes?|(?:ability|power) rolls?|abilit(?:y|ies))"
)

# Verbs with which a creature only shows what it is about to do.
GESTURE = (
    r"(?:roars|howls|screeches|shrieks|sprays?|spits|coats|dribbles|assesses|expands"
    r"|lets (?:out|loose)"
    r"|takes up|explodes?|glows)\b[a-z ]{0,70}?"
)
_GAME_WORDS = re.compile(
    rf"\d|{CONDITION}|\b(?:is|are|has|have|can|can't|must|if|when|whenever|while|until|each|any"
    r"|damage|stamina|edge|bane|squares?|spaces?|area|terrain|speed|turns?|rounds?|targets?"
    r"|strikes?|abilit\w+|rolls?|tests?|malice|actions?|maneuvers?|cover|concealment|invisible"
    r"|ally|allies|enemy|enemies|creatures?|objects?|effects?|choos\w+|gains?|loses?|takes?|makes?"
    r"|uses?|ignores?|becomes?|dies?|falls?|moves?|shifts?|flies|jumps?|teleports?|summons?"
    r"|transforms?|creates?|destroys?|hides?|grabs?|ends?|regains?|ignites?)\b"
)


def number_in(text: str) -> int:
    """Return the first whole number in the text, with its sign."""
    return int(re.findall(r"-?\d+", text)[0])


def any_of(pattern: str, text: str) -> str:
    """Return a test that holds for any of the pattern's words in the text: `acid|fire`."""
    return "|".join(re.findall(pattern, text))


def manner_tests(manner: str) -> tuple[str, ...]:
    """Return what a trigger must test for a kind of ability. Any power roll needs no test."""
    tests = []
    keywords = any_of(_KEYWORD, manner.replace("damage-dealing", ""))
    if keywords:
        tests.append(keywords)
    if "damage-dealing" in manner:
        tests.append("damaging")
    if "strike" in manner:
        tests.append("strike")
    elif "abilit" in manner and not keywords:
        tests.append("ability")
    return tuple(tests)


def is_flavor(text: str) -> bool:
    """Return whether words only describe, as "spray burning blood" does, and touch no rule."""
    return not _GAME_WORDS.search(text)
