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
# The last of the three is the Cyrillic letter.
_SIZE = re.compile(r"(\d+)[x×х](\d+)")


@frozen
class Map(Command):
    """Lay a map, such as 20x12, or resize it. `map none` takes it away."""

    verb = "map"
    topic = "The map"
    size: str
    hex: Annotated[bool, "Hexes in place of squares"] = False

    def decide(self, scene: Scene) -> None:
        if fold(self.size) == "none":
            ground.board_of(scene.state)  # Refuses if there is no map to take away.
            self._lay(scene, width=0, height=0)
            return
        size = _SIZE.fullmatch(fold(self.size))
        if not size:
            raise Refused(f"“{self.size}” is not a size. Give the width and the height: map 20x12")
        read_extent = fields.reader(Extent)
        self._lay(scene, width=read_extent(size[1]), height=read_extent(size[2]))

    def _lay(self, scene: Scene, width: int, height: int) -> None:
        """Give the map its size, and take off it whoever would be over the edge."""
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
            self._require_nobody_there(scene)
        scene.emit(Painted(self.kind, self.cells, self.level))

    def _require_nobody_there(self, scene: Scene) -> None:
        board = ground.board_of(scene.state)
        painted: set[Cell] = set()
        for patch in self.cells:
            painted.update(board.patch(patch))
        for each in ground.standing(scene.state):
            taken = painted & ground.cells_of(each)
            if taken:
                raise Refused(f"{cell_name(min(taken))} is taken by {each.name}.")


def place(scene: Scene, newcomers: list[Id], cells: list[Cell]) -> None:
    """Put one combatant in each cell, and gather any more around the last."""
    rules = scene.system.ground
    crowd = Crowd(scene)
    for who, cell in zip(newcomers, cells, strict=False):
        rules.require_room(scene, scene[who], cell, crowd.around(scene[who], cell))
        rules.put(scene, who, cell)
    gather(scene, newcomers[len(cells) :], cells[-1])


def gather(scene: Scene, newcomers: list[Id], near: Cell) -> None:
    """Put each combatant in the free cell that is nearest to the given one."""
    crowd = Crowd(scene)
    for who in newcomers:
        free_cell = crowd.nearest_free(scene[who], near)
        if not free_cell:
            raise Refused(f"There is no room for {scene[who].name} near {cell_name(near)}.")
        scene.system.ground.put(scene, who, free_cell)


@frozen
class Place(Command):
    """Put combatants on the map, freely. Several gather around one cell; a big one's cell is its
    top-left.
    """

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
        if self.altitude is not None:
            for who in targets:
                scene.emit(Moved(who, scene[who].cell, "rise", altitude=self.altitude))
        place(scene, targets, list(self.cells))


@frozen
class Unplace(Command):
    """Take combatants off the map. They stay in the fight, and go by flags."""

    verb = "unplace"
    topic = "The map"
    targets: Whom

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            ground.cell_of(scene[who])  # Refuses anyone who is not on the map.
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
        mover = scene.actor(None)
        rules = scene.system.ground
        if self.to is None:
            ground.board_of(scene.state)  # Having no map is the refusal that helps more.
            raise Incomplete("Say where to: move CELL")
        path, cost = rules.plan(scene, mover, self.to)
        rules.travel(scene, mover.id, path, "move", cost)


@frozen
class Slide(Command):
    """Force someone straight towards a cell, as far as the first thing in the way."""

    verb = "slide"
    topic = "The map"
    target: Who
    to: Spot

    def decide(self, scene: Scene) -> None:
        target = scene[self.target]
        rules = scene.system.ground
        grid = ground.board_of(scene.state).grid
        start = ground.cell_of(target)
        rules.require_room(scene, target, self.to)
        ray = paths.ray(grid, start, self.to)
        shove = rules.shove(scene.state, target, ray, grid.distance(start, self.to))
        rules.travel(scene, target.id, list(shove.path), "forced", len(shove.path) - 1)
        if shove.into:
            scene.emit(Reminded("collision", target.id, detail=cell_name(shove.into)))
