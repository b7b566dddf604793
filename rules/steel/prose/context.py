"""What a sentence is read against: the creature, and the ability that it belongs to."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from attrs import define

from fracas.rules.steel.sheets import STANDARD_CONDITIONS, Ability, Sheet

_INVENTED = re.compile(r"(?:\bis|\d|;) ([a-z]+(?: soaked)?) \((?:save ends|EoT)\)")
_BUILT_IN_STATES = (*STANDARD_CONDITIONS, "winded", "flying", "hidden", "invisible", "dying")
# "The target" is never the creature, whatever it is called.
_NEVER_NAMES = frozenset(
    ["a", "of", "the", "target", "area", "enemy", "ally", "creature", "director"]
)


class Creature:
    """A stat block as its own prose speaks of it. `library_names` lists what it could summon."""

    def __init__(self, sheet: Sheet, library_names: Callable[[], Sequence[str]]) -> None:
        self.sheet = sheet
        self.library_names = library_names
        self.kin = [word.casefold() for word in sheet.ancestry]

    def plain(self, sentence: str) -> str:
        """Return a sentence as the grammar reads it.

        It is in lower case, with no markup or full stop. The creature is `@`, and a member of its
        own ancestry is in angle brackets: `each <goblin>`.
        """
        text = " ".join(sentence.replace("*", "").replace("@", "").split())
        text = text.replace("’", "'").replace("−", "-").replace("–", "-")
        text = re.sub(r" \(see [^()]*\)", "", text)
        text = self._own_names.sub("@", text).casefold().rstrip(". ")
        text = re.sub(r"\b([marip]) ?< ?(?=-?\d)", r"\1 < ", text)
        for kin in self.kin:
            plural = re.sub(r"f$", "ves", kin)
            text = re.sub(rf"\b(?:{re.escape(kin)}s?|{re.escape(plural)})\b", f"<{kin}>", text)
        return text

    @cached_property
    def invented_conditions(self) -> set[str]:
        """The conditions that its abilities impose, beyond the game's nine."""
        names: set[str] = set()
        for ability in (*self.sheet.abilities, *self.sheet.malice):
            for passage in ability.effects:
                for text in (passage.text, *passage.tiers):
                    names.update(_INVENTED.findall(text))
        return names - set(_BUILT_IN_STATES)

    def knows_state(self, word: str) -> bool:
        """Return whether a word is something that a creature can be, such as prone or winded."""
        return word in _BUILT_IN_STATES or word in self.invented_conditions

    @cached_property
    def reach(self) -> int:
        """How far its free strike reaches, which is as far as its signature ability does."""
        for ability in self.sheet.abilities:
            if ability.signature and "strike" in ability.keywords:
                return distance_of(ability) or 1
        return 1

    @cached_property
    def _own_names(self) -> re.Pattern[str]:
        """A pattern for "the" and any run of words in its name, and for a proper name alone."""
        words = re.findall(r"[\w'-]+", re.sub(r"\(.*\)", "", self.sheet.name))[:6]
        runs = []
        for start in range(len(words)):
            runs += [" ".join(words[start:end]) for end in range(start + 1, len(words) + 1)]
        runs = [run for run in runs if run.casefold() not in _NEVER_NAMES]
        proper = _longest_first(runs)
        common = _longest_first([*runs, *self.sheet.ancestry])
        return re.compile(rf"\b(?:(?i:the (?:{common}))|(?:{proper})(?! [A-Z]))(?![\w-])")


def _longest_first(names: Sequence[str]) -> str:
    escaped = [re.escape(name) for name in sorted(names, key=len, reverse=True) if name]
    return "|".join(escaped) or "(?!)"


def distance_of(ability: Ability) -> int | None:
    """Return how far an ability reaches from its user, if that is one plain number."""
    printed = ability.distance.casefold()
    if not re.fullmatch(
        r"(melee|ranged) \d{1,2}( or ranged \d{1,2})?|\d{1,2} (burst|aura)", printed
    ):
        return None
    return max(int(number) for number in re.findall(r"\d+", printed))


@define
class Context:
    """One ability as it is being read."""

    creature: Creature
    ability: Ability
    # How far "the area" reaches around the creature, if it is a burst or an aura.
    area: int | None = None

    @classmethod
    def of(cls, creature: Creature, ability: Ability) -> "Context":
        """Return the context in which an ability's first sentence is read."""
        is_around_it = ability.distance.casefold().endswith(("burst", "aura"))
        return cls(creature, ability, distance_of(ability) if is_around_it else None)

    @property
    def using(self) -> str:
        """The test that holds while this ability is being used."""
        return f"using {self.ability.name.casefold()}"
