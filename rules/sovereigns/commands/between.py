"""Between fights: resting, and rising a Tier."""

from typing import Annotated

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.commands.roster import restat
from fracas.rules.core.events import Reminded
from fracas.rules.core.fields import Small
from fracas.rules.core.language.declaring import BETWEEN_FIGHTS, Command, Syntax
from fracas.rules.core.language.lookups import Whom
from fracas.rules.core.mechanics.abilities import restore_uses
from fracas.rules.sovereigns.sheets import Scene


@frozen
class Rest(Command):
    """The heroes rest: Vigor and Vitality return (house rule). Wounds heal only as you say, with
    wounds=N.
    """

    verb = "rest"
    topic = BETWEEN_FIGHTS
    who: Annotated[Whom, Syntax.BARE] = ()
    wounds: Annotated[Small, "How many of each hero's wounds heal"] = 0

    def decide(self, scene: Scene) -> None:
        heroes = [
            each.id
            for each in scene.state.combatants.values()
            if each.sheet.hero and each.status != "dead"
        ]
        for who in each_once(self.who) or heroes:
            if scene[who].status == "dead":
                scene.forbid(f"{scene[who].name} is dead, and past resting.")
            for name, pool in scene[who].pools.items():
                if name == "wounds":
                    scene.fill(who, name, max(0, pool.now - self.wounds), "rest")
                elif name in scene.system.health_pools:
                    scene.fill(who, name, pool.top, "rest, house rule")
            restore_uses(scene, who, scene[who].sheet.abilities)
            scene.system.harm.revive(scene, who)


@frozen
class Level(Command):
    """Rise a Tier, with the Vigor, the Vitality (house rule) and the Tier die that follow from
    it.
    """

    verb = "level"
    topic = BETWEEN_FIGHTS
    heroes: Whom

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.heroes):
            sheet = scene[who].sheet
            raised = {"tier": sheet.tier + 1}
            # A pool that was not typed follows the Tier by itself.
            if sheet.vigor is not None:
                raised["vigor"] = sheet.vigor + 1
            if sheet.vitality is not None:
                raised["vitality"] = sheet.vitality + scene.settings.vitality_per_tier
            restat(scene, who, raised)
            scene.emit(Reminded("level", who))
