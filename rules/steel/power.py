"""The power roll: 2d10 on three tiers, with edges and banes. (Heroes: Power roll.)"""

from collections.abc import Collection, Sequence

from attrs import evolve

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.scene import read_roll
from fracas.rules.core.dice import Dice, Modifier, telling
from fracas.rules.core.events import Rolled
from fracas.rules.core.mechanics.modifiers import bonuses
from fracas.rules.core.questions import DiceResult, Roll
from fracas.rules.core.state import Id
from fracas.rules.steel import counters, once, stats
from fracas.rules.steel.sheets import Characteristic, Fighter, Scene, State

DICE = Dice(2, 10)
TIERS = ("tier 1", "tier 2", "tier 3")
_LEAST_TOTALS = {1: 0, 2: 12, 3: 17}
_NETS = {
    2: "double edge, a tier up",
    1: "edge",
    0: "they cancel",
    -1: "bane",
    -2: "double bane, a tier down",
}


@frozen
class PowerRoll:
    """A roll with its edges and banes: each is +1 or −1, or twice that for a double one."""

    roll: Roll
    edges_and_banes: tuple[Modifier, ...] = ()

    @property
    def net(self) -> int:
        """The edges less the banes, from −2 to 2."""
        return net(self.edges_and_banes)

    def asked(self) -> Roll:
        """Return the roll with its edges and banes as one term, which names them all."""
        if not self.edges_and_banes:
            return self.roll
        unsure = [
            evolve(each, label=f"edge: {each.label}")
            for each in self.edges_and_banes
            if each.unsure
        ]
        if not any(each.value for each in self.edges_and_banes):
            return evolve(self.roll, modifiers=(*self.roll.modifiers, *unsure))
        edges = ", ".join(_named(each) for each in self.edges_and_banes if each.value > 0)
        banes = ", ".join(_named(each) for each in self.edges_and_banes if each.value < 0)
        causes = f"edge {edges} against bane {banes}" if edges and banes else edges or banes
        bonus = 2 * self.net if abs(self.net) == 1 else 0
        term = Modifier(f"{_NETS[self.net]}: {causes}", bonus)
        return evolve(self.roll, modifiers=(*self.roll.modifiers, term, *unsure))

    def read(self, dice: DiceResult) -> Rolled:
        """Return the roll's total and its tier, given its dice."""
        return read_roll(self.asked(), dice, self._judge)

    def _judge(self, natural: int | None, total: int) -> str:
        if is_critical(natural):
            return TIERS[2]
        reached = _tier_of_total(total)
        if self.net == 2:
            reached = min(3, reached + 1)
        elif self.net == -2:
            reached = max(1, reached - 1)
        return TIERS[reached - 1]


def _named(modifier: Modifier) -> str:
    return f"{modifier.label} ×2" if abs(modifier.value) > 1 else modifier.label


def _tier_of_total(total: int) -> int:
    if total >= _LEAST_TOTALS[3]:
        return 3
    return 2 if total >= _LEAST_TOTALS[2] else 1


def net(edges_and_banes: Sequence[Modifier]) -> int:
    """Return the edges less the banes, counting at most two of each."""
    edges = sum(each.value for each in edges_and_banes if each.value > 0)
    banes = sum(-each.value for each in edges_and_banes if each.value < 0)
    return min(edges, 2) - min(banes, 2)


def is_critical(natural: int | None) -> bool:
    """Return whether the dice alone show 19 or 20."""
    return natural is not None and natural >= 19


def tier(rolled: Rolled) -> int:
    """Return the tier of a roll, from 1 to 3."""
    return TIERS.index(rolled.result) + 1


def roll_for(
    state: State,
    purpose: str,
    roller: Fighter,
    terms: Sequence[Modifier],
    target: Id | None = None,
    cause: str = "",
    words: Collection[str] = (),
) -> Roll:
    """Return a 2d10 roll with these terms, and with what the roller's modifiers add."""
    other = state[target] if target else None
    modifiers = telling([*terms, *bonuses(state, roller, "rolls", other, words)])
    return Roll(
        purpose, DICE, who=roller.id, target=target, modifiers=modifiers, cause=cause, results=TIERS
    )


def make(scene: Scene, rolls: Sequence[PowerRoll], automatic: int | None = None) -> list[Rolled]:
    """Roll once for all the targets, and log and return the result for each."""
    first, *others = (each.asked() for each in rolls)
    if automatic:
        dice = DiceResult(result=TIERS[automatic - 1])
    else:
        dice = scene.throw(evolve(first, shared=tuple(others)))
    results = [each.read(dice) for each in rolls]
    lower = scene.choose("lower", first.who or "", ())
    if lower:
        highest = TIERS[int(lower) - 1]
        results = [evolve(each, result=min(each.result, highest)) for each in results]
    for each in results:
        scene.emit(each)
    return results


def on_every_roll(
    state: State, roller: Fighter, target: Fighter | None, words: Collection[str]
) -> list[Modifier]:
    """Return the edges and banes that the roller has on any power roll."""
    found = []
    if roller.has("weakened"):
        found.append(Modifier("weakened", -1))
    if stats.is_submerged(state, roller) and not roller.sheet.swim:
        found.append(Modifier("underwater", -1))
    return found + bonuses(state, roller, "edge", target, words)


def best(fighter: Fighter, *names: Characteristic) -> Modifier:
    """Return the highest of these characteristics, as a term of a roll."""
    name = max(names, key=fighter.sheet.score)
    return Modifier(name.capitalize(), fighter.sheet.score(name))


def is_physical(term: Modifier) -> bool:
    """Return whether the term is Might or Agility."""
    return term.label in ("Might", "Agility")


def test(
    scene: Scene,
    who: Id,
    characteristic: Modifier,
    *,
    cause: str = "",
    edges_and_banes: Sequence[Modifier] = (),
    bonus: int = 0,
    resisting: bool = False,
) -> Rolled:
    """Make a test, and return its result. Below tier 3, a hero token can buy a reroll."""
    tester = scene[who]
    words = ("test", characteristic.label.casefold())
    every = [*edges_and_banes, *on_every_roll(scene.state, tester, None, words)]
    if tester.has("restrained") and is_physical(characteristic):
        every.append(Modifier("restrained", -1))
    if resisting and stats.is_defending(scene.state, tester):
        every.append(Modifier("defending", 2))
    terms = [characteristic, Modifier("bonus", bonus)]
    roll = roll_for(scene.state, "test", tester, terms, None, cause or characteristic.label, words)
    power_roll = PowerRoll(roll, tuple(every))
    (rolled,) = make(scene, [power_roll])
    once.use_up_by_test(scene, who, words)
    if tier(rolled) < 3 and counters.offer_token(scene, who, "reroll"):
        dice = scene.throw(evolve(power_roll.asked(), purpose="reroll"))
        rolled = power_roll.read(dice)
        scene.emit(rolled)
    return rolled


def opposed(rolled: Rolled) -> int:
    """Return what a test counts for against another: its total, or the least of a called tier."""
    return _LEAST_TOTALS[tier(rolled)] if rolled.total is None else rolled.total
