"""The lines under the command line: what the keys do now, what is on offer, and what could be typed."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.text import Text

from fracas.rules.core.display import Offer

OFFER_KEYS = "1234567890"
KEY_STYLE = "bold yellow"


def hints(pairs: Iterable[tuple[str, str]], width: int) -> Text:
    """As many as fit. The last is always kept, since it leads to the rest."""
    *items, last = [(key, f" {label}".rstrip()) for key, label in pairs] or [("", "")]
    room, line = width - cell_len("".join(last)), Text()
    for key, label in items:
        if (room := room - cell_len(key + label) - 2) < 0:
            break
        line.append(key, KEY_STYLE).append(f"{label}  " if label else " ", "dim")
    return line.append(last[0], KEY_STYLE).append(last[1], "dim")


def offered(offers: Sequence[Offer], width: int) -> list[Text]:
    lines, topic = [Text()], ""
    for key, offer in zip(OFFER_KEYS, offers, strict=False):
        heading = f"{offer.topic}: " if offer.topic not in ("", topic) else ""
        gap = "  " if offer.topic == topic else " │ "
        item, topic = (
            Text.assemble((heading, "bold"), (key, "bold reverse"), " ", offer.label),
            offer.topic,
        )
        if lines[-1] and lines[-1].cell_len + len(gap) + item.cell_len > width:
            lines.append(Text())
        lines[-1].append_text(Text.assemble((gap if lines[-1] else "", "dim"), item))
    return lines if offers else []


def suggestions(words: Sequence[str], chosen: int | None, width: int) -> Text:
    """The words that Tab goes through, with the one that it is at in view."""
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
