"""Minions: their squads, the pool that a squad shares, and its captain. (Monsters: Minions.)"""

import re
from bisect import insort
from collections import defaultdict

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.events import Arrived, Joined, PoolChanged, Relabelled, Restatted
from fracas.rules.core.state import GONE, Id, Pool
from fracas.rules.steel import retainers
from fracas.rules.steel.sheets import CAPTAIN, Fighter, Scene, State, squad_led_by

_MOST_MINIONS = 8
# The id of a minion's squad.
_SQUAD = WordsMark("squad", "fight")
# The first of the minions with which one was added to a later round.
_ADDED_WITH = WordsMark("added_with", "fight")
_BENEFITS = {
    "speed": r"\+(\d+) bonus to speed",
    "stamina": r"\+(\d+) bonus to stamina",
    "damage": r"\+(\d+) damage bonus to strikes",
    "roll": r"\+(\d+) bonus to strikes",
    "melee": r"\+(\d+) bonus to melee distance",
    "ranged": r"\+(\d+) bonus to ranged distance",
    "forced": r"\+(\d+) bonus to forced movement distance",
}


@frozen
class Squad:
    """Minions that share a turn and a pool of Stamina. It goes by the id of its first minion."""

    id: Id

    def members(self, state: State) -> list[Fighter]:
        """Return its minions, the fallen included."""
        minions = (each for each in state.combatants.values() if each.sheet.is_minion)
        return [each for each in minions if self.id in _SQUAD.of(state, each.id)]

    def living(self, state: State) -> list[Fighter]:
        """Return its minions that are still in the fight."""
        return [each for each in self.members(state) if each.status not in GONE]

    def captain(self, state: State) -> Id | None:
        """Return its captain, if it has one."""
        captains = CAPTAIN.of(state, self.id)
        return captains[0] if captains else None

    def set_pool(self, scene: Scene, pool: Pool, cause: str = "") -> None:
        """Set its Stamina, which each of its minions shows as its own."""
        _show_pool(scene, [each.id for each in self.members(scene.state)], pool, cause)

    def support_the_living(self, scene: Scene) -> None:
        """Raise its Stamina, if need be, to the least that keeps its living minions alive."""
        alive = self.living(scene.state)
        if not alive:
            return
        pool = alive[0].pools["stamina"]
        least = _least_pool(len(alive), stamina_each(scene.state, alive[0]))
        if pool.now < least:
            self.set_pool(scene, pool.at(least), "a minion survives")

    def set_captain(self, scene: Scene, captain: Id | None) -> None:
        """Give it a captain, or none.

        We read a benefit to Stamina as changing the pool, but as killing nobody when it is lost.
        """
        alive = self.living(scene.state)
        before = stamina_each(scene.state, alive[0]) if alive else 0
        if captain:
            CAPTAIN.set(scene, self.id, captain)
        else:
            CAPTAIN.set(scene, self.id)
        after = stamina_each(scene.state, alive[0]) if alive else 0
        if after == before:
            return
        changed = alive[0].pools["stamina"].now + (after - before) * len(alive)
        now = max(changed, _least_pool(len(alive), after))
        full = after * len(self.members(scene.state))
        self.set_pool(scene, Pool(now, max(now, full)), "With Captain")


def squad_of(state: State, fighter: Fighter) -> Squad | None:
    """Return a minion's squad. Anyone else has none."""
    if not fighter.sheet.is_minion:
        return None
    ids = _SQUAD.of(state, fighter.id)
    return Squad(ids[0]) if ids else None


def all_squads(state: State) -> list[list[Id]]:
    """Return the minions of each squad, the fallen included."""
    members: defaultdict[Id, list[Id]] = defaultdict(list)
    for each in state.combatants.values():
        squad = squad_of(state, each)
        if squad:
            members[squad.id].append(each.id)
    return list(members.values())


def led_by(state: State, captain: Id) -> Squad | None:
    """Return the squad whose captain this is."""
    squad_id = squad_led_by(state, captain)
    return Squad(squad_id) if squad_id else None


def captain_over(state: State, minion: Fighter) -> Id | None:
    """Return the captain of a minion's squad."""
    squad = squad_of(state, minion)
    return squad.captain(state) if squad else None


def squadmates(state: State, fighter: Fighter) -> list[Fighter]:
    """Return the other living minions of its squad."""
    squad = squad_of(state, fighter)
    if squad is None:
        return []
    return [each for each in squad.living(state) if each.id != fighter.id]


def with_squadmates(state: State, fighter: Fighter) -> list[Fighter]:
    """Return all who share its turn, itself first."""
    return [fighter, *squadmates(state, fighter)]


def is_on_turn(state: State, who: Id) -> bool:
    """Return whether the running turn is this creature's, its squad's or its mentor's."""
    if state.active is None:
        return False
    if who == state.active:
        return True
    squad = squad_of(state, state[who])
    if squad is None:
        return any(each.id == state.active for each in retainers.partners(state, state[who]))
    return squad == squad_of(state, state[state.active])


