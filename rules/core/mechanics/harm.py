"""The one path for harm, healing and falling."""

from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.dice import Modifier, total
from fracas.rules.core.events import Harmed, Healed, StatusChanged
from fracas.rules.core.state import GONE, Combatant, Id, Pool, SettingsT, SheetT, Status


@frozen
class Blow:
    """Damage on its way, as the terms that add up to it. A system may add fields.

    `by` is who deals it, and `cause` is the name of the weapon or the ability. No defence changes
    a `raw` blow.
    """

    terms: tuple[Modifier, ...]
    kinds: tuple[str, ...] = ()
    by: Id | None = None
    cause: str = ""
    raw: bool = False


BlowT = TypeVar("BlowT", bound=Blow)


class Harm(Generic[SheetT, SettingsT]):
    """How a game's creatures are hurt and healed. A system overrides only where its book differs.

    As it stands, damage drains the system's `health_pools` in order. With the last of them empty,
    a hero is out and anyone else is dead.
    """

    # Those who get up again once they have any health.
    revivable: tuple[Status, ...] = ("dying", "stable", "out", "dead")

    def deal(self, scene: Scene[SheetT, SettingsT], who: Id, blow: Blow) -> None:
        """Put a blow through the target's defences, and take what is left off its pools."""
        who, blow = self.interrupted(scene, who, blow)
        if blow.raw:
            workings = list(blow.terms)
        else:
            workings = self.after_defences(scene, scene[who], blow)
        self.lose(scene, who, blow, workings)

    def interrupted(
        self, scene: Scene[SheetT, SettingsT], who: Id, blow: BlowT
    ) -> tuple[Id, BlowT]:
        """Let triggers lower or redirect a blow. Return whom it then hits, and what is left of it.

        Nothing lowers a raw blow, so none is announced.
        """
        amount = total(blow.terms)
        if blow.raw or amount <= 0:
            return who, blow
        moment = Moment("would take damage", who, blow.by, frozenset(blow.kinds), amount)
        scene.announce(moment)
        if moment.reductions:
            blow = evolve(blow, terms=(*blow.terms, *moment.reductions))
        return moment.redirected_to or who, blow

    def lose(
        self, scene: Scene[SheetT, SettingsT], who: Id, blow: Blow, workings: Sequence[Modifier]
    ) -> None:
        """Take the sum of the workings off the target's pools, and see what comes of it."""
        target = scene[who]
        amount = max(0, total(workings))
        main = self.main_pool(scene, target)
        left = _drained(target.pools, self.layers(scene, target, blow), amount, main)
        left.setdefault(main, target.pools[main].now)
        # One bare number needs no explaining.
        explained = tuple(workings) if len(workings) > 1 or blow.cause else ()
        harmed = Harmed(who, amount, left, blow.by, blow.cause, blow.kinds, explained)
        scene.emit(harmed)
        if amount:
            self.after_damage(scene, harmed, blow)

    def heal(
        self,
        scene: Scene[SheetT, SettingsT],
        who: Id,
        amount: int,
        cause: str = "",
        pool: str = "",
    ) -> None:
        """Restore a pool, up to its maximum. With none named, it is the vital one."""
        name = pool or self.vital_pool(scene, scene[who])
        held = scene[who].pools[name]
        now = min(held.top, held.now + amount)
        scene.emit(Healed(who, now - held.now, {name: now}, cause))
        self.after_healing(scene, who)

    def fall(
        self, scene: Scene[SheetT, SettingsT], who: Id, status: Status, by: Id | None = None
    ) -> None:
        """Bring down someone whose health has run out, unless a trigger lets them survive."""
        if not self.escapes_falling(scene, who, by):
            self.go_down(scene, who, status, by)

    def escapes_falling(self, scene: Scene[SheetT, SettingsT], who: Id, by: Id | None) -> bool:
        """Announce that someone would fall, and return whether a trigger lets them survive."""
        if not (scene[who].up and scene.last_harm):
            return False
        kinds = frozenset(scene.last_harm.kinds)
        return scene.announce(Moment("would fall", who, by, kinds)).is_averted

    def survive(self, scene: Scene[SheetT, SettingsT], who: Id, cause: str) -> None:
        """Leave someone who was about to fall with 1 health."""
        scene.fill(who, self.vital_pool(scene, scene[who]), 1, cause)

    def go_down(
        self,
        scene: Scene[SheetT, SettingsT],
        who: Id,
        status: Status,
        by: Id | None = None,
        cause: str = "",
    ) -> None:
        """Give a status other than up, for whatever reason. Those who are gone bear no effects."""
        scene.emit(StatusChanged(who, status, by, cause))
        if status in GONE:
            for name in scene[who].conditions:
                effects.lift(scene, who, name)
        self.after_going_down(scene, who)

    def revive(self, scene: Scene[SheetT, SettingsT], who: Id) -> None:
        """Get someone up who is down and has health again."""
        if scene[who].status in self.revivable and self.vital_level(scene, who) > 0:
            self.rise(scene, who, "healed")

    def vital_level(self, scene: Scene[SheetT, SettingsT], who: Id) -> int:
        """Return where the pool stands that keeps this combatant up."""
        combatant = scene[who]
        return combatant.pools[self.vital_pool(scene, combatant)].now

    # Where books differ.

    def after_defences(
        self, scene: Scene[SheetT, SettingsT], target: Combatant[SheetT], blow: Blow
    ) -> list[Modifier]:
        """Return the blow's terms, followed by what the target's defences make of it."""
        return list(blow.terms)

    def layers(
        self, scene: Scene[SheetT, SettingsT], target: Combatant[SheetT], blow: Blow
    ) -> Sequence[str]:
        """Return the pools that pay for the blow, the outermost first."""
        return [name for name in scene.system.health_pools if name in target.pools]

    def vital_pool(self, scene: Scene[SheetT, SettingsT], combatant: Combatant[SheetT]) -> str:
        """Return the pool at whose end the combatant falls."""
        held = [name for name in scene.system.health_pools if name in combatant.pools]
        return held[-1]

    def main_pool(self, scene: Scene[SheetT, SettingsT], combatant: Combatant[SheetT]) -> str:
        """Return the pool whose level the log gives after any blow, even if it paid nothing."""
        return self.vital_pool(scene, combatant)

    def after_damage(self, scene: Scene[SheetT, SettingsT], harmed: Harmed, blow: Blow) -> None:
        """Do what follows from losing some health."""
        self.check_health(scene, harmed.who, harmed.by)

    def check_health(self, scene: Scene[SheetT, SettingsT], who: Id, by: Id | None = None) -> None:
        """Bring someone down if their health has run out."""
        combatant = scene[who]
        if combatant.up and self.vital_level(scene, who) <= 0:
            self.fall(scene, who, "out" if combatant.sheet.hero else "dead", by)

    def after_going_down(self, scene: Scene[SheetT, SettingsT], who: Id) -> None:
        """Do what follows from the new status."""
        scene.system.condition_rules.release(scene, who)

    def after_healing(self, scene: Scene[SheetT, SettingsT], who: Id) -> None:
        """Do what follows from being healed."""
        self.revive(scene, who)

    def rise(self, scene: Scene[SheetT, SettingsT], who: Id, cause: str) -> None:
        """Put someone back in the fight."""
        scene.emit(StatusChanged(who, "up", cause=cause))

    def settle(self, scene: Scene[SheetT, SettingsT], who: Id) -> None:
        """Bring a status into line with pools that were set by hand."""
        self.revive(scene, who)
        self.check_health(scene, who)


def _drained(
    pools: Mapping[str, Pool], layers: Sequence[str], amount: int, main: str
) -> dict[str, int]:
    """Return where `main` stands, and each pool that the damage reaches. The excess is lost."""
    left = {}
    for name in layers:
        pool = pools[name]
        paid = min(amount, pool.now - pool.min)
        if paid or name == main or (amount and name == layers[-1]):
            left[name] = pool.now - paid
        amount -= paid
    return left
