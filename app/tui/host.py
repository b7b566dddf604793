"""What a screen may ask of the app. No screen imports the app itself."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from fracas.app.home.preferences import Preferences
from fracas.app.playing.session import Session
from fracas.app.tui.keys import Keymap
from fracas.content.library import Library
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.system import System

if TYPE_CHECKING:
    from fracas.app.sharing.control import Sharing


class ScreenHost(Protocol):
    """The app, as its screens see it."""

    session: Session | None
    preferences: Preferences
    sharing: "Sharing | None"

    @property
    def has_spare_quit_key(self) -> bool:
        """Whether the second key for quitting is free."""

    def keys_of(self, screen: str, system: System | None = None) -> Keymap:
        """Return a screen's keymap, with the GM's own keys in it."""

    def remap(self, keymap: Keymap, action: str, key: str) -> None:
        """Give an action another key, or raise a Problem."""

    def prefer(self, **changes: object) -> None:
        """Change the GM's preferences, or show why they cannot be written down."""

    def say(self, text: str) -> None:
        """Show a line under the fight's command line."""

    def complain_once(self, problem: str) -> None:
        """Show a problem with one of the GM's files, unless it has been shown already."""

    def complain(self, problem: object) -> None:
        """Show a problem as a notification."""

    def pass_on_problems(self) -> None:
        """Show the open fight's new problems."""

    def open(self, opener: Callable[[], Session]) -> None:
        """Play the fight that `opener` returns, or show why it cannot be opened."""

    def share(self) -> None:
        """Serve the players' page if it is not served yet, and show its address."""

    def show_players(self, save: Path) -> None:
        """Have the players' screens follow the fight in this save."""

    def forecast(self, fight: Fight, depth: int | None = None) -> None:
        """Show a forecast of the fight."""

    def show_party(self, library: Library, name: str) -> None:
        """Show a party's screen."""

    def go_home(self) -> None:
        """Close the fight and show the start screen."""

    def leave(self, then: Callable[[], object]) -> None:
        """Call `then`, but ask first if that would lose work."""

    def quit(self) -> None:
        """End the program, but ask first if that would lose work."""

    def run_in_terminal(self, command: list[str]) -> None:
        """Lend the terminal to another program until it ends."""
