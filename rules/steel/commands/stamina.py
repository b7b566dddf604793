"""What the Director does to Stamina and to conditions by hand. (Heroes: Damage and Stamina.)"""

from typing import Annotated

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import pick
from fracas.rules.core.commands import fighting
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Reminded
from fracas.rules.core.fields import Amount, Small
from fracas.rules.core.language.declaring import Command
from fracas.rules.core.language.lookups import Whom
from fracas.rules.core.state import Effect, Id
from fracas.rules.steel import damage, harm, hiding
from fracas.rules.steel.sheets import DAMAGE_TYPES, Scene


@frozen
class Damage(fighting.Damage):
    """Deal damage: the highest weakness and immunity apply, then temporary Stamina goes first."""

    area: Annotated[bool, "It kills only the minions that it catches"] = False
    half: Annotated[bool, "It is halved, before weakness and immunity"] = False

    def decide(self, scene: Scene) -> None:
        if len(self.kind) > 1:
            raise Refused("Damage has one type. Enter each part by itself.")
        type = pick(self.kind[0], DAMAGE_TYPES, "damage type") if self.kind else ""
        terms = [Modifier("dealt", self.amount)]
        if self.half:
            terms.append(Modifier("halved", self.amount // 2 - self.amount))
        hits = dict.fromkeys(self.targets, (damage.TypedDamage(tuple(terms), type),))
        dealer = fighting.dealer(scene, self.targets[0])
        damage.deal(scene, hits, by=dealer, cause="", area=self.area, raw=self.raw)


@frozen
class Clear(fighting.Clear):
    def lift(self, scene: Scene, who: Id, name: str) -> None:
        if name == "bleeding" and scene[who].status == "dying":
            scene.forbid(f"{scene[who].name} bleeds for as long as they are dying.")
        if name == "mounted":
            harm.dismount(scene, who, "cleared")
        effects.lift(scene, who, name, "cleared")
        if name in ("invisible", "concealed"):
            hiding.look_around(scene)


@frozen
class Temporary(Command):
    """Give temporary Stamina. The larger of the old and the new is kept."""

    verb = "temporary"
    topic = "Harm and conditions"
    targets: Whom
    amount: Amount

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            if scene[who].sheet.is_minion:
                raise Refused(
                    f"{scene[who].name} is a minion, and minions have no temporary Stamina."
                )
            larger = max(self.amount, scene[who].pools["temporary"].now)
            scene.fill(who, "temporary", larger, "the larger is kept")


@frozen
class Recovery(Command):
    """Let someone spend a Recovery, as an ability may. It costs no action."""

    verb = "recovery"
    topic = "Harm and conditions"
    targets: Whom

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            harm.spend_recovery(scene, who, "granted")


@frozen
class Breath(Command):
    """Outside combat, go so many minutes without air. Past Might minutes, the rounds of suffocation
    begin.
    """

    verb = "breath"
    topic = "Harm and conditions"
    targets: Whom
    minutes: Small

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            if self.minutes > scene[who].sheet.might:
                scene.system.condition_rules.impose(scene, who, Effect("breathless"))
            else:
                scene.emit(Reminded("breath", who))
