"""Forced movement, collisions and falls."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from fracas.rules.core.basics.words import counted
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Acted, Moved, Painted, Reminded, Shrugged
from fracas.rules.core.geometry.cells import Cell, block, cell_name
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import GONE, Effect, Id
from fracas.rules.steel import conditions, harm, hiding, power, stats
from fracas.rules.steel.footing import struck
from fracas.rules.steel.results import Forced
from fracas.rules.steel.sheets import Fighter, Scene

Material = Literal["glass", "wood", "stone", "metal"]
# The squares of forced movement that it takes to break through, and the damage of doing so.
MATERIALS: dict[Material, tuple[int, int]] = {
    "glass": (1, 3),
    "wood": (3, 5),
    "stone": (6, 8),
    "metal": (9, 11),
}


def resists(scene: Scene, who: Id, by: Id | None) -> bool:
    target = scene[who]
    grab = target.effect("grabbed")
    if target.has("restrained") or (grab and by and grab.source not in (None, by)):
        scene.emit(Shrugged(who, "forced movement", "held fast"))
        return True
    return False


def force(
    scene: Scene, who: Id, by: Id | None, move: Forced, through: Material | None = None
) -> None:
    """The target takes its whole stability off. Where the mover has a choice of path, the GM is reminded."""
    target = scene[who]
    if target.status in GONE or resists(scene, who, by):
        return
    squares = move.squares - target.sheet.stability
    if squares > 0 and (less := scene.choose("squares", who, ())):
        squares = min(squares, int(less))
    if squares <= 0:
        scene.emit(Shrugged(who, f"{move.way} {move.squares}", "stability"))
        return
    seen = ground.relative_position(scene.state, scene[by], target) if by else None
    if by and seen and move.way != "slide" and not move.vertical:
        squares = squares if move.way == "push" else min(squares, seen.distance - 1)
        travel(
            scene,
            who,
            by,
            ground.away_from(seen.board, scene[by], target, 1 if move.way == "push" else -1),
            squares,
            through,
        )
    else:
        stable = f", after stability {target.sheet.stability}" * bool(target.sheet.stability)
        scene.emit(
            Reminded(
                "forced", who, detail=f"{'vertical ' * move.vertical}{move.way} {squares}{stable}"
            )
        )
        unseat(scene, who)


def travel(
    scene: Scene,
    who: Id,
    by: Id | None,
    course: Iterator[Cell],
    squares: int,
    through: Material | None = None,
) -> None:
    if squares <= 0:
        return
    board, footing, was = ground.board_of(scene.state), scene.system.ground, scene[who]
    cells = list(islice(course, squares))
    shove = footing.shove(scene.state, was, iter(cells), squares)
    done = len(shove.path) - 1
    if done:
        footing.travel(scene, who, list(shove.path), "forced", done)
    if shove.into and all(cell in board for cell in block(shove.into, was.sheet.span)):
        walls = block(shove.into, was.sheet.span) & board.of("wall")
        if walls and through and squares - done >= MATERIALS[through][0]:
            scene.emit(Painted("open", tuple(map(cell_name, sorted(walls)))))
            crash(scene, who, through, by)
            travel(
                scene, who, by, iter(cells[done:]), squares - done - MATERIALS[through][0], through
            )
        else:
            collide(
                scene,
                who,
                squares - done,
                None if walls else struck(scene.state, scene[who], shove.into),
                by,
            )
    drop = ground.space(board, was).floor - ground.space(board, scene[who]).floor
    if was.has("mounted"):
        _land(scene, who)
    if drop > 1 and not (was.sheet.fly or was.sheet.hover):
        fall(scene, who, drop)
    hiding.look_around(scene)


def collide(scene: Scene, who: Id, left: int, other: Fighter | None, by: Id | None) -> None:
    """With a creature, each takes the squares that were left; with an object, the mover takes 2 more."""
    if other and "object" not in other.sheet.role:
        harm.deal(
            scene, dict.fromkeys((who, other.id), harm.plain("collision", left)), by, "a collision"
        )
    else:
        terms = (Modifier("for the object", 2), Modifier("squares left", left))
        harm.deal(scene, {who: [harm.Part(terms)]}, by, "a collision")


def crash(scene: Scene, who: Id, material: Material, by: Id | None) -> None:
    squares, damage = MATERIALS[material]
    scene.emit(Acted(who, "crash", cause=f"{material}, which takes {counted(squares, 'square')}"))
    harm.deal(scene, {who: harm.plain(material, damage)}, by, "a collision")


def unseat(scene: Scene, who: Id) -> None:
    if scene[who].has("mounted"):
        _land(scene, who)


def _land(scene: Scene, who: Id) -> None:
    """A rider who is force moved is knocked off, and tests Might or Agility to see how they land."""
    harm.dismount(scene, who, "force moved")
    if scene[who].status not in GONE:
        if (
            power.tier(
                power.test(scene, who, power.best(scene[who], "might", "agility"), "to land")
            )
            == 1
        ):
            conditions.inflict(scene, who, Effect("prone"))
        harm.bleed(scene, who)


def fall(
    scene: Scene,
    who: Id,
    squares: int,
    *,
    liquid: bool = False,
    hurled: bool = False,
    onto: Id | None = None,
) -> None:
    faller = scene[who]
    scene.emit(Acted(who, "fall", cause=counted(squares, "square")))
    if faller.altitude:
        scene.emit(Moved(who, faller.cell, "rise"))
    height = squares - (0 if hurled else max(0, faller.sheet.agility)) - 4 * liquid
    if height < 2:
        return
    victims = [who, *([onto] if onto else [])]
    harm.deal(
        scene,
        dict.fromkeys(victims, harm.plain(f"for {height} squares", min(50, 2 * height))),
        None,
        "a fall",
    )
    for each in victims:
        if scene[each].status not in GONE and (
            each == who or faller.sheet.span > scene[each].sheet.might
        ):
            conditions.inflict(scene, each, Effect("prone"))


def come_down(scene: Scene, who: Id) -> None:
    """Whoever is aloft and does not hover falls when prone, and a flier at speed 0."""
    fighter = scene[who]
    grounded = fighter.has("prone") or (fighter.sheet.fly and not stats.speed(scene.state, fighter))
    if fighter.altitude and grounded and not fighter.sheet.hover and fighter.status not in GONE:
        fall(scene, who, fighter.altitude)
