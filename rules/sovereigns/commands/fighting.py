"""Starting, attacking, harming and saving."""

from typing import Annotated

from attrs import evolve

from fracas.rules.core.basics.errors import Incomplete, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.commands import fighting
from fracas.rules.core.commands.fighting import each_once, require_unstarted
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Reminded
from fracas.rules.core.fields import Small
from fracas.rules.core.language.declaring import Bonus, Command, Syntax
from fracas.rules.core.language.lookups import By, ConditionName, Who, Whom
from fracas.rules.core.mechanics.harm import Blow
from fracas.rules.core.state import Effect, Id
from fracas.rules.sovereigns import (
    abilities,
    attacks,
    condition_rules,
    conditions,
    difficulty,
    harm,
    initiative,
    morale,
    saves,
    stats,
)
from fracas.rules.sovereigns.commands.arguments import AttackName, Saves, ability_named
from fracas.rules.sovereigns.conditions import Seizes
from fracas.rules.sovereigns.sheets import Scene


@frozen
class Start(fighting.Start):
    """Roll initiative, scale a Sovereign to the party, and open round 1 with the Enemy Tactical
    Phase.
    """

    def decide(self, scene: Scene) -> None:
        require_unstarted(scene)
        for who in scene.state.combatants:
            initiative.ORDER.enter(scene, who)
            difficulty.scale_sovereign(scene, scene[who])
        dial = difficulty.lethality(scene.state)
        if dial:
            scene.emit(Reminded("lethality", detail=dial))
        if self.first or self.surprised:
            scene.emit(Reminded("surprise"))
        scene.system.order.begin_round(scene)


@frozen
class Attack(fighting.Attack):
    """Attack: d20, then damage, then any disruption die. A Sovereign's, with by=, spends a
    Sovereign Action.
    """

    in_triggers = True
    with_: Annotated[AttackName, "One of its special attacks"] = ""
    vigor: Annotated[bool, "It deals Vigor damage, as a mystic attack does"] = False
    leech: Annotated[bool, "A hit also steals 1 Vigor"] = False
    ranged: Annotated[bool, "It is a ranged attack, for a trigger's `if`"] = False

    def decide(self, scene: Scene) -> None:
        attacker = scene.actor(self.by)
        ability = attacks.PLAIN
        if self.with_:
            ability = ability_named(scene, attacker, self.with_, "attack")
        if self.vigor:
            ability = evolve(ability, vigor=True)
        if self.leech:
            ability = evolve(ability, leech=True)
        if self.ranged:
            ability = evolve(ability, ranged=True)
        swing = attacks.Swing(attacker.id, ability, bonus=self.bonus, dealt=self.dealt)
        for who in self.targets:
            attacks.attack(scene, swing, who)


@frozen
class Damage(fighting.Damage):
    """Deal damage: to Vigor first, then to Vitality. The kind `vigor` is Vigor damage."""

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            terms = (Modifier("dealt", self.amount),)
            blow = Blow(terms, kinds=self.kind, by=fighting.dealer(scene, who), raw=self.raw)
            scene.system.harm.deal(scene, who, blow)


@frozen
class Heal(fighting.Heal):
    """Restore Vitality, or a Minor's pool."""

    vigor: Annotated[bool, "Restore Vigor instead"] = False

    def restore(self, scene: Scene, who: Id) -> None:
        scene.system.harm.heal(scene, who, self.amount, pool="vigor" if self.vigor else "")


@frozen
class Cond(fighting.Cond):
    """Give a condition or a marker. On a Sovereign, a lost turn or a removal costs a Sovereign
    Action instead.
    """

    takes: Annotated[
        Seizes | None, "Marks any effect as a lost turn, or as a removal from the fight"
    ] = None
    own_result: Annotated[bool, "It prints its own result against a Sovereign"] = False

    def decide(self, scene: Scene) -> None:
        effect = self.effect(scene)
        if self.takes:
            effect = evolve(effect, kind=conditions.kind_for(self.takes))
        for who in each_once(self.targets):
            condition_rules.inflict(scene, who, effect, self.until, own_result=self.own_result)


@frozen
class Save(Command):
    """Save against a DC. Whoever fails gets the condition; whoever saves against a lost turn is
    immune to it.
    """

    verb = "save"
    in_triggers = True
    key = "S"
    topic = "Harm and conditions"
    targets: Whom
    condition: Annotated[ConditionName | None, Syntax.BARE] = None
    saves: Saves = ()
    dc: Annotated[Small | None, "The source's, unless given"] = None
    source: Annotated[Who | None, "Whoever is active, unless given"] = None
    takes: Seizes | None = None
    bonus: Bonus = 0

    def decide(self, scene: Scene) -> None:
        usual_source = scene.firing.source if scene.firing else scene.state.active
        source = self.source or usual_source
        if self.dc is not None:
            dc = self.dc
        elif source:
            dc = stats.save_dc(scene[source].sheet)
        else:
            raise Incomplete("Say what the save is against: dc=N or source=WHO")
        effect = Effect(self.condition or "", source=source, kind=conditions.kind_for(self.takes))
        threat = saves.Threat(dc, effect.name, source, (effect.name,))
        for who, total in saves.paired(each_once(self.targets), self.saves).items():
            if saves.save(scene, who, threat, called=total, bonus=self.bonus):
                condition_rules.note_save(scene, who, effect)
            elif self.condition:
                condition_rules.inflict(scene, who, effect, until=None)


@frozen
class Morale(Command):
    """Check morale: a Heart save against a number of your choosing. Whoever fails flees."""

    verb = "morale"
    in_triggers = True
    topic = "Harm and conditions"
    targets: Whom
    dc: Small
    saves: Saves = ()
    bonus: Bonus = 0

    def decide(self, scene: Scene) -> None:
        threat = saves.Threat(self.dc, "Heart, for morale", words=("morale", "heart"))
        for who, total in saves.paired(each_once(self.targets), self.saves).items():
            if not (scene[who].up and morale.checks(scene[who])):
                scene.forbid(
                    f"{scene[who].name} does not check morale: "
                    "heroes, Sovereigns and Fanatics never do."
                )
            if not saves.save(scene, who, threat, called=total, bonus=self.bonus):
                yields = scene.choose("failure", who, ("yielded",))
                scene.system.harm.go_down(
                    scene, who, "yielded" if yields else "fled", cause="morale"
                )


@frozen
class Leech(Command):
    """Steal 1 Vigor."""

    verb = "leech"
    in_triggers = True
    targets: Whom
    by: By = None

    def decide(self, scene: Scene) -> None:
        thief = scene.actor(self.by)
        for who in each_once(self.targets):
            abilities.require_in_reach(scene, [who])
            if not scene[who].pools["vigor"].now:
                raise Refused(f"{scene[who].name} has no Vigor to steal.")
            harm.leech(scene, thief.id, who)
