"""Small helpers for the words that the GM types and reads."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from fracas.rules.core.basics.errors import Refused

# Control codes, direction overrides and lone surrogates: what could steer a terminal or break a file.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MOST_LISTED = 16


def printable(text: str) -> str:
    """The text with nothing in it that a terminal would obey."""
    if text.isascii() and text.isprintable():
        return text
    return _UNPRINTABLE.sub("\ufffd", unicodedata.normalize("NFC", text.replace("\t", " ")))


def fold(text: str) -> str:
    """The form in which names are compared: letter case, spacing and curled apostrophes do not matter."""
    return " ".join(text.casefold().replace("’", "'").split())


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(words: Iterable[str], last: str = "or") -> str:
    """`a, b or c`, cut short when there are very many."""
    items = list(words)
    if len(items) > _MOST_LISTED:
        return f"{', '.join(items[:_MOST_LISTED])}…"
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    from difflib import get_close_matches  # Only a mistake needs it.

    by_fold = {fold(each): each for each in known}
    close = get_close_matches(fold(word), by_fold, n=1, cutoff=likeness)
    return by_fold[close[0]] if close else None


def advice(word: str, known: Iterable[str]) -> str:
    """What to say after "that is not known": the nearest word, else all of them."""
    choices = list(known)
    if near := nearest(word, choices):
        return f" Did you mean {near}?"
    return f" Try {listed(choices)}." if choices else ""


def pick(word: str, known: Sequence[str], what: str) -> str:
    """The name that `word` is, or starts. Of `Goblin` and `Goblin King`, `gob` picks the plain one."""
    wanted = fold(word)
    started = sorted((each for each in known if wanted and fold(each).startswith(wanted)), key=len)
    if not started:
        raise Refused(f"There is no {what} called “{word}”.{advice(word, known)}")
    plain = fold(started[0])
    if plain == wanted or all(fold(each).startswith(f"{plain} ") for each in started[1:]):
        return started[0]
    raise Refused(f"“{word}” could be {listed(started)}.")


def stage(round: int, *, finished: bool, camp: bool = False) -> str:
    return (
        "Finished"
        if finished
        else f"Round {round}"
        if round
        else "In camp"
        if camp
        else "Not started"
    )
