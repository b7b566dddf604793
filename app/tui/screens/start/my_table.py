"""How new fights begin: the GM's game, party and who rolls, and the menus that change them."""

from collections.abc import Callable
from functools import partial

from fracas.app.home.preferences import defaults_with_rollers, sides_that_roll
from fracas.app.tui.host import ScreenHost
from fracas.app.tui.screens.start.listing import Listing
from fracas.content.library import Library
from fracas.rules.core.basics.words import listed
from fracas.rules.core.state import FOES, PARTY

# The captions of a menu, each with what choosing it does.
Choices = dict[str, Callable[[], object]]

_NO_PARTY = "No party"
# By the sides that roll real dice.
_ROLLERS = {
    (): "Fracas rolls everything",
    (PARTY,): "The players roll their own",
    (FOES, PARTY): "The table rolls everything",
}


class MyTable:
    """The GM's usual choices. `changed` is called after each change."""

    def __init__(self, host: ScreenHost, listing: Listing, changed: Callable[[], object]) -> None:
        self._host = host
        self._listing = listing
        self._game = listing.game.system
        self._changed = changed

    @property
    def game(self) -> str:
        """The name of the GM's game, or "" until one is chosen."""
        if self._host.preferences.game != self._game.id:
            return ""
        return next(iter(self._listing.games))

    @property
    def party(self) -> str:
        """The GM's party, as its menu has it."""
        return self._listing.party or _NO_PARTY

    @property
    def who_rolls(self) -> str:
        """Who rolls, as its menu has it."""
        sides = tuple(sorted(sides_that_roll(self._host.preferences, self._game.id)))
        return _ROLLERS.get(sides, f"Real dice for {listed(sides, 'and')}")

    def captions(self) -> dict[str, str]:
        """Return the present choices in words, by the action that changes each."""
        return {
            "game": f"Game   {self.game or 'not chosen yet'}",
            "party": f"Party  {self._listing.party or 'none'}",
            "rollers": f"Dice   {self.who_rolls}",
        }

    def games(self) -> Choices:
        """Return the menu of games."""
        return {
            name: partial(self._choose_game, each) for name, each in self._listing.games.items()
        }

    def parties(self, recruit: Callable[[Library], object]) -> Choices:
        """Return the menu of the game's parties, the GM's own first."""
        library = self._listing.game
        own = [each.name for each in self._listing.own_parties(library)]
        choices: Choices = {}
        for name in [*own, *library.names(["party"])]:
            choices[name] = partial(self._prefer, game=self._game.id, party=name)
        choices["A new party…"] = partial(recruit, library)
        choices[_NO_PARTY] = partial(self._prefer, game=self._game.id, party="")
        return choices

    def rollers(self) -> Choices:
        """Return the menu of who rolls."""
        choices: Choices = {}
        for sides, caption in _ROLLERS.items():
            defaults = defaults_with_rollers(self._host.preferences, sides)
            choices[caption] = partial(self._prefer, defaults=defaults)
        return choices

    def _choose_game(self, library: Library) -> None:
        """Change the game. A party belongs to one game, so the newest of that one takes over."""
        own = self._listing.own_parties(library)
        if library is self._listing.game and self._listing.party:
            return
        self._host.prefer(game=library.system.id, party=own[0].name if own else "")
        self._changed()

    def _prefer(self, **changes: object) -> None:
        self._host.prefer(**changes)
        self._changed()
