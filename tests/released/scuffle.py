"""Scuffle, a whole rule system in one file: sides alternate, and a d6 that beats the target's Guard takes 1 Grit."""

from attrs import frozen

from fracas.rules.core import effects
from fracas.rules.core.commands import fighting, with_shared
from fracas.rules.core.dice import Dice, Modifier
from fracas.rules.core.display import Condition, Entry, Gauge
from fracas.rules.core.events import EffectBegan, Harmed, Healed, StatusChanged
from fracas.rules.core.fields import Positive, Small
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import PARTY, Pool, Settings, StatBlock
from fracas.rules.core.system import System
from fracas.rules.core.turns import Alternating


@frozen(kw_only=True)
class Sheet(StatBlock):
    grit: Positive = 3
    guard: Small = 3


class Turns(Alternating):
    def takes_turns(self, combatant):
        return combatant.up

    def opener(self, state, *, this_round):
        return PARTY


def hurt(scene, who, amount, by=None):
    scene.emit(Harmed(who, amount, {"grit": max(0, scene[who].pools["grit"].now - amount)}, by))
    scene.system.settle(scene, who)


@frozen
class Start(fighting.Start):
    def decide(self, scene):
        fighting.require_unstarted(scene)
        scene.system.order.begin_round(scene)


@frozen
class Attack(fighting.Attack):
    def decide(self, scene):
        attacker = scene.actor(self.by)
        if attacker.has("tied"):
            scene.forbid(f"{attacker.name} is tied up.")
        for who in self.targets:
            guard = Modifier("Guard", scene[who].sheet.guard)
            roll = Roll("swing", Dice(1, 6), attacker.id, who, against=guard, results=("miss", "hit"))
            if (
                scene.roll(roll, lambda natural, total, guard=guard: "hit" if total > guard.value else "miss").result
                == "hit"
            ):
                hurt(scene, who, 1, attacker.id)


@frozen
class Damage(fighting.Damage):
    def decide(self, scene):
        for who in self.targets:
            hurt(scene, who, self.amount)


class Scuffle(System):
    id, name, credit = "scuffle", "Scuffle", "Scuffle is the worked example of the Fracas manual."
    sheet, settings, order = Sheet, Settings, Turns()
    commands = with_shared(Start, Attack, Damage)
    conditions = {"tied": Condition("It cannot attack", "")}
    phrases = {"swing": "{who} swings at {target}", "pool: grit": "Grit"}
    health_pools = ("grit",)

    def pools(self, sheet, settings):
        return {"grit": Pool.full(sheet.grit)}

    def heal(self, scene, who, amount):
        grit = scene[who].pools["grit"]
        scene.emit(Healed(who, gain := min(amount, grit.top - grit.now), {"grit": grit.now + gain}))
        self.settle(scene, who)

    def inflict(self, scene, who, effect, until):
        scene.emit(EffectBegan(who, effects.timed(scene.state, who, effect, until)))

    def settle(self, scene, who):
        if (status := "up" if scene[who].pools["grit"].now else "out") != scene[who].status:
            scene.emit(StatusChanged(who, status))

    def gauges(self, state, combatant):
        return [Gauge("Grit", combatant.pools["grit"].now, combatant.pools["grit"].top)]

    def stat_block(self, state, combatant):
        return [Entry("", f"Grit {combatant.pools['grit'].now} · Guard {combatant.sheet.guard}")]


SYSTEM = Scuffle()
