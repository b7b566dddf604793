"""Moving: who is in the way, and where a Move may end. (Book: Combat, movement.)"""

from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.events import Acted, Arrived
from fracas.rules.core.geometry.cells import Cell, cell_name, cell_named
from fracas.rules.core.geometry.paths import StepCost, can_step
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Id
from fracas.rules.wizards import costs, moments, stats
from fracas.rules.wizards.house import House
from fracas.rules.wizards.sheets import Fighter, Scene, Sheet, State

# The cell at which a Move ended in a foe's space, and the one from which it came.
_PERCHED = WordsMark("perched", "fight")
# The cell at which a Move of this activation ended, if someone else was there.
_SQUEEZED_INTO = WordsMark("squeezed_into", "turn")


class WizardsGround(ground.Ground[Sheet, House]):
    """Where the book lets a combatant stand and walk."""

    def may_share(self, a: Fighter, b: Fighter) -> bool:
        """Return whether either is Tiny. (Book: creatures, Tiny.)"""
        return a.sheet.tiny or b.sheet.tiny

    def speed(self, state: State, mover: Fighter) -> int:
        return 0 if held_by(mover) else stats.speed(mover)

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
        for guard in guards(state, mover):
            if guard.cell:
                cells = cells.union(grid.neighbours(ground.cell_of(guard)))
        return cells

    def put(self, scene: Scene, who: Id, cell: Cell | None, how: str = "", spaces: int = 0) -> None:
        # A wave's cell is only where it is due, until it has arrived and been put down.
        is_arriving = scene.events[-1:] == [Arrived(who)]
        was_on_the_map = scene[who].cell is not None and not is_arriving
        super().put(scene, who, cell, how, spaces)
        if was_on_the_map:
            scene.announce(Moment(moments.CHANGES_PLACE, who))

    def hindrance(self, state: State, mover: Fighter) -> str:
        reason = " Nobody moves through a wall or a standing foe."
        if mover.has("frightened"):
            reason += " The Frightened cannot approach what they fear."
        return reason


class _MidActivation(WizardsGround):
    """Where a Move may end, which is in more places than an activation may."""

    def may_share(self, a: Fighter, b: Fighter) -> bool:
        """Return whether either is Tiny, or `b` is an ally or is down."""
        return super().may_share(a, b) or a.side == b.side or not b.up


_MID_ACTIVATION = _MidActivation()


def _barriers(state: State, mover: Fighter) -> set[Cell]:
    """Return the cells of the foes who bar the way: those who are neither down nor Prone."""
    standing = [foe for foe in state.enemies(mover) if foe.up and not foe.has("prone")]
    return {ground.cell_of(foe) for foe in standing if foe.cell}


def guards(state: State, mover: Fighter) -> list[Fighter]:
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


def held_by(mover: Fighter) -> str:
    """Return the condition that keeps the mover from moving, or "" if none does."""
    for name in ("grabbed", "entangled"):
        if mover.has(name):
            return name
    return ""


def move(scene: Scene, who: Id, to: Cell | None) -> None:
    """Spend an action on a Move: to a cell of the map or, with none, wherever the GM says."""
    mover = scene[who]
    hold = held_by(mover)
    if hold:
        scene.forbid(f"{mover.name} is {hold.capitalize()} and cannot move. `escape` breaks free.")
    # A guard who is off the map can be left only by the GM's word, which needs no cell.
    if to is None and mover.cell and all(each.cell for each in guards(scene.state, mover)):
        scene.forbid(f"{mover.name} is on the map. Say where to: move CELL")
    scene.system.budget.spend(scene, who, 1)
    if to is None:
        scene.emit(Acted(who, "move", cause=str(stats.speed(mover))))
        scene.announce(Moment("moves", who, words=frozenset(["move"])))
        scene.announce(Moment(moments.AFTER_A_MOVE, who))
    else:
        _walk(scene, who, to)
        scene.announce(Moment(moments.AFTER_A_MOVE, who, words=frozenset([moments.ON_THE_MAP])))


def _walk(scene: Scene, who: Id, to: Cell) -> None:
    """Walk to a cell, announcing each step. A rule may bring the mover that far, or stop it."""
    path, cost = _MID_ACTIVATION.plan(scene, scene[who], to)
    costs.STRUCK_BY.set(scene, who)
    walked = 0
    for index, here in enumerate(path[:-1]):
        step = scene.announce(Moment(moments.WOULD_STEP, who, path=path[walked : index + 2]))
        if step.is_averted:
            return
        if ground.cell_of(scene[who]) == here:
            walked = index
    scene.system.ground.travel(scene, who, path[walked:], "move", cost - walked)
    costs.MOVED_FROM.set(scene, who, cell_name(path[0]))
    if to in _barriers(scene.state, scene[who]):
        _PERCHED.set(scene, who, cell_name(to), cell_name(path[-2]))
    else:
        _PERCHED.set(scene, who)
    if scene.system.ground.in_the_way(scene.state, scene[who], to):
        _SQUEEZED_INTO.set(scene, who, cell_name(to))


def crowded_by(state: State, mover: Fighter) -> Fighter | None:
    """Return whoever's space the mover has walked into, and has to leave in this activation."""
    if not mover.up or mover.cell not in _SQUEEZED_INTO.of(state, mover.id):
        return None
    return WizardsGround().in_the_way(state, mover, ground.cell_of(mover))


def require_own_space(scene: Scene, moment: Moment) -> None:
    """Forbid an activation to end in another's space. (Book: Combat, movement.)"""
    mover = scene[moments.subject_of(moment)]
    other = crowded_by(scene.state, mover)
    if other:
        scene.forbid(
            f"{mover.name} cannot end the activation in {other.name}'s space. "
            "Move on, or `undo` the Move."
        )
