"""Forced movement, collisions and falls. (Heroes: Space and movement.)"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from attrs import evolve

from fracas.rules.core.basics.words import counted
from fracas.rules.core.deciding.moments import Moment, Rule
from fracas.rules.core.dice import Modifier, total
from fracas.rules.core.events import Acted, Moved, Painted, Reminded, Shrugged
from fracas.rules.core.geometry.cells import Cell, block, cell_name
from fracas.rules.core.mechanics import ground
from fracas.rules.core.mechanics.modifiers import bonuses
from fracas.rules.core.state import GONE, Effect, Id
from fracas.rules.steel import actions, damage, harm, hiding, power, stats
from fracas.rules.steel.footing import creature_hit
from fracas.rules.steel.results import Forced
from fracas.rules.steel.sheets import Fighter, Scene

Material = Literal["glass", "wood", "stone", "metal"]
# Why a grab or a ride ends when its bearer teleports.
TELEPORTED = "teleported"


class BreakingCost(NamedTuple):
    """The squares of forced movement that it takes to break through, and the damage of doing so."""

    squares: int
    damage: int


MATERIALS: dict[Material, BreakingCost] = {
    "glass": BreakingCost(squares=1, damage=3),
    "wood": BreakingCost(squares=3, damage=5),
    "stone": BreakingCost(squares=6, damage=8),
    "metal": BreakingCost(squares=9, damage=11),
}


def resists(scene: Scene, who: Id, by: Id | None) -> bool:
    """Return whether the target is restrained, or grabbed by another, and log it if so."""
    target = scene[who]
    grab = target.effect("grabbed")
    if target.has("restrained") or (grab and by and grab.source not in (None, by)):
        scene.emit(Shrugged(who, "forced movement", "held fast"))
        return True
    return False


def force(
    scene: Scene,
    who: Id,
    by: Id | None,
    move: Forced,
    through: Material | None = None,
    *,
    farther: Sequence[Modifier] = (),
) -> None:
    """Push, pull or slide a target, with what takes it `farther`, less its whole stability.

    Where the mover has a choice of path, or there is no map, the GM is reminded instead.
    """
    target = scene[who]
    if target.status in GONE or resists(scene, who, by):
        return
    mover = scene[by] if by else None
    words = scene.circumstances | {move.way}
    added = bonuses(scene.state, mover, "forced", target, words) if mover else []
    steadying = bonuses(scene.state, target, "stability", mover, words)
    if added:
        scene.emit(Acted(who, "forced distance", cause=" ".join(map(str, added))))
    if steadying:
        scene.emit(Acted(who, "stability against", cause=" ".join(map(str, steadying))))
    stability = stats.stability(scene.state, target, mover, words)
    added = [*farther, *added]
    squares = move.squares + total(added) - stability
    if squares > 0:
        fewer = scene.choose("squares", who, ())
        if fewer:
            squares = min(squares, int(fewer))
    if squares <= 0:
        scene.emit(Shrugged(who, f"{move.way} {move.squares + total(farther)}", "stability"))
        return
    position = ground.relative_position(scene.state, scene[by], target) if by else None
    workings = _distance_in_words(move, added, stability, squares)
    if not by or not position or move.way == "slide" or move.vertical:
        if total(farther):
            scene.emit(Acted(who, "forced distance", cause=workings))
        _leave_to_the_gm(scene, target, by, evolve(move, squares=squares), stability)
        return
    scene.emit(Acted(who, "force moved", cause=workings))
    if move.way == "push":
        course = ground.away_from(position.board, scene[by], target, 1)
    else:
        course = ground.away_from(position.board, scene[by], target, -1)
        squares = min(squares, position.distance - 1)
    travel(scene, who, by, course, squares, through)


def _distance_in_words(
    move: Forced, added: Sequence[Modifier], stability: int, squares: int
) -> str:
    """Return how a forced move comes to its squares, as in "push 4 −1 stability = 3"."""
    terms = [*added, Modifier("stability", -stability)]
    terms.append(Modifier("by choice", squares - move.squares - total(terms)))
    workings = " ".join(str(each) for each in terms if each.value)
    printed = f"{move.way} {move.squares}"
    return f"{printed} {workings} = {squares}" if workings else printed


def _leave_to_the_gm(
    scene: Scene, target: Fighter, by: Id | None, move: Forced, stability: int
) -> None:
    """Remind the GM of a move. One that the GM will go on to make on the map is announced then."""
    detail = f"{move.way} {move.squares}"
    if move.vertical:
        detail = f"vertical {detail}"
    if stability:
        detail += f", after stability {stability}"
    scene.emit(Reminded("forced", target.id, detail=detail))
    if move.vertical or not target.cell:
        scene.announce(Moment("moves", target.id, by, frozenset(["forced"]), move.squares))
    unseat(scene, target.id)


def travel(
    scene: Scene,
    who: Id,
    by: Id | None,
    course: Iterator[Cell],
    squares: int,
    through: Material | None = None,
) -> None:
    """Force a creature along a course on the map, into whatever is in the way or off a ledge."""
    if squares <= 0:
        return
    board = ground.board_of(scene.state)
    before = scene[who]
    cells = list(islice(course, squares))
    shove = scene.system.ground.shove(scene.state, before, iter(cells), squares)
    moved = len(shove.path) - 1
    left = squares - moved
    if moved:
        scene.system.ground.travel(scene, who, list(shove.path), "forced", moved, by)
    if shove.into and all(cell in board for cell in block(shove.into, before.sheet.span)):
        walls = block(shove.into, before.sheet.span) & board.of("wall")
        if not walls:
            collide(scene, who, left, creature_hit(scene.state, scene[who], shove.into), by)
        elif through and left >= MATERIALS[through].squares:
            scene.emit(Painted("open", tuple(map(cell_name, sorted(walls)))))
            crash(scene, who, through, by)
            left -= MATERIALS[through].squares
            travel(scene, who, by, iter(cells[moved:]), left, through)
        else:
            collide(scene, who, left, None, by)
    drop = ground.space(board, before).floor - ground.space(board, scene[who]).floor
    if before.has("mounted"):
        _land(scene, who)
    # A rider's own fall is dealt with as it is parted from its mount.
    was_carried_aloft = before.has("mounted") and before.altitude
    if drop > 1 and not was_carried_aloft and not (before.sheet.fly or before.sheet.hover):
        fall(scene, who, drop)
    hiding.look_around(scene)


def collide(scene: Scene, who: Id, left: int, other: Fighter | None, by: Id | None) -> None:
    """Deal the squares left to both creatures, or those and 2 more to one that hits an object."""
    if other:
        scene.emit(Acted(who, "slam", other.id, counted(left, "square")))
    else:
        scene.emit(Acted(who, "slam wall", cause=counted(left, "square")))
    if other and not other.sheet.is_object:
        hits = dict.fromkeys((who, other.id), damage.flat("squares left", left))
    else:
        terms = (Modifier("for the object", 2), Modifier("squares left", left))
        hits = {who: [damage.TypedDamage(terms)]}
    damage.deal(scene, hits, by=by, cause="a collision")


def crash(scene: Scene, who: Id, material: Material, by: Id | None) -> None:
    """Deal the damage of breaking through a material."""
    cost = MATERIALS[material]
    detail = f"{material}, which takes {counted(cost.squares, 'square')}"
    scene.emit(Acted(who, "crash", cause=detail))
    damage.deal(scene, {who: damage.flat(material, cost.damage)}, by=by, cause="a collision")


def unseat(scene: Scene, who: Id) -> None:
    """Knock a rider who is force moved off its mount."""
    if scene[who].has("mounted"):
        _land(scene, who)


def _land(scene: Scene, who: Id) -> None:
    """Dismount a rider, who tests Might or Agility to land. (Heroes: The seven modifiers.)"""
    harm.dismount(scene, who, "force moved")
    if scene[who].status in GONE:
        return
    score = power.best(scene[who], "might", "agility")
    if power.tier(power.test(scene, who, score, cause="to land")) == 1:
        scene.system.condition_rules.impose(scene, who, Effect("prone"))
    actions.exert(scene, who, physical=True)


def fall(
    scene: Scene,
    who: Id,
    squares: int,
    *,
    liquid: bool = False,
    hurled: bool = False,
    onto: Id | None = None,
) -> None:
    """Deal 2 damage a square, at most 50, to the faller and whomever it lands on, who go prone.

    We count negative Agility as 0, and a height that is reduced below 2 as harmless. Riders
    come down with a mount that was aloft.
    """
    faller = scene[who]
    if faller.altitude:
        for rider in stats.riders_of(scene.state, faller):
            fall(scene, rider.id, squares, liquid=liquid, hurled=hurled)
    scene.emit(Acted(who, "fall", cause=counted(squares, "square")))
    if faller.altitude:
        scene.emit(Moved(who, faller.cell, "rise"))
    height = squares
    if not hurled:
        height -= max(0, faller.sheet.agility)
    if liquid:
        height -= 4
    if height < 2:
        return
    victims = [who, onto] if onto else [who]
    impact = damage.flat(f"for {height} squares", min(50, 2 * height))
    damage.deal(scene, dict.fromkeys(victims, impact), cause="a fall")
    for each in victims:
        is_knocked_down = each == who or faller.sheet.span > scene[each].sheet.might
        if is_knocked_down and scene[each].status not in GONE:
            scene.system.condition_rules.impose(scene, each, Effect("prone"))


def fall_if_grounded(scene: Scene, who: Id) -> None:
    """Drop whoever is aloft, does not hover, and is prone or a flier at speed 0."""
    fighter = scene[who]
    if not fighter.altitude or fighter.sheet.hover or fighter.status in GONE:
        return
    if fighter.has("mounted"):
        return  # Its mount holds it up.
    if fighter.has("prone") or (fighter.sheet.fly and not stats.speed(scene.state, fighter)):
        fall(scene, who, fighter.altitude)


def _fall_when_parted(scene: Scene, moment: Moment) -> None:
    """Drop a rider who is parted from its mount in the air, unless it is set down or teleports."""
    rider = scene[moment.subject or ""]
    if not rider.altitude or rider.sheet.fly or rider.sheet.hover:
        return
    if rider.status in GONE or moment.words & {harm.SET_DOWN, TELEPORTED}:
        scene.emit(Moved(rider.id, rider.cell, "rise"))
    else:
        fall(scene, rider.id, rider.altitude)


PARTED_RIDER = Rule("A rider falls", "loses mounted", _fall_when_parted)
