"""A fight that is being played: its dice, and the file that follows it."""

from contextlib import suppress
from pathlib import Path
from random import Random

from attrs import evolve

from fracas.app.home import fights_folder, free_paths, library_folder
from fracas.app.preferences import preferences_path, read_preferences
from fracas.content.documents import ContentError
from fracas.content.library import Library
from fracas.rules.core import fields
from fracas.rules.core.errors import Problem, Refused
from fracas.rules.core.events import Adopted, Mustered
from fracas.rules.core.fight import Fight
from fracas.rules.core.history import Move
from fracas.rules.core.language.parsing import called_out, parse, parse_call
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.narration import shown
from fracas.rules.core.questions import Asked, Interview, Roll, Throw, ask, seeded
from fracas.saves.errors import InUse, SaveError
from fracas.saves.file import SaveFile
from fracas.saves.reading import Saved


def fight_of(saved: Saved) -> Fight:
    return Fight(saved.system, saved.history, Library(saved.system, library_folder()))


class Session:
    def __init__(self, fight: Fight, file: SaveFile, seed: int | None = None) -> None:
        self.fight = fight
        self.file = file
        self.dice = seeded(Random(seed))
        # Why the file is behind the fight, for as long as it is.
        self.trouble: SaveError | None = None
        self._reported = 0
        self._unsettled: dict[str, bool] = {}
        self._notices: list[str] = []

    @classmethod
    def open(cls, path: Path, seed: int | None = None) -> "Session":
        file = SaveFile(path)
        session = cls(fight_of(file.open()), file, seed)
        session.trouble = file.unwritable
        return session

    @classmethod
    def create(cls, fight: Fight, path: Path, seed: int | None = None) -> "Session":
        file = SaveFile(path)
        file.create(fight.system, fight.history)
        return cls(fight, file, seed)

    @classmethod
    def begin(cls, fight: Fight, folder: Path | None = None, *, fork: bool = False) -> "Session":
        """A new fight, in a file of its own. A `fork` keeps its settings, and does not count for its party."""
        folder = folder or fights_folder()
        with suppress(OSError):  # Saving will say what is wrong.
            folder.mkdir(parents=True, exist_ok=True)
        problems = [] if fork else _apply_defaults(fight)
        paths, session = free_paths(folder, fight.state.title), None
        while session is None:
            with suppress(InUse):
                session = cls.create(fight, next(paths))
        session._notices += problems
        if fight.state.party and not fork:
            session._settle_up(fight.state.party, joins=True)
        return session

    def play(self, move: Move) -> None:
        """Change the fight in memory only. Raises Refused if the save would have no room for the move."""
        self.file.require_room(self.fight.system, self.fight.history, move)
        before = self.fight.state
        self.fight.history.make(move)
        after = self.fight.state
        joins = len(move.steps) == 1 and bool(move.steps[0].all(Mustered) or move.steps[0].all(Adopted))
        if joins or any(each.finished or each.camp for each in (before, after)):
            for party in filter(None, [before.party, after.party]):
                self._unsettled[party] = joins or self._unsettled.get(party, False)

    def make(self, move: Move) -> None:
        """Play a move and save. The fight goes on even if the disk fails; `trouble` then says so."""
        self.play(move)
        self.save()

    def _settle_up(self, party: str, *, joins: bool = False) -> None:
        from fracas.app.campaign import settle_up  # Most of a fight goes by without it.

        try:
            self._notices += settle_up(self.fight, self.file.id, self.file.path, party, joins=joins)
        except Problem as problem:
            self._notices.append(f"The party's ledger is not up to date. {problem}")

    def save(self) -> None:
        try:
            self.file.write(self.fight.system, self.fight.history)
        except SaveError as trouble:
            self.trouble = trouble
        else:
            self.trouble = None
            while self._unsettled:
                party, joins = self._unsettled.popitem()
                self._settle_up(party, joins=joins)

    def move_to(self, place: Path) -> None:
        """Goes on in a new file, as the same fight."""
        file = SaveFile(next(free_paths(place, self.fight.state.title)) if place.is_dir() else place)
        file.create(self.fight.system, self.fight.history, self.file.id)
        self.file.close()
        self.file, self.trouble = file, None
        if self.fight.state.party:
            self._settle_up(self.fight.state.party)

    def close(self) -> None:
        self.file.close()

    def fresh_problems(self) -> list[str]:
        """What the GM should hear of since this was last asked: broken library files, and the party's warnings."""
        shelf = self.fight.shelf
        problems = shelf.problems[self._reported :] if isinstance(shelf, Library) else []
        self._reported += len(problems)
        notices = [*self.file.notices, *self._notices]
        self.file.notices.clear()
        self._notices.clear()
        return [*map(str, problems), *notices]


def _apply_defaults(fight: Fight) -> list[str]:
    """The GM's usual settings, wherever the encounter has not chosen its own. It returns what went wrong."""
    try:
        usual, book = read_preferences().defaults.get(fight.system.id, {}), fight.system.settings()
        for name, value in fields.write(fields.revise(book, usual)).items():
            if getattr(fight.state.settings, name) == getattr(book, name):
                fight.perform(f"setting {name} {quote(shown(value))}", ask)
    except ContentError as problem:
        return [str(problem)]
    except Refused as problem:
        return [f"{preferences_path()}: {problem}"]
    return []


class Attempt:
    """A command on its way in. It may stop for the table's dice, or be refused and then forced."""

    def __init__(self, session: Session, line: str) -> None:
        self._session = session
        self._order = parse(line, session.fight.context)
        self._interview = Interview(self._throw)

    def plan(self) -> Move:
        """Raises Asked if the table must roll first."""
        return self._session.fight.plan(self._order, self._interview.source())

    def answer(self, roll: Roll, text: str) -> None:
        """The table's number for the roll that was asked. With none, Fracas rolls it."""
        if fields.is_integer(text):
            throw = called_out(fields.read(int, text), self._session.fight.state, roll.who)
        else:
            throw = parse_call(text) if text.strip() else self._session.dice(roll)
        self._interview.throws.append(roll.checked(throw))

    def force(self) -> None:
        self._order = evolve(self._order, force=True)

    def _throw(self, roll: Roll) -> Throw:
        state = self._session.fight.state
        if roll.who and roll.who in state.combatants and state[roll.who].side in state.settings.table:
            raise Asked(roll)
        return self._session.dice(roll)
