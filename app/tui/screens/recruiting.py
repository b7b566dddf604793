"""Making a party, or changing who is in one."""

from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.keys import bindings
from fracas.app.tui.panes.browsing import CardPane
from fracas.app.tui.panes.field import Field
from fracas.app.tui.panes.key_hints import KeyHints
from fracas.app.tui.screens.form import entry_card, entry_form
from fracas.app.tui.screens.page import Rows
from fracas.app.views.text import wrapped
from fracas.content.catalogue import LibraryEntry, Party
from fracas.content.editing import entry_named, keep, table_of
from fracas.content.library import Library
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Problem, Refused
from fracas.rules.core.basics.words import fold

_NEW_HERO = 0
_SAVE = 1
_FIRST_HERO = 2
_STEPS = (
    "1. Give the party a name.",
    "2. Enter each hero from their character sheet, or tick those who are already in the list.",
    "3. Save the party. From then on it carries its wounds from one fight to the next.",
)


class RecruitingScreen(Dialog):
    """A party's name, above the library's heroes to take in or out."""

    DEFAULT_CSS = """
    RecruitingScreen { background: $background; }
    RecruitingScreen #naming, RecruitingScreen #heroes {
        border: round $foreground 35%;
        border-title-color: $text-accent;
        border-title-style: bold;
        padding: 0 1;
    }
    RecruitingScreen #naming:focus-within, RecruitingScreen #heroes:focus-within {
        border: round $accent;
    }
    RecruitingScreen #naming { height: 3; }
    RecruitingScreen #heroes { width: 2fr; min-width: 36; max-width: 56; }
    RecruitingScreen #heroes OptionList {
        background: transparent;
        text-wrap: nowrap;
        text-overflow: ellipsis;
    }
    RecruitingScreen #card { width: 3fr; padding: 0 1; }
    """
    BINDINGS = [
        *bindings("form", "save"),
        *bindings("library", "new"),
        Binding("down", "focus_list"),
        Binding("space", "choose"),
        Binding("e,у", "edit"),
        Binding("escape", "leave"),
    ]

    def __init__(self, library: Library, party: Party | None = None) -> None:
        """Make the screen. An existing party keeps its name, since its ledger goes by it."""
        super().__init__()
        self._library = library
        self._is_new = party is None
        self._chosen = list(party.heroes) if party else []
        self._as_given = list(self._chosen)
        self._heroes = list(dict.fromkeys([*self._chosen, *library.names(["hero"])]))
        self._problem = ""
        self._warned = False
        self._title = Field(
            party.name if party else "", "Type the party's name, then Enter", disabled=bool(party)
        )
        self._list = Rows()
        self._card = CardPane(self._paint_card, "card")
        self._keys = KeyHints()

    def compose(self) -> ComposeResult:
        naming = Vertical(self._title, id="naming")
        title = "A new party" if self._is_new else "The party"
        naming.border_title = Text(f"{title} · {self._library.system.name}")
        heroes = Vertical(self._list, id="heroes")
        heroes.border_title = "Heroes"
        yield naming
        yield Horizontal(heroes, self._card)
        yield self._keys

    def handlers(self) -> Handlers:
        return {"save": self._save, "new": self._make_hero}

    def on_mount(self) -> None:
        self._show(_NEW_HERO)
        self.set_focus(self._title if self._is_new else self._list)

    def _show(self, at: int) -> None:
        captions = [
            Text("+ Enter a new hero from paper…", "bold"),
            Text(f"✓ Save the party ({len(self._chosen)} in it)", "bold"),
        ]
        heroes = []
        for name in self._heroes:
            heroes.append(
                Text(f"[x] {name}", "bold") if name in self._chosen else Text(f"[ ] {name}")
            )
        # None draws a line between the two.
        self._list.set_options([*captions, None, *heroes])
        self._list.highlighted = at
        self._warned = False
        self.on_option_list_option_highlighted()

    @property
    def _hero(self) -> LibraryEntry | None:
        """The hero under the cursor, if it is on one that the library holds."""
        at = self._list.highlighted or 0
        if at < _FIRST_HERO:
            return None
        return entry_named(self._library, "hero", self._heroes[at - _FIRST_HERO])

    def on_option_list_option_highlighted(self) -> None:
        self._problem = ""
        self._repaint()

    def _repaint(self) -> None:
        hero = self._hero
        self._card.entitle(hero.name if hero else "Making a party")
        self._card.rewind()
        pairs = [("Enter", "in or out"), ("e", "edit")] if hero else [("Enter", "go on")]
        pairs += self.host.keys_of("library").hints({"new": "new hero"})
        pairs += self.host.keys_of("form").hints({"save": "save the party"})
        self._keys.show([*pairs, ("Esc", "cancel")])

    def _paint_card(self, width: int) -> list[Text]:
        lines = []
        if self._problem:
            lines += [*wrapped(Text(self._problem, "bold red"), width, rest=""), Text()]
        if hero := self._hero:
            return lines + entry_card(self._library, hero, width)
        for step in _STEPS:
            lines += wrapped(Text(step), width, rest="   ")
        lines += [Text(), Text("IN THE PARTY", "bold cyan")]
        lines += [Text(name, "bold") for name in self._chosen] or [Text("Nobody yet", "dim")]
        return lines

    def _complain(self, problem: object) -> None:
        self._problem = str(problem)
        self._repaint()

    def on_input_submitted(self) -> None:
        self.action_focus_list()

    def action_focus_list(self) -> None:
        """Go on from the name to the heroes."""
        self.set_focus(self._list)

    def on_option_list_option_selected(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        """Do what the row under the cursor says, or take its hero in or out."""
        at = self._list.highlighted or 0
        if at == _NEW_HERO:
            self._make_hero()
        elif at == _SAVE:
            self._save()
        else:
            self._toggle(self._heroes[at - _FIRST_HERO])
            self._show(at)

    def _toggle(self, name: str) -> None:
        if name in self._chosen:
            self._chosen.remove(name)
        else:
            self._chosen.append(name)

    def _make_hero(self) -> None:
        self.app.push_screen(entry_form(self._library, "hero", {}), self._recruit)

    def _recruit(self, hero: Any) -> None:
        if hero is not None:
            self._chosen = list(dict.fromkeys([*self._chosen, hero.name]))
            self._heroes = list(dict.fromkeys([*self._chosen, *self._heroes]))
            self._show(_NEW_HERO)
            self.action_focus_list()

    def action_edit(self) -> None:
        """Open the form of the hero under the cursor."""
        if hero := self._hero:
            try:
                form = entry_form(self._library, hero.kind, table_of(hero.value), hero.name)
            except Problem as problem:
                self._complain(problem)
            else:
                self.app.push_screen(form, partial(self._follow_edit, hero.name))

    def _follow_edit(self, old_name: str, hero: Any) -> None:
        if hero is not None:
            self._heroes = [hero.name if each == old_name else each for each in self._heroes]
            self._chosen = [hero.name if each == old_name else each for each in self._chosen]
            self._show(_FIRST_HERO + self._heroes.index(hero.name))

    def _save(self) -> None:
        try:
            party = self._named_party()
        except Refused as refusal:
            self.set_focus(self._title)
            self._complain(refusal)
            return
        try:
            if not party.heroes:
                raise Refused("Take at least one hero in.")
            keep(self._library, "party", party)
        except Problem as problem:
            self._complain(problem)
        else:
            self.host.go_home()
            self.host.show_party(self._library, party.name)

    def _named_party(self) -> Party:
        """Return the party as it stands. Raises Refused if its name will not do."""
        if not self._title.value.strip():
            raise Refused("Give the party a name.")
        party = fields.read(Party, {"name": self._title.value, "heroes": self._chosen})
        if self._is_new and fold(party.name) in map(fold, self._library.names(["party"])):
            raise Refused(f"There is already a party called {party.name}.")
        return party

    def action_leave(self) -> None:
        """Close, with one warning if the party has changed."""
        if self._chosen == self._as_given or self._warned:
            self.dismiss()
        else:
            self._warned = True
            legend = self.host.keys_of("form").legend(save="saves it")
            self._complain(f"The party is not saved. {legend} · Esc drops it")
