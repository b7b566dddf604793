"""The text of a save: a short head, then a table for each step. See `docs/save-format.md`."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import tomli_w
from attrs import Factory

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.events import EVENTS, Event
from fracas.rules.core.fields import Amount
from fracas.rules.core.history.steps import History, Step
from fracas.rules.core.questions import RecordedRoll
from fracas.rules.core.system import System

VERSION = 2
STEP_HEADER = "\n[steps."


@frozen(kw_only=True)
class Head:
    """The keys at the top of a save.

    `title`, `round`, `finished` and `camp` repeat what the steps say, so that a list of fights need
    read no further.
    """

    format: int
    id: str
    system: str
    # The version of that system's rules.
    rules: int = 1
    title: str = ""
    round: Amount = 0
    finished: bool = False
    camp: bool = False
    cursor: Amount
    tip: Amount
    length: Amount
    settings: object
    # A game file's whole game, as it was when the fight began.
    game: Mapping[str, object] = Factory(dict)


def head_of(system: System, history: History, fight_id: str) -> Head:
    """Return the head of the save that holds this history, but for its game."""
    state = history.state
    return Head(
        format=VERSION,
        id=fight_id,
        system=system.id,
        rules=system.version,
        title=state.title,
        round=state.round,
        finished=state.finished,
        camp=state.camp,
        cursor=history.cursor,
        tip=history.tip,
        length=len(history.steps),
        settings=fields.write(history.beginning.settings, defaults=True),
    )


def head_text(head: Head) -> str:
    """Return the text with which a save begins."""
    table = fields.write(head)
    table["rules"] = head.rules  # It is written even when it is the default.
    return "# A Fracas fight. Play it with: fracas FILE\n" + tomli_w.dumps(table)


@cache
def game_text(system: System) -> str:
    """Return the end of a save's head: its copy of a game file's game, which never changes."""
    if not system.definition:
        return ""
    return "\n" + tomli_w.dumps({"game": dict(system.definition)})


def step_text(step: Step) -> str:
    """Return the text of a step. Its empty `end` table shows that none of it was cut off."""
    table: dict[str, object] = {"parent": step.parent}
    if step.instead_of is not None:
        table["instead_of"] = step.instead_of
    table["command"] = step.command
    if step.dice:
        table["dice"] = fields.write(step.dice)
    table["events"] = [event_table(event) for event in step.events]
    table["end"] = {}
    return "\n" + tomli_w.dumps({"steps": {str(step.number): table}}, indent=2)


def event_table(event: Event) -> dict[str, object]:
    """Return an event as plain data."""
    return {"event": event.name, **fields.write(event)}


@frozen
class _StepTable:
    parent: Amount
    command: str
    events: tuple[object, ...]
    end: object
    dice: tuple[RecordedRoll, ...] = ()
    instead_of: Amount | None = None


def read_step(number: int, raw: object, sheet: type) -> Step:
    """Return the step that a table describes, or raise BadField."""
    table = fields.read(_StepTable, raw, stored=True)
    earlier = range(number)
    if table.parent not in earlier or (table.instead_of or 0) not in earlier:
        raise BadField("A step must follow an earlier one.")
    events = tuple([read_event(each, sheet) for each in table.events])
    return Step(number, table.parent, table.command, events, table.dice, table.instead_of)


def read_event(raw: Any, sheet: type) -> Event:
    """Return the event that a table describes, or raise BadField. The table loses its `event`."""
    name = str(raw.pop("event", "")) if isinstance(raw, dict) else ""
    if name not in EVENTS:
        raise BadField(f"There is no event called “{name}”.")
    try:
        event: Event = fields.read(EVENTS[name], raw, sheet=sheet, stored=True)
    except BadField as bad:
        raise bad.within(name) from None
    return event
