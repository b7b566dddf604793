"""Adding, changing and removing combatants."""

from collections.abc import Mapping
from typing import Annotated, Any

from attrs import Factory, evolve

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField, Incomplete, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import advice, fold
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.commands.mapping import place
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.events import PoolChanged, Relabelled, Removed, Restatted, StatusChanged
from fracas.rules.core.fields import Name
from fracas.rules.core.geometry.cells import cell_name, cell_named
from fracas.rules.core.language.declaring import Command, Fields, Syntax
from fracas.rules.core.language.lookups import Context, Count, FromLibrary, Side, Spot, Whom
from fracas.rules.core.mechanics.ground import board_of
from fracas.rules.core.mechanics.roster import enlist
from fracas.rules.core.state import Id, Pool, StatBlock, Status

# What belongs to a combatant in this fight, not to its stat block.
LABELS = {"name": Name, "side": Side, "hidden": bool, "alias": str, "group": str, "note": str}
BY_HAND = "set by hand"


def _sorted_out(typed: Mapping[str, str], known: Mapping[str, Any]) -> dict[str, str]:
    """Typed fields under their own spelling, or a refusal that names the nearest."""
    for name in typed:
        if fields.key(name) not in known:
            raise BadField(f"There is no field called “{name}”.{advice(name, known)}")
    return {fields.key(name): text for name, text in typed.items()}


def _taken(typed: dict[str, str], names: Mapping[str, Any]) -> dict[str, str]:
    return {name: typed.pop(name) for name in list(typed) if name in names}


class Enlisting(Command):
    __slots__ = ()
    topic = "Roster"

    @classmethod
    def open_fields(cls, context: Context) -> Mapping[str, Any]:
        return {
            **context.system.sheet_fields(),
            **LABELS,
            "round": int,
            **({"at": Spot} if context.state.board else {}),
        }

    def enlist(self, scene: Scene, sheet: StatBlock, count: int, typed: Mapping[str, str]) -> None:
        stats = _sorted_out(
            typed, {**scene.system.sheet_fields(), **LABELS, "at": str, "round": int}
        )
        labels, cells = (
            _taken(stats, LABELS),
            [cell_named(name) for name in stats.pop("at", "").split(",") if name],
        )
        if not labels.get("side", "given"):
            raise BadField("A side needs a name.", ("side",))
        if (arrives := fields.reader(fields.Amount)(stats.pop("round", 0))) > scene.state.round:
            cell = cell_name(board_of(scene.state).require(cells[0])) if cells else "none"
            labels, cells = {**labels, "arrives": str(arrives), "cell": cell}, []
        newcomers = enlist(scene, scene.system.revise(sheet, stats), count, labels)
        if cells:
            place(scene, newcomers, cells)


@frozen
class Add(Enlisting):
    """Add from the library. For someone new, type :foe or :hero."""

    verb = "add"
    key = "n"
    stat_block: Annotated[StatBlock, FromLibrary("foe", "hero")]
    count: Annotated[Count, Syntax.BARE] = 1
    typed: Fields = Factory(dict)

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
    """Adds a weapon, an ability or the like to a stat block, in place of any of the same name."""
    sheet = scene[who].sheet
    field = next(part.field for part in scene.system.parts.values() if isinstance(piece, part.kind))
    pieces = {fold(each.name): each for each in (*getattr(sheet, field), piece)}
    scene.emit(
        Restatted(
            who,
            evolve(sheet, **{field: tuple(pieces.values())}),
            (f"gains {piece.name} {gist}".strip(),),
        )
    )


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
    """Set anything by hand: a pool, its maximum (NAME.max=), a stat, hidden, or an alias as a cover name."""

    verb = "set"
    key = "="
    topic = "Roster"
    targets: Whom
    typed: Fields = Factory(dict)

    @classmethod
    def open_fields(cls, context: Context) -> Mapping[str, Any]:
        pools = [name for each in context.state.combatants.values() for name in each.pools]
        return _settable(context.system.sheet_fields(), pools)

    def decide(self, scene: Scene) -> None:
        if not self.typed:
            raise Incomplete("Say what to set: set WHO FIELD=VALUE")
        for who in each_once(self.targets):
            pools = scene[who].pools
            stats = _sorted_out(self.typed, _settable(scene.system.sheet_fields(), list(pools)))
            labels, status = _taken(stats, LABELS), stats.pop("status", None)
            tops, levels = (
                _taken(stats, {f"{name}.max": int for name in pools}),
                _taken(stats, pools),
            )
            _relabel(scene, who, labels)
            restat(scene, who, stats)
            for name in pools:
                _refill(scene, who, name, levels.get(name), tops.get(f"{name}.max"))
            if status is not None:
                _set_status(scene, who, fields.reader(Status)(status))
            elif scene[who].pools != pools:
                scene.system.settle(scene, who)


def _settable(stats: Mapping[str, Any], pools: list[str]) -> dict[str, Any]:
    levels = {key: int for name in pools for key in (name, f"{name}.max")}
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
    """Changes fields of a stat block, and the pools that follow from them."""
    if not stats:
        return
    system, old = scene.system, scene[who].sheet
    new = system.revise(old, stats)
    if lost := scene[who].pools.keys() - system.pools(new, scene.settings).keys():
        raise Refused(
            f"{scene[who].name} would lose its {min(lost)}. Remove it, and add the new kind of creature."
        )
    scene.emit(Restatted(who, new, tuple(f"{name} is now {text}" for name, text in stats.items())))
    was = system.pools(old, scene.settings)
    for name, pool in system.pools(new, scene.settings).items():
        if name not in scene[who].pools:
            scene.emit(PoolChanged(who, name, pool, BY_HAND))
        elif name in was and pool != was[name]:
            held = scene[who].pools[name]
            # A pool that fills up keeps what it has; one that drains keeps what it has lost.
            now = held.now + pool.top - held.top if pool.max and pool.now else held.now
            scene.emit(PoolChanged(who, name, pool.at(max(pool.min, min(now, pool.top))), BY_HAND))
    system.restatted(scene, who)


def _refill(scene: Scene, who: Id, name: str, level: str | None, top: str | None) -> None:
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
    """Take someone out of the fight altogether."""

    verb = "remove"
    topic = "Roster"
    targets: Whom

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            if who == scene.state.active:
                scene.system.order.end(scene)
            scene.emit(Removed(who))
            scene.system.departed(scene, who)
