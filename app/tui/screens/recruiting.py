"""Making a party, or changing who is in one."""

from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import OptionList, Static

from fracas.app.tui.dialog import Dialog
from fracas.app.tui.panes.field import Field
from fracas.app.tui.screens.form import entry_form
from fracas.content.catalogue import Party
from fracas.content.editing import keep
from fracas.content.library import Library
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Problem, Refused
from fracas.rules.core.basics.words import fold

_ACTIONS = ("Make a new hero…", "Save the party")


class RecruitingScreen(Dialog):
    """A party's name, above the library's heroes to take in or out."""

    def __init__(self, library: Library, party: Party | None = None) -> None:
        """Make the screen. An existing party keeps its name, since its ledger goes by it."""
        super().__init__()
        self._library = library
        self._is_new = party is None
        self._chosen = list(party.heroes) if party else []
        self._heroes = list(dict.fromkeys([*self._chosen, *library.names(["hero"])]))
        self._title = Field(
            party.name if party else "", "The party's name, then Enter", disabled=bool(party)
        )
        self._list = OptionList()
        self._about = Static(classes="about")

    def compose(self) -> ComposeResult:
        title = f"{'A new party' if self._is_new else 'The party'} · {self._library.system.name}"
        yield self.framed(
            Vertical(self._title, self._list, self._about), title, "Enter takes a hero in or out"
        )

    def on_mount(self) -> None:
        self._show(0)
        self.set_focus(self._title if self._is_new else self._list)

    def on_input_submitted(self) -> None:
        self.set_focus(self._list)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        at = event.option_index
        if at == 0:
            self.app.push_screen(entry_form(self._library, "hero", {}), self._recruit)
        elif at == 1:
            self._save()
        else:
            self._toggle(self._heroes[at - len(_ACTIONS)])
            self._show(at)

    def _toggle(self, name: str) -> None:
        if name in self._chosen:
            self._chosen = [each for each in self._chosen if each != name]
        else:
            self._chosen.append(name)

    def _recruit(self, hero: Any) -> None:
        if hero is not None:
            self._heroes = list(dict.fromkeys([hero.name, *self._heroes]))
            self._chosen = list(dict.fromkeys([*self._chosen, hero.name]))
            self._show(0)

    def _show(self, at: int) -> None:
        captions = [Text(action, "bold") for action in _ACTIONS]
        for name in self._heroes:
            box = "[x]" if name in self._chosen else "[ ]"
            captions.append(Text(f"{box} {name}"))
        self._list.set_options(captions)
        self._list.highlighted = at

    def _save(self) -> None:
        try:
            party = fields.read(Party, {"name": self._title.value, "heroes": self._chosen})
            if self._is_new and fold(party.name) in map(fold, self._library.names(["party"])):
                raise Refused(
                    f"There is already a party called {party.name}. Tab goes back to the name."
                )
            if not party.heroes:
                raise Refused("Take at least one hero in.")
            keep(self._library, "party", party)
        except Problem as problem:
            self._about.update(Text(str(problem), "bold red"))
        else:
            self.host.go_home()
            self.host.show_party(self._library, party.name)
