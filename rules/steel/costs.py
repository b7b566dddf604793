"""What using a trigger can cost. (Heroes: Rounds and turns; Hero counters.)"""

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.state import Id
from fracas.rules.core.system import PayCost
from fracas.rules.steel import actions, counters, stats
from fracas.rules.steel.sheets import Scene


def _free_triggered(scene: Scene, who: Id, amount: int, name: str) -> None:
    """Take a free triggered action. It may be one that answers its owner's own death."""
    owner = scene[who]
    for condition in ("dazed", "surprised", "unconscious"):
        if owner.has(condition):
            raise Refused(f"{owner.name} is {condition}, and has no triggered actions.")
    if stats.has_switch(scene.state, owner, "cannot_react"):
        raise Refused(f"{owner.name} can use no triggered actions just now.")
    scene.announce(Moment("acts", who))
    actions.exert(scene, who, "triggered")


def _triggered(scene: Scene, who: Id, amount: int, name: str) -> None:
    actions.count_triggered_action(scene, scene[who])
    _free_triggered(scene, who, amount, name)


def _malice(scene: Scene, who: Id, amount: int, name: str) -> None:
    counters.spend(scene, counters.MALICE, amount, name)


def _resource(scene: Scene, who: Id, amount: int, name: str) -> None:
    if "resource" not in scene[who].pools:
        raise Refused(f"{scene[who].name} is no hero, and has no heroic resource.")
    counters.spend_own(scene, who, "resource", amount, name)


def _recovery(scene: Scene, who: Id, amount: int, name: str) -> None:
    """Give up a Recovery, which heals nobody."""
    counters.spend_own(scene, who, "recoveries", amount, name)


COSTS: dict[str, PayCost] = {
    "triggered": _triggered,
    "free triggered": _free_triggered,
    "malice": _malice,
    "resource": _resource,
    "recovery": _recovery,
}
