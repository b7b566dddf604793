"""A fight's secrets, and its state with them taken out."""

from collections import Counter

from attrs import evolve

from fracas.app.reports import places
from fracas.rules.core.basics.words import fold
from fracas.rules.core.events import Removed
from fracas.rules.core.history.steps import History
from fracas.rules.core.mechanics.roster import TAGS
from fracas.rules.core.state import FOES, PARTY, Combatant, Id, State
from fracas.rules.core.state.features import Countdown, Zone
from fracas.rules.core.system import System


class Secrets:
    """What a fight keeps from its players.

    What is a secret at the end of the fight is one throughout, since a GM often adds a foe first
    and hides it afterwards.
    """

    def __init__(self, history: History) -> None:
        self._final = history.state
        self._never_seen = {each.id for each in self._final.everyone if each.hidden}
        if self._final.removed:
            for step in history.line[: history.setup]:
                self._never_seen.update(each.who for each in step.all(Removed))
        self._latest = {each.id: each for each in self._final.everyone}

    def masked(self, state: State) -> State:
        """Return the state as the players know it, with the hidden set aside as if removed."""
        seen = self._disguised(state)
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
            key: zone_as_seen(known, zone)
            for key, zone in state.zones.items()
            if self.shows_zone(known, zone)
        }
        countdowns = {
            key: countdown
            for key, countdown in state.countdowns.items()
            if self.shows_countdown(countdown)
        }
        return known.but(zones=zones, countdowns=countdowns)

    def hides(self, combatant: Combatant) -> bool:
        """Return whether someone, as it stands at some point, is kept from the players."""
        is_unseen = combatant.hidden or combatant.arrives or combatant.called_off
        return bool(is_unseen) or combatant.id in self._never_seen

    def alias(self, combatant: Combatant) -> str:
        """Return the cover name under which someone goes, or "" for its own."""
        return self._latest.get(combatant.id, combatant).alias or combatant.alias

    def side(self, combatant: Combatant) -> str:
        """Return the side that someone seems to be on. Its true one might give an alias away."""
        if combatant.side != PARTY and self.alias(combatant):
            return FOES
        return combatant.side

    def shows_zone(self, known: State, zone: Zone) -> bool:
        """Return whether the players see a zone, given the state as they know it."""
        last = self._final.zones.get(fold(zone.name), zone)
        return not (places.is_secret(known, zone) or last.secret)

    def shows_countdown(self, countdown: Countdown) -> bool:
        """Return whether the players know of a countdown."""
        last = self._final.countdowns.get(fold(countdown.name), countdown)
        return not (countdown.secret or last.secret)

    def _disguised(self, state: State) -> dict[Id, Combatant]:
        """Return those whom the players see, with cover names and fresh tags that leave no gap."""
        seen = [each for each in state.everyone if not self.hides(each)]
        seen.sort(key=lambda each: (len(each.tag), each.tag))
        names = {each.id: self.alias(each) or self._latest.get(each.id, each).name for each in seen}
        bearers = Counter(names.values())
        numbered = Counter[str]()
        disguised = {}
        for tag, each in zip(TAGS, seen, strict=False):
            name = names[each.id]
            if bearers[name] > 1:
                numbered[name] += 1
                name = f"{name} {numbered[name]}"
            disguised[each.id] = each.but(tag=tag, name=name, side=self.side(each))
        return disguised


def zone_as_seen(known: State, zone: Zone) -> Zone:
    """Return a zone without what it does, whose doing it is, and the hidden whom it holds."""
    holds = tuple(who for who in zone.holds if not known[who].hidden)
    return evolve(zone, holds=holds, source=None, rules=(), modifiers=())


def shows_condition(system: System, bearer: Combatant, condition: str) -> bool:
    """Return whether the players see a condition. A marker on a foe is the GM's own note."""
    return condition in system.conditions or bearer.side == PARTY
