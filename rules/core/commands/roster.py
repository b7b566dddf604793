"""Adding, changing and removing combatants."""

from collections.abc import Container, Mapping
from typing import Annotated, Any

from attrs import Factory, evolve

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField, Incomplete, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import advice, fold, likely_slip_for
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.commands.mapping import gather, place
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.events import (
    PoolChanged,
    Relabelled,
    Removed,
    Rescheduled,
    Restatted,
    StatusChanged,
)
from fracas.rules.core.fields import Name
from fracas.rules.core.geometry.cells import cell_name, cell_named
from fracas.rules.core.language.declaring import Command, Fields, Syntax
from fracas.rules.core.language.lookups import (
    Context,
    Count,
    Expected,
    FromLibrary,
    Side,
    Spot,
    Whom,
)
from fracas.rules.core.mechanics.ground import board_of
from fracas.rules.core.mechanics.roster import bring_in_waves, enlist
from fracas.rules.core.state import Id, Pool, StatBlock, Status
from fracas.rules.core.system import System

# What belongs to a combatant in this fight, not to its stat block.
LABELS = {"name": Name, "side": Side, "hidden": bool, "alias": str, "group": str, "note": str}
BY_HAND = "set by hand"


def _known_fields(typed: Mapping[str, str], known: Mapping[str, Any]) -> dict[str, str]:
    """Return the typed fields under their proper spelling, refusing any that is not known."""
    for name in typed:
        if fields.key(name) not in known:
            raise BadField(f"There is no field called “{name}”.{advice(name, known)}")
    return {fields.key(name): text for name, text in typed.items()}


def _pop_fields(typed: dict[str, str], names: Container[str]) -> dict[str, str]:
    """Remove the named fields from `typed`, and return them."""
    return {name: typed.pop(name) for name in list(typed) if name in names}


class Enlisting(Command):
    """A command that brings newcomers into the fight."""

    __slots__ = ()
    topic = "Roster"

    @classmethod
    def open_fields(cls, context: Context) -> Mapping[str, Any]:
        known: dict[str, Any] = {**context.system.sheet_fields(), **LABELS, "round": int}
        if context.state.board:
            known["at"] = Spot
        return known

    def _stats_and_labels(self, system: System, typed: Mapping[str, str]) -> dict[str, str]:
        """Return the typed fields, refusing any that a newcomer does not take."""
        return _known_fields(typed, {**system.sheet_fields(), **LABELS, "at": str, "round": int})

    def enlist(self, scene: Scene, sheet: StatBlock, count: int, typed: Mapping[str, str]) -> None:
        """Bring in `count` of a stat block, with the typed stats, labels, cells and round.

        Whoever a trigger brings in is on its owner's side and stands beside it, unless it says not.
        """
        stats = self._stats_and_labels(scene.system, typed)
        labels = _pop_fields(stats, LABELS)
        cells = [cell_named(name) for name in stats.pop("at", "").split(",") if name]
        if labels.get("side") == "":
            raise BadField("A side needs a name.", ("side",))
        arrives = fields.reader(fields.Amount)(stats.pop("round", 0))
        comes_later = arrives > scene.state.round
        if comes_later:
            labels["arrives"] = str(arrives)
            labels["cell"] = cell_name(board_of(scene.state).require(cells[0])) if cells else "none"
        summoner = scene[scene.firing.owner] if scene.firing and scene.firing.owner else None
        if summoner:
            labels.setdefault("side", summoner.side)
        newcomers = enlist(scene, scene.system.revise(sheet, stats), count, labels)
        if comes_later:
            return
        if cells:
            place(scene, newcomers, cells)
        elif summoner and summoner.cell:
            gather(scene, newcomers, cell_named(summoner.cell))


@frozen
class Add(Enlisting):
    """Add from the library. For someone new, type :foe or :hero."""

    verb = "add"
    key = "n"
    in_triggers = True
    stat_block: Annotated[StatBlock, FromLibrary("foe", "hero")]
    count: Annotated[Count, Syntax.BARE] = 1
    typed: Fields = Factory(dict)

    def check(self, system: System) -> None:
        self._stats_and_labels(system, self.typed)

    def decide(self, scene: Scene) -> None:
        self.enlist(scene, self.stat_block, self.count, self.typed)


