"""What follows from a creature's stat block, from its conditions, and from where it stands."""

from collections.abc import Collection
from typing import Literal

from fracas.rules.core.dice import Modifier, total
from fracas.rules.core.geometry import sight
from fracas.rules.core.geometry.board import Terrain
from fracas.rules.core.mechanics import ground
from fracas.rules.core.mechanics.modifiers import bonuses
from fracas.rules.core.state import GONE, PARTY, Pool
from fracas.rules.steel import squads
from fracas.rules.steel.sheets import Fighter, Sheet, State

Defence = Literal["immunity", "weakness"]
# What being submerged gives. (Heroes: The seven modifiers.)
_UNDERWATER = {("immunity", "fire"): 5, ("weakness", "lightning"): 5}
_RETAINER_RECOVERIES = 6


def pools(sheet: Sheet) -> dict[str, Pool]:
    """Return the pools with which a stat block enters a fight. (Heroes: Hero counters.)"""
    floor = -(sheet.stamina // 2) if sheet.dies_as_a_hero else 0
    recoveries = sheet.recoveries
    if sheet.is_retainer and not recoveries:
        recoveries = _RETAINER_RECOVERIES
    found = {
        "stamina": Pool(max(floor + 1, sheet.stamina - sheet.stamina_lost), sheet.stamina, floor),
        "temporary": Pool(0),
        "recoveries": Pool(max(0, recoveries - sheet.recoveries_used), recoveries),
    }
    if sheet.hero:
        strain = -(1 + sheet.reason) if sheet.resource == "clarity" else 0
        found |= {
            "resource": Pool(0, None, min(0, strain)),
            "surges": Pool(0),
            "victories": Pool(sheet.victories),
        }
    return found


def recovery_value(fighter: Fighter) -> int:
    """Return what one Recovery heals. (Heroes: Damage and Stamina.)"""
    return fighter.pools["stamina"].top // 3 + fighter.sheet.recovery_bonus


def is_winded(fighter: Fighter) -> bool:
    """Return whether it has half its Stamina or less. (Heroes: Damage and Stamina.)"""
    return fighter.sheet.is_winded(fighter)


def can_act(fighter: Fighter) -> bool:
    """Return whether it can take actions, as a dying hero still can."""
    return (
        fighter.status in ("up", "dying")
        and not fighter.sheet.is_object
        and not fighter.has("unconscious")
    )


def has_switch(
    state: State,
    fighter: Fighter,
    field: str,
    other: Fighter | None = None,
    words: Collection[str] = (),
) -> bool:
    """Return whether a modifier switches something on for it, such as `cannot_shift`."""
    return total(bonuses(state, fighter, field, other, words)) > 0


def can_react(state: State, fighter: Fighter) -> bool:
    """Return whether it can take triggered actions. (Heroes: Rounds and turns.)"""
    if not can_act(fighter) or fighter.has("dazed") or fighter.has("surprised"):
        return False
    return not has_switch(state, fighter, "cannot_react")


def speed(state: State, fighter: Fighter) -> int:
    """Return its speed as it now stands. (Heroes: Conditions and durations.)"""
    if not can_act(fighter) or fighter.has("grabbed") or fighter.has("restrained"):
        return 0
    if has_switch(state, fighter, "immobile"):
        return 0
    squares = fighter.sheet.speed + squads.benefit(state, fighter, "speed")
    squares += total(bonuses(state, fighter, "speed"))
    if any(each.sheet.bulk >= fighter.sheet.bulk for each in grabbed_by(state, fighter)):
        squares //= 2
    if fighter.has("slowed"):
        squares = min(squares, 2)
    return max(0, squares)


def stability(
    state: State, fighter: Fighter, mover: Fighter | None = None, words: Collection[str] = ()
) -> int:
    """Return its stability as it now stands, which is never negative."""
    changes = bonuses(state, fighter, "stability", mover, words)
    return max(0, fighter.sheet.stability + total(changes))


def _bearers(state: State, source: Fighter, name: str) -> list[Fighter]:
    """Return those who have the named condition from this source."""
    found = []
    for each in state.combatants.values():
        if each.effects:
            effect = each.effect(name)
            if effect and effect.source == source.id:
                found.append(each)
    return found


def grabbed_by(state: State, grabber: Fighter) -> list[Fighter]:
    """Return those whom it has grabbed."""
    return _bearers(state, grabber, "grabbed")


def riders_of(state: State, mount: Fighter) -> list[Fighter]:
    """Return those who ride it."""
    return _bearers(state, mount, "mounted")


def is_defending(state: State, fighter: Fighter) -> bool:
    """Return whether it has the benefit of Defend, which is void while it taunts anyone."""
    return fighter.has("defending") and not _bearers(state, fighter, "taunted")


def mount_of(state: State, rider: Fighter) -> Fighter | None:
    """Return what it rides, if anything."""
    seat = rider.effect("mounted")
    return state[seat.source] if seat and seat.source else None


def _is_wholly_in(state: State, fighter: Fighter, kind: Terrain) -> bool:
    if not state.board or not fighter.cell or fighter.altitude:
        return False
    return ground.cells_of(fighter) <= state.board.of(kind)


def is_submerged(state: State, fighter: Fighter) -> bool:
    """Return whether it is underwater, by the GM's word or by the map."""
    return fighter.has("underwater") or _is_wholly_in(state, fighter, "water")


def is_concealed(state: State, fighter: Fighter, observer: Fighter) -> bool:
    """Return whether it is invisible, is said to be concealed, or is in or behind fog."""
    if fighter.has("invisible") or fighter.has("concealed"):
        return True
    if has_switch(state, fighter, "concealed", observer):
        return True
    return _is_wholly_in(state, fighter, "fog") or _is_behind_fog(state, fighter, observer)


def _is_behind_fog(state: State, fighter: Fighter, observer: Fighter) -> bool:
    """Return whether fog lies between the two on every line that no wall blocks."""
    if not state.board or not state.board.of("fog"):
        return False
    position = ground.relative_position(state, observer, fighter)
    if position is None or not position.is_clear:
        return False
    fog = state.board.of("fog") - position.own.cells - position.other.cells
    obstacles = fog | state.board.of("wall")
    return not sight.has_line_past(state.board, obstacles, position.own, position.other)


def defences(
    state: State,
    fighter: Fighter,
    defence: Defence,
    type: str,
    dealer: Fighter | None = None,
    words: Collection[str] = (),
) -> list[Modifier]:
    """Return each of its immunities, or weaknesses, to one type. Only the highest will count."""
    printed: dict[str, int] = dict(getattr(fighter.sheet, defence))
    found = []
    if type in printed:
        found.append(Modifier(defence, printed[type]))
    if (defence, type) in _UNDERWATER and is_submerged(state, fighter):
        found.append(Modifier(defence, _UNDERWATER[defence, type]))
    for each in bonuses(state, fighter, f"{type}_{defence}", dealer, words):
        found.append(Modifier(f"{defence} from {each.label}", each.value, unsure=each.unsure))
    return found


def heroes_and_retainers(state: State) -> list[Fighter]:
    """Return the party's heroes and retainers who are still in the fight."""
    present = [each for each in state.side(PARTY) if each.status not in GONE]
    return [each for each in present if each.sheet.dies_as_a_hero]


def heroes(state: State) -> list[Fighter]:
    """Return the party's heroes who are still in the fight. A retainer is none of them."""
    return [each for each in heroes_and_retainers(state) if not each.sheet.is_retainer]


def average_victories(state: State) -> int:
    """Return the heroes' average Victories, which we round down."""
    party = heroes(state)
    return sum(each.pools["victories"].now for each in party) // max(1, len(party))
