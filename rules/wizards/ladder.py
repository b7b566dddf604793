"""The one roll of the game: 3d6 and modifiers, read on four bands."""

from collections.abc import Iterable

from attrs import evolve

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.scene import read_roll
from fracas.rules.core.dice import Dice, Modifier
from fracas.rules.core.events import Reminded, Rolled
from fracas.rules.core.questions import DiceResult, Roll
from fracas.rules.core.state import Id
from fracas.rules.wizards import conditions, costs, reactions, stats
from fracas.rules.wizards.sheets import Attribute, Fighter, Scene

DICE = Dice(3, 6)
BANDS = ("miss", "partial", "success", "critical")
PUSH = Modifier("Push", 2)


def band(total: int) -> str:
    return BANDS[(total >= 9) + (total >= 13) + (total >= 18)]


def is_fumble(natural: int | None) -> bool:
    return natural in (3, 4)


def is_masterstroke(natural: int | None) -> bool:
    return natural in (17, 18)


def read(roller: Fighter, roll: Roll, throw: DiceResult) -> Rolled:
    # A creature has no level for a Masterstroke to add, so it scores a Critical instead.
    maxed = is_masterstroke(throw.natural) and not roller.sheet.hero
    return read_roll(roll, throw, lambda natural, total: "critical" if maxed else band(total))


def reaches(result: str, least: str) -> bool:
    return BANDS.index(result) >= BANDS.index(least)


@frozen
class Outcome:
    throw: DiceResult
    rolled: Rolled
    pushed_damage: bool = False

    @property
    def result(self) -> str:
        return self.rolled.result


def call(
    purpose: str, who: Id, terms: Iterable[Modifier], target: Id | None = None, cause: str = ""
) -> Roll:
    return Roll(
        purpose,
        DICE,
        who,
        target,
        tuple([each for each in terms if each.value]),
        cause,
        results=BANDS,
    )


def check(scene: Scene, roll: Roll, *, harms: bool = False) -> Outcome:
    """Makes a roll, with the reroll and the Push that may go with any."""
    assert roll.who
    roller = scene[roll.who]
    throw = scene.throw(roll)
    rolled = read(roller, roll, throw)
    if reactions.react(
        scene, "reroll", roller.id, worthwhile=not reaches(rolled.result, "success")
    ):
        scene.emit(evolve(rolled, purpose="discarded", modifiers=(), total=None, result=""))
        throw = scene.throw(evolve(roll, purpose="reroll"))
        rolled = read(roller, roll, throw)
    push = _push(scene, roller, rolled, harms)
    if push == "roll":
        rolled = read(roller, evolve(roll, modifiers=(*roll.modifiers, PUSH)), throw)
    scene.emit(rolled)
    if is_fumble(rolled.natural):
        scene.emit(Reminded("fumble", roller.id))
    if push:
        costs.mark_stress(scene, roller.id, scene.settings.push_stress, "Push")
    return Outcome(throw, rolled, push == "damage")


def _push(scene: Scene, roller: Fighter, rolled: Rolled, harms: bool) -> str:
    """A Push is offered only where it would tell."""
    # Only a Quick weapon makes two rolls in one action.
    own_attack = roller.id == scene.state.active and rolled.purpose in ("strike", "shoot")
    already = own_attack and costs.PUSHED.of(scene.state, roller.id)
    offered: list[str] = []
    if costs.can_mark_stress(scene.state, roller) and not already:
        if not rolled.called and band((rolled.total or 0) + PUSH.value) != rolled.result:
            offered.append("roll")
        if harms and rolled.result != "miss":
            offered.append("damage")
    push = scene.choose("push", roller.id, tuple(offered))
    if not push:
        return ""
    if "stress" not in roller.pools:
        raise Refused(f"{roller.name} has no stress to Push with. Add +2 by hand if you wish.")
    if push == "damage" and not harms:
        raise Refused("This roll deals no damage to Push. `push` adds +2 to the roll.")
    if already:
        scene.forbid(f"{roller.name} has already Pushed this action (house rule).")
    if own_attack:
        costs.PUSHED.set(scene, roller.id, 1)
    return push


def endure(
    scene: Scene, who: Id, attributes: Iterable[Attribute], cause: str = "", bonus: int = 0
) -> Outcome:
    fighter = scene[who]
    terms = [
        stats.best(fighter.sheet, attributes),
        *conditions.hindrances(scene.state, fighter),
        Modifier("GM", bonus),
    ]
    return check(scene, call("endure", who, terms, cause=cause))


def holds(scene: Scene, outcome: Outcome) -> bool:
    return reaches(outcome.result, scene.settings.endure_holds)
