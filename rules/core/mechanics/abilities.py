"""What an ability can have in any game: an area, a number of uses, and a recharge."""

import re
from collections.abc import Iterable
from typing import Annotated

from fracas.rules.core.basics.errors import BadField
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted
from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.deciding.moments import Moment, Rule
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.dice import Dice, Modifier
from fracas.rules.core.events import Acted
from fracas.rules.core.fields import Between, Name, Positive, Word
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import Id, State

_USES = CountMark("uses", "fight")
# The abilities that wait to recharge, and for each the least d6 that recharges it.
_RECHARGING = WordsMark("recharging", "fight")
_RECHARGES_ON = CountMark("recharges_on", "fight")
_D6 = Dice(1, 6)
_AREA = re.compile(r"(burst|cube|cone):\d{1,2}|line:\d{1,2}(x\d{1,2})?", re.ASCII)


def _area(text: str) -> str:
    if text and not _AREA.fullmatch(text):
        raise BadField(f"“{text}” is not an area. Try burst:2, cube:3, cone:3, line:5 or line:5x2.")
    return text


@frozen(kw_only=True)
class LimitedAbility:
    """The fields that every system's abilities have."""

    name: Name
    area: Annotated[Word, _area, "Its shape: burst:2, cube:3, cone:3, line:5 or line:5x2"] = ""
    uses: Annotated[Positive | None, "How often it can be used in a fight"] = None
    recharge: Annotated[
        Annotated[int, Between(2, 6)] | None,
        "Once used, it comes back when a d6 reaches this as its owner's turn starts",
    ] = None


def why_spent(state: State, who: Id, ability: LimitedAbility) -> str:
    """Return why the ability cannot be used just now, or "" if it can."""
    if ability.uses and _USES.about(ability.name).of(state, who) >= ability.uses:
        return f"{ability.name} has {counted(ability.uses, 'use')} in a fight, and none is left."
    if ability.recharge and ability.name in _RECHARGING.of(state, who):
        return f"{ability.name} has not recharged."
    return ""


def spend_use(scene: Scene, who: Id, ability: LimitedAbility) -> None:
    """Count one use of an ability, or forbid it."""
    reason = why_spent(scene.state, who, ability)
    if reason:
        scene.forbid(reason)
    if ability.uses:
        _USES.about(ability.name).add(scene, who)
    if ability.recharge and ability.name not in _RECHARGING.of(scene.state, who):
        _RECHARGING.add(scene, who, ability.name)
        _RECHARGES_ON.about(ability.name).set(scene, who, ability.recharge)


def restore_uses(scene: Scene, who: Id, abilities: Iterable[LimitedAbility]) -> None:
    """Give back all uses, as a rest does."""
    _RECHARGING.set(scene, who)
    for ability in abilities:
        _USES.about(ability.name).set(scene, who, 0)


def limits_in_words(state: State, who: Id, ability: LimitedAbility) -> list[str]:
    """Return the area, the uses left and the recharge, as a stat block shows them."""
    words = []
    if ability.area:
        words.append(ability.area.replace(":", " "))
    if ability.uses:
        left = max(0, ability.uses - _USES.about(ability.name).of(state, who))
        words.append(f"{left} of {counted(ability.uses, 'use')} left")
    if ability.recharge:
        words.append(f"recharge {ability.recharge}+")
    if ability.name in _RECHARGING.of(state, who):
        words.append("not recharged")
    return words


def _roll_recharges(scene: Scene, moment: Moment) -> None:
    who = moment.subject or ""
    for name in _RECHARGING.of(scene.state, who):
        least = _RECHARGES_ON.about(name).of(scene.state, who)
        roll = Roll("recharge", _D6, who, cause=name, against=Modifier("recharge", least))
        if (scene.roll(roll).total or 0) >= least:
            waiting = [each for each in _RECHARGING.of(scene.state, who) if each != name]
            _RECHARGING.set(scene, who, *waiting)
            scene.emit(Acted(who, "recharged", cause=name))


RECHARGE = Rule("Recharge", "turn start", _roll_recharges)
