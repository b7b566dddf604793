"""Replacing a squad's lost captain, which waits for a round to start. (Monsters: Minions.)"""

from collections.abc import Iterator

from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.deciding.moments import Moment, Rule
from fracas.rules.core.display import Offer
from fracas.rules.core.events import Acted
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.state import Id
from fracas.rules.steel import squads, stats
from fracas.rules.steel.sheets import Fighter, Scene, State

_MOST_OFFERED = 3
# All three are kept under the squad's id.
_JUST_LOST = CountMark("captain_lost", "turn")
_VACANT_IN_ROUND = CountMark("captain_due", "fight")
SUCCESSOR = WordsMark("next_captain", "fight")


def can_lead(leader: Fighter, minion: Fighter) -> bool:
    """Return whether it is an able ally of the minion, and neither a minion nor a mount."""
    is_able_ally = leader.side == minion.side and stats.can_act(leader)
    return is_able_ally and not leader.sheet.is_minion and "mount" not in leader.sheet.role


def attach(scene: Scene, leader: Id, minion: Id, squad: squads.Squad) -> None:
    """Make the leader the captain of a minion's squad, and of no other."""
    old_squad = squads.led_by(scene.state, leader)
    if old_squad:
        old_squad.set_captain(scene, None)
    scene.emit(Acted(leader, "captain of", minion))
    squad.set_captain(scene, leader)
    SUCCESSOR.set(scene, squad.id)


def note_loss(scene: Scene, squad: squads.Squad) -> None:
    """Have a replacement offered for the rest of this turn, and again as the next round starts."""
    _JUST_LOST.set(scene, squad.id, 1)
    _VACANT_IN_ROUND.set(scene, squad.id, scene.state.round + 1)


def is_round_starting(state: State) -> bool:
    """Return whether the round has gone no further than its first turn."""
    return len(state.acted) <= 1


def offers(state: State) -> Iterator[Offer]:
    """Yield an offer of each free ally as the captain of a squad that has lost its own."""
    for squad in _bereft_squads(state):
        minions = squad.living(state)
        if not minions or SUCCESSOR.of(state, squad.id):
            continue
        is_due = _VACANT_IN_ROUND.of(state, squad.id) == state.round and is_round_starting(state)
        if not (is_due or _JUST_LOST.of(state, squad.id)):
            continue
        minion = minions[0]
        topic = f"New captain of {minion.name}" if is_due else f"Next captain of {minion.name}"
        for leader in _free_leaders(state, minion)[:_MOST_OFFERED]:
            line = f"captain {quote(leader.name)} {quote(minion.name)}"
            yield Offer(leader.name, line if is_due else f"{line} next", topic=topic)


def _bereft_squads(state: State) -> list[squads.Squad]:
    once_bereft = [squads.Squad(who) for name, who in state.marks if name == _VACANT_IN_ROUND.name]
    return [squad for squad in once_bereft if not squad.captain(state)]


def _free_leaders(state: State, minion: Fighter) -> list[Fighter]:
    """Return those who could lead the minion and lead nobody else, those of its group first."""
    promised: set[Id] = set()
    for squad in _bereft_squads(state):
        promised.update(SUCCESSOR.of(state, squad.id))
    able = [each for each in state.combatants.values() if can_lead(each, minion)]
    free = [each for each in able if each.id not in promised and not squads.led_by(state, each.id)]
    return sorted(free, key=lambda each: each.group != minion.group)


def _attach_successors(scene: Scene, moment: Moment) -> None:
    """Attach each captain who was named for this round, if it still can be."""
    for squad_id in [who for name, who in scene.state.marks if name == SUCCESSOR.name]:
        squad = squads.Squad(squad_id)
        minions = squad.living(scene.state)
        for leader in SUCCESSOR.of(scene.state, squad_id):
            is_here = leader in scene.state.combatants
            if is_here and minions and can_lead(scene[leader], minions[0]):
                attach(scene, leader, minions[0].id, squad)
        SUCCESSOR.set(scene, squad_id)


RULE = Rule("New captains", "round start", _attach_successors)
