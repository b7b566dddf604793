"""What every reader of a stat block's prose needs: sentences, counts, and tables of phrases."""

import re
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")
C = TypeVar("C")
Match = re.Match[str]

# No published sentence is nearly as long. A longer one is shown and not read.
LONGEST_SENTENCE = 400
# What stands for the creature itself, once its names are taken out of a sentence.
SELF = "@"
AND = r"(?:, and |, | and )"
OR = r"(?:, or |, | or )"

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z*])")
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNT = f"(?:an?|{'|'.join(_COUNTS)})"


def sentences(text: str) -> list[str]:
    """Return the sentences of a passage, word for word."""
    return [each.strip() for each in _SENTENCE_END.split(text) if each.strip()]


def count_of(word: str) -> int:
    """Return the number for a word such as "an" or "three"."""
    if word in ("a", "an"):
        return 1
    return _COUNTS.index(word) + 1


class NotUnderstood(Exception):
    """Some words have no sure meaning here. Their whole sentence is then left to the GM."""


class PhraseTable(Generic[T, C]):
    """The ways of saying one kind of thing, such as a duration. Each means a `T`, given a `C`."""

    def __init__(self) -> None:
        self._meanings: list[tuple[re.Pattern[str], Callable[[Match, C], T]]] = []

    def add(self, *patterns: str) -> Callable[[Callable[[Match, C], T]], object]:
        """Return a decorator for the function that gives these patterns their meaning."""

        def register(meaning: Callable[[Match, C], T]) -> object:
            for pattern in patterns:
                self._meanings.append((re.compile(rf"(?:{pattern})(?![\w'-])"), meaning))
            return meaning

        return register

    def fix(self, pattern: str, meaning: T) -> None:
        """Add a pattern that always means the same."""
        self.add(pattern)(lambda found, context: meaning)

    def starting(self, text: str, context: C) -> Iterator[tuple[T, str]]:
        """Yield the meaning of each phrase with which the text starts, and the text after it."""
        for pattern, meaning in self._meanings:
            found = pattern.match(text)
            if found:
                try:
                    yield meaning(found, context), text[found.end() :]
                except NotUnderstood:
                    continue

    def whole(self, text: str, context: C) -> T | None:
        """Return the meaning of the first phrase that is all of the text, if there is one."""
        return next((meant for meant, rest in self.starting(text, context) if not rest), None)


def part(found: Match, name: str) -> str:
    """Return what a named group matched, or "" if it matched nothing or is not in the pattern."""
    return found.groupdict().get(name) or ""
