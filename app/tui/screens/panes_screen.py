"""What the live fight and the replay have in common: a headline, the panes, a console and a keymap."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.events import Key
from textual.screen import Screen

from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.palette import Palette
from fracas.app.tui.panes.console import Console
from fracas.app.tui.panes.pane import Headline
from fracas.app.tui.panes.panes import Panes
from fracas.app.views import advice
from fracas.app.views.battle_map import Sketch
from fracas.app.views.headline import headline
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.state import Id

if TYPE_CHECKING:
    from fracas.app.tui.app import Fracas


class PanesScreen(Screen[None]):
    COMMANDS = {Palette}
    AUTO_FOCUS = "CommandLine"
    app: "Fracas"

    def __init__(self, fight: Fight, screen: str, snapshot: Snapshot, margin: int = 4) -> None:
        super().__init__()
        self.fight = fight
        self.keymap = self.app.keys_of(screen, fight.system if screen == "fight" else None)
        self.panes = Panes(snapshot, margin, self.keymap)
        self.console = Console(self, self.app.keys_of("area"))
        self.headline = Headline(self._paint_headline)

    def compose(self) -> ComposeResult:
        yield self.headline
        yield self.panes
        yield self.console

    def corner(self) -> Text:
        """The right end of the headline."""
        raise NotImplementedError

    def idle_advice(self, width: int) -> list[Text]:
        raise NotImplementedError

    def submit(self, line: str) -> None:
        self.console.close()

    def press_idle(self, event: Key) -> None:
        if action := self.keymap.action_for(event):
            self.act(action.id)

    def act(self, action: str) -> None:
        """Does what a key, or the palette, stands for."""
        getattr(self, f"action_{action}")()

    def aim(self, who: Id | None) -> None:
        self.panes.inspect(who)

    def draw(self, sketch: Sketch | None) -> None:
        self.panes.draw(sketch)

    def hints(self, labels: dict[str, str], width: int) -> Text:
        return advice.hints(self.keymap.hints(labels | {"help": "help"}), width)

    def _paint_headline(self, width: int, height: int) -> list[Text]:
        corner = self.corner()
        line = Text.assemble(" ", headline(self.panes.snapshot, width - corner.cell_len - 2))
        line.truncate(max(1, width - corner.cell_len), overflow="ellipsis", pad=True)
        return [line + corner]

    def action_inspect_previous(self) -> None:
        self.panes.inspect_beside(-1)

    def action_inspect_next(self) -> None:
        self.panes.inspect_beside(1)

    def action_toggle_map(self) -> None:
        if self.panes.snapshot.state.board is None:
            self.console.say("There is no map. The command `map 20x12` lays one.")
        else:
            self.panes.toggle_map()

    def action_inspector_on(self) -> None:
        self.panes.page_inspector(1)

    def action_forecast(self) -> None:
        self.app.forecast(self.fight, self.panes.snapshot.depth)

    def action_palette(self) -> None:
        self.app.action_command_palette()

    def action_quit(self) -> None:
        self.app.quit()

    def action_help(self) -> None:
        from fracas.app.tui.screens.help import HelpScreen

        self.app.push_screen(HelpScreen(self.fight.system, self.keymap))

    def action_summary(self, undo: Callable[[], None] | None = None) -> None:
        from fracas.app.tui.screens.summary import SummaryScreen

        self.app.push_screen(SummaryScreen(self.panes.snapshot, undo))
