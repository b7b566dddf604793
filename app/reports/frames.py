"""A snapshot as plain words and numbers, of which exports and the players' views are made."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Literal

from attrs import Factory, evolve

from fracas.app.reports import places
from fracas.app.reports.places import Place, Timer
from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core import events as ev
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import stage
from fracas.rules.core.display import Entry
from fracas.rules.core.geometry.board import Board
from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.log.narration import Line, Narrator
from fracas.rules.core.log.wording import effect_title, effect_words, lasting
from fracas.rules.core.mechanics.ground import cell_of
from fracas.rules.core.state import PARTY, Combatant, Effect, Id, State
from fracas.rules.core.system import System

# Where someone stands in the round: acting, among those who may go next, done, or none of those.
Turn = Literal["now", "next", "done", ""]


@frozen
class Row:
    """One combatant in a frame.

    `numbers` are its health and what it has to spend, or only a word for how it looks. `share` is
    as much of a bar as they give away, in hundredths.
    """

    tag: str
    name: str
    side: str
    status: str
    numbers: tuple[str, ...]
    share: int
    conditions: tuple[str, ...]
    # Each condition's title, with what it does if that may be told.
    effects: tuple[Entry, ...] = ()
    turn: Turn = ""
    pools: Mapping[str, tuple[int, int]] = Factory(dict)
    cell: str | None = None

    @property
    def health(self) -> str:
        """Its numbers, on one line."""
        return " · ".join(self.numbers)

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
    counters: tuple[Entry, ...] = ()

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
    if combatant.side == PARTY:
        numbers = system.hero_numbers(state, combatant)
    else:
        numbers = [gauge.caption for gauge in system.gauges(state, combatant)]
    explained = [_explained(system, state, combatant, each) for each in combatant.effects]
    return Row(
        tag=combatant.tag,
        name=combatant.name,
        side=combatant.side,
        status=combatant.status,
        numbers=tuple(numbers),
        share=100 * health.now // max(health.top, 1),
        conditions=tuple(combatant.conditions),
        effects=tuple(dict.fromkeys(explained)),
        pools={name: (pool.now, pool.top) for name, pool in combatant.pools.items()},
        cell=combatant.cell,
    )


def _explained(system: System, state: State, bearer: Combatant, effect: Effect) -> Entry:
    """Return an effect's title, with what it does and how long it lasts."""
    sentences = []
    condition = system.conditions.get(effect.name)
    if condition and condition.does:
        sentences.append(f"{condition.does.format(**effect_words(state, effect))}.")
    whose_clock = effect.until.whose if effect.until else None
    is_tied_to_the_hidden = any(who and state[who].hidden for who in (whose_clock, effect.source))
    how_long = "" if is_tied_to_the_hidden else lasting(state, bearer.id, effect)
    if how_long:
        sentences.append(f"Lasts {how_long}.")
    return Entry(effect_title(effect), " ".join(sentences))


def framed(
    system: System, state: State, row_of: Callable[[Combatant], Row], lines: tuple[Line, ...]
) -> Frame:
    """Return the frame of a state, with those lines, and a row for everyone in it."""
    is_running = bool(state.round) and not state.finished
    upcoming = system.order.upcoming(state) if is_running else []
    turns = _turns(system, state, upcoming) if is_running else {}
    rows = [evolve(row_of(each), turn=turns.get(who, "")) for who, each in state.combatants.items()]
    return Frame(
        title=state.title,
        round=state.round,
        finished=state.finished,
        active=state[state.active].name if state.active else "",
        next_side=upcoming[0].side if upcoming else "",
        upcoming=tuple(each.name for each in upcoming),
        rows=tuple(rows),
        lines=lines,
        board=state.board,
        zones=places.zones(state),
        countdowns=places.timers(state),
    )


def _turns(system: System, state: State, upcoming: list[Combatant]) -> dict[Id, Turn]:
    """Return where each stands who acts, is next or is done."""
    waiting = {each.id for each in system.order.waiting(state)}
    turns: dict[Id, Turn] = {who: "done" for who in state.acted if who not in waiting}
    for each in upcoming:
        turns[each.id] = "next"
    if state.active:
        for who in (state.active, *system.order.sharing_turn(state, state.active)):
            turns[who] = "now"
    return turns


def frame(snapshot: Snapshot) -> Frame:
    """Return the frame that the GM sees."""
    system = snapshot.system
    state = snapshot.state
    bare = framed(system, state, partial(open_row, system, state), tuple(_lines(snapshot)))
    counters = tuple(system.scoreboard(state))
    return evolve(bare, tokens=tokens(state), auras=places.auras(state), counters=counters)


def story(end: Snapshot, frame_of: Callable[[Snapshot], Frame]) -> Iterator[Frame]:
    """Yield a frame for each step, up to this snapshot, in which something is told or changes."""
    previous = frame_of(Snapshot.of(end.system, end.history, 0))
    for depth in range(1, end.depth + 1):
        latest = frame_of(Snapshot.of(end.system, end.history, depth))
        if latest.lines or latest != evolve(previous, lines=()):
            yield latest
            previous = latest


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
