"""The strip that keeps counters, countdowns and zones in view, and is the map's legend for them."""

from collections.abc import Sequence

from rich.text import Text

from fracas.app.reports.places import Place, Timer
from fracas.app.views.battle_map import hatch_style
from fracas.app.views.text import fitted
from fracas.rules.core.display import Entry

_GAP = Text(" · ", "dim")
# A name has so many cells when there is no room for whole captions.
_BRIEF_NAME = 14


def strip(
    timers: Sequence[Timer],
    places: Sequence[Place],
    width: int,
    height: int | None = None,
    counters: Sequence[Entry] = (),
) -> list[Text]:
    """Return the counters, the countdowns and then the zones, in at most `height` lines.

    Short of room, it gives only names and rounds, and then says how many are left out.
    """
    scores = [Text.assemble(f"{each.heading} ", (each.text, "bold")) for each in counters]
    items = [*scores, *map(_timer, timers), *map(_place, places)]
    lines = _packed(items, width)
    if height is None or (len(lines) <= height and all(each.cell_len <= width for each in lines)):
        return lines
    items = [*scores, *map(_brief_timer, timers), *map(_brief_place, places)]
    lines = _packed(items, width)
    shown = len(items)
    while len(lines) > height and shown > 1:
        shown -= 1
        lines = _packed([*items[:shown], Text(f"{len(items) - shown} more", "dim")], width)
    return lines[:height]


def _packed(items: Sequence[Text], width: int) -> list[Text]:
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + _GAP.cell_len + item.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], _GAP, item)
        else:
            lines.append(item)
    return lines


def _timer(timer: Timer) -> Text:
    return Text.assemble((timer.caption, _urgency(timer)), _secrecy(timer))


def _brief_timer(timer: Timer) -> Text:
    when = f"in {timer.rounds}" if timer.rounds else "now"
    return Text(f"{_brief(timer.name)} {when}", _urgency(timer))


def _urgency(timer: Timer) -> str:
    return "bold reverse red" if timer.rounds <= 1 else "bold yellow"


def _place(place: Place) -> Text:
    inside = f" ({', '.join(place.inside)})" if place.inside else ""
    return Text.assemble(_swatch(place), place.caption, inside, _secrecy(place))


def _brief_place(place: Place) -> Text:
    return Text.assemble(_swatch(place), f"{_brief(place.name)} {place.rounds or ''}".rstrip())


def _swatch(place: Place) -> tuple[str, str]:
    """Return a sample of a zone's hatching, if it is on the map."""
    return (f"{place.sign * 2} " if place.cells else "", hatch_style(place.sign))


def _secrecy(item: Timer | Place) -> tuple[str, str]:
    return (", secret" if item.secret else "", "dim italic")


def _brief(name: str) -> str:
    return fitted(name, _BRIEF_NAME).rstrip()
