"""Small helpers for the words that the GM types and reads."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from fracas.rules.core.basics.errors import Refused

# Control codes, direction overrides and lone surrogates could steer a terminal or break a file.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MOST_LISTED = 16


def printable(text: str) -> str:
    """Return the text with nothing in it that a terminal would obey."""
    if text.isascii() and text.isprintable():
        return text
    return _UNPRINTABLE.sub("\ufffd", unicodedata.normalize("NFC", text.replace("\t", " ")))


def fold(text: str) -> str:
    """Return the form in which names are compared, without case, spacing or curled apostrophes."""
    return " ".join(text.casefold().replace("’", "'").split())


def signed(number: int) -> str:
    """Return a number with its sign, such as `+2` or `−1`."""
    return f"+{number}" if number >= 0 else f"−{-number}"


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as `1 space` or `3 spaces`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(words: Iterable[str], last: str = "or") -> str:
    """Return the words as `a, b or c`, cut short when there are very many."""
    items = list(words)
    if len(items) > _MOST_LISTED:
        return f"{', '.join(items[:_MOST_LISTED])}…"
    if not items:
        return ""
    others = ", ".join(items[:-1])
    if not others:
        return items[-1]
    return f"{others} {last} {items[-1]}"


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """Return the known word that is most like this one, if any is like it enough."""
    from difflib import get_close_matches  # Only a mistake needs it.

    by_fold = {fold(each): each for each in known}
    close = get_close_matches(fold(word), by_fold, n=1, cutoff=likeness)
    return by_fold[close[0]] if close else None


def advice(word: str, known: Iterable[str]) -> str:
    """Return what to say after "that is not known": the nearest word, else all of them."""
    choices = list(known)
    near = nearest(word, choices)
    if near:
        return f" Did you mean {near}?"
    return f" Try {listed(choices)}." if choices else ""


def pick(word: str, known: Sequence[str], what: str) -> str:
    """Return the known name that `word` is or starts, or raise Refused.

    Of `Goblin` and `Goblin King`, `gob` picks the plain one.
    """
    wanted = fold(word)
    started = sorted((each for each in known if wanted and fold(each).startswith(wanted)), key=len)
    if not started:
        raise Refused(f"There is no {what} called “{word}”.{advice(word, known)}")
    plain = fold(started[0])
    if plain == wanted or all(fold(each).startswith(f"{plain} ") for each in started[1:]):
        return started[0]
    raise Refused(f"“{word}” could be {listed(started)}.")


def stage(round: int, *, finished: bool, camp: bool = False) -> str:
    """Return how far a fight has come, such as `Round 3`."""
    if finished:
        return "Finished"
    if round:
        return f"Round {round}"
    if camp:
        return "In camp"
    return "Not started"


def likely_slip_for(word: str, known: Iterable[str], likeness: float = 0.7) -> str | None:
    """Return the known word for which this one, which may be the GM's own, is probably a slip.

    Fingers seldom miss the first letter, so `poisoned` is no slip for `imprisoned`.
    """
    alike = [each for each in known if each[:1] == word[:1]]
    if word in alike:
        return None
    return nearest(word, alike, likeness)


def capitalised(words: str) -> str:
    """Return the words with a capital first. Unlike `str.capitalize`, it lowers no others."""
    return words[:1].upper() + words[1:]
