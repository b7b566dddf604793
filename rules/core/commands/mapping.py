"""Laying the map, painting it, and putting combatants on it."""

import re
from typing import Annotated

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Incomplete, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.events import Mapped, Moved, Painted, Reminded
from fracas.rules.core.fields import Between
from fracas.rules.core.geometry import paths
from fracas.rules.core.geometry.board import Extent, Terrain
from fracas.rules.core.geometry.cells import Cell, cell_name
from fracas.rules.core.language.declaring import Command, Syntax
from fracas.rules.core.language.lookups import Patch, Spot, Who, Whom
from fracas.rules.core.mechanics import ground
from fracas.rules.core.mechanics.placing import Crowd
from fracas.rules.core.state import Id

Level = Annotated[int, Between(0, 100)]


@frozen
class Map(Command):
    """Lay a map, such as 20x12, or resize it. `map none` takes it away."""

    verb = "map"
    topic = "The map"
    size: str
    hex: Annotated[bool, "Hexes in place of squares"] = False

    def decide(self, scene: Scene) -> None:
        if fold(self.size) == "none":
            ground.board_of(scene.state)
            width = height = 0
        elif found := re.fullmatch(r"(\d+)[x×х](\d+)", fold(self.size)):
            width, height = map(fields.reader(Extent), found.groups())
        else:
            raise Refused(f"“{self.size}” is not a size. Give the width and the height: map 20x12")
        for each in scene.state.combatants.values():
            if each.cell and any(x >= width or y >= height for x, y in ground.cells_of(each)):
                scene.system.ground.put(scene, each.id, None)
        scene.emit(Mapped(width, height, self.hex))


@frozen
class Paint(Command):
    """Paint terrain on cells, or on rectangles such as b2:b10. `open` clears it."""

    verb = "terrain"
    key = "T"
    topic = "The map"
    repeats = True
    kind: Terrain
    cells: tuple[Patch, ...]
    level: Annotated[Annotated[int, Between(1, 100)], "How high the high ground is"] = 1

    def decide(self, scene: Scene) -> None:
        if self.kind == "wall":
            solid = {
                cell for patch in self.cells for cell in ground.board_of(scene.state).patch(patch)
            }
            for each in ground.standing(scene.state):
                if buried := solid & ground.cells_of(each):
                    raise Refused(f"{cell_name(min(buried))} is taken by {each.name}.")
        scene.emit(Painted(self.kind, self.cells, self.level))


def place(scene: Scene, newcomers: list[Id], cells: list[Cell]) -> None:
    """Puts one combatant in each cell, and gathers any more around the last."""
    terrain = scene.system.ground
    crowd = Crowd(scene)
    for number, who in enumerate(newcomers):
        mover = scene[who]
        if number < len(cells):
            terrain.require_room(scene, mover, cells[number], crowd.around(mover, cells[number]))
            terrain.put(scene, who, cells[number])
        elif cell := crowd.nearest_free(mover, cells[-1]):
            terrain.put(scene, who, cell)
        else:
            raise Refused(f"There is no room for {mover.name} near {cell_name(cells[-1])}.")


@frozen
class Place(Command):
    """Put combatants on the map, freely. Several gather around one cell; a big one's cell is its top-left."""

    verb = "place"
    key = "P"
    topic = "The map"
    targets: Whom
    cells: tuple[Spot, ...]
    altitude: Annotated[Level | None, "How far above the ground"] = None

    def decide(self, scene: Scene) -> None:
        targets = each_once(self.targets)
        if len(self.cells) > len(targets):
            raise Refused("There are more cells than combatants.")
        for who in targets if self.altitude is not None else ():
            scene.emit(Moved(who, scene[who].cell, "rise", altitude=self.altitude or 0))
        place(scene, targets, list(self.cells))


@frozen
class Unplace(Command):
    """Take combatants off the map. They stay in the fight, and go by flags."""

    verb = "unplace"
    topic = "The map"
    targets: Whom

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            ground.cell_of(scene[who])
            scene.system.ground.put(scene, who, None)


@frozen
class Move(Command):
    """Move whoever is active, by the cheapest path. The arrow keys choose the cell."""

    verb = "move"
    key = "V"
    topic = "The map"
    walks = True
    to: Annotated[Spot | None, Syntax.BARE] = None

    def decide(self, scene: Scene) -> None:
        mover, terrain = scene.actor(None), scene.system.ground
        if self.to is None:
            ground.board_of(scene.state)
            raise Incomplete("Say where to: move CELL")
        path, cost = terrain.plan(scene, mover, self.to)
        terrain.travel(scene, mover.id, path, "move", cost)


@frozen
class Slide(Command):
    """Force someone straight towards a cell, as far as the first thing in the way."""

    verb = "slide"
    topic = "The map"
    target: Who
    to: Spot

    def decide(self, scene: Scene) -> None:
        target, terrain, board = (
            scene[self.target],
            scene.system.ground,
            ground.board_of(scene.state),
        )
        start = ground.cell_of(target)
        terrain.require_room(scene, target, self.to)
        shove = terrain.shove(
            scene.state,
            target,
            paths.ray(board.grid, start, self.to),
            board.grid.distance(start, self.to),
        )
        terrain.travel(scene, target.id, list(shove.path), "forced", len(shove.path) - 1)
        if shove.into:
            scene.emit(Reminded("collision", target.id, detail=cell_name(shove.into)))
