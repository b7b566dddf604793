"""Vigor over Vitality: what damage takes, and what it sets off."""

from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Harmed, Reminded
from fracas.rules.core.mechanics.harm import Blow, Harm
from fracas.rules.core.state import GONE, Id, Status
from fracas.rules.sovereigns import intents, moments, stats
from fracas.rules.sovereigns.house import House
from fracas.rules.sovereigns.sheets import Fighter, Scene, Sheet

# The kinds of a blow that deals Vigor damage.
VIGOR_DAMAGE = ("vigor",)


class SovereignsHarm(Harm[Sheet, House]):
    """A shield of Vigor over Vitality, or a Minor's one pool. (Book: Monster Roles.)"""

    revivable = ("dying", "stable", "dead")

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
        """See what comes of a blow that gets past the shield."""
        if self.vital_pool(scene, scene[harmed.who]) in harmed.left:
            self.check_health(scene, harmed.who, harmed.by)

    def check_health(self, scene: Scene, who: Id, by: Id | None = None) -> None:
        """Bring someone down at 0, or break a Minor. (Book: Monster Roles.)"""
        fighter = scene[who]
        if fighter.status in ("dead", "dying"):
            return
        left = self.vital_level(scene, who)
        if not left:
            self.fall(scene, who, "dying" if fighter.sheet.hero else "dead", by)
        elif fighter.up and left <= stats.breaks_at(fighter.sheet):
            self.go_down(scene, who, "broken", by)
        if scene[who].up:
            scene.announce(Moment(moments.STAYS_UP, who, by))

    def fall(self, scene: Scene, who: Id, status: Status, by: Id | None = None) -> None:
        """Bring down someone at 0. By house rule, a hero who can take a wound does so instead.

        That hero stays up, so a wound brings neither `would fall` nor `falls`.
        """
        fighter = scene[who]
        if fighter.sheet.hero and fighter.pools["wounds"].now < fighter.pools["wounds"].top:
            _take_a_wound(scene, fighter, by)
            return
        super().fall(scene, who, status, by)
        if scene[who].status == "dying":
            scene.emit(Reminded("death_timer", who))

    def after_going_down(self, scene: Scene, who: Id) -> None:
        super().after_going_down(scene, who)
        if scene[who].status in GONE:
            scene.announce(Moment(moments.DROPS_OUT, who))

    def settle(self, scene: Scene, who: Id) -> None:
        """Bring a status into line with pools set by hand. A stable hero does not fall again."""
        self.revive(scene, who)
        if scene[who].status != "stable":
            self.check_health(scene, who)


def _take_a_wound(scene: Scene, hero: Fighter, by: Id | None) -> None:
    scene.fill(hero.id, "wounds", hero.pools["wounds"].now + 1, "house rule")
    scene.fill(hero.id, "vitality", hero.pools["vitality"].top, "refilled")
    scene.emit(Reminded("injury", hero.id))
    scene.announce(Moment(moments.TAKES_A_WOUND, hero.id, by))


def force_disruption(scene: Scene, moment: Moment) -> None:
    """Threaten the declaration of someone whom a blow has cost Vitality. (Book: Declarations.)

    In our reading, a blow that brings its target down forces no roll.
    """
    target = scene[moment.subject or ""]
    vital = scene.system.harm.vital_pool(scene, target)
    if scene.last_harm is None or vital not in scene.last_harm.left:
        return
    if target.up and target.pools[vital].now > stats.breaks_at(target.sheet):
        intents.disrupt(scene, target.id, moment.other)


def move_vigor(scene: Scene, moment: Moment) -> None:
    """Move Vigor by 1 the way that Heart points. (Book: Monster Statline.)

    A Minor's never moves, and a hero's does by house rule.
    """
    fighter = scene[moment.subject or ""]
    sheet = fighter.sheet
    if not fighter.up or sheet.is_minor or (sheet.hero and not scene.settings.hero_heart):
        return
    vigor = fighter.pools["vigor"].now
    if sheet.heart > 0:
        vigor += 1
    elif sheet.heart < 0:
        vigor -= 1
    scene.fill(fighter.id, "vigor", max(0, vigor), "Heart")


def recall_death_timer(scene: Scene, moment: Moment) -> None:
    """Remind the GM of a dying hero's death timer."""
    if scene[moment.subject or ""].status == "dying":
        scene.emit(Reminded("death_timer", moment.subject))


def leech(scene: Scene, who: Id, victim: Id) -> None:
    """Steal 1 Vigor, if the victim has any. A Minor never regains Vigor.

    A blow could empty the shield, so this comes before its damage.
    (Book: Converting Creature Abilities; Monster Roles.)
    """
    if not scene[victim].pools["vigor"].now or scene[victim].status == "dead":
        return
    theft = Blow((Modifier("leeched", 1),), kinds=VIGOR_DAMAGE, by=who, cause="leech", raw=True)
    scene.system.harm.deal(scene, victim, theft)
    if not scene[who].sheet.is_minor:
        scene.system.harm.heal(scene, who, 1, cause="leeched", pool="vigor")
