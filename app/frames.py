"""A moment as plain words and numbers, with no stat block behind it. Exports and players' views are made of these."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from attrs import Factory

from fracas.app.moment import Moment
from fracas.rules.core.frozen import frozen
from fracas.rules.core.geometry.board import Board
from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.ground import cell_of
from fracas.rules.core.narration import Line
from fracas.rules.core.state import Combatant, State
from fracas.rules.core.system import System
from fracas.rules.core.words import stage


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
        return [word.capitalize() for word in (self.status, *self.conditions) if word not in ("up", self.health)]


@frozen
class Token:
    tag: str
    side: str
    status: str
    cell: Cell
    span: int
    marked: bool
    active: bool


def tokens(
    state: State, shown: Callable[[Combatant], Sequence[str]] = lambda each: each.conditions
) -> tuple[Token, ...]:
    """`shown` gives those of a combatant's conditions that count."""
    return tuple(
        Token(
            each.tag, each.side, each.status, cell_of(each), each.sheet.span, bool(shown(each)), each.id == state.active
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
    tokens: tuple[Token, ...] = ()

    @property
    def stage(self) -> str:
        return stage(self.round, finished=self.finished)

    @property
    def heading(self) -> str:
        upcoming = self.upcoming and f"next: {', '.join(self.upcoming)}"
        return " · ".join(
            str(part) for part in (self.title, self.stage, self.active and f"{self.active} acts", upcoming) if part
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
        state.title, state.round, state.finished, active, side, tuple(each.name for each in upcoming), rows, lines
    )


def frame(moment: Moment) -> Frame:
    """As the GM sees it."""
    state = moment.state
    rows = tuple(open_row(moment.system, state, each) for each in state.combatants.values())
    return framed(moment.system, state, rows, tuple(moment.told(moment.step)) if moment.step else ())


def moments(last: Moment) -> Iterator[Moment]:
    return (Moment.of(last.system, last.history, depth) for depth in range(1, last.depth + 1))
