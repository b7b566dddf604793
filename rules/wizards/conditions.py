"""The conditions: what each does, what ends it, and how they pile up."""

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.dice import Modifier
from fracas.rules.core.display import Condition
from fracas.rules.core.effects import Duration
from fracas.rules.core.events import EffectBegan, Reminded, Shrugged, StatusChanged
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import GONE, Effect, Id, Status
from fracas.rules.wizards.sheets import Fighter, Scene, State

CONDITIONS = {
    "prone": Condition("Melee hits it at +2; it acts at −2", "Stand (1 action)"),
    "staggered": Condition("−2 to its rolls; Staggered again is Stunned", "Recover (1 action)"),
    "stunned": Condition("Loses one action; Staggered or Stunned again knocks it out", ""),
    "grabbed": Condition("Cannot move; −2 to act", "escape, a Maneuver against the grabber (1 action)"),
    "disarmed": Condition("Improvised attacks only", "draw a weapon, or an ally rearms it (1 action)"),
    "frightened": Condition("−2 near the source, which it cannot approach", "Endure (1 action), or the source gone"),
    "ongoing": Condition("{value} damage as each activation begins, past Armor", "tend it (1 action)"),
    "weakened": Condition("Takes double from {kind}", "Recover or tend (1 action)"),
    "entangled": Condition("Cannot move; −2 to act", "escape or Endure (1 action)"),
    "slowed": Condition("Speed is halved", ""),
    "shaken": Condition("−1 to all rolls; must Endure a fright; faltering again breaks it", "a night's rest"),
    "surprised": Condition("Loses one action", "", stance=True),
    "scrambling": Condition("Knocked back: spends its next action getting into reach", "", stance=True),
    "defending": Condition(
        "+{settings.defend} Defense (house rule); a foe leaving its reach draws a free Strike", "", stance=True
    ),
    "steady": Condition("+{settings.steady} to its next attack roll (house rule)", "that attack", stance=True),
    "suppressed": Condition("−{settings.suppress} to its next attack roll (house rule)", "that attack", stance=True),
    "disengaged": Condition("Draws no free Strike from the foes now beside it", "", stance=True),
}  # fmt: skip

_HINDERING = ("prone", "staggered", "grabbed", "entangled", "frightened")
_NEEDS_A_SOURCE = ("grabbed", "frightened")
_LOST_WHEN_DOWN = (
    "staggered",
    "stunned",
    *(name for name, each in CONDITIONS.items() if each.stance),
)


def lasting_marks(fighter: Fighter) -> list[Modifier]:
    """What follows a fighter into every roll, even a death save."""
    shaken = [Modifier("Shaken", -1)] if fighter.has("shaken") else []
    return shaken + effects.marker_bonuses(fighter, "rolls")


def hindrances(state: State, fighter: Fighter) -> list[Modifier]:
    if not fighter.effects:
        return []
    borne = [
        name
        for name in _HINDERING
        if fighter.has(name) and (name != "frightened" or _is_near_its_fear(state, fighter))
    ]
    return [Modifier(name.capitalize(), -2) for name in borne] + lasting_marks(fighter)


def _is_near_its_fear(state: State, fighter: Fighter) -> bool:
    """Without a map it is taken to be, and the GM can switch the penalty off."""
    fear = fighter.effect("frightened")
    seen = (
        ground.relative_position(state, fighter, state[fear.source])
        if fear and fear.source
        else None
    )
    return seen is None or seen.distance <= state.settings.near


def is_immune(fighter: Fighter, name: str) -> bool:
    if name == "disarmed" and not any(weapon.wielded for weapon in fighter.sheet.weapons):
        return True
    return name in fighter.sheet.immune


def inflict(
    scene: Scene, who: Id, effect: Effect, until: Duration | None = None, cause: str = ""
) -> None:
    bearer, name = scene[who], effect.name
    if is_immune(bearer, name):
        scene.emit(Shrugged(who, name, "immune"))
    elif name in ("staggered", "stunned") and bearer.has("stunned"):
        if bearer.up:
            go_down(scene, who, "out", effect.source, f"{name.capitalize()} on Stunned")
    elif name == "staggered" and bearer.has("staggered") and not is_immune(bearer, "stunned"):
        effects.lift(scene, who, "staggered")
        inflict(scene, who, Effect("stunned", source=effect.source), cause="Staggered twice")
    else:
        effect = _completed(scene, bearer, effect)
        scene.emit(
            EffectBegan(
                who, effects.timed(scene.state, who, effect, until or _usual(scene, name)), cause
            )
        )
        if name == "weakened" and not effect.kind:
            scene.emit(Reminded("weakened", who))


def _completed(scene: Scene, bearer: Fighter, effect: Effect) -> Effect:
    """Fills in what was left unsaid. A repeat keeps the worse value: it never sums."""
    active = scene.state.active
    if (
        effect.name in _NEEDS_A_SOURCE
        and not effect.source
        and active
        and scene[active].side != bearer.side
    ):
        effect = evolve(effect, source=active)
    if effect.name == "ongoing" and not effect.value:
        effect = evolve(effect, value=scene.settings.ongoing_damage)
    old = bearer.effect(effect.name)
    if old is None:
        return effect
    if old.value > effect.value:
        return evolve(effect, value=old.value, kind=old.kind, source=old.source)
    # A worse dose is a new one; an equal one only restarts the clock of the old.
    if old.value == effect.value:
        return evolve(effect, kind=effect.kind or old.kind, source=effect.source or old.source)
    return effect


def _usual(scene: Scene, name: str) -> Duration | None:
    house = scene.settings
    turns = {"ongoing": house.ongoing_lasts, "weakened": house.weakened_lasts}
    if name in turns:
        return Duration(turns[name])
    return (
        Duration()
        if name in ("staggered", "stunned", "slowed", "surprised", "scrambling")
        else None
    )


def go_down(scene: Scene, who: Id, status: Status, by: Id | None = None, cause: str = "") -> None:
    scene.emit(StatusChanged(who, status, by, cause))
    for name in scene[who].conditions if status in GONE else _LOST_WHEN_DOWN:
        effects.lift(scene, who, name)
    if status not in GONE:
        _suffer(scene, who, "prone")
    let_go(scene, who)


def let_go(scene: Scene, who: Id) -> None:
    """Whoever is down or gone holds nobody, and frightens nobody."""
    effects.lift_all(
        scene,
        lambda each: each.source == who and each.name in _NEEDS_A_SOURCE,
        "the source is gone",
    )


def rise(scene: Scene, who: Id, cause: str) -> None:
    """Whoever returns from Down is Shaken, and still on the ground."""
    scene.emit(StatusChanged(who, "up", cause=cause))
    _suffer(scene, who, "shaken")
    _suffer(scene, who, "prone")


def _suffer(scene: Scene, who: Id, name: str) -> None:
    if not scene[who].has(name) and not is_immune(scene[who], name):
        scene.emit(EffectBegan(who, Effect(name)))
