"""The one filter between a fight and its players.

It lets through only what it names, so a new event or field stays secret until it is added here.
What is a secret at the end of the fight is one throughout, since a GM often adds a foe first and
hides it afterwards.
"""

from collections import Counter
from itertools import islice

from attrs import evolve

from fracas.app.reports.frames import Frame, Row, framed, open_row, tokens
from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core import events as ev
from fracas.rules.core.history.steps import Step
from fracas.rules.core.log.narration import Line, Narrator
from fracas.rules.core.mechanics.roster import TAGS
from fracas.rules.core.state import GONE, PARTY, Combatant, Id, State
from fracas.rules.core.system import System

# The least share of its health, in hundredths, that a foe has for each word.
_HEALTH_WORDS = {100: "unhurt", 75: "scratched", 50: "hurt", 25: "badly hurt", 0: "barely standing"}
# How many steps back the players' view looks for something to say.
_LOOK_BACK = 60


def frame(snapshot: Snapshot) -> Frame:
    """Return the frame that the players see."""
    system = snapshot.system
    state = _masked(snapshot.state, snapshot.history.state)
    rows = tuple(_row(system, state, each) for each in state.combatants.values())
    lines = _lines(snapshot, snapshot.step) if snapshot.step else ()
    placed = tokens(state, lambda each: _conditions(system, each))
    return evolve(framed(system, state, rows, lines), board=state.board, tokens=placed)


def recent(snapshot: Snapshot, count: int) -> list[str]:
    """Return the last `count` lines of the players' log."""
    lines: list[str] = []
    for step in islice(snapshot.backwards(), _LOOK_BACK):
        lines[:0] = [line.text for line in _lines(snapshot, step)]
        if len(lines) >= count:
            break
    return lines[-count:] if count else []


def last_roll(snapshot: Snapshot) -> ev.Rolled | None:
    """Return the latest attack, check or save that the players saw, without a foe's dice."""
    for step in snapshot.backwards():
        rolls = [roll for roll in step.all(ev.Rolled) if roll.result]
        if not rolls:
            continue
        witness = _Witness(snapshot, step)
        for roll in reversed(rolls):
            if witness.sees(roll.who, roll.target):
                natural = roll.natural if witness.is_ours(roll.who) else None
                return ev.Rolled(roll.purpose, roll.dice, natural=natural, result=roll.result)
    return None


def _masked(state: State, final: State) -> State:
    """Return the state as the players know it, with the hidden set aside as if removed."""
    seen = _disguised(state, final)
    present = {who: each for who, each in seen.items() if who in state.combatants}
    absent = {}
    for each in state.everyone:
        if each.id not in present:
            absent[each.id] = seen.get(each.id) or each.but(name="", hidden=True)
    return state.but(
        combatants=present,
        removed=absent,
        active=state.active if state.active in present else None,
        acted=tuple(who for who in state.acted if who in seen),
    )


def _disguised(state: State, final: State) -> dict[Id, Combatant]:
    """Return those whom the players may see, with cover names and fresh tags that leave no gap."""
    latest = {each.id: each for each in final.everyone}
    seen = []
    names = {}
    for each in state.everyone:
        last = latest.get(each.id, each)
        if not (each.hidden or each.arrives or last.hidden):
            seen.append(each)
            names[each.id] = last.alias or each.alias or last.name
    seen.sort(key=lambda each: (len(each.tag), each.tag))
    bearers = Counter(names.values())
    numbered = Counter[str]()
    disguised = {}
    for tag, each in zip(TAGS, seen, strict=False):
        name = names[each.id]
        if bearers[name] > 1:
            numbered[name] += 1
            name = f"{name} {numbered[name]}"
        disguised[each.id] = each.but(tag=tag, name=name)
    return disguised


