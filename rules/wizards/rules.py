"""The book's rules that answer a moment, and the conditions that carry some of them."""

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.deciding.moments import Moment, Rule
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Reminded
from fracas.rules.core.state import PARTY, Id
from fracas.rules.wizards import (
    arms,
    conditions,
    free_strikes,
    harm,
    moments,
    movement,
    position,
    reach,
    reactions,
    stats,
)
from fracas.rules.wizards.moments import subject_of
from fracas.rules.wizards.sheets import Fighter, Scene, State

# The sides of whose morale the GM has been reminded.
_WAVERED = WordsMark("wavered", "fight")


def _deal_ongoing(scene: Scene, moment: Moment) -> None:
    """Deal the damage of an Ongoing, which ignores Armor. (Book: Combat, conditions.)"""
    who = subject_of(moment)
    ongoing = scene[who].effect("ongoing")
    assert ongoing
    blow = harm.WizardsBlow(
        terms=(Modifier("Ongoing", ongoing.value),),
        kinds=(ongoing.kind,) if ongoing.kind else (),
        by=ongoing.source,
        cause="Ongoing",
        past_armor=True,
    )
    scene.system.harm.deal(scene, who, blow)


def _lose_an_action(scene: Scene, moment: Moment) -> None:
    """Take one action out of a new activation. Stunned and surprise add up (our reading)."""
    who = subject_of(moment)
    left = scene[who].pools["actions"].now
    scene.fill(who, "actions", max(0, left - 1))


def _scramble(scene: Scene, moment: Moment) -> None:
    position.scramble(scene, subject_of(moment))


def _save_against_death(scene: Scene, moment: Moment) -> None:
    """Roll the death save of an activation, unless harm has just forced one that settled it."""
    who = subject_of(moment)
    if scene[who].status == "dying":
        harm.death_save(scene, who)


def _lose_the_quick_attack(scene: Scene, moment: Moment) -> None:
    """Forget a Quick weapon's second attack, which follows at once or not at all (our reading)."""
    arms.QUICK.set(scene, subject_of(moment))


def _break_stretched_grabs(scene: Scene, moment: Moment) -> None:
    """End each Grab that a change of place has put out of reach (our reading)."""
    for held in scene.state.combatants.values():
        grab = held.effect("grabbed")
        if not (grab and grab.source and moment.subject in (held.id, grab.source)):
            continue
        if _is_out_of_reach(scene.state, grab.source, held):
            effects.lift(scene, held.id, "grabbed", "out of reach")


def _is_out_of_reach(state: State, grabber: Id, held: Fighter) -> bool:
    spaces = reach.melee_reach(stats.in_hand(state, state[grabber]))
    return reach.is_beyond(state, state[grabber], held, spaces)


def _recall_morale(scene: Scene, moment: Moment) -> None:
    """Remind the GM of morale once, when half of a side of foes is out (house rule)."""
    side = scene[subject_of(moment)].side
    if side == PARTY or side in _WAVERED.of(scene.state):
        return
    members = scene.state.side(side)
    standing = [each for each in members if each.up]
    if standing and 2 * len(standing) <= len(members):
        _WAVERED.add(scene, "", side)
        scene.emit(Reminded("morale", detail=side))


_CARRIED = {
    "ongoing": (Rule("Ongoing", "turn start", _deal_ongoing),),
    "stunned": (Rule("Stunned", moments.HAS_ACTIONS, _lose_an_action),),
    "surprised": (Rule("Surprised", moments.HAS_ACTIONS, _lose_an_action),),
    "scrambling": (Rule("Scrambling", moments.HAS_ACTIONS, _scramble),),
}
CONDITIONS = {
    name: evolve(condition, rules=_CARRIED.get(name, ()))
    for name, condition in conditions.CONDITIONS.items()
}

# Those of one moment run in this order.
RULES = (
    Rule("Death save", moments.LIES_DYING, _save_against_death),
    Rule("Intercept", "targeted", reactions.intercept),
    Rule("Intercept", moments.THREATENED, reactions.intercept),
    Rule("Intercept", moments.AFTER_THE_BLOW, reactions.pay_for_intercepts),
    Rule("Free Strike", moments.WOULD_STEP, free_strikes.strike_at_a_step),
    Rule("Disengage", moments.WOULD_STEP, free_strikes.let_disengage_lapse),
    Rule("Free Strike", moments.AFTER_A_MOVE, free_strikes.offer_off_the_map),
    Rule("Own space", "turn end", movement.require_own_space),
    Rule("Grab", moments.CHANGES_PLACE, _break_stretched_grabs),
    Rule("Quick", "acts", _lose_the_quick_attack),
    Rule("Morale", moments.DROPS_OUT, _recall_morale),
)