def benefit(state: State, minion: Fighter, to: str) -> int:
    """Return what a minion's "With Captain" line adds to something, while it has a captain."""
    if not minion.sheet.with_captain or not captain_over(state, minion):
        return 0
    text = minion.sheet.with_captain.casefold()
    if to == "edges":
        if "double edge on strikes" in text:
            return 2
        return 1 if "edge on strikes" in text else 0
    found = re.search(_BENEFITS[to], text)
    return int(found[1]) if found else 0


def stamina_each(state: State, minion: Fighter) -> int:
    """Return one minion's share of its squad's pool."""
    return minion.sheet.stamina + benefit(state, minion, "stamina")


def keep_together(scene: Scene, wave: list[Id]) -> None:
    """Remember which minions of a later round were added at once, to make their squad."""
    for who in wave:
        if scene[who].sheet.is_minion:
            _ADDED_WITH.set(scene, who, wave[0])


def enrol(scene: Scene, who: Id) -> None:
    """Find a squad for a minion that has none, and for all who arrive with it.

    Those who were added at once make squads of their own, as do those whom one command changes.
    Before the start, one who is added alone fills a squad of its kind.
    """
    state = scene.state
    if squad_of(state, scene[who]):
        return
    arrivals = _arrivals(scene)
    changed = {event.who for event in scene.events if isinstance(event, Relabelled | Restatted)}
    fills_a_squad = not state.round and arrivals == {who} and who not in changed
    rosters: defaultdict[Id, list[Id]] = defaultdict(list)
    # The squads that can be joined, each as the minions that a newcomer may resemble.
    recruiters: list[tuple[Fighter, Id]] = []
    newcomers = []
    for each in state.combatants.values():
        squad = squad_of(state, each)
        if squad:
            rosters[squad.id].append(each.id)
            if fills_a_squad or (who in changed and squad.id in changed):
                recruiters.append((each, squad.id))
        elif each.sheet.is_minion and (each.id == who or each.id in arrivals):
            newcomers.append(each)
    places = {minion: place for place, minion in enumerate(state.combatants)}
    for minion in newcomers:
        recruiters = [
            (each, squad_id)
            for each, squad_id in recruiters
            if len(rosters[squad_id]) < _MOST_MINIONS
        ]
        squad_id = _squad_to_join(state, minion, recruiters)
        roster = rosters[squad_id]
        held = scene[roster[0]].pools["stamina"] if roster else Pool(0, 0)
        _SQUAD.set(scene, minion.id, squad_id)
        insort(roster, minion.id, key=places.__getitem__)
        recruiters.append((minion, squad_id))
        stamina = stamina_each(scene.state, minion)
        _show_pool(scene, roster, Pool(held.now + stamina, held.top + stamina))


def withdraw(scene: Scene, minion: Fighter) -> None:
    """Take out of the pool the share of a minion that leaves by the GM's hand."""
    squad = squad_of(scene.state, minion)
    if squad:
        _withdraw_share(scene, squad)


def _withdraw_share(scene: Scene, squad: Squad) -> None:
    left = squad.living(scene.state)
    if not left:
        return
    pool = left[0].pools["stamina"]
    share = stamina_each(scene.state, left[0])
    if pool.now > share * len(left):
        squad.set_pool(scene, pool.at(max(pool.now - share, _least_pool(len(left), share))))


def defect(scene: Scene, who: Id) -> None:
    """Take a minion that has changed sides out of its squad, with its share, and find it one."""
    squad = squad_of(scene.state, scene[who])
    if squad is None:
        return
    _SQUAD.set(scene, who)
    _withdraw_share(scene, squad)
    if squad.id == who:
        _rename(scene, squad)
    if scene[who].status not in GONE:
        enrol(scene, who)


def _rename(scene: Scene, squad: Squad) -> None:
    """Have a squad go by the id of the first minion that is left in it."""
    members = squad.members(scene.state)
    captain = squad.captain(scene.state)
    CAPTAIN.set(scene, squad.id)
    for each in members:
        _SQUAD.set(scene, each.id, members[0].id)
    if members and captain:
        CAPTAIN.set(scene, members[0].id, captain)


def _arrivals(scene: Scene) -> set[Id]:
    """Return those who have come into the fight, or over to a side, by this command."""
    joined = {event.combatant.id for event in scene.events if isinstance(event, Joined)}
    arrived = {event.who for event in scene.events if isinstance(event, Arrived | Relabelled)}
    return joined | arrived


def _squad_to_join(state: State, minion: Fighter, recruiters: list[tuple[Fighter, Id]]) -> Id:
    """Return the first squad of the minion's own kind, or else the id for a new one."""
    for each, squad_id in recruiters:
        is_alike = (each.side, each.group, each.sheet) == (minion.side, minion.group, minion.sheet)
        if is_alike and _ADDED_WITH.of(state, each.id) == _ADDED_WITH.of(state, minion.id):
            return squad_id
    return minion.id


def _least_pool(minions: int, share: int) -> int:
    """Return the least Stamina that keeps so many minions alive."""
    return share * (minions - 1) + 1


def _show_pool(scene: Scene, minions: list[Id], pool: Pool, cause: str = "") -> None:
    for who in minions:
        if scene[who].pools["stamina"] != pool:
            # The log gives the cause once, for the first of them.
            scene.emit(PoolChanged(who, "stamina", pool, cause if who == minions[0] else ""))
