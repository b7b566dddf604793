"""Splits a line into words. Only double quotes quote: an apostrophe is an ordinary letter."""

import re
from collections.abc import Iterator

from fracas.rules.core.basics.frozen import frozen

# Editors and phones curl quotes, so any of the three opens or closes one. A doubled quote is a quote.
_QUOTED = r'["“”](?:[^"“”]|""|““|””)*(?P<closed>["“”])?'
_PIECE = re.compile(rf'(?P<quoted>{_QUOTED})|(?P<comma>\s*,\s*)|(?P<bare>[^\s,"“”]+)')
_KEY = re.compile(r"([^\W\d][\w.-]*)(?:\s+=\s*|=)")
_WORD_START = re.compile(r"\S")
_PLAIN = re.compile(r'[^\s,="“”]+')


@frozen
class Token:
    """`with="Long Bow"` has a key; `a,b` has two parts. `last` is where the last part starts in the line."""

    key: str
    parts: tuple[str, ...]
    start: int
    last: int
    end: int
    quoted: bool = False
    unclosed: bool = False

    @property
    def text(self) -> str:
        return ",".join(self.parts)


def tokens(line: str) -> Iterator[Token]:
    at = 0
    while found := _WORD_START.search(line, at):
        start = at = found.start()
        if key := _KEY.match(line, at):
            at = key.end()
        parts, last, quoted, unclosed = [""], at, False, False
        while piece := _PIECE.match(line, at):
            at = piece.end()
            if piece["comma"]:
                parts.append("")
                last = at
            elif piece["quoted"]:
                quoted, unclosed = True, not piece["closed"]
                parts[-1] += re.sub(
                    r'(["“”])\1', r"\1", piece["quoted"][1 : None if unclosed else -1]
                )
            else:
                parts[-1] += piece["bare"]
        yield Token(
            key[1].casefold() if key else "", tuple(parts), start, last, at, quoted, unclosed
        )


def quote(text: str, *, always: bool = False) -> str:
    """The text as one word of a command."""
    if _PLAIN.fullmatch(text) and not always:
        return text
    return '"' + re.sub(r'(["“”])', r"\1\1", text) + '"'
