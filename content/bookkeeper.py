"""Keeping a party's ledger in step with a fight that is being played and saved."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

from attrs import evolve

from fracas.content.library import Library
from fracas.content.party.ledger import Ledger
from fracas.content.party.outcome import muster_of
from fracas.content.party.records import (
    Record,
    carried_after,
    changing_records,
    ledger_path,
    stamp_of,
)
from fracas.content.party.settling import Records, carries_in
from fracas.rules.core.basics.errors import Problem
from fracas.rules.core.basics.words import listed
from fracas.rules.core.events import Adopted, Mustered
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.history.steps import HistoryChange
from fracas.rules.core.state.party import Muster


class Bookkeeper:
    """Makes one fight count for its party. It is told of each change, and of each save.

        keeper = Bookkeeper(fight)
        keeper.note(fight.perform("finish", dice))
        keeper.before_saving(file.id, file.path)
        file.write(fight.system, fight.history)
        keeper.after_saving(file.id, file.path)

    It raises nothing: what the GM should hear is added to `notices`. It does nothing for a fight
    whose content source is not a library with a folder.
    """

    def __init__(self, fight: Fight) -> None:
        self.notices: list[str] = []
        self._fight = fight
        self._library: Library | None = None
        if isinstance(fight.shelf, Library) and fight.shelf.folder:
            self._library = _FightLibrary(fight.shelf, self)
            fight.shelf = self._library
        self._fight_id = ""
        # Everywhere that this fight has been saved while it was open.
        self._paths: set[str] = set()
        # Parties that have yet to admit this fight, each with the `carry` commands that it needs.
        self._claims: dict[str, int] = {}
        # Parties whose ledger may not say what the next save does.
        self._unsettled: set[str] = set()
        self._newly_joined: set[str] = set()
        self._state = fight.state
        self._last_failure = ""

    def claim(self) -> None:
        """Take the fight, whose party is already in it, for a new one rather than a fork."""
        if self._fight.state.party:
            self._claim(self._fight.state.party, 0)

    def note(self, change: HistoryChange) -> None:
        """Take account of a change that has just been made to the history."""
        before = self._state
        after = self._fight.state
        self._state = after
        for step in change.steps:
            for mustered in step.all(Mustered):
                if self._is_ours_to_bring(mustered.party, step.number):
                    self._claim(mustered.party, 0)
        if after.party and any(step.all(Adopted) for step in change.steps):
            history = self._fight.history
            carries = carries_in(history.line)
            # A correction repeats a `carry` that came with a fork, and that is not a new one.
            if carries > carries_in(history.line_to(change.steps[-1].undone)):
                self._claim(after.party, carries)
        is_over = before.finished or before.camp or after.finished or after.camp
        if is_over or before.party != after.party:
            self._unsettled |= {before.party, after.party} - {""}

    def opened(self, fight_id: str, path: Path) -> None:
        """Catch up with a save that has just been opened, and may have been moved or copied."""
        self._fight_id = fight_id
        self._paths.add(str(path.resolve()))
        party = self._fight.state.party
        if not party:
            return
        with suppress(OSError, ValueError):
            self._claim(party, int(self._claim_file(party, path).read_text("utf-8")))
        if self._listed_record(party) is None:
            self._unsettled.add(party)
        self._settle_all(path.resolve(), was_played=False)

    def before_saving(self, fight_id: str, path: Path) -> None:
        """Tell the ledger of a fight that joins the party, so that it can catch up after a kill."""
        self._fight_id = fight_id
        self._paths.add(str(path.resolve()))
        for party, carries in list(self._claims.items()):
            try:
                with self._records(party) as records:
                    self._own_record(records, party, path.resolve())
            except Problem:
                # Nothing else would tell this fight from a fork when it is next opened.
                with suppress(OSError):
                    self._claim_file(party, path).write_text(str(carries), "utf-8")
            else:
                self._drop_claim(party, path)

    def after_saving(self, fight_id: str, path: Path) -> None:
        """Bring the party up to date with a save that has just been written."""
        self._fight_id = fight_id
        if str(path.resolve()) not in self._paths and self._fight.state.party:
            self._unsettled.add(self._fight.state.party)
        self._paths.add(str(path.resolve()))
        self._settle_all(path.resolve(), was_played=True)

    def close(self) -> None:
        """Let the ledger see the save as it is left, so that it knows it again after a move."""
        if self._fight.state.party:
            self._listed_record(self._fight.state.party)

    def muster(self, muster: Muster) -> Muster:
        """Return a party as this fight may bring it in, which is without this fight's outcome."""
        if self._fight.state.party == muster.name:
            # The step that brought it in is being amended.
            return evolve(muster, carried=muster_of(self._fight.history).carried)
        records = self._ledger(muster.name).records.values()
        others = [each for each in records if not self._is_own(each)]
        return evolve(muster, carried=carried_after(others))

    def _is_own(self, record: Record) -> bool:
        return record.fight_id == self._fight_id and record.path in self._paths

    def _is_ours_to_bring(self, party: str, number: int) -> bool:
        """Return whether the muster at that step makes the fight one of that party's own.

        A fork or a copy came with a muster, and does not become an original by making another.
        """
        steps = self._fight.history.steps
        earlier: set[str] = set()
        for at in range(1, number):
            earlier.update(event.party for event in steps[at].all(Mustered))
        if party in earlier:
            return False
        return not earlier or any(self._is_original_for(each) for each in earlier)

    def _is_original_for(self, party: str) -> bool:
        record = self._listed_record(party)
        return self._claims.get(party) == 0 or (record is not None and record.carries == 0)

    def _listed_record(self, party: str) -> Record | None:
        """Let the ledger catch up, and return this fight's record if it is among the party's."""
        if self._library:
            with suppress(Problem):
                for record in self._ledger(party).records.values():
                    if self._is_own(record):
                        return record
        return None

    def _claim(self, party: str, carries: int) -> None:
        if self._library:
            self._claims[party] = min(carries, self._claims.get(party, carries))
            self._unsettled.add(party)

    def _claim_file(self, party: str, path: Path) -> Path:
        """Return the file beside the save that holds a claim which the ledger could not take."""
        tag = crc32(f"{self._fight_id} {party}".encode())
        return path.with_name(f".{path.name}.{tag:08x}.party")

    def _drop_claim(self, party: str, path: Path) -> None:
        if self._claims.pop(party, None) is not None:
            with suppress(OSError):
                self._claim_file(party, path).unlink()

    def _ledger(self, party: str) -> Ledger:
        assert self._library is not None
        assert self._library.folder is not None
        return Ledger(self._library.folder, self._fight.system.id, party)

    @contextmanager
    def _records(self, party: str) -> Iterator[Records]:
        """Yield the party's records to be changed, with those of its other fights up to date."""
        assert self._library is not None
        assert self._library.folder is not None
        path = ledger_path(self._library.folder, self._fight.system.id, party)
        with changing_records(path, party) as by_id:
            records = Records(self._library, party, by_id)
            records.catch_up(except_at=self._paths)
            yield records

    def _own_record(self, records: Records, party: str, path: Path) -> Record | None:
        """Return this fight's record, added if it has a claim or is a copy. A fork has none."""
        history = self._fight.history
        record = records.find(self._fight_id, history, self._paths)
        if record is None and (party in self._claims or records.knows(self._fight_id)):
            record = records.add(self._fight_id, history, path)
        if record and party in self._claims:
            if record.awaits_carry:
                self._newly_joined.add(party)
            record = records.admit(record, self._claims[party])
        return record

    def _settle_all(self, path: Path, *, was_played: bool) -> None:
        """Settle with each party that needs it. After a failure, the next save tries again."""
        if self._library is None:
            return
        for party in sorted(self._unsettled):
            try:
                with self._records(party) as records:
                    news = self._settle(records, party, path, was_played=was_played)
            except Problem as problem:
                if str(problem) != self._last_failure:
                    self.notices.append(f"The party's ledger is not up to date. {problem}")
                self._last_failure = str(problem)
            else:
                self.notices += news
                self._last_failure = ""
                self._unsettled.discard(party)
                self._newly_joined.discard(party)
                self._drop_claim(party, path)

    def _settle(self, records: Records, party: str, path: Path, *, was_played: bool) -> list[str]:
        """Make this fight's record say what its save does, and return what the GM should know."""
        state = self._fight.state
        old = self._own_record(records, party, path)
        new = old
        if old and (was_played or old.path != str(path) or old.is_behind()):
            new = records.update(old, self._fight.history, path, stamp_of(path))
        news: list[str] = []
        if old and new:
            news += _news(records, old, new, is_new=party in self._newly_joined)
        is_over = state.party == party and (state.finished or state.camp)
        if was_played and is_over and not (new and new.counts):
            kind = "copy" if new and new.copy_of else "fork"
            advice = "The command `carry` makes it count."
            news.append(f"This is a {kind}, so {party} is not touched. {advice}")
        return news


