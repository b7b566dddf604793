"""The damage that was just dealt, for a feature that heals by as much or sends it back."""

from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.deciding.moments import Moment, Rule
from fracas.rules.core.events import Harmed
from fracas.rules.core.state import Id
from fracas.rules.core.triggers.script import commands_in
from fracas.rules.steel.sheets import Scene

_LAST_DEALT = CountMark("last_dealt", "turn")
# Each word is the id of a dealer, and its damage.
_LAST_TAKEN = WordsMark("last_taken", "turn")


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


def taken(scene: Scene, who: Id, dealer: Id) -> int:
    """Return the hardest blow of the dealer's latest command, if a hero could send it back."""
    return _blows(scene, who).get(dealer, 0)


def _blows(scene: Scene, who: Id) -> dict[Id, int]:
    pairs = [word.rpartition(" ") for word in _LAST_TAKEN.of(scene.state, who)]
    return {dealer: int(amount) for dealer, _, amount in pairs}


def _remember_taken(scene: Scene, moment: Moment) -> None:
    """Note the damage for a hero who could send it back, by an offer that is taken later."""
    who = moment.subject
    if who is None or moment.other is None or not _anyone_rebounds(scene):
        return
    harms = [event for event in scene.events if isinstance(event, Harmed)]
    amounts = [each.amount for each in harms if each.who == who and each.by == moment.other]
    blows = _blows(scene, who) | {moment.other: max([moment.amount, *amounts])}
    _LAST_TAKEN.set(scene, who, *(f"{dealer} {amount}" for dealer, amount in blows.items()))


def _anyone_rebounds(scene: Scene) -> bool:
    heroes = [each for each in scene.state.combatants.values() if each.sheet.hero]
    rules = [rule for hero in heroes for rule in hero.sheet.rules]
    return any("rebound " in line for rule in rules for line in rule.do)


RULE = Rule("Damage is noted", "takes damage", _remember_taken)
