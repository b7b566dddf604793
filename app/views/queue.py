"""The queue: who acts, who may go next, and who is done."""

from textwrap import wrap

from rich.text import Text

from fracas.app.reports.snapshot import Snapshot
from fracas.app.views.text import fitted, side_style, widest, wrapped
from fracas.rules.core.display import Slot
from fracas.rules.core.state import Combatant, State

_STYLES = {"now": "bold", "next": "", "later": "dim", "done": "dim"}


def queue(snapshot: Snapshot, width: int, height: int | None = None) -> list[Text]:
    """Return the queue's lines.

    Short of room, it gives tags in place of names: first for the done, last for the next.
    """
    state = snapshot.state
    if state.finished or state.camp:
        return []
    slots = snapshot.system.order.queue(state)
    if height is None:
        return _lines(state, slots, width, brief=())
    for brief in ((), ("done",), ("done", "later"), ("done", "later", "next")):
        names = sum(len(slot.who) for slot in slots if slot.standing not in brief)
        if names > height and "next" not in brief:
            continue  # It cannot fit, so it is not worth drawing.
        lines = _lines(state, slots, width, brief)
        if len(lines) <= height:
            return lines
    # Those who are done give way to those who are yet to act.
    slots = sorted(slots, key=lambda slot: slot.standing == "done")
    return _lines(state, slots, width, brief=("done", "later", "next"))


def _lines(state: State, slots: list[Slot], width: int, brief: tuple[str, ...]) -> list[Text]:
    """Return the slots' lines, with tags alone for those whose standing is in `brief`."""
    margin = widest(slot.label for slot in slots) + 1
    lines = []
    for slot in slots:
        rows = _slot_rows(state, slot, width - margin, is_brief=slot.standing in brief)
        for number, row in enumerate(rows):
            label = slot.label if number == 0 else ""
            lines.append(Text.assemble(label.ljust(margin), row, style=_STYLES[slot.standing]))
    return lines


def _slot_rows(state: State, slot: Slot, width: int, *, is_brief: bool) -> list[Text]:
    members = [state[who] for who in slot.who]
    if is_brief and len(members) > 1:
        rows = _tag_rows(members, width)
    else:
        rows = [_name_row(each, width) for each in members]
    if slot.remark and rows and rows[-1].cell_len + len(slot.remark) < width:
        rows[-1].append(f" {slot.remark}", "yellow")
    elif slot.remark:
        rows += wrapped(Text(slot.remark, "yellow"), width, rest="")
    return rows


def _tag_rows(members: list[Combatant], width: int) -> list[Text]:
    sides = {each.side for each in members}
    colour = side_style(members[0].side) if len(sides) == 1 else ""
    tags = " ".join(each.tag for each in members)
    return [Text(row, f"bold {colour}") for row in wrap(tags, max(width, 3))]


def _name_row(combatant: Combatant, width: int) -> Text:
    name = fitted(combatant.name, width - len(combatant.tag) - 3).rstrip()
    if not combatant.up:
        name += " ☠"
    return Text.assemble((combatant.tag, f"bold {side_style(combatant.side)}"), f" {name}")
