"""The menu of the fights that may follow one, all for the same party."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from attrs import evolve

from fracas.app.playing import next_fight
from fracas.app.tui.base_screen import BaseScreen
from fracas.app.tui.screens.menu import Menu
from fracas.content.encounters import Encounter, encounters
from fracas.content.library import Library
from fracas.rules.systems import sound_systems


class NextFights:
    """Begins, or offers, the party's next fight."""

    def __init__(self, screen: BaseScreen, library: Library, party: str) -> None:
        self._app = screen.app
        self._host = screen.host
        self._library = library
        self._party = party

    def begin(self, encounter: Encounter | None) -> None:
        """Leave this fight for that encounter, or with None for one with no foes."""
        opener = partial(next_fight.begin, self._library, self._party, encounter)
        self._host.leave(partial(self._host.open, opener))

    def offer(self) -> None:
        """Show the party's own encounters, and the other ways to a fight."""
        prepared = next_fight.prepared(self._library, self._party)
        choices = _by_title(prepared, self.begin)
        choices["A new fight, with no foes yet"] = partial(self.begin, None)
        # An encounter could not be opened without its game's file, which a fight can outlive.
        if self._library.system in sound_systems():
            choices["Build an encounter…"] = partial(self._host.leave, self._build)
        every = encounters(self._library.system.id, self._library.folder, [])
        others = [each for each in every if each not in prepared]
        if self._party and others:
            menu = partial(Menu, f"With {self._party}", _by_title(others, self._begin_with_party))
            choices["Another encounter, with this party…"] = lambda: self._app.push_screen(menu())
        self._app.push_screen(Menu("The next fight", choices))

    def _begin_with_party(self, encounter: Encounter) -> None:
        """Play a sample, or another party's encounter, as one of this party's own."""
        plan = encounter.plan
        if plan.party != self._party:
            plan = evolve(plan, party=self._party, without=(), each_hero=(), hero_cells=())
        # Without its path it is no sample, and so it counts for the party.
        self.begin(evolve(encounter, path=Path(), plan=plan))

    def _build(self) -> None:
        from fracas.app.tui.screens.builder.screen import BuilderScreen

        self._host.go_home()
        self._app.push_screen(BuilderScreen(game=self._library.system.id, party=self._party))


def _by_title(
    found: list[Encounter], begin: Callable[[Encounter], None]
) -> dict[str, Callable[[], object]]:
    choices: dict[str, Callable[[], object]] = {}
    for each in found:
        caption = each.plan.title
        if caption in choices:
            caption += f" ({each.path.name})"
        choices[caption] = partial(begin, each)
    return choices
