"""A fight that is being played: its dice, and the file that follows it."""

import os
from contextlib import suppress
from pathlib import Path
from random import Random

from attrs import evolve

from fracas.app.home.folders import fights_folder, free_paths, library_folder
from fracas.app.home.preferences import preferences_path, read_preferences
from fracas.content.files.documents import ContentError
from fracas.content.library import Library
from fracas.content.party.bookkeeper import Bookkeeper
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.history.steps import HistoryChange
from fracas.rules.core.language.parsing import called_out, parse, parse_call
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.log.narration import shown
from fracas.rules.core.questions import DiceDialog, DiceResult, DiceWanted, Roll, ask, seeded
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
        self._bookkeeper = Bookkeeper(fight)
        self._reported = 0
        self._notices: list[str] = []

    @classmethod
    def open(cls, path: Path, seed: int | None = None) -> "Session":
        """Open a saved fight, and let its party catch up with it."""
        file = SaveFile(path)
        session = cls(fight_of(file.open()), file, seed)
        session.trouble = file.unwritable
        session._bookkeeper.opened(file.id, file.path)
        return session

    @classmethod
    def create(cls, fight: Fight, path: Path, seed: int | None = None) -> "Session":
        """Save a fight in a new file. A party that is already in it is not touched."""
        file = SaveFile(path)
        file.create(fight.system, fight.history)
        return cls(fight, file, seed)

    @classmethod
    def begin(cls, fight: Fight, folder: Path | None = None, *, fork: bool = False) -> "Session":
        """Begin a fight in a file of its own. A `fork` keeps its settings, and spares its party."""
        folder = folder or fights_folder()
        with suppress(OSError):  # Saving will say what is wrong.
            folder.mkdir(parents=True, exist_ok=True)
        problems = [] if fork else _apply_defaults(fight)
        paths = free_paths(folder, fight.state.title)
        start = cls.create if fork else cls._create_for_party
        session = None
        while session is None:
            with suppress(InUse):
                session = start(fight, next(paths))
        session._notices += problems
        return session

    @classmethod
    def _create_for_party(cls, fight: Fight, path: Path) -> "Session":
        """Save a fight in a new file, as one that counts for the party that is in it."""
        session = cls(fight, SaveFile(path))
        fight_id = os.urandom(8).hex()
        session._bookkeeper.claim()
        session._bookkeeper.before_saving(fight_id, path)
        session.file.create(fight.system, fight.history, fight_id)
        session._bookkeeper.after_saving(fight_id, path)
        return session

    def play(self, move: HistoryChange) -> None:
        """Change the fight in memory only. Raises Refused if its save has no room for the move."""
        self.fight.history.require_current(move)
        self.file.require_room(self.fight.system, self.fight.history, move)
        self.fight.history.make(move)
        self._bookkeeper.note(move)

    def save(self) -> None:
        """Write the file and then bring the party up to date, or else set `trouble`."""
        self._bookkeeper.before_saving(self.file.id, self.file.path)
        try:
            self.file.write(self.fight.system, self.fight.history)
        except SaveError as trouble:
            self.trouble = trouble
        else:
            self.trouble = None
            self._bookkeeper.after_saving(self.file.id, self.file.path)

    def make(self, move: HistoryChange) -> None:
        """Play a move and save. The fight goes on even if the disk fails; `trouble` then says so."""
        self.play(move)
        self.save()

    def move_to(self, place: Path) -> None:
        """Go on in a new file, as the same fight. The old file becomes a copy."""
        if place.is_dir():
            place = next(free_paths(place, self.fight.state.title))
        file = SaveFile(place)
        file.create(self.fight.system, self.fight.history, self.file.id)
        self.file.close()
        self.file = file
        self.trouble = None
        self._bookkeeper.after_saving(file.id, file.path)

    def close(self) -> None:
        self._bookkeeper.close()
        self.file.close()

    def fresh_problems(self) -> list[str]:
        """Return what the GM has yet to hear: broken library files, and any warnings."""
        shelf = self.fight.shelf
        problems = shelf.problems[self._reported :] if isinstance(shelf, Library) else []
        self._reported += len(problems)
        lines = [str(each) for each in problems]
        for notices in (self.file.notices, self._notices, self._bookkeeper.notices):
            lines += notices
            notices.clear()
        return lines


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
        self._interview = DiceDialog(self._throw)

    def plan(self) -> HistoryChange:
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

    def _throw(self, roll: Roll) -> DiceResult:
        state = self._session.fight.state
        if (
            roll.who
            and roll.who in state.combatants
            and state[roll.who].side in state.settings.table
        ):
            raise DiceWanted(roll)
        return self._session.dice(roll)
