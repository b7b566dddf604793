"""The few deeds of a fight that its players will want to tell again."""

from collections import Counter
from collections.abc import Iterator

from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core.basics.words import listed
from fracas.rules.core.display import Entry
from fracas.rules.core.events import Harmed, Healed, Rolled, StatusChanged
from fracas.rules.core.state import PARTY, Id, State

# The statuses into which someone is felled.
_FELLED = ("dying", "out", "broken", "dead")


def highlights(end: Snapshot, known: State) -> list[Entry]:
    """Return the highlights, under the names in `known`. They give none of the foes' numbers."""
    fight = _Tally(end, known)
    found = [
        Entry("Most foes felled", fight.leaders(fight.foes_felled())),
        Entry("Most Criticals", fight.leaders(fight.criticals())),
        Entry("Hardest hit taken", fight.hardest_hit()),
        Entry("Closest call", fight.closest_call()),
        Entry("Most damage borne", fight.leaders(fight.damage_borne())),
        Entry("Most health regained", fight.leaders(fight.health_regained())),
    ]
    return [each for each in found if each.text]


class _Tally:
    """Counts what the party did and bore."""

    def __init__(self, end: Snapshot, known: State) -> None:
        self._end = end
        self._steps = end.line[: end.depth]
        self._names = {each.id: each.name for each in known.everyone if each.name}
        self._party = {who for who in self._names if known[who].side == PARTY}

    def leaders(self, counts: Counter[Id]) -> str:
        """Return those with the highest count, and the count, or "" if nobody has any."""
        most = max(counts.values(), default=0)
        if not most:
            return ""
        names = [self._names[who] for who, count in counts.items() if count == most]
        return f"{listed(names, 'and')}: {most}"

    def foes_felled(self) -> Counter[Id]:
        """Return how many foes each hero felled. One that rose and fell again counts once."""
        fellers: dict[Id, Id] = {}
        for step in self._steps:
            for fall in step.all(StatusChanged):
                is_a_foe = fall.who in self._names and fall.who not in self._party
                if is_a_foe and fall.status in _FELLED and fall.by in self._party:
                    fellers[fall.who] = fall.by
        return Counter(fellers.values())

    def criticals(self) -> Counter[Id]:
        """Return in how many commands each hero rolled a Critical that the players saw."""
        counts = Counter[Id]()
        for step in self._steps:
            rollers = []
            for roll in step.all(Rolled):
                is_seen = not roll.target or roll.target in self._names
                if is_seen and roll.result == "critical" and roll.who in self._party:
                    rollers.append(roll.who)
            counts.update(dict.fromkeys(rollers, 1))
        return counts

    def damage_borne(self) -> Counter[Id]:
        """Return how much damage each hero took."""
        counts = Counter[Id]()
        for blow, _ in self._blows():
            counts[blow.who] += blow.amount
        return counts

    def health_regained(self) -> Counter[Id]:
        """Return how much each hero was healed while the fight ran."""
        counts = Counter[Id]()
        for step, state in self._end.history.along(self._steps):
            for healing in step.all(Healed):
                if healing.who in self._party and state.round and not state.finished:
                    counts[healing.who] += healing.amount
        return counts

    def hardest_hit(self) -> str:
        """Return the most damage that a hero took at once, and from whom if that is known."""
        blows = list(self._blows())
        if not blows:
            return ""
        blow, state = max(blows, key=lambda each: each[0].amount)
        source = f" from {self._names[blow.by]}" if blow.by in self._names else ""
        return f"{self._names[blow.who]}: {blow.amount}{source}, in round {state.round}"

    def closest_call(self) -> str:
        """Return the hero who came nearest to falling and stayed up, if any fell below half."""
        calls = []
        for blow, state in self._blows():
            health = self._end.system.health(state[blow.who])
            if state[blow.who].up and 2 * health.now < health.top:
                left = f"{self._names[blow.who]}: {health.now} of {health.top} left"
                calls.append((health.now / health.top, f"{left}, in round {state.round}"))
        return min(calls)[1] if calls else ""

    def _blows(self) -> Iterator[tuple[Harmed, State]]:
        """Yield each blow that hurt a hero once the fight began, with the state after its step."""
        for step, state in self._end.history.along(self._steps):
            for blow in step.all(Harmed):
                if blow.who in self._party and blow.amount and state.round:
                    yield blow, state
