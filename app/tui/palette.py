"""The command palette: every offer, command and key, by what it does."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol, cast

from rich.text import Text
from textual.command import DiscoveryHit, Hit, Hits, Provider

from fracas.app.tui.keys import Keymap
from fracas.rules.core.display import Offer
from fracas.rules.core.history.fight import Fight

# A match in the help alone ranks below any match in a title.
_HELP_SCORE = 0.1


class PaletteHost(Protocol):
    """The screen whose actions the palette lists."""

    fight: Fight
    keymap: Keymap
    offers: list[Offer]

    def take_from_palette(self, offer: Offer) -> None:
        """Take the offer that was chosen."""

    def act_from_palette(self, action: str) -> None:
        """Carry out the action that was chosen."""


class Palette(Provider):
    """The source of the palette's results."""

    async def discover(self) -> Hits:
        for title, about, run in self._choices():
            yield DiscoveryHit(Text(title), run, title, _without_markup(about))

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for title, about, run in self._choices():
            score = matcher.match(title)
            if not score and query.casefold() in about.casefold():
                score = _HELP_SCORE
            if score:
                yield Hit(score, Text(title), run, title, _without_markup(about))

    def _choices(self) -> Iterator[tuple[str, str, Callable[[], None]]]:
        """Yield each offer's and action's title, its help, and the function that runs it."""
        host = cast(PaletteHost, self.screen)
        for offer in host.offers:
            title = ": ".join(filter(None, ["Offer", offer.topic, offer.label]))
            yield title, "", partial(host.take_from_palette, offer)
        for action in host.keymap.actions.values():
            verb = host.fight.system.verbs.get(action.id)
            key = f"Key {action.caption}. " if action.key else ""
            run = partial(host.act_from_palette, action.id)
            if verb:
                yield f"{verb.topic}: {action.id}", key + action.help, run
            else:
                yield f"Screen: {action.help}", key, run


def _without_markup(about: str) -> str:
    """Return help without square brackets, which the palette would read as markup."""
    return about.replace("[", "(").replace("]", ")")
