"""The one filter between a fight and its players.

It lets through only what it names, so a new event or field stays secret until it is added here.
What is a secret at the end of the fight is one throughout, since a GM often adds a foe first and
hides it afterwards.
"""

from collections import Counter
from functools import cached_property
from itertools import islice

from attrs import evolve

from fracas.app.reports import places
from fracas.app.reports.frames import Frame, Row, framed, open_row, subject_of, tokens
from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core import events as ev
from fracas.rules.core.basics.words import fold
from fracas.rules.core.history.steps import Step
from fracas.rules.core.log.narration import Line, Narrator
from fracas.rules.core.mechanics.roster import TAGS
from fracas.rules.core.state import GONE, PARTY, Combatant, Id, State
from fracas.rules.core.state.features import Countdown, Zone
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
    auras = places.auras(state, PARTY)
    return evolve(framed(system, state, rows, lines), board=state.board, tokens=placed, auras=auras)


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
    known = state.but(
        combatants=present,
        removed=absent,
        active=state.active if state.active in present else None,
        acted=tuple(who for who in state.acted if who in seen),
        offers=(),
    )
    zones = {
        key: _zone_as_seen(known, zone)
        for key, zone in state.zones.items()
        if _sees_zone(known, final, zone)
    }
    countdowns = {
        key: countdown
        for key, countdown in state.countdowns.items()
        if _sees_countdown(final, countdown)
    }
    return known.but(zones=zones, countdowns=countdowns)


def _sees_zone(known: State, final: State, zone: Zone) -> bool:
    last = final.zones.get(fold(zone.name), zone)
    return not (places.is_secret(known, zone) or last.secret)


def _sees_countdown(final: State, countdown: Countdown) -> bool:
    last = final.countdowns.get(fold(countdown.name), countdown)
    return not (countdown.secret or last.secret)


def _zone_as_seen(known: State, zone: Zone) -> Zone:
    """Return a zone without what it does, whose doing it is, and the hidden whom it holds."""
    holds = tuple(who for who in zone.holds if not known[who].hidden)
    return evolve(zone, holds=holds, source=None, rules=(), modifiers=())


def _disguised(state: State, final: State) -> dict[Id, Combatant]:
    """Return those whom the players may see, with cover names and fresh tags that leave no gap."""
    latest = {each.id: each for each in final.everyone}
    seen = []
    names = {}
    for each in state.everyone:
        last = latest.get(each.id, each)
        if not (each.hidden or each.arrives or each.called_off or last.hidden):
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
        self._history = snapshot.history
        self._step = step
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
        who = subject_of(event)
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
            case ev.Relabelled(labels={"side": side}):
                return Line(f"{name} goes over to the {side}.")
            case ev.TurnDelayed():
                return narrator.line(event)
            case ev.Triggered():
                return narrator.line(event) if self._sees_trigger(event) else None
            case ev.ZoneLaid() | ev.ZoneEnded():
                return self._zone_line(event)
            case ev.CountdownSet() | ev.CountdownEnded():
                return self._countdown_line(event)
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

    @cached_property
    def _before(self) -> State:
        return self._history.state_after(self._step.parent)

    def _sees_zone_called(self, name: str) -> bool:
        """Return whether the players know of the zone that had this name during the step."""
        zones = [*self._before.zones.values(), *(each.zone for each in self._step.all(ev.ZoneLaid))]
        namesakes = [zone for zone in zones if fold(zone.name) == fold(name)]
        final = self._history.state
        return bool(namesakes) and all(_sees_zone(self._state, final, each) for each in namesakes)

    def _sees_trigger(self, event: ev.Triggered) -> bool:
        """Return whether a trigger is named: a hero's own, or that of a zone in plain sight."""
        if event.skipped:
            return False
        if event.who is None:
            return bool(event.target) and self._sees_zone_called(event.trigger)
        is_own = any(each.name == event.trigger for each in self._state[event.who].sheet.rules)
        # One that answers somebody hidden would tell that they are there.
        return is_own and self.is_ours(event.who) and not self._involves_the_hidden

    @cached_property
    def _involves_the_hidden(self) -> bool:
        involved = [self._before.active]
        for event in self._step.events:
            involved.append(subject_of(event))
            involved += [getattr(event, role, None) for role in ("target", "by")]
        return not self.sees(*involved)

    def _zone_line(self, event: ev.ZoneLaid | ev.ZoneEnded) -> Line | None:
        if isinstance(event, ev.ZoneEnded):
            return self._narrator.line(event) if self._sees_zone_called(event.zone) else None
        if not _sees_zone(self._state, self._history.state, event.zone):
            return None
        zone = _zone_as_seen(self._state, event.zone)
        old = self._before.zones.get(fold(zone.name))
        if old and _zone_as_seen(self._state, old) == zone:
            return None  # Only what they do not see has changed.
        return self._narrator.line(evolve(event, zone=zone))

    def _countdown_line(self, event: ev.CountdownSet | ev.CountdownEnded) -> Line | None:
        final = self._history.state
        if isinstance(event, ev.CountdownSet):
            return self._narrator.line(event) if _sees_countdown(final, event.countdown) else None
        countdown = self._before.countdowns.get(fold(event.countdown))
        if countdown is None or not _sees_countdown(final, countdown):
            return None
        if event.struck:
            return Line(
                f"{self._narrator.phrase('countdown', None, detail=countdown.name)}.", "deed"
            )
        return self._narrator.line(event)

    def _sees_condition(self, who: Id, condition: str) -> bool:
        return _is_public(self._system, self._state[who], condition)

    def _deed(self, key: str, event: ev.Acted | ev.Rolled) -> str:
        # A cause may name a foe's weapon or ability, and with it the foe, or a secret trigger.
        unseen = [
            each.trigger for each in self._step.all(ev.Triggered) if not self._sees_trigger(each)
        ]
        is_open = self.is_ours(event.who) and not any(name in event.cause for name in unseen)
        told = is_open and self._narrator.needs_detail(key)
        return self._narrator.phrase(key, event.who, event.target, event.cause if told else "")
