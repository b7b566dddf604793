"""The workbench on which one command is decided."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Generic

from fracas.rules.core.dice import total
from fracas.rules.core.errors import Refused
from fracas.rules.core.events import Event, Overruled, PoolChanged, Rolled
from fracas.rules.core.questions import Answer, Cast, Choice, Roll, Source, Throw
from fracas.rules.core.state import Combatant, Id, SettingsT, SheetT, State

if TYPE_CHECKING:
    from fracas.rules.core.system import System

# From the dice, if they are known, and the total, to the name of a result.
Judge = Callable[[int | None, int], str]


class Scene(Generic[SheetT, SettingsT]):
    """Rules emit events into a scene, and read the state that results. The fight itself is not touched."""

    def __init__(
        self,
        system: "System[SheetT, SettingsT]",
        state: State[SheetT, SettingsT],
        source: Source,
        *,
        force: bool = False,
        answers: Iterable[Answer] = (),
    ) -> None:
        self.system = system
        self.state = state
        self.events: list[Event] = []
        self.casts: list[Cast] = []
        self.choices: list[Choice] = []
        # Whether the command was the deed of whoever happened to be active.
        self.by_the_active = False
        self._source = source
        self._force = force
        self._answers = {(answer.key, answer.nth): answer.value for answer in answers} if answers else {}
        self._asked: dict[str, int] = {}

    def __getitem__(self, who: Id) -> Combatant[SheetT]:
        try:
            return self.state.combatants[who]
        except KeyError:
            return self.state.removed[who]

    @property
    def settings(self) -> SettingsT:
        return self.state.settings

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = event.apply(self.state)

    def forbid(self, reason: str) -> None:
        """A rule says no. Under `force` the override is logged and the caller carries on."""
        if not self._force:
            raise Refused(reason, forceable=True)
        if Overruled() not in self.events:
            self.emit(Overruled())

    def actor(self, by: Id | None) -> Combatant[SheetT]:
        """Whoever was named, else whoever is active."""
        who = by or self.state.active
        if who is None and self.state.camp:
            raise Refused("In camp nobody has a turn. Say who does it with by=WHO.")
        if who is None:
            first = "go" if self.state.round else "start, then go"
            raise Refused(f"Nobody is acting. Begin a turn ({first}), or say who does it with by=WHO.")
        self.by_the_active |= by is None
        return self[who]

    def fill(self, who: Id, pool: str, now: int, cause: str = "") -> None:
        """Never past the maximum: the GM may give one to any pool."""
        held = self[who].pools[pool]
        now = now if held.max is None else min(now, held.max)
        if held.now != now:
            self.emit(PoolChanged(who, pool, held.at(now), cause))

    def throw(self, roll: Roll) -> Throw:
        throw = roll.checked(self._source(roll))
        self.casts.append(Cast(roll.purpose, str(roll.dice), throw, roll.who))
        return throw

    def roll(self, roll: Roll, judge: Judge | None = None) -> Rolled:
        rolled = reckon(roll, self.throw(roll), judge)
        self.emit(rolled)
        return rolled

    def choose(self, key: str, who: Id, offered: tuple[str, ...]) -> str:
        """The GM's answer, or "" for the default. It never waits: what is `offered` can be taken afterwards."""
        nth = self._asked[key] = self._asked.get(key, 0) + 1
        answer = self._answers.get((key, nth), "")
        if offered and not answer:
            self.choices.append(Choice(key, nth, who, offered))
        return answer


def reckon(roll: Roll, throw: Throw, judge: Judge | None = None) -> Rolled:
    """Adds a throw up and reads its result. What a player called out stands as it is."""
    reached, result, called = throw.total, throw.result, throw.called
    if not called and throw.natural is not None:
        reached = throw.natural + total(roll.modifiers)
    if judge and not result and reached is not None:
        result = judge(throw.natural, reached)
    modifiers = () if called else roll.modifiers
    return Rolled(
        roll.purpose,
        str(roll.dice),
        roll.who,
        roll.target,
        roll.cause,
        throw.natural,
        modifiers,
        reached,
        roll.against,
        result,
        called,
    )
