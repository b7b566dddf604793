"""The queue: who acts, who may go next, and who is done."""

from textwrap import wrap

from rich.text import Text

from fracas.app.reports.snapshot import Snapshot
from fracas.app.views.text import fitted, side_style, widest, wrapped
from fracas.rules.core.display import Slot
from fracas.rules.core.state import State

_STYLES = {"now": "bold", "next": "", "later": "dim", "done": "dim"}


def queue(snapshot: Snapshot, width: int, height: int | None = None) -> list[Text]:
    """Short of room, it gives tags in place of names: first for the done, last for the next."""
    slots = (
        []
        if snapshot.state.finished or snapshot.state.camp
        else snapshot.system.order.queue(snapshot.state)
    )
    margin = widest(slot.label for slot in slots) + 1
    for brief in ((), ("done",), ("done", "later"), ("done", "later", "next")):
        if (
            height is not None
            and "next" not in brief
            and sum(len(each.who) for each in slots if each.standing not in brief) > height
        ):
            continue
        lines = [
            line
            for slot in slots
            for line in _slot(snapshot.state, slot, slot.standing in brief, margin, width)
        ]
        if height is None or len(lines) <= height:
            return lines
    # Those who are done give way to those who are yet to act.
    slots = sorted(slots, key=lambda slot: slot.standing == "done")
    return [
        line
        for slot in slots
        for line in _slot(snapshot.state, slot, slot.standing != "now", margin, width)
    ]


def _slot(state: State, slot: Slot, brief: bool, margin: int, width: int) -> list[Text]:
    members, style, room = [state[who] for who in slot.who], _STYLES[slot.standing], width - margin
    if brief and len(members) > 1:
        sides = {each.side for each in members}
        colour = side_style(sides.pop()) if len(sides) == 1 else ""
        rows = [
            Text(row, f"bold {colour}")
            for row in wrap(" ".join(each.tag for each in members), max(room, 3))
        ]
    else:
        rows = [
            Text.assemble(
                (each.tag, f"bold {side_style(each.side)}"),
                f" {fitted(each.name, room - len(each.tag) - 3).rstrip()}{'' if each.up else ' ☠'}",
            )
            for each in members
        ]
    if slot.remark and rows and rows[-1].cell_len + len(slot.remark) < room:
        rows[-1].append(f" {slot.remark}", "yellow")
    elif slot.remark:
        rows += wrapped(Text(slot.remark, "yellow"), room, rest="")
    return [
        Text.assemble((slot.label if number == 0 else "").ljust(margin), row, style=style)
        for number, row in enumerate(rows)
    ]
