"""The command palette: every command and key, by what it does."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, cast

from rich.text import Text
from textual.command import DiscoveryHit, Hit, Hits, Provider

if TYPE_CHECKING:
    from fracas.app.tui.screens.panes_screen import PanesScreen


class Palette(Provider):
    def _entries(self) -> Iterator[tuple[str, str, Callable[[], None]]]:
        screen = cast("PanesScreen", self.screen)
        for action in screen.keymap.actions.values():
            verb = screen.fight.system.verbs.get(action.id)
            title = f"{verb.topic}: {action.id}" if verb else f"Screen: {action.help}"
            key = f"Key {action.caption}. " if action.key else ""
            yield title, key + (action.help if verb else ""), partial(_act, screen, action.id)

    async def discover(self) -> Hits:
        for title, about, run in self._entries():
            yield DiscoveryHit(Text(title), run, title, _plain(about))

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for title, about, run in self._entries():
            if score := matcher.match(title) or 0.1 * (query.casefold() in about.casefold()):
                yield Hit(score, Text(title), run, title, _plain(about))


def _act(screen: "PanesScreen", action: str) -> None:
    screen.act(action)
    screen.console.advise()


def _plain(about: str) -> str:
    """The palette reads help as markup."""
    return about.replace("[", "(").replace("]", ")")
