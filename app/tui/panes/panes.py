"""The panes, which a live fight and a replay share."""

from collections.abc import Collection

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.events import MouseScrollDown, MouseScrollUp
from textual.geometry import Region, Size

from fracas.app.reports import places
from fracas.app.reports.snapshot import Snapshot
from fracas.app.reports.units import in_roster_order, units_by_member
from fracas.app.tui.keys import Keymap
from fracas.app.tui.panes import layout
from fracas.app.tui.panes.card_pane import CardPane
from fracas.app.tui.panes.log_pane import LogPane
from fracas.app.tui.panes.map_pane import MapPane
from fracas.app.tui.panes.modes import Reading
from fracas.app.tui.panes.pane import Lines, Pane
from fracas.app.views.battle_map import Sketch, natural_size
from fracas.app.views.card import usual_height
from fracas.app.views.places import strip
from fracas.app.views.queue import queue
from fracas.app.views.roster import roster, roster_height
from fracas.rules.core.mechanics.ground import cell_of
from fracas.rules.core.state import Combatant, Id

# The order in which one key goes through the panes on the whole screen.
ZOOMS = ("inspector", "map", "log", "roster", "queue")
# The strip of counters, countdowns and zones takes at most one row in so many.
_ROWS_PER_STRIP_ROW = 12


