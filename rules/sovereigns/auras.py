"""Whom an aura reaches, and when the GM is reminded of it."""

from collections.abc import Iterator

from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.events import Reminded
from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.mechanics import ground
from fracas.rules.core.mechanics.features import is_switched_off
from fracas.rules.sovereigns import conditions, phases
from fracas.rules.sovereigns.sheets import Ability, Fighter, Scene, State


def at_work(state: State) -> Iterator[tuple[Fighter, Ability]]:
    """Yield each aura whose owner is up and in the fight, with that owner."""
    for owner in state.combatants.values():
        if owner.sheet.abilities and conditions.is_present(owner):
            for aura in phases.usable(state, owner, "aura"):
                yield owner, aura


def reaching(state: State, fighter: Fighter) -> Iterator[tuple[Fighter, Ability]]:
    """Yield each aura that the fighter is in or, where no map can tell, may be in."""
    if not conditions.is_present(fighter):
        return
    for owner, aura in at_work(state):
        is_an_ally = owner.side == fighter.side
        if owner.id == fighter.id or is_an_ally != aura.friendly:
            continue
        if is_switched_off(state, owner.id, aura.name) or not phases.is_ready(state, owner, aura):
            continue
        if _is_inside(state, owner, aura, fighter) is not False:
            yield owner, aura


def recall_as_a_turn_starts(scene: Scene, moment: Moment) -> None:
    """Remind the GM of each aura in which someone starts a turn."""
    fighter = scene[moment.subject or ""]
    for owner, aura in reaching(scene.state, fighter):
        _recall(scene, owner, aura, fighter)


def recall_on_entering(scene: Scene, moment: Moment) -> None:
    """Remind the GM of each aura that a move on the map has brought someone into."""
    if not moment.path:
        return
    mover = scene[moment.subject or ""]
    for owner, aura in reaching(scene.state, mover):
        if _is_inside(scene.state, owner, aura, mover, at=moment.path[0]) is False:
            _recall(scene, owner, aura, mover)


def _is_inside(
    state: State, owner: Fighter, aura: Ability, fighter: Fighter, at: Cell | None = None
) -> bool | None:
    """Return whether the fighter is in the aura, or None unless a radius and a map can tell."""
    position = ground.relative_position(state, fighter, owner, own_at=at)
    if position is None or aura.radius is None:
        return None
    return position.reaches(aura.radius)


def _recall(scene: Scene, owner: Fighter, aura: Ability, fighter: Fighter) -> None:
    detail = f"{owner.name}'s {aura.name}"
    if _is_inside(scene.state, owner, aura, fighter):
        scene.emit(Reminded("aura", fighter.id, topic="in an aura", detail=detail))
        return
    if aura.radius is not None:
        detail += f" (radius {aura.radius})"
    scene.emit(Reminded("aura", fighter.id, detail=detail))
