"""A snapshot as plain words and numbers, of which exports and the players' views are made."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from attrs import Factory

from fracas.app.reports import places
from fracas.app.reports.places import Place, Timer
from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core import events as ev
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import stage
from fracas.rules.core.geometry.board import Board
from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.log.narration import Line, Narrator
from fracas.rules.core.mechanics.ground import cell_of
from fracas.rules.core.state import Combatant, Id, State
from fracas.rules.core.system import System


@frozen
class Row:
    """One combatant in a frame.

    `health` is figures, or a word. `share` is as much of a bar as that gives away, in hundredths.
    """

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
        """The status and conditions to show, leaving out "up" and what `health` already says."""
        return [
            word.capitalize()
            for word in (self.status, *self.conditions)
            if word not in ("up", self.health)
        ]


@frozen
class MapToken:
    """One combatant on the map. It is `marked` if it has conditions."""

    tag: str
    side: str
    status: str
    cell: Cell
    span: int
    marked: bool
    active: bool
    hidden: bool = False


def tokens(
    state: State, shown: Callable[[Combatant], Sequence[str]] = lambda each: each.conditions
) -> tuple[MapToken, ...]:
    """Return a token for everyone on the map. `shown` gives the conditions that mark one."""
    return tuple(
        MapToken(
            tag=each.tag,
            side=each.side,
            status=each.status,
            cell=cell_of(each),
            span=each.sheet.span,
            marked=bool(shown(each)),
            active=each.id == state.active,
            hidden=each.hidden,
        )
        for each in state.combatants.values()
        if each.cell
    )


@frozen
class Frame:
    """A fight after one step, with that step's lines of the log and no stat block behind it."""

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
    zones: tuple[Place, ...] = ()
    auras: tuple[Place, ...] = ()
    countdowns: tuple[Timer, ...] = ()

    @property
    def captions(self) -> list[str]:
        """Each countdown and each zone, with its rounds."""
        items: list[Timer | Place] = [*self.countdowns, *self.zones]
        return [each.caption for each in items]

    @property
    def stage(self) -> str:
        """How far the fight has come, such as its round."""
        return stage(self.round, finished=self.finished)

    @property
    def heading(self) -> str:
        """One line with the title, the stage, who acts and who is next."""
        parts = [self.title, self.stage]
        if self.active:
            parts.append(f"{self.active} acts")
        if self.upcoming:
            parts.append(f"next: {', '.join(self.upcoming)}")
        return " · ".join(part for part in parts if part)


def open_row(system: System, state: State, combatant: Combatant) -> Row:
    """Return a combatant's row with all its numbers, none kept secret."""
    health = system.health(combatant)
    return Row(
        tag=combatant.tag,
        name=combatant.name,
        side=combatant.side,
        status=combatant.status,
        health=" · ".join(gauge.caption for gauge in system.gauges(state, combatant)),
        share=100 * health.now // max(health.top, 1),
        conditions=tuple(combatant.conditions),
        pools={name: (pool.now, pool.top) for name, pool in combatant.pools.items()},
        cell=combatant.cell,
    )


def framed(system: System, state: State, rows: tuple[Row, ...], lines: tuple[Line, ...]) -> Frame:
    """Return the frame of a state, around the rows and lines that it is to show."""
    upcoming = system.order.upcoming(state) if state.round and not state.finished else []
    return Frame(
        title=state.title,
        round=state.round,
        finished=state.finished,
        active=state[state.active].name if state.active else "",
        next_side=upcoming[0].side if upcoming else "",
        upcoming=tuple(each.name for each in upcoming),
        rows=rows,
        lines=lines,
        zones=places.zones(state),
        countdowns=places.timers(state),
    )


def frame(snapshot: Snapshot) -> Frame:
    """Return the frame that the GM sees."""
    state = snapshot.state
    rows = tuple(open_row(snapshot.system, state, each) for each in state.combatants.values())
    return framed(snapshot.system, state, rows, tuple(_lines(snapshot)))


def _lines(snapshot: Snapshot) -> Iterator[Line]:
    """Yield the latest step's lines, less those about a wave that was called off in the end."""
    step = snapshot.step
    if step is None:
        return
    history = snapshot.history
    called_off = {each.id for each in history.state.removed.values() if each.called_off}
    narrator = Narrator(snapshot.system, history.state_after(step.parent))
    for event in step.events:
        told = list(narrator.tell([event]))
        if subject_of(event) not in called_off:
            yield from told


def subject_of(event: ev.Event) -> Id | None:
    """Return whom an event is about, if it is about somebody."""
    return event.combatant.id if isinstance(event, ev.Joined) else getattr(event, "who", None)


def snapshots(last: Snapshot) -> Iterator[Snapshot]:
    """Return the snapshot after each step, from the first up to this one."""
    return (Snapshot.of(last.system, last.history, depth) for depth in range(1, last.depth + 1))
