"""What the Director does to Stamina and to conditions by hand. (Heroes: Damage and Stamina.)"""

from typing import Annotated

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted, pick
from fracas.rules.core.commands import fighting
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Acted, Reminded
from fracas.rules.core.fields import Amount, Small
from fracas.rules.core.language.declaring import Command
from fracas.rules.core.language.lookups import By, Who, Whom
from fracas.rules.core.mechanics.targets import require_present
from fracas.rules.core.state import Effect, Id
from fracas.rules.core.system import System
from fracas.rules.steel import conditions, damage, grants, harm, hiding, outcomes
from fracas.rules.steel.sheets import DAMAGE_TYPES, Scene


@frozen
class Damage(fighting.Damage):
    """Deal damage: the highest weakness and immunity apply, then temporary Stamina goes first."""

    area: Annotated[bool, "It kills only the minions that it catches"] = False
    half: Annotated[bool, "It is halved, before weakness and immunity"] = False

    def check(self, system: System) -> None:
        self._type()

    def _type(self) -> str:
        if len(self.kind) > 1:
            raise Refused("Damage has one type. Enter each part by itself.")
        return pick(self.kind[0], DAMAGE_TYPES, "damage type") if self.kind else ""

    def decide(self, scene: Scene) -> None:
        type = self._type()
        terms = [Modifier("dealt", self.amount)]
        if self.half:
            terms.append(Modifier("halved", self.amount // 2 - self.amount))
        hits = dict.fromkeys(self.targets, (damage.TypedDamage(tuple(terms), type),))
        dealer = fighting.dealer(scene, self.targets[0])
        damage.deal(scene, hits, by=dealer, cause="", area=self.area, raw=self.raw)


@frozen
class Inflict(Command):
    """Apply a result as a tier prints it, with no roll and no action: inflict Ogre "5 fire damage;
    push 2; M < 2 prone (save ends)"
    """

    verb = "inflict"
    in_triggers = True
    topic = "Harm and conditions"
    targets: Whom
    result: str
    area: Annotated[bool, "It kills only the minions that it catches"] = False
    by: By = None

    def decide(self, scene: Scene) -> None:
        actor = scene.actor(self.by)
        targets = each_once(self.targets)
        if scene.firing:
            name = scene.firing.trigger.name
        else:
            name = "inflicted"
            for who in targets:
                require_present(scene, who)
            scene.emit(Acted(actor.id, "inflict", cause=self.result.rstrip(".")))
        outcomes.inflict(scene, actor.id, targets, self.result, name, area=self.area)


@frozen
class Slay(Command):
    """Kill outright, whatever Stamina is left."""

    verb = "slay"
    in_triggers = True
    topic = "Harm and conditions"
    targets: Whom
    by: By = None

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            if scene[who].status == "dead":
                raise Refused(f"{scene[who].name} is already dead.")
            harm.slay(scene, who, self.by or fighting.dealer(scene, who))


@frozen
class Clear(fighting.Clear):
    def lift(self, scene: Scene, who: Id, name: str) -> None:
        if name == "bleeding" and scene[who].status == "dying":
            scene.forbid(f"{scene[who].name} bleeds for as long as they are dying.")
        if name == "mounted":
            harm.dismount(scene, who, "cleared")
        if any(each.name == name and each.save_ends for each in scene[who].effects):
            grants.use_up(scene, who, ["end", "clear"])
        elif name in scene[who].sheet.afflictions(scene[who]):
            grants.use_up(scene, who, ["clear"])
        effects.lift(scene, who, name, "cleared")
        if name in ("invisible", "concealed"):
            hiding.look_around(scene)


@frozen
class Temporary(Command):
    """Give temporary Stamina. The larger of the old and the new is kept."""

    verb = "temporary"
    in_triggers = True
    topic = "Harm and conditions"
    targets: Whom
    amount: Amount

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            if scene[who].sheet.is_minion:
                if scene.firing:
                    continue  # A trigger gives it to those of its targets who can have it.
                raise Refused(
                    f"{scene[who].name} is a minion, and minions have no temporary Stamina."
                )
            larger = max(self.amount, scene[who].pools["temporary"].now)
            scene.fill(who, "temporary", larger, "the larger is kept")


@frozen
class Recovery(Command):
    """Let someone spend a Recovery, as an ability may. It costs no action."""

    verb = "recovery"
    in_triggers = True
    topic = "Harm and conditions"
    targets: Whom
    by: Annotated[Who | None, "Who spends it for them, and whose recovery value heals"] = None

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            grants.use_up(scene, who, ["recovery"])
            harm.spend_recovery(scene, who, "granted", self.by)


@frozen
class Breath(Command):
    """Outside combat, go so many more minutes without air. Past Might minutes in all, the rounds of
    suffocation begin. With 0, a breath is drawn.
    """

    verb = "breath"
    topic = "Harm and conditions"
    targets: Whom
    minutes: Small

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            if not self.minutes:
                conditions.MINUTES_WITHOUT_AIR.set(scene, who, 0)
                effects.lift(scene, who, "breathless", "drew breath")
            conditions.MINUTES_WITHOUT_AIR.add(scene, who, self.minutes)
            minutes = conditions.MINUTES_WITHOUT_AIR.of(scene.state, who)
            if minutes > max(0, scene[who].sheet.might):
                scene.system.condition_rules.impose(scene, who, Effect("breathless"))
            else:
                scene.emit(Reminded("breath", who, detail=counted(minutes, "minute")))
