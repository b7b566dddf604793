"""Who acts along with whom: a captain and its squad, a summoner and its summons.

(Monsters: Minions. Heroes: Rounds and turns.)
"""

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.events import Acted
from fracas.rules.core.language.declaring import Command
from fracas.rules.core.language.lookups import By, Who, Whom
from fracas.rules.steel import squads, stats
from fracas.rules.steel.order import MAY_GO_NEXT, SUMMONER, line_up_next
from fracas.rules.steel.sheets import Scene


@frozen
class Captain(Command):
    """Attach a captain to a minion's squad, before the start or as a round begins."""

    verb = "captain"
    topic = "Roster"
    leader: Who
    minion: Who

    def decide(self, scene: Scene) -> None:
        state = scene.state
        leader = scene[self.leader]
        minion = state[self.minion]
        squad = squads.squad_of(state, minion)
        if squad is None:
            raise Refused(f"{minion.name} is not a minion.")
        is_able_ally = leader.side == minion.side and stats.can_act(leader)
        if not is_able_ally or leader.sheet.is_minion or "mount" in leader.sheet.role:
            scene.forbid("A captain is an able ally, and neither a minion nor a mount.")
        old_squad = squads.led_by(state, leader.id)
        if old_squad or squad.captain(state):
            scene.forbid("A squad has one captain, and a captain one squad.")
        if len(state.acted) > 1 and scene.system.order.waiting(state):
            scene.forbid("A new captain is attached as a round starts.")
        if old_squad:
            old_squad.set_captain(scene, None)
        scene.emit(Acted(leader.id, "captain of", minion.id))
        squad.set_captain(scene, leader.id)


@frozen
class Permit(Command):
    """Let someone take the next turn, whichever side is to pick, as an ability may. `go WHO` then
    begins it.
    """

    verb = "permit"
    in_triggers = True
    topic = "Turns"
    target: Who

    def decide(self, scene: Scene) -> None:
        target = scene[self.target]
        if target not in scene.system.order.waiting(scene.state):
            raise Refused(f"{target.name} has no turn left in this round.")
        MAY_GO_NEXT.add(scene, "", target.id)
        scene.emit(Acted(target.id, "permit"))


@frozen
class Summoned(Command):
    """Say that whoever is active, or by=, summoned these allies. They act right after their
    summoner.
    """

    verb = "summoned"
    topic = "Roster"
    targets: Whom
    by: By = None

    def decide(self, scene: Scene) -> None:
        summoner = scene.actor(self.by)
        state = scene.state
        summons = []
        for who in self.targets:
            for each in squads.with_squadmates(state, state[who]):
                if each.id not in summons:
                    summons.append(each.id)
        if summoner.id in summons or SUMMONER.of(state, summoner.id):
            raise Refused("Nobody summons themselves, and a summoned creature summons no other.")
        for who in summons:
            if state[who].side != summoner.side:
                raise Refused(
                    f"{state[who].name} is not on {summoner.name}'s side. "
                    f"Give it side={summoner.side}."
                )
            SUMMONER.set(scene, who, summoner.id)
            scene.emit(Acted(summoner.id, "summons", who))
        if scene.system.order.is_on_turn(state, summoner.id):
            line_up_next(scene, summons)
