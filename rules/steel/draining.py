"""The damage that a creature has just dealt, for a feature that heals by as much."""

from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.events import Harmed
from fracas.rules.core.state import Id
from fracas.rules.core.triggers.script import commands_in
from fracas.rules.steel.sheets import Scene

_LAST_DEALT = CountMark("last_dealt", "turn")


def _in_this_command(scene: Scene, who: Id) -> int:
    harms = [event for event in scene.events if isinstance(event, Harmed)]
    return sum(each.amount for each in harms if each.by == who and each.who != who)


def remember(scene: Scene, who: Id) -> None:
    """Note what a creature that drains has dealt, since an offer is taken by a later command."""
    for trigger in scene[who].sheet.rules:
        if any(line.startswith("drain ") for line in commands_in(trigger.do)):
            _LAST_DEALT.set(scene, who, _in_this_command(scene, who))
            return


def dealt(scene: Scene, who: Id) -> int:
    """Return the damage that it has dealt in this command, or else with its last ability."""
    return _in_this_command(scene, who) or _LAST_DEALT.of(scene.state, who)
