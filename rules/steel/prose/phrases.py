"""The small machinery of the grammar: tables of phrases, each a pattern and what it means."""

import re
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from fracas.rules.steel.prose.context import Context

T = TypeVar("T")
Match = re.Match[str]


class NotUnderstood(Exception):
    """Some words have no sure meaning here. Their whole sentence is then left to the GM."""


class Phrases(Generic[T]):
    """The ways of saying one kind of thing, such as a moment or a duration."""

    def __init__(self) -> None:
        self._meanings: list[tuple[re.Pattern[str], Callable[[Match, Context], T]]] = []

    def add(self, *patterns: str) -> Callable[[Callable[[Match, Context], T]], object]:
        """Return a decorator for the function that gives these patterns their meaning."""

        def register(meaning: Callable[[Match, Context], T]) -> object:
            for pattern in patterns:
                self._meanings.append((re.compile(rf"(?:{pattern})(?![\w'-])"), meaning))
            return meaning

        return register

    def fix(self, pattern: str, meaning: T) -> None:
        """Add a pattern that always means the same."""
        self.add(pattern)(lambda found, context: meaning)

    def starting(self, text: str, context: Context) -> Iterator[tuple[T, str]]:
        """Yield the meaning of each phrase with which the text starts, and the text after it."""
        for pattern, meaning in self._meanings:
            found = pattern.match(text)
            if found:
                try:
                    yield meaning(found, context), text[found.end() :]
                except NotUnderstood:
                    continue


def part(found: Match, name: str) -> str:
    """Return what a named group matched, or "" if it matched nothing or is not in the pattern."""
    return found.groupdict().get(name) or ""
