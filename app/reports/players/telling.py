"""A step's lines in the players' log.

Only the events that are named here are told, so a new one stays secret until it is added.
"""

import re
from functools import cached_property

from attrs import evolve

from fracas.app.reports.frames import subject_of
from fracas.app.reports.players.secrets import Secrets, shows_condition, zone_as_seen
from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core import events as ev
from fracas.rules.core.basics.words import fold, listed
from fracas.rules.core.history.steps import Step
from fracas.rules.core.log.narration import Line, Narrator
from fracas.rules.core.state import PARTY, Id, State

# A detail that is only a measure, such as "3" or "2 squares", and so can name no secret.
_MEASURE = re.compile(r"\d+( \w+)?")


class Witness:
    """Tells one step as the players saw it."""

    def __init__(self, snapshot: Snapshot, secrets: Secrets, step: Step) -> None:
        self._system = snapshot.system
        self._history = snapshot.history
        self._secrets = secrets
        self._step = step
        self._state = secrets.masked(snapshot.history.state_after(step.number))
        self._narrator = Narrator(self._system, self._state)

    def lines(self) -> tuple[Line, ...]:
        """Return the step's lines."""
        lines = [self._line(event) for event in self._step.events]
        return tuple(line for line in lines if line)

    def sees(self, *involved: Id | None) -> bool:
        """Return whether none of those involved is hidden."""
        return not any(who and self._state[who].hidden for who in involved)

    def is_ours(self, who: Id | None) -> bool:
        """Return whether somebody is of the party."""
        return self._state[who].side == PARTY if who else False

    def _line(self, event: ev.Event) -> Line | None:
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
            case ev.Joined() | ev.Arrived():
                return Line(f"{name} appears.", "quiet")
            case ev.Relabelled(labels={"hidden": False}):
                return self._revelation(event.who)
            case ev.Relabelled(labels={"side": _}):
                return self._change_of_sides(event.who)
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
            case ev.Acted():
                return self._acted(event)
            case ev.Rolled() if event.result and who:
                dice = f"rolls {event.natural}, " if is_ours and event.natural else ""
                deed = narrator.deed(event.purpose, who, event.target, self._ability(event))
                text = f"{deed}: {dice}{narrator.result(event)}."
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
        shown = [self._secrets.shows_zone(self._state, each) for each in namesakes]
        return bool(shown) and all(shown)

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
        if not self._secrets.shows_zone(self._state, event.zone):
            return None
        zone = zone_as_seen(self._state, event.zone)
        old = self._before.zones.get(fold(zone.name))
        if old and zone_as_seen(self._state, old) == zone:
            return None  # Only what they do not see has changed.
        return self._narrator.line(evolve(event, zone=zone))

    def _countdown_line(self, event: ev.CountdownSet | ev.CountdownEnded) -> Line | None:
        if isinstance(event, ev.CountdownSet):
            is_shown = self._secrets.shows_countdown(event.countdown)
            return self._narrator.line(event) if is_shown else None
        countdown = self._before.countdowns.get(fold(event.countdown))
        if countdown is None or not self._secrets.shows_countdown(countdown):
            return None
        if event.struck:
            words = self._narrator.phrase("countdown", None, detail=countdown.name)
            return Line(f"{words}.", "reminder")
        return self._narrator.line(event)

    def _sees_condition(self, who: Id, condition: str) -> bool:
        return shows_condition(self._system, self._state[who], condition)

    def _change_of_sides(self, who: Id) -> Line | None:
        turncoat = self._state[who]
        if turncoat.side == self._secrets.side(self._before[who]):
            return None
        return Line(f"{turncoat.name} goes over to the {turncoat.side}.", "reminder")

    def _revelation(self, who: Id) -> Line:
        """Return the line with which someone hidden appears, and whom it has struck."""
        name = self._narrator.name(who)
        victims = []
        for step in self._history.line_to(self._step.number):
            for blow in step.all(ev.Harmed):
                if blow.by == who and self._history.state_after(step.number)[who].hidden:
                    victims.append(blow.who)
        names = [self._narrator.name(each) for each in dict.fromkeys(victims) if self.sees(each)]
        if not names:
            return Line(f"{name} appears.", "reminder")
        return Line(f"{name} appears, having struck {listed(names, 'and')} unseen.", "reminder")

    def _acted(self, event: ev.Acted) -> Line | None:
        """Return a deed's line, unless its detail may be a secret."""
        if self.is_ours(event.who) and _MEASURE.fullmatch(event.cause):
            detail = event.cause
        else:
            detail = self._ability(event)
        if detail or not event.cause:
            deed = self._narrator.deed(event.action, event.who, event.target, detail)
            return Line(f"{deed}.", "deed")
        if event.cause in self._system.ability_names(self._state[event.who].sheet):
            return Line(f"{self._narrator.name(event.who)} uses an ability.", "deed")
        return None

    def _ability(self, event: ev.Acted | ev.Rolled) -> str:
        """Return the name of the weapon or the ability that was used, if the players hear it.

        Any other cause may name a secret trigger, and a disguised foe's ability may give it away.
        """
        if event.who is None:
            return ""
        user = self._state[event.who]
        if user.side != PARTY and self._secrets.alias(user):
            return ""
        return event.cause if event.cause in self._system.ability_names(user.sheet) else ""
