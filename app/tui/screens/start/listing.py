"""What the start screen lists: the GM's own things, newest first, and then all the rest."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import Protocol

from fracas.app.home import deleted
from fracas.app.home.deleted import DeletedFile
from fracas.app.home.folders import fights_folder, library_folder
from fracas.app.home.games import game_captions, own_games
from fracas.app.playing import tidying
from fracas.app.playing.session import Session
from fracas.app.tui.host import ScreenHost
from fracas.app.tui.screens.start import previews
from fracas.app.tui.screens.start.files import (
    date_of,
    describe_deleted,
    describe_save,
    newest_first,
)
from fracas.app.tui.screens.start.previews import Preview
from fracas.app.tui.screens.start.rows import Row, Section, searched, told_apart
from fracas.content.catalogue import LibraryEntry
from fracas.content.encounters import Encounter, encounters
from fracas.content.files.documents import ContentError
from fracas.content.library import Library
from fracas.content.plugins import is_shipped
from fracas.rules.core.basics.words import fold, printable
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.questions import seeded

# The kinds of section that hold the GM's own things.
OWN = ("fights", "encounters", "own parties")
# How many fights, and how many deleted things, are listed until the GM asks for them all.
_LATEST = 5
_IS_A_SAMPLE = "A sample comes with Fracas, and stays as it is."
# By action: the row's title, and what its preview says.
_TOOLS = {
    "build": ("Build an encounter…", "Choose foes, waves and a map, with the difficulty in view."),
    "library": ("The library…", "Search, make and edit stat blocks and their parts."),
    "import": ("Import…", "Add a published bestiary, or heroes from a character builder."),
    "keys": ("Theme and keys…", "Choose the colours, and what each key does."),
}


class ListingHost(Protocol):
    """The start screen, as its rows see it."""

    @property
    def host(self) -> ScreenHost:
        """The app."""

    def act(self, action: str) -> None:
        """Do what a key of the start screen does."""

    def build(self, encounter: Encounter | None = None) -> None:
        """Open the builder."""

    def recruit(self, library: Library) -> None:
        """Begin a new party."""

    def offer(self, title: str, choices: Mapping[str, Callable[[], object]]) -> None:
        """Show a menu."""

    def make_game(self) -> None:
        """Begin a game file."""

    def edit_game(self, path: Path) -> None:
        """Open a game file in the GM's editor."""

    def bring_back(self, file: DeletedFile) -> None:
        """Undo a deletion."""

    def unfold(self, kind: str) -> None:
        """List all the rows of a section."""


