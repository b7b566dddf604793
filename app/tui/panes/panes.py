"""The four panes, which a live fight and a replay share."""

from collections.abc import Collection

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from fracas.app.reports.frames import tokens
from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.keys import Keymap
from fracas.app.tui.panes.pane import Pane
from fracas.app.views.battle_map import Sketch, Window, battle_map, natural_size
from fracas.app.views.inspector import inspector
from fracas.app.views.log import log
from fracas.app.views.queue import queue
from fracas.app.views.roster import roster
from fracas.rules.core.mechanics.ground import cell_of
from fracas.rules.core.state import Combatant, Id

_LEAST_UPPER = 12
_ROOM_FOR_THREE = 120


class Panes(Vertical):
    def __init__(self, snapshot: Snapshot, margin: int, keymap: Keymap) -> None:
        """`margin` is the rows of the screen that are not the panes'."""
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
        self._entitle()

    def compose(self) -> ComposeResult:
        yield self._upper
        yield Horizontal(self._queue, self._log_pane, id="lower")

    def on_resize(self) -> None:
        self._share_space()

    def _share_space(self) -> None:
        """The roster and the map take what they need, within reason. On a narrow screen the inspector gives way."""
        state, height = self.snapshot.state, self.app.size.height - self._margin
        needed = len(state.combatants) + len(state.sides) + 2
        mapped = state.board if self._map_wanted or self._sketch else None
        is_wide = self.app.size.width >= _ROOM_FOR_THREE
        self.set_class(bool(mapped), "-mapped")
        self.set_class(bool(mapped) and not is_wide, "-crowded")
        if mapped:
            across, down = natural_size(mapped)
            needed = max(needed, down + 2)
            self._map.styles.width = min(across + 2, self.app.size.width - (72 if is_wide else 34))
        upper = max(
            min(_LEAST_UPPER, height * 3 // 5), height * 2 // 5, min(needed, height * 2 // 3)
        )
        if upper != self._upper_height:
            self._upper_height = self._upper.styles.height = upper

    @property
    def inspected(self) -> Combatant | None:
        """Whoever was chosen, else whoever acts, else whoever is next."""
        state = self.snapshot.state
        if who := self._chosen or state.active:
            return state[who]
        return next(
            iter(self.snapshot.system.order.upcoming(state) or state.combatants.values()), None
        )

    def show(
        self,
        snapshot: Snapshot,
        *,
        changed: Collection[Id] | None = None,
        keep_choice: bool = False,
    ) -> None:
        """With `changed`, those combatants and the last step of the log are marked."""
        self.snapshot, self._changed, self._log_depth = snapshot, changed, snapshot.depth
        if not keep_choice or self._chosen not in snapshot.state.combatants:
            self._chosen, self._inspector_page = None, 0
        self._entitle()
        self._share_space()
        for pane in (self._roster, self._map, self._inspector, self._queue, self._log_pane):
            pane.repaint()

    def inspect(self, who: Id | None) -> None:
        if who != self._chosen:
            self._chosen, self._inspector_page = who, 0
            self._entitle()
            self._roster.repaint()
            self._inspector.repaint()
            self._map.repaint()

    def toggle_map(self) -> None:
        self._map_wanted = not self._map_wanted
        self._share_space()

    def draw(self, sketch: Sketch | None) -> None:
        """Lays what is being typed over the map, which shows for as long as that lasts."""
        if sketch != self._sketch:
            self._sketch = sketch
            self._share_space()
            self._map.repaint()

    def inspect_beside(self, offset: int) -> None:
        state = self.snapshot.state
        if inspected := self.inspected:
            order = [each.id for side in state.sides for each in state.side(side)]
            self.inspect(order[(order.index(inspected.id) + offset) % len(order)])

    def page_inspector(self, offset: int) -> None:
        self._inspector_page = max(0, self._inspector_page + offset)
        self._inspector.repaint()

    def page_log(self, offset: int) -> None:
        steps = max(1, self._log_pane.size.height // 3)
        self._log_depth = min(self.snapshot.depth, max(1, self._log_depth + offset * steps))
        self._entitle()
        self._log_pane.repaint()

    def _entitle(self) -> None:
        inspected = self.inspected
        self._inspector.entitle(f"{inspected.tag} {inspected.name}" if inspected else "Inspector")
        later = self.snapshot.depth - self._log_depth
        self._log_pane.entitle(
            f"Log · {later} later: {self._keymap.caption('log_on')}" if later > 0 else "Log"
        )

    def _paint_roster(self, width: int, height: int) -> list[Text]:
        return roster(self.snapshot, width, height, self._chosen, self._changed or ())

    def _paint_map(self, width: int, height: int) -> list[Text]:
        state, inspected = self.snapshot.state, self.inspected
        if state.board is None:
            return []
        focus = (self._sketch and self._sketch.cursor) or (
            cell_of(inspected) if inspected and inspected.cell else None
        )
        return battle_map(
            state.board,
            tokens(state),
            *self._window.around(state.board, focus, width, height),
            self._sketch,
        )

    def _paint_inspector(self, width: int, height: int) -> list[Text]:
        if (inspected := self.inspected) is None:
            return []
        lines = inspector(self.snapshot.system, self.snapshot.state, inspected, width)
        page = max(1, height - 1)
        self._inspector_page %= max(0, (len(lines) - 2) // page) + 1
        lines, more = (
            lines[self._inspector_page * page :],
            f"{self._keymap.caption('inspector_on')} more",
        )
        return lines if len(lines) <= height else [*lines[:page], Text(more, "dim")]

    def _paint_log(self, width: int, height: int) -> list[Text]:
        snapshot = self.snapshot
        if self._log_depth < snapshot.depth:
            snapshot = Snapshot.of(snapshot.system, snapshot.history, self._log_depth)
        return log(snapshot, width, height, marked=self._changed is not None)
