"""Finding the stat blocks in a text. Each is known by its head, and never by a heading's depth."""

import re
from collections.abc import Sequence
from string import capwords

from fracas.content.importers.fifth.markup import Line
from fracas.content.importers.fifth.words import CREATURE_TYPES, SIZE
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.frozen import frozen

_TYPES = "|".join(CREATURE_TYPES)
# A type of the GM's own is known by the comma before its alignment.
_OTHER_TYPE = r"[^.,]{1,40},[^.]{1,40}"
# The lines with which a head opens, in their usual order.
_OPENERS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{SIZE}(?: or {SIZE})? ?(?:(?:{_TYPES}|swarm)[^.]{{0,90}}|{_OTHER_TYPE})\.?$",
        r"(?:armou?r class|ac(?![a-z]))(?! \d+[,;] (?:and )?hp \d+[,;])",
        r"hit points(?:$|:| ?[^a-z .,;])|hp(?![a-z])",
        r"speed(?:$|:| ?\d)|initiative|str(?![a-z])|(?:challenge|cr):? ?\d",
    )
]
_ALIGNMENT = re.compile(r"[a-z ]{0,30}(?:good|evil|neutral|aligned|alignment)", re.IGNORECASE)
_NO_OPENER = len(_OPENERS)
# How many lines a head may put between two of its openers.
_NEAR = 4


@frozen
class Block:
    """The lines of one stat block. `sort` is the one with its size, type and alignment."""

    name: str
    sort: str
    lines: tuple[Line, ...]


def stat_blocks(lines: Sequence[Line]) -> list[Block]:
    """Return the stat blocks among the lines. One that has no name gets ""."""
    ranks = [_rank(line.text) for line in lines]
    heads = [place for place in range(len(lines)) if _opens_a_head(ranks, place)]
    starts = [place - 1 if _has_a_name(lines, place) else place for place in heads]
    blocks = []
    for start, head, end in zip(starts, heads, [*starts[1:], len(lines)], strict=False):
        name = _name(lines[start].text) if start < head else ""
        if ranks[head] == 0:
            # A narrow column breaks the line of size and type.
            below = head + 2 if _ALIGNMENT.fullmatch(lines[head + 1].text) else head + 1
            sort = " ".join(each.text for each in lines[head:below])
            blocks.append(Block(name, sort, tuple(lines[below:end])))
        else:
            blocks.append(Block(name, "", tuple(lines[head:end])))
    return blocks


def _rank(text: str) -> int:
    """Return which of a head's opening lines this is."""
    return next((rank for rank, each in enumerate(_OPENERS) if each.match(text)), _NO_OPENER)


def _opens_a_head(ranks: Sequence[int], place: int) -> bool:
    """Return whether a line is the first of several that open a head."""
    rank = ranks[place]
    if rank >= _NO_OPENER - 1:
        return False
    if any(each < rank for each in ranks[max(0, place - _NEAR) : place]):
        return False
    for later in ranks[place + 1 : place + _NEAR]:
        if later != _NO_OPENER:
            return later > rank
    return False


def _has_a_name(lines: Sequence[Line], head: int) -> bool:
    if head == 0:
        return False
    above = lines[head - 1]
    is_a_sentence = above.text.endswith(".") and len(above.text.split()) > 3
    return above.is_heading or not (is_a_sentence or len(above.text) > limits.NAME_LENGTH)


def _name(text: str) -> str:
    """Return a name as `add` can take it, with room for a word that tells namesakes apart."""
    name = text.replace('"', "'")[: limits.NAME_LENGTH - 12].strip()
    if name.isupper():
        return re.sub(r" (?:Of|The)(?= )", lambda found: found[0].lower(), capwords(name))
    return name