def _row(system: System, state: State, combatant: Combatant) -> Row:
    """Return a hero's row with its numbers, or anyone else's with a word in their place."""
    row = open_row(system, state, combatant)
    conditions = _conditions(system, combatant)
    if combatant.side == PARTY:
        return evolve(row, conditions=conditions)
    if combatant.up:
        least = max(least for least in _HEALTH_WORDS if row.share >= least)
        health = _HEALTH_WORDS[least]
        share = max(least, 10)  # Whoever stands has some bar left.
    else:
        health = combatant.status
        share = 0
    return Row(
        tag=row.tag,
        name=row.name,
        side=row.side,
        status=row.status,
        health=health,
        share=share,
        conditions=() if combatant.status in GONE else conditions,
        cell=row.cell,
    )


def _conditions(system: System, bearer: Combatant) -> tuple[str, ...]:
    return tuple(name for name in bearer.conditions if _is_public(system, bearer, name))


def _is_public(system: System, bearer: Combatant, condition: str) -> bool:
    """Return whether the players see a condition. A marker on a foe is the GM's own note."""
    return condition in system.conditions or bearer.side == PARTY


def _lines(snapshot: Snapshot, step: Step) -> tuple[Line, ...]:
    witness = _Witness(snapshot, step)
    lines = [witness.line(event) for event in step.events]
    return tuple(line for line in lines if line)


class _Witness:
    """Tells one step as the players saw it."""

    def __init__(self, snapshot: Snapshot, step: Step) -> None:
        self._system = snapshot.system
        self._state = _masked(snapshot.history.state_after(step.number), snapshot.history.state)
        self._narrator = Narrator(self._system, self._state)

    def sees(self, *involved: Id | None) -> bool:
        """Return whether none of those involved is hidden."""
        return not any(who and self._state[who].hidden for who in involved)

    def is_ours(self, who: Id | None) -> bool:
        """Return whether somebody is of the party."""
        return self._state[who].side == PARTY if who else False

    def line(self, event: ev.Event) -> Line | None:
        """Return an event's line in the players' log, or None if it is kept from them."""
        who = event.combatant.id if isinstance(event, ev.Joined) else getattr(event, "who", None)
        if not self.sees(who, getattr(event, "target", None)):
            return None
        narrator = self._narrator
        is_ours = self.is_ours(who)
        name = narrator.name(who)
        match event:
            case ev.RoundBegan() | ev.TurnBegan() | ev.Finished() | ev.Noted(public=True):
                return narrator.line(event)
            case ev.Joined() | ev.Arrived() | ev.Relabelled(labels={"hidden": False}):
                return Line(f"{name} appears.", "quiet")
            case ev.Removed():
                return Line(f"{name} is gone.", "quiet")
            case ev.Acted() if is_ours or not narrator.needs_detail(event.action):
                return Line(f"{self._deed(event.action, event)}.", "deed")
            case ev.Rolled() if event.result and who:
                dice = f"rolls {event.natural}, " if is_ours and event.natural else ""
                text = f"{self._deed(event.purpose, event)}: {dice}{narrator.result(event)}."
                return Line(text, "critical" if event.result == "critical" else "deed")
            case ev.Harmed() if is_ours:
                return Line(f"{name} takes {event.amount} damage.")
            case ev.Harmed():
                return Line(f"{name} is hurt." if event.amount else f"{name} is unharmed.")
            case ev.Healed() if event.amount:
                return Line(f"{name} regains {event.amount}." if is_ours else f"{name} recovers.")
            case ev.StatusChanged():
                return narrator.line(evolve(event, cause=""))
            case ev.EffectBegan() if self._sees_condition(event.who, event.effect.name):
                return Line(f"{name}: {event.effect.name.capitalize()}.")
            case ev.EffectEnded() if event.cause and self._sees_condition(event.who, event.effect):
                return Line(f"{name} is no longer {event.effect.capitalize()}.")
        return None

    def _sees_condition(self, who: Id, condition: str) -> bool:
        return _is_public(self._system, self._state[who], condition)

    def _deed(self, key: str, event: ev.Acted | ev.Rolled) -> str:
        # A cause may name a foe's weapon or ability, and with it the foe.
        told = self.is_ours(event.who) and self._narrator.needs_detail(key)
        return self._narrator.phrase(key, event.who, event.target, event.cause if told else "")
