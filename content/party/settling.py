"""Bringing a party's records into line with its saves."""

import json
import os
from collections.abc import Collection
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from zlib import crc32

from attrs import evolve

from fracas.content.catalogue import Catalogue
from fracas.content.party.outcome import change_members, muster_of, outcome_of, recruits_of
from fracas.content.party.records import Record, stamp_of
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Problem
from fracas.rules.core.events import Adopted
from fracas.rules.core.history.steps import History, Step
from fracas.saves.reading import load

# A checksum covers only this many steps, since a long save reads its older ones on demand.
_SUMMED_STEPS = 20


def carries_in(line: list[Step]) -> int:
    """Return how many of these steps are a `carry`."""
    return sum(1 for step in line if step.all(Adopted))


def catch_up(
    folder: Path | None, party: str, by_id: dict[str, Record], except_at: Collection[str] = ()
) -> None:
    """Read again each save that has changed. One that cannot be read keeps its record.

    Each is judged by its own copy of its game, with the library that is in the folder.
    """
    library_of = cache(partial(Catalogue, folder=folder))
    others = [each for each in by_id.values() if each.path not in except_at]
    behind = [each for each in others if each.is_behind()]
    for record in behind:
        path = Path(record.path)
        # Taken first, so that a change during the load is caught up with next time.
        stamp = stamp_of(path)
        with suppress(Problem):
            saved = load(path)
            records = Records(library_of(saved.system), party, by_id)
            records.update(record, saved.history, path, stamp)


class Records:
    """A party's records while they are being changed. `by_id` is changed in place."""

    def __init__(self, library: Catalogue, party: str, by_id: dict[str, Record]) -> None:
        self._library = library
        self._party = party
        self.by_id = by_id

    def catch_up(self, except_at: Collection[str] = ()) -> None:
        """Read again each save that has changed, but for those at these paths."""
        catch_up(self._library.folder, self._party, self.by_id, except_at)

    def find(self, fight_id: str, history: History, paths: Collection[str]) -> Record | None:
        """Return the record of a save that has been at those paths, or was moved to one of them."""
        namesakes = [each for each in self.by_id.values() if each.fight_id == fight_id]
        for record in namesakes:
            if record.path in paths:
                return record
        forebears = [each for each in namesakes if _leads_to(each, history)]
        longest = max((each.length for each in forebears), default=0)
        for record in forebears:
            if record.length == longest and not record.is_in_place():
                return record
        return None

    def knows(self, fight_id: str) -> bool:
        """Return whether there is a record of any save with that id."""
        return any(each.fight_id == fight_id for each in self.by_id.values())

    def add(self, fight_id: str, history: History, path: Path) -> Record:
        """Enter and return a record for a save that has none. It counts for nothing as yet."""
        record = Record(
            id=fight_id,
            path=str(path),
            after=tuple(each.id for each in self.by_id.values() if each.counts),
            awaits_carry=True,
            aside=True,
            stamp="unread",
            length=len(history.steps),
            checksum=_checksum(history, len(history.steps)),
        )
        if fight_id in self.by_id:
            record = evolve(record, id=f"{fight_id}-{os.urandom(4).hex()}", copy_of=fight_id)
        self.by_id[record.id] = record
        return record

    def admit(self, record: Record, carries: int) -> Record:
        """Let a fight count while that many `carry` commands are in effect. Return its record."""
        if not record.awaits_carry:
            carries = min(carries, record.carries)
        self.by_id[record.id] = evolve(record, carries=carries, awaits_carry=False)
        return self.by_id[record.id]

    def update(self, old: Record, history: History, path: Path, stamp: str) -> Record:
        """Rewrite a record to say what its save does, and return it."""
        state = history.state
        aside = old.awaits_carry or (old.carries > 0 and carries_in(history.line) < old.carries)
        counts = not aside and state.party == self._party and (state.finished or state.camp)
        new = evolve(
            old,
            title=state.title,
            path=str(path),
            camp=state.camp,
            counts=counts,
            before={},
            heroes={},
            recruits=self._recruit(old, history, counts=counts),
            aside=aside,
            stamp=stamp,
            length=len(history.steps),
            checksum=_checksum(history, len(history.steps)),
        )
        if counts:
            heroes = outcome_of(self._library, history, new.recruits)
            new = evolve(new, before=muster_of(history).carried, heroes=heroes)
        if counts and not old.counts and not self.built_on(old):
            del self.by_id[old.id]  # It counts after all the others.
        self.by_id[new.id] = new
        return new

    def others(self, record: Record) -> list[Record]:
        """Return the party's other fights."""
        return [each for each in self.by_id.values() if each.id != record.id and not each.aside]

    def built_on(self, record: Record) -> list[Record]:
        """Return the fights that began from this one's outcome."""
        return [each for each in self.others(record) if record.id in each.after]

    def overlapping(self, record: Record) -> list[Record]:
        """Return the fights that count, and that this one neither began from nor led to."""
        return [
            each
            for each in self.others(record)
            if each.counts and each.id not in record.after and record.id not in each.after
        ]

    def _recruit(self, old: Record, history: History, *, counts: bool) -> tuple[str, ...]:
        """Make a camp's newcomers members while the camp counts, and return their names."""
        recruits = recruits_of(history) if counts else {}
        if tuple(recruits) != old.recruits:
            leaving = set(old.recruits)
            for other in self.others(old):
                leaving -= set(other.recruits)
            change_members(self._library, self._party, recruits, leaving)
        return tuple(recruits)


def _leads_to(record: Record, history: History) -> bool:
    """Return whether the history is the one that the record last saw, or goes on from it."""
    if not record.checksum:
        # Format 1 kept none. A save from before the finish is still plainly not the one.
        return history.state.finished or history.state.camp or not record.counts
    if record.length > len(history.steps):
        return False
    return record.checksum == _checksum(history, record.length)


def _checksum(history: History, length: int) -> str:
    numbers = range(1, length + 1)[-_SUMMED_STEPS:]
    steps = [history.steps[number] for number in numbers]
    text = json.dumps([[step.parent, step.command, fields.write(step.dice)] for step in steps])
    return f"{crc32(text.encode()):08x}"
