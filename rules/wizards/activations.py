"""The order of play, and what happens as an activation begins."""

from fracas.rules.core import effects
from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.state import Effect, Id
from fracas.rules.core.turns import Alternating
from fracas.rules.wizards import moments, stats
from fracas.rules.wizards.house import House
from fracas.rules.wizards.sheets import Fighter, Scene, Sheet, State

# The side that opens this round whatever the Speeds, as ambushers do.
OPENS = WordsMark("opens", "round")


class Activations(Alternating[Sheet, House]):
    """The sides take turns, the fastest first. (Book: Combat, order of play.)"""

    def takes_turns(self, combatant: Fighter) -> bool:
        """Return whether it is up, or Dying and so has a death save to make."""
        return combatant.status in ("up", "dying")

    def opener(self, state: State, *, this_round: bool) -> str:
        named = OPENS.of(state)
        if this_round and named:
            return named[0]
        return fastest_side(state, state.sides)

    def begin_turn(self, scene: Scene, who: Id) -> None:
        """Begin an activation, which has no actions for whoever began it Dying (our reading)."""
        was_dying = scene[who].status == "dying"
        super().begin_turn(scene, who)
        if was_dying:
            scene.fill(who, "actions", 0)
            scene.announce(Moment(moments.LIES_DYING, who))
        elif scene[who].up:
            scene.fill(who, "actions", scene[who].pools["actions"].top)
            scene.announce(Moment(moments.HAS_ACTIONS, who))
        else:
            scene.fill(who, "actions", 0)


def fastest_side(state: State, sides: list[str]) -> str:
    """Return the side with the fastest member who is up. A house rule breaks a tie."""

    def rank(side: str) -> tuple[int, bool]:
        speeds = [_speed_after_this_turn(state, each) for each in state.side(side) if each.up]
        return max(speeds, default=-1), side == state.settings.speed_tie

    return max(sides, key=rank, default="")


def _speed_after_this_turn(state: State, fighter: Fighter) -> int:
    """Return the fighter's Speed, without a Slowed that ends with the running activation.

    The queue names the next round's opener while the last activation is still running.
    """
    slowed = fighter.effect("slowed")
    if slowed and state.active and effects.is_due(slowed, state[state.active], "end"):
        return stats.speed(fighter, slowed=False)
    return stats.speed(fighter)


def open_fight(scene: Scene, *, first: str | None = None, surprised: str | None = None) -> None:
    """Begin round 1. Ambushers open it, unless a side is named. (Book: Combat, surprise.)"""
    scene.system.order.begin_round(scene)
    if surprised:
        for fighter in scene.state.side(surprised):
            if scene.system.order.takes_turns(fighter):
                scene.system.condition_rules.inflict(scene, fighter.id, Effect("surprised"))
        first = first or ambushers(scene.state, surprised)
    if first:
        OPENS.set(scene, "", first)


def ambushers(state: State, unready: str) -> str:
    """Return the fastest side other than the one that is ambushed."""
    return fastest_side(state, [side for side in state.sides if side != unready])
