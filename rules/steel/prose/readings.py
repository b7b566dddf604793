"""What the grammar makes of some prose: triggers, modifiers and immunities."""

import re
from collections.abc import Iterable

from attrs import Factory, define, evolve

from fracas.rules.core.basics.prose import LONGEST_SENTENCE, sentences
from fracas.rules.core.state.features import StandingModifier, Trigger

# A sentence with one of these may take back what its neighbours say.
_LIMITS = re.compile(
    r"\b(?:instead|(?<!regains )only|must|unless|except|ends? early|effect ends|loses? this"
    r"|no longer|can't (?:use this|choose|be used|be reduced)|ignores? the damage"
    r"|stacks?|at a time|maximum)\b",
    re.IGNORECASE,
)
_CONTINUES = "That effect instead"


@define
class Reading:
    """The engine's data for one feature, or for one of its sentences."""

    rules: list[Trigger] = Factory(list)
    modifiers: list[StandingModifier] = Factory(list)
    immune: list[str] = Factory(list)

    def add(self, other: "Reading") -> None:
        """Take in another reading."""
        for trigger in other.rules:
            self.add_trigger(trigger)
        self.modifiers += other.modifiers
        self.immune += other.immune

    def add_trigger(self, trigger: Trigger) -> None:
        """Add a trigger, or join it to one that fires at just the same times."""
        for place, held in enumerate(self.rules):
            if _fire_together(held, trigger):
                text = f"{held.text} {trigger.text}".strip()
                self.rules[place] = evolve(held, do=(*held.do, *trigger.do), text=text)
                return
        self.rules.append(trigger)


def _fire_together(one: Trigger, other: Trigger) -> bool:
    if evolve(one, do=(), text="") != evolve(other, do=(), text=""):
        return False
    # A choice of whom would hold up the commands that need none, and a reminder needs no key.
    is_alike = bool(one.do) == bool(other.do)
    return is_alike and not (asks_whom(one.do) or asks_whom(other.do))


def asks_whom(commands: Iterable[str]) -> bool:
    """Return whether any of the commands leaves the GM a choice of creatures."""
    return any(re.search(r"\b(?:one|two|three):", command) for command in commands)


def statements(text: str) -> list[str]:
    """Return a passage's sentences, with any that only completes the one before it joined on."""
    joined: list[str] = []
    for sentence in sentences(text):
        if joined and sentence.startswith(_CONTINUES):
            joined[-1] += f" {sentence}"
        else:
            joined.append(sentence)
    return joined


def is_too_long(sentence: str) -> bool:
    """Return whether a sentence is past the length that the grammar tries to read."""
    return len(sentence) > LONGEST_SENTENCE


def limits_its_neighbours(sentence: str) -> bool:
    """Return whether a sentence that was not read might change what those around it mean."""
    return bool(_LIMITS.search(sentence))
