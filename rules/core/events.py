"""What happened, as outcomes.

Applying an event takes no rule of any game, so a save replays the same for good. An event's
`name`, its fields and their defaults are the save format: add to them, never change them.
"""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Generic, Literal

from attrs import Factory, evolve

from fracas.rules.core import fields
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold
from fracas.rules.core.dice import Modifier
from fracas.rules.core.fields import Between, Invariant
from fracas.rules.core.geometry.board import Board, Terrain
from fracas.rules.core.geometry.cells import Cell, CellName
from fracas.rules.core.state import Combatant, Effect, Id, Mark, Pool, SheetT, Span, State, Status
from fracas.rules.core.state.features import Countdown, Firing, StandingModifier, Trigger, Zone
from fracas.rules.core.state.party import Carried

# The `cause` of an effect that ended because its clock ran out.
TIME_RAN_OUT = "time"


class Event:
    """Something that happened in a fight. `name` is what a save calls its kind."""

    __slots__ = ()
    name: ClassVar[str]

    def apply(self, state: State) -> State:
        """Return the state afterwards. Some events are only for the log, and change nothing."""
        return state


def _marks_without(state: State, *spans: Span) -> dict[tuple[str, Id], Mark]:
    return {key: mark for key, mark in state.marks.items() if mark.span not in spans}


def _with_levels(state: State, who: Id, levels: Mapping[str, int]) -> State:
    pools = state.combatants[who].pools
    changed = {name: pools[name].at(now) for name, now in levels.items()}
    return state.changing(who, pools={**pools, **changed})


@frozen
class Joined(Event, Generic[SheetT]):
    """A combatant was added. One who `arrives` in a later round waits among the removed."""

    name = "joined"
    combatant: Combatant[SheetT]

    def apply(self, state: State) -> State:
        if self.combatant.arrives:
            return state.but(removed={**state.removed, self.combatant.id: self.combatant})
        return state.but(combatants={**state.combatants, self.combatant.id: self.combatant})


@frozen
class Arrived(Event):
    """One of a wave enters the fight."""

    name = "arrived"
    who: Id

    def apply(self, state: State) -> State:
        waiting = {who: each for who, each in state.removed.items() if who != self.who}
        newcomer = state[self.who].but(arrives=0)
        return state.but(combatants={**state.combatants, self.who: newcomer}, removed=waiting)


@frozen
class Rescheduled(Event):
    """One of a wave is now due in another round."""

    name = "rescheduled"
    who: Id
    round: int

    def apply(self, state: State) -> State:
        waiting = state[self.who].but(arrives=self.round)
        return state.but(removed={**state.removed, self.who: waiting})


@frozen
class Mustered(Event):
    """A party was brought in, with what its heroes carried from their last fight."""

    name = "party"
    party: str
    heroes: tuple[str, ...]
    carried: Mapping[str, Carried] = Factory(dict)
    camp: bool = False

    def apply(self, state: State) -> State:
        return state.but(party=self.party, camp=self.camp)


@frozen
class Adopted(Event):
    """The GM has said that this fork counts for its party."""

    name = "adopted"


@frozen
class Removed(Event):
    """A combatant was taken out of the fight altogether, or one of a wave was called off."""

    name = "removed"
    who: Id

    def apply(self, state: State) -> State:
        staying = {who: each for who, each in state.combatants.items() if who != self.who}
        gone = state[self.who].but(arrives=0, called_off=bool(state[self.who].arrives))
        return state.but(combatants=staying, removed={**state.removed, self.who: gone})


@frozen
class Relabelled(Event):
    """A change to a combatant's name, side, alias, group, note or secrecy."""

    name = "relabelled"
    who: Id
    labels: Mapping[str, object]

    def apply(self, state: State) -> State:
        relabelled = fields.revise(state.combatants[self.who], self.labels, stored=True)
        return state.but(combatants={**state.combatants, self.who: relabelled})


