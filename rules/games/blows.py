"""Rolling the parts of an action's damage, and putting them together as one blow."""

from collections.abc import Collection, Iterable, Sequence

from attrs import evolve

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.dice import Dice, Modifier, telling, total
from fracas.rules.core.mechanics.features import tests_pass
from fracas.rules.core.mechanics.harm import Blow
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import Id
from fracas.rules.games.damage_parts import DamagePart, damage_part
from fracas.rules.games.sheets import Scene


@frozen
class Portion:
    """So much of a blow as is of one kind, as the terms that add up to it."""

    kinds: tuple[str, ...]
    terms: tuple[Modifier, ...]

    @property
    def amount(self) -> int:
        """What its terms come to, which is never below 0."""
        return max(0, total(self.terms))

    def plus(self, terms: Iterable[Modifier]) -> "Portion":
        """Return the portion with further terms."""
        return Portion(self.kinds, (*self.terms, *telling(terms)))

    def halved(self, why: str) -> "Portion":
        """Return half of the portion, rounded down."""
        return self.plus([Modifier(why, self.amount // 2 - self.amount)])


@frozen
class GameBlow(Blow):
    """A blow whose portions each meet the target's defences by themselves."""

    portions: tuple[Portion, ...] = ()
    is_critical: bool = False
    is_melee: bool = False


def blow_of(portions: Iterable[Portion], by: Id | None, cause: str = "") -> GameBlow:
    """Return the blow that some portions make."""
    portions = tuple(portions)
    terms: list[Modifier] = []
    kinds: list[str] = []
    for portion in portions:
        terms += portion.terms
        terms += telling([Modifier("never below 0", portion.amount - total(portion.terms))])
        kinds += portion.kinds
    return GameBlow(tuple(terms), tuple(dict.fromkeys(kinds)), by, cause, portions=portions)


def called_portion(amount: int, kinds: Iterable[str], label: str = "called") -> Portion:
    """Return the portion for a number that the table has worked out."""
    return Portion(tuple(filter(None, kinds)), (Modifier(label, amount),))


def called_damage(amount: int, parts: Sequence[str]) -> list[Portion]:
    """Return the damage that the table calls out in place of some parts, of the first's kind."""
    kinds = [damage_part(part).kind for part in parts[:1]]
    return [called_portion(amount, kinds)]


def roll_damage(
    scene: Scene,
    who: Id | None,
    parts: Iterable[str],
    target: Id | None = None,
    words: Collection[str] = (),
    critical: str = "nothing",
) -> list[Portion]:
    """Roll each part whose tests pass. `critical` is the game's rule, if the hit was one."""
    roles = {"self": who, "them": target}
    return [
        _rolled(scene, who, part, critical)
        for part in map(damage_part, parts)
        if tests_pass(scene.state, part.tests, roles, words)
    ]


def _rolled(scene: Scene, who: Id | None, part: DamagePart, critical: str) -> Portion:
    kinds = (part.kind,) if part.kind else ()
    terms: list[Modifier] = []
    for sign, term in part.terms:
        if not isinstance(term, Dice):
            terms.append(Modifier("added" if terms else "flat", sign * term))
        elif critical == "maximum":
            terms.append(Modifier(f"at most on {term}", sign * term.sums[-1]))
        else:
            dice = evolve(term, count=2 * term.count) if critical == "double dice" else term
            thrown = scene.throw(Roll("damage", dice, who, cause=part.kind))
            if thrown.total is not None:
                return called_portion(thrown.total, kinds)
            terms.append(Modifier(f"on {dice}", sign * (thrown.natural or 0)))
    portion = Portion(kinds, tuple(terms))
    if critical == "double":
        return portion.plus([Modifier("critical", portion.amount)])
    return portion
