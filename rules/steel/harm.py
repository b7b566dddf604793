"""Stamina, dying, death and healing, for single creatures and for squads."""

from collections.abc import Sequence
from math import ceil
from typing import cast

from fracas.rules.core import effects
from fracas.rules.core.basics.words import listed
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import EffectEnded, Harmed, PoolChanged, Reminded
from fracas.rules.core.geometry.cells import Cell, cell_name, cell_named
from fracas.rules.core.mechanics import ground
from fracas.rules.core.mechanics.harm import Blow, BlowT, Harm
from fracas.rules.core.state import GONE, Effect, Id, Pool, Status
from fracas.rules.steel import captains, conditions, damage, squads, stats, terrain
from fracas.rules.steel.damage import SteelBlow, TypedDamage
from fracas.rules.steel.house import House
from fracas.rules.steel.sheets import Fighter, Scene, Sheet

# Why a rider is parted from a mount that has left the fight unharmed.
SET_DOWN = "set down"
_MOST_LANDINGS_OFFERED = 3


class SteelHarm(Harm[Sheet, House]):
    """Where Draw Steel's harm differs from the usual. (Heroes: Damage and Stamina.)"""

    revivable = ("dying", "out", "dead")

    def interrupted(self, scene: Scene, who: Id, blow: BlowT) -> tuple[Id, BlowT]:
        """Add the target's `damage_taken`, and then let triggers lower or redirect the blow."""
        if blow.raw:
            return who, blow
        typed = damage.with_damage_taken(scene, who, _typed(blow))
        who, lowered = super().interrupted(scene, who, typed)
        reductions = lowered.terms[len(typed.terms) :]
        if reductions:
            typed = damage.with_reductions(typed, reductions)
        return who, cast(BlowT, typed)

    def after_defences(self, scene: Scene, target: Fighter, blow: Blow) -> list[Modifier]:
        return damage.workings(scene, target.id, _typed(blow))

    def layers(self, scene: Scene, target: Fighter, blow: Blow) -> Sequence[str]:
        """Return temporary Stamina and then Stamina. A minion has only the second."""
        is_direct = isinstance(blow, SteelBlow) and blow.direct
        if is_direct or target.sheet.is_minion:
            return ("stamina",)
        return ("temporary", "stamina")

    def lose(self, scene: Scene, who: Id, blow: Blow, workings: Sequence[Modifier]) -> None:
        """Take the Stamina. What a minion loses, its whole squad loses. (Monsters: Minions.)"""
        was_winded = stats.is_winded(scene[who])
        super().lose(scene, who, blow, workings)
        if not was_winded and stats.is_winded(scene[who]) and scene[who].status not in GONE:
            scene.announce(Moment("becomes winded", who, blow.by))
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
        if self.escapes_falling(scene, who, by):
            return
        offered = () if fighter.sheet.is_object else ("yes",)
        if by and scene.choose("spare", who, offered):
            self.go_down(scene, who, "out", by)
        else:
            self.go_down(scene, who, "dead", by)

    def survive(self, scene: Scene, who: Id, cause: str) -> None:
        """Leave it with 1 Stamina. A minion's squad is given what it needs once all are counted."""
        if not scene[who].sheet.is_minion:
            super().survive(scene, who, cause)

    def go_down(
        self, scene: Scene, who: Id, status: Status, by: Id | None = None, cause: str = ""
    ) -> None:
        super().go_down(scene, who, status, by, cause)
        if status in ("dying", "dead"):
            scene.announce(Moment(f"becomes {status}", who, by))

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
            if scene.firing:
                return  # A trigger heals those of its targets who can be healed.
            scene.forbid(f"{scene[who].name} is a minion, and minions are never healed.")
        if stats.has_switch(scene.state, scene[who], "cannot_heal"):
            if scene.firing:
                scene.emit(Reminded("effect", who, "cannot heal"))
                return
            scene.forbid(f"{scene[who].name} cannot regain Stamina just now.")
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
        if fighter.sheet.dies_as_a_hero and stamina.min != floor:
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
        squad.support_the_living(scene)


def _typed(blow: Blow) -> SteelBlow:
    """Return any blow as one whose damage is kept apart by type."""
    if isinstance(blow, SteelBlow):
        return blow
    type = blow.kinds[0] if blow.kinds else ""
    return damage.blow_of([TypedDamage(blow.terms, type)], blow.cause, blow.by, raw=blow.raw)


