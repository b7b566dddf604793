"""Vigor over Vitality: what damage takes, and what it sets off."""

from collections.abc import Sequence

from fracas.rules.core.dice import Modifier, total
from fracas.rules.core.events import Harmed, Reminded
from fracas.rules.core.mechanics.harm import Blow, Harm
from fracas.rules.core.state import GONE, Id, Status
from fracas.rules.sovereigns import intents, morale, phases, stats
from fracas.rules.sovereigns.house import House
from fracas.rules.sovereigns.sheets import Fighter, Scene, Sheet

# The kinds of a blow that deals Vigor damage.
VIGOR_DAMAGE = ("vigor",)


class SovereignsHarm(Harm[Sheet, House]):
    """A shield of Vigor over Vitality, or a Minor's one pool. (Book: Monster Roles.)"""

    revivable = ("dying", "stable", "dead")

    def lose(self, scene: Scene, who: Id, blow: Blow, workings: Sequence[Modifier]) -> None:
        """Take the damage off the pools. The log gives Vigor first, even if it paid nothing."""
        target = scene[who]
        amount = max(0, total(workings))
        vigor = target.pools["vigor"].now
        left = {"vigor": max(0, vigor - amount)}
        if amount > vigor and "vitality" in self.layers(scene, target, blow):
            left["vitality"] = max(0, target.pools["vitality"].now - (amount - vigor))
        explained = tuple(workings) if blow.cause else ()
        harmed = Harmed(who, amount, left, blow.by, blow.cause, blow.kinds, explained)
        scene.emit(harmed)
        if amount:
            self.after_damage(scene, harmed, blow)

    def layers(self, scene: Scene, target: Fighter, blow: Blow) -> tuple[str, ...]:
        """Return the pools that pay for the blow. Vigor damage stops at Vigor, by house rule."""
        stops_at_vigor = "vigor" in blow.kinds and not scene.settings.vigor_spills
        if target.sheet.is_minor or stops_at_vigor:
            return ("vigor",)
        return ("vigor", "vitality")

    def vital_pool(self, scene: Scene, combatant: Fighter) -> str:
        return "vigor" if combatant.sheet.is_minor else "vitality"

    def main_pool(self, scene: Scene, combatant: Fighter) -> str:
        return "vigor"

    def after_damage(self, scene: Scene, harmed: Harmed, blow: Blow) -> None:
        """Do what follows from a blow that gets past the shield. (Book: Declarations.)

        In our reading, a blow that brings its target down forces no disruption roll.
        """
        target = scene[harmed.who]
        if target.status in ("dead", "dying") or self.vital_pool(scene, target) not in harmed.left:
            return
        if target.up and self.vital_level(scene, target.id) > stats.breaks_at(target.sheet):
            intents.disrupt(scene, target.id)
        self.check_health(scene, target.id, harmed.by)

    def check_health(self, scene: Scene, who: Id, by: Id | None = None) -> None:
        """Bring someone down at 0, break a Minor, or else see to phases and morale.

        (Book: Monster Roles.)
        """
        fighter = scene[who]
        if fighter.status in ("dead", "dying"):
            return
        left = self.vital_level(scene, who)
        if not left:
            self.fall(scene, who, "dying" if fighter.sheet.hero else "dead", by)
        elif fighter.up and left <= stats.breaks_at(fighter.sheet):
            self.go_down(scene, who, "broken", by)
        elif fighter.up:
            phases.advance(scene, who)
            morale.after_a_wound(scene, who)

    def fall(self, scene: Scene, who: Id, status: Status, by: Id | None = None) -> None:
        """Bring down someone at 0. By house rule, a hero who can take a wound does so instead."""
        fighter = scene[who]
        if fighter.sheet.hero and fighter.pools["wounds"].now < fighter.pools["wounds"].top:
            _take_a_wound(scene, fighter)
            return
        super().fall(scene, who, status, by)
        if status == "dying":
            scene.emit(Reminded("death_timer", who))

    def after_going_down(self, scene: Scene, who: Id) -> None:
        """Drop what someone who is gone had announced, and see to morale. (Book: Morale.)"""
        super().after_going_down(scene, who)
        if scene[who].status in GONE:
            intents.forget_declaration(scene, who)
            intents.forget_harmful_maneuver(scene, who)
            morale.after_a_loss(scene, who)

    def settle(self, scene: Scene, who: Id) -> None:
        """Bring a status into line with pools set by hand. A stable hero does not fall again."""
        self.revive(scene, who)
        if scene[who].status != "stable":
            self.check_health(scene, who)


def _take_a_wound(scene: Scene, hero: Fighter) -> None:
    scene.fill(hero.id, "wounds", hero.pools["wounds"].now + 1, "house rule")
    scene.fill(hero.id, "vitality", hero.pools["vitality"].top, "refilled")
    scene.emit(Reminded("injury", hero.id))


def leech(scene: Scene, who: Id, victim: Id) -> None:
    """Steal 1 Vigor, if the victim has any. A Minor never regains Vigor.

    A blow could empty the shield, so this comes before its damage.
    (Book: Converting Creature Abilities; Monster Roles.)
    """
    if not scene[victim].pools["vigor"].now or scene[victim].status == "dead":
        return
    theft = Blow((Modifier("leeched", 1),), kinds=VIGOR_DAMAGE, by=who, cause="leech")
    scene.system.harm.deal(scene, victim, theft)
    if not scene[who].sheet.is_minor:
        scene.system.harm.heal(scene, who, 1, cause="leeched", pool="vigor")
