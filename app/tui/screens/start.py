"""The start screen: resume a fight, play an encounter, or prepare the next."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from random import Random

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from fracas.app.home.folders import fights_folder, library_folder
from fracas.app.playing.session import Session
from fracas.app.tui.base_screen import BaseScreen, Handlers
from fracas.app.tui.keys import SPARE_QUIT_KEY, bindings
from fracas.app.views.advice import hints
from fracas.app.views.text import fitted
from fracas.content.encounters import Encounter, encounters
from fracas.content.files.documents import ContentError
from fracas.content.library import Library
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import printable, stage
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.questions import seeded
from fracas.rules.systems import SYSTEMS, system_named
from fracas.saves.errors import SaveError
from fracas.saves.reading import read_head

_RECENT = 4
_TITLE_WIDTH = 28
_HINTS = {
    "build": "build an encounter",
    "edit": "edit it",
    "parties": "parties",
    "library": "library",
}


@frozen
class _Choice:
    """A row of the start screen. `open` is called when it is chosen."""

    title: str
    detail: str
    about: str
    open: Callable[[], object]
    encounter: Encounter | None = None


class StartScreen(BaseScreen):
    """A list of the saves, the encounters, the parties and the tools."""

    BINDINGS = bindings("start")

    def __init__(self) -> None:
        super().__init__()
        self._problems: list[ContentError] = []
        self._choices: dict[str, _Choice] = {}
        self._list = OptionList()
        self._about = Static(classes="about")
        self._keys = Static()

    def compose(self) -> ComposeResult:
        name = Text.assemble(("FRACAS", "bold"), ("  a combat tracker that knows the rules", "dim"))
        yield Vertical(Static(name, id="name"), self._list, self._about, self._keys)

    def handlers(self) -> Handlers:
        return {
            "build": self._build,
            "edit": self._edit,
            "parties": partial(self._jump_to, "Parties"),
            "new": partial(self._jump_to, "New fight"),
            "library": self._show_library,
            "keys": self._show_theme_and_keys,
        }

    def on_screen_resume(self) -> None:
        """List everything afresh, since whatever was on top may have added to the library."""
        self._show_hints()
        libraries = [Library.of(name, library_folder()) for name in SYSTEMS]
        already_shown = set(map(str, self._problems))
        self._show_choices(self._groups(libraries))
        for library in libraries:
            self._problems += library.problems
        for problem in set(map(str, self._problems)) - already_shown:
            self.host.complain(problem)

    def _show_hints(self) -> None:
        quit_keys = "Ctrl+Q"
        if self.host.has_spare_quit_key:
            quit_keys += f" or {SPARE_QUIT_KEY.upper()}"
        keys = [("Enter", "open"), *self.host.keys_of("start").hints(_HINTS), (quit_keys, "quit")]
        self._keys.update(hints(keys, 100))

    def _groups(self, libraries: list[Library]) -> dict[str, list[_Choice]]:
        """Return the choices under each heading."""
        saves = list(self._saves())
        own = []
        samples = []
        parties: list[_Choice] = []
        for library in libraries:
            for choice in self._encounters(library):
                if choice.encounter and choice.encounter.is_sample:
                    samples.append(choice)
                else:
                    own.append(choice)
            parties += self._parties(library)
        return {
            "Resume": saves[:_RECENT],
            "Your encounters": own,
            "Samples": samples,
            "New fight": [self._empty_fight(each) for each in libraries],
            "Parties": parties,
            "Prepare": list(self._tools()),
            "Earlier fights": saves[_RECENT:],
        }

    def _show_choices(self, groups: dict[str, list[_Choice]]) -> None:
        at = self._list.highlighted
        self._choices = {}
        options: list[Option] = []
        for title, choices in groups.items():
            options += self._options(title, choices)
        self._list.set_options(options)
        self._list.highlighted = 1 if at is None else at

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if choice := self._choices.get(event.option_id or ""):
            self._about.update(Text(choice.about))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choices[event.option_id or ""].open()

    # Each screen is imported only when it is wanted, to keep the start quick.

    def _build(self, encounter: Encounter | None = None) -> None:
        from fracas.app.tui.builder.screen import BuilderScreen

        self.app.push_screen(BuilderScreen(encounter))

    def _show_library(self) -> None:
        from fracas.app.tui.screens.library import LibraryScreen

        self.app.push_screen(LibraryScreen())

    def _show_theme_and_keys(self) -> None:
        from fracas.app.tui.screens.menu import Menu
        from fracas.app.tui.screens.remapping import keys_menu

        def keys() -> None:
            self.app.push_screen(keys_menu(self, map(system_named, SYSTEMS)))

        self.app.push_screen(
            Menu("For every fight", {"Theme…": self.app.search_themes, "Keys…": keys})
        )

    def _import(self) -> None:
        from fracas.app.tui.screens.importing import ImportScreen

        self.app.push_screen(ImportScreen())

    def _recruit(self, library: Library) -> None:
        from fracas.app.tui.screens.recruiting import RecruitingScreen

        self.app.push_screen(RecruitingScreen(library))

    def _edit(self) -> None:
        option = self._list.highlighted_option
        choice = self._choices.get(option.id or "") if option else None
        if choice and choice.encounter:
            self._build(choice.encounter)
        else:
            self._about.update("Choose an encounter to edit first.")

    def _jump_to(self, group: str) -> None:
        self._list.highlighted = self._list.get_option_index(group) + 1
        self._list.scroll_to_highlight(top=True)

    def _options(self, title: str, choices: list[_Choice]) -> Iterator[Option]:
        """Yield a heading and its rows, and remember which choice each row stands for."""
        if choices:
            yield Option(Text(title, "bold yellow"), title, disabled=True)
        for choice in choices:
            key = str(len(self._choices))
            self._choices[key] = choice
            yield Option(
                Text.assemble(
                    "  ", fitted(choice.title, _TITLE_WIDTH), " ", (choice.detail, "dim")
                ),
                key,
            )

    def _encounters(self, library: Library) -> Iterator[_Choice]:
        for each in encounters(library.system.id, library.folder, self._problems):
            begin = partial(self.host.open, partial(_begin, each, library))
            yield _Choice(each.plan.title, library.system.name, each.plan.about, begin, each)

    def _empty_fight(self, library: Library) -> _Choice:
        begin = partial(self.host.open, lambda: Session.begin(Fight.new(library.system, library)))
        return _Choice(library.system.name, "an empty fight", library.system.credit, begin)

    def _parties(self, library: Library) -> Iterator[_Choice]:
        about = "How it stands; a fight with it; its camp; its past fights."
        for name in library.names(["party"]):
            yield _Choice(
                name, library.system.name, about, partial(self.host.show_party, library, name)
            )
        recruit = partial(self._recruit, library)
        yield _Choice(
            "A new party…", library.system.name, "Name it, and pick or make its heroes.", recruit
        )

    def _tools(self) -> Iterator[_Choice]:
        about = "Foes, waves and a map, with the difficulty."
        yield _Choice("Build an encounter…", "", about, self._build)
        about = "Search, make and edit stat blocks and their parts."
        yield _Choice("The library…", "", about, self._show_library)
        about = "Add a published bestiary, or heroes from a character builder."
        yield _Choice("Import…", "", about, self._import)
        about = "House rules and who rolls are set inside a fight."
        yield _Choice("Theme and keys…", "", about, self._show_theme_and_keys)

    def _saves(self) -> Iterator[_Choice]:
        """Yield the saves, the latest first. Choosing one that cannot be read says why."""
        times = {}
        for path in fights_folder().glob("*.toml"):
            with suppress(OSError):
                times[path] = path.stat().st_mtime
        for path in sorted(times, key=times.__getitem__, reverse=True):
            title, detail = _describe_save(path, datetime.fromtimestamp(times[path]))
            resume = partial(self.host.open, partial(Session.open, path))
            yield _Choice(printable(title), detail, printable(str(path)), resume)


def _describe_save(path: Path, saved_at: datetime) -> tuple[str, str]:
    """Return a save's title, and a line with its time, its stage and its system."""
    try:
        head = read_head(path)
        system = system_named(head.system)
    except (SaveError, Refused):
        return path.stem, "cannot be read"
    title = head.title or "Fight"
    # A fork or a second playing shares its title, and differs in the number of its file.
    number = path.stem.rpartition("-")[2]
    if number.isdecimal() and number != "1":
        title = f"{title} {number}"
    reached = stage(head.round, finished=head.finished, camp=head.camp).lower()
    return title, f"{saved_at:%d %b %H:%M} · {reached} · {system.name}"


def _begin(encounter: Encounter, library: Library) -> Session:
    return Session.begin(encounter.fight(library, seeded(Random())))
