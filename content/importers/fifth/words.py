"""The game's words, and a sentence as the grammar reads it."""

import re
from collections import Counter
from collections.abc import Iterable

from fracas.rules.core.basics import limits
from fracas.rules.core.basics.prose import AND, COUNT, LONGEST_SENTENCE, SELF
from fracas.rules.games.sheets import SIZES

SCORE_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SCORES = tuple(name[:3] for name in SCORE_NAMES)
KINDS = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
CONDITIONS = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated"),
    *("invisible", "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned"),
    "unconscious",
)
CREATURE_TYPES = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend"),
    *("giant", "humanoid", "monstrosity", "ooze", "plant", "undead"),
)

SCORE = f"(?:{'|'.join((*SCORE_NAMES, *SCORES))})"
KIND = f"(?:{'|'.join(KINDS)})"
CONDITION = f"(?:{'|'.join(CONDITIONS)})"
SEVERAL_CONDITIONS = f"{CONDITION}(?:{AND}{CONDITION}){{0,6}}"
SIZE = f"(?:{'|'.join(SIZES)})"
FEET = r"(?:feet|foot|ft\.?)"
# The creature whose stat block it is, and the one that it acts on.
IT = "(?:@|it|he|she)"
ITS = "(?:@'s|its|his|her|their)"
TARGET = "(?:(?:the|that|a) (?:target|creature)|target|it)"
INCAPACITATED = "(?:has the incapacitated condition|is incapacitated)"
NOT_INCAPACITATED = "(?:doesn't have the incapacitated condition|isn't incapacitated)"

_FEET_IN_A_CELL = 5
_GAME_WORDS = re.compile(
    rf"\d|\b(?:{CONDITION}|damage|hit points?|saves?|saving|attacks?|(?:re)?actions?|targets?"
    r"|turns?|speed|(?:dis)?advantage|spells?|casts?|spaces?|effects?|rolls?|checks?|uses?"
    r"|conditions?|teleports?|moves?|dies|statistics|concentration|equipment|size|form)\b",
    re.IGNORECASE,
)
_OWN_VERB = "(?:makes|can|has|casts|uses|regains|adds|fails|moved)"
_SUBJECT = re.compile(rf"\b[Tt]he ([a-z-]+) {_OWN_VERB}\b")
# These are never the creature, whatever it is called.
_NEVER_NAMES = frozenset(
    ["the", "of", "a", "target", "creature", "attack", "attacker", "ally", "web", "spell", "poison"]
)


def cells(feet: str) -> int:
    """Return how many cells a distance in feet is. It is at least 1, and fits on any map."""
    return min(max(1, int(feet) // _FEET_IN_A_CELL), limits.MAP_SIDE - 1)


def touches_a_rule(text: str) -> bool:
    """Return whether some words do more than describe."""
    return bool(_GAME_WORDS.search(text))


class Creature:
    """A creature as its own stat block speaks of it."""

    def __init__(self, name: str, texts: Iterable[str]) -> None:
        words = re.findall(r"[\w'-]+", name.casefold().partition("(")[0])
        names = {word for word in words if word not in _NEVER_NAMES}
        names.update(" ".join(words[start:]) for start in range(len(words) - 1))
        # A Quaggle Chief may be “the goblin” in every sentence.
        self._all_text = " ".join(texts)
        subjects = Counter(_SUBJECT.findall(self._all_text))
        likely = [word for word, _ in subjects.most_common() if word not in _NEVER_NAMES]
        names.update(likely[:1])
        longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or SELF
        self._with_an_article = re.compile(rf"\b(?:the|this) (?:{longest_first})(?![\w-])")
        proper = "|".join(map(re.escape, [name, *(word.capitalize() for word in names)]))
        self._proper = re.compile(rf"(?<![Tt]he )\b(?:{proper})(?='s | {_OWN_VERB}\b)")

    def how_many(self, things: str) -> str:
        """Return the count in a sentence such as “It has five heads”, or "" if there is none."""
        found = re.search(rf"\bhas ({COUNT}) {re.escape(things)}\.", self._all_text)
        return found[1] if found else ""

    def plain(self, sentence: str) -> str:
        """Return a sentence in lower case, with `@` for the creature and no full stop.

        One that is too long to read comes back as words that match nothing.
        """
        if len(sentence) > LONGEST_SENTENCE:
            return "…"
        text = self._proper.sub(SELF, sentence.replace(SELF, "")).casefold()
        return self._with_an_article.sub(SELF, text).strip(". ")
