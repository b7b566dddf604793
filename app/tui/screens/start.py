"""The start screen: resume a fight, play an encounter, or prepare the next."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from fracas.app.home.folders import fights_folder, library_folder
from fracas.app.playing.session import Session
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

if TYPE_CHECKING:
    from fracas.app.tui.app import Fracas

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
    title: str
    detail: str
    about: str
    open: Callable[[], object]
    encounter: Encounter | None = None


class StartScreen(Screen[None]):
    app: "Fracas"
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

    def on_screen_resume(self) -> None:
        """Whatever was on top may have added to the library."""
        quit_keys = (
            f"Ctrl+Q or {SPARE_QUIT_KEY.upper()}" if self.app.has_spare_quit_key else "Ctrl+Q"
        )
        keys = [("Enter", "open"), *self.app.keys_of("start").hints(_HINTS), (quit_keys, "quit")]
        self._keys.update(hints(keys, 100))
        libraries = [Library.of(name, library_folder()) for name in SYSTEMS]
        saves, known = list(self._saves()), set(map(str, self._problems))
        prepared = [choice for each in libraries for choice in self._encounters(each)]
        groups = {
            "Resume": saves[:_RECENT],
            "Your encounters": [
                each for each in prepared if each.encounter and not each.encounter.is_sample
            ],
            "Samples": [each for each in prepared if each.encounter and each.encounter.is_sample],
            "New fight": [self._empty_fight(each) for each in libraries],
            "Parties": [choice for each in libraries for choice in self._parties(each)],
            "Prepare": list(self._tools()),
            "Earlier fights": saves[_RECENT:],
        }
        at, self._choices = self._list.highlighted, {}
        self._list.set_options(
            [
                option
                for title, choices in groups.items()
                for option in self._options(title, choices)
            ]
        )
        self._list.highlighted = 1 if at is None else at
        self._problems += [problem for each in libraries for problem in each.problems]
        for problem in dict.fromkeys(map(str, self._problems)).keys() - known:
            self.app.complain(problem)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if choice := self._choices.get(event.option_id or ""):
            self._about.update(Text(choice.about))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choices[event.option_id or ""].open()

    # Each screen is imported only when it is wanted, to keep the start quick.

    def action_build(self, encounter: Encounter | None = None) -> None:
        from fracas.app.tui.builder.screen import BuilderScreen

        self.app.push_screen(BuilderScreen(encounter))

    def action_library(self) -> None:
        from fracas.app.tui.screens.library import LibraryScreen

        self.app.push_screen(LibraryScreen())

    def action_keys(self) -> None:
        from fracas.app.tui.screens.menu import Menu
        from fracas.app.tui.screens.remapping import keys_menu

        def keys() -> None:
            self.app.push_screen(keys_menu(self.app, map(system_named, SYSTEMS)))

        self.app.push_screen(
            Menu("For every fight", {"Theme…": self.app.search_themes, "Keys…": keys})
        )

    def _import(self) -> None:
        from fracas.app.tui.screens.importing import ImportScreen

        self.app.push_screen(ImportScreen())

    def _recruit(self, library: Library) -> None:
        from fracas.app.tui.screens.recruiting import RecruitingScreen

        self.app.push_screen(RecruitingScreen(library))

    def action_edit(self) -> None:
        option = self._list.highlighted_option
        if (choice := self._choices.get(option.id or "") if option else None) and choice.encounter:
            self.action_build(choice.encounter)
        else:
            self._about.update("Choose an encounter to edit first.")

    def action_jump(self, group: str) -> None:
        self._list.highlighted = self._list.get_option_index(group) + 1
        self._list.scroll_to_highlight(top=True)

    def _options(self, title: str, choices: list[_Choice]) -> Iterator[Option]:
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
            begin = partial(self.app.open, partial(_begin, each, library))
            yield _Choice(each.plan.title, library.system.name, each.plan.about, begin, each)

    def _empty_fight(self, library: Library) -> _Choice:
        begin = partial(self.app.open, lambda: Session.begin(Fight.new(library.system, library)))
        return _Choice(library.system.name, "an empty fight", library.system.credit, begin)

    def _parties(self, library: Library) -> Iterator[_Choice]:
        about = "How it stands; a fight with it; its camp; its past fights."
        for name in library.names(["party"]):
            yield _Choice(
                name, library.system.name, about, partial(self.app.show_party, library, name)
            )
        recruit = partial(self._recruit, library)
        yield _Choice(
            "A new party…", library.system.name, "Name it, and pick or make its heroes.", recruit
        )

    def _tools(self) -> Iterator[_Choice]:
        yield _Choice(
            "Build an encounter…",
            "",
            "Foes, waves and a map, with the difficulty.",
            self.action_build,
        )
        yield _Choice(
            "The library…",
            "",
            "Search, make and edit stat blocks and their parts.",
            self.action_library,
        )
        yield _Choice(
            "Import…",
            "",
            "Add a published bestiary, or heroes from a character builder.",
            self._import,
        )
        yield _Choice(
            "Theme and keys…",
            "",
            "House rules and who rolls are set inside a fight.",
            self.action_keys,
        )

    def _saves(self) -> Iterator[_Choice]:
        """The latest first. One that cannot be read is still listed: choosing it says why."""
        times = {}
        for path in fights_folder().glob("*.toml"):
            with suppress(OSError):
                times[path] = path.stat().st_mtime
        for path in sorted(times, key=times.__getitem__, reverse=True):
            try:
                head = read_head(path)
                reached = stage(head.round, finished=head.finished, camp=head.camp).lower()
                when = f"{datetime.fromtimestamp(times[path]):%d %b %H:%M}"
                title, detail = (
                    head.title or "Fight",
                    f"{when} · {reached} · {system_named(head.system).name}",
                )
                # A fork or a second playing shares its title, and differs in the number of its file.
                if (number := path.stem.rpartition("-")[2]).isdecimal() and number != "1":
                    title = f"{title} {number}"
            except (SaveError, Refused):
                title, detail = path.stem, "cannot be read"
            yield _Choice(
                printable(title),
                detail,
                printable(str(path)),
                partial(self.app.open, partial(Session.open, path)),
            )


def _begin(encounter: Encounter, library: Library) -> Session:
    return Session.begin(encounter.fight(library, seeded(Random())))
