"""Exact odds: the real rules, decided once for each way in which the dice that matter can fall."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import prod

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.dice import Dice, ways
from fracas.rules.core.events import Harmed, Rolled, StatusChanged
from fracas.rules.core.history.fight import LateAnswer, decide
from fracas.rules.core.language.declaring import Command, Request
from fracas.rules.core.questions import DiceResult, Roll, typed
from fracas.rules.core.state import State
from fracas.rules.core.system import System


class TooManyPaths(Refused):
    def __init__(self, most: int) -> None:
        super().__init__(f"The dice can fall in more than {most:,} ways: too many for exact odds.")


@frozen
class Odds:
    """`results` are those of the first attack, check or save; `fells` is for its target, or else its roller."""

    results: Mapping[str, Fraction]
    mean_damage: Fraction
    fells: Fraction
    purpose: str = ""


def odds(system: System, state: State, order: Request, most_paths: int) -> Odds:
    if not isinstance(order.command, Command):
        raise Refused(f"`{order.command.verb}` has no odds.")
    results: dict[str, Fraction] = defaultdict(Fraction)
    damage, fells, purpose = Fraction(), Fraction(), ""
    for chance, scene, names in _paths(system, state, order, most_paths):
        harms = [event for event in scene.events if isinstance(event, Harmed)]
        roll = next(
            (event for event in scene.events if isinstance(event, Rolled) and event.result), None
        )
        subject = (roll.target or roll.who) if roll else next((each.who for each in harms), None)
        if roll:
            purpose = roll.purpose
            results |= {name: results[name] for name in names}
            results[roll.result] += chance
        attacker = roll.who if roll and roll.target else None
        damage += chance * sum(each.amount for each in harms if each.who != attacker)
        falls = (
            event
            for event in scene.events
            if isinstance(event, StatusChanged) and event.who == subject
        )
        fells += chance * any(each.status not in ("up", "stable") for each in falls)
    return Odds(dict(results), damage, fells, purpose)


def _paths(
    system: System, state: State, order: Request, most: int
) -> Iterator[tuple[Fraction, Scene, tuple[str, ...]]]:
    """Counts through the sums like an odometer whose wheels are found as the rules ask for them."""
    wheels: list[tuple[Dice, int]] = []
    names: tuple[str, ...] = ()
    turned = 0

    def throw(roll: Roll) -> DiceResult:
        nonlocal names, turned
        names = names or roll.results
        if turned and roll.purpose in (*system.follow_up_rolls, *system.asides):
            return DiceResult(round(roll.dice.mean))
        if turned == len(wheels):
            wheels.append((roll.dice, roll.dice.count))
            if prod(len(dice.sums) for dice, _ in wheels) > 4 * most:
                raise TooManyPaths(most)
        turned += 1
        return DiceResult(wheels[turned - 1][1])

    for _ in range(most):
        turned = 0
        try:
            scene = decide(system, state, order, typed(order.throws, throw))
        except LateAnswer:
            raise Refused("That changes the last roll, and has no odds of its own.") from None
        count, every = (
            prod(ways(dice)[sum_] for dice, sum_ in wheels),
            prod(dice.sides**dice.count for dice, _ in wheels),
        )
        yield Fraction(count, every), scene, names
        while wheels and wheels[-1][1] == wheels[-1][0].sums[-1]:
            wheels.pop()
        if not wheels:
            return
        wheels[-1] = (wheels[-1][0], wheels[-1][1] + 1)
    raise TooManyPaths(most)
