"""The queue: who acts, who may go next, and who is done. A squad or a group is named once."""

from textwrap import wrap
from typing import Literal

from rich.text import Text

from fracas.app.reports.snapshot import Snapshot
from fracas.app.reports.units import Unit, units_by_member
from fracas.app.views.clicks import clickable
from fracas.app.views.roster_rows import short_name
from fracas.app.views.text import fitted, packed, side_style, widest, wrapped
from fracas.rules.core.display import Slot
from fracas.rules.core.state import Id, State

_STYLES = {"now": "bold", "next": "", "later": "dim", "done": "dim"}
# A name is shortened to so many cells where several share a line.
_BRIEF_NAME = 14
_Form = Literal["a line each", "run on", "tags"]
# The forms of those who are next, later and done, from the roomiest to the briefest.
_FORMS: tuple[tuple[_Form, _Form, _Form], ...] = (
    ("a line each", "a line each", "run on"),
    ("run on", "run on", "run on"),
    ("run on", "run on", "tags"),
    ("run on", "tags", "tags"),
    ("tags", "tags", "tags"),
)


def queue(snapshot: Snapshot, width: int, height: int | None = None) -> list[Text]:
    """Return the queue's lines.

    Short of room it runs names on, and then gives tags: first for the done, last for the next.
    """
    state = snapshot.state
    if state.finished or state.camp:
        return []
    by_member = units_by_member(snapshot.system, state)
    slots = _with_picks(state, snapshot.system.order.queue(state), by_member)
    margin = widest(slot.label for slot, _ in slots) + 1
    for next_up, later, done in _FORMS:
        forms = {"now": next_up, "next": next_up, "later": later, "done": done}
        named = sum(len(picks) for slot, picks in slots if forms[slot.standing] != "tags")
        if height is not None and named > height * (width // 6) and next_up != "tags":
            continue  # It cannot fit, so it is not worth drawing.
        if next_up == "tags":
            # Those who are done give way to those who are yet to act.
            slots.sort(key=lambda each: each[0].standing == "done")
        lines = []
        for slot, picks in slots:
            rows = _slot_rows(slot, picks, forms[slot.standing], width - margin)
            for number, row in enumerate(rows):
                label = slot.label if number == 0 else ""
                lines.append(Text.assemble(label.ljust(margin), row, style=_STYLES[slot.standing]))
        if height is None or len(lines) <= height:
            break
    return lines


def _with_picks(
    state: State, slots: list[Slot], by_member: dict[Id, Unit]
) -> list[tuple[Slot, list[list[Unit]]]]:
    """Return each slot with its units, those of one group together. A squad is in one slot only."""
    found = []
    listed: set[Id] = set()
    for slot in slots:
        picks: dict[tuple[str, str], list[Unit]] = {}
        for who in slot.who:
            unit = by_member.get(who) or Unit(state[who])
            lead = unit.lead
            if unit.squad and lead.id in listed:
                continue
            listed.add(lead.id)
            key = (lead.side, lead.group) if lead.group else ("", lead.id)
            picks.setdefault(key, []).append(unit)
        found.append((slot, list(picks.values())))
    return found


def _slot_rows(slot: Slot, picks: list[list[Unit]], form: _Form, width: int) -> list[Text]:
    if form == "a line each" or len(picks) == 1:
        rows = [_named(pick, width) for pick in picks]
    elif form == "run on":
        rows = packed([_named(pick, min(width, _BRIEF_NAME)) for pick in picks], width, "  ")
    else:
        rows = _tag_rows(picks, width)
    if slot.remark and rows and rows[-1].cell_len + len(slot.remark) < width:
        rows[-1].append(f" {slot.remark}", "yellow")
    elif slot.remark:
        rows += wrapped(Text(slot.remark, "yellow"), width, rest="")
    return rows


def _tag_rows(picks: list[list[Unit]], width: int) -> list[Text]:
    sides = {pick[0].lead.side for pick in picks}
    colour = side_style(sides.pop()) if len(sides) == 1 else ""
    tags = " ".join(pick[0].lead.tag for pick in picks)
    return [Text(row, f"bold {colour}") for row in wrap(tags, max(width, 3))]


def _named(pick: list[Unit], width: int) -> Text:
    """Return the tag of a pick's first, and its name, or its group's if there are several."""
    lead = pick[0].lead
    mark = " ☠" if lead.status in ("dying", "dead", "out", "stable") else ""
    room = max(2, width - len(lead.tag) - len(mark) - 1)
    name = fitted(lead.group, room).rstrip() if len(pick) > 1 else short_name(pick[0], room)
    text = Text.assemble((lead.tag, f"bold {side_style(lead.side)}"), f" {name}{mark}")
    return clickable(text, "who", lead.id)
