"""Distances, speed and moving on a map, with the attacks that moving invites."""

from itertools import pairwise

from fracas.rules.core import effects
from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.dice import total
from fracas.rules.core.display import Aim
from fracas.rules.core.events import EffectEnded, Offered
from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.geometry.paths import StepCost
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.mechanics import ground
from fracas.rules.core.mechanics.abilities import why_spent
from fracas.rules.core.mechanics.ground import FAR, Ground
from fracas.rules.core.mechanics.nearness import is_within
from fracas.rules.core.state.features import Firing, Trigger
from fracas.rules.games import budget
from fracas.rules.games.modifiers import borne, can_act, changes, sees, tied_to_a_source, why
from fracas.rules.games.sheets import Action, Fighter, House, Scene, Sheet, State

# How far a creature has moved in this turn, in the game's units.
MOVED = CountMark("moved", "turn")
DASHES = CountMark("dashes", "turn")
DISENGAGED = CountMark("disengaged", "turn")


def in_units(sheet: Sheet, distance: int) -> str:
    """Return a distance as the game says it, such as `30 ft`."""
    return f"{distance} {sheet.GAME.map.unit}".strip()


def reach_of(sheet: Sheet, action: Action) -> int:
    """Return how far an attack reaches in melee, in the game's units."""
    return action.reach or sheet.GAME.map.cell


def cells_reached(sheet: Sheet, action: Action) -> int:
    """Return how many cells away the target of an action can be, at no disadvantage."""
    if action.is_melee:
        return max(reach_of(sheet, action), action.range or 0) // sheet.GAME.map.cell
    return FAR if action.range is None else action.range // sheet.GAME.map.cell


def aim_of(sheet: Sheet, action: Action) -> Aim:
    """Return an action's area, if it has one, with how many cells away that can be placed."""
    if not action.area:
        return Aim()
    return Aim(action.area, (action.range or 0) // sheet.GAME.map.cell)


def require_within(
    scene: Scene, own: Fighter, other: Fighter, distance: int | None, what: str
) -> None:
    """Forbid `what` if the other is past that distance, or behind a wall. Off the map, allow it."""
    position = ground.relative_position(scene.state, own, other)
    if position is None or own.id == other.id:
        return
    away = position.distance * own.sheet.GAME.map.cell
    if distance is not None and away > distance:
        most = in_units(own.sheet, distance)
        scene.forbid(
            f"{other.name} is {in_units(own.sheet, away)} away, and {what} reaches {most}."
        )
    if not position.is_clear:
        scene.forbid(f"A wall stands between {own.name} and {other.name}.")


def speed(state: State, mover: Fighter) -> int | None:
    """Return its speed as it now stands, in the game's units, or None if it has no limit."""
    if why(state, mover, "immobile") or not mover.up:
        return 0
    own = mover.sheet.GAME.map.speed if mover.sheet.speed is None else mover.sheet.speed
    if own is None:
        return None
    return max(0, own + total(changes(state, mover, "speed")))


def movement_left(state: State, mover: Fighter) -> int | None:
    """Return how far it can still move in this turn, or None if it has no limit."""
    full = speed(state, mover)
    if full is None:
        return None
    return max(0, full * (1 + DASHES.of(state, mover.id)) - MOVED.of(state, mover.id))


def lying_down(fighter: Fighter) -> list[str]:
    """Return those of its conditions that standing up ends."""
    return list(dict.fromkeys(effect.name for effect, _, each in borne(fighter) if each.stand))


def stand_up(scene: Scene, fighter: Fighter) -> None:
    """End the conditions of one who lies on the ground, for half of its speed."""
    full = speed(scene.state, fighter)
    left = movement_left(scene.state, fighter)
    if full is not None and left is not None:
        if full == 0 or left < full // 2:
            scene.forbid(f"Standing takes half of its speed, which {fighter.name} does not have.")
        MOVED.add(scene, fighter.id, full // 2)
    for name in lying_down(fighter):
        effects.lift(scene, fighter.id, name, "stood up")


class GameGround(Ground[Sheet, House]):
    """Rough ground and crawling each cost a cell more. An enemy who can act bars the way."""

    unit = "cell"

    def speed(self, state: State, mover: Fighter) -> int | None:
        left = movement_left(state, mover)
        return None if left is None else left // mover.sheet.GAME.map.cell

    def toll(self, state: State, mover: Fighter) -> StepCost:
        board = ground.board_of(state)
        rough = board.of("difficult") | board.of("water")
        barred: set[Cell] = set()
        for each in ground.standing(state):
            if each.side != mover.side and can_act(state, each):
                barred |= ground.cells_of(each)
        fears = [
            ground.approaches_source(state, mover, effect.name)
            for effect in tied_to_a_source(mover, "feared")
        ]
        least = 2 if lying_down(mover) else 1

        def step_cost(here: Cell, there: Cell) -> int | None:
            if there in barred:
                return None
            for approaches in fears:
                if approaches and approaches(here, there):
                    return None
            return least + 1 if there in rough else least

        return step_cost


def break_holds(scene: Scene, moment: Moment) -> None:
    """End each hold whose holder no longer reaches the one that it holds."""
    for held in scene.state.combatants.values():
        for effect in tied_to_a_source(held, "holds"):
            holder = scene[effect.source or ""]
            reaches = [reach_of(holder.sheet, each) for each in holder.sheet.abilities]
            cells = max(reaches, default=0) // holder.sheet.GAME.map.cell
            if is_within(scene.state, holder, held, max(1, cells)) is False:
                scene.emit(EffectEnded(held.id, effect.name, effect.origin, "out of reach"))


def _ready_melee_attack(state: State, fighter: Fighter) -> Action | None:
    """Return its first ordinary melee attack that is not spent, if it has one."""
    for action in fighter.sheet.abilities:
        if (
            action.is_melee
            and action.usage == "action"
            and not why_spent(state, fighter.id, action)
        ):
            return action
    return None


def invite_attacks(scene: Scene, moment: Moment) -> None:
    """Offer an attack to each enemy whose reach a creature has left by its own move."""
    state = scene.state
    mover = scene[moment.subject or ""]
    if not (mover.sheet.GAME.turn.opportunity and "move" in moment.words and state.round):
        return
    if DISENGAGED.of(state, mover.id):
        return
    for guard in state.enemies(mover):
        if not guard.cell or budget.why_no_reaction(state, guard) or not sees(state, guard, mover):
            continue
        melee = _ready_melee_attack(state, guard)
        cells = reach_of(guard.sheet, melee) // guard.sheet.GAME.map.cell if melee else 1
        inside = [is_within(state, guard, mover, cells, cell) for cell in moment.path]
        if (True, False) in pairwise(inside):
            line = f"attack them with={quote(melee.name)}" if melee else "attack them"
            trigger = Trigger(
                name="Opportunity attack", do=(line,), optional=True, cost=("reaction",)
            )
            firing = Firing(trigger=trigger, owner=guard.id, them=mover.id, source=guard.id)
            scene.emit(Offered(firing))
