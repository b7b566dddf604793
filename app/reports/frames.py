"""A moment as plain words and numbers, with no stat block behind it. Exports and players' views are made of these."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from attrs import Factory

from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import stage
from fracas.rules.core.geometry.board import Board
from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.log.narration import Line
from fracas.rules.core.mechanics.ground import cell_of
from fracas.rules.core.state import Combatant, State
from fracas.rules.core.system import System


@frozen
class Row:
    """`health` is figures, or a word; `share` is as much of a bar as that gives away, in hundredths."""

    tag: str
    name: str
    side: str
    status: str
    health: str
    share: int
    conditions: tuple[str, ...]
    pools: Mapping[str, tuple[int, int]] = Factory(dict)
    cell: str | None = None

    @property
    def states(self) -> list[str]:
        return [
            word.capitalize()
            for word in (self.status, *self.conditions)
            if word not in ("up", self.health)
        ]


@frozen
class MapToken:
    tag: str
    side: str
    status: str
    cell: Cell
    span: int
    marked: bool
    active: bool


def tokens(
    state: State, shown: Callable[[Combatant], Sequence[str]] = lambda each: each.conditions
) -> tuple[MapToken, ...]:
    """`shown` gives those of a combatant's conditions that count."""
    return tuple(
        MapToken(
            each.tag,
            each.side,
            each.status,
            cell_of(each),
            each.sheet.span,
            bool(shown(each)),
            each.id == state.active,
        )
        for each in state.combatants.values()
        if each.cell
    )


@frozen
class Frame:
    title: str
    round: int
    finished: bool
    active: str
    next_side: str
    upcoming: tuple[str, ...]
    rows: tuple[Row, ...]
    lines: tuple[Line, ...]
    board: Board | None = None
    tokens: tuple[MapToken, ...] = ()

    @property
    def stage(self) -> str:
        return stage(self.round, finished=self.finished)

    @property
    def heading(self) -> str:
        upcoming = self.upcoming and f"next: {', '.join(self.upcoming)}"
        return " · ".join(
            str(part)
            for part in (self.title, self.stage, self.active and f"{self.active} acts", upcoming)
            if part
        )


def open_row(system: System, state: State, combatant: Combatant) -> Row:
    """With all its numbers."""
    health = system.health(combatant)
    return Row(
        combatant.tag,
        combatant.name,
        combatant.side,
        combatant.status,
        " · ".join(gauge.caption for gauge in system.gauges(state, combatant)),
        100 * health.now // max(health.top, 1),
        tuple(combatant.conditions),
        {name: (pool.now, pool.top) for name, pool in combatant.pools.items()},
        combatant.cell,
    )


def framed(system: System, state: State, rows: tuple[Row, ...], lines: tuple[Line, ...]) -> Frame:
    upcoming = system.order.upcoming(state) if state.round and not state.finished else []
    active = state[state.active].name if state.active else ""
    side = upcoming[0].side if upcoming else ""
    return Frame(
        state.title,
        state.round,
        state.finished,
        active,
        side,
        tuple(each.name for each in upcoming),
        rows,
        lines,
    )


def frame(snapshot: Snapshot) -> Frame:
    """As the GM sees it."""
    state = snapshot.state
    rows = tuple(open_row(snapshot.system, state, each) for each in state.combatants.values())
    return framed(
        snapshot.system, state, rows, tuple(snapshot.told(snapshot.step)) if snapshot.step else ()
    )


def snapshots(last: Snapshot) -> Iterator[Snapshot]:
    return (Snapshot.of(last.system, last.history, depth) for depth in range(1, last.depth + 1))
