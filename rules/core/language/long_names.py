"""Names of several words that are typed with no quotes, as in `add goblin runner x2`."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from fracas.rules.core import fields
from fracas.rules.core.basics.words import fold, likely_slip_for
from fracas.rules.core.language.tokens import Token


def is_leading_count(line: str, words: Sequence[Token], known_names: Iterable[str]) -> bool:
    """Return whether the first word is a count, as in `2 bandit`, and not the start of a name."""
    first = words[0]
    if not (first.is_plain and re.fullmatch(r"[x×]?\d+", fold(first.text))):
        return False
    phrase = fold(line[first.start : words[1].end]) if len(words) > 1 else f"{fold(first.text)} "
    names = [fold(name) for name in known_names]
    return not any(name == fold(first.text) or name.startswith(phrase) for name in names)


def name_length(
    line: str,
    words: Sequence[Token],
    known_names: Iterable[str],
    is_argument: Callable[[str], bool],
    flags: Sequence[str],
) -> int:
    """Return how many of the words, from the first on, make up one name.

    The name ends before the first word that is an argument, such as `x2` or `hidden`, unless a
    known name holds that word too. A misspelt name is taken whole, so that its refusal can say
    which was meant.
    """
    plain = list(takewhile(lambda word: word.is_plain, words))
    names = {fold(name) for name in known_names}
    phrases = [fold(line[plain[0].start : word.end]) for word in plain]
    length = 1
    for count, phrase in enumerate(phrases, 1):
        if phrase in names:
            length = count
    for word, phrase in zip(plain[length:], phrases[length:], strict=True):
        if is_argument(word.text):
            break
        begins_a_name = any(name.startswith(phrase) for name in names)
        is_a_bad_argument = fields.is_integer(word.text) or likely_slip_for(fold(word.text), flags)
        if is_a_bad_argument and not begins_a_name:
            break
        length += 1
    return length
