"""The app: which screen is up, and which fight is open."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Protocol, runtime_checkable

from rich.text import Text
from textual.app import App
from textual.binding import Binding
from textual.events import Event, Key, Paste

from fracas.app.home.preferences import (
    Preferences,
    change_preferences,
    preferences_path,
    read_preferences,
)
from fracas.app.playing.session import Session
from fracas.app.tui.actions import SCREENS
from fracas.app.tui.keys import SPARE_QUIT_KEY, Keymap
from fracas.app.tui.screens.fight import FightScreen
from fracas.app.tui.type_ahead import TypeAhead
from fracas.content.files.documents import ContentError
from fracas.content.library import Library
from fracas.rules.core.basics.errors import Problem, Refused
from fracas.rules.core.basics.words import advice, printable
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.system import System
from fracas.saves.errors import Damaged, SaveError


@runtime_checkable
class HoldsWork(Protocol):
    """A screen with work that is not saved as it goes, which asks before it is left."""

    def leave(self, then: Callable[[], object]) -> None: ...


class Fracas(App[None]):
    TITLE = "Fracas"
    CSS_PATH = "fracas.tcss"
    BINDINGS = [
        Binding("ctrl+q,ctrl+й", "quit", "Quit", show=False, priority=True),
        Binding(SPARE_QUIT_KEY, "spare_quit", "Quit", show=False, priority=True),
    ]

    def __init__(self, opening: "Callable[[Fracas], object] | None" = None) -> None:
        """`opening` puts up the first screen, in place of the start screen."""
        super().__init__()
        self.session: Session | None = None
        self.preferences = Preferences()
        self.animation_level = "none"
        self._opening = opening or Fracas.go_home
        self._keymaps: dict[tuple[str, System | None], Keymap] = {}
        self._settings_problems: set[str] = set()
        self.type_ahead = TypeAhead(self, super().on_event)

    @classmethod
    def playing(cls, session: Session) -> "Fracas":
        return cls(lambda app: app.play(session))

    async def on_event(self, event: Event) -> None:
        """Makes each key and paste from the terminal wait for its turn."""
        if isinstance(event, Key | Paste) and not event.is_forwarded:
            self.type_ahead.add(event)
        else:
            await super().on_event(event)

    def on_mount(self) -> None:
        try:
            self.preferences = read_preferences()
        except ContentError as unreadable:
            self._complain_of_settings(str(unreadable))
        for problem in self.preferences.problems:
            self._complain_of_settings(problem)
        if self.preferences.theme in self.available_themes:
            self.theme = self.preferences.theme
        elif theme := self.preferences.theme:
            self._complain_of_settings(
                f"{preferences_path()}: There is no theme called “{theme}”.{advice(theme, self.available_themes)}"
            )
        for screen in self.preferences.keys:
            if screen not in SCREENS:
                self._complain_of_settings(
                    f"{preferences_path()}: There is no screen called “{screen}”.{advice(screen, SCREENS)}"
                )
            elif screen != "fight":
                self.keys_of(screen)
        self.watch(self, "theme", self._remember_theme, init=False)
        self._opening(self)

    def _complain_of_settings(self, problem: str) -> None:
        """Shows a problem with the settings, unless it has been shown already."""
        if problem not in self._settings_problems:
            self.complain(problem)
            self._settings_problems.add(problem)

    def pass_on_problems(self) -> None:
        """Shows what the open fight has to tell of its file, its library and its party."""
        if self.session:
            for problem in self.session.fresh_problems():
                if problem not in self._settings_problems:
                    self.complain(problem)

    def keys_of(self, screen: str, system: System | None = None) -> Keymap:
        if (screen, system) not in self._keymaps:
            keymap = self._keymaps[screen, system] = Keymap(screen, system)
            if chosen := self.preferences.keys.get(screen):
                for problem in keymap.remap(chosen):
                    self._complain_of_settings(f"{preferences_path()}: {problem}")
                self.update_keymap(keymap.overrides)
        return self._keymaps[screen, system]

    def remap(self, keymap: Keymap, action: str, key: str) -> None:
        """Raises a Problem if the key cannot be had, or cannot be written down."""
        for problem in keymap.remap({action: key}):
            raise Refused(problem)
        self.update_keymap(keymap.overrides)
        for other in [
            name
            for name, each in self._keymaps.items()
            if each.screen == keymap.screen and each != keymap
        ]:
            del self._keymaps[other]  # Another system's fights share these keys.
        chosen = {**self.preferences.keys.get(keymap.screen, {}), action: key}
        self.preferences = change_preferences(keys={**self.preferences.keys, keymap.screen: chosen})

    def _remember_theme(self, theme: str) -> None:
        try:
            self.preferences = change_preferences(theme=theme)
        except ContentError as problem:
            self.complain(problem)

    def forecast(self, fight: Fight, depth: int | None = None) -> None:
        from fracas.app.tui.screens.forecast import ForecastScreen

        try:
            self.push_screen(
                ForecastScreen(fight, len(fight.history.line) if depth is None else depth)
            )
        except Refused as refusal:
            self.complain(refusal)

    def show_party(self, library: Library, name: str) -> None:
        from fracas.app.tui.screens.party import PartyScreen

        try:
            self.push_screen(PartyScreen(library, name))
        except Problem as problem:
            self.complain(problem)

    def play(self, session: Session) -> None:
        self._clear()
        self.session = session
        self.push_screen(FightScreen(session))

    def open(self, opener: Callable[[], Session]) -> None:
        try:
            self.play(opener())
        except Damaged as damage:
            self.offer_recovery(damage.path)
        except Problem as problem:
            self.complain(problem)

    def offer_recovery(self, path: Path) -> None:
        from fracas.app.tui.screens.recovery import RecoveryScreen
        from fracas.saves.salvage import salvage

        try:
            self.push_screen(RecoveryScreen(path, salvage(path)))
        except SaveError as problem:
            self.complain(problem)

    def go_home(self) -> None:
        from fracas.app.tui.screens.start import StartScreen  # Opening a fight does without it.

        self._clear()
        self.push_screen(StartScreen())

    def leave(self, then: Callable[[], object]) -> None:
        """Leaves the fight, unless that would lose part of it unawares."""
        if holder := next(
            (each for each in self.screen_stack if isinstance(each, HoldsWork)), None
        ):
            holder.leave(then)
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
        if self.session:
            self.session.close()

    def say(self, text: str) -> None:
        """A word under the fight's command line, where it covers nothing."""
        for screen in self.screen_stack:
            if isinstance(screen, FightScreen):
                screen.console.say(printable(text), "")

    def run_in_terminal(self, command: list[str]) -> None:
        import subprocess

        with nullcontext() if self.is_headless else self.suspend():
            subprocess.run(command, check=False)

    def complain(self, problem: object) -> None:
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
        self.quit()

    def quit(self) -> None:
        """Ends the program, unless that would lose work unawares."""
        self.leave(self._exit_with_notices)

    def _exit_with_notices(self) -> None:
        """Exits, and prints whatever the last save had to tell, since no screen is left to show it."""
        notices = self.session.fresh_problems() if self.session else []
        self.exit(message=Text("\n".join(map(printable, notices))) if notices else None)

    def _clear(self) -> None:
        self.pass_on_problems()
        self.put_away()
        self.session = None
        while len(self.screen_stack) > 1:
            self.pop_screen()