def slay(scene: Scene, who: Id, by: Id | None) -> None:
    """Kill outright, with no damage for anything to lower. A minion takes its share with it."""
    victim = scene[who]
    if not victim.sheet.is_minion:
        scene.fill(who, "stamina", victim.pools["stamina"].min)
    scene.system.harm.go_down(scene, who, "dead", by, "slain")
    squads.withdraw(scene, scene[who])
    if victim.up:
        scene.announce(Moment("falls", who, by))


def leave_fight(scene: Scene, who: Id) -> None:
    """Part whoever is out of the fight from those whom it carries, holds, taunts or leads."""
    is_felled = who not in scene.state.removed and scene[who].status not in ("fled", "yielded")
    for rider in stats.riders_of(scene.state, scene[who]):
        if is_felled:
            dismount(scene, rider.id, "its mount fell", may_choose=True)
        else:
            dismount(scene, rider.id, SET_DOWN)
        has_to_drop = scene[rider.id].status not in GONE and not scene[rider.id].has("prone")
        if is_felled and has_to_drop:
            scene.system.condition_rules.inflict(scene, rider.id, Effect("prone"))
    scene.system.condition_rules.release(scene, who)
    stop_leading(scene, who)
    terrain.clear_away(scene, who)


def stop_leading(scene: Scene, who: Id) -> None:
    """Leave the squad that it leads, if any, without a captain."""
    squad = squads.led_by(scene.state, who)
    if squad:
        squad.set_captain(scene, None)
        captains.note_loss(scene, squad)
        scene.emit(Reminded("captain", who))


def dismount(scene: Scene, who: Id, cause: str, *, may_choose: bool = False) -> None:
    """Take a rider off its mount, into the nearest free space. (Heroes: The seven modifiers.)"""
    mount = stats.mount_of(scene.state, scene[who])
    effects.lift(scene, who, "mounted", cause)
    rider = scene[who]
    if not (mount and mount.cell and rider.cell):
        return
    nearest = _nearest_landings(scene, rider, mount)
    if nearest:
        landing = _choose_landing(scene, rider, nearest) if may_choose else nearest[0]
        scene.system.ground.put(scene, who, landing)


def _nearest_landings(scene: Scene, rider: Fighter, mount: Fighter) -> list[Cell]:
    """Return the free cells outside the mount's space that are as near to the rider as any."""
    grid = ground.board_of(scene.state).grid
    seat = ground.cell_of(rider)
    nearest: list[Cell] = []
    for cell in scene.system.ground.free_cells(scene.state, rider, seat):
        if nearest and grid.distance(seat, cell) > grid.distance(seat, nearest[0]):
            break
        if cell not in ground.cells_of(mount):
            nearest.append(cell)
    return nearest


def _choose_landing(scene: Scene, rider: Fighter, nearest: list[Cell]) -> Cell:
    """Return where the rider lands: in the first of the cells, unless it chooses another."""
    names = [cell_name(cell) for cell in nearest]
    chosen = scene.choose("lands", rider.id, tuple(names[1 : 1 + _MOST_LANDINGS_OFFERED]))
    if not chosen:
        return nearest[0]
    cell = ground.board_of(scene.state).require(cell_named(chosen))
    if cell not in nearest:
        scene.forbid(f"{rider.name} lands in the nearest free space: {listed(names)}.")
    return cell


def spend_recovery(scene: Scene, who: Id, cause: str, giver: Id | None = None) -> None:
    """Spend a Recovery, its own or a giver's, and heal by its value. (Heroes: Damage and Stamina.)

    A monster has no Recoveries, but heals as much when it is granted one.
    """
    fighter = scene[who]
    spender = scene[giver or who]
    recoveries = spender.pools["recoveries"]
    if fighter.status == "dead":
        scene.forbid(f"{fighter.name} is dead, and past healing.")
    elif spender.status == "dead":
        scene.forbid(f"{spender.name} is dead, and has no Recovery to give.")
    if spender.sheet.dies_as_a_hero and not recoveries.now:
        scene.forbid(f"{spender.name} has no Recoveries left.")
    scene.fill(spender.id, "recoveries", max(0, recoveries.now - 1), cause)
    whose = "a" if spender.id == who else f"{spender.name}'s"
    scene.system.harm.heal(scene, who, stats.recovery_value(spender), f"{whose} Recovery")