@frozen
class Restatted(Event, Generic[SheetT]):
    """A combatant's stat block was replaced. `changed` says how, in words for the log."""

    name = "restatted"
    who: Id
    sheet: SheetT
    changed: tuple[str, ...] = ()

    def apply(self, state: State) -> State:
        return state.changing(self.who, sheet=self.sheet)


@frozen
class RoundBegan(Event):
    """A round began, which ends the marks of the last turn and round."""

    name = "round"
    number: int

    def apply(self, state: State) -> State:
        return state.but(round=self.number, acted=(), marks=_marks_without(state, "turn", "round"))


@frozen
class TurnBegan(Event):
    """A turn began. Those who share it are `together` with whoever is active."""

    name = "turn"
    who: Id
    together: tuple[Id, ...] = ()

    def apply(self, state: State) -> State:
        actors = (*self.together, self.who)
        combatants = dict(state.combatants)
        for who in actors:
            actor = state.combatants[who]
            combatants[who] = actor.but(turns=actor.turns + 1)
        return state.but(
            active=self.who,
            acted=(*state.acted, *actors),
            combatants=combatants,
            marks=_marks_without(state, "turn"),
        )


@frozen
class TurnEnded(Event):
    """A turn ended, and its marks with it."""

    name = "turn_ended"
    who: Id

    def apply(self, state: State) -> State:
        return state.but(active=None, marks=_marks_without(state, "turn"))


@frozen
class TurnDelayed(Event):
    """A turn was put off, and counts as not yet taken."""

    name = "turn_delayed"
    who: Id

    def apply(self, state: State) -> State:
        waiting = state.changing(self.who, turns=state[self.who].turns - 1)
        return waiting.but(
            active=None,
            acted=tuple(who for who in state.acted if who != self.who),
            marks=_marks_without(state, "turn"),
        )


@frozen
class Acted(Event):
    """A deed was done that needs no roll.

    `action` is a phrase key. `cause` names what it was done with, and is the phrase's `{detail}`.
    """

    name = "acted"
    who: Id
    action: str
    target: Id | None = None
    cause: str = ""


@frozen
class Rolled(Event):
    """Dice were rolled, or a player called out what they gave.

    `purpose` is a phrase key. `cause` names what was rolled for, and is the phrase's `{detail}`.
    `natural` is unknown when a player called out the total, and `total` when they called the
    result.
    """

    name = "rolled"
    purpose: str
    dice: str
    who: Id | None = None
    target: Id | None = None
    cause: str = ""
    natural: int | None = None
    modifiers: tuple[Modifier, ...] = ()
    total: int | None = None
    against: Modifier | None = None
    result: str = ""
    called: bool = False


@frozen
class Harmed(Event):
    """A combatant took damage.

    `workings` add up to `amount`, and `left` is where each pool that paid stands. `cause` names
    what dealt it, and the log does not print it.
    """

    name = "harmed"
    who: Id
    amount: int
    left: Mapping[str, int] = Factory(dict)
    by: Id | None = None
    cause: str = ""
    kinds: tuple[str, ...] = ()
    workings: tuple[Modifier, ...] = ()

    def apply(self, state: State) -> State:
        return _with_levels(state, self.who, self.left)


@frozen
class Healed(Event):
    """A combatant was healed.

    `left` is where each pool that gained stands. `cause` is words that the log prints in brackets.
    """

    name = "healed"
    who: Id
    amount: int
    left: Mapping[str, int]
    cause: str = ""

    def apply(self, state: State) -> State:
        return _with_levels(state, self.who, self.left)


@frozen
class PoolChanged(Event):
    """A pool was set to a new level or size.

    `cause` is words that the log prints in brackets. Without one the change is upkeep, such as an
    action spent, and stays out of the log.
    """

    name = "pool"
    who: Id
    pool: str
    to: Pool
    cause: str = ""

    def apply(self, state: State) -> State:
        return state.changing(
            self.who, pools={**state.combatants[self.who].pools, self.pool: self.to}
        )


