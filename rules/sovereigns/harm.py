"""Vigor over Vitality: damage, and what it sets off."""

from fracas.rules.core import effects
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.dice import Modifier, total
from fracas.rules.core.events import Harmed, Healed, Reminded, StatusChanged
from fracas.rules.core.state import GONE, Id, Status
from fracas.rules.sovereigns import intents, morale, phases, stats
from fracas.rules.sovereigns.sheets import Scene

VIGOR = "vigor"


@frozen
class Blow:
    terms: tuple[Modifier, ...]
    kinds: tuple[str, ...] = ()
    by: Id | None = None
    cause: str = ""


def suffer(scene: Scene, who: Id, blow: Blow) -> None:
    target, amount = scene[who], max(0, total(blow.terms))
    vigor = target.pools["vigor"].now
    left = {"vigor": max(0, vigor - amount)}
    spills = not target.sheet.is_minor and (VIGOR not in blow.kinds or scene.settings.vigor_spills)
    if spills and amount > vigor:
        left["vitality"] = max(0, target.pools["vitality"].now - (amount - vigor))
    scene.emit(
        Harmed(who, amount, left, blow.by, blow.cause, blow.kinds, blow.terms if blow.cause else ())
    )
    if target.status in ("dead", "dying") or not (
        "vitality" in left or (target.sheet.is_minor and amount)
    ):
        return
    take_stock(scene, who, blow.by, disrupts=True)


def take_stock(scene: Scene, who: Id, by: Id | None = None, *, disrupts: bool = False) -> None:
    """What follows from where a creature's pools now stand."""
    fighter = scene[who]
    left = fighter.pools["vigor" if fighter.sheet.is_minor else "vitality"].now
    if not left and fighter.sheet.hero:
        _wound(scene, who, by)
    elif not left:
        take_out(scene, who, "dead", by)
    elif fighter.up and left <= stats.breaks_at(fighter.sheet):
        take_out(scene, who, "broken", by)
    elif fighter.up:
        if disrupts:
            intents.disrupt(scene, who)
        phases.advance(scene, who)
        morale.after_a_wound(scene, who)


def _wound(scene: Scene, who: Id, by: Id | None) -> None:
    pools = scene[who].pools
    if pools["wounds"].now < pools["wounds"].top:
        scene.fill(who, "wounds", pools["wounds"].now + 1, "house rule")
        scene.fill(who, "vitality", pools["vitality"].top, "refilled")
        scene.emit(Reminded("injury", who))
    else:
        scene.emit(StatusChanged(who, "dying", by))
        scene.emit(Reminded("death_timer", who))


def take_out(scene: Scene, who: Id, status: Status, by: Id | None = None, cause: str = "") -> None:
    scene.emit(StatusChanged(who, status, by, cause))
    for name in scene[who].conditions:
        effects.lift(scene, who, name)
    leave(scene, who)


def leave(scene: Scene, who: Id) -> None:
    if scene[who].status in GONE:
        intents.forget_declaration(scene, who)
        intents.HARMFUL.set(scene, who)
        morale.after_a_loss(scene, who)


def heal(scene: Scene, who: Id, amount: int, *, vigor: bool = False, cause: str = "") -> None:
    fighter = scene[who]
    name = "vigor" if vigor or fighter.sheet.is_minor else "vitality"
    pool = fighter.pools[name]
    now = min(pool.top, pool.now + amount)
    scene.emit(Healed(who, now - pool.now, {name: now}, cause))
    revive(scene, who)


def revive(scene: Scene, who: Id) -> None:
    fighter = scene[who]
    if (
        fighter.status in ("dying", "stable", "dead")
        and fighter.pools["vigor" if fighter.sheet.is_minor else "vitality"].now
    ):
        scene.emit(StatusChanged(who, "up", cause="healed"))


def leech(scene: Scene, who: Id, victim: Id) -> None:
    """Steals 1 Vigor, if there is one: so it comes before a blow's damage. A Minor never regains any."""
    if scene[victim].pools["vigor"].now and scene[victim].status != "dead":
        suffer(scene, victim, Blow((Modifier("leeched", 1),), (VIGOR,), who, "leech"))
        if not scene[who].sheet.is_minor:
            heal(scene, who, 1, vigor=True, cause="leeched")
