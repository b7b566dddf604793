"""The app: which screen is up, and which fight is open."""

from textual.app import App
from textual.binding import Binding

from fracas.app.session import Session
from fracas.app.tui.screens.fight import FightScreen


class Fracas(App[None]):
    TITLE = "Fracas"
    CSS_PATH = "fracas.tcss"
    BINDINGS = [Binding("ctrl+q,ctrl+й", "quit", "Quit", show=False, priority=True)]

    def __init__(self, session: Session | None = None) -> None:
        super().__init__()
        self.session = session
        self.animation_level = "none"

    def on_mount(self) -> None:
        if self.session:
            self.push_screen(FightScreen(self.session))
        else:
            self.go_home()

    def play(self, session: Session) -> None:
        self.put_away()
        self.session = session
        self._clear_screens()
        self.push_screen(FightScreen(session))

    def go_home(self) -> None:
        from fracas.app.tui.screens.start import StartScreen  # Opening a fight does without it.

        self.put_away()
        self._clear_screens()
        self.push_screen(StartScreen())

    def put_away(self) -> None:
        if self.session:
            self.session.close()

    def complain(self, problem: object) -> None:
        self.notify(str(problem), severity="error", markup=False, timeout=12)

    async def action_quit(self) -> None:
        # Keys that were pressed before this one are still in the focused widget's queue.
        (self.focused or self).call_later(self.exit)

    def _clear_screens(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
