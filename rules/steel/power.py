"""The power roll: 2d10 on three tiers, with edges and banes."""

from collections.abc import Sequence

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.scene import read_roll
from fracas.rules.core.dice import Dice, Modifier
from fracas.rules.core.events import Rolled
from fracas.rules.core.questions import DiceResult, Roll
from fracas.rules.core.state import Id
from fracas.rules.steel import counters, stats
from fracas.rules.steel.sheets import Characteristic, Fighter, Scene, State

DICE = Dice(2, 10)
TIERS = ("tier 1", "tier 2", "tier 3")
_NETS = {
    2: "double edge, a tier up",
    1: "edge",
    0: "they cancel",
    -1: "bane",
    -2: "double bane, a tier down",
}


@frozen
class PowerRoll:
    """Each of the `leanings` is an edge (+1), a bane (−1), or a double one."""

    roll: Roll
    leanings: tuple[Modifier, ...] = ()

    @property
    def net(self) -> int:
        return net(self.leanings)

    def asked(self) -> Roll:
        """The roll with its edges and banes as one term, which names them all."""
        if not self.leanings:
            return self.roll
        edges, banes = (
            [_named(each) for each in self.leanings if each.value * sign > 0] for sign in (1, -1)
        )
        causes = (
            f"edge {', '.join(edges)} against bane {', '.join(banes)}"
            if edges and banes
            else ", ".join(edges + banes)
        )
        term = Modifier(f"{_NETS[self.net]}: {causes}", 2 * self.net if abs(self.net) == 1 else 0)
        return evolve(self.roll, modifiers=(*self.roll.modifiers, term))

    def read(self, throw: DiceResult) -> Rolled:
        def judge(natural: int | None, total: int) -> str:
            shift = self.net // 2 if abs(self.net) == 2 else 0
            return TIERS[
                2 if is_critical(natural) else max(0, min(2, (total >= 12) + (total >= 17) + shift))
            ]

        return read_roll(self.asked(), throw, judge)


def _named(leaning: Modifier) -> str:
    return leaning.label + " ×2" * (abs(leaning.value) > 1)


def net(leanings: Sequence[Modifier]) -> int:
    edges, banes = (
        sum(abs(each.value) for each in leanings if each.value * sign > 0) for sign in (1, -1)
    )
    return min(edges, 2) - min(banes, 2)


def is_critical(natural: int | None) -> bool:
    return natural is not None and natural >= 19


def tier(rolled: Rolled) -> int:
    return TIERS.index(rolled.result) + 1


def call(
    purpose: str,
    roller: Fighter,
    terms: Sequence[Modifier],
    target: Id | None = None,
    cause: str = "",
) -> Roll:
    every = (*terms, *effects.marker_bonuses(roller, "rolls"))
    return Roll(
        purpose,
        DICE,
        roller.id,
        target,
        tuple([each for each in every if each.value]),
        cause,
        results=TIERS,
    )


def make(scene: Scene, rolls: Sequence[PowerRoll], automatic: int | None = None) -> list[Rolled]:
    """Several targets share one roll, and each has its own tier."""
    first, *others = (each.asked() for each in rolls)
    throw = (
        DiceResult(result=TIERS[automatic - 1])
        if automatic
        else scene.throw(evolve(first, shared=tuple(others)))
    )
    results = [each.read(throw) for each in rolls]
    if lower := scene.choose("lower", first.who or "", ()):
        results = [evolve(each, result=min(each.result, TIERS[int(lower) - 1])) for each in results]
    for each in results:
        scene.emit(each)
    return results


def on_every_roll(state: State, roller: Fighter) -> list[Modifier]:
    found = [Modifier("weakened", -1)] * roller.has("weakened")
    found += [Modifier("underwater", -1)] * (
        stats.is_submerged(state, roller) and not roller.sheet.swim
    )
    return found + effects.marker_bonuses(roller, "edge")


def best(fighter: Fighter, *names: Characteristic) -> Modifier:
    name = max(names, key=fighter.sheet.score)
    return Modifier(name.capitalize(), fighter.sheet.score(name))


def is_physical(term: Modifier) -> bool:
    return term.label in ("Might", "Agility")


def test(
    scene: Scene,
    who: Id,
    characteristic: Modifier,
    cause: str = "",
    leanings: Sequence[Modifier] = (),
    bonus: int = 0,
    *,
    resisting: bool = False,
) -> Rolled:
    state, tester = scene.state, scene[who]
    every = [*leanings, *on_every_roll(state, tester)]
    every += [Modifier("restrained", -1)] * (
        tester.has("restrained") and is_physical(characteristic)
    )
    every += [Modifier("defending", 2)] * (resisting and stats.is_defending(state, tester))
    power = PowerRoll(
        call(
            "test",
            tester,
            [characteristic, Modifier("bonus", bonus)],
            cause=cause or characteristic.label,
        ),
        tuple(every),
    )
    (rolled,) = make(scene, [power])
    if tier(rolled) < 3 and counters.token_offered(scene, who, "reroll"):
        scene.emit(rolled := power.read(scene.throw(evolve(power.asked(), purpose="reroll"))))
    return rolled


def opposed(rolled: Rolled) -> int:
    """What a test counts for against another. One of which only the tier was called counts as that tier's least."""
    return (0, 12, 17)[tier(rolled) - 1] if rolled.total is None else rolled.total
