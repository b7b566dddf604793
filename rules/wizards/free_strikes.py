"""The free Strike of a foe who is Defending. (Book: Combat, movement; Gear and Harm, Reach.)"""

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.geometry.cells import Cell, cell_name
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Id
from fracas.rules.wizards import attacks, costs, moments, movement, reach
from fracas.rules.wizards.sheets import Fighter, Scene, State


def strike_at_a_step(scene: Scene, step: Moment) -> None:
    """Let each guard Strike whose reach the step leaves, and offer it to those it closes on."""
    who = moments.subject_of(step)
    here, there = step.path[-2:]
    guards = _yet_to_strike(scene.state, who)
    if not guards:
        return
    if not scene[who].has("disengaged"):
        after = _threats(scene.state, guards, who, there)
        for guard in _threats(scene.state, guards, who, here):
            if guard not in after and not step.is_averted:
                _strike(scene, guard, step, "free strike")
    _offer_to_those_closed_on(scene, step)


def _offer_to_those_closed_on(scene: Scene, step: Moment) -> None:
    who = moments.subject_of(step)
    while not step.is_averted:
        guards = _yet_to_strike(scene.state, who)
        able = tuple(each.id for each in guards if _is_closed_on(scene.state, each, step))
        if not able:
            return
        guard = scene.choose("closing", who, able)
        if not guard:
            return
        if guard not in able:
            raise Refused(f"{scene[guard].name} has no free Strike as {scene[who].name} closes.")
        _strike(scene, guard, step, "closing strike")


def _is_closed_on(state: State, guard: Fighter, step: Moment) -> bool:
    """Return whether the step goes from the far end of the guard's Reach to beside it."""
    mover = state[moments.subject_of(step)]
    here, there = step.path[-2:]
    before = ground.relative_position(state, mover, guard, own_at=here)
    after = ground.relative_position(state, mover, guard, own_at=there)
    if before is None or after is None:
        return False
    return after.distance <= 1 < before.distance and reach.threatens(state, guard, mover, here)


def _strike(scene: Scene, guard: Id, step: Moment, why: str) -> None:
    """Bring the mover up to the step, and Strike. Felling, holding or shoving it ends the Move."""
    who = moments.subject_of(step)
    so_far = list(step.path[:-1])
    here = cell_name(so_far[-1])
    if scene[who].cell != here:
        scene.system.ground.travel(scene, who, so_far, "move", len(so_far) - 1)
    costs.STRUCK_BY.add(scene, who, guard)
    attacks.riposte(scene, guard, who, why)
    mover = scene[who]
    if not mover.up or movement.held_by(mover) or mover.cell != here:
        step.is_averted = True


def let_disengage_lapse(scene: Scene, step: Moment) -> None:
    """End a Disengage as its bearer enters a new threat's reach."""
    mover = scene[moments.subject_of(step)]
    if step.is_averted or not mover.has("disengaged"):
        return
    here, there = step.path[-2:]
    enemies = scene.state.enemies(mover)
    before = _threats(scene.state, enemies, mover.id, here)
    after = _threats(scene.state, enemies, mover.id, there)
    if set(after) - set(before):
        effects.lift(scene, mover.id, "disengaged", "a new threat's reach")


def offer_off_the_map(scene: Scene, moment: Moment) -> None:
    """Let the GM say whose reach the mover has left, where the map cannot."""
    who = moments.subject_of(moment)
    on_map = moments.ON_THE_MAP in moment.words
    guards = []
    if not scene[who].has("disengaged"):
        defending = movement.guards(scene.state, scene[who])
        guards = [each.id for each in defending if not (on_map and each.cell)]
    while scene[who].up:
        guard = scene.choose("leaving", who, tuple(guards))
        if not guard:
            return
        if guard in guards:
            guards.remove(guard)
            attacks.riposte(scene, guard, who, "free strike")


def _yet_to_strike(state: State, who: Id) -> list[Fighter]:
    """Return the guards who have not had their one free Strike at this Move."""
    have_struck = costs.STRUCK_BY.of(state, who)
    return [each for each in movement.guards(state, state[who]) if each.id not in have_struck]


def _threats(state: State, among: list[Fighter], who: Id, at: Cell) -> list[Id]:
    """Return those who would have the mover in reach at that cell."""
    return [each.id for each in among if reach.threatens(state, each, state[who], at)]
