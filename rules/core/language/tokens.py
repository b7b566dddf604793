"""Splits a line into words. Only double quotes quote: an apostrophe is an ordinary letter."""

import re
from collections.abc import Iterator

from fracas.rules.core.basics.frozen import frozen

# Editors and phones curl quotes, so any of the three opens or closes one.
# A doubled quote is a quote.
_QUOTED = r'["“”](?:[^"“”]|""|““|””)*(?P<closed>["“”])?'
_PIECE = re.compile(rf'(?P<quoted>{_QUOTED})|(?P<comma>\s*,\s*)|(?P<bare>[^\s,"“”]+)')
_KEY = re.compile(r"([^\W\d][\w.-]*)(?:\s+=\s*|=)")
_WORD_START = re.compile(r"\S")
_PLAIN = re.compile(r'[^\s,="“”]+')


@frozen
class Token:
    """A word of a command, with its place in the line.

    `with="Long Bow"` has a key, and `a,b` has two parts. `last` is where the last part starts.
    """

    key: str
    parts: tuple[str, ...]
    start: int
    last: int
    end: int
    quoted: bool = False
    unclosed: bool = False

    @property
    def text(self) -> str:
        """Return the word without its key and its quotes."""
        return ",".join(self.parts)

    @property
    def is_plain(self) -> bool:
        """Return whether it has neither a key nor quotes."""
        return not self.key and not self.quoted


def tokens(line: str) -> Iterator[Token]:
    """Yield the words of a line."""
    word_start = _WORD_START.search(line)
    while word_start:
        token = _token_at(line, word_start.start())
        yield token
        word_start = _WORD_START.search(line, token.end)


def _token_at(line: str, start: int) -> Token:
    key = ""
    at = start
    keyed = _KEY.match(line, start)
    if keyed:
        key = keyed[1].casefold()
        at = keyed.end()
    parts = [""]
    last = at
    quoted = False
    unclosed = False
    while piece := _PIECE.match(line, at):
        at = piece.end()
        if piece["comma"]:
            parts.append("")
            last = at
        elif piece["quoted"]:
            quoted = True
            unclosed = not piece["closed"]
            inside = piece["quoted"][1:] if unclosed else piece["quoted"][1:-1]
            parts[-1] += re.sub(r'(["“”])\1', r"\1", inside)
        else:
            parts[-1] += piece["bare"]
    return Token(key, tuple(parts), start, last, end=at, quoted=quoted, unclosed=unclosed)


def quote(text: str, *, always: bool = False) -> str:
    """Return the text as one word of a command."""
    if _PLAIN.fullmatch(text) and not always:
        return text
    return '"' + re.sub(r'(["“”])', r"\1\1", text) + '"'
