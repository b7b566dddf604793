"""The app: which screen is up, and which fight is open."""

from collections.abc import Callable, Collection
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from rich.text import Text
from textual.binding import Binding
from textual.events import Event, Key, Paste

from fracas.app.home.preferences import (
    Preferences,
    change_preferences,
    preferences_path,
    read_preferences,
)
from fracas.app.playing.following import Spotlight
from fracas.app.playing.habits import is_own_party, remember_choices
from fracas.app.playing.session import Session
from fracas.app.tui.actions import SCREENS
from fracas.app.tui.base_app import BaseApp
from fracas.app.tui.host import ScreenHost
from fracas.app.tui.keys import SPARE_QUIT_KEY, Keymap
from fracas.app.tui.screens.fight import FightScreen
from fracas.app.tui.type_ahead import TypeAhead
from fracas.content.files.documents import ContentError
from fracas.content.library import Library
from fracas.rules.core.basics.errors import Problem, Refused
from fracas.rules.core.basics.words import advice, printable
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.state import State
from fracas.rules.core.system import System
from fracas.saves.errors import Damaged, SaveError

if TYPE_CHECKING:
    from fracas.app.sharing.control import Sharing


@runtime_checkable
class HoldsWork(Protocol):
    """A screen with work that is not saved as it goes, which asks before it is left."""

    def leave(self, then: Callable[[], object]) -> None:
        """Call `then`, but ask first if that would lose work."""


