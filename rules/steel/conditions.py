"""The nine conditions, the states that the seven modifiers speak of, and saving throws."""

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.dice import Dice, Modifier
from fracas.rules.core.display import Condition
from fracas.rules.core.effects import Duration
from fracas.rules.core.events import EffectBegan, EffectEnded
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import Effect, Id
from fracas.rules.steel import counters, squads
from fracas.rules.steel.sheets import Scene, State

CONDITIONS = {
    "prone": Condition(
        "A bane on its strikes; melee abilities have an edge on it; +1 cost a square", "Stand Up"
    ),
    "bleeding": Condition(
        "Loses 1d6 + level after a main or triggered action, or a Might or Agility roll", ""
    ),
    "dazed": Condition(
        "One of main action, maneuver and move; no triggered actions or free maneuvers", ""
    ),
    "frightened": Condition(
        "A bane against the source, which has an edge on it, and which it cannot approach", ""
    ),
    "grabbed": Condition(
        "Speed 0; a bane on abilities that leave out the grabber", "escape, release or separation"
    ),
    "restrained": Condition(
        "Speed 0; cannot be forced; a bane on its ability rolls, an edge on those against it", ""
    ),
    "slowed": Condition("Speed 2 at most; no shifting", ""),
    "taunted": Condition("A double bane on ability rolls that leave out the taunter", ""),
    "weakened": Condition("A bane on all its power rolls", ""),
    "hidden": Condition(
        "Only areas can target it; it has an edge", "using an ability, losing cover, or a search"
    ),
    "invisible": Condition("Concealed: a bane on strikes against it, and on searches for it", ""),
    "concealed": Condition("A bane on strikes against it", ""),
    "underwater": Condition(
        "Fire immunity 5, lightning weakness 5; a bane on power rolls unless it swims", ""
    ),
    "breathless": Condition(
        "Holds its breath for Might rounds, then takes 1d6 as each round ends", ""
    ),
    "surprised": Condition(
        "No triggered actions; an edge on ability rolls against it", "round 1 ends"
    ),
    "unconscious": Condition(
        "No actions; a double edge on ability rolls against it; any damage kills it", "healing"
    ),
    "defending": Condition(
        "A double bane on ability rolls against it; a double edge to resist", "", stance=True
    ),
    "exposed": Condition(
        "Aid Attack: an edge on the next ability roll by the aider's ally", "that roll", stance=True
    ),
    "mounted": Condition(
        "Rides with its mount; forced movement unseats it", "dismount", stance=True
    ),
}

DYING = "dying"
# The observers from whom a hidden creature is not hidden, and those from whom it was when this turn revealed it.
SEEN_BY = WordsMark("seen_by", "fight")
JUST_REVEALED = WordsMark("just_revealed", "turn")
ROUNDS_WITHOUT_AIR = CountMark("without_air", "fight")
_ONE_SOURCE = ("frightened", "taunted", "grabbed")
_D10 = Dice(1, 10)


def is_on_turn(state: State, who: Id) -> bool:
    if state.active is None or who == state.active:
        return who == state.active
    squad = squads.squad_of(state, state[who])
    return bool(squad) and squad == squads.squad_of(state, state[state.active])


def inflict(scene: Scene, who: Id, effect: Effect, until: Duration | None = None) -> None:
    """Each ability's condition keeps its own duration, though none counts twice."""
    state, name = scene.state, effect.name
    if name in _ONE_SOURCE:
        effects.lift(scene, who, name)
        is_a_foes_turn = state.active and state[state.active].side != state[who].side
        effect = evolve(effect, source=effect.source or (state.active if is_a_foes_turn else None))
    if until and until.eot and is_on_turn(state, who):
        effect = evolve(effect, until=effects.this_turn(scene[who]))
    else:
        effect = effects.timed(state, who, effect, until)
    if name == "hidden":
        SEEN_BY.set(scene, who)
    if name == "breathless" and not scene[who].has(name):
        ROUNDS_WITHOUT_AIR.set(scene, who, 0)
    scene.emit(EffectBegan(who, effect))


def saving_throw(scene: Scene, who: Id, effect: Effect) -> None:
    bearer = scene[who]
    against = Modifier("save", bearer.sheet.saves_on)
    roll = Roll("save", _D10, who, cause=effect.name, against=against, results=("failed", "saved"))
    saved = (
        scene.roll(
            roll, lambda natural, total: "saved" if total >= against.value else "failed"
        ).result
        == "saved"
    )
    if not saved and counters.token_offered(scene, who, "save"):
        saved = True
    if saved:
        scene.emit(EffectEnded(who, effect.name, effect.origin, "saved"))
