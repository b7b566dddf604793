"""An index of a fight's present line, so that the replay can seek without replaying."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core import events as ev
from fracas.rules.core.basics.words import fold
from fracas.rules.core.history.steps import Step
from fracas.rules.core.log.narration import Narrator
from fracas.rules.core.state import GONE, Id


def touched(step: Step) -> list[Id]:
    """Those whom a step changed in a way that shows."""
    changes = (
        ev.Harmed,
        ev.Healed,
        ev.StatusChanged,
        ev.EffectBegan,
        ev.EffectEnded,
        ev.Relabelled,
        ev.Restatted,
        ev.Removed,
        ev.Moved,
        ev.Arrived,
    )
    found = [event.combatant.id for event in step.all(ev.Joined)]
    found += [
        event.who
        for event in step.events
        if isinstance(event, changes) or (isinstance(event, ev.PoolChanged) and event.cause)
    ]
    return list(dict.fromkeys(found))


def key_moment(step: Step) -> str:
    for event in reversed(step.events):
        match event:
            case ev.Bookmarked():
                return "a bookmark"
            case ev.Reminded(kind="phase"):
                return "a phase"
            case ev.StatusChanged() if event.status not in ("up", "stable"):
                return "a fall"
            case ev.Rolled(result="critical") | ev.Reminded(kind="critical"):
                return "a Critical"
    return ""


def beside(stops: Sequence[int], depth: int, direction: int) -> int | None:
    """The nearest stop after a depth, or before it."""
    at = bisect_right(stops, depth) if direction > 0 else bisect_left(stops, depth) - 1
    return stops[at] if 0 <= at < len(stops) else None


class Timeline:
    """Every list of stops holds depths, in order."""

    def __init__(self, end: Snapshot) -> None:
        self._end = end
        steps = list(enumerate(end.line[: end.depth], 1))
        self.turns = [depth for depth, step in steps if step.all(ev.TurnBegan)]
        self.rounds = [depth for depth, step in steps if step.all(ev.RoundBegan)]
        self.key_moments = [depth for depth, step in steps if key_moment(step)]
        self.health = self._health()

    def matches(self, query: str) -> list[int]:
        wanted = fold(query)
        return [depth for depth, text in enumerate(self._texts, 1) if wanted in text]

    @cached_property
    def _texts(self) -> list[str]:
        narrator = Narrator(self._end.system, self._end.history.beginning)
        return [
            fold(" ".join(line.text for line in narrator.tell(step.events)))
            for step in self._end.line[: self._end.depth]
        ]

    def _health(self) -> dict[str, list[int]]:
        """Each side's health at each depth. Whoever has left the fight counts for nothing."""
        system, history = self._end.system, self._end.history
        shares: dict[Id, tuple[str, int]] = {}
        totals = Counter[str]()
        snapshots: list[dict[str, int]] = [{}]
        for step, state in history.along(self._end.line[: self._end.depth]):
            for who in {*touched(step), *(event.who for event in step.all(ev.PoolChanged))}:
                if who in shares:
                    totals[shares[who][0]] -= shares[who][1]
                each = state[who]
                counts = who in state.combatants and each.status not in GONE
                shares[who] = each.side, system.health(each).now if counts else 0
                totals[each.side] += shares[who][1]
            snapshots.append(dict(totals))
        return {side: [snapshot.get(side, 0) for snapshot in snapshots] for side in totals}
