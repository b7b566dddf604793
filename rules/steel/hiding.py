"""Hiding, which is tracked for each observer. (Heroes: Space and movement.)"""

from fracas.rules.core import effects
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Id
from fracas.rules.steel import conditions, edges, stats
from fracas.rules.steel.sheets import Fighter, Scene, State


def observers(state: State, hider: Fighter) -> list[Fighter]:
    """Return the enemies who could notice it."""
    return [each for each in state.enemies(hider) if stats.can_act(each)]


def is_in_plain_sight(state: State, hider: Fighter, observer: Fighter) -> bool:
    """Return whether the map gives it no cover or concealment. With no map it is False."""
    position = ground.relative_position(state, observer, hider)
    if position is None or not position.is_clear:
        return False
    if edges.has_cover(state, hider, observer):
        return False
    return not stats.is_concealed(state, hider, observer)


def why_not(state: State, hider: Fighter) -> str:
    """Return why it cannot hide now, or "". One that may hide while observed still needs cover."""
    if stats.has_switch(state, hider, "cannot_hide"):
        return f"{hider.name} cannot hide just now."
    enemies = observers(state, hider)
    if enemies and all(is_in_plain_sight(state, hider, each) for each in enemies):
        return f"{hider.name} has neither cover nor concealment from any enemy."
    return ""


def _keep_edge(scene: Scene, who: Id, against: list[Id]) -> None:
    """Let a hider keep its edge for the rest of the turn in which it is revealed."""
    state = scene.state
    if not state.active:
        return
    for each in against:
        if edges.is_hidden_from(state, state[who], state[each]):
            conditions.JUST_REVEALED.add(scene, who, each)


def found(scene: Scene, who: Id, by: list[Id], cause: str) -> None:
    """Reveal a hider to these observers. Once all have seen it, it is no longer hidden."""
    seen_by = list(dict.fromkeys([*conditions.SEEN_BY.of(scene.state, who), *by]))
    _keep_edge(scene, who, by)
    conditions.SEEN_BY.set(scene, who, *seen_by)
    if by and all(each.id in seen_by for each in observers(scene.state, scene[who])):
        effects.lift(scene, who, "hidden", cause)


def look_around(scene: Scene) -> None:
    """Reveal each hider to the observers from whom it has lost its cover."""
    hiders = [each for each in scene.state.combatants.values() if each.has("hidden")]
    for hider in hiders:
        state = scene.state
        seers = [
            each.id for each in observers(state, hider) if is_in_plain_sight(state, hider, each)
        ]
        found(scene, hider.id, seers, "in plain sight")


def reveal(scene: Scene, who: Id) -> None:
    """Reveal a hider to everyone, because it has used an ability."""
    state = scene.state
    hider = scene[who]
    if hider.has("hidden"):
        _keep_edge(scene, who, [each.id for each in state.enemies(hider)])
        effects.lift(scene, who, "hidden", "used an ability")
