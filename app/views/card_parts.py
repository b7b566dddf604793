"""The parts that a card is drawn from: its numbers, its facts, and each of its lines."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from rich.text import Text

from fracas.app.views.advice import KEY_STYLE, OFFER_KEYS
from fracas.app.views.text import emphasised, fitted, packed, wrapped
from fracas.rules.core.display import READING, Card, CardLine, Entry

HEADING_STYLE = "bold cyan"
_INDENT = "   "
_GAP = "  "
# On a narrower card a line has no room for its grade.
_ROOM_FOR_GRADES = 58
# Less of a gist than this says nothing.
_LEAST_GIST = 12

# What the signs on a card mean, for help.
CARD_LEGEND = (
    ("★", "What the key for attacking uses."),
    ("runs", "Fracas does this by itself, and names it in the log."),
    ("offered", "Fracas puts this under a digit when its moment comes."),
    ("reminded", "Fracas shows the words at the right moment, and you apply them."),
    ("text", "Fracas knows no moment for this, so it is yours to remember."),
    ("Struck through", "It is spent, or cannot be used now. The words beside it say why."),
)


def keys_for(count: int) -> list[str]:
    """Return the digits that pick each of so many lines: one for the first, and two for the rest.

    None is the start of another, so none needs Enter. Past 100, a line has none.
    """
    singles = len(OFFER_KEYS)
    while singles and singles + (len(OFFER_KEYS) - singles) * len(OFFER_KEYS) < count:
        singles -= 1
    keys = list(OFFER_KEYS[:singles])
    for first in reversed(OFFER_KEYS[singles:]):
        keys += [first + second for second in OFFER_KEYS]
    keys += [""] * (count - len(keys))
    return keys[:count]


def numbers(card: Card, width: int) -> list[Text]:
    """Return the card's numbers, in columns where they fit."""
    rows = [[_number(each) for each in row] for row in card.numbers]
    columns = zip_longest(*rows, fillvalue=Text())
    widths = [max(cell.cell_len for cell in column) for column in columns]
    if sum(widths) + len(_GAP) * (len(widths) - 1) <= width:
        for row in rows:
            for cell, cell_width in zip(row, widths, strict=False):
                cell.pad_right(cell_width - cell.cell_len)
    lines = []
    for row in rows:
        lines += packed(row, width, _GAP)
    return lines


def _number(entry: Entry) -> Text:
    return Text.assemble((f"{entry.heading} ", "dim"), (entry.text, "bold"))


def facts(card: Card, width: int) -> list[Text]:
    """Return the card's facts, run together."""
    items = []
    for fact in card.facts:
        heading = f"{fact.heading}: " if fact.heading else ""
        items.append(Text.assemble((heading, "dim"), emphasised(fact.text)))
    return packed(items, width, " · ")


def title(line: CardLine) -> str:
    """Return a line's name, with a star if it is what the key for attacking uses."""
    return f"{line.name} ★" if line.is_signature else line.name


def name(line: CardLine, key: str, width: int = 0) -> Text:
    """Return a line's key, if it has one, and its name, fitted to `width` if that is given."""
    words = fitted(title(line), width) if width else title(line)
    style = "dim strike" if line.spent else "bold"
    return Text.assemble((key.rjust(2) if key else "", KEY_STYLE), " ", (words, style))


def bare_name(line: CardLine, key: str) -> Text:
    """Return a feature as it is run in among others: its name, and its terms if it has no more."""
    text = name(line, key)
    if len(line.terms) == 1:
        text.append(f" {line.terms[0]}", "blue")
    if line.spent:
        text.append(f" {line.spent}", "yellow")
    return text


def terms(line: CardLine) -> Text:
    """Return a feature's range, roll and cost."""
    return Text.assemble((" · ".join(line.terms), "blue"))


def one_line(line: CardLine, key: str, name_width: int, width: int, rest: Text) -> Text:
    """Return a feature on one line: its name, its terms, `rest` as far as fits, and its grade."""
    text = _name_and_terms(line, key, name_width)
    standing = _standing(line, width)
    room = width - standing.cell_len
    if rest and text.cell_len + len(_GAP) + min(rest.cell_len, _LEAST_GIST) <= room:
        text.append(_GAP)
        text.append_text(rest)
    text.truncate(room, overflow="ellipsis", pad=True)
    return text.append_text(standing)


def room_after_terms(line: CardLine, key: str, name_width: int, width: int) -> int:
    """Return how many cells `one_line` has for its `rest`. Below 0, its terms are cut."""
    taken = _name_and_terms(line, key, name_width).cell_len + _standing(line, width).cell_len
    return width - taken - len(_GAP) if taken <= width - len(_GAP) else min(0, width - taken)


def _name_and_terms(line: CardLine, key: str, name_width: int) -> Text:
    text = name(line, key, name_width)
    return Text.assemble(text, _GAP, terms(line)) if line.terms else text


def _standing(line: CardLine, width: int) -> Text:
    if line.spent:
        return Text(f" {line.spent}", "yellow")
    return Text(f" {line.grade}" if width >= _ROOM_FOR_GRADES else "", "dim italic")


def gist(line: CardLine) -> Text:
    """Return what a feature does, beyond its tiers, as one paragraph."""
    return emphasised(line.gist or ("" if line.tiers else " ".join(line.text.split())))


def tiers(line: CardLine, labels: Sequence[str]) -> list[Text]:
    """Return each tier with its label."""
    labelled = zip_longest(labels, line.tiers, fillvalue="") if line.tiers else ()
    return [Text.assemble((f"{label} ", "dim"), tier) for label, tier in labelled]


def side_by_side(line: CardLine, labels: Sequence[str], width: int) -> list[Text]:
    """Return tiers beneath a feature: in even columns, or unlabelled on one row, or else run on."""
    cells = tiers(line, labels)
    room = width - len(_INDENT)
    column = room // len(cells)
    if all(cell.cell_len + len(_GAP) <= column for cell in cells):
        padded = [cell + " " * (column - cell.cell_len) for cell in cells]
        return [Text.assemble(_INDENT, *padded)]
    rows = packed(cells, room, _GAP)
    unlabelled = packed(map(Text, line.tiers), room, " │ ")
    if len(unlabelled) == 1 < len(rows):
        rows = unlabelled
    return [Text.assemble(_INDENT, row) for row in rows]


def beneath(text: Text, width: int) -> list[Text]:
    """Return a paragraph, set in under a feature's name."""
    return wrapped(text, width, _INDENT, _INDENT) if text else []


@lru_cache(maxsize=256)
def in_full(line: CardLine, key: str, width: int) -> tuple[Text, ...]:
    """Return a feature's name and grade, and then all of its text."""
    standing = Text(f" [{line.spent or line.grade}]", "yellow" if line.spent else "dim")
    lines = wrapped(name(line, key) + standing, width)
    for paragraph in line.text.splitlines():
        text = emphasised(paragraph)
        if paragraph.startswith(READING):
            text.stylize("dim green")
        else:
            # Such as "Trigger:", "2 Malice:" or a tier's label.
            text.highlight_regex(r"^[^:.(]{1,14}:", "bold")
        lines += wrapped(text, width, _GAP, _INDENT)
    return tuple(lines)