@frozen
class Hero(Enlisting):
    """Make a hero on the spot. A field left out is 0, or its default."""

    verb = "hero"
    name: Name
    typed: Fields = Factory(dict)

    def decide(self, scene: Scene) -> None:
        self.enlist(scene, scene.system.sheet(name=self.name, hero=True), 1, self.typed)


@frozen
class Foe(Enlisting):
    """Make a foe on the spot. A field left out is 0, or its default."""

    verb = "foe"
    name: Name
    count: Annotated[Count, Syntax.BARE] = 1
    typed: Fields = Factory(dict)

    def decide(self, scene: Scene) -> None:
        self.enlist(scene, scene.system.sheet(name=self.name), self.count, self.typed)


def equip(scene: Scene, who: Id, piece: Any, gist: str = "") -> None:
    """Add a weapon or the like to a stat block, in place of any of the same name."""
    sheet = scene[who].sheet
    field = next(part.field for part in scene.system.parts.values() if isinstance(piece, part.kind))
    pieces = {fold(each.name): each for each in (*getattr(sheet, field), piece)}
    equipped = evolve(sheet, **{field: tuple(pieces.values())})
    change = f"gains {piece.name} {gist}".strip()
    scene.emit(Restatted(who, equipped, (change,)))


@frozen
class Give(Command):
    """Give a weapon or an ability from the library."""

    verb = "give"
    topic = "Roster"
    targets: Whom
    piece: Annotated[object, FromLibrary("weapon", "ability")]

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            equip(scene, who, self.piece)


@frozen
class Set(Command):
    """Set anything by hand: a pool, its maximum (NAME.max=), a stat, hidden or an alias.

    For someone who has yet to arrive, set the round.
    """

    verb = "set"
    key = "="
    topic = "Roster"
    in_triggers = True
    targets: Expected
    typed: Fields = Factory(dict)

    @classmethod
    def open_fields(cls, context: Context) -> Mapping[str, Any]:
        pools: list[str] = []
        for combatant in context.state.combatants.values():
            pools.extend(combatant.pools)
        known = _settable(context.system.sheet_fields(), pools)
        if context.state.waves:
            known["round"] = int
        return known

    def check(self, system: System) -> None:
        # Only the fight can tell which pools there are, so nothing but a near miss is refused.
        known = _settable(system.sheet_fields(), [*system.health_pools, *system.lasting])
        for name in self.typed:
            meant = likely_slip_for(fields.key(name), known, 0.8)
            if meant:
                raise BadField(f"There is no field called “{name}”. Did you mean {meant}?")

    def decide(self, scene: Scene) -> None:
        if not self.typed:
            raise Incomplete("Say what to set: set WHO FIELD=VALUE")
        for who in each_once(self.targets):
            if who in scene.state.combatants:
                self._set_fields(scene, who)
            else:
                self._reschedule(scene, who)
        bring_in_waves(scene)

    def _reschedule(self, scene: Scene, who: Id) -> None:
        typed = {fields.key(name): text for name, text in self.typed.items()}
        if typed.keys() != {"round"}:
            raise Refused(f"{scene[who].name} has yet to arrive, so only its round can be set.")
        scene.emit(Rescheduled(who, fields.reader(fields.Positive)(typed["round"])))

    def _set_fields(self, scene: Scene, who: Id) -> None:
        pools = scene[who].pools
        stats = _known_fields(self.typed, _settable(scene.system.sheet_fields(), list(pools)))
        labels = _pop_fields(stats, LABELS)
        status = stats.pop("status", None)
        maximums = _pop_fields(stats, [f"{name}.max" for name in pools])
        levels = _pop_fields(stats, pools)
        _relabel(scene, who, labels)
        restat(scene, who, stats)
        for name in pools:
            _set_pool(scene, who, name, level=levels.get(name), top=maximums.get(f"{name}.max"))
        if status is not None:
            _set_status(scene, who, fields.reader(Status)(status))
        elif scene[who].pools != pools:
            scene.system.settle(scene, who)