@frozen
class StatusChanged(Event):
    """A combatant fell, left the fight or came back to it.

    `cause` is words that the log prints in brackets.
    """

    name = "status"
    who: Id
    status: Status
    by: Id | None = None
    cause: str = ""

    def apply(self, state: State) -> State:
        return state.changing(self.who, status=self.status)


def _other_effects(state: State, who: Id, name: str, origin: str) -> tuple[Effect, ...]:
    return tuple(each for each in state[who].effects if (each.name, each.origin) != (name, origin))


@frozen
class EffectBegan(Event):
    """A condition or a marker began, in place of any with the same name and origin.

    `cause` is words that the log prints in brackets.
    """

    name = "effect"
    who: Id
    effect: Effect
    cause: str = ""

    def apply(self, state: State) -> State:
        others = _other_effects(state, self.who, self.effect.name, self.effect.origin)
        return state.changing(self.who, effects=(*others, self.effect))


@frozen
class EffectExtended(Event):
    """A condition from one source gained triggers or modifiers. `gist` says which, for the log."""

    name = "effect_extended"
    who: Id
    effect: str
    source: Id | None = None
    rules: tuple[Trigger, ...] = ()
    standing: tuple[StandingModifier, ...] = ()
    gist: str = ""

    def apply(self, state: State) -> State:
        effects = []
        for each in state[self.who].effects:
            if (each.name, each.source) == (self.effect, self.source):
                rules = (*each.rules, *self.rules)
                each = evolve(each, rules=rules, standing=(*each.standing, *self.standing))
            effects.append(each)
        return state.changing(self.who, effects=tuple(effects))


@frozen
class EffectEnded(Event):
    """A condition or a marker ended.

    `cause` is words that the log prints in brackets, or `TIME_RAN_OUT`, which it does not print.
    Without one the event stays out of the log.
    """

    name = "effect_ended"
    who: Id
    effect: str
    origin: str = ""
    cause: str = ""

    def apply(self, state: State) -> State:
        return state.changing(
            self.who, effects=_other_effects(state, self.who, self.effect, self.origin)
        )


@frozen
class Shrugged(Event):
    """An effect did not stick. `cause` is the phrase key of the reason."""

    name = "shrugged"
    who: Id
    effect: str
    cause: str


@frozen
class Marked(Event):
    """A rule noted a count or some words, to last for a turn, a round or the fight."""

    name = "mark"
    mark: str
    span: Span
    who: Id = ""
    count: int = 0
    words: tuple[str, ...] = ()

    def apply(self, state: State) -> State:
        mark = Mark(self.span, self.count, self.words)
        return state.but(marks={**state.marks, (self.mark, self.who): mark})


@frozen
class Counted(Event):
    """A counter of the whole fight changed, such as a side's shared resource.

    It is read as a CountMark of that name. `cause` is words that the log prints in brackets.
    """

    name = "counter"
    counter: str
    count: int
    cause: str = ""

    def apply(self, state: State) -> State:
        return state.but(marks={**state.marks, (self.counter, ""): Mark("fight", self.count)})


@frozen
class Mapped(Event):
    """The map was laid or resized. A width of 0 takes it away."""

    name = "map"
    width: Annotated[int, Invariant(Between(0, limits.MAP_SIDE))]
    height: Annotated[int, Invariant(Between(0, limits.MAP_SIDE))]
    hex: bool = False

    def apply(self, state: State) -> State:
        board = (state.board or Board(0, 0)).resized(self.width, self.height, hex=self.hex)
        return state.but(board=board if self.width else None)


@frozen
class Painted(Event):
    """Terrain was painted. Each of the `cells` is a cell's name, or a rectangle's."""

    name = "terrain"
    kind: Terrain
    cells: tuple[str, ...]
    level: int = 1

    def apply(self, state: State) -> State:
        if state.board is None:
            raise KeyError("a map")
        cells: list[Cell] = []
        for patch in self.cells:
            cells.extend(state.board.patch(patch))
        return state.but(board=state.board.painted(self.kind, cells, self.level))


