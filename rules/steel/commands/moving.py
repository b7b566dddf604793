"""Moving, mounts, and being moved. (Heroes: Space and movement; The seven modifiers.)"""

from typing import Annotated, ClassVar, Literal

from fracas.rules.core.basics.errors import Incomplete, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.commands import mapping
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.events import Acted, Moved
from fracas.rules.core.fields import Small
from fracas.rules.core.geometry import paths
from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.language.declaring import Command, Syntax
from fracas.rules.core.language.lookups import By, Spot, Who, Whom
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Effect, Id
from fracas.rules.steel import actions, forced, grants, movement, stats
from fracas.rules.steel.commands.common import whoever_acts
from fracas.rules.steel.forced import Material
from fracas.rules.steel.results import Forced
from fracas.rules.steel.sheets import Scene

To = Annotated[Spot | None, Syntax.BARE]
_RIDDEN = CountMark("ridden", "round")


@frozen
class Move(mapping.Move):
    """Advance up to your speed; the rest can follow later in the turn. Each opportunity attack is
    offered.
    """

    key = "v"
    topic = "Movement"
    rolls = True
    granted: Annotated[bool, "It costs no action"] = False
    squares: Annotated[Small | None, "How far a move that an ability grants may go"] = None
    by: Annotated[Who | None, "Another minion of the squad, or someone who is granted a move"] = (
        None
    )

    def decide(self, scene: Scene) -> None:
        who = scene.actor(self.by).id
        if self.granted or self.squares is not None:
            grants.use_up(scene, who, grants.WALKS, str(self.squares))
        if self.squares is None:
            movement.advance(scene, who, self.to, granted=self.granted)
        else:
            movement.walk_granted(scene, who, self.to, self.squares)


@frozen
class Shift(Command):
    """Disengage: a move action to shift. With squares=, it is a shift that an ability grants."""

    verb = "shift"
    in_triggers = True
    topic = "Movement"
    to: To = None
    squares: Small | None = None
    by: By = None

    def decide(self, scene: Scene) -> None:
        who = scene.actor(self.by).id
        scene.system.budget.spend(scene, who, "move" if self.squares is None else "trait")
        if self.squares is not None:
            grants.use_up(scene, who, ["shift"], str(self.squares))
        squares = scene[who].sheet.disengage if self.squares is None else self.squares
        movement.shift(scene, who, self.to, squares)


@frozen
class Ride(Command):
    """A move action: your mount moves its speed, or shifts 1. Once a round, for the rider and for
    the mount.
    """

    verb = "ride"
    topic = "Movement"
    rolls = True
    to: To = None
    shift: Annotated[bool, "The mount Disengages, as a free triggered action"] = False
    by: By = None

    def decide(self, scene: Scene) -> None:
        rider = scene.actor(self.by)
        mount = stats.mount_of(scene.state, rider)
        if mount is None:
            raise Refused(f"{rider.name} is not mounted. `mount` climbs on.")
        for each in (rider, mount):
            _RIDDEN.use(scene, each.id, 1, f"{each.name} has already had a Ride this round.")
        scene.system.budget.spend(scene, rider.id, "move")
        scene.emit(Acted(rider.id, "ride", mount.id))
        if self.shift:
            scene.system.budget.spend(scene, mount.id, "free triggered")
            movement.shift(scene, mount.id, self.to, 1)
            actions.exert(scene, mount.id, "free triggered")
        else:
            movement.advance(scene, mount.id, self.to, granted=True)


@frozen
class Mount(Command):
    """Climb freely onto a willing, larger creature that has the Mount role, and take a square of
    its space.
    """

    verb = "mount"
    topic = "Movement"
    rider: Who
    steed: Who
    seat: To = None

    def decide(self, scene: Scene) -> None:
        rider = scene[self.rider]
        mount = scene[self.steed]
        if rider.id == mount.id or mount.has("mounted") or stats.riders_of(scene.state, rider):
            raise Refused("A mount rides nobody, and a rider carries nobody.")
        if "mount" not in mount.sheet.role:
            scene.forbid(f"{mount.name} does not have the Mount role.")
        if mount.sheet.bulk <= rider.sheet.bulk:
            scene.forbid(
                f"{mount.name}, of size {mount.sheet.size}, is no larger than {rider.name}."
            )
        if mount.side != rider.side or not stats.can_act(mount):
            scene.forbid(f"{mount.name} is not willing.")
        if rider.has("grabbed") or rider.has("restrained") or not stats.can_act(rider):
            scene.forbid(f"{rider.name} cannot move, and so cannot climb on.")
        if scene.state.round:
            ground.require_within(scene, rider, mount, 1, "a rider")
        seat = movement.seat_for(scene, rider, mount, self.seat)
        mounted = Effect("mounted", source=mount.id)
        scene.system.condition_rules.impose(scene, rider.id, mounted, cause=f"on {mount.name}")
        if seat:
            scene.system.ground.put(scene, rider.id, seat)
        if seat and rider.altitude != mount.altitude:
            scene.emit(Moved(rider.id, scene[rider.id].cell, "rise", altitude=mount.altitude))


