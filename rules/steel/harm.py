"""Stamina, dying, death and healing, for single creatures and for squads."""

from collections.abc import Sequence
from math import ceil

from fracas.rules.core import effects
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import EffectEnded, Harmed, PoolChanged, Reminded
from fracas.rules.core.mechanics import ground
from fracas.rules.core.mechanics.harm import Blow, Harm
from fracas.rules.core.state import Effect, Id, Pool
from fracas.rules.steel import conditions, damage, squads, stats
from fracas.rules.steel.damage import SteelBlow, TypedDamage
from fracas.rules.steel.house import House
from fracas.rules.steel.sheets import Fighter, Scene, Sheet


class SteelHarm(Harm[Sheet, House]):
    """Where Draw Steel's harm differs from the usual. (Heroes: Damage and Stamina.)"""

    revivable = ("dying", "out", "dead")

    def after_defences(self, scene: Scene, target: Fighter, blow: Blow) -> list[Modifier]:
        immunity, weakness = stats.defences(scene.state, target)
        if isinstance(blow, SteelBlow):
            return damage.workings(blow.by_type, immunity, weakness)
        kind = blow.kinds[0] if blow.kinds else ""
        return damage.workings([TypedDamage(blow.terms, kind)], immunity, weakness)

    def layers(self, scene: Scene, target: Fighter, blow: Blow) -> Sequence[str]:
        """Return temporary Stamina and then Stamina. A minion has only the second."""
        is_direct = isinstance(blow, SteelBlow) and blow.direct
        if is_direct or target.sheet.is_minion:
            return ("stamina",)
        return ("temporary", "stamina")

    def lose(self, scene: Scene, who: Id, blow: Blow, workings: Sequence[Modifier]) -> None:
        """Take the Stamina. What a minion loses, its whole squad loses. (Monsters: Minions.)"""
        super().lose(scene, who, blow, workings)
        squad = squads.squad_of(scene.state, scene[who])
        if squad:
            others_hit = blow.minions_hit if isinstance(blow, SteelBlow) else ()
            self._thin_out(scene, squad, (who, *others_hit), blow.by)

    def after_damage(self, scene: Scene, harmed: Harmed, blow: Blow) -> None:
        """Kill whoever is unconscious, and check the Stamina of anyone else but a minion."""
        target = scene[harmed.who]
        if squads.squad_of(scene.state, target):
            return
        if target.has("unconscious") and target.status != "dead":
            self.fall(scene, target.id, "dead", harmed.by)
        else:
            self.check_health(scene, target.id, harmed.by)

    def check_health(self, scene: Scene, who: Id, by: Id | None = None) -> None:
        """Make a hero dying at 0. At the least Stamina, kill it unless its attacker spares it."""
        fighter = scene[who]
        stamina = fighter.pools["stamina"]
        if fighter.status == "dead" or stamina.now > 0:
            return
        if stamina.now > stamina.min:
            if fighter.up:
                self.fall(scene, who, "dying", by)
            return
        offered = () if fighter.sheet.is_object else ("yes",)
        if by and scene.choose("spare", who, offered):
            self.fall(scene, who, "out", by)
        else:
            self.fall(scene, who, "dead", by)

    def after_going_down(self, scene: Scene, who: Id) -> None:
        """Make the dying bleed. Anyone else leaves the fight, unconscious if it was spared."""
        fighter = scene[who]
        impose = scene.system.condition_rules.impose
        if fighter.status == "dying":
            impose(scene, who, Effect("bleeding", origin=conditions.DYING))
            return
        if fighter.status == "out":
            impose(scene, who, Effect("unconscious"))
            impose(scene, who, Effect("prone"))
        elif fighter.status == "dead" and stats.riders_of(scene.state, fighter):
            impose(scene, who, Effect("prone"))
        leave_fight(scene, who)

    def heal(self, scene: Scene, who: Id, amount: int, cause: str = "", pool: str = "") -> None:
        """Restore Stamina to anyone but a minion. (Monsters: Minions.)"""
        if scene[who].sheet.is_minion:
            scene.forbid(f"{scene[who].name} is a minion, and minions are never healed.")
        super().heal(scene, who, amount, cause, pool)

    def after_healing(self, scene: Scene, who: Id) -> None:
        squad = squads.squad_of(scene.state, scene[who])
        if squad:
            squad.set_pool(scene, scene[who].pools["stamina"])
        else:
            super().after_healing(scene, who)

    def rise(self, scene: Scene, who: Id, cause: str) -> None:
        """Put someone back in the fight, awake and without the bleeding of the dying."""
        super().rise(scene, who, cause)
        scene.emit(EffectEnded(who, "bleeding", conditions.DYING))
        effects.lift(scene, who, "unconscious")

    def settle(self, scene: Scene, who: Id) -> None:
        fighter = scene[who]
        squad = squads.squad_of(scene.state, fighter)
        if squad:
            self._thin_out(scene, squad, (who,), None)
            return
        stamina = fighter.pools["stamina"]
        floor = -(stamina.top // 2)
        if fighter.sheet.hero and stamina.min != floor:
            mended = Pool(max(floor, stamina.now), stamina.max, floor)
            scene.emit(PoolChanged(who, "stamina", mended))
        self.revive(scene, who)
        if fighter.status != "out":
            self.check_health(scene, who)

    def _thin_out(
        self, scene: Scene, squad: squads.Squad, hit: Sequence[Id], by: Id | None
    ) -> None:
        """Give the squad the pool of the first minion hit, and kill those whom it cannot support.

        Those who were hit die first, and then the nearest. (Monsters: Minions.)
        """
        minion = scene[hit[0]]
        pool = minion.pools["stamina"]
        squad.set_pool(scene, pool)
        state = scene.state

        def safety(other: Fighter) -> tuple[bool, int]:
            position = ground.relative_position(state, minion, other)
            return other.id not in hit, position.distance if position else 0

        alive = sorted(squad.living(state), key=safety)
        supported = ceil(pool.now / squads.stamina_each(state, minion))
        deaths = max(0, len(alive) - supported)
        for each in alive[:deaths]:
            self.fall(scene, each.id, "dead", by)


def leave_fight(scene: Scene, who: Id) -> None:
    """Part whoever is out of the fight from those whom it carries, holds, taunts or leads."""
    for rider in stats.riders_of(scene.state, scene[who]):
        dismount(scene, rider.id, "its mount fell")
        scene.system.condition_rules.inflict(scene, rider.id, Effect("prone"))
    scene.system.condition_rules.release(scene, who)
    squad = squads.led_by(scene.state, who)
    if squad:
        squad.set_captain(scene, None)
        scene.emit(Reminded("captain", who))


def dismount(scene: Scene, who: Id, cause: str) -> None:
    """Take a rider off its mount, into the nearest free space. (Heroes: The seven modifiers.)"""
    mount = stats.mount_of(scene.state, scene[who])
    effects.lift(scene, who, "mounted", cause)
    rider = scene[who]
    if not (mount and mount.cell and rider.cell):
        return
    for cell in scene.system.ground.free_cells(scene.state, rider, ground.cell_of(rider)):
        if cell not in ground.cells_of(mount):
            scene.system.ground.put(scene, who, cell)
            return


def spend_recovery(scene: Scene, who: Id, cause: str) -> None:
    """Spend a Recovery, and heal by its value. (Heroes: Damage and Stamina.)

    A monster has no Recoveries, but heals as much when it is granted one.
    """
    fighter = scene[who]
    recoveries = fighter.pools["recoveries"]
    if fighter.status == "dead":
        scene.forbid(f"{fighter.name} is dead, and past healing.")
    if fighter.sheet.hero and not recoveries.now:
        scene.forbid(f"{fighter.name} has no Recoveries left.")
    scene.fill(who, "recoveries", max(0, recoveries.now - 1), cause)
    scene.system.harm.heal(scene, who, stats.recovery_value(fighter), "a Recovery")
