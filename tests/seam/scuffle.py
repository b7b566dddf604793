"""Scuffle, a whole rule system in one file.

Sides alternate. A d6 that beats the target's Guard takes 1 Grit, and at 0 Grit it is out.
"""

from attrs import frozen

from fracas.rules import kit


@frozen(kw_only=True)
class Sheet(kit.StatBlock):
    grit: kit.Positive = 3
    guard: kit.Small = 3


class Turns(kit.Alternating):
    def takes_turns(self, combatant):
        return combatant.up

    def opener(self, state, *, this_round):
        return kit.PARTY


class Bruises(kit.Harm):
    def fall(self, scene, who, status, by=None):
        """Knock out whoever falls: nobody dies in a scuffle."""
        super().fall(scene, who, "out", by)


@frozen
class Start(kit.Start):
    def decide(self, scene):
        kit.require_unstarted(scene)
        scene.system.order.begin_round(scene)


@frozen
class Attack(kit.Attack):
    def decide(self, scene):
        attacker = scene.actor(self.by)
        if attacker.has("tied"):
            scene.forbid(f"{attacker.name} is tied up.")
        for who in self.targets:
            swing(scene, attacker.id, who)


def swing(scene, attacker, target):
    guard = kit.Modifier("Guard", scene[target].sheet.guard)

    def judge(natural, total):
        return "hit" if total > guard.value else "miss"

    d6 = kit.Dice(1, 6)
    roll = kit.Roll("swing", d6, attacker, target, against=guard, results=("miss", "hit"))
    if scene.roll(roll, judge).result == "hit":
        blow = kit.Blow((kit.Modifier("swing", 1),), by=attacker)
        scene.system.harm.deal(scene, target, blow)


@frozen
class Damage(kit.Damage):
    def decide(self, scene):
        for who in kit.each_once(self.targets):
            terms = (kit.Modifier("dealt", self.amount),)
            scene.system.harm.deal(scene, who, kit.Blow(terms, self.kind, kit.dealer(scene, who)))


class Scuffle(kit.System):
    id = "scuffle"
    name = "Scuffle"
    credit = "Scuffle is the worked example of the Fracas manual."

    sheet = Sheet
    settings = kit.Settings
    order = Turns()
    harm = Bruises()
    commands = kit.with_shared(Start, Attack, Damage)
    conditions = {"tied": kit.Condition("It cannot attack", "")}
    phrases = {"swing": "{who} swings at {target}", "pool: grit": "Grit"}
    health_pools = ("grit",)

    def pools(self, sheet, settings):
        return {"grit": kit.Pool.full(sheet.grit)}

    def gauges(self, state, combatant):
        grit = combatant.pools["grit"]
        return [kit.Gauge("Grit", grit.now, grit.top)]

    def stat_block(self, state, combatant):
        grit = combatant.pools["grit"]
        return [kit.Entry("", f"Grit {grit.now} · Guard {combatant.sheet.guard}")]


SYSTEM = Scuffle()
