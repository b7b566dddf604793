"""What the starts and ends of rounds and turns bring: Malice, heroic resources and End Effect."""

from fracas.rules.core.deciding.moments import Moment, Rule
from fracas.rules.core.dice import Dice
from fracas.rules.core.events import EffectEnded
from fracas.rules.core.questions import Roll
from fracas.rules.steel import counters, damage, stats
from fracas.rules.steel.sheets import Scene

_STEADY_RESOURCES = ("wrath", "essence", "discipline", "focus")
_ROLLED_RESOURCES = ("piety", "ferocity", "insight", "clarity", "drama")
_STEADY_GAIN = 2
_ROLLED_GAIN = Dice(1, 3)


def _gain_malice(scene: Scene, moment: Moment) -> None:
    """Add the living heroes and the round's number, and in round 1 their average Victories.

    (Monsters: Malice, leaders and solos.)
    """
    state = scene.state
    heroes = [each for each in stats.heroes(state) if each.up or state.settings.dying_feed_malice]
    victories = stats.average_victories(state) if state.round == 1 else 0
    party = "1 hero" if len(heroes) == 1 else f"{len(heroes)} heroes"
    cause = f"{party} + round {state.round}"
    if victories == 1:
        cause += " + 1 Victory"
    elif victories:
        cause += f" + {victories} Victories"
    counters.change(scene, counters.MALICE, len(heroes) + state.round + victories, cause)


def usual_gain(resource: str) -> str:
    """Return what each turn gives of a heroic resource: "2", "1d3", or "" for an unknown one."""
    if resource in _STEADY_RESOURCES:
        return str(_STEADY_GAIN)
    if resource in _ROLLED_RESOURCES:
        return f"{_ROLLED_GAIN.count}d{_ROLLED_GAIN.sides}"
    return ""


def _gain_resource(scene: Scene, moment: Moment) -> None:
    """Add a turn's heroic resource: 2 or 1d3, by the class. (Heroes: Hero counters.)"""
    hero = scene[moment.subject or ""]
    name = hero.sheet.resource
    if not hero.sheet.hero:
        return
    if name in _STEADY_RESOURCES:
        gain = _STEADY_GAIN
    elif name in _ROLLED_RESOURCES:
        gain = scene.roll(Roll("resource", _ROLLED_GAIN, hero.id, cause=name)).total or 0
    else:
        return
    scene.fill(hero.id, "resource", hero.pools["resource"].now + gain, f"+{gain} {name}")


def _suffer_strain(scene: Scene, moment: Moment) -> None:
    """Deal 1 damage for each negative point of clarity. (Heroes: Hero counters.)"""
    hero = scene[moment.subject or ""]
    clarity = hero.pools.get("resource")
    if clarity and clarity.now < 0:
        strain = damage.flat("strain", -clarity.now)
        damage.deal(scene, {hero.id: strain}, cause="negative clarity")


def _offer_end_effect(scene: Scene, moment: Moment) -> None:
    """Offer to end an effect for damage, after saves. (Monsters: Malice, leaders and solos.)"""
    fighter = scene[moment.subject or ""]
    if not fighter.sheet.end_effect or not stats.can_act(fighter):
        return
    endable = {effect.name: effect for effect in fighter.effects if effect.save_ends}
    name = scene.choose("shed", fighter.id, tuple(endable))
    if name in endable:
        scene.emit(EffectEnded(fighter.id, name, endable[name].origin, "End Effect"))
        price = damage.flat("End Effect", fighter.sheet.end_effect)
        damage.deal(scene, {fighter.id: price}, cause="End Effect", raw=True)


RULES = (
    Rule("Malice", "round start", _gain_malice),
    Rule("Heroic resource", "turn start", _gain_resource),
    Rule("End Effect", "after saves", _offer_end_effect),
    Rule("Negative clarity", "after saves", _suffer_strain),
)
