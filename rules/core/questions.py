"""What a rule may ask while a command is decided, and the sources that answer for the dice."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Literal

from attrs import evolve

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold, pick
from fracas.rules.core.dice import Dice, Modifier
from fracas.rules.core.state import Id
from fracas.rules.core.state.features import Firing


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
    # Where the dice are thrown twice: which sum counts, and whether this is the second throw.
    keeps: Literal["higher", "lower"] | None = None
    is_second: bool = False

    def checked(self, throw: "DiceResult") -> "DiceResult":
        """Return the answer with its result spelt in full.

        What the dice cannot have done is refused, even under `force`.
        """
        sums = self.dice.sums
        if throw.natural is not None and throw.natural not in sums:
            raise Refused(
                f"{self.dice} cannot roll {throw.natural}: it gives {sums[0]} to {sums[-1]}."
            )
        if not throw.result:
            return throw
        if not self.results:
            raise Refused(f"This roll of {self.dice} takes a number.")
        return evolve(throw, result=self._result_called(throw.result))

    def takes_each_die(self, text: str) -> bool:
        """Return whether the text gives the dice one by one, as `4 5 3` does for 3d6.

        Two numbers are a called total and its dice, and a third may be a numbered result.
        """
        words = text.split()
        has_numbered_results = any(result[-1].isdecimal() for result in self.results)
        return len(words) > 2 and all(map(str.isdecimal, words)) and not has_numbered_results

    def sum_of_each_die(self, text: str) -> "DiceResult":
        """Return the sum of dice that were typed one by one."""
        faces = [int(word[:9]) for word in text.split()]
        if len(faces) != self.dice.count or not all(1 <= each <= self.dice.sides for each in faces):
            raise Refused(f"{self.dice} cannot roll {text.strip()}. Type each die, or their sum.")
        return DiceResult(sum(faces))

    def _result_called(self, text: str) -> str:
        """Return the result that the text names: `rank 2` may also be called as `rank2` or `2`."""
        spellings = {}
        for result in self.results:
            for spelling in (result, result.replace(" ", ""), result.split()[-1]):
                spellings[spelling] = result
        return spellings.get(fold(text)) or pick(text, self.results, "result")


@frozen
class DiceResult:
    """The answer to a Roll: the sum of the dice, or what a player called out."""

    natural: int | None = None
    total: int | None = None
    result: str = ""

    @property
    def called(self) -> bool:
        """Return whether a player called out a total or a result."""
        return self.total is not None or bool(self.result)


@frozen
class RecordedRoll:
    """A roll's answer with its purpose, as a step keeps it."""

    purpose: str
    dice: str
    throw: DiceResult
    who: Id | None = None


@frozen
class Choice:
    """A choice that came up, with the answers that are worth offering.

    It is the `nth` of its key in one command.
    """

    key: str
    nth: int
    who: Id
    offered: tuple[str, ...]


@frozen
class Answer:
    """What is chosen for the `nth` choice of a key in one command."""

    key: str
    value: str
    nth: int = 1


@frozen
class Decision:
    """The GM's word that one firing of a trigger is taken, or else skipped."""

    name: str
    owner: Id | None
    them: Id | None
    is_taken: bool
    targets: tuple[Id, ...] = ()

    def is_about(self, firing: Firing) -> bool:
        """Return whether it fits the firing. An owner or a `them` that was not typed fits any."""
        if fold(self.name) != fold(firing.trigger.name):
            return False
        return self.owner in (None, firing.owner) and self.them in (None, firing.them)

    def on(self, firing: Firing) -> "Decision":
        """Return the decision, tied to just that firing."""
        return evolve(self, name=firing.trigger.name, owner=firing.owner, them=firing.them)


DiceSource = Callable[[Roll], DiceResult]


class DiceWanted(Exception):
    """The table must roll before the command can go on."""

    def __init__(self, roll: Roll) -> None:
        super().__init__(roll.purpose)
        self.roll = roll


def seeded(random: Random) -> DiceSource:
    """Return a source that rolls the dice with a random generator."""
    return lambda roll: DiceResult(roll.dice.roll(random))


def lowest(roll: Roll) -> DiceResult:
    """Answer any roll with its lowest sum, for a trial whose outcome is thrown away."""
    return DiceResult(roll.dice.count)


def ask(roll: Roll) -> DiceResult:
    """Ask the table for a roll, by raising DiceWanted."""
    raise DiceWanted(roll)


def typed(throws: Iterable[DiceResult], then: DiceSource) -> DiceSource:
    """Return a source that gives the table's results in order, and after them asks `then`."""
    waiting = iter(throws)
    return lambda roll: next(waiting, None) or then(roll)


class RecordedDice:
    """The dice of an earlier step, matched by purpose.

    With `any_roller` they survive a change of who rolls.
    """

    def __init__(self, rolls: Iterable[RecordedRoll], *, any_roller: bool = False) -> None:
        self._unused = list(rolls)
        self._any_roller = any_roller

    def take(self, roll: Roll) -> DiceResult | None:
        """Use up and return the recorded result that fits a roll, or None if there is none."""
        alike = [
            each
            for each in self._unused
            if each.purpose == roll.purpose and each.dice == str(roll.dice)
        ]
        fitting = [each for each in alike if each.who == roll.who]
        if not fitting and self._any_roller:
            fitting = alike
        if not fitting:
            return None
        self._unused.remove(fitting[0])
        return fitting[0].throw


class DiceDialog:
    """The dice of a command that is decided again after each answer, so none is rolled twice."""

    def __init__(self, then: DiceSource) -> None:
        self._then = then
        self.throws: list[DiceResult] = []

    def source(self) -> DiceSource:
        """Return a source that repeats the results so far, and keeps any new ones."""
        return typed(list(self.throws), self._roll_and_keep)

    def _roll_and_keep(self, roll: Roll) -> DiceResult:
        result = self._then(roll)
        self.throws.append(result)
        return result


# The first release's names.
Throw = DiceResult
Cast = RecordedRoll
Source = DiceSource
Asked = DiceWanted
