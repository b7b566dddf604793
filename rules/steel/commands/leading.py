"""Who acts along with whom: a captain and its squad, a summoner and its summons."""

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.events import Acted
from fracas.rules.core.language.declaring import Command
from fracas.rules.core.language.lookups import By, Who, Whom
from fracas.rules.core.turns import LINED_UP
from fracas.rules.steel import conditions, squads, stats
from fracas.rules.steel.order import SUMMONER
from fracas.rules.steel.sheets import Scene


@frozen
class Captain(Command):
    """Attach a captain to a minion's squad, before the start or as a round begins."""

    verb = "captain"
    topic = "Roster"
    leader: Who
    minion: Who

    def decide(self, scene: Scene) -> None:
        state, leader = scene.state, scene[self.leader]
        if not (squad := squads.squad_of(state, state[self.minion])):
            raise Refused(f"{state[self.minion].name} is not a minion.")
        if (
            leader.sheet.is_minion
            or "mount" in leader.sheet.role
            or leader.side != state[self.minion].side
            or not stats.can_act(leader)
        ):
            scene.forbid("A captain is an able ally, and neither a minion nor a mount.")
        if squads.led_by(state, leader.id) or squads.captain_of(state, squad):
            scene.forbid("A squad has one captain, and a captain one squad.")
        if len(state.acted) > 1 and scene.system.order.waiting(state):
            scene.forbid("A new captain is attached as a round starts.")
        if old := squads.led_by(state, leader.id):
            squads.set_captain(scene, old, None)
        scene.emit(Acted(leader.id, "captain of", self.minion))
        squads.set_captain(scene, squad, leader.id)


@frozen
class Summoned(Command):
    """Say that whoever is active, or by=, summoned these allies. They act right after their summoner."""

    verb = "summoned"
    topic = "Roster"
    targets: Whom
    by: By = None

    def decide(self, scene: Scene) -> None:
        summoner, state = scene.actor(self.by), scene.state
        summons = list(
            dict.fromkeys(
                each.id for who in self.targets for each in squads.fellows(state, state[who])
            )
        )
        if summoner.id in summons or SUMMONER.of(state, summoner.id):
            raise Refused("Nobody summons themselves, and a summoned creature summons no other.")
        for who in summons:
            if state[who].side != summoner.side:
                raise Refused(
                    f"{state[who].name} is not on {summoner.name}'s side. Give it side={summoner.side}."
                )
            SUMMONER.set(scene, who, summoner.id)
            scene.emit(Acted(summoner.id, "summons", who))
        if conditions.is_on_turn(state, summoner.id):
            LINED_UP.set(scene, "", *dict.fromkeys((*summons, *LINED_UP.of(state))))