class Listing:
    """All that is on the disk at one moment. A save is read only if its row is wanted."""

    def __init__(self, screen: ListingHost) -> None:
        self._screen = screen
        self._host = screen.host
        preferences = self._host.preferences
        self._game_problems: list[str] = []
        self.libraries = Library.of_every_system(library_folder(), self._game_problems)
        # The GM's game comes first.
        self.libraries.sort(key=lambda library: library.system.id != preferences.game)
        self.game = self.libraries[0]
        # The same libraries, by names that tell them apart.
        captions = game_captions([library.system for library in self.libraries])
        self.games = dict(zip(captions, self.libraries, strict=True))
        self._game_files = own_games().paths()
        parties = {fold(name): name for name in self.game.names(["party"])}
        is_usual = self.game.system.id == preferences.game
        self.party = parties.get(fold(preferences.party), "") if is_usual else ""
        self.deleted = deleted.deleted_files()
        self._saves = sorted(fights_folder().glob("*.toml"), key=newest_first)
        self._save_rows: dict[Path, Row] = {}
        self._encounter_problems: list[ContentError] = []

    @property
    def problems(self) -> list[str]:
        """What is wrong with the games and with the library's files."""
        problems: list[object] = [*self._game_problems, *self._encounter_problems]
        for library in self.libraries:
            problems += library.problems
        return list(dict.fromkeys(map(str, problems)))

    def sections(self, query: str, unfolded: set[str]) -> list[Section]:
        """Return the sections, with only the rows that match the query if there is one."""
        is_searching = bool(query.strip())

        def latest(kind: str, count: int, row_at: Callable[[int], Row]) -> list[Row]:
            if is_searching or kind in unfolded or count <= _LATEST + 1:
                return [row_at(at) for at in range(count)]
            return [*map(row_at, range(_LATEST)), self._more(kind, count - _LATEST)]

        fights = latest("fights", len(self._saves), self._save)
        sections = [
            Section("fights", "My fights", told_apart(fights)),
            *self._library_sections,
            Section("deleted", "Deleted", latest("deleted", len(self.deleted), self._deleted)),
            Section("tools", "Prepare", [self._tool(action) for action in _TOOLS]),
        ]
        return searched(sections, query) if is_searching else sections

    def own_parties(self, library: Library) -> list[LibraryEntry]:
        """Return the parties that the GM has made in a game, the newest first."""
        entries = library.entries(["party"])
        own = [each for each in entries if not is_shipped(each.path)]
        return sorted(own, key=lambda each: newest_first(each.path))

    @cached_property
    def _library_sections(self) -> list[Section]:
        """The sections of encounters, parties and new fights."""
        own_encounters = []
        samples = []
        for library in self.libraries:
            found = list(encounters(library.system.id, library.folder, self._encounter_problems))
            own_encounters += [
                self._encounter(each, library) for each in found if not each.is_sample
            ]
            rows = [self._encounter(each, library) for each in found if each.is_sample]
            samples.append(Section("samples", f"Samples · {library.system.name}", rows))
        own_encounters.sort(key=lambda row: newest_first(row.path or Path()))
        own_parties, other_parties = self._parties()
        return [
            Section("encounters", "My encounters", told_apart(own_encounters)),
            Section("own parties", "My parties", own_parties),
            Section("new", "New fight", self._new_fights()),
            *samples,
            Section("parties", "Other parties" if own_parties else "Parties", other_parties),
        ]

    def _save(self, at: int) -> Row:
        """Return the row of the save that is so many from the newest."""
        path = self._saves[at]
        if path not in self._save_rows:
            title, details = describe_save(path)
            self._save_rows[path] = Row(
                id=str(path),
                title=title,
                details=details,
                open=partial(self._host.open, partial(Session.open, path)),
                verb="resume",
                preview=partial(previews.of_fight, path),
                path=path,
                rename=partial(tidying.rename_fight, path),
                delete=partial(tidying.delete_fight, path),
            )
        return self._save_rows[path]

    def _encounter(self, encounter: Encounter, library: Library) -> Row:
        is_own = not encounter.is_sample
        return Row(
            id=str(encounter.path),
            title=encounter.plan.title,
            details=(date_of(encounter.path), library.system.name) if is_own else (),
            open=partial(self._host.open, partial(self._begin, encounter, library)),
            verb="play",
            preview=partial(previews.of_encounter, encounter, library),
            keywords=f"{library.system.name} {encounter.plan.about} {encounter.plan.party or ''}",
            path=encounter.path,
            edit=partial(self._screen.build, encounter),
            rename=partial(tidying.rename_encounter, encounter) if is_own else None,
            delete=partial(deleted.delete, encounter.path) if is_own else None,
            why_fixed=f"{_IS_A_SAMPLE} Editing it makes a copy of your own.",
        )

    def _begin(self, encounter: Encounter, library: Library) -> Session:
        session = Session.begin(encounter.fight(library, seeded(Random())))
        if not encounter.is_sample:
            self._remember_game(library)
        return session

    def _remember_game(self, library: Library) -> None:
        """Make it the GM's game, unless that would forget a party: this may be a side trip."""
        if not self.party:
            self._host.prefer(game=library.system.id, party="")

    def _parties(self) -> tuple[list[Row], list[Row]]:
        """Return the rows of the GM's parties, the usual one first, and those of the others."""
        own: list[Row] = []
        others = []
        for library in self.libraries:
            made = self.own_parties(library)
            for entry in [
                *made,
                *(each for each in library.entries(["party"]) if each not in made),
            ]:
                row = self._party(entry, library, is_own=entry in made)
                if library is self.game and entry.name == self.party:
                    own.insert(0, row)
                elif entry in made:
                    own.append(row)
                else:
                    others.append(row)
        return own, [*others, self._new_party()]

    def _party(self, entry: LibraryEntry, library: Library, *, is_own: bool) -> Row:
        about = "Its screen has its next fight, its camp and its past fights."
        keeps_its_name = "A party keeps its name, since its fights and its ledger go by it."
        return Row(
            id=f"party {library.system.id} {entry.name}",
            title=entry.name,
            details=(library.system.name,),
            open=partial(self._host.show_party, library, entry.name),
            preview=partial(previews.of_party, library, entry.name, about),
            keywords=" ".join(["party", *entry.value.heroes]),
            path=entry.path,
            delete=partial(tidying.delete_party, entry) if is_own else None,
            why_fixed=keeps_its_name if is_own else _IS_A_SAMPLE,
        )

    def _new_party(self) -> Row:
        about = (
            "Name a party, and pick or make its heroes. It carries its wounds from fight to fight."
        )
        choices = {name: partial(self._screen.recruit, each) for name, each in self.games.items()}
        return Row(
            id="new party",
            title="A new party…",
            open=partial(self._screen.offer, "A new party in…", choices),
            preview=partial(Preview, about=about),
            keywords=" ".join(self.games),
        )

    def _new_fights(self) -> list[Row]:
        rows = []
        if self.party:
            about = "A fight with your party as it stands. You add the foes as you go."
            row = Row(
                id="new fight",
                title=f"With {self.party}",
                details=(self.game.system.name,),
                open=partial(self._host.open, self._begin_with_party),
                verb="begin",
                preview=partial(previews.of_party, self.game, self.party, about),
                keywords="new fight",
            )
            rows.append(row)
        rows += [self._empty_fight(name, library) for name, library in self.games.items()]
        sound = [library.system.id for library in self.libraries]
        rows += [self._broken_game(each) for each in self._game_files if each not in sound]
        return [*rows, self._new_game()]

    def _empty_fight(self, name: str, library: Library) -> Row:
        about = f"A fight with nobody in it yet. Add them as you go.\n\n{library.system.credit}"
        path = self._game_files.get(library.system.id)
        facts = (("Rules in", printable(str(path))),) if path else ()
        return Row(
            id=f"new fight {library.system.id}",
            title=name,
            details=("an empty fight",),
            open=partial(self._host.open, partial(self._begin_empty, library)),
            verb="begin",
            preview=partial(Preview, about=about, facts=facts),
            keywords="new fight",
            path=path,
            edit=partial(self._screen.edit_game, path) if path else None,
        )

    def _broken_game(self, system_id: str) -> Row:
        path = self._game_files[system_id]
        edit = partial(self._screen.edit_game, path)
        return Row(
            id=f"new fight {system_id}",
            title=printable(path.name),
            details=("has a mistake",),
            open=edit,
            verb="mend it",
            preview=partial(previews.of_broken_game, system_id),
            keywords="game",
            path=path,
            edit=edit,
        )

    def _new_game(self) -> Row:
        about = (
            "Copy the rules of a game into a file of your own, and change its turn order, "
            "its numbers, its rolls and its conditions there."
        )
        return Row(
            id="new game",
            title="A game of your own…",
            open=self._screen.make_game,
            verb="make one",
            preview=partial(Preview, about=about),
            keywords="new system rules file",
        )

    def _begin_with_party(self) -> Session:
        fight = Fight.new(self.game.system, self.game)
        fight.perform(f"party {quote(self.party)}", seeded(Random()))
        return Session.begin(fight)

    def _begin_empty(self, library: Library) -> Session:
        session = Session.begin(Fight.new(library.system, library))
        self._remember_game(library)
        return session

    def _deleted(self, at: int) -> Row:
        file = self.deleted[at]
        kind, title = describe_deleted(file)
        about = f"This {kind} is deleted, and can be brought back as it was."
        return Row(
            id=str(file.path),
            title=title,
            details=(kind,),
            open=partial(self._screen.bring_back, file),
            verb="bring back",
            preview=partial(Preview, about=about, facts=(("Kept in", str(file.path.parent)),)),
            keywords="deleted",
            why_fixed="It is deleted. Enter brings it back.",
        )

    def _more(self, kind: str, count: int) -> Row:
        return Row(
            id=f"more {kind}",
            title=f"{count} more…",
            open=partial(self._screen.unfold, kind),
            verb="list them",
            preview=partial(
                Preview, about="Enter lists the earlier ones. A search finds them too."
            ),
        )

    def _tool(self, action: str) -> Row:
        title, about = _TOOLS[action]
        return Row(
            id=action,
            title=title,
            details=(self._host.keys_of("start").caption(action),),
            open=partial(self._screen.act, action),
            preview=partial(Preview, about=about),
        )
