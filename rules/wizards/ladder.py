"""The one roll of the game: 3d6 and modifiers, read on four bands. (Book: Resolution.)"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from attrs import evolve

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.scene import read_roll
from fracas.rules.core.dice import Dice, Modifier, telling
from fracas.rules.core.effects.conditions import fail_save
from fracas.rules.core.events import Reminded, Rolled
from fracas.rules.core.questions import DiceResult, Roll
from fracas.rules.core.state import GONE, Id
from fracas.rules.wizards import conditions, costs, reactions, stats
from fracas.rules.wizards.sheets import Attribute, Fighter, Scene

DICE = Dice(3, 6)
BANDS = ("miss", "partial", "success", "critical")
LEAST_TOTAL = {"miss": 0, "partial": 9, "success": 13, "critical": 18}
PUSH = Modifier("Push", 2)


@frozen
class Outcome:
    """A roll that has been made: its dice, how it reads, and whether its damage was Pushed."""

    dice: DiceResult
    rolled: Rolled
    pushed_damage: bool = False

    @property
    def result(self) -> str:
        """The band that it reached."""
        return self.rolled.result


def band(total: int) -> str:
    """Return the band in which a total lies. (Book: Resolution, the ladder.)"""
    for name in ("critical", "success", "partial"):
        if total >= LEAST_TOTAL[name]:
            return name
    return "miss"


def is_fumble(natural: int | None) -> bool:
    """Return whether the raw dice are a fumble. (Book: Resolution, the ladder.)"""
    return natural in (3, 4)


def is_masterstroke(natural: int | None) -> bool:
    """Return whether the raw dice are a Masterstroke. (Book: Resolution, the ladder.)"""
    return natural in (17, 18)


def read(roller: Fighter, roll: Roll, dice: DiceResult) -> Rolled:
    """Return the roll with its total and its band.

    A creature has no level for a Masterstroke to add, so it scores a Critical instead.
    """
    if is_masterstroke(dice.natural) and not roller.sheet.hero:
        return read_roll(roll, dice, lambda natural, total: "critical")
    return read_roll(roll, dice, lambda natural, total: band(total))


def reaches(result: str, least: str) -> bool:
    """Return whether one band is at least as good as another."""
    return BANDS.index(result) >= BANDS.index(least)


def build_roll(
    purpose: str, who: Id, terms: Iterable[Modifier], target: Id | None = None, cause: str = ""
) -> Roll:
    """Return a roll on the ladder, not yet made, without the terms that are 0."""
    return Roll(
        purpose, DICE, who, target=target, modifiers=telling(terms), cause=cause, results=BANDS
    )


def check(scene: Scene, roll: Roll) -> Outcome:
    """Make a roll, and at once mark any stress that it cost."""
    with checking(scene, roll) as outcome:
        return outcome


@contextmanager
def checking(scene: Scene, roll: Roll, *, harms: bool = False) -> Iterator[Outcome]:
    """Make a roll, with the reroll and the Push that may go with any.

    Their stress is marked on the way out, so what it pays for lands first (our reading). If the
    roll `harms`, a Push may go to its damage instead.
    """
    assert roll.who
    roller = scene[roll.who]
    dice = scene.throw(roll)
    rolled = read(roller, roll, dice)
    fell_short = not reaches(rolled.result, "success")
    granter = reactions.react(scene, "reroll", roller.id, worthwhile=fell_short)
    if granter:
        scene.emit(evolve(rolled, purpose="discarded", modifiers=(), total=None, result=""))
        dice = scene.throw(evolve(roll, purpose="reroll"))
        rolled = read(roller, roll, dice)
    push = _choose_push(scene, roller, rolled, harms)
    if push == "roll":
        rolled = read(roller, with_push(roll), dice)
    scene.emit(rolled)
    if is_fumble(rolled.natural):
        scene.emit(Reminded("fumble", roller.id))

    yield Outcome(dice, rolled, pushed_damage=push == "damage")

    if granter:
        reactions.pay_for(scene, "reroll", granter)
    if push and scene[roller.id].status not in GONE:
        costs.mark_stress(scene, roller.id, scene.settings.push_stress, "Push")


def with_push(roll: Roll) -> Roll:
    """Return the roll with a Push's +2. (Book: Resolution, stress.)"""
    return evolve(roll, modifiers=(*roll.modifiers, PUSH))


def _choose_push(scene: Scene, roller: Fighter, rolled: Rolled, harms: bool) -> str:
    """Offer a Push, and return what is Pushed: "roll", "damage", or "" for nothing."""
    # An action has one Push (house rule), and only a Quick weapon makes two rolls in one.
    is_own_action = roller.id == scene.state.active and not scene.firing
    own_attack = is_own_action and rolled.purpose in ("strike", "shoot")
    already_pushed = own_attack and costs.PUSHED.of(scene.state, roller.id) > 0
    offered: tuple[str, ...] = ()
    if costs.can_mark_stress(scene.state, roller) and not already_pushed:
        offered = _pushes_that_matter(rolled, harms)
    push = scene.choose("push", roller.id, offered)
    if not push:
        return ""
    if "stress" not in roller.pools:
        raise Refused(f"{roller.name} has no stress to Push with. Add +2 by hand if you wish.")
    if push == "damage" and not harms:
        raise Refused("This roll deals no damage to Push. `push` adds +2 to the roll.")
    if own_attack:
        refusal = f"{roller.name} has already Pushed this action (house rule)."
        costs.PUSHED.use(scene, roller.id, most=1, refusal=refusal)
    return push


def _pushes_that_matter(rolled: Rolled, harms: bool) -> tuple[str, ...]:
    """Return the Pushes that would change what comes of the roll."""
    pushes = []
    pushed_total = (rolled.total or 0) + PUSH.value
    if not rolled.called and band(pushed_total) != rolled.result:
        pushes.append("roll")
    if harms and rolled.result != "miss":
        pushes.append("damage")
    return tuple(pushes)


def endure(
    scene: Scene, who: Id, attributes: Iterable[Attribute], cause: str = "", bonus: int = 0
) -> Outcome:
    """Roll an Endure with the best of these attributes. (Book: Resolution, actions.)"""
    fighter = scene[who]
    terms = [
        stats.best(fighter.sheet, attributes),
        *conditions.roll_modifiers(scene.state, fighter, words=["endure"]),
        Modifier("GM", bonus),
    ]
    return check(scene, build_roll("endure", who, terms, cause=cause))


def withstands(
    scene: Scene, outcome: Outcome, source: Id | None = None, words: Iterable[str] = ()
) -> bool:
    """Return whether an Endure holds, or fails and is made good by a trigger."""
    assert outcome.rolled.who
    return holds(scene, outcome) or fail_save(scene, outcome.rolled.who, source, words)


def holds(scene: Scene, outcome: Outcome) -> bool:
    """Return whether an Endure was good enough (house rule)."""
    return reaches(outcome.result, scene.settings.endure_holds)
