"""The one filter between a fight and its players.

Their page, their terminal, their JSON and their exports are all made of what it returns. It lets
through only what it names, so a new field stays secret until it is added here.
"""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from fracas.app.reports import frames, places
from fracas.app.reports.frames import Frame, Row, framed, open_row, tokens
from fracas.app.reports.players.secrets import Secrets, shows_condition
from fracas.app.reports.players.telling import Witness
from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core import events as ev
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.display import Entry, Gauge
from fracas.rules.core.log.narration import Line
from fracas.rules.core.state import GONE, PARTY, Combatant, Id, State
from fracas.rules.core.system import System

_LOG_LINES = 12
# An announcement stays up until so many turns have begun after it.
_ANNOUNCED_TURNS = 4


@frozen
class View:
    """All that the players see now. No secret command changes it.

    The frame's lines are those of the latest step that told them anything.
    """

    frame: Frame
    log: tuple[Line, ...] = ()
    announcement: str = ""


def view(snapshot: Snapshot) -> View:
    """Return what the players see of a fight as it stands."""
    secrets = Secrets(snapshot.history)
    latest: tuple[Line, ...] = ()
    log: list[Line] = []
    for step in snapshot.backwards():
        lines = Witness(snapshot, secrets, step).lines()
        latest = latest or lines
        log[:0] = lines
        if len(log) >= _LOG_LINES:
            break
    shown = _frame(snapshot, secrets, latest)
    return View(shown, tuple(log[-_LOG_LINES:]), _announcement(snapshot, secrets))


def frame(snapshot: Snapshot) -> Frame:
    """Return the players' frame after a step, with that step's lines."""
    return _frame_of_step(Secrets(snapshot.history), snapshot)


def story(end: Snapshot) -> Iterator[Frame]:
    """Return a frame for each step that showed the players something."""
    return frames.story(end, partial(_frame_of_step, Secrets(end.history)))


def known_state(snapshot: Snapshot) -> State:
    """Return the state under the names that the players know. It still holds foes' numbers."""
    return Secrets(snapshot.history).masked(snapshot.state)


def last_roll(snapshot: Snapshot) -> ev.Rolled | None:
    """Return the latest attack, check or save that the players saw, without a foe's dice."""
    secrets = Secrets(snapshot.history)
    for step in snapshot.backwards():
        rolls = [roll for roll in step.all(ev.Rolled) if roll.result]
        if not rolls:
            continue
        witness = Witness(snapshot, secrets, step)
        for roll in reversed(rolls):
            if witness.sees(roll.who, roll.target):
                natural = roll.natural if witness.is_ours(roll.who) else None
                return ev.Rolled(roll.purpose, roll.dice, natural=natural, result=roll.result)
    return None


def _frame_of_step(secrets: Secrets, snapshot: Snapshot) -> Frame:
    lines = Witness(snapshot, secrets, snapshot.step).lines() if snapshot.step else ()
    return _frame(snapshot, secrets, lines)


def _frame(snapshot: Snapshot, secrets: Secrets, lines: tuple[Line, ...]) -> Frame:
    system = snapshot.system
    state = secrets.masked(snapshot.state)
    if state.active is None and not state.finished:
        state = state.but(active=_seems_to_act(snapshot, state))
    return evolve(
        framed(system, state, partial(_row, system, state), lines),
        tokens=tokens(state, partial(_conditions, system)),
        auras=places.auras(state, PARTY),
        counters=tuple(system.shared_counters(state)),
    )


def _seems_to_act(snapshot: Snapshot, known: State) -> Id | None:
    """Return whose turn gave way to a hidden one's, and so seems to go on.

    A banner that went blank in mid-round would give the hidden turn away.
    """
    for step in snapshot.backwards():
        if step.all(ev.RoundBegan):
            return None
        for event in step.events:
            if isinstance(event, ev.TurnEnded | ev.TurnDelayed) and not known[event.who].hidden:
                goes_on = step.all(ev.TurnBegan) and event.who in known.combatants
                return event.who if goes_on else None
    return None


def _announcement(snapshot: Snapshot, secrets: Secrets) -> str:
    """Return the GM's latest announcement, unless several turns have passed since."""
    turns = 0
    for step in snapshot.backwards():
        for note in step.all(ev.Noted):
            if note.public:
                return note.text
        for turn in step.all(ev.TurnBegan):
            if not secrets.hides(snapshot.state[turn.who]):
                turns += 1
        if turns >= _ANNOUNCED_TURNS:
            break
    return ""


def _row(system: System, state: State, combatant: Combatant) -> Row:
    """Return a hero's row with its numbers, or anyone else's with a word in their place."""
    if combatant.side == PARTY:
        return open_row(system, state, combatant)
    if combatant.up:
        looks = system.apparent_health(combatant)
    else:
        looks = Gauge(combatant.status, 0, 100)
    conditions = () if combatant.status in GONE else _conditions(system, combatant)
    return Row(
        tag=combatant.tag,
        name=combatant.name,
        side=combatant.side,
        status=combatant.status,
        numbers=(looks.label,),
        share=looks.now,
        conditions=conditions,
        effects=tuple(Entry(name.capitalize(), "") for name in conditions),
        cell=combatant.cell,
    )


def _conditions(system: System, bearer: Combatant) -> tuple[str, ...]:
    return tuple(name for name in bearer.conditions if shows_condition(system, bearer, name))
