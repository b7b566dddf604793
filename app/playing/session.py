"""A fight that is being played: its dice, and the file that follows it."""

import os
from contextlib import suppress
from pathlib import Path
from random import Random

from attrs import evolve

from fracas.app.home.deleted import deleted_files
from fracas.app.home.folders import fights_folder, free_paths, library_folder
from fracas.app.home.preferences import preferences_path, read_preferences
from fracas.content.bookkeeper import Bookkeeper
from fracas.content.files.documents import ContentError
from fracas.content.library import Library
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import fold
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.history.steps import HistoryChange
from fracas.rules.core.language.parsing import called_out, parse, parse_call
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.log.narration import shown
from fracas.rules.core.questions import DiceDialog, DiceResult, DiceWanted, Roll, ask, seeded
from fracas.rules.systems import SYSTEMS, system_named
from fracas.saves.errors import InUse, SaveError
from fracas.saves.file import SaveFile
from fracas.saves.reading import Saved


def fight_of(saved: Saved) -> Fight:
    """Return a saved fight, ready to be played with the GM's library."""
    return Fight(saved.system, saved.history, Library(saved.system, library_folder()))


class Session:
    """A fight with its dice and its file. Saving it also keeps its party up to date."""

    def __init__(self, fight: Fight, file: SaveFile, seed: int | None = None) -> None:
        self.fight = fight
        self.file = file
        self.dice = seeded(Random(seed))
        # Why the file is behind the fight, for as long as it is.
        self.trouble: SaveError | None = None
        # Whether the fight has just been begun, and is neither resumed nor a fork.
        self.is_new = False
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
    def open_or_create(cls, path: Path, system_id: str | None, seed: int | None) -> "Session":
        """Open the fight at a path, or make an empty one there.

        A new fight is in the first system unless one is named. Raises Refused if a fight that
        exists is in another system than the one named.
        """
        if not path.exists():
            first_system, *_ = SYSTEMS
            library = Library.of(system_id or first_system, library_folder())
            return cls.create(Fight.new(library.system, library), path, seed)
        session = cls.open(path, seed)
        # The fight's own game is not looked up, since its file may be gone.
        if system_id and fold(system_id) != session.fight.system.id:
            session.close()
            system = system_named(system_id)
            raise Refused(f"{path} is a fight in {session.fight.system.id}, not in {system.id}.")
        return session

    @classmethod
    def begin(cls, fight: Fight, folder: Path | None = None, *, fork: bool = False) -> "Session":
        """Begin a fight in a file of its own. A `fork` keeps its settings, and spares its party."""
        folder = folder or fights_folder()
        with suppress(OSError):  # Saving will say what is wrong.
            folder.mkdir(parents=True, exist_ok=True)
        problems = [] if fork else _apply_defaults(fight)
        # A deleted fight keeps its place, since its party's ledger still points there.
        reserved = {each.origin for each in deleted_files()}
        paths = (path for path in free_paths(folder, fight.state.title) if path not in reserved)
        create = cls.create if fork else cls._create_for_party
        session = None
        while session is None:
            with suppress(InUse):  # Another Fracas has just taken that name.
                session = create(fight, next(paths))
        session._notices += problems
        session.is_new = not fork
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

    def play(self, change: HistoryChange) -> None:
        """Change the fight in memory only. Raises Refused if its save has no room for that."""
        self.fight.history.require_current(change)
        self.file.require_room(self.fight.system, self.fight.history, change)
        self.fight.history.make(change)
        self._bookkeeper.note(change)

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

    def make(self, change: HistoryChange) -> None:
        """Play a change and save. The fight goes on if the disk fails; `trouble` then says so."""
        self.play(change)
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
        """Let go of the file and the party, so that another Fracas may open them."""
        self._bookkeeper.close()
        self.file.close()

    def fresh_problems(self) -> list[str]:
        """Return what the GM has yet to hear: broken library files, and any warnings."""
        source = self.fight.shelf
        problems = source.problems[self._reported :] if isinstance(source, Library) else []
        self._reported += len(problems)
        lines = [str(each) for each in problems]
        for notices in (self.file.notices, self._notices, self._bookkeeper.notices):
            lines += notices
            notices.clear()
        return lines


def _apply_defaults(fight: Fight) -> list[str]:
    """Apply the GM's usual settings where the encounter chose none, and return any problems."""
    try:
        usual = read_preferences().defaults.get(fight.system.id, {})
        book = fight.system.settings()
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
        self._request = parse(line, session.fight.context)
        self._dialog = DiceDialog(self._roll_or_ask)

    def plan(self) -> HistoryChange:
        """Return the change that it makes. Raises DiceWanted if the table must roll first."""
        return self._session.fight.plan(self._request, self._dialog.source())

    def answer(self, roll: Roll, text: str) -> None:
        """Take the table's answer to the roll that was asked. With none, Fracas rolls it."""
        if fields.is_integer(text):
            result = called_out(fields.read(int, text), self._session.fight.state, roll.who)
        elif roll.takes_each_die(text):
            result = roll.sum_of_each_die(text)
        elif text.strip():
            result = parse_call(text)
        else:
            result = self._session.dice(roll)
        self._dialog.throws.append(roll.checked(result))

    def force(self) -> None:
        """Make the command go through although a rule refuses it."""
        self._request = evolve(self._request, force=True)

    def _roll_or_ask(self, roll: Roll) -> DiceResult:
        """Roll the dice, or raise DiceWanted if the roller's side throws its own."""
        state = self._session.fight.state
        roller = state.combatants.get(roll.who or "")
        if roller and roller.side in state.settings.table:
            raise DiceWanted(roll)
        return self._session.dice(roll)