class Fracas(BaseApp):
    """The GM's app. It holds the open fight and the settings, and is its screens' `ScreenHost`."""

    TITLE = "Fracas"
    CSS_PATH = "fracas.tcss"
    # Notices stay clear of the command line, and of the choices under it.
    CSS = "ToastRack { dock: top; align: right top; }"
    BINDINGS = [
        Binding("ctrl+q,ctrl+й", "quit", "Quit", show=False, priority=True),
        Binding(SPARE_QUIT_KEY, "spare_quit", "Quit", show=False, priority=True),
    ]

    def __init__(self, opening: "Callable[[Fracas], object] | None" = None) -> None:
        """Make the app. `opening` puts up the first screen, in place of the start screen."""
        super().__init__()
        self.session: Session | None = None
        self.sharing: Sharing | None = None
        self._spotlight = Spotlight()
        self._as_opened: State | None = None
        self.preferences = Preferences()
        self.animation_level = "none"
        self._opening = opening or Fracas.go_home
        self._keymaps: dict[tuple[str, System | None], Keymap] = {}
        self._problems_shown: set[str] = set()
        self.type_ahead = TypeAhead(self, super().on_event)

    @classmethod
    def playing(cls, session: Session) -> "Fracas":
        """Return an app that opens on this fight."""
        return cls(lambda app: app.play(session))

    async def on_event(self, event: Event) -> None:
        """Make each key and paste from the terminal wait for its turn."""
        if isinstance(event, Key | Paste) and not event.is_forwarded:
            self.type_ahead.add(event)
        else:
            await super().on_event(event)

    def on_mount(self) -> None:
        self._read_preferences()
        self._apply_theme()
        self._check_keys()
        self.watch(self, "theme", self._remember_theme, init=False)
        self._opening(self)

    def _read_preferences(self) -> None:
        try:
            self.preferences = read_preferences()
        except ContentError as unreadable:
            self.complain_once(str(unreadable))
        for problem in self.preferences.problems:
            self.complain_once(problem)

    def _apply_theme(self) -> None:
        theme = self.preferences.theme
        if theme in self.available_themes:
            self.theme = theme
        elif theme:
            self._complain_of_unknown("theme", theme, self.available_themes)

    def _check_keys(self) -> None:
        """Show what is wrong with the GM's keys. A fight's are checked once it has a system."""
        for screen in self.preferences.keys:
            if screen not in SCREENS:
                self._complain_of_unknown("screen", screen, SCREENS)
            elif screen != "fight":
                self.keys_of(screen)

    def _complain_of_unknown(self, what: str, name: str, known: Collection[str]) -> None:
        problem = f"There is no {what} called “{name}”.{advice(name, known)}"
        self.complain_once(f"{preferences_path()}: {problem}")

    def complain_once(self, problem: str) -> None:
        """Show a problem with one of the GM's files, unless it has been shown already."""
        if problem not in self._problems_shown:
            self.complain(problem)
            self._problems_shown.add(problem)

    def pass_on_problems(self) -> None:
        """Show what the open fight has to tell of its file, its library and its party."""
        if self.session:
            for problem in self.session.fresh_problems():
                if problem not in self._problems_shown:
                    self.complain(problem)

    def keys_of(self, screen: str, system: System | None = None) -> Keymap:
        """Return a screen's keymap, with the GM's own keys in it."""
        if (screen, system) not in self._keymaps:
            keymap = Keymap(screen, system)
            self._keymaps[screen, system] = keymap
            if chosen := self.preferences.keys.get(screen):
                for problem in keymap.remap(chosen):
                    self.complain_once(f"{preferences_path()}: {problem}")
                self.update_keymap(keymap.overrides)
        return self._keymaps[screen, system]

    def remap(self, keymap: Keymap, action: str, key: str) -> None:
        """Give an action another key. Raises a Problem if it cannot be had or written down."""
        problems = keymap.remap({action: key})
        if problems:
            raise Refused(problems[0])
        self.update_keymap(keymap.overrides)
        # Other systems' fights share these keys, so their keymaps must be made again.
        for name, other in list(self._keymaps.items()):
            if other.screen == keymap.screen and other is not keymap:
                del self._keymaps[name]
        chosen = {**self.preferences.keys.get(keymap.screen, {}), action: key}
        self.preferences = change_preferences(keys={**self.preferences.keys, keymap.screen: chosen})

    def _remember_theme(self, theme: str) -> None:
        self.prefer(theme=theme)

    def prefer(self, **changes: object) -> None:
        """Change the GM's preferences, or show why they cannot be written down."""
        if all(getattr(self.preferences, name) == value for name, value in changes.items()):
            return
        try:
            self.preferences = change_preferences(**changes)
        except ContentError as problem:
            self.complain_once(str(problem))

    def forecast(self, fight: Fight, depth: int | None = None) -> None:
        """Show a forecast from the step at `depth`, or else from the present."""
        from fracas.app.tui.screens.forecast import ForecastScreen

        if depth is None:
            depth = len(fight.history.line)
        try:
            self.push_screen(ForecastScreen(fight, depth))
        except Refused as refusal:
            self.complain(refusal)

    def show_party(self, library: Library, name: str) -> None:
        """Show a party's screen, or why it cannot be shown."""
        from fracas.app.tui.screens.party import PartyScreen

        try:
            self.push_screen(PartyScreen(library, name))
        except Problem as problem:
            self.complain(problem)
            return
        if not self.preferences.party and is_own_party(library, name):
            self.prefer(game=library.system.id, party=name)

    def play(self, session: Session) -> None:
        """Close whatever is open, and show this fight."""
        self._clear()
        self.session = session
        self._as_opened = session.fight.state
        self.push_screen(FightScreen(session))
        self.show_players(session.file.path)

    def show_players(self, save: Path) -> None:
        """Have the players' screens follow the fight in this save."""
        self._spotlight.turn_to(save)
        if self.sharing:
            self.sharing.follow(save)

    def share(self) -> None:
        """Serve the players' page if it is not served yet, and show its address."""
        from fracas.app.sharing.control import Sharing
        from fracas.app.tui.screens.share import ShareScreen

        if self.session is None:
            return
        self.sharing = self.sharing or Sharing(self._show_news_of_sharing)
        self.sharing.follow(self.session.file.path)
        if not self.sharing.is_on:
            self.sharing.start()
        self.push_screen(ShareScreen(self.sharing))

    def _show_news_of_sharing(self) -> None:
        from fracas.app.tui.screens.share import ShareScreen

        for screen in self.screen_stack:
            if isinstance(screen, FightScreen):
                screen.headline.repaint()
            elif isinstance(screen, ShareScreen):
                screen.show_news()

    async def on_unmount(self) -> None:
        if self.sharing:
            await self.sharing.close()

    def open(self, opener: Callable[[], Session]) -> None:
        """Play the fight that `opener` returns, or show why it cannot be opened."""
        try:
            self.play(opener())
        except Damaged as damage:
            self.offer_recovery(damage.path)
        except Problem as problem:
            self.complain(problem)

    def offer_recovery(self, path: Path) -> None:
        """Offer to play on from what can be read of a damaged save."""
        from fracas.app.tui.screens.recovery import RecoveryScreen
        from fracas.saves.salvage import salvage

        try:
            self.push_screen(RecoveryScreen(path, salvage(path)))
        except SaveError as problem:
            self.complain(problem)

    def go_home(self) -> None:
        """Close whatever is open, and show the start screen."""
        from fracas.app.tui.screens.start import StartScreen  # Opening a fight does without it.

        self._clear()
        self.push_screen(StartScreen())

    def leave(self, then: Callable[[], object]) -> None:
        """Call `then`, but ask first if that would lose a draft or an unsaved fight."""
        for screen in self.screen_stack:
            if isinstance(screen, HoldsWork):
                screen.leave(then)
                return
        if self.session and (self.session.trouble or not self.session.file.is_current()):
            self.session.save()
        if not (self.session and self.session.trouble):
            then()
            return
        from fracas.app.tui.screens.unsaved import UnsavedScreen

        if not isinstance(self.screen, UnsavedScreen):
            self.push_screen(UnsavedScreen(self.session.trouble, then))

    def put_away(self) -> None:
        """Close the open fight's file, and remember its party and who rolled for the next."""
        if self.session is None:
            return
        self.session.close()
        self._spotlight.release()
        if self._as_opened:
            # The fight is safe, and the screen may be gone, so a failure is not worth a notice.
            with suppress(ContentError):
                self.preferences = (
                    remember_choices(self.session, self._as_opened) or self.preferences
                )
            self._as_opened = None

    def say(self, text: str) -> None:
        """Show a line under the fight's command line, where it covers nothing."""
        for screen in self.screen_stack:
            if isinstance(screen, FightScreen):
                screen.console.say(printable(text), "")

    def run_in_terminal(self, command: list[str]) -> None:
        """Lend the terminal to another program until it ends."""
        import subprocess

        with nullcontext() if self.is_headless else self.suspend():
            subprocess.run(command, check=False)

    def complain(self, problem: object) -> None:
        """Show a problem as a notification."""
        self.notify(str(problem), severity="error", markup=False, timeout=12)

    @property
    def has_spare_quit_key(self) -> bool:
        """Whether the second key for quitting is free: the GM may have given it to an action."""
        for chosen in self.preferences.keys.values():
            if SPARE_QUIT_KEY in map(str.casefold, chosen.values()):
                return False
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "spare_quit" or self.has_spare_quit_key

    async def action_quit(self) -> None:
        self.quit()

    def action_spare_quit(self) -> None:
        """Quit by the second key."""
        self.quit()

    def quit(self) -> None:
        """End the program, unless that would lose work unawares."""
        self.leave(self._exit_with_notices)

    def _exit_with_notices(self) -> None:
        """Exit, and print what the last save had to tell, since no screen is left to show it."""
        notices = self.session.fresh_problems() if self.session else []
        self.exit(message=Text("\n".join(map(printable, notices))) if notices else None)

    def _clear(self) -> None:
        """Close the fight and every screen."""
        self.pass_on_problems()
        self.put_away()
        self.session = None
        while len(self.screen_stack) > 1:
            self.pop_screen()


if TYPE_CHECKING:
    # Screens reach the app through a cast, so this line has mypy check that the cast is sound.
    _HOST: type[ScreenHost] = Fracas
