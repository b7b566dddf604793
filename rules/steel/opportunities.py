"""Opportunity attacks, which break into a walk. (Heroes: Rounds and turns.)"""

from collections.abc import Sequence

from fracas.rules.core.basics.words import listed
from fracas.rules.core.deciding.moments import Moment, Rule
from fracas.rules.core.dice import total
from fracas.rules.core.events import Acted, Reminded
from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.mechanics import ground
from fracas.rules.core.mechanics.modifiers import bonuses
from fracas.rules.core.state import Id
from fracas.rules.steel import edges, power, stats, strikes, vocabulary
from fracas.rules.steel.ability_use import AbilityUse
from fracas.rules.steel.sheets import Fighter, Scene, State

_MELEE = edges.Manner(melee=True, strike=True, damaging=True)


def _interrupt(scene: Scene, moment: Moment) -> None:
    """Walk the mover as far as each attack that is taken, and leave the rest in the moment."""
    mover = scene[moment.subject or ""]
    path = list(moment.path)
    opportunities = _opportunities(scene.state, mover, path)
    guards = _offer(scene, mover, opportunities, is_mapped=bool(path))
    walked = 0
    for guard in sorted(guards, key=lambda each: opportunities.get(each, 0)):
        step = opportunities.get(guard, 0)
        if step > walked:
            scene.system.ground.travel(
                scene, mover.id, path[walked : step + 1], "move", step - walked
            )
            walked = step
        _attack(scene, guard, mover.id)
        if not stats.speed(scene.state, scene[mover.id]):
            moment.is_averted = True
            return
    moment.path = path[walked:]
    moment.amount -= walked


def _offer(
    scene: Scene, mover: Fighter, opportunities: dict[Id, int], *, is_mapped: bool
) -> list[Id]:
    """Offer each opportunity attack, which is its maker's choice, and return who takes one."""
    if opportunities:
        names = listed((scene[each].name for each in opportunities), "and")
        scene.emit(Reminded("opportunity", mover.id, "provokes", names))
    guards: list[Id] = []
    while True:
        offered = tuple(each for each in opportunities if each not in guards)
        guard = scene.choose("opportunity", mover.id, offered)
        if not guard:
            return guards
        if is_mapped and guard not in opportunities:
            scene.forbid(f"{mover.name} gives {scene[guard].name} no opportunity.")
        if guard not in guards:
            guards.append(guard)


def _opportunities(state: State, mover: Fighter, path: Sequence[Cell]) -> dict[Id, int]:
    """Return each enemy that may attack, and after how many steps."""
    if not path:
        return {}
    found = {}
    for guard in state.enemies(mover):
        step = _steps_before_leaving(state, mover, guard, path)
        if step is None or guard in stats.grabbed_by(state, mover):
            continue
        if not _why_not(state, guard, mover):
            found[guard.id] = step
    return found


def _steps_before_leaving(
    state: State, mover: Fighter, guard: Fighter, path: Sequence[Cell]
) -> int | None:
    """Return after how many steps the mover first steps away from the guard, if it ever does."""
    was_adjacent = False
    for step, cell in enumerate(path):
        position = ground.relative_position(state, mover, guard, own_at=cell)
        is_adjacent = position is not None and position.reaches(1)
        if was_adjacent and not is_adjacent:
            return step - 1
        was_adjacent = is_adjacent
    return None


def _use_by(guard: Id) -> AbilityUse:
    return AbilityUse(guard, strikes.FREE_STRIKE, taken_as="free triggered", is_opportunity=True)


def _why_not(state: State, guard: Fighter, mover: Fighter) -> str:
    """Return why the guard can make no opportunity attack on the mover, or "" if it can."""
    if not stats.can_react(state, guard) or edges.is_hidden_from(state, mover, guard):
        return f"{guard.name} can take no triggered action against {mover.name}."
    if total(bonuses(state, mover, "unprovoking", guard, ["move"])) > 0:
        return f"{mover.name} provokes no opportunity attack by moving."
    words = _use_by(guard.id).words(targets=1) | {"melee"}
    found = edges.against(state, guard, mover, _MELEE, edges.Situation(), [mover.id], words)
    if state.settings.opportunity_net:
        has_a_bane = power.net(found) < 0
    else:
        has_a_bane = any(each.value < 0 for each in found)
    if has_a_bane:
        return f"{guard.name} has a bane against {mover.name}, which forbids an opportunity attack."
    return ""


def _attack(scene: Scene, guard: Id, mover: Id) -> None:
    """Make a free strike on the mover, as a free triggered action."""
    reason = _why_not(scene.state, scene[guard], scene[mover])
    if reason:
        scene.forbid(reason)
    scene.emit(Acted(guard, "opportunity", mover))
    strikes.free_strike(scene, _use_by(guard), mover)


RULE = Rule("Opportunity attacks", vocabulary.WOULD_MOVE, _interrupt)
