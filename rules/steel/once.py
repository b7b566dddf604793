"""Markers that end once their modifier has counted, such as an edge on the next strike."""

from collections.abc import Collection

from fracas.rules.core.events import EffectEnded
from fracas.rules.core.mechanics.features import tests_pass
from fracas.rules.core.state import Effect, Id
from fracas.rules.steel.sheets import Scene

_OF_A_ROLL = ("edge", "rolls")


def use_up_by_ability(scene: Scene, user: Id, target: Id, words: Collection[str]) -> None:
    """End the user's and the target's markers that have counted for an ability with these words."""
    users_fields = ["potency", "forced", "distance"]
    targets_fields = []
    if "rolled" in words:
        users_fields += _OF_A_ROLL
        targets_fields.append("edge_against")
    if "damaging" in words:
        users_fields.append("damage")
        targets_fields.append("damage_taken")
    _use_up(scene, user, target, users_fields, words)
    _use_up(scene, target, user, targets_fields, words)


def use_up_by_test(scene: Scene, tester: Id, words: Collection[str]) -> None:
    """End the tester's markers that have counted for a test."""
    _use_up(scene, tester, None, _OF_A_ROLL, words)


def _use_up(
    scene: Scene, who: Id, other: Id | None, fields: Collection[str], words: Collection[str]
) -> None:
    for effect in scene[who].effects:
        if effect.once and not _changed(scene, who, other, effect, words).isdisjoint(fields):
            scene.emit(EffectEnded(who, effect.name, effect.origin, "used"))


def _changed(
    scene: Scene, who: Id, other: Id | None, effect: Effect, words: Collection[str]
) -> set[str]:
    """Return the fields that an effect changes for its bearer just now."""
    fields = set(effect.modifiers)
    roles = {"self": who, "them": other, "source": effect.source}
    for modifier in effect.standing:
        if tests_pass(scene.state, modifier, roles, words):
            fields.update(modifier.changes)
    return fields
