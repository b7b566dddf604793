"""What follows from a creature's stat block, from its conditions, and from where it stands."""

from collections.abc import Mapping

from fracas.rules.core.effects import marker_bonuses
from fracas.rules.core.geometry.board import Terrain
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import GONE, PARTY, Pool
from fracas.rules.steel import squads
from fracas.rules.steel.sheets import Fighter, Sheet, State


def pools(sheet: Sheet) -> dict[str, Pool]:
    """Return the pools with which a stat block enters a fight. (Heroes: Hero counters.)"""
    floor = -(sheet.stamina // 2) if sheet.hero else 0
    found = {
        "stamina": Pool(max(floor + 1, sheet.stamina - sheet.stamina_lost), sheet.stamina, floor),
        "temporary": Pool(0),
        "recoveries": Pool(max(0, sheet.recoveries - sheet.recoveries_used), sheet.recoveries),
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
    stamina = fighter.pools["stamina"]
    return not fighter.sheet.is_minion and stamina.now <= stamina.top // 2


def can_act(fighter: Fighter) -> bool:
    """Return whether it can take actions, as a dying hero still can."""
    return (
        fighter.status in ("up", "dying")
        and not fighter.sheet.is_object
        and not fighter.has("unconscious")
    )


def can_react(fighter: Fighter) -> bool:
    """Return whether it can take triggered actions. (Heroes: Rounds and turns.)"""
    return can_act(fighter) and not fighter.has("dazed") and not fighter.has("surprised")


def speed(state: State, fighter: Fighter) -> int:
    """Return its speed as it now stands. (Heroes: Conditions and durations.)"""
    if not can_act(fighter) or fighter.has("grabbed") or fighter.has("restrained"):
        return 0
    squares = fighter.sheet.speed + squads.benefit(state, fighter, "speed")
    squares += sum(each.value for each in marker_bonuses(fighter, "speed"))
    if any(each.sheet.bulk >= fighter.sheet.bulk for each in grabbed_by(state, fighter)):
        squares //= 2
    if fighter.has("slowed"):
        squares = min(squares, 2)
    return max(0, squares)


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


def is_concealed(state: State, fighter: Fighter) -> bool:
    """Return whether it is invisible, is said to be concealed, or is wholly in fog."""
    return (
        fighter.has("invisible") or fighter.has("concealed") or _is_wholly_in(state, fighter, "fog")
    )


def defences(state: State, fighter: Fighter) -> tuple[Mapping[str, int], Mapping[str, int]]:
    """Return its immunities and its weaknesses, water's too. (Heroes: The seven modifiers.)"""
    immunity: dict[str, int] = dict(fighter.sheet.immunity.items())
    weakness: dict[str, int] = dict(fighter.sheet.weakness.items())
    if is_submerged(state, fighter):
        immunity["fire"] = max(5, immunity.get("fire", 0))
        weakness["lightning"] = max(5, weakness.get("lightning", 0))
    return immunity, weakness


def heroes(state: State) -> list[Fighter]:
    """Return the party's heroes who are still in the fight."""
    return [each for each in state.side(PARTY) if each.sheet.hero and each.status not in GONE]


def average_victories(state: State) -> int:
    """Return the heroes' average Victories, which we round down."""
    party = heroes(state)
    return sum(each.pools["victories"].now for each in party) // max(1, len(party))