@frozen
class Moved(Event):
    """A combatant changed its place. `how` is empty when the GM simply put it there."""

    name = "moved"
    who: Id
    cell: CellName | None = None
    how: str = ""
    spaces: int = 0
    altitude: int = 0

    def apply(self, state: State) -> State:
        return state.changing(self.who, cell=self.cell, altitude=self.altitude)


@frozen
class Reminded(Event):
    """Something left to the GM. `topic` picks the wording where one kind has several."""

    name = "reminder"
    kind: str
    who: Id | None = None
    topic: str = ""
    detail: str = ""


@frozen
class Noted(Event):
    """The GM wrote a line in the log. Players see it only if it is `public`."""

    name = "note"
    text: str
    public: bool = False


@frozen
class Overruled(Event):
    """The GM forced a command past a rule."""

    name = "override"


@frozen
class Bookmarked(Event):
    """The GM marked this moment, to find it again in the replay."""

    name = "bookmark"
    text: str = ""


@frozen
class Corrected(Event):
    """Closes a line that was decided again from an amended or a struck step."""

    name = "correction"
    step: int
    struck: bool = False
    refused: int = 0


@frozen
class Finished(Event):
    """The fight ended."""

    name = "finished"

    def apply(self, state: State) -> State:
        return state.but(finished=True)


@frozen
class Titled(Event):
    """The fight was given a name."""

    name = "title"
    title: str

    def apply(self, state: State) -> State:
        return state.but(title=self.title)


@frozen
class SettingChanged(Event):
    """One of the fight's settings was changed."""

    name = "setting"
    setting: str
    value: object

    def apply(self, state: State) -> State:
        settings = fields.revise(state.settings, {self.setting: self.value}, stored=True)
        return state.but(settings=settings)


@frozen
class Triggered(Event):
    """A trigger ran, or the GM skipped it. `who` owns it; a zone's `target` is whom it caught."""

    name = "triggered"
    trigger: str
    who: Id | None = None
    target: Id | None = None
    skipped: bool = False


@frozen
class Offered(Event):
    """A trigger is on offer, until it is taken or the fight moves on."""

    name = "offered"
    firing: Firing

    def apply(self, state: State) -> State:
        return state.but(offers=(*state.offers, self.firing))


@frozen
class OffersClosed(Event):
    """The offer at that place in the list was taken. With no place, all have lapsed."""

    name = "offers_closed"
    taken: int | None = None

    def apply(self, state: State) -> State:
        if self.taken is None:
            return state.but(offers=())
        return state.but(offers=state.offers[: self.taken] + state.offers[self.taken + 1 :])


@frozen
class ZoneLaid(Event):
    """A zone was laid, in place of any of its name, or has changed as `change` says."""

    name = "zone"
    zone: Zone
    change: Literal["laid", "spreads", "holds"] = "laid"

    def apply(self, state: State) -> State:
        return state.but(zones={**state.zones, fold(self.zone.name): self.zone})


@frozen
class ZoneEnded(Event):
    """A zone ran out, or was cancelled."""

    name = "zone_ended"
    zone: str

    def apply(self, state: State) -> State:
        others = {key: each for key, each in state.zones.items() if key != fold(self.zone)}
        return state.but(zones=others)


@frozen
class CountdownSet(Event):
    """A countdown began, in place of any of its name."""

    name = "countdown"
    countdown: Countdown

    def apply(self, state: State) -> State:
        key = fold(self.countdown.name)
        return state.but(countdowns={**state.countdowns, key: self.countdown})


@frozen
class CountdownEnded(Event):
    """A countdown has `struck`, or else was cancelled."""

    name = "countdown_ended"
    countdown: str
    struck: bool = False

    def apply(self, state: State) -> State:
        ended = fold(self.countdown)
        others = {key: each for key, each in state.countdowns.items() if key != ended}
        return state.but(countdowns=others)


EVENTS: Mapping[str, Any] = {
    kind.name: kind
    for kind in list(globals().values())
    if isinstance(kind, type) and issubclass(kind, Event) and kind is not Event
}
