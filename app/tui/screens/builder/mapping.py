"""Drawing a draft's map with a fight's keys. They act on a scratch fight, which is traced back."""

from contextlib import suppress
from functools import partial
from random import Random

from attrs import evolve
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.events import Key

from fracas.app.reports.places import zones
from fracas.app.tui.base_screen import BaseScreen, Handlers
from fracas.app.tui.panes.console import Console
from fracas.app.tui.panes.map_pane import MapPane
from fracas.app.tui.panes.modes import Typing
from fracas.app.tui.panes.pane import Headline
from fracas.app.tui.screens.builder.draft import EncounterDraft
from fracas.app.tui.screens.builder.drawing import OPEN_FIELD, MapDialog
from fracas.app.tui.screens.builder.views import grid
from fracas.app.tui.screens.builder.widgets import Card
from fracas.app.views import advice
from fracas.app.views.battle_map import Sketch, hatch_style
from fracas.app.views.text import side_style
from fracas.content.encounters import Plan
from fracas.content.tracing import for_drawing, traced
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import listed
from fracas.rules.core.geometry.board import SIGNS
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.mechanics.ground import cells_of, standing
from fracas.rules.core.questions import seeded
from fracas.rules.core.state import Id, State

_VERBS = ("terrain", "place", "zone", "map", "unplace", "countdown", "cancel")
# The actions of a fight whose keys work here too, and then the drawing's own.
_FIGHT_KEYS = {"terrain": "terrain", "place": "place", "zone": "zone", "undo": "undo"}
_OWN_KEYS = {"resize": "size", "hexes": "hexes", "as_text": "as text"}


class MapScreen(BaseScreen):
    """The map, who is on it, and a command line. It is its console's `ConsoleHost`."""

    DEFAULT_CSS = """
    MapScreen MapPane { width: 1fr; }
    MapScreen Card#legend { width: 28; }
    """
    AUTO_FOCUS = "CommandLine"

    def __init__(self, draft: EncounterDraft) -> None:
        """Open the draft's map, or an open field. Raises Refused if the draft has a mistake."""
        super().__init__()
        self._draft = draft
        self.fight, self._added = self._staged(draft.plan)
        self._earlier: list[Plan] = []
        self._fight_keys = self.host.keys_of("fight", self.fight.system)
        self._own_keys = self.host.keys_of("drawing")
        self._map = MapPane(self.fight.state)
        self._legend = Card("legend")
        self.console = Console(self, self.host.keys_of("area"))

    def compose(self) -> ComposeResult:
        yield Headline(self._headline)
        yield Horizontal(self._map, self._legend)
        yield self.console

    def on_mount(self) -> None:
        self._repaint()

    def on_map_pane_cell_clicked(self, event: MapPane.CellClicked) -> None:
        """Move the line's cursor to the cell, or else begin to move whoever stands there."""
        if not self.console.point_at(event.cell) and self.console.mode is None:
            for each in standing(self.fight.state):
                if event.cell in cells_of(each):
                    self._begin(f"place {quote(each.name)} ")
        self.console.advise()

    def handlers(self) -> Handlers:
        return {
            "terrain": partial(self._begin, "terrain "),
            "place": partial(self._begin, "place "),
            "zone": partial(self._begin, "zone "),
            "command": lambda: self.console.open(Typing()),
            "undo": self._undo,
            "resize": partial(self._begin, "map "),
            "hexes": self._toggle_hexes,
            "open_field": lambda: self._take(_with_a_map(self._draft.plan)),
            "as_text": self._edit_as_text,
        }

    def press_idle(self, event: Key) -> None:
        """Carry out a key that was pressed while nothing was being typed."""
        action = self._own_keys.action_for(event) or self._fight_keys.action_for(event)
        if event.key == "escape":
            self.dismiss()
        elif action and action.id in self.handlers():
            self.act(action.id)

    def idle_advice(self, width: int) -> list[Text]:
        """Return the lines under the command line while nothing is being typed."""
        keys = [*self._fight_keys.hints(_FIGHT_KEYS), *self._own_keys.hints(_OWN_KEYS)]
        line = advice.hints([*keys, ("Esc", "done")], width)
        if self._draft.plan.map and (problem := self._draft.problem):
            return [Text(problem, "bold red"), line]
        return [Text("Press a key below. The arrows or the mouse then choose cells.", "dim"), line]

    def submit(self, line: str) -> None:
        """Carry out a command on the scratch fight, and put what it did into the draft."""
        try:
            self._take(self._plan_after(line))
        except Refused as refusal:
            self.console.refuse(refusal)
        else:
            self.console.close()

    def aim(self, who: Id | None) -> None:
        """Do nothing: no stat block is shown here."""

    def draw(self, sketch: Sketch | None) -> None:
        """Lay what is being typed over the map."""
        self._map.show(self.fight.state, zones(self.fight.state), sketch, None)
        self._map.repaint()

    def _begin(self, line: str) -> None:
        self.console.open(Typing(keyed=True), line)

    def _plan_after(self, line: str) -> Plan:
        verb, *arguments = line.casefold().split()
        if verb not in _VERBS:
            raise Refused(f"Before the fight, the map takes only {listed(_VERBS, 'and')}.")
        if any(word.startswith("altitude=") for word in arguments):
            raise Refused("An encounter keeps no altitudes. Set them in the fight.")
        if verb == "map" and self._draft.plan.hex and len(arguments) == 1:
            line += " hex"
        fight, added = self._staged(self._draft.plan)
        before = fight.state
        fight.perform(line, seeded(Random()))
        if verb == "place":
            for ids in (_heroes(fight.state, added), *added):
                _gather(fight, ids)
        return traced(_with_a_map(self._draft.plan), before, fight.state, added)

    def _staged(self, plan: Plan) -> tuple[Fight, list[list[Id]]]:
        plan = _with_a_map(plan)
        # A wave may be meant for cells in which others begin, and then it is not shown.
        with suppress(Refused):
            return self._draft.staged(for_drawing(plan, with_waves=True))
        return self._draft.staged(for_drawing(plan, with_waves=False))

    def _take(self, plan: Plan) -> None:
        """Make the plan the draft's, or raise Refused."""
        before = self._draft.plan
        self._show(plan)
        self._earlier.append(before)

    def _show(self, plan: Plan) -> None:
        self.fight, self._added = self._staged(plan)
        self._draft.plan = plan
        self._repaint()

    def _undo(self) -> None:
        if self._earlier:
            self._show(self._earlier.pop())
        else:
            self.console.say("Nothing has been drawn yet.")

    def _toggle_hexes(self) -> None:
        plan = _with_a_map(self._draft.plan)
        try:
            self._take(evolve(plan, hex=not plan.hex))
        except Refused as refusal:
            self.console.refuse(refusal)

    def _edit_as_text(self) -> None:
        self._earlier.append(self._draft.plan)
        self.app.push_screen(MapDialog(self._draft), self._show_typed_map)

    def _show_typed_map(self, _: object) -> None:
        try:
            self._show(self._draft.plan)
        except Refused:
            self.dismiss()  # The builder says what is wrong with it.

    def _repaint(self) -> None:
        self.draw(None)
        self.query_one(Headline).repaint()
        self._legend.show("Legend", lambda width: _legend(self.fight.state, self._added))

    def _headline(self, _width: int, _height: int) -> list[Text]:
        board = self.fight.state.board
        size = f"{board.width}×{board.height} {grid(self._draft)}" if board else ""
        return [Text.assemble((f" {self._draft.plan.title}", "bold"), (f"  {size}", "dim"))]


