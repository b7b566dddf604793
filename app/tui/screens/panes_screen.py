"""What the live fight and the replay share: a headline, the panes, a console and a keymap."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.events import Click, Key

from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.base_screen import BaseScreen, Handlers
from fracas.app.tui.palette import Palette
from fracas.app.tui.panes.fight_console import FightConsole
from fracas.app.tui.panes.map_pane import MapPane
from fracas.app.tui.panes.pane import Headline
from fracas.app.tui.panes.panes import ZOOMS, Panes
from fracas.app.views import advice
from fracas.app.views.battle_map import Sketch
from fracas.app.views.headline import headline
from fracas.rules.core.display import Offer
from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.mechanics.ground import cells_of, standing
from fracas.rules.core.state import Combatant, Id

_NO_MAP = "There is no map. The command `map 20x12` lays one."


class PanesScreen(BaseScreen):
    """A screen that shows a fight. It is its console's `ConsoleHost` and the `PaletteHost`."""

    COMMANDS = {Palette}
    AUTO_FOCUS = "CommandLine"

    def __init__(self, fight: Fight, screen: str, snapshot: Snapshot) -> None:
        super().__init__()
        self.fight = fight
        self.offers: list[Offer] = []
        system = fight.system if screen == "fight" else None
        self.keymap = self.host.keys_of(screen, system)
        self.panes = Panes(snapshot, self.keymap)
        self.console = FightConsole(
            self, self.host.keys_of("area"), self.panes, self._press_anywhere
        )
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

    def _press_anywhere(self, event: Key) -> bool:
        """Carry out a key that zooms a pane, or Esc while one is, and return whether it was."""
        if event.key == "escape" and self.panes.zoomed and self.console.mode is None:
            self.panes.zoom(None)
            return True
        action = self.keymap.action_for(event)
        if action is None or event.is_printable or action.id.removeprefix("zoom_") not in ZOOMS:
            return False
        if self.console.mode and self.host.keys_of("area").action_for(event):
            return False
        self.act(action.id)
        return True

    def on_click(self, event: Click) -> None:
        """Take a click on someone's row, or on a line of a card. The base class takes keys."""
        marks = event.style.meta
        state = self.panes.snapshot.state
        if marks.get("who") in state.combatants:
            self._click_on(state[marks["who"]])
        elif "ability" in marks:
            self.click_ability(int(marks["ability"]))
        self.console.advise()

    def on_map_pane_cell_clicked(self, event: MapPane.CellClicked) -> None:
        if not self.console.point_at(event.cell):
            there = [
                each for each in standing(self.panes.snapshot.state) if event.cell in cells_of(each)
            ]
            if there:
                self._click_on(there[-1])
            elif self.console.mode is None:
                self.click_empty_cell(event.cell)
        self.console.advise()

    def _click_on(self, combatant: Combatant) -> None:
        if not self.console.give_name(combatant):
            self.panes.inspect(combatant.id)

    def click_ability(self, index: int) -> None:
        """Show the whole stat block. Only in a live fight can an ability be used."""
        self.panes.zoom("inspector")

    def click_empty_cell(self, cell: Cell) -> None:
        """Take a click on a cell in which nobody stands. Only a live fight has a use for one."""

    def _zoom(self, pane: str) -> None:
        if pane == "map" and self.panes.snapshot.state.board is None:
            self.console.say(_NO_MAP)
        else:
            self.panes.zoom(pane)

    def handlers(self) -> Handlers:
        return {
            **{f"zoom_{pane}": partial(self._zoom, pane) for pane in ZOOMS},
            "zoom_next": self.panes.zoom_next,
            "inspect_previous": partial(self.panes.inspect_beside, -1),
            "inspect_next": partial(self.panes.inspect_beside, 1),
            "inspector_on": partial(self.panes.card.turn_page, 1),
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
        keys = self.keymap.hints(labels | {"help": "help"})
        if self.panes.zoomed:
            keys = [("Esc", "all panes"), *self.keymap.hints({"zoom_next": "next pane"}), *keys]
        elif self.panes.is_map_hidden:
            keys[2:2] = self.keymap.hints({"toggle_map": "map"})
        return advice.hints(keys, width)

    def _paint_headline(self, width: int, height: int) -> list[Text]:
        corner = self.corner()
        line = Text.assemble(" ", headline(self.panes.snapshot, width - corner.cell_len - 2))
        line.truncate(max(1, width - corner.cell_len), overflow="ellipsis", pad=True)
        return [line + corner]

    def _toggle_map(self) -> None:
        if self.panes.snapshot.state.board is None:
            self.console.say(_NO_MAP)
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
