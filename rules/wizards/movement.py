"""Moving: who is in the way, and who gets a free Strike. (Book: Combat, movement.)"""

from itertools import pairwise

from fracas.rules.core import effects
from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.events import Acted
from fracas.rules.core.geometry.cells import Cell, cell_name, cell_named
from fracas.rules.core.geometry.paths import StepCost, can_step
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Id
from fracas.rules.wizards import attacks, costs, reach, stats
from fracas.rules.wizards.house import House
from fracas.rules.wizards.sheets import Fighter, Scene, Sheet, State

# The cell at which a Move ended in a foe's space, and the one from which it came.
_PERCHED = WordsMark("perched", "fight")


class WizardsGround(ground.Ground[Sheet, House]):
    """Where the book lets a combatant stand and walk."""

    def may_share(self, a: Fighter, b: Fighter) -> bool:
        """Return whether either is Tiny. (Book: creatures, Tiny.)"""
        return a.sheet.tiny or b.sheet.tiny

    def speed(self, state: State, mover: Fighter) -> int:
        return 0 if _held_by(mover) else stats.speed(mover)

    def toll(self, state: State, mover: Fighter) -> StepCost:
        """Return what each step costs. The cost of rough ground is a house rule."""
        board = ground.board_of(state)
        start = ground.cell_of(mover)
        barriers = _barriers(state, mover)
        rough = board.of("difficult") | board.of("water")
        approaches_fear = ground.approaches_source(state, mover, "frightened")
        way_in = _way_in(state, mover) if start in barriers else None

        def slips_past(there: Cell) -> bool:
            # Whoever shares a foe's space leaves only for a cell that it could have stepped to.
            if way_in is None:
                return False
            return board.grid.distance(way_in, there) > 1 or not can_step(board, way_in, there, 1)

        def step_cost(here: Cell, there: Cell) -> int | None:
            # A foe's space can be the end of a path, for the Tiny, but never a part of one.
            if here in barriers and (here != start or slips_past(there)):
                return None
            if approaches_fear and approaches_fear(here, there):
                return None
            if there in rough:
                return 1 + state.settings.rough_ground
            return 1

        return step_cost

    def shunned(self, state: State, mover: Fighter) -> frozenset[Cell]:
        """Return the cells to keep out of if possible, with those beside a Defending foe."""
        grid = ground.board_of(state).grid
        cells = super().shunned(state, mover)
        for guard in _guards(state, mover):
            if guard.cell:
                cells = cells.union(grid.neighbours(ground.cell_of(guard)))
        return cells

    def hindrance(self, state: State, mover: Fighter) -> str:
        reason = " Nobody moves through a wall or a standing foe."
        if mover.has("frightened"):
            reason += " The Frightened cannot approach what they fear."
        return reason


def _barriers(state: State, mover: Fighter) -> set[Cell]:
    """Return the cells of the foes who bar the way: those who are neither down nor Prone."""
    standing = [foe for foe in state.enemies(mover) if foe.up and not foe.has("prone")]
    return {ground.cell_of(foe) for foe in standing if foe.cell}


def _guards(state: State, mover: Fighter) -> list[Fighter]:
    """Return the foes who are Defending."""
    return [foe for foe in state.enemies(mover) if foe.up and foe.has("defending")]


def _way_in(state: State, mover: Fighter) -> Cell | None:
    """Return the cell from which the mover entered a foe's space, if it is still there."""
    perched = _PERCHED.of(state, mover.id)
    if not perched:
        return None
    perch, came_from = perched
    if cell_named(perch) != ground.cell_of(mover):
        return None
    return cell_named(came_from)


def _held_by(mover: Fighter) -> str:
    """Return the condition that keeps the mover from moving, or "" if none does."""
    for name in ("grabbed", "entangled"):
        if mover.has(name):
            return name
    return ""


def move(scene: Scene, who: Id, to: Cell | None) -> None:
    """Spend an action on a Move: to a cell of the map or, with none, wherever the GM says."""
    mover = scene[who]
    hold = _held_by(mover)
    if hold:
        scene.forbid(f"{mover.name} is {hold.capitalize()} and cannot move. `escape` breaks free.")
    scene.system.budget.spend(scene, who, 1)
    if to is None:
        scene.emit(Acted(who, "move", cause=str(stats.speed(mover))))
        scene.announce(Moment("moves", who, words=frozenset(["move"])))
    else:
        _walk(scene, who, to)
    _offer_free_strikes(scene, who, on_map=to is not None)


def _offer_free_strikes(scene: Scene, who: Id, *, on_map: bool) -> None:
    """Let the GM say whose reach the mover leaves, where the map cannot."""
    guards = []
    if not scene[who].has("disengaged"):
        defending = _guards(scene.state, scene[who])
        guards = [each.id for each in defending if not (on_map and each.cell)]
    while scene[who].up:
        guard = scene.choose("leaving", who, tuple(guards))
        if not guard:
            return
        if guard in guards:
            guards.remove(guard)
            attacks.riposte(scene, guard, who, "free strike")


def _walk(scene: Scene, who: Id, to: Cell) -> None:
    """Walk to a cell, pausing for each free Strike. One that fells, holds or shoves ends it."""
    terrain = scene.system.ground
    path, cost = terrain.plan(scene, scene[who], to)
    have_struck: set[Id] = set()
    walked = 0
    for index, (here, there) in enumerate(pairwise(path)):
        for guard in _guards_left_behind(scene, who, here, there):
            if guard in have_struck:
                continue
            if index > walked:
                steps = index - walked
                terrain.travel(scene, who, path[walked : index + 1], "move", steps)
                cost -= steps
                walked = index
            have_struck.add(guard)
            attacks.riposte(scene, guard, who, "free strike")
            mover = scene[who]
            if not mover.up or _held_by(mover) or mover.cell != cell_name(here):
                return
    terrain.travel(scene, who, path[walked:], "move", cost)
    costs.MOVED_FROM.set(scene, who, cell_name(path[0]))
    if to in _barriers(scene.state, scene[who]):
        _PERCHED.set(scene, who, cell_name(to), cell_name(path[-2]))
    else:
        _PERCHED.set(scene, who)


def _guards_left_behind(scene: Scene, who: Id, here: Cell, there: Cell) -> list[Id]:
    """Return the Defending foes who get a free Strike for this step.

    None do against the Disengaged, but that stance ends on entering a new threat's reach.
    """
    state = scene.state
    mover = scene[who]

    def threats(among: list[Fighter], at: Cell) -> list[Id]:
        return [each.id for each in among if reach.threatens(state, each, mover, at)]

    if mover.has("disengaged"):
        enemies = state.enemies(mover)
        if set(threats(enemies, there)) - set(threats(enemies, here)):
            effects.lift(scene, who, "disengaged", "a new threat's reach")
        return []
    guards = _guards(state, mover)
    return [guard for guard in threats(guards, here) if guard not in threats(guards, there)]
