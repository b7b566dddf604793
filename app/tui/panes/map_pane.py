"""The pane with the map."""

from collections.abc import Sequence

from rich.text import Text
from textual.events import Click
from textual.geometry import Offset
from textual.message import Message

from fracas.app.reports.frames import tokens
from fracas.app.reports.places import Place
from fracas.app.tui.panes.pane import Pane
from fracas.app.views.advice import hint
from fracas.app.views.battle_map import Scale, Sketch, Window, battle_map
from fracas.rules.core.geometry.board import Board
from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.state import GONE, State

_CELLS_PER_NOTCH = 2


class MapPane(Pane):
    """Draws the map as large as it fits, or else the part around the cursor or the inspected."""

    class CellClicked(Message):
        """The GM has clicked a cell."""

        def __init__(self, cell: Cell) -> None:
            super().__init__()
            self.cell = cell

    def __init__(self, state: State, place_key: str = "") -> None:
        super().__init__(self._paint, "map")
        self._place_key = place_key
        self._state = state
        self._places: Sequence[Place] = ()
        self._sketch: Sketch | None = None
        self._focus: Cell | None = None
        self._window = Window()

    def show(
        self, state: State, places: Sequence[Place], sketch: Sketch | None, focus: Cell | None
    ) -> None:
        """Take what to draw. The sketch's cursor is kept in view, or else the focus."""
        self._state = state
        self._places = places
        self._sketch = sketch
        self._focus = (sketch.cursor if sketch else None) or focus

    def turn_wheel(self, notches: int) -> None:
        self._shift(0, notches * _CELLS_PER_NOTCH)

    def on_mouse_scroll_right(self) -> None:
        self._shift(_CELLS_PER_NOTCH, 0)

    def on_mouse_scroll_left(self) -> None:
        self._shift(-_CELLS_PER_NOTCH, 0)

    def _shift(self, across: int, down: int) -> None:
        self._focus = None
        self._window.shift(across, down)
        self.repaint()

    def on_click(self, event: Click) -> None:
        board = self._state.board
        offset = event.get_content_offset(self)
        if board and offset is not None:
            scale = Scale.filling(board, *self.size)
            cell = self._window.cell_at(board, scale, *(offset - self._margins(board, scale)))
            if cell:
                self.post_message(self.CellClicked(cell))

    def _paint(self, width: int, height: int) -> list[Text]:
        state = self._state
        board = state.board
        if board is None:
            return []
        scale = Scale.filling(board, width, height)
        visible = self._window.around(board, self._focus, width, height, scale)
        rows = battle_map(board, tokens(state), *visible, self._sketch, self._places, scale)
        self.entitle(f"Map {self._ways_to_more(board)}".strip(), self._not_placed())
        left, top = self._margins(board, scale)
        if left:
            rows = [Text.assemble(" " * left, row) for row in rows]
        return [Text()] * top + rows

    def _margins(self, board: Board, scale: Scale) -> Offset:
        """Return the room to the left of the map and above it, which puts it in the middle."""
        width, height = scale.size(board)
        return Offset(max(0, self.size.width - width) // 2, max(0, self.size.height - height) // 2)

    def _ways_to_more(self, board: Board) -> str:
        """Return an arrow for each side on which the map goes on out of sight."""
        columns = self._window.columns
        rows = self._window.rows
        is_cut = {
            "←": columns.start > 0,
            "↑": rows.start > 0,
            "↓": rows.stop < board.height,
            "→": columns.stop < board.width,
        }
        arrows = "".join(arrow for arrow in is_cut if is_cut[arrow])
        return f"· more {arrows}" if arrows else ""

    def _not_placed(self) -> Text:
        everyone = self._state.combatants.values()
        tags = [each.tag for each in everyone if not each.cell and each.status not in GONE]
        if not tags:
            return Text()
        words = Text.assemble((f"not placed: {' '.join(tags)}", "yellow"))
        if self._place_key:
            return Text(" · ").join([hint(self._place_key, " places"), words])
        return words
