"""An index of a fight's present line, so that the replay can seek without replaying."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core import events as ev
from fracas.rules.core.basics.words import fold
from fracas.rules.core.history.steps import Step
from fracas.rules.core.log.narration import Narrator
from fracas.rules.core.state import GONE, Id

# The events that change a combatant in a way that shows.
_VISIBLE_CHANGES = (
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


def touched(step: Step) -> list[Id]:
    """Return those whom a step changed in a way that shows."""
    found = [event.combatant.id for event in step.all(ev.Joined)]
    for event in step.events:
        if isinstance(event, _VISIBLE_CHANGES) or (
            isinstance(event, ev.PoolChanged) and event.cause
        ):
            found.append(event.who)
    return list(dict.fromkeys(found))


def key_moment(step: Step, key_reminders: Mapping[str, str]) -> str:
    """Return what to call a step that is a key moment, or else "".

    `key_reminders` is the system's: the kinds of reminder that count, and what each is called.
    """
    for event in reversed(step.events):
        match event:
            case ev.Bookmarked():
                return "a bookmark"
            case ev.CountdownEnded(struck=True):
                return "a countdown"
            case ev.Reminded() if event.kind in key_reminders:
                return key_reminders[event.kind]
            case ev.StatusChanged() if event.status not in ("up", "stable"):
                return "a fall"
            case ev.Rolled(result="critical"):
                return "a Critical"
    return ""


def beside(stops: Sequence[int], depth: int, direction: int) -> int | None:
    """Return the nearest stop after a depth, or before it if `direction` is negative."""
    at = bisect_right(stops, depth) if direction > 0 else bisect_left(stops, depth) - 1
    return stops[at] if 0 <= at < len(stops) else None


class Timeline:
    """The depths at which turns, rounds and key moments fall, and each side's health throughout."""

    def __init__(self, end: Snapshot) -> None:
        self._end = end
        self._steps = end.line[: end.depth]
        numbered = list(enumerate(self._steps, 1))
        key_reminders = end.system.key_reminders
        self.turns = [depth for depth, step in numbered if step.all(ev.TurnBegan)]
        self.rounds = [depth for depth, step in numbered if step.all(ev.RoundBegan)]
        self.key_moments = [depth for depth, step in numbered if key_moment(step, key_reminders)]
        self.health = self._health()

    def matches(self, query: str) -> list[int]:
        """Return the depths of the steps whose lines in the log hold the query."""
        wanted = fold(query)
        return [depth for depth, text in enumerate(self._texts, 1) if wanted in text]

    @cached_property
    def _texts(self) -> list[str]:
        narrator = Narrator(self._end.system, self._end.history.beginning)
        texts = []
        for step in self._steps:
            told = " ".join(line.text for line in narrator.tell(step.events))
            texts.append(fold(told))
        return texts

    def _health(self) -> dict[str, list[int]]:
        """Return each side's health at each depth. Whoever has left counts for nothing."""
        # The side to which each combatant last added, and how much.
        added: dict[Id, tuple[str, int]] = {}
        totals = Counter[str]()
        totals_by_depth: list[dict[str, int]] = [{}]
        for step, state in self._end.history.along(self._steps):
            changed = set(touched(step))
            changed.update(event.who for event in step.all(ev.PoolChanged))
            for who in changed:
                if who in added:
                    old_side, old_health = added[who]
                    totals[old_side] -= old_health
                combatant = state[who]
                is_present = who in state.combatants and combatant.status not in GONE
                health = self._end.system.health(combatant).now if is_present else 0
                added[who] = (combatant.side, health)
                totals[combatant.side] += health
            totals_by_depth.append(dict(totals))
        by_side = {}
        for side in totals:
            by_side[side] = [each.get(side, 0) for each in totals_by_depth]
        return by_side