class Panes(Vertical):
    """The strip of counters; and the roster, the queue, the card, the map and the log."""

    def __init__(self, snapshot: Snapshot, keymap: Keymap) -> None:
        super().__init__()
        self.snapshot = snapshot
        # The id of the pane that has the whole screen, if one has.
        self.zoomed: str | None = None
        self.card = CardPane(snapshot, keymap)
        self.log_pane = LogPane(snapshot, keymap)
        self._roster = Pane(self._paint_roster, "roster")
        self._queue = Pane(lambda width, height: queue(self.snapshot, width, height), "queue")
        self._map = MapPane(snapshot.state, keymap.caption("place"))
        self._panes = (self._roster, self._queue, self.card, self._map, self.log_pane)
        self._strip = Lines(lambda width, height: self._strip_lines, "places")
        self._strip_lines: list[Text] = []
        self._changed: Collection[Id] = ()
        self._chosen: Id | None = None
        self._reading: Reading | None = None
        self._sketch: Sketch | None = None
        # None until the GM has shown or hidden the map.
        self._map_wanted: bool | None = None
        # The most that a card has needed, so that the panes do not jump from turn to turn.
        self._card_rows = 0
        self._roster_rows = 0
        self._places: list[places.Place] = []
        self._take_in_snapshot()

    def compose(self) -> ComposeResult:
        yield self._strip
        yield Container(*self._panes, id="table")

    def on_resize(self) -> None:
        self._fill_strip()
        self._renew()

    def on_mouse_scroll_down(self, event: MouseScrollDown) -> None:
        if self._roster.region.contains(event.screen_x, event.screen_y):
            self.inspect_beside(1)

    def on_mouse_scroll_up(self, event: MouseScrollUp) -> None:
        if self._roster.region.contains(event.screen_x, event.screen_y):
            self.inspect_beside(-1)

    @property
    def inspected(self) -> Combatant | None:
        """Whoever was chosen, else whoever acts, else whoever is next."""
        state = self.snapshot.state
        if who := self._chosen or state.active:
            return state[who]
        candidates = self.snapshot.system.order.upcoming(state) or list(state.combatants.values())
        return candidates[0] if candidates else None

    @property
    def card_owner(self) -> Combatant | None:
        """Whose abilities the card lists."""
        return self.snapshot.state[self._reading.who] if self._reading else self.inspected

    @property
    def is_map_hidden(self) -> bool:
        """Whether there is a map that does not show."""
        return self.snapshot.state.board is not None and not self._wants_map

    def show(
        self,
        snapshot: Snapshot,
        *,
        changed: Collection[Id] | None = None,
        keep_choice: bool = False,
    ) -> None:
        """Show a snapshot. With `changed`, those combatants and the log's last step are marked."""
        self.snapshot = snapshot
        self._changed = changed or ()
        self._reading = None
        if not keep_choice or self._chosen not in snapshot.state.combatants:
            self._chosen = None
        self.log_pane.show(snapshot, is_marked=changed is not None)
        self._take_in_snapshot()
        self._fill_strip()
        self._renew(*self._panes)

    def inspect(self, who: Id | None) -> None:
        """Show someone's card, or with None that of whoever acts."""
        if who != self._chosen:
            self._chosen = who
            self._renew(self._roster, self.card, self._map)

    def inspect_beside(self, offset: int) -> None:
        """Inspect whoever is this many rows further down the roster."""
        state = self.snapshot.state
        if inspected := self.inspected:
            by_member = units_by_member(self.snapshot.system, state)
            order = [each.lead.id for each in in_roster_order(state, by_member)]
            at = order.index(by_member[inspected.id].lead.id) if inspected.id in by_member else 0
            self.inspect(order[(at + offset) % len(order)])

    def read(self, reading: Reading | None) -> None:
        """Show the abilities that are being chosen among, or the one that is being aimed."""
        if reading != self._reading:
            self._reading = reading
            self._renew(self.card)

    def draw(self, sketch: Sketch | None) -> None:
        """Lay what is being typed over the map, which shows for as long as that lasts."""
        if sketch != self._sketch:
            self._sketch = sketch
            self._renew(self._map)

    def toggle_map(self) -> None:
        """Show the map, or hide it."""
        self._map_wanted = not self._wants_map
        self._renew()

    def zoom(self, pane: str | None) -> None:
        """Give a pane the whole screen. With None, or if it has it, all go back to their places."""
        self.zoomed = None if pane == self.zoomed else pane
        self._renew(self.card)

    def zoom_next(self) -> None:
        """Give the next pane the whole screen. After the last, all go back to their places."""
        order = [each for each in ZOOMS if each != "map" or self.snapshot.state.board]
        following = order[order.index(self.zoomed) + 1 :] if self.zoomed in order else order
        self.zoom(following[0] if following else None)

    @property
    def _wants_map(self) -> bool:
        """Whether the map is to show. On a small screen the card comes first, once play begins."""
        if self._map_wanted is None:
            return layout.is_roomy(self.app.size) or not self.snapshot.state.round
        return self._map_wanted

    def _take_in_snapshot(self) -> None:
        state = self.snapshot.state
        self._places = [*places.zones(state), *places.auras(state)]
        self._roster_rows = roster_height(self.snapshot)
        self.card.show(self.snapshot, self.inspected, None, is_whole=self.zoomed == "inspector")

    def _renew(self, *changed: Pane) -> None:
        """Bring the panes up to date, put each in its place, and repaint those that changed."""
        inspected = self.inspected
        focus = cell_of(inspected) if inspected and inspected.cell else None
        self.card.show(self.snapshot, inspected, self._reading, is_whole=self.zoomed == "inspector")
        self._map.show(self.snapshot.state, self._places, self._sketch, focus)
        height = self.size.height - len(self._strip_lines)
        if height <= 0:
            return
        if self.zoomed:
            regions = {self.zoomed: Region(0, 0, self.size.width, height)}
        else:
            regions = layout.arrange(self.app.size, height, self._needs())
        for pane in self._panes:
            was_hidden = not pane.display
            pane.stand_at(regions.get(pane.id or ""))
            if pane.display and (was_hidden or pane in changed):
                pane.repaint()

    def _needs(self) -> layout.Needs:
        state = self.snapshot.state
        map_size = None
        if state.board and (self._wants_map or self._sketch):
            map_size = Size(*natural_size(state.board))
        heroes = sum(each.sheet.hero for each in state.combatants.values())
        if layout.is_roomy(self.app.size):
            return layout.Needs(self._roster_rows, heroes, map_size)
        width = layout.card_width(self.app.size) - layout.BORDER
        inspected = self.inspected
        if inspected and not self._chosen:
            rows = usual_height(inspected, self.card.card_of(inspected.id), width)
            self._card_rows = max(self._card_rows, rows)
        ability = self.card.ability_height(width)
        return layout.Needs(self._roster_rows, heroes, map_size, self._card_rows, ability)

    def _fill_strip(self) -> None:
        width, height = self.app.size
        state = self.snapshot.state
        # All that a countdown sets off can push its own words out of a short log.
        timers = [*places.struck(self.snapshot.step), *places.timers(state)]
        most = max(1, height // _ROWS_PER_STRIP_ROW)
        lines = strip(timers, self._places, width - 2, most, self.snapshot.system.scoreboard(state))
        if len(lines) != len(self._strip_lines):
            self._strip.styles.height = len(lines)
        self._strip_lines = lines
        self._strip.repaint()

    def _paint_roster(self, width: int, height: int) -> list[Text]:
        return roster(self.snapshot, width, height, self._chosen, self._changed)
