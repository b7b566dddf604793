"""Who acts along with whom: a captain and its squad, a summoner and its summons.

(Monsters: Minions. Heroes: Rounds and turns.)
"""

from typing import Annotated

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.events import Acted
from fracas.rules.core.language.declaring import Command
from fracas.rules.core.language.lookups import By, Who, Whom
from fracas.rules.steel import captains, squads
from fracas.rules.steel.order import MAY_GO_NEXT, SUMMONER, line_up_next
from fracas.rules.steel.sheets import Scene


@frozen
class Captain(Command):
    """Attach a captain to a minion's squad, before the start or as a round begins."""

    verb = "captain"
    topic = "Roster"
    leader: Who
    minion: Who
    next: Annotated[bool, "It takes over as the next round starts"] = False

    def decide(self, scene: Scene) -> None:
        state = scene.state
        leader = scene[self.leader]
        minion = state[self.minion]
        squad = squads.squad_of(state, minion)
        if squad is None:
            raise Refused(f"{minion.name} is not a minion.")
        if not captains.can_lead(leader, minion):
            scene.forbid("A captain is an able ally, and neither a minion nor a mount.")
        if squads.led_by(state, leader.id) or squad.captain(state):
            scene.forbid("A squad has one captain, and a captain one squad.")
        if self.next:
            captains.SUCCESSOR.set(scene, squad.id, leader.id)
            scene.emit(Acted(leader.id, "next captain of", minion.id))
            return
        if not captains.is_round_starting(state) and scene.system.order.waiting(state):
            scene.forbid("A new captain is attached as a round starts. Add `next` to wait for it.")
        captains.attach(scene, leader.id, minion.id, squad)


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
