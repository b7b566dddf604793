"""Moving on the map: who is in the way, and the free Strikes of those who hold their ground."""

from itertools import pairwise

from fracas.rules.core import effects
from fracas.rules.core.deciding.marks import WordsMark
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


def _barriers(state: State, mover: Fighter) -> set[Cell]:
    """A foe that is down or Prone is no barrier."""
    foes = (
        each for each in state.enemies(mover) if each.cell and each.up and not each.has("prone")
    )
    return {ground.cell_of(each) for each in foes}


def _guards(state: State, mover: Fighter) -> list[Fighter]:
    return [each for each in state.enemies(mover) if each.up and each.has("defending")]


class Footing(ground.Ground[Sheet, House]):
    def may_share(self, a: Fighter, b: Fighter) -> bool:
        return a.sheet.tiny or b.sheet.tiny

    def speed(self, state: State, mover: Fighter) -> int:
        return 0 if _held(mover) else stats.speed(mover)

    def toll(self, state: State, mover: Fighter) -> StepCost:
        board, start, barriers = (
            ground.board_of(state),
            ground.cell_of(mover),
            _barriers(state, mover),
        )
        rough = board.of("difficult") | board.of("water")
        approaches = ground.approaches_its_fear(state, mover)
        perch, *way_in = map(cell_named, _PERCHED.of(state, mover.id) or [cell_name(start)])
        way_in = way_in if perch == start and start in barriers else []

        def slips_past(there: Cell) -> bool:
            """Whoever perches on a foe leaves only for a cell that it could have stepped to instead."""
            return any(
                board.grid.distance(each, there) > 1 or not can_step(board, each, there, 1)
                for each in way_in
            )

        def toll(here: Cell, there: Cell) -> int | None:
            # A foe's space can be the end of a path, for the Tiny, but never a part of one.
            if here in barriers and (here != start or slips_past(there)):
                return None
            if approaches and approaches(here, there):
                return None
            return 1 + state.settings.rough_ground * (there in rough)

        return toll

    def shunned(self, state: State, mover: Fighter) -> frozenset[Cell]:
        grid = ground.board_of(state).grid
        beside = (
            grid.neighbours(ground.cell_of(each)) for each in _guards(state, mover) if each.cell
        )
        return super().shunned(state, mover).union(*beside)

    def hindrance(self, state: State, mover: Fighter) -> str:
        afraid = " The Frightened cannot approach what they fear." * mover.has("frightened")
        return f" Nobody moves through a wall or a standing foe.{afraid}"


def _held(mover: Fighter) -> str:
    return next((name for name in ("grabbed", "entangled") if mover.has(name)), "")


def move(scene: Scene, who: Id, to: Cell | None) -> None:
    mover = scene[who]
    if held := _held(mover):
        scene.forbid(f"{mover.name} is {held.capitalize()} and cannot move. `escape` breaks free.")
    costs.spend_actions(scene, who)
    if to is None:
        scene.emit(Acted(who, "move", cause=str(stats.speed(mover))))
    else:
        _walk(scene, who, to)
    # The GM says whose reach it leaves, where the map cannot.
    unplaced = [each.id for each in _guards(scene.state, mover) if not (to and each.cell)]
    guards = [] if scene[who].has("disengaged") else unplaced
    while scene[who].up and (guard := scene.choose("leaving", who, tuple(guards))):
        if guard in guards:
            guards.remove(guard)
            attacks.riposte(scene, guard, who, "free strike")


def _walk(scene: Scene, who: Id, to: Cell) -> None:
    footing = scene.system.ground
    path, cost = footing.plan(scene, scene[who], to)
    struck: set[Id] = set()
    done = 0
    for at, (here, there) in enumerate(pairwise(path)):
        for guard in _left_behind(scene, who, here, there):
            if guard in struck:
                continue
            if at > done:
                footing.travel(scene, who, path[done : at + 1], "move", at - done)
                cost, done = cost - (at - done), at
            struck.add(guard)
            attacks.riposte(scene, guard, who, "free strike")
            if not scene[who].up or _held(scene[who]) or scene[who].cell != cell_name(here):
                return
    footing.travel(scene, who, path[done:], "move", cost)
    costs.MOVED_FROM.set(scene, who, cell_name(path[0]))
    _PERCHED.set(
        scene,
        who,
        *(map(cell_name, (to, path[-2])) if to in _barriers(scene.state, scene[who]) else ()),
    )


def _left_behind(scene: Scene, who: Id, here: Cell, there: Cell) -> list[Id]:
    """The Defending foes who get a free Strike for this step. Disengage lapses on entering a new threat's reach."""
    state, mover = scene.state, scene[who]

    def threats(among: list[Fighter], at: Cell) -> list[Id]:
        return [each.id for each in among if reach.threatens(state, each, mover, at)]

    if mover.has("disengaged"):
        if set(threats(state.enemies(mover), there)) - set(threats(state.enemies(mover), here)):
            effects.lift(scene, who, "disengaged", "a new threat's reach")
        return []
    guards = _guards(state, mover)
    return [guard for guard in threats(guards, here) if guard not in threats(guards, there)]
