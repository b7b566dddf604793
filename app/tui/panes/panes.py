"""The panes, which a live fight and a replay share."""

from collections.abc import Collection

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from fracas.app.reports import places
from fracas.app.reports.frames import tokens
from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.keys import Keymap
from fracas.app.tui.panes.pane import Lines, Pane
from fracas.app.views.battle_map import Sketch, Window, battle_map, natural_size
from fracas.app.views.inspector import inspector
from fracas.app.views.log import log
from fracas.app.views.places import strip
from fracas.app.views.queue import queue
from fracas.app.views.roster import roster
from fracas.rules.core.mechanics.ground import cell_of
from fracas.rules.core.state import Combatant, Id

_BORDER = 2
_LEAST_UPPER = 12
_ROOM_FOR_THREE = 120
# The strip of countdowns and zones takes at most one row in so many.
_ROWS_PER_STRIP_ROW = 12


def _places_in(snapshot: Snapshot) -> list[places.Place]:
    return [*places.zones(snapshot.state), *places.auras(snapshot.state)]


class Panes(Vertical):
    """The countdowns and zones; the roster, the map and the inspector; the queue and the log."""

    def __init__(self, snapshot: Snapshot, margin: int, keymap: Keymap) -> None:
        """Make the panes. `margin` is how many of the screen's rows are not theirs."""
        super().__init__()
        self._margin = margin
        self._keymap = keymap
        self.snapshot = snapshot
        self._changed: Collection[Id] | None = None
        self._chosen: Id | None = None
        self._inspector_page = 0
        self._log_depth = snapshot.depth
        self._roster = Pane(self._paint_roster, "roster")
        self._inspector = Pane(self._paint_inspector, "inspector")
        self._map = Pane(self._paint_map, "map")
        self._map_wanted = True
        self._window = Window()
        self._sketch: Sketch | None = None
        self._queue = Pane(lambda width, height: queue(self.snapshot, width, height), "queue")
        self._log_pane = Pane(self._paint_log, "log")
        self._upper = Horizontal(self._roster, self._map, self._inspector, id="upper")
        self._upper_height = 0
        self._places = _places_in(snapshot)
        self._strip = Lines(lambda width, height: self._strip_lines, "places")
        self._strip_lines: list[Text] = []
        self._entitle()

    def compose(self) -> ComposeResult:
        yield self._strip
        yield self._upper
        yield Horizontal(self._queue, self._log_pane, id="lower")

    def on_resize(self) -> None:
        self._share_space()

    def _share_space(self) -> None:
        """Give the roster and the map the room that they need, within reason.

        On a narrow screen the inspector gives way to the map.
        """
        state = self.snapshot.state
        board = state.board if self._map_wanted or self._sketch else None
        is_wide = self.app.size.width >= _ROOM_FOR_THREE
        self.set_class(bool(board), "-mapped")
        self.set_class(bool(board) and not is_wide, "-crowded")
        needed = len(state.combatants) + len(state.sides) + _BORDER
        if board:
            across, down = natural_size(board)
            needed = max(needed, down + _BORDER)
            beside_map = 72 if is_wide else 34
            self._map.styles.width = min(across + _BORDER, self.app.size.width - beside_map)
        self._fill_strip()
        self._resize_upper(needed)

    def _fill_strip(self) -> None:
        width, height = self.app.size
        # All that a countdown sets off can push its own words out of a short log.
        timers = [*places.struck(self.snapshot.step), *places.timers(self.snapshot.state)]
        lines = strip(timers, self._places, width - 2, max(1, height // _ROWS_PER_STRIP_ROW))
        if len(lines) != len(self._strip_lines):
            self._strip.styles.height = len(lines)
        self._strip_lines = lines
        self._strip.repaint()

    def _resize_upper(self, needed: int) -> None:
        height = self.app.size.height - self._margin - len(self._strip_lines)
        least = max(min(_LEAST_UPPER, height * 3 // 5), height * 2 // 5)
        most = height * 2 // 3
        upper = max(least, min(needed, most))
        if upper != self._upper_height:
            self._upper_height = upper
            self._upper.styles.height = upper

    @property
    def inspected(self) -> Combatant | None:
        """Whoever was chosen, else whoever acts, else whoever is next."""
        state = self.snapshot.state
        if who := self._chosen or state.active:
            return state[who]
        candidates = self.snapshot.system.order.upcoming(state) or list(state.combatants.values())
        return candidates[0] if candidates else None

    def show(
        self,
        snapshot: Snapshot,
        *,
        changed: Collection[Id] | None = None,
        keep_choice: bool = False,
    ) -> None:
        """Show a snapshot. With `changed`, those combatants and the log's last step are marked."""
        self.snapshot = snapshot
        self._places = _places_in(snapshot)
        self._changed = changed
        self._log_depth = snapshot.depth
        if not keep_choice or self._chosen not in snapshot.state.combatants:
            self._chosen = None
            self._inspector_page = 0
        self._entitle()
        self._share_space()
        for pane in (self._roster, self._map, self._inspector, self._queue, self._log_pane):
            pane.repaint()

    def inspect(self, who: Id | None) -> None:
        """Show someone in the inspector, or with None whoever acts."""
        if who != self._chosen:
            self._chosen = who
            self._inspector_page = 0
            self._entitle()
            self._roster.repaint()
            self._inspector.repaint()
            self._map.repaint()

    def toggle_map(self) -> None:
        """Show the map, or hide it."""
        self._map_wanted = not self._map_wanted
        self._share_space()

    def draw(self, sketch: Sketch | None) -> None:
        """Lay what is being typed over the map, which shows for as long as that lasts."""
        if sketch != self._sketch:
            self._sketch = sketch
            self._share_space()
            self._map.repaint()

    def inspect_beside(self, offset: int) -> None:
        """Inspect whoever is this many rows further down the roster."""
        state = self.snapshot.state
        if inspected := self.inspected:
            order: list[Id] = []
            for side in state.sides:
                order += [each.id for each in state.side(side)]
            self.inspect(order[(order.index(inspected.id) + offset) % len(order)])

    def page_inspector(self, offset: int) -> None:
        """Turn this many pages of the stat block."""
        self._inspector_page = max(0, self._inspector_page + offset)
        self._inspector.repaint()

    def page_log(self, offset: int) -> None:
        """Scroll the log on by this many pages, or back if it is negative."""
        steps = max(1, self._log_pane.size.height // 3)
        self._log_depth = min(self.snapshot.depth, max(1, self._log_depth + offset * steps))
        self._entitle()
        self._log_pane.repaint()

    def _entitle(self) -> None:
        inspected = self.inspected
        self._inspector.entitle(f"{inspected.tag} {inspected.name}" if inspected else "Inspector")
        later = self.snapshot.depth - self._log_depth
        if later > 0:
            self._log_pane.entitle(f"Log · {later} later: {self._keymap.caption('log_on')}")
        else:
            self._log_pane.entitle("Log")

    def _paint_roster(self, width: int, height: int) -> list[Text]:
        return roster(self.snapshot, width, height, self._chosen, self._changed or ())

    def _paint_map(self, width: int, height: int) -> list[Text]:
        state = self.snapshot.state
        if state.board is None:
            return []
        inspected = self.inspected
        focus = self._sketch.cursor if self._sketch else None
        if not focus and inspected and inspected.cell:
            focus = cell_of(inspected)
        visible = self._window.around(state.board, focus, width, height)
        return battle_map(state.board, tokens(state), *visible, self._sketch, self._places)

    def _paint_inspector(self, width: int, height: int) -> list[Text]:
        inspected = self.inspected
        if inspected is None:
            return []
        lines = inspector(self.snapshot.system, self.snapshot.state, inspected, width)
        # Each page but the last gives up a row to say that there is more.
        page_height = max(1, height - 1)
        pages = max(0, (len(lines) - 2) // page_height) + 1
        self._inspector_page %= pages
        lines = lines[self._inspector_page * page_height :]
        if len(lines) <= height:
            return lines
        more = Text(f"{self._keymap.caption('inspector_on')} more", "dim")
        return [*lines[:page_height], more]

    def _paint_log(self, width: int, height: int) -> list[Text]:
        snapshot = self.snapshot
        if self._log_depth < snapshot.depth:
            snapshot = Snapshot.of(snapshot.system, snapshot.history, self._log_depth)
        return log(snapshot, width, height, marked=self._changed is not None)
