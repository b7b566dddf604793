"""Damage, temporary hit points, conditions, first aid and rest."""

from typing import Annotated

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.commands import fighting
from fracas.rules.core.commands.fighting import dealer, each_once
from fracas.rules.core.events import Acted, EffectBegan
from fracas.rules.core.fields import Amount
from fracas.rules.core.language.declaring import BETWEEN_FIGHTS, Bonus, Command, Syntax
from fracas.rules.core.language.lookups import By, Who, Whom
from fracas.rules.core.mechanics.abilities import restore_uses
from fracas.rules.core.state import Id
from fracas.rules.games import conditions, dying, movement
from fracas.rules.games.blows import blow_of, called_portion
from fracas.rules.games.checking import refuse_a_slip
from fracas.rules.games.commands.acting import Score, score_named
from fracas.rules.games.sheets import Action, Scene


@frozen
class Damage(fighting.Damage):
    """Deal damage. Immunity, resistance and the like apply."""

    half: Annotated[bool, "Halve it first, as for a save"] = False
    critical: Annotated[bool, "It is from a critical hit, which matters to the dying"] = False

    def decide(self, scene: Scene) -> None:
        for kind in self.kind:
            refuse_a_slip(kind, scene.system.sheet.GAME.damage.kinds)
        portion = called_portion(self.amount, self.kind, "dealt")
        if self.half:
            portion = portion.halved("half")
        for who in each_once(self.targets):
            blow = blow_of([portion], dealer(scene, who))
            scene.system.harm.deal(
                scene, who, evolve(blow, raw=self.raw, is_critical=self.critical)
            )


@frozen
class Temporary(Command):
    """Give temporary hit points. They never add up: the larger amount is kept."""

    verb = "temporary"
    key = "t"
    topic = "Harm and conditions"
    in_triggers = True
    targets: Whom
    amount: Amount

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            if self.amount > scene[who].pools["temporary"].now:
                scene.fill(who, "temporary", self.amount, "gained")
            else:
                scene.emit(Acted(who, "keeps temporary"))


@frozen
class Cond(fighting.Cond):
    """Give a condition. Any other word is a marker, which may carry modifiers, such as rolls=+1,
    or a trigger. With until=save, dc= and save= say how it is shaken off.
    """

    dc: Annotated[Amount, "The DC of the save that ends it"] = 0
    save: Annotated[Score, "The score of that save"] = ""
    concentration: Annotated[bool, "It lasts while its source concentrates"] = False

    def decide(self, scene: Scene) -> None:
        score = score_named(scene.system.sheet.GAME, self.save)
        effect = self.effect(scene)
        if self.concentration:
            effect = conditions.kept_going(scene, effect)
        for who in each_once(self.targets):
            scene.system.inflict(scene, who, effect, self.until)
            if self.until and self.until.save:
                conditions.note_ending_save(scene, who, effect.name, score, self.dc)


@frozen
class Aid(Command):
    """Give first aid, which on a success makes the dying stable. Type the helper's bonus: +3."""

    verb = "aid"
    rolls = True
    target: Who
    bonus: Bonus = 0
    by: By = None

    def decide(self, scene: Scene) -> None:
        helper = scene.actor(self.by)
        patient = scene[self.target]
        rules = helper.sheet.GAME.death_saves
        if rules is None or patient.status != "dying":
            raise Refused(f"{patient.name} is not dying.")
        movement.require_within(scene, helper, patient, helper.sheet.GAME.map.cell, "first aid")
        scene.system.budget.spend(scene, helper.id, Action(name="First aid"))
        dying.give_first_aid(scene, rules, helper, patient.id, self.bonus)


@frozen
class Rest(Command):
    """The heroes rest: hit points, pools and uses return, and a condition with levels loses one."""

    verb = "rest"
    topic = BETWEEN_FIGHTS
    who: Annotated[Whom, Syntax.BARE] = ()

    def decide(self, scene: Scene) -> None:
        everyone = scene.state.combatants.values()
        heroes = [each.id for each in everyone if each.sheet.hero and each.status != "dead"]
        for who in each_once(self.who) or heroes:
            if scene[who].status == "dead":
                scene.forbid(f"{scene[who].name} is dead, and past resting.")
            scene.emit(Acted(who, "rest"))
            for name, pool in scene[who].pools.items():
                scene.fill(who, name, pool.max or 0, "rest")
            restore_uses(scene, who, scene[who].sheet.abilities)
            scene.system.harm.after_healing(scene, who)
            _shed_a_level(scene, who)


def _shed_a_level(scene: Scene, who: Id) -> None:
    for effect in scene[who].effects:
        condition = scene[who].sheet.GAME.conditions.get(effect.name)
        if condition is None or not condition.levels:
            continue
        if effect.value > 1:
            scene.emit(EffectBegan(who, evolve(effect, value=effect.value - 1), "rest"))
        else:
            effects.lift(scene, who, effect.name, "rest")
