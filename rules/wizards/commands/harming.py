"""What befalls a combatant at the GM's word: damage, stress, a fall, a rest."""

from typing import Annotated, Literal

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.commands import fighting
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.dice import Modifier, total
from fracas.rules.core.events import Acted, StatusChanged
from fracas.rules.core.fields import Between, Small
from fracas.rules.core.language.declaring import BETWEEN_FIGHTS, Bonus, Command, Syntax
from fracas.rules.core.language.lookups import Whom
from fracas.rules.core.mechanics.abilities import restore_uses
from fracas.rules.core.mechanics.harm import Blow
from fracas.rules.core.state import GONE, PARTY, Id
from fracas.rules.wizards import conditions, costs, harm, ladder, moments
from fracas.rules.wizards.sheets import Attribute, Scene

_SPAN_FEET = 12
_SPAN_DAMAGE = {"miss": 6, "partial": 3}


@frozen
class Damage(fighting.Damage):
    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            by = fighting.dealer(scene, who)
            target = who
            if not scene.firing:
                target = scene.announce(Moment(moments.THREATENED, who, by)).redirected_to or who
            raw = self.raw or not self.amount
            blow = Blow((Modifier("dealt", self.amount),), self.kind, by, raw=raw)
            scene.system.harm.deal(scene, target, blow)
            if not scene.firing:
                scene.announce(Moment(moments.AFTER_THE_BLOW))


@frozen
class Stress(Command):
    """Mark stress. Past the last box a hero falters; a Shaken one breaks."""

    verb = "stress"
    in_triggers = True
    key = "S"
    topic = "Harm and conditions"
    targets: Whom
    boxes: Small

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            if "stress" not in scene[who].pools:
                raise Refused(f"{scene[who].name} has no stress track: only heroes do.")
            costs.mark_stress(scene, who, self.boxes, f"marks {self.boxes}")


@frozen
class Fall(Command):
    """Fall, with one Endure for each full 12 ft. It ignores Armor."""

    verb = "fall"
    in_triggers = True
    topic = "Harm and conditions"
    rolls = True
    targets: Whom
    feet: Annotated[int, Between(0, 1200)]
    attribute: Annotated[Attribute | None, Syntax.BARE] = None
    deadweight: Annotated[bool, "Unaware or bound: no roll, and every span in full"] = False
    bonus: Bonus = 0

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            scene.emit(Acted(who, "fall", cause=str(self.feet)))
            spans = [self._span(scene, who) for _ in range(self.feet // _SPAN_FEET)]
            workings = []
            for span in spans:
                workings += span
            if not workings:
                continue
            if len(spans) > 4:
                workings = [Modifier(f"{len(spans)} spans", total(workings))]
            # As one blow, a long fall cannot drop a hero and then force a death save.
            blow = Blow(tuple(workings), ("crushing",), cause="a fall")
            victim, blow = scene.system.harm.interrupted(scene, who, blow)
            scene.system.harm.lose(scene, victim, blow, blow.terms)

    def _span(self, scene: Scene, who: Id) -> list[Modifier]:
        """Return the workings of one span's damage. (Book: Gear and Harm, falling.)"""
        result = "miss"
        if scene[who].up and not self.deadweight:
            attributes: list[Attribute] = (
                [self.attribute] if self.attribute else ["might", "agility"]
            )
            result = ladder.endure(scene, who, attributes, "12 ft", self.bonus).result
        if result not in _SPAN_DAMAGE:
            return []
        blow = harm.WizardsBlow(
            (Modifier("span", _SPAN_DAMAGE[result]),), ("crushing",), past_armor=True
        )
        return harm.damage_workings(scene[who], blow, scene.settings)


@frozen
class Rest(Command):
    """The party rests. `short` takes off 2 stress; `night` takes off all of it, and Shaken."""

    verb = "rest"
    topic = BETWEEN_FIGHTS
    length: Literal["short", "night"]
    who: Annotated[Whom, Syntax.BARE] = ()

    def decide(self, scene: Scene) -> None:
        party = [
            each.id
            for each in scene.state.combatants.values()
            if each.side == PARTY or each.sheet.hero
        ]
        resting = [who for who in each_once(self.who) or party if scene[who].status not in GONE]
        if not resting:
            raise Refused("There is nobody to rest.")
        for who in resting:
            scene.emit(Acted(who, f"{self.length} rest"))
            if self.length == "night":
                self._night(scene, who)
            else:
                self._short(scene, who)
            costs.SPENT.set(scene, who, 0)
            restore_uses(scene, who, scene[who].sheet.abilities)

    def _short(self, scene: Scene, who: Id) -> None:
        """Take off 2 stress, and wake the knocked-out. (Book: Resolution, rests.)"""
        stress = scene[who].pools.get("stress")
        if stress:
            scene.fill(who, "stress", max(0, stress.now - 2), "rest")
        if scene.settings.short_rest_heals:
            scene.system.harm.heal(scene, who, scene.settings.short_rest_heals, "house rule")
        if scene[who].status == "out":
            scene.system.harm.rise(scene, who, "rest")

    def _night(self, scene: Scene, who: Id) -> None:
        """Take off all stress and conditions. (Book: Resolution, rests.)"""
        hp = scene[who].pools["hp"]
        if "stress" in scene[who].pools:
            scene.fill(who, "stress", 0, "rest")
        if scene.settings.night_rest_heals:
            scene.fill(who, "hp", hp.top, "house rule")
        if scene[who].pools["hp"].now and not scene[who].up:
            scene.emit(StatusChanged(who, "up", cause="rest"))
        for name in scene[who].conditions:
            if name in conditions.CONDITIONS:
                effects.lift(scene, who, name, "rest")
