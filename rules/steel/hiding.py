"""Hiding, which is tracked for each observer."""

from fracas.rules.core import effects
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Id
from fracas.rules.steel import conditions, edges, stats
from fracas.rules.steel.sheets import Fighter, Scene, State


def observers(state: State, hider: Fighter) -> list[Fighter]:
    return [each for each in state.enemies(hider) if stats.can_act(each)]


def is_in_plain_sight(state: State, hider: Fighter, observer: Fighter) -> bool:
    """Without a map that is for the GM to say."""
    seen = ground.relative_position(state, observer, hider)
    return (
        seen is not None
        and seen.is_clear
        and not seen.has_cover
        and not stats.is_concealed(state, hider)
    )


def _keep_edge(scene: Scene, who: Id, against: list[Id]) -> None:
    """However a hider is revealed, its edge lasts out the turn."""
    state = scene.state
    for each in against if state.active else ():
        if edges.is_hidden_from(state, state[who], state[each]):
            conditions.JUST_REVEALED.add(scene, who, each)


def found(scene: Scene, who: Id, by: list[Id], cause: str) -> None:
    seen_by = list(dict.fromkeys([*conditions.SEEN_BY.of(scene.state, who), *by]))
    _keep_edge(scene, who, by)
    conditions.SEEN_BY.set(scene, who, *seen_by)
    if by and all(each.id in seen_by for each in observers(scene.state, scene[who])):
        effects.lift(scene, who, "hidden", cause)


def look_around(scene: Scene) -> None:
    """After any move, whoever has lost cover from an observer is no longer hidden from it."""
    for hider in [each for each in scene.state.combatants.values() if each.has("hidden")]:
        state = scene.state
        found(
            scene,
            hider.id,
            [each.id for each in observers(state, hider) if is_in_plain_sight(state, hider, each)],
            "in plain sight",
        )


def reveal(scene: Scene, who: Id) -> None:
    """Using an ability gives a hider away."""
    state, hider = scene.state, scene[who]
    if hider.has("hidden"):
        _keep_edge(scene, who, [each.id for each in state.enemies(hider)])
        effects.lift(scene, who, "hidden", "used an ability")
