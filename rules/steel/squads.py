"""Minions: their squads, the pool that a squad shares, and its captain."""

import re
from bisect import insort
from collections import defaultdict

from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.events import Arrived, Joined, PoolChanged
from fracas.rules.core.state import GONE, Id, Pool
from fracas.rules.steel.sheets import Fighter, Scene, State

MOST = 8
# A squad goes by the id of its first minion.
SQUAD = WordsMark("squad", "fight")
_CAPTAIN = WordsMark("captain", "fight")
_BENEFITS = {
    "speed": r"\+(\d+) bonus to speed",
    "stamina": r"\+(\d+) bonus to stamina",
    "damage": r"\+(\d+) damage bonus to strikes",
    "roll": r"\+(\d+) bonus to strikes",
    "melee": r"\+(\d+) bonus to melee distance",
    "ranged": r"\+(\d+) bonus to ranged distance",
    "forced": r"\+(\d+) bonus to forced movement distance",
}


def squad_of(state: State, fighter: Fighter) -> Id:
    return "".join(SQUAD.of(state, fighter.id)) if fighter.sheet.is_minion else ""


def members(state: State, squad: Id) -> list[Fighter]:
    return [each for each in state.combatants.values() if squad and squad_of(state, each) == squad]


def living(state: State, squad: Id) -> list[Fighter]:
    return [each for each in members(state, squad) if each.status not in GONE]


def fellows(state: State, fighter: Fighter) -> list[Fighter]:
    """Those who share its turn, itself first."""
    return [
        fighter,
        *(each for each in living(state, squad_of(state, fighter)) if each.id != fighter.id),
    ]


def captain_of(state: State, squad: Id) -> Id:
    return "".join(_CAPTAIN.of(state, squad)) if squad else ""


def led_by(state: State, captain: Id) -> Id:
    return next(
        (
            who
            for (name, who), mark in state.marks.items()
            if name == _CAPTAIN.name and captain in mark.words
        ),
        "",
    )


def benefit(state: State, minion: Fighter, to: str) -> int:
    """What its "With Captain" line gives, while it has a captain."""
    if not minion.sheet.with_captain or not captain_of(state, squad_of(state, minion)):
        return 0
    text = minion.sheet.with_captain.casefold()
    if to == "edges":
        return 2 if "double edge on strikes" in text else int("edge on strikes" in text)
    return int(found[1]) if (found := re.search(_BENEFITS[to], text)) else 0


def stamina_each(state: State, minion: Fighter) -> int:
    return minion.sheet.stamina + benefit(state, minion, "stamina")


def share(scene: Scene, squad: Id, pool: Pool, cause: str = "") -> None:
    """Every minion shows its squad's pool."""
    _show_pool(scene, [each.id for each in members(scene.state, squad)], pool, cause)


def _show_pool(scene: Scene, minions: list[Id], pool: Pool, cause: str = "") -> None:
    for number, who in enumerate(minions):
        if scene[who].pools["stamina"] != pool:
            scene.emit(PoolChanged(who, "stamina", pool, "" if number else cause))


def enrol(scene: Scene, who: Id) -> None:
    """Finds a squad for a minion that has none, and for all who arrive with it.

    Before the start a minion fills any squad of its kind; later, only one that arrives with it.
    """
    state = scene.state
    if squad_of(state, scene[who]):
        return
    arrivals = {event.combatant.id for event in scene.events if isinstance(event, Joined)}
    arrivals |= {event.who for event in scene.events if isinstance(event, Arrived)}
    rosters: defaultdict[Id, list[Id]] = defaultdict(list)
    recruiters = []
    newcomers = []
    for each in state.combatants.values():
        if squad := squad_of(state, each):
            rosters[squad].append(each.id)
            if not state.round or squad in arrivals:
                recruiters.append((each, squad))
        elif each.sheet.is_minion and (each.id == who or each.id in arrivals):
            newcomers.append(each)
    places = {minion: place for place, minion in enumerate(state.combatants)}
    for minion in newcomers:
        recruiters = [(each, squad) for each, squad in recruiters if len(rosters[squad]) < MOST]
        squad = next((squad for each, squad in recruiters if _are_alike(each, minion)), minion.id)
        roster = rosters[squad]
        held = scene[roster[0]].pools["stamina"] if roster else Pool(0, 0)
        SQUAD.set(scene, minion.id, squad)
        insort(roster, minion.id, key=places.__getitem__)
        recruiters.append((minion, squad))
        stamina = stamina_each(scene.state, minion)
        _show_pool(scene, roster, Pool(held.now + stamina, held.top + stamina))


def _are_alike(a: Fighter, b: Fighter) -> bool:
    return (a.side, a.group, a.sheet) == (b.side, b.group, b.sheet)


def withdraw(scene: Scene, minion: Fighter) -> None:
    """A minion that leaves by the GM's hand takes its share of the pool with it."""
    squad = squad_of(scene.state, minion)
    if left := living(scene.state, squad):
        pool, each = left[0].pools["stamina"], stamina_each(scene.state, left[0])
        if pool.now > each * len(left):
            share(scene, squad, pool.at(max(pool.now - each, each * (len(left) - 1) + 1)))


def set_captain(scene: Scene, squad: Id, captain: Id | None) -> None:
    """Gaining or losing a benefit to Stamina changes the pool, but kills nobody."""
    alive = living(scene.state, squad)
    before = stamina_each(scene.state, alive[0]) if alive else 0
    _CAPTAIN.set(scene, squad, *filter(None, [captain]))
    if alive and (each := stamina_each(scene.state, alive[0])) != before:
        now = max(
            alive[0].pools["stamina"].now + (each - before) * len(alive),
            each * (len(alive) - 1) + 1,
        )
        share(
            scene,
            squad,
            Pool(now, max(now, each * len(members(scene.state, squad)))),
            "With Captain",
        )
