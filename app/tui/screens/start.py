"""The start screen: resume a fight, play an encounter, or prepare the next."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from fracas.app.home import fights_folder, library_folder
from fracas.app.session import Session
from fracas.app.views.advice import hints
from fracas.app.views.text import fitted
from fracas.content.documents import ContentError
from fracas.content.encounters import Encounter, encounters
from fracas.content.library import Library
from fracas.rules.core.errors import Refused
from fracas.rules.core.fight import Fight
from fracas.rules.core.frozen import frozen
from fracas.rules.core.questions import seeded
from fracas.rules.core.words import printable
from fracas.rules.systems import SYSTEMS, system_named
from fracas.saves.errors import SaveError
from fracas.saves.reading import read_head

if TYPE_CHECKING:
    from fracas.app.tui.app import Fracas

_RECENT = 4
_TITLE_WIDTH = 28
_KEYS = [
    ("Enter", "open"),
    ("b", "build an encounter"),
    ("e", "edit it"),
    ("p", "parties"),
    ("l", "library"),
    ("Ctrl+Q", "quit"),
]


@frozen
class _Choice:
    title: str
    detail: str
    about: str
    open: Callable[[], object]
    encounter: Encounter | None = None


class StartScreen(Screen[None]):
    app: "Fracas"
    BINDINGS = [
        Binding("b,и", "show('builder', 'BuilderScreen')"),
        Binding("l,д", "show('library', 'LibraryScreen')"),
        Binding("e,у", "edit"),
        Binding("p,з", "jump('Parties')"),
        Binding("n,т", "jump('New fight')"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._problems: list[ContentError] = []
        self._choices: dict[str, _Choice] = {}
        self._list = OptionList()
        self._about = Static(classes="about")

    def compose(self) -> ComposeResult:
        name = Text.assemble(("FRACAS", "bold"), ("  a combat tracker that knows the rules", "dim"))
        yield Vertical(Static(name, id="name"), self._list, self._about, Static(hints(_KEYS, 100)))

    def on_screen_resume(self) -> None:
        """Whatever was on top may have added to the library."""
        libraries = [Library.of(name, library_folder()) for name in SYSTEMS]
        saves, known = list(self._saves()), set(map(str, self._problems))
        prepared = [choice for each in libraries for choice in self._encounters(each)]
        groups = {
            "Resume": saves[:_RECENT],
            "Your encounters": [each for each in prepared if each.encounter and not each.encounter.is_sample],
            "Samples": [each for each in prepared if each.encounter and each.encounter.is_sample],
            "New fight": [self._empty_fight(each) for each in libraries],
            "Parties": [choice for each in libraries for choice in self._parties(each)],
            "Prepare": list(self._tools()),
            "Earlier fights": saves[_RECENT:],
        }
        at, self._choices = self._list.highlighted, {}
        self._list.set_options(
            [option for title, choices in groups.items() for option in self._options(title, choices)]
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

    def action_show(self, module: str, screen: str, *arguments: object) -> None:
        # Each is imported only when it is wanted, to keep the start quick.
        self.app.push_screen(getattr(import_module(f"{__package__}.{module}"), screen)(*arguments))

    def action_edit(self) -> None:
        option = self._list.highlighted_option
        if (choice := self._choices.get(option.id or "") if option else None) and choice.encounter:
            self.action_show("builder", "BuilderScreen", choice.encounter)
        else:
            self._about.update("Choose an encounter to edit, or press b to build a new one.")

    def action_jump(self, group: str) -> None:
        self._list.highlighted = self._list.get_option_index(group) + 1
        self._list.scroll_to_highlight(top=True)

    def _options(self, title: str, choices: list[_Choice]) -> Iterator[Option]:
        if choices:
            yield Option(Text(title, "bold yellow"), title, disabled=True)
        for choice in choices:
            key = str(len(self._choices))
            self._choices[key] = choice
            yield Option(Text.assemble("  ", fitted(choice.title, _TITLE_WIDTH), " ", (choice.detail, "dim")), key)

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
            yield _Choice(name, library.system.name, about, partial(self.app.show_party, library, name))
        recruit = partial(self.action_show, "recruiting", "RecruitingScreen", library)
        yield _Choice("A new party…", library.system.name, "Name it, and pick or make its heroes.", recruit)

    def _tools(self) -> Iterator[_Choice]:
        for title, about, module, screen in (
            ("Build an encounter…", "A party, foes, waves and a map, with its difficulty.", "builder", "BuilderScreen"),
            (
                "The library…",
                "Search, make and edit monsters, heroes, weapons and abilities.",
                "library",
                "LibraryScreen",
            ),
            ("Import…", "Add a published bestiary, or heroes from a character builder.", "importing", "ImportScreen"),
        ):
            yield _Choice(title, "", about, partial(self.action_show, module, screen))

    def _saves(self) -> Iterator[_Choice]:
        """The latest first. One that cannot be read is still listed: choosing it says why."""
        times = {}
        for path in fights_folder().glob("*.toml"):
            with suppress(OSError):
                times[path] = path.stat().st_mtime
        for path in sorted(times, key=times.__getitem__, reverse=True):
            try:
                head = read_head(path)
                stage = "finished" if head.finished else f"round {head.round}" if head.round else "not started"
                when = f"{datetime.fromtimestamp(times[path]):%d %b %H:%M}"
                title, detail = head.title or "Fight", f"{when} · {stage} · {system_named(head.system).name}"
                # A fork or a second playing shares its title, and differs in the number of its file.
                if (number := path.stem.rpartition("-")[2]).isdecimal() and number != "1":
                    title = f"{title} {number}"
            except (SaveError, Refused):
                title, detail = path.stem, "cannot be read"
            yield _Choice(
                printable(title), detail, printable(str(path)), partial(self.app.open, partial(Session.open, path))
            )


def _begin(encounter: Encounter, library: Library) -> Session:
    return Session.begin(encounter.fight(library, seeded(Random())))
