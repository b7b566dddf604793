"""The start screen: resume a fight, play a sample, or begin a new one."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from attrs import frozen
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from fracas.app.home import fights_folder, library_folder
from fracas.app.session import Session
from fracas.app.views.advice import hints
from fracas.app.views.text import fitted
from fracas.content.documents import ContentError
from fracas.content.encounters import Encounter, Plan, encounters
from fracas.content.library import Library
from fracas.rules.core.errors import Refused
from fracas.rules.core.questions import seeded
from fracas.rules.core.words import printable
from fracas.rules.systems import SYSTEMS, system_named
from fracas.saves.errors import SaveError
from fracas.saves.reading import read_head

if TYPE_CHECKING:
    from fracas.app.tui.app import Fracas

_RECENT = 5
_TITLE_WIDTH = 28


@frozen
class _Choice:
    title: str
    detail: str
    about: str
    open: Callable[[], Session]


class StartScreen(Screen[None]):
    app: "Fracas"

    def __init__(self) -> None:
        super().__init__()
        self._problems: list[ContentError] = []
        self._choices: dict[str, _Choice] = {}
        self._about = Static(classes="about")

    def compose(self) -> ComposeResult:
        libraries = [Library.of(name, library_folder()) for name in SYSTEMS]
        saves = list(_saves())
        groups = {
            "Resume": saves[:_RECENT],
            "Samples and your encounters": [choice for each in libraries for choice in self._encounters(each)],
            "New fight": [choice for each in libraries for choice in _new_fights(each)],
            "Earlier fights": saves[_RECENT:],
        }
        options = [option for title, choices in groups.items() for option in self._options(title, choices)]
        name = Text.assemble(("FRACAS", "bold"), ("  a combat tracker that knows the rules", "dim"))
        keys = hints([("↑ ↓", "choose"), ("Enter", "play"), ("Ctrl+Q", "quit")], 80)
        yield Vertical(Static(name, id="name"), OptionList(*options), self._about, Static(Text.assemble(" ", keys)))

    def on_mount(self) -> None:
        self.query_one(OptionList).action_first()
        for problem in dict.fromkeys(map(str, self._problems)):
            self.app.complain(problem)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._about.update(Text(self._choices[event.option_id or ""].about))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.app.open(self._choices[event.option_id or ""].open)

    def _options(self, title: str, choices: list[_Choice]) -> Iterator[Option]:
        if choices:
            yield Option(Text(title, "bold yellow"), disabled=True)
        for choice in choices:
            key = str(len(self._choices))
            self._choices[key] = choice
            yield Option(Text.assemble("  ", fitted(choice.title, _TITLE_WIDTH), " ", (choice.detail, "dim")), key)

    def _encounters(self, library: Library) -> Iterator[_Choice]:
        for each in encounters(library.system.id, library.folder, self._problems):
            yield _Choice(each.plan.title, library.system.name, each.plan.about, partial(_begin, each, library))


def _begin(encounter: Encounter, library: Library) -> Session:
    return Session.begin(encounter.fight(library, seeded(Random())))


def _new_fights(library: Library) -> Iterator[_Choice]:
    system = library.system
    for party in [*library.entries(["party"]), None]:
        plan = Plan(title="New fight", party=party.name if party else None)
        encounter = Encounter(party.path if party else Path(), system.id, plan)
        yield _Choice(
            f"With {party.name}" if party else "Empty", system.name, system.credit, partial(_begin, encounter, library)
        )


def _saves() -> Iterator[_Choice]:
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
            title, detail = head.title or path.stem, f"{when} · {stage} · {system_named(head.system).name}"
            # A fork or a second playing shares its title, and differs in the number of its file.
            if (number := path.stem.rpartition("-")[2]).isdecimal() and number != "1":
                title = f"{title} {number}"
        except (SaveError, Refused):
            title, detail = path.stem, "cannot be read"
        yield _Choice(printable(title), detail, printable(str(path)), partial(Session.open, path))
