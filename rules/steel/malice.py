"""What Malice buys. (Monsters: Malice, leaders and solos.)"""

import re

from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.state import Id
from fracas.rules.steel import actions
from fracas.rules.steel.sheets import Ability, Fighter, Passage, Scene, State

BRUTAL = Ability(
    name="Brutal Effectiveness",
    usage="trait",
    cost=3,
    effects=(Passage(text="Its next potency is 1 higher."),),
)
MALICIOUS = Ability(
    name="Malicious Strike",
    usage="trait",
    cost=5,
    cost_text="5+ Malice",
    effects=(
        Passage(
            text="Its next strike adds its highest characteristic, and 1 for each further Malice."
        ),
    ),
)
_POINTER = re.compile(r"activates a Malice feature available to", re.IGNORECASE)
_BRUTALITY = CountMark("brutality", "fight")
_STRIKE = CountMark("malicious_strike", "fight")
_STRUCK_IN = CountMark("malicious_round", "fight")
_FEATURE_USED = CountMark("malice_feature", "turn")


def features(fighter: Fighter) -> tuple[Ability, ...]:
    """Return the Malice features that it can use: its family's, and the two universal ones."""
    sheet = fighter.sheet
    if sheet.hero:
        return ()
    # Some stat blocks print their Malice features among their traits as well.
    costly_traits = [each for each in sheet.abilities if each.usage == "trait" and each.cost]
    by_name: dict[str, Ability] = {}
    for each in (*sheet.malice, *costly_traits, BRUTAL, MALICIOUS):
        if not only_points_to_others(each):
            by_name.setdefault(each.name, each)
    return tuple(by_name.values())


def is_universal(feature: Ability) -> bool:
    """Return whether it is one of the two that every monster has, which the rules carry out."""
    return feature is BRUTAL or feature is MALICIOUS


def only_points_to_others(feature: Ability) -> bool:
    """Return whether it is a line that only says that other Malice features can be used."""
    return len(feature.effects) == 1 and bool(_POINTER.search(feature.effects[0].text))


def is_feature(fighter: Fighter, ability: Ability) -> bool:
    """Return whether the ability is one of its Malice features."""
    return bool(ability.cost) and any(each.name == ability.name for each in features(fighter))


def why_not(state: State, monster: Fighter, feature: Ability) -> str:
    """Return why a Malice feature cannot be used now, or "" if it can.

    One that is an action of some kind is used when that action is; any other, as a turn starts.
    """
    if feature.usage != "trait":
        return ""
    if _FEATURE_USED.of(state):
        return "A turn starts with one Malice feature at most."
    if state.active != monster.id or not actions.has_spent_nothing(state, monster):
        return f"{feature.name} is used as a monster's turn starts."
    if feature is MALICIOUS and state.round > 1 and _STRUCK_IN.of(state) == state.round - 1:
        return f"{feature.name} is never used in two rounds running."
    return ""


def spend_feature(scene: Scene, who: Id, feature: Ability, spent: int | None) -> None:
    """Count a Malice feature as used, and store up the bonus of a universal one."""
    reason = why_not(scene.state, scene[who], feature)
    if reason:
        scene.forbid(reason)
    if feature.usage == "trait":
        _FEATURE_USED.set(scene, "", 1)
    if feature is BRUTAL:
        _BRUTALITY.set(scene, who, 1)
    elif feature is MALICIOUS:
        highest = scene[who].sheet.highest
        extra_malice = spent - feature.cost if spent else 0
        bonus = min(3 * highest, highest + extra_malice)
        _STRIKE.set(scene, who, max(0, bonus))
        _STRUCK_IN.set(scene, "", scene.state.round)


def _take(scene: Scene, mark: CountMark, who: Id) -> int:
    held = mark.of(scene.state, who)
    mark.set(scene, who, 0)
    return held


def take_brutality(scene: Scene, who: Id) -> int:
    """Return what Brutal Effectiveness adds to a potency, and use it up."""
    return _take(scene, _BRUTALITY, who)


def take_strike(scene: Scene, who: Id) -> int:
    """Return what Malicious Strike adds to the damage, and use it up."""
    return _take(scene, _STRIKE, who)
