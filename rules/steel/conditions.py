"""The nine conditions, and the states that other rules speak of.

(Heroes: Conditions and durations; The seven modifiers.)
"""

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.deciding.moments import Moment, Rule
from fracas.rules.core.dice import Dice, Modifier
from fracas.rules.core.display import Condition
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import GONE
from fracas.rules.steel import damage, vocabulary
from fracas.rules.steel.sheets import Scene

# The origin of the bleeding that a hero has for as long as they are dying.
DYING = "dying"
# The observers from whom a hidden creature is not hidden.
SEEN_BY = WordsMark("seen_by", "fight")
# Those from whom a creature was hidden until this turn revealed it.
JUST_REVEALED = WordsMark("just_revealed", "turn")
ROUNDS_WITHOUT_AIR = CountMark("without_air", "fight")
MINUTES_WITHOUT_AIR = CountMark("minutes_without_air", "fight")
_D6 = Dice(1, 6)


def _bleed(scene: Scene, moment: Moment) -> None:
    """Take 1d6 + level Stamina, which nothing prevents."""
    fighter = scene[moment.subject or ""]
    if fighter.status in GONE:
        return
    rolled = scene.roll(Roll("bleeding", _D6, fighter.id)).total or 0
    terms = (Modifier("bleeding", rolled), Modifier("level", fighter.sheet.level))
    blow = damage.blow_of([damage.TypedDamage(terms)], "bleeding", raw=True)
    blow = evolve(blow, direct=scene.settings.bleeding_bypasses)
    with vocabulary.only(scene):
        scene.system.harm.deal(scene, fighter.id, blow)


def _hold_breath(scene: Scene, moment: Moment) -> None:
    """Count a round without air, and deal 1d6 past Might rounds."""
    fighter = scene[moment.subject or ""]
    if fighter.status in GONE:
        return
    ROUNDS_WITHOUT_AIR.add(scene, fighter.id)
    if ROUNDS_WITHOUT_AIR.of(scene.state, fighter.id) > max(1, fighter.sheet.might):
        rolled = scene.roll(Roll("suffocating", _D6, fighter.id)).total or 0
        damage.deal(scene, {fighter.id: damage.flat("suffocating", rolled)}, cause="suffocating")


def _draw_breath(scene: Scene, moment: Moment) -> None:
    MINUTES_WITHOUT_AIR.set(scene, moment.subject or "", 0)


def _end_surprise(scene: Scene, moment: Moment) -> None:
    effects.lift(scene, moment.subject or "", "surprised")


DRAWING_BREATH = Rule("Drawing breath", "loses breathless", _draw_breath)

CONDITIONS = {
    "prone": Condition(
        "A bane on its strikes; melee abilities have an edge on it; +1 cost a square", "Stand Up"
    ),
    "bleeding": Condition(
        "Loses 1d6 + level after a main or triggered action, or a Might or Agility roll",
        "",
        rules=(Rule("Bleeding", vocabulary.EXERTS, _bleed),),
    ),
    "dazed": Condition(
        "One of main action, maneuver and move; no triggered actions or free maneuvers", ""
    ),
    "frightened": Condition(
        "A bane against the source, which has an edge on it, and which it cannot approach",
        "",
        needs_source=True,
        stacking="replace",
    ),
    "grabbed": Condition(
        "Speed 0; a bane on abilities that leave out the grabber",
        "escape, release or separation",
        needs_source=True,
        stacking="replace",
        ends_with_source=True,
    ),
    "restrained": Condition(
        "Speed 0; cannot be forced; a bane on its ability rolls, an edge on those against it", ""
    ),
    "slowed": Condition("Speed 2 at most; no shifting", ""),
    "taunted": Condition(
        "A double bane on ability rolls that leave out the taunter",
        "",
        needs_source=True,
        stacking="replace",
        ends_with_source=True,
    ),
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
        "Holds its breath for Might rounds, then takes 1d6 as each round ends",
        "",
        rules=(Rule("Suffocation", "round end", _hold_breath),),
    ),
    "surprised": Condition(
        "No triggered actions; an edge on ability rolls against it",
        "round 1 ends",
        rules=(Rule("Surprise ends", "round end", _end_surprise),),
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
