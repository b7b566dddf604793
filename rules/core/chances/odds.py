"""Exact odds: the real rules, decided once for each way in which the dice that matter can fall."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import accumulate
from math import prod

from attrs import evolve

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.dice import ways
from fracas.rules.core.events import Harmed, Rolled, StatusChanged
from fracas.rules.core.history.deciding import LateAnswer, decide
from fracas.rules.core.language.declaring import Command, Request
from fracas.rules.core.questions import DiceResult, Roll, typed
from fracas.rules.core.state import Id, State
from fracas.rules.core.system import System

_STEPS_OF_LUCK = 20


class TooManyPaths(Refused):
    """A refusal to work out odds that would take too long."""

    def __init__(self, most: int) -> None:
        super().__init__(f"The dice can fall in more than {most:,} ways: too many for exact odds.")


@frozen
class Odds:
    """The chances of a command.

    `results` are those of its first attack, check or save. `fells` is the chance that the target of
    that roll falls, or the roller if it has no target.
    """

    results: Mapping[str, Fraction]
    mean_damage: Fraction
    fells: Fraction
    purpose: str = ""
    # Whether only `results` are exact.
    is_rough: bool = False


def odds(system: System, state: State, request: Request, most_paths: int) -> Odds:
    """Return the exact odds of a command, or raise Refused if it has none or too many paths."""
    return next(filter(None, odds_path_by_path(system, state, request, most_paths)))


def odds_path_by_path(
    system: System, state: State, request: Request, most_paths: int, *, rough: bool = False
) -> Iterator[Odds | None]:
    """Yield None after each path, so that a caller can pause, and at last the odds.

    `rough` odds take far fewer paths, and are exact only for the results of the first roll.
    """
    if not isinstance(request.command, Command):
        raise Refused(f"`{request.command.verb}` has no odds.")
    results: dict[str, Fraction] = defaultdict(Fraction)
    damage = Fraction()
    fells = Fraction()
    purpose = ""
    odometer = _RoughOdometer(system, most_paths) if rough else _Odometer(system, most_paths)
    for chance, scene, possible_results in _paths(system, state, request, odometer):
        roll = _first_judged_roll(scene)
        if roll:
            purpose = roll.purpose
            for name in possible_results:
                results.setdefault(name, Fraction())
            results[roll.result] += chance
        damage += chance * _damage(scene, roll)
        if _falls(scene, _subject(scene, roll)):
            fells += chance
        yield None
    yield Odds(dict(results), damage, fells, purpose, is_rough=rough)


def _first_judged_roll(scene: Scene) -> Rolled | None:
    for event in scene.events:
        if isinstance(event, Rolled) and event.result:
            return event
    return None


def _damage(scene: Scene, roll: Rolled | None) -> int:
    """Return the damage done to all but the attacker."""
    attacker = roll.who if roll and roll.target else None
    harms = [event for event in scene.events if isinstance(event, Harmed)]
    return sum(harm.amount for harm in harms if harm.who != attacker)


def _subject(scene: Scene, roll: Rolled | None) -> Id | None:
    """Return whom the odds are about: the target, else the roller, else the first one harmed."""
    if roll:
        return roll.target or roll.who
    for event in scene.events:
        if isinstance(event, Harmed):
            return event.who
    return None


def _falls(scene: Scene, who: Id | None) -> bool:
    changes = [event for event in scene.events if isinstance(event, StatusChanged)]
    return any(each.who == who and each.status not in ("up", "stable") for each in changes)


def _paths(
    system: System, state: State, request: Request, odometer: "_Odometer"
) -> Iterator[tuple[Fraction, Scene, tuple[str, ...]]]:
    """Yield for each fall of the dice its chance, its scene, and the results that were possible."""
    for _ in range(odometer.most_paths):
        try:
            dice = typed(request.throws, odometer.roll)
            scene = decide(system, state, request, dice, interrupts_only=True)
        except LateAnswer:
            raise Refused("That changes the last roll, and has no odds of its own.") from None
        yield odometer.chance(), scene, odometer.possible_results
        if not odometer.advance():
            return
    raise TooManyPaths(odometer.most_paths)


class _Odometer:
    """A source of dice that counts through every combination of their sums.

    It has a wheel for each roll, added when the rules first ask for that roll.
    """

    def __init__(self, system: System, most_paths: int) -> None:
        self.possible_results: tuple[str, ...] = ()
        self._averaged = (*system.follow_up_rolls, *system.asides)
        self.most_paths = most_paths
        # Each wheel: in how many ways it makes each sum, and the sum that it shows.
        self._wheels: list[tuple[Mapping[int, int], int]] = []
        self._wheels_read = 0
        self._is_in_a_pair = False

    def roll(self, roll: Roll) -> DiceResult:
        """Return the sum on the next wheel, or the mean for a later roll that matters little."""
        if not self.possible_results:
            self.possible_results = roll.results
        if self._wheels_read and roll.purpose in self._averaged:
            return DiceResult(round(roll.dice.mean))
        # One wheel stands for both throws of a pair, and shows the sum that is kept.
        if not (roll.is_second and self._is_in_a_pair):
            if self._wheels_read == len(self._wheels):
                self._add_wheel(roll)
            self._wheels_read += 1
        self._is_in_a_pair = bool(roll.keeps) and not roll.is_second
        _, total = self._wheels[self._wheels_read - 1]
        return DiceResult(total)

    def chance(self) -> Fraction:
        """Return the chance of the sums that the wheels show."""
        these = prod(counts[total] for counts, total in self._wheels)
        every = prod(sum(counts.values()) for counts, _ in self._wheels)
        return Fraction(these, every)

    def advance(self) -> bool:
        """Turn to the next combination, and return whether there is one."""
        self._wheels_read = 0
        while self._wheels:
            counts, total = self._wheels.pop()
            if total + 1 in counts:
                self._wheels.append((counts, total + 1))
                return True
        return False

    def _add_wheel(self, roll: Roll) -> None:
        self._wheels.append((_ways_of(roll), roll.dice.count))
        # Not every path needs every wheel, so only a count far past the limit is refused at once.
        if prod(len(each) for each, _ in self._wheels) > 4 * self.most_paths:
            raise TooManyPaths(self.most_paths)


class _RoughOdometer(_Odometer):
    """An odometer with two wheels: one for the first roll, and one for all that have a result.

    The second says how lucky a roll is, in twenty steps. Damage adds up over targets, so its mean
    hardly minds that they are all lucky together. Any other dice come out at their mean.
    """

    def roll(self, roll: Roll) -> DiceResult:
        if self._wheels_read == 0 or (roll.is_second and self._is_in_a_pair):
            return super().roll(roll)
        self._is_in_a_pair = False
        if not roll.results:
            return DiceResult(round(roll.dice.mean))
        if len(self._wheels) == 1:
            self._wheels.append((dict.fromkeys(range(_STEPS_OF_LUCK), 1), 0))
        _, luck = self._wheels[1]
        # Both throws of a pair show the sum that is kept.
        counts = _ways_of(evolve(roll, is_second=False))
        return DiceResult(sum_at(counts, Fraction(2 * luck + 1, 2 * _STEPS_OF_LUCK)))


def sum_at(counts: Mapping[int, int], share: Fraction | float) -> int:
    """Return the least sum that, with all those below it, makes up that share of the ways."""
    sums = sorted(counts)
    so_far = list(accumulate(counts[total] for total in sums))
    return sums[bisect_left(so_far, share * so_far[-1])]


def _ways_of(roll: Roll) -> Mapping[int, int]:
    """Return in how many ways a roll makes each sum. The first of a pair stands for both."""
    counts = ways(roll.dice)
    if roll.keeps and not roll.is_second:
        return _ways_of_a_pair(counts, keeps_higher=roll.keeps == "higher")
    return counts


def _ways_of_a_pair(counts: Mapping[int, int], *, keeps_higher: bool) -> dict[int, int]:
    """Return in how many ways each sum is the one that is kept of two throws."""
    kept = {}
    beaten = 0
    for total in sorted(counts, reverse=not keeps_higher):
        kept[total] = counts[total] * (2 * beaten + counts[total])
        beaten += counts[total]
    return kept
