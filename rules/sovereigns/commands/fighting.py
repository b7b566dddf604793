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
from fracas.rules.core.state import Effect
from fracas.rules.sovereigns import attacks, conditions, harm, initiative, morale, saves, stats
from fracas.rules.sovereigns.commands.arguments import AttackName, Saves, ability_named
from fracas.rules.sovereigns.sheets import Scene, Seizes


@frozen
class Start(fighting.Start):
    """Roll initiative, scale a Sovereign to the party, and open round 1 with the Enemy Tactical Phase."""

    def decide(self, scene: Scene) -> None:
        require_unstarted(scene)
        for who in scene.state.combatants:
            initiative.enter(scene, who)
            initiative.scale(scene, scene[who])
        if dial := stats.lethality(scene.state):
            scene.emit(Reminded("lethality", detail=dial))
        if self.first or self.surprised:
            scene.emit(Reminded("surprise"))
        scene.system.order.begin_round(scene)


@frozen
class Attack(fighting.Attack):
    """Attack: d20, then damage, then any disruption die. A Sovereign's, with by=, spends a Sovereign Action."""

    with_: Annotated[AttackName, "One of its special attacks"] = ""
    vigor: Annotated[bool, "It deals Vigor damage, as a mystic attack does"] = False
    leech: Annotated[bool, "A hit also steals 1 Vigor"] = False

    def decide(self, scene: Scene) -> None:
        attacker = scene.actor(self.by)
        ability = (
            ability_named(scene, attacker, self.with_, "attack") if self.with_ else attacks.PLAIN
        )
        ability = evolve(
            ability, vigor=ability.vigor or self.vigor, leech=ability.leech or self.leech
        )
        for who in self.targets:
            attacks.attack(scene, attacks.Swing(attacker.id, ability, self.bonus, self.dealt), who)


@frozen
class Damage(fighting.Damage):
    """Deal damage: to Vigor first, then to Vitality. The kind `vigor` is Vigor damage."""

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            harm.suffer(
                scene,
                who,
                harm.Blow(
                    (Modifier("dealt", self.amount),), self.kind, fighting.dealer(scene, who)
                ),
            )


@frozen
class Heal(fighting.Heal):
    """Restore Vitality, or a Minor's pool."""

    vigor: Annotated[bool, "Restore Vigor instead"] = False

    def restore(self, scene: Scene, who: str) -> None:
        harm.heal(scene, who, self.amount, vigor=self.vigor)


@frozen
class Cond(fighting.Cond):
    """Give a condition or a marker. On a Sovereign, a lost turn or a removal costs a Sovereign Action instead."""

    takes: Annotated[
        Seizes | None, "Marks any effect as a lost turn, or as a removal from the fight"
    ] = None
    own_result: Annotated[bool, "It prints its own result against a Sovereign"] = False

    def decide(self, scene: Scene) -> None:
        effect = self.effect(scene)
        effect = evolve(effect, kind=conditions.KINDS[self.takes]) if self.takes else effect
        for who in each_once(self.targets):
            conditions.inflict(scene, who, effect, self.until, own_result=self.own_result)


@frozen
class Save(Command):
    """Save against a DC. Whoever fails gets the condition; whoever saves against a lost turn is immune to it."""

    verb = "save"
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
        source = self.source or scene.state.active
        if self.dc is not None:
            dc = self.dc
        elif source:
            dc = stats.save_dc(scene[source].sheet)
        else:
            raise Incomplete("Say what the save is against: dc=N or source=WHO")
        effect = Effect(
            self.condition or "",
            source=source,
            kind=conditions.KINDS[self.takes] if self.takes else "",
        )
        for who, total in saves.paired(each_once(self.targets), self.saves).items():
            if saves.save(scene, who, dc, effect.name, total, self.bonus):
                conditions.note_save(scene, who, effect)
            elif self.condition:
                conditions.inflict(scene, who, effect, None)


@frozen
class Morale(Command):
    """Check morale: a Heart save against a number of your choosing. Whoever fails flees."""

    verb = "morale"
    topic = "Harm and conditions"
    targets: Whom
    dc: Small
    saves: Saves = ()
    bonus: Bonus = 0

    def decide(self, scene: Scene) -> None:
        for who, total in saves.paired(each_once(self.targets), self.saves).items():
            if not (scene[who].up and morale.checks(scene[who])):
                scene.forbid(
                    f"{scene[who].name} does not check morale: heroes, Sovereigns and Fanatics never do."
                )
            if not saves.save(scene, who, self.dc, "Heart, for morale", total, self.bonus):
                yields = scene.choose("failure", who, ("yielded",))
                harm.take_out(scene, who, "yielded" if yields else "fled", cause="morale")


@frozen
class Leech(Command):
    """Steal 1 Vigor."""

    verb = "leech"
    targets: Whom
    by: By = None

    def decide(self, scene: Scene) -> None:
        thief = scene.actor(self.by)
        for who in each_once(self.targets):
            if not scene[who].pools["vigor"].now:
                raise Refused(f"{scene[who].name} has no Vigor to steal.")
            harm.leech(scene, thief.id, who)