def _settable(stats: Mapping[str, Any], pools: list[str]) -> dict[str, Any]:
    """Return the fields that `set` takes, with their annotations."""
    levels = {}
    for name in pools:
        levels[name] = int
        levels[f"{name}.max"] = int
    # The pools come twice: to be listed first, and to win over a stat of the same name.
    return {**levels, "status": Status, **LABELS, **stats, **levels}


def _relabel(scene: Scene, who: Id, labels: Mapping[str, str]) -> None:
    if not labels:
        return
    relabelled = fields.revise(scene[who], labels)
    others = [each for each in scene.state.combatants.values() if each.id != who]
    if any(fold(each.name) == fold(relabelled.name) for each in others):
        raise Refused(f"Someone is already called {relabelled.name}.")
    if not relabelled.side:
        raise BadField("A side needs a name.", ("side",))
    scene.emit(Relabelled(who, {name: getattr(relabelled, name) for name in labels}))


def restat(scene: Scene, who: Id, stats: Mapping[str, object]) -> None:
    """Change fields of a stat block, and the pools that follow from them."""
    if not stats:
        return
    system = scene.system
    old_sheet = scene[who].sheet
    new_sheet = system.revise(old_sheet, stats)
    new_pools = system.pools(new_sheet, scene.settings)
    lost = scene[who].pools.keys() - new_pools.keys()
    if lost:
        raise Refused(
            f"{scene[who].name} would lose its {min(lost)}. "
            "Remove it, and add the new kind of creature."
        )
    changes = tuple(f"{name} is now {text}" for name, text in stats.items())
    scene.emit(Restatted(who, new_sheet, changes))
    old_pools = system.pools(old_sheet, scene.settings)
    for name, pool in new_pools.items():
        if name not in scene[who].pools:
            scene.emit(PoolChanged(who, name, pool, BY_HAND))
        elif name in old_pools and pool != old_pools[name]:
            scene.emit(PoolChanged(who, name, _resized(scene[who].pools[name], pool), BY_HAND))
    system.restatted(scene, who)


def _resized(held: Pool, fresh: Pool) -> Pool:
    """Return a held pool with the limits of a fresh one.

    A pool that drains keeps what it has lost. One that fills up keeps what it has.
    """
    now = held.now
    if fresh.max and fresh.now:
        now += fresh.top - held.top
    return fresh.at(max(fresh.min, min(now, fresh.top)))


def _set_pool(scene: Scene, who: Id, name: str, level: str | None, top: str | None) -> None:
    """Set a pool's level, its maximum or both, from the typed text."""
    if level is None and top is None:
        return
    pool = scene[who].pools[name]
    try:
        most = pool.max if top is None else fields.reader(fields.Amount)(top)
        now = fields.read(int, level) if level is not None else min(pool.now, most or 0)
    except BadField as bad:
        raise bad.within(name) from None
    if now < pool.min:
        raise Refused(f"{name} cannot go below {pool.min}.")
    if most is not None and now > most:
        scene.forbid(
            f"{scene[who].name}'s {name} goes up to {most}. Raise it with {name}.max={now}."
        )
        most = now
    scene.emit(PoolChanged(who, name, Pool(now, most, pool.min), BY_HAND))


def _set_status(scene: Scene, who: Id, status: Status) -> None:
    scene.emit(StatusChanged(who, status, cause=BY_HAND))
    if status != "up":
        scene.system.departed(scene, who)


@frozen
class Remove(Command):
    """Take someone out of the fight altogether, or call off someone who has yet to arrive."""

    verb = "remove"
    topic = "Roster"
    targets: Expected

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            if who == scene.state.active:
                scene.system.order.end(scene)
            was_here = who in scene.state.combatants
            scene.emit(Removed(who))
            if was_here:
                scene.system.departed(scene, who)