class _FightLibrary(Library):
    """The library as one fight sees it: the party that it musters is not yet hurt by that fight."""

    def __init__(self, library: Library, keeper: Bookkeeper) -> None:
        vars(self).update(vars(library))  # What has been read already is not read again.
        self._keeper = keeper

    def muster(self, party: str) -> Muster:
        return self._keeper.muster(super().muster(party))


def _news(records: Records, old: Record, new: Record, *, is_new: bool) -> Iterator[str]:
    """Yield the warnings that a change to a fight's record calls for."""
    played = (each for each in reversed(records.others(new)) if not each.is_unstarted())
    latest = next(played, None) if is_new else None
    if latest and not latest.counts and not latest.camp:
        # Several fights may share a title, and never a file.
        name = f"{_titles([latest])} ({Path(latest.path).name})"
        yield (
            f"{name} is not finished, so nothing of it is carried here. Finishing it later adds it."
        )
    later = records.built_on(new)
    if later and old.counts and (not new.counts or new.heroes != old.heroes):
        yield (
            f"{_titles(later)} began from this fight's old outcome, and stays as it was played. "
            "The party changes."
        )
    elif later and new.camp and new != old:
        yield (
            f"This camp came before {_titles(later)}. "
            "For the party as it is now, make camp from its screen."
        )
    overlapping = records.overlapping(new)
    if overlapping and new.counts and not old.counts:
        yield (
            f"{_titles(overlapping)} happened since this fight began. "
            "The party carries what each of them changed."
        )
    for name in new.recruits:
        if name not in old.recruits:
            yield f"{name} is now one of the party, and is kept in the library."


def _titles(records: Iterable[Record]) -> str:
    return listed(dict.fromkeys(each.title or "Another fight" for each in records), "and")
