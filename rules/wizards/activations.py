"""The order of play, and what happens as an activation begins and ends."""

from fracas.rules.core import effects
from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import EffectBegan
from fracas.rules.core.state import Effect, Id
from fracas.rules.core.turns import Alternating
from fracas.rules.wizards import harm, ladder, position, stats
from fracas.rules.wizards.house import House
from fracas.rules.wizards.sheets import ATTRIBUTES, Fighter, Scene, Sheet, State

# The side that opens this round whatever the Speeds, as ambushers do.
OPENS = WordsMark("opens", "round")


class Activations(Alternating[Sheet, House]):
    def takes_turns(self, combatant: Fighter) -> bool:
        return combatant.status in ("up", "dying")

    def opener(self, state: State, *, this_round: bool) -> str:
        if this_round and (told := OPENS.of(state)):
            return told[0]
        return fastest_side(state, state.sides)

    def begin_turn(self, scene: Scene, who: Id) -> None:
        super().begin_turn(scene, who)
        was_dying = scene[who].status == "dying"
        if ongoing := scene[who].effect("ongoing"):
            terms, kinds = (
                (Modifier("Ongoing", ongoing.value),),
                (ongoing.kind,) if ongoing.kind else (),
            )
            harm.strike_home(
                scene, who, harm.Blow(terms, kinds, ongoing.source, "Ongoing", past_armor=True)
            )
        if was_dying and scene[who].status == "dying":
            harm.death_save(scene, who)
        fighter = scene[who]
        actions = fighter.pools["actions"].top - fighter.has("stunned") - fighter.has("surprised")
        scene.fill(who, "actions", 0 if was_dying or not fighter.up else max(0, actions))
        position.scramble(scene, who)

    def end_turn(self, scene: Scene, who: Id) -> None:
        for effect in scene[who].effects:
            if effect.save_ends and ladder.holds(
                scene, ladder.endure(scene, who, ATTRIBUTES, effect.name)
            ):
                effects.lift(scene, who, effect.name, "endured")
        super().end_turn(scene, who)


def fastest_side(state: State, sides: list[str]) -> str:
    def pace(side: str) -> tuple[int, bool]:
        speeds = [_speed_after_this_turn(state, each) for each in state.side(side) if each.up]
        return max(speeds, default=-1), side == state.settings.speed_tie

    return max(sides, key=pace, default="")


def _speed_after_this_turn(state: State, fighter: Fighter) -> int:
    """The queue names the next round's opener while the last activation, and its Slowed, still last."""
    slowed = fighter.effect("slowed")
    fading = slowed and state.active and effects.is_due(slowed, state[state.active], "end")
    return stats.speed(fighter, slowed=bool(slowed and not fading))


def open_fight(scene: Scene, *, first: str | None = None, surprised: str | None = None) -> None:
    scene.system.order.begin_round(scene)
    for fighter in scene.state.side(surprised) if surprised else ():
        if scene.system.order.takes_turns(fighter):
            scene.emit(
                EffectBegan(fighter.id, Effect("surprised", until=effects.next_turn(fighter)))
            )
    if opener := first or (surprised and ambushers(scene.state, surprised)):
        OPENS.set(scene, "", opener)


def ambushers(state: State, unready: str) -> str:
    return fastest_side(state, [side for side in state.sides if side != unready])
