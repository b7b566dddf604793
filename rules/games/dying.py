"""Death saves, and the wounds and the first aid of those who make them."""

from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.dice import Dice, Modifier, telling
from fracas.rules.core.events import Reminded, StatusChanged
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import Id
from fracas.rules.games.advantage import Leaning, leaning_roll
from fracas.rules.games.modifiers import changes
from fracas.rules.games.saves import RESULTS
from fracas.rules.games.schema import DeathSaves
from fracas.rules.games.sheets import Fighter, Scene, State

_SUCCESSES = CountMark("death_successes", "fight")
_FAILURES = CountMark("death_failures", "fight")


def counts(state: State, fighter: Fighter) -> tuple[int, int]:
    """Return how many death saves it has made, and how many it has failed."""
    return _SUCCESSES.of(state, fighter.id), _FAILURES.of(state, fighter.id)


def wipe_counts(scene: Scene, who: Id) -> None:
    """Forget its death saves."""
    _SUCCESSES.set(scene, who, 0)
    _FAILURES.set(scene, who, 0)


def roll_death_save(scene: Scene, moment: Moment) -> None:
    """Roll for someone who starts a turn dying."""
    fighter = scene[moment.subject or ""]
    rules = fighter.sheet.GAME.death_saves
    if rules is None or fighter.status != "dying":
        return

    def judge(natural: int | None, reached: int) -> str:
        if natural in rules.revives:
            return "saved"
        return "saved" if reached >= rules.dc and natural not in rules.fails_twice else "failed"

    # No score adds to it, but whatever changes all its rolls does.
    terms = telling(changes(scene.state, fighter, "rolls", words=("save",)))
    dice = Dice.named(rules.dice)
    against = Modifier("DC", rules.dc)
    roll = Roll("death save", dice, fighter.id, modifiers=terms, against=against, results=RESULTS)
    rolled = scene.roll(roll, judge)
    if rolled.natural in rules.revives:
        scene.system.harm.heal(scene, fighter.id, 1, "a death save")
    elif rolled.result == "failed":
        wound(scene, fighter.id, failures=2 if rolled.natural in rules.fails_twice else 1)
    else:
        _SUCCESSES.add(scene, fighter.id)
        if _SUCCESSES.of(scene.state, fighter.id) >= rules.successes:
            stabilise(scene, fighter.id, "death saves")
        else:
            _tell_counts(scene, fighter.id)


def wound(scene: Scene, who: Id, failures: int, by: Id | None = None) -> None:
    """Count failed death saves. Someone who was stable is dying again."""
    rules = scene[who].sheet.GAME.death_saves
    if scene[who].status == "stable":
        scene.emit(StatusChanged(who, "dying", by, "wounded"))
    if rules is None:
        return
    _FAILURES.add(scene, who, failures)
    if _FAILURES.of(scene.state, who) >= rules.failures:
        scene.system.harm.go_down(scene, who, "dead", by, "death saves")
    else:
        _tell_counts(scene, who)


def give_first_aid(
    scene: Scene, rules: DeathSaves, helper: Fighter, patient: Id, bonus: int
) -> None:
    """Roll the helper's check, which on a success makes the patient stable."""

    def judge(natural: int | None, reached: int) -> str:
        return "saved" if reached >= rules.aid else "failed"

    words = ("check",)
    terms = telling([Modifier("bonus", bonus), *changes(scene.state, helper, "rolls", words=words)])
    against = Modifier("DC", rules.aid)
    roll = Roll(
        "first aid", Dice.named(rules.dice), helper.id, patient, terms, "", against, RESULTS
    )
    leaning = Leaning.of(changes(scene.state, helper, "advantage", words=words))
    rolled = leaning_roll(scene, roll, leaning, judge)
    scene.emit(rolled)
    if rolled.result == "saved":
        stabilise(scene, patient, "first aid")


def stabilise(scene: Scene, who: Id, cause: str) -> None:
    """Stop someone's death saves."""
    scene.system.harm.go_down(scene, who, "stable", cause=cause)


def _tell_counts(scene: Scene, who: Id) -> None:
    made, failed = counts(scene.state, scene[who])
    scene.emit(Reminded("death count", who, detail=f"{made} made, {failed} failed"))
