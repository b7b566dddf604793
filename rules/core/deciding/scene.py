"""The workbench on which one command is decided."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Generic

from attrs import evolve

from fracas.rules.core.basics.errors import ImpossibleRoll, Refused
from fracas.rules.core.deciding.moments import (
    OF_THE_FIGHT,
    TELLING_EVENTS,
    Listener,
    Moment,
    NoTriggers,
    OpenFiring,
    Rule,
    StandIn,
    moments_of,
)
from fracas.rules.core.dice import total
from fracas.rules.core.events import Event, Harmed, Overruled, PoolChanged, Rolled
from fracas.rules.core.questions import Answer, Choice, DiceResult, DiceSource, RecordedRoll, Roll
from fracas.rules.core.state import Combatant, Id, SettingsT, SheetT, State
from fracas.rules.core.state.features import Firing

if TYPE_CHECKING:
    from fracas.rules.core.system import System

# Gives the name of a result, from the dice (if they are known) and the total.
Judge = Callable[[int | None, int], str]
# All that is needed to take back what has happened since: the state, and the length of each list.
Savepoint = tuple[State, int, int, int]

SWITCHED_OFF_MARK = "switched_off"


class Scene(Generic[SheetT, SettingsT]):
    """A copy of a fight, into which rules emit events, and from which they read what results.

    The fight itself is not touched, so a command that is refused halfway changes nothing.
    """

    def __init__(
        self,
        system: "System[SheetT, SettingsT]",
        state: State[SheetT, SettingsT],
        source: DiceSource,
        *,
        force: bool = False,
        answers: Iterable[Answer] = (),
    ) -> None:
        self.system = system
        self.state = state
        self.events: list[Event] = []
        # The dice that have fallen, for the step to keep.
        self.casts: list[RecordedRoll] = []
        # The choices that came up and were not answered.
        self.choices: list[Choice] = []
        # Whether the command was the deed of whoever happened to be active.
        self.by_the_active = False
        # The state in which the command was given.
        self.beginning = state
        self.listener: Listener = NoTriggers()
        self.stand_in: StandIn | None = None
        # The triggers that the GM may yet take or skip, by deciding this command again.
        self.open_firings: list[OpenFiring] = []
        # The trigger whose commands are being given, and the moment that it interrupts, if any.
        self.firing: Firing | None = None
        self.interrupted: Moment | None = None
        # The keywords and flags of the attack that is under way.
        self.circumstances: frozenset[str] = frozenset()
        self.last_harm: Harmed | None = None
        self._source = source
        self._force = force
        self._answers = {(answer.key, answer.nth): answer.value for answer in answers}
        self._times_asked: dict[str, int] = {}

    def __getitem__(self, who: Id) -> Combatant[SheetT]:
        """Return a combatant as it now stands, even a removed one."""
        try:
            return self.state.combatants[who]
        except KeyError:
            return self.state.removed[who]

    @property
    def settings(self) -> SettingsT:
        """The fight's settings, house rules included."""
        return self.state.settings

    def emit(self, event: Event) -> None:
        """Make something happen. It is the only way in which a rule changes the state."""
        before = self.state
        self.events.append(event)
        self.state = event.apply(before)
        if type(event) in TELLING_EVENTS:
            self._tell_of(event, before)

    def announce(self, moment: Moment) -> Moment:
        """Let the system's own rules, and then the triggers, answer a moment. Return the moment."""
        if self.circumstances:
            moment.words |= self.circumstances
        for condition, rule in self.system.rules_by_moment.get(moment.name, ()):
            self._follow(rule, condition, moment)
        self.listener.hear(moment)
        return moment

    @contextmanager
    def running(self, firing: Firing | None, interrupted: Moment | None) -> Iterator[None]:
        """Give a trigger's commands inside this. They are never forced, and are no attack."""
        outer = (self.firing, self.interrupted, self.circumstances, self._force)
        self.firing = firing
        self.interrupted = interrupted
        self.circumstances = frozenset()
        self._force = False
        try:
            yield
        finally:
            self.firing, self.interrupted, self.circumstances, self._force = outer

    def savepoint(self) -> Savepoint:
        """Return a point to which `roll_back` can return. Dice that fall after it stay fallen."""
        return self.state, len(self.events), len(self.choices), len(self.open_firings)

    def roll_back(self, savepoint: Savepoint) -> None:
        """Take back all that has happened since the savepoint."""
        self.state, events, choices, open_firings = savepoint
        del self.events[events:]
        del self.choices[choices:]
        del self.open_firings[open_firings:]

    def forbid(self, reason: str) -> None:
        """Refuse the command by a rule. Under `force`, log the override and return instead."""
        if not self._force:
            raise Refused(reason, forceable=True)
        if Overruled() not in self.events:
            self.emit(Overruled())

    def actor(self, by: Id | None) -> Combatant[SheetT]:
        """Return whoever was named with `by=`, or the owner of a trigger, or whoever is active."""
        if by:
            return self[by]
        if self.firing and self.firing.owner:
            return self[self.firing.owner]
        if self.state.active:
            self.by_the_active = True
            return self[self.state.active]
        if self.state.camp:
            raise Refused("In camp nobody has a turn. Say who does it with by=WHO.")
        if self.state.finished:
            raise Refused("The fight is over, so nobody has a turn. Say who does it with by=WHO.")
        first = "go" if self.state.round else "start, then go"
        raise Refused(f"Nobody is acting. Begin a turn ({first}), or say who does it with by=WHO.")

    def fill(self, who: Id, pool: str, now: int, cause: str = "") -> None:
        """Set a pool's level, but never past its maximum. With no cause, the log is silent."""
        held = self[who].pools[pool]
        if held.max is not None:
            now = min(now, held.max)
        if held.now != now:
            self.emit(PoolChanged(who, pool, held.at(now), cause))

    def throw(self, roll: Roll) -> DiceResult:
        """Return the dice for a roll, without adding them up or logging them."""
        result = self._source(roll)
        try:
            result = roll.checked(result)
        except Refused as refusal:
            raise ImpossibleRoll(str(refusal)) from None
        self.casts.append(RecordedRoll(roll.purpose, str(roll.dice), result, roll.who))
        return result

    def roll(self, roll: Roll, judge: Judge | None = None) -> Rolled:
        """Make a roll, log it, and return it with its total and its result."""
        rolled = read_roll(roll, self.throw(roll), judge)
        self.emit(rolled)
        if roll.who and roll.target and rolled.result in self.system.hit_results:
            self.announce(Moment("hit", roll.target, roll.who))
            self.announce(Moment("hits", roll.who, roll.target))
        return rolled

    def choose(self, key: str, who: Id, offered: tuple[str, ...]) -> str:
        """Return the GM's answer to a choice, or "" for the default.

        It never waits. What is `offered` can be taken afterwards, and the command is then decided
        again with that answer.
        """
        nth = self._times_asked.get(key, 0) + 1
        self._times_asked[key] = nth
        answer = self._answers.get((key, nth), "")
        if offered and not answer:
            choice = Choice(key, nth, who, offered)
            if self.stand_in:
                return self.stand_in.answer_to(self.state, choice)
            self.choices.append(choice)
        return answer

    def _tell_of(self, event: Event, before: State) -> None:
        """Announce the moments that an event amounts to."""
        if isinstance(event, Harmed):
            self.last_harm = event
        doer = self.firing.source if self.firing else self.state.active
        moments = list(moments_of(event, before, self.state, self.last_harm, doer))
        self.listener.notice(event)
        for moment in moments:
            self.announce(moment)

    def _follow(self, rule: Rule, condition: str, moment: Moment) -> None:
        """Run one of the system's own rules. A condition's runs only for those who bear it."""
        if condition and moment.name in OF_THE_FIGHT:
            moments = [evolve(moment, subject=who) for who in self.state.combatants]
        else:
            moments = [moment]
        for each in moments:
            subject = each.subject or ""
            if condition and not self[subject].has(condition):
                continue
            cancelled = self.state.marks.get((SWITCHED_OFF_MARK, subject))
            if not (cancelled and rule.name.casefold() in cancelled.words):
                rule.run(self, each)


def read_roll(roll: Roll, dice: DiceResult, judge: Judge | None = None) -> Rolled:
    """Add a roll up and name its result. What a player called out stands as it is."""
    reached = dice.total
    if not dice.called and dice.natural is not None:
        reached = dice.natural + total(roll.modifiers)
    result = dice.result
    if judge and not result and reached is not None:
        result = judge(dice.natural, reached)
    return Rolled(
        purpose=roll.purpose,
        dice=str(roll.dice),
        who=roll.who,
        target=roll.target,
        cause=roll.cause,
        natural=dice.natural,
        modifiers=() if dice.called else roll.modifiers,
        total=reached,
        against=roll.against,
        result=result,
        called=dice.called,
    )
