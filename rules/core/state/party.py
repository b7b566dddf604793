"""What a hero takes from one fight to the next."""

from collections.abc import Mapping
from typing import Any

from attrs import Factory

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.fields import Name
from fracas.rules.core.state import Effect, Pool, Status

# In place of a hero's name: the counters that belong to them all.
WHOLE_PARTY = ""


@frozen
class Change:
    """A field of a stat block that changed in play. It holds for as long as the library still says what it `was`."""

    was: object
    now: object


@frozen
class Carried:
    """`pools` and `tops` are differences from a fresh hero's pools, which were the `basis`."""

    status: Status = "up"
    pools: Mapping[str, int] = Factory(dict)
    tops: Mapping[str, int] = Factory(dict)
    effects: tuple[Effect, ...] = ()
    marks: tuple[str, ...] = ()
    changes: Mapping[str, Change] = Factory(dict)
    basis: Mapping[str, Pool] = Factory(dict)

    def pool(self, name: str, fresh: Pool) -> Pool:
        """Where the library has since been told of the same thing, it wins, so that nothing counts twice."""
        basis = self.basis.get(name, fresh)
        raised = self.tops.get(name, 0) if fresh.max == basis.max else 0
        spent = self.pools.get(name, 0) if level(fresh, basis) == level(basis, basis) else 0
        top = None if fresh.max is None else max(0, fresh.max + raised)
        now = max(fresh.min, fresh.now + spent + raised * _drains(fresh))
        return Pool(now if top is None else min(now, top), top, fresh.min)

    def following(self, before: "Carried", after: "Carried") -> "Carried":
        """This, and then what a fight did that took a hero from `before` to `after`."""
        if self == before:
            return after

        def added(
            own: Mapping[str, int], old: Mapping[str, int], new: Mapping[str, int]
        ) -> dict[str, int]:
            return {
                name: own.get(name, 0) + new.get(name, 0) - old.get(name, 0)
                for name in {**own, **old, **new}
            }

        def kept(
            own: tuple[Any, ...], old: tuple[Any, ...], new: tuple[Any, ...]
        ) -> tuple[Any, ...]:
            gained = (each for each in new if each not in old and each not in own)
            return (*(each for each in own if each in new or each not in old), *gained)

        changed = {
            name: each for name, each in after.changes.items() if each != before.changes.get(name)
        }
        return Carried(
            self._status_following(before.status, after.status),
            added(self.pools, before.pools, after.pools),
            added(self.tops, before.tops, after.tops),
            kept(self.effects, before.effects, after.effects),
            kept(self.marks, before.marks, after.marks),
            {**self.changes, **changed},
        )

    def _status_following(self, before: Status, after: Status) -> Status:
        """Return the status after a fight. Only one that knew of a death can undo it."""
        died_meanwhile = self.status == "dead" and before != "dead"
        if died_meanwhile or after == before:
            return self.status
        return after


def _drains(fresh: Pool) -> bool:
    return fresh.max is not None and fresh.now > 0


def level(pool: Pool, fresh: Pool) -> int:
    """How it stands: for one that drains, as health does, counted down from its top."""
    return pool.now - pool.top if _drains(fresh) else pool.now


@frozen
class Muster:
    """A party as it stands: its heroes' stat blocks, and what each of them carries, by name."""

    name: Name
    heroes: tuple[Any, ...]
    carried: Mapping[str, Carried]
