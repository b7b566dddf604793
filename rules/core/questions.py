"""What a rule may ask while a command is decided, and the sources that answer for the dice."""

from collections.abc import Callable, Iterable
from random import Random

from attrs import evolve

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold, pick
from fracas.rules.core.dice import Dice, Modifier
from fracas.rules.core.state import Id


@frozen
class Roll:
    """A call for dice. `results` are the names of its outcomes, if it has any."""

    purpose: str
    dice: Dice
    who: Id | None = None
    target: Id | None = None
    modifiers: tuple[Modifier, ...] = ()
    cause: str = ""
    against: Modifier | None = None
    results: tuple[str, ...] = ()
    # The same dice, as they will be read against further targets.
    shared: "tuple[Roll, ...]" = ()

    def checked(self, throw: "DiceResult") -> "DiceResult":
        """Refuses what the dice cannot have done, even under `force`."""
        if throw.natural is not None and throw.natural not in (sums := self.dice.sums):
            raise Refused(
                f"{self.dice} cannot roll {throw.natural}: it gives {sums[0]} to {sums[-1]}."
            )
        if not throw.result:
            return throw
        if not self.results:
            raise Refused(f"This roll of {self.dice} takes a number.")
        # `tier 2` may be called as `2` or `tier2`.
        forms = {
            form: each
            for each in self.results
            for form in (each, each.replace(" ", ""), each.split()[-1])
        }
        return evolve(
            throw,
            result=forms.get(fold(throw.result)) or pick(throw.result, self.results, "result"),
        )


@frozen
class DiceResult:
    """The answer to a Roll: the sum of the dice, or what a player called out."""

    natural: int | None = None
    total: int | None = None
    result: str = ""

    @property
    def called(self) -> bool:
        return self.total is not None or bool(self.result)


@frozen
class RecordedRoll:
    """A throw with its purpose, as a step keeps it."""

    purpose: str
    dice: str
    throw: DiceResult
    who: Id | None = None


@frozen
class Choice:
    """A choice that came up: the `nth` of its key in one command, and the answers that are worth offering."""

    key: str
    nth: int
    who: Id
    offered: tuple[str, ...]


@frozen
class Answer:
    key: str
    value: str
    nth: int = 1


DiceSource = Callable[[Roll], DiceResult]


class DiceWanted(Exception):
    """The table must roll before the command can go on."""

    def __init__(self, roll: Roll) -> None:
        super().__init__(roll.purpose)
        self.roll = roll


def seeded(random: Random) -> DiceSource:
    return lambda roll: DiceResult(roll.dice.roll(random))


def ask(roll: Roll) -> DiceResult:
    raise DiceWanted(roll)


def typed(throws: Iterable[DiceResult], then: DiceSource) -> DiceSource:
    """The table's results, in order, for as long as they last."""
    waiting = iter(throws)
    return lambda roll: next(waiting, None) or then(roll)


class RecordedDice:
    """The dice of an earlier step, matched by purpose. With `any_roller` they survive a change of who rolls."""

    def __init__(self, casts: Iterable[RecordedRoll], *, any_roller: bool = False) -> None:
        self._unused = list(casts)
        self._any_roller = any_roller

    def take(self, roll: Roll) -> DiceResult | None:
        alike = [
            cast
            for cast in self._unused
            if (cast.purpose, cast.dice) == (roll.purpose, str(roll.dice))
        ]
        cast = next(
            (each for each in alike if each.who == roll.who),
            alike[0] if alike and self._any_roller else None,
        )
        if cast is None:
            return None
        self._unused.remove(cast)
        return cast.throw


class DiceDialog:
    """Dice for a command that is decided again after each answer: what has fallen once stays fallen."""

    def __init__(self, then: DiceSource) -> None:
        self._then = then
        self.throws: list[DiceResult] = []

    def source(self) -> DiceSource:
        return typed(list(self.throws), self._throw)

    def _throw(self, roll: Roll) -> DiceResult:
        self.throws.append(self._then(roll))
        return self.throws[-1]


# The first release's names.
Throw = DiceResult
Cast = RecordedRoll
Source = DiceSource
Asked = DiceWanted
