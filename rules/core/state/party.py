"""What a hero takes from one fight to the next."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeVar

from attrs import Factory

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.fields import Name
from fracas.rules.core.state import Effect, Pool, Status

T = TypeVar("T")

# In place of a hero's name: the counters that belong to them all.
WHOLE_PARTY = ""
# The lists of a stat block that are carried entry by entry, since the library adds its readings.
FEATURE_LISTS = ("rules", "modifiers")


@frozen
class Change:
    """A field of a stat block that changed in play.

    The change holds for as long as the library still says what the field `was`. A change to one
    of the FEATURE_LISTS always holds, and has only the entries that went and those that came.
    """

    was: object
    now: object

    @property
    def gone(self) -> list[object]:
        """The entries that went from one of the FEATURE_LISTS."""
        return self.was if isinstance(self.was, list) else []

    @property
    def come(self) -> list[object]:
        """The entries that came to one of the FEATURE_LISTS."""
        return self.now if isinstance(self.now, list) else []


def without(entries: Iterable[object], others: Collection[object]) -> list[object]:
    """Return the entries that are not among the others, in their order."""
    return [each for each in entries if each not in others]


@frozen
class Carried:
    """What one hero carries between fights.

    `pools` and `tops` are differences from a fresh hero's pools, which were the `basis`.
    """

    status: Status = "up"
    pools: Mapping[str, int] = Factory(dict)
    tops: Mapping[str, int] = Factory(dict)
    effects: tuple[Effect, ...] = ()
    marks: tuple[str, ...] = ()
    changes: Mapping[str, Change] = Factory(dict)
    basis: Mapping[str, Pool] = Factory(dict)

    def pool(self, name: str, fresh: Pool) -> Pool:
        """Return a fresh hero's pool with the carried differences applied.

        Where the library has since been told of the same thing it wins, so nothing counts twice.
        """
        basis = self.basis.get(name, fresh)
        raised = self.tops.get(name, 0) if fresh.max == basis.max else 0
        now = fresh.now
        if level(fresh, basis) == level(basis, basis):
            now += self.pools.get(name, 0)
        if _drains(fresh):
            now += raised
        now = max(fresh.min, now)
        if fresh.max is None:
            return Pool(now, None, fresh.min)
        top = max(0, fresh.max + raised)
        return Pool(min(now, top), top, fresh.min)

    def following(self, before: "Carried", after: "Carried") -> "Carried":
        """Return this, and then what a fight did that took a hero from `before` to `after`."""
        if self == before:
            return after
        changes = dict(self.changes)
        for name, change in after.changes.items():
            if change != before.changes.get(name):
                changes[name] = change
        return Carried(
            status=self._status_following(before.status, after.status),
            pools=_merged_counts(self.pools, before.pools, after.pools),
            tops=_merged_counts(self.tops, before.tops, after.tops),
            effects=_merged_items(self.effects, before.effects, after.effects),
            marks=_merged_items(self.marks, before.marks, after.marks),
            changes=changes,
        )

    def _status_following(self, before: Status, after: Status) -> Status:
        """Return the status after a fight. Only one that knew of a death can undo it."""
        died_meanwhile = self.status == "dead" and before != "dead"
        if died_meanwhile or after == before:
            return self.status
        return after


def _merged_counts(
    own: Mapping[str, int], before: Mapping[str, int], after: Mapping[str, int]
) -> dict[str, int]:
    """Return the `own` counts, each moved by as much as it moved from `before` to `after`."""
    names = {**own, **before, **after}
    return {name: own.get(name, 0) + after.get(name, 0) - before.get(name, 0) for name in names}


def _merged_items(own: tuple[T, ...], before: tuple[T, ...], after: tuple[T, ...]) -> tuple[T, ...]:
    """Return the `own` items, less those lost from `before` to `after`, and with those gained."""
    kept = [each for each in own if each in after or each not in before]
    gained = [each for each in after if each not in before and each not in own]
    return (*kept, *gained)


def _drains(fresh: Pool) -> bool:
    """Return whether a pool starts filled and is used up, as health is."""
    return fresh.max is not None and fresh.now > 0


def level(pool: Pool, fresh: Pool) -> int:
    """Return how a pool stands. One that drains, as health does, is counted down from its top."""
    return pool.now - pool.top if _drains(fresh) else pool.now


@frozen
class Muster:
    """A party as it stands: its heroes' stat blocks, and what each of them carries, by name."""

    name: Name
    heroes: tuple[Any, ...]
    carried: Mapping[str, Carried]
