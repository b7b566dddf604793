"""When morale must be checked. The check is the GM's, so this reminds once for each cause."""

from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.events import Reminded
from fracas.rules.core.state import GONE, PARTY
from fracas.rules.sovereigns import conditions
from fracas.rules.sovereigns.sheets import Fighter, Scene, State

_RAISED = CountMark("morale", "fight")


def _counts_in_a_group(fighter: Fighter) -> bool:
    return not (fighter.sheet.hero or fighter.sheet.is_sovereign or fighter.sheet.wall)


def checks(fighter: Fighter) -> bool:
    """Return whether the fighter ever checks morale.

    (Book: Morale; Sovereigns, Declarations, and Morale.)
    """
    return _counts_in_a_group(fighter) and not fighter.sheet.fanatic


def after_a_wound(scene: Scene, moment: Moment) -> None:
    """Remind the GM if a Major is down to a third of its Vitality. (Book: Morale.)"""
    who = moment.subject or ""
    fighter = scene[who]
    if fighter.sheet.is_major and checks(fighter) and not _RAISED.of(scene.state, who):
        vitality = fighter.pools["vitality"]
        if 3 * vitality.now <= vitality.top:
            _RAISED.set(scene, who, 1)
            scene.emit(Reminded("morale", who, "morale of one"))


def after_a_loss(scene: Scene, moment: Moment) -> None:
    """Remind the GM if this loss leaves half of a group out of the fight. (Book: Morale.)"""
    _look_at_group(scene, scene[moment.subject or ""])


def after_a_change_of_sides(scene: Scene) -> None:
    """Look again at each group that has had a loss, since one of them may have shrunk."""
    losses = {(each.side, each.group): each for each in scene.state.everyone if _is_out(each)}
    for lost in losses.values():
        _look_at_group(scene, lost)


def _is_out(fighter: Fighter) -> bool:
    """Return whether it is lost to its group. One who bears a removal counts as fled."""
    return fighter.status in GONE or conditions.removal(fighter) is not None


def _look_at_group(scene: Scene, lost: Fighter) -> None:
    group = _group_of(scene.state, lost)
    left = [each for each in group if not _is_out(each)]
    if 2 * len(left) > len(group) or not any(checks(each) for each in left):
        return
    raised = _RAISED.about(f"{lost.side}:{lost.group}")
    if not raised.of(scene.state):
        raised.set(scene, "", 1)
        scene.emit(Reminded("morale", topic="morale of a group", detail=_group_name(lost)))


def _group_of(state: State, member: Fighter) -> list[Fighter]:
    """Return a member's group. The fallen count even once the GM has removed them."""
    group = []
    for fighter in state.everyone:
        is_alongside = fighter.side == member.side and fighter.group == member.group
        is_here_or_fell = fighter.id in state.combatants or _is_out(fighter)
        if is_alongside and is_here_or_fell and _counts_in_a_group(fighter):
            group.append(fighter)
    return group


def _group_name(member: Fighter) -> str:
    if member.group:
        return member.group
    return "retainers" if member.side == PARTY else member.side
