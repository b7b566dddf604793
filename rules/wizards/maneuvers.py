"""The roll of a Maneuver, which inflicts a condition or breaks a hold."""

from collections.abc import Iterator
from contextlib import contextmanager

from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Reminded
from fracas.rules.core.state import Id
from fracas.rules.wizards import conditions, ladder, position, stats
from fracas.rules.wizards.position import Position
from fracas.rules.wizards.sheets import Attribute, Scene


@contextmanager
def maneuvering(
    scene: Scene,
    who: Id,
    target: Id | None,
    where: Position,
    cause: str,
    attribute: Attribute | None = None,
) -> Iterator[str]:
    """Spend an action on a Maneuver, and yield its band, or "miss" if it does not land.

    It is rolled against the target's Defense, if there is a target. Its attribute and the band
    that it needs are house rules. Any stress is marked on the way out.
    (Book: Combat, conditions.)
    """
    fighter = scene[who]
    house = scene.settings
    scene.system.budget.spend(scene, who, 1)
    chosen = attribute or house.maneuver
    if chosen == "better":
        to_hit = stats.to_hit(fighter.sheet, "might", "agility")
    else:
        to_hit = stats.to_hit(fighter.sheet, chosen)
    if target:
        purpose = "maneuver"
        words = {"maneuver", "melee", *where.words}
        terms = position.terms_against(scene, fighter, scene[target], where, [to_hit], words)
    else:
        purpose = "struggle"
        from_conditions = conditions.roll_modifiers(scene.state, fighter)
        terms = [to_hit, *from_conditions, Modifier("GM", where.bonus)]
    with ladder.checking(scene, ladder.build_roll(purpose, who, terms, target, cause)) as outcome:
        lands = ladder.reaches(outcome.result, house.maneuver_lands)
        if lands and outcome.result == "partial":
            scene.emit(Reminded("cost", who))
        yield outcome.result if lands else "miss"
