"""The commands in which features are written: granting a deed, draining, felling and marking."""

from typing import Annotated

from attrs import evolve

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold, listed, pick
from fracas.rules.core.commands import fighting
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.dice import Modifier
from fracas.rules.core.effects import Duration
from fracas.rules.core.events import EffectBegan
from fracas.rules.core.language.declaring import Command, Syntax
from fracas.rules.core.language.lookups import BorneName, By, Unchecked, Who, Whom
from fracas.rules.core.state import GONE, Effect, Id
from fracas.rules.core.system import System
from fracas.rules.steel import actions, damage, draining, grants, squads, stats
from fracas.rules.steel.sheets import DamageType, Scene

_TRIGGERED_ACTIONS = {"triggered", "free triggered"}
_DISTANCES = ("speed", "half")
_DETAILS = {"hide": ("observed",), "strike": ("melee", "ranged")}


@frozen
class Grant(Command):
    """Offer someone a deed that costs no action, until the turn ends: grant Ogre shift 2, or
    grant allies:5 strike on=Kell
    """

    verb = "grant"
    in_triggers = True
    targets: Whom
    deed: grants.Kind
    detail: Annotated[str, Unchecked("HOW"), Syntax.BARE] = ""
    on: Annotated[Whom, "An attack on each of these"] = ()
    among: Annotated[Whom, "An attack on one of these"] = ()

    def check(self, system: System) -> None:
        detail = fold(self.detail)
        if self.deed in grants.MOVES:
            is_a_number = detail.isdecimal() and len(detail) <= 2
            if not is_a_number and detail not in _DISTANCES:
                raise Refused(f"Say how far to {self.deed}: up to 99 squares, speed or half.")
        elif detail and detail not in _DETAILS.get(self.deed, ()):
            allowed = listed(_DETAILS.get(self.deed, ())) or "nothing"
            raise Refused(f"After {self.deed} comes {allowed}, not “{self.detail}”.")
        if (self.on or self.among) and self.deed not in grants.ATTACKS:
            raise Refused("Only a strike or a signature takes on= or among=.")

    def decide(self, scene: Scene) -> None:
        self.check(scene.system)
        feature = ""
        # Under its own name, a triggered action would seem to be on offer a second time.
        if scene.firing and not _TRIGGERED_ACTIONS.intersection(scene.firing.trigger.cost):
            feature = scene.firing.trigger.name
        for who in each_once(self.targets):
            grant = grants.Grant(who, self.deed, feature, self._detail(scene, who))
            if self.deed in ("main", "maneuver"):
                grants.announce(scene, grant)
                actions.add_action(scene, who, self.deed)
                continue
            for targets in self._choices_of_target(who):
                grants.give(scene, evolve(grant, targets=targets))

    def _detail(self, scene: Scene, who: Id) -> str:
        detail = fold(self.detail)
        if detail not in _DISTANCES:
            return detail
        speed = stats.speed(scene.state, scene[who])
        return str(speed // 2 if detail == "half" else speed)

    def _choices_of_target(self, who: Id) -> list[tuple[Id, ...]]:
        """Return, for each grant to give, those of whom it may go for one."""
        if not (self.on or self.among):
            return [()]
        choices: list[tuple[Id, ...]] = [(each,) for each in each_once(self.on) if each != who]
        among = tuple(each for each in each_once(self.among) if each != who)
        if among:
            choices.append(among)
        return choices


@frozen
class Shorten(Command):
    """Have an effect that a save ends end with its bearer's turn instead."""

    verb = "shorten"
    topic = "Harm and conditions"
    target: Who
    name: BorneName

    def decide(self, scene: Scene) -> None:
        bearer = scene[self.target]
        lasting = [each for each in bearer.effects if each.save_ends]
        if not lasting:
            raise Refused(f"{bearer.name} has no effect that a save ends.")
        by_name = {each.name: each for each in lasting}
        effect = by_name[pick(self.name, list(by_name), "effect that a save ends")]
        effect = evolve(effect, save_ends=False)
        effect = scene.system.condition_rules.timed(scene, bearer.id, effect, Duration(eot=True))
        scene.emit(EffectBegan(bearer.id, effect, "shortened"))
        grants.use_up(scene, bearer.id, ["shorten"])


@frozen
class Drain(Command):
    """In a trigger, heal by the damage that its owner has just dealt."""

    verb = "drain"
    in_triggers = True
    topic = "Harm and conditions"
    targets: Whom
    half: Annotated[bool, "By half of it"] = False
    by: By = None

    def decide(self, scene: Scene) -> None:
        amount = draining.dealt(scene, scene.actor(self.by).id)
        if self.half:
            amount //= 2
        if not amount and not scene.firing:
            raise Refused("`drain` follows a trigger's own damage. `heal` restores any amount.")
        for who in each_once(self.targets):
            if amount and scene[who].status not in GONE:
                scene.system.harm.heal(scene, who, amount, "the damage dealt")


@frozen
class Rebound(Command):
    """In a hero's trigger on `takes damage`, deal half of the damage that set it off."""

    verb = "rebound"
    in_triggers = True
    topic = "Harm and conditions"
    targets: Whom
    kind: DamageType

    def decide(self, scene: Scene) -> None:
        firing = scene.firing
        if firing is None or firing.trigger.on != "takes damage":
            raise Refused("`rebound` answers a trigger's damage. `damage` deals any amount.")
        if firing.trigger.who == "self":
            amount = draining.taken(scene, firing.owner or "", firing.them or "")
        else:
            amount = draining.taken(scene, firing.them or "", firing.cause or "")
        if not amount:
            raise Refused("Only a hero sends back damage, and only what a creature has dealt.")
        terms = (Modifier("triggering damage", amount), Modifier("halved", amount // 2 - amount))
        hits = dict.fromkeys(self.targets, (damage.TypedDamage(terms, self.kind),))
        damage.deal(scene, hits, by=firing.owner, cause="")


@frozen
class Fell(Command):
    """Reduce to 0 Stamina, whatever the defences and the temporary Stamina."""

    verb = "fell"
    in_triggers = True
    topic = "Harm and conditions"
    targets: Whom

    def decide(self, scene: Scene) -> None:
        cause = scene.firing.trigger.name if scene.firing else "felled"
        for who in each_once(self.targets):
            victim = scene[who]
            amount = victim.pools["stamina"].now
            if victim.sheet.is_minion:
                amount = min(amount, squads.stamina_each(scene.state, victim))
            if amount > 0 and victim.status not in GONE:
                by = fighting.dealer(scene, who)
                blow = damage.blow_of(damage.flat(cause, amount), cause, by, raw=True)
                scene.system.harm.deal(scene, who, evolve(blow, direct=True))
            elif not scene.firing:
                raise Refused(f"{victim.name} has no Stamina left to lose.")


@frozen
class Cond(fighting.Cond):
    once: Annotated[bool, "It ends when its modifier has counted for a roll"] = False

    def effect(self, scene: Scene) -> Effect:
        return evolve(super().effect(scene), once=self.once)
