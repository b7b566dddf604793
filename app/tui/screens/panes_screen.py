"""What the live fight and the replay share: a headline, the panes, a console and a keymap."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.events import Key

from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.base_screen import BaseScreen, Handlers
from fracas.app.tui.palette import Palette
from fracas.app.tui.panes.console import Console
from fracas.app.tui.panes.pane import Headline
from fracas.app.tui.panes.panes import Panes
from fracas.app.views import advice
from fracas.app.views.battle_map import Sketch
from fracas.app.views.headline import headline
from fracas.rules.core.display import Offer
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.state import Id


class PanesScreen(BaseScreen):
    """A screen that shows a fight. It is its console's `ConsoleHost` and the `PaletteHost`."""

    COMMANDS = {Palette}
    AUTO_FOCUS = "CommandLine"

    def __init__(self, fight: Fight, screen: str, snapshot: Snapshot, margin: int = 4) -> None:
        super().__init__()
        self.fight = fight
        self.offers: list[Offer] = []
        system = fight.system if screen == "fight" else None
        self.keymap = self.host.keys_of(screen, system)
        self.panes = Panes(snapshot, margin, self.keymap)
        self.console = Console(self, self.host.keys_of("area"))
        self.headline = Headline(self._paint_headline)

    def compose(self) -> ComposeResult:
        yield self.headline
        yield self.panes
        yield self.console

    def corner(self) -> Text:
        """Return the right end of the headline."""
        raise NotImplementedError

    def idle_advice(self, width: int) -> list[Text]:
        """Return the lines under the command line while nothing is being typed."""
        raise NotImplementedError

    def submit(self, line: str) -> None:
        """Take a typed command. Only a live fight carries it out."""
        self.console.close()

    def press_idle(self, event: Key) -> None:
        """Carry out a key that was pressed while nothing was being typed."""
        if action := self.keymap.action_for(event):
            self.act(action.id)

    def handlers(self) -> Handlers:
        return {
            "inspect_previous": partial(self.panes.inspect_beside, -1),
            "inspect_next": partial(self.panes.inspect_beside, 1),
            "inspector_on": partial(self.panes.page_inspector, 1),
            "toggle_map": self._toggle_map,
            "forecast": self._show_forecast,
            "summary": self.show_summary,
            "palette": self.app.action_command_palette,
            "quit": self.host.quit,
            "help": self._show_help,
        }

    def act_from_palette(self, action: str) -> None:
        """Carry out an action, and renew the advice as a key press would."""
        self.act(action)
        self.console.advise()

    def take_offer(self, offer: Offer) -> None:
        """Carry out an offer, or begin its line if it wants more. Only a live fight has any."""

    def take_from_palette(self, offer: Offer) -> None:
        """Take an offer, and renew the advice as a key press would."""
        self.take_offer(offer)
        self.console.advise()

    def aim(self, who: Id | None) -> None:
        """Inspect whoever the typed command is aimed at."""
        self.panes.inspect(who)

    def draw(self, sketch: Sketch | None) -> None:
        """Lay what is being typed over the map."""
        self.panes.draw(sketch)

    def hints(self, labels: dict[str, str], width: int) -> Text:
        """Return a line with the keys of these actions, and the key for help."""
        return advice.hints(self.keymap.hints(labels | {"help": "help"}), width)

    def _paint_headline(self, width: int, height: int) -> list[Text]:
        corner = self.corner()
        line = Text.assemble(" ", headline(self.panes.snapshot, width - corner.cell_len - 2))
        line.truncate(max(1, width - corner.cell_len), overflow="ellipsis", pad=True)
        return [line + corner]

    def _toggle_map(self) -> None:
        if self.panes.snapshot.state.board is None:
            self.console.say("There is no map. The command `map 20x12` lays one.")
        else:
            self.panes.toggle_map()

    def _show_forecast(self) -> None:
        self.host.forecast(self.fight, self.panes.snapshot.depth)

    def _show_help(self) -> None:
        from fracas.app.tui.screens.help import HelpScreen

        self.app.push_screen(HelpScreen(self.fight.system, self.keymap, self.fight.state))

    def show_summary(self) -> None:
        """Show the summary of the fight so far."""
        from fracas.app.tui.screens.summary import SummaryScreen

        self.app.push_screen(SummaryScreen(self.panes.snapshot))
