"""Telling where a stat block ends, when prose about the creature follows it with no heading."""

import re
from collections.abc import Callable, Sequence

from fracas.content.importers.fifth.markup import Line
from fracas.content.importers.fifth.words import FEET, touches_a_rule

# Lore may speak of spells and of size, but hardly ever in these words.
_ONLY_IN_RULES = re.compile(
    rf"\dd\d|\bdc ?\d|\d[ -]{FEET}(?! (?:tall|long|high))|[+-]\d|hit points?|saving throw|\bhit:"
    r"|\b(?:damage|conditions?|(?:re)?actions?|(?:its|next|their) turns?|the target|statistics"
    r"|(?:dis)?advantage|\d/day|at will|slots?)\b",
    re.IGNORECASE,
)
# Anything shorter may be a feature's last sentence.
_SHORTEST_LORE = 90


def without_lore(lines: Sequence[Line], has_a_name: Callable[[Line], bool]) -> Sequence[Line]:
    """Return the lines up to the first nameless paragraph after which no rule is stated."""
    end = len(lines)
    length = 0
    is_all_description = True
    for place in range(len(lines) - 1, 0, -1):
        line = lines[place]
        if _ONLY_IN_RULES.search(line.text):
            break
        length += len(line.text)
        is_all_description &= not touches_a_rule(line.text)
        before = lines[place - 1].text
        if has_a_name(line) or length <= _SHORTEST_LORE:
            continue
        opens_a_paragraph = line.follows_a_gap and line.text[0].isupper() and before[-1] != ":"
        if opens_a_paragraph or (before.endswith(".") and is_all_description):
            end = place
    return lines[:end]
