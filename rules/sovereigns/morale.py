"""When morale must be checked. The check itself is the GM's, so this only reminds, once for each cause."""

from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.events import Reminded
from fracas.rules.core.state import GONE, PARTY, Id
from fracas.rules.sovereigns.sheets import Fighter, Scene

_RAISED = CountMark("morale", "fight")


def _counts(fighter: Fighter) -> bool:
    return not (fighter.sheet.hero or fighter.sheet.is_sovereign or fighter.sheet.wall)


def checks(fighter: Fighter) -> bool:
    return _counts(fighter) and not fighter.sheet.fanatic


def after_a_wound(scene: Scene, who: Id) -> None:
    fighter = scene[who]
    if fighter.sheet.is_major and checks(fighter) and not _RAISED.of(scene.state, who):
        vitality = fighter.pools["vitality"]
        if 3 * vitality.now <= vitality.top:
            _RAISED.set(scene, who, 1)
            scene.emit(Reminded("morale", who, "morale of one"))


def after_a_loss(scene: Scene, who: Id) -> None:
    lost, state = scene[who], scene.state
    # The fallen still count once the GM has tidied them off the roster.
    members = (
        each for each in state.everyone if each.id in state.combatants or each.status in GONE
    )
    group = [
        each
        for each in members
        if (each.side, each.group) == (lost.side, lost.group) and _counts(each)
    ]
    left = [each for each in group if each.status not in GONE]
    raised = _RAISED.about(f"{lost.side}:{lost.group}")
    if 2 * len(left) <= len(group) and any(map(checks, left)) and not raised.of(scene.state):
        raised.set(scene, "", 1)
        name = lost.group or ("retainers" if lost.side == PARTY else lost.side)
        scene.emit(Reminded("morale", topic="morale of a group", detail=name))