def _with_a_map(plan: Plan) -> Plan:
    return plan if plan.map else evolve(plan, map=OPEN_FIELD)


def _heroes(state: State, added: list[list[Id]]) -> list[Id]:
    foes = {who for ids in added for who in ids}
    return [who for who in state.combatants if who not in foes]


def _gather(fight: Fight, ids: list[Id]) -> None:
    """Put the rest of a party or a row around one who is placed, as an encounter would."""
    here = [fight.state[who] for who in ids if who in fight.state.combatants]
    placed = [each for each in here if each.cell]
    others = [each.tag for each in here if not each.cell]
    if placed and others:
        tags = ",".join([placed[-1].tag, *others])
        fight.perform(f"place {tags} {placed[-1].cell}", seeded(Random()))


def _legend(state: State, added: list[list[Id]]) -> list[Text]:
    """Return a line for each hero, row of foes and zone, and then the signs of terrain."""
    heroes = [[who] for who in _heroes(state, added)]
    lines = []
    for ids in (*heroes, *added):
        first = state[ids[0]]
        tags = first.tag if len(ids) == 1 else f"{first.tag}-{state[ids[-1]].tag}"
        is_placed = all(state[who].cell for who in ids)
        tag = (f"{tags:<4}", f"bold {side_style(first.side)}")
        lines.append(Text.assemble("● " if is_placed else "○ ", tag, first.sheet.name))
    lines.append(Text("● placed  ○ not yet", "dim"))
    for zone in zones(state):
        lines.append(Text.assemble((zone.sign * 3, hatch_style(zone.sign)), " ", zone.name))
    lines.append(Text())
    signs = [f"{'█' if kind == 'wall' else sign} {kind:<10}" for kind, sign in SIGNS.items()]
    for at in range(0, len(signs), 2):
        lines.append(Text("".join(signs[at : at + 2]).rstrip(), "dim"))
    return lines
