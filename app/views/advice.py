"""The lines under the command line: what the keys do, what is on offer, what could be typed."""

from collections.abc import Iterable, Sequence

from attrs import evolve
from rich.cells import cell_len
from rich.text import Text

from fracas.app.views.clicks import clickable
from fracas.app.views.text import fitted
from fracas.rules.core.display import Offer

OFFER_KEYS = "1234567890"
KEY_STYLE = "bold magenta"


def hints(pairs: Iterable[tuple[str, str]], width: int) -> Text:
    """Return as many keys and labels as fit. The last is always kept: it leads to the rest."""
    items = [(key, f" {label}".rstrip()) for key, label in pairs]
    line = Text()
    if not items:
        return line
    last_key, last_label = items.pop()
    room = width - cell_len(last_key + last_label)
    for key, label in items:
        room -= cell_len(key + label) + 2
        if room < 0:
            break
        line.append_text(hint(key, label))
        line.append("  " if label else " ")
    line.append_text(hint(last_key, last_label))
    return line


def hint(key: str, words: str) -> Text:
    """Return a key and the words that follow it. A click on either presses the key."""
    return clickable(Text.assemble((key, KEY_STYLE), (words, "dim")), "key", key)


def offered(offers: Sequence[Offer], width: int, height: int) -> list[Text]:
    """Return the offers that have a digit and fit. The last line says how many more there are."""
    shown = min(len(offers), len(OFFER_KEYS))
    if len(_offer_lines(offers[:shown], width)) > height:
        # Cut short, two at least share a line.
        most = width // 2 - 4
        offers = [evolve(each, label=fitted(each.label, most).rstrip()) for each in offers]
    while True:
        lines = _offer_lines(offers[:shown], width)
        if shown < len(offers):
            more = hint("Ctrl+P", f" {len(offers) - shown} more")
            _add(lines, " │ ", more, width)
        if len(lines) <= height or not shown:
            return lines
        shown -= 1


def _offer_lines(offers: Sequence[Offer], width: int) -> list[Text]:
    """Return the offers with their digits, under their topics, on as many lines as they need."""
    lines: list[Text] = []
    topic = ""
    for key, offer in zip(OFFER_KEYS, offers, strict=False):
        heading = f"{offer.topic}: " if offer.topic not in ("", topic) else ""
        gap = "  " if offer.topic == topic else " │ "
        topic = offer.topic
        item = Text.assemble((heading, "bold"), (key, f"{KEY_STYLE} reverse"), " ", offer.label)
        _add(lines, gap, clickable(item, "key", key), width)
    return lines


def _add(lines: list[Text], gap: str, item: Text, width: int) -> None:
    """Put an item at the end of the last line, or on a new one if it does not fit there."""
    if lines and lines[-1].cell_len + len(gap) + item.cell_len <= width:
        lines[-1].append(gap, "dim")
        lines[-1].append_text(item)
    else:
        lines.append(item)


def suggestions(words: Sequence[str], chosen: int | None, width: int) -> Text:
    """Return the words that Tab goes through, with the one that it is at in view."""
    first = 0
    while (
        chosen
        and first < chosen
        and sum(len(word) + 2 for word in words[first : chosen + 1]) > width - 6
    ):
        first += 1
    shown = (
        Text(word, "reverse" if at == chosen else "dim")
        for at, word in enumerate(words[first : first + 40], first)
    )
    return Text.assemble(("Tab", KEY_STYLE), " ", Text("  ").join(shown))