@frozen
class Dismount(Command):
    """Get off, into the nearest free space or the one that you name."""

    verb = "dismount"
    topic = "Movement"
    rider: Who
    to: To = None

    def decide(self, scene: Scene) -> None:
        movement.get_off(scene, self.rider, self.to)


@frozen
class Teleport(Command):
    """Teleport, which ends Grabbed and Restrained, and parts a rider from a mount."""

    verb = "teleport"
    in_triggers = True
    topic = "Movement"
    target: Who
    to: To = None
    squares: Annotated[Small | None, "How far a teleport that an ability grants may go"] = None

    def decide(self, scene: Scene) -> None:
        if self.squares is not None:
            self._require_within(scene, self.squares)
            grants.use_up(scene, self.target, ["teleport"], str(self.squares))
        movement.teleport(scene, self.target, self.to)

    def _require_within(self, scene: Scene, squares: int) -> None:
        if self.to:
            start = ground.cell_of(scene[self.target])
            distance = ground.board_of(scene.state).grid.distance(start, self.to)
            if distance > squares:
                scene.forbid(f"That is {distance} squares, and the teleport goes {squares}.")


@frozen
class Push(Command):
    """Push straight away from whoever is active, less stability, up to a collision."""

    verb = "push"
    in_triggers = True
    topic = "Movement"
    rolls = True
    way: ClassVar[Literal["push", "pull"]] = "push"
    targets: Whom
    distance: Small
    through: Annotated[Material | None, "What a wall in the way is made of"] = None
    vertical: bool = False
    by: By = None

    def decide(self, scene: Scene) -> None:
        move = Forced(self.way, self.distance, self.vertical)
        mover = whoever_acts(scene, self.by)
        for who in each_once(self.targets):
            forced.force(scene, who, mover, move, self.through)


@frozen
class Pull(Push):
    """Pull straight towards whoever is active, less stability."""

    verb = "pull"
    way = "pull"


@frozen
class Slide(Command):
    """Slide straight towards a cell, up to a collision. With a number in place of the cell, it
    tells how far the target goes, less stability.
    """

    verb = "slide"
    in_triggers = True
    topic = "Movement"
    rolls = True
    target: Whom
    to: To = None
    distance: Annotated[Small | None, Syntax.BARE] = None
    vertical: bool = False
    by: By = None

    def decide(self, scene: Scene) -> None:
        mover = whoever_acts(scene, self.by)
        for who in each_once(self.target):
            if self.to:
                _slide_towards(scene, who, mover, self.to)
            elif self.distance is not None:
                forced.force(scene, who, mover, Forced("slide", self.distance, self.vertical))
            else:
                raise Incomplete("Say where to, or how far: slide WHO CELL, or slide WHO 2.")


def _slide_towards(scene: Scene, who: Id, mover: Id | None, to: Cell) -> None:
    grid = ground.board_of(scene.state).grid
    start = ground.cell_of(scene[who])
    if not forced.resists(scene, who, mover):
        forced.travel(scene, who, mover, paths.ray(grid, start, to), grid.distance(start, to))


@frozen
class Collide(Command):
    """Without a map: forced movement ends in an object, or into= a creature, with so many squares
    left.
    """

    verb = "collide"
    topic = "Movement"
    target: Who
    left: Small
    into: Who | None = None
    through: Annotated[Material | None, "What the object is made of, if it can break"] = None

    def decide(self, scene: Scene) -> None:
        if self.through and self.left >= forced.MATERIALS[self.through].squares:
            forced.crash(scene, self.target, self.through, scene.state.active)
        else:
            other = scene[self.into] if self.into else None
            forced.collide(scene, self.target, self.left, other, scene.state.active)


@frozen
class Fall(Command):
    """Fall so many squares: 2 damage for each, less Agility, and prone."""

    verb = "fall"
    in_triggers = True
    topic = "Movement"
    targets: Whom
    height: Small
    liquid: Annotated[bool, "Into liquid, which takes 4 off"] = False
    hurled: Annotated[bool, "Forced downward, so Agility does not help"] = False
    onto: Annotated[Who | None, "Whom it lands on"] = None

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            forced.fall(
                scene, who, self.height, liquid=self.liquid, hurled=self.hurled, onto=self.onto
            )
