"""Damage, Stamina, dying and death, for single creatures and for squads."""

from collections.abc import Mapping, Sequence
from math import ceil

from fracas.rules.core import effects
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.dice import Dice, Modifier, total
from fracas.rules.core.events import (
    EffectBegan,
    EffectEnded,
    Harmed,
    Healed,
    PoolChanged,
    Reminded,
    StatusChanged,
)
from fracas.rules.core.mechanics import ground
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import GONE, Effect, Id, Pool
from fracas.rules.steel import conditions, squads, stats
from fracas.rules.steel.sheets import Fighter, Scene, State


@frozen
class Part:
    """Damage of one type, or untyped, as the terms that add up to it."""

    terms: tuple[Modifier, ...]
    type: str = ""


def plain(label: str, amount: int, type: str = "") -> list[Part]:
    return [Part((Modifier(label, amount),), type)]


def deal(
    scene: Scene,
    blows: Mapping[Id, Sequence[Part]],
    by: Id | None,
    cause: str,
    *,
    area: bool = False,
    raw: bool = False,
) -> None:
    """One source's damage to all its targets, so that a squad takes its members' together."""
    by_squad: dict[Id, dict[Id, Sequence[Part]]] = {}
    for who, parts in blows.items():
        if squad := squads.squad_of(scene.state, scene[who]):
            by_squad.setdefault(squad, {})[who] = parts
        else:
            _lose(scene, who, _workings(scene.state, scene[who], parts, raw), parts, by, cause)
    for hits in by_squad.values():
        _deal_to_squad(scene, hits, by, cause, area, raw)


def _workings(state: State, target: Fighter, parts: Sequence[Part], raw: bool) -> list[Modifier]:
    """Only the highest weakness and the highest immunity count, and those to all damage only on the first part."""
    immunity, weakness = ({}, {}) if raw else stats.defences(state, target)
    workings: list[Modifier] = []
    for number, part in enumerate(parts):
        types = [part.type, "damage"] if number == 0 else [part.type]
        amount = max(0, total(part.terms))
        more = max(weakness.get(each, 0) for each in types) if amount else 0
        less = min(amount + more, max(immunity.get(each, 0) for each in types))
        floor = Modifier("minimum", amount - total(part.terms))
        workings += [
            each
            for each in (
                *part.terms,
                floor,
                Modifier("weakness", more),
                Modifier("immunity", -less),
            )
            if each.value
        ]
    return workings


def _harmed(
    who: Id,
    workings: list[Modifier],
    left: dict[str, int],
    parts: Sequence[Part],
    by: Id | None,
    cause: str,
) -> Harmed:
    types = tuple(dict.fromkeys(part.type for part in parts if part.type))
    return Harmed(
        who,
        total(workings),
        left,
        by,
        cause,
        types,
        tuple(workings) if len(workings) > 1 or cause else (),
    )


def _lose(
    scene: Scene,
    who: Id,
    workings: list[Modifier],
    parts: Sequence[Part],
    by: Id | None,
    cause: str,
    *,
    direct: bool = False,
) -> None:
    pools, amount = scene[who].pools, total(workings)
    absorbed = 0 if direct else min(amount, pools["temporary"].now)
    left = {"temporary": pools["temporary"].now - absorbed} if absorbed else {}
    left["stamina"] = max(pools["stamina"].min, pools["stamina"].now - (amount - absorbed))
    scene.emit(_harmed(who, workings, left, parts, by, cause))
    if amount and scene[who].has("unconscious") and scene[who].status != "dead":
        die(scene, who, by)
    elif amount:
        take_stock(scene, who, by)


def take_stock(scene: Scene, who: Id, by: Id | None = None) -> None:
    fighter = scene[who]
    stamina = fighter.pools["stamina"]
    if fighter.status == "dead" or stamina.now > 0:
        return
    if stamina.now > stamina.min:
        if fighter.up:
            scene.emit(StatusChanged(who, "dying", by))
            scene.emit(EffectBegan(who, Effect("bleeding", origin=conditions.DYING)))
    elif by and scene.choose("spare", who, ("yes",) * ("object" not in fighter.sheet.role)):
        scene.emit(StatusChanged(who, "out", by))
        for name in ("unconscious", "prone"):
            scene.emit(EffectBegan(who, Effect(name)))
        leave(scene, who)
    else:
        die(scene, who, by)


def _deal_to_squad(
    scene: Scene,
    hits: Mapping[Id, Sequence[Part]],
    by: Id | None,
    cause: str,
    area: bool,
    raw: bool,
) -> None:
    """Damage spills over, unless it is an area's. Weakness and immunity come last, and once."""
    first = scene[next(iter(hits))]
    squad, each = squads.squad_of(scene.state, first), squads.stamina_each(scene.state, first)
    by_type: dict[str, list[Modifier]] = {}
    for who, parts in hits.items():
        for part in parts:
            terms = (
                [Modifier(f"to {scene[who].name}", total(part.terms))]
                if len(hits) > 1
                else list(part.terms)
            )
            by_type.setdefault(part.type, []).extend(terms)
        if area and (excess := sum(total(part.terms) for part in parts) - each) > 0:
            by_type[parts[0].type].append(Modifier("past a minion's Stamina", -excess))
    merged = [Part(tuple(terms), type) for type, terms in by_type.items()]
    workings, pool = _workings(scene.state, first, merged, raw), first.pools["stamina"]
    pool = pool.at(max(0, pool.now - total(workings)))
    scene.emit(_harmed(first.id, workings, {"stamina": pool.now}, merged, by, cause))
    squads.share(scene, squad, pool)
    thin_out(scene, first, list(hits), by)


def thin_out(scene: Scene, minion: Fighter, hit: list[Id], by: Id | None) -> None:
    """Those who were hit die first, and then the nearest."""
    state = scene.state
    alive = squads.living(state, squads.squad_of(state, minion))

    def nearness(other: Fighter) -> tuple[bool, int]:
        seen = ground.relative_position(state, minion, other)
        return other.id not in hit, seen.distance if seen else 0

    standing = ceil(scene[minion.id].pools["stamina"].now / squads.stamina_each(state, minion))
    for each in sorted(alive, key=nearness)[: max(0, len(alive) - standing)]:
        die(scene, each.id, by)


def die(scene: Scene, who: Id, by: Id | None = None) -> None:
    scene.emit(StatusChanged(who, "dead", by))
    was_ridden = bool(stats.riders_of(scene.state, scene[who]))
    for name in scene[who].conditions:
        effects.lift(scene, who, name)
    if was_ridden:
        scene.emit(EffectBegan(who, Effect("prone")))
    leave(scene, who)


def leave(scene: Scene, who: Id) -> None:
    """Whoever is out of the fight holds nobody, leads nobody and carries nobody."""
    for rider in stats.riders_of(scene.state, scene[who]):
        dismount(scene, rider.id, "its mount fell")
        scene.system.inflict(scene, rider.id, Effect("prone"), None)
    effects.lift_all(
        scene,
        lambda each: each.source == who and each.name in ("grabbed", "taunted"),
        "the source is gone",
    )
    if squad := squads.led_by(scene.state, who):
        squads.set_captain(scene, squad, None)
        scene.emit(Reminded("captain", who))


def dismount(scene: Scene, who: Id, cause: str) -> None:
    """Into the nearest free space."""
    mount = stats.mount_of(scene.state, scene[who])
    effects.lift(scene, who, "mounted", cause)
    if mount and mount.cell and scene[who].cell:
        free = scene.system.ground.free_cells(scene.state, scene[who], ground.cell_of(scene[who]))
        if cell := next((each for each in free if each not in ground.cells_of(mount)), None):
            scene.system.ground.put(scene, who, cell)


def bleed(scene: Scene, who: Id) -> None:
    fighter = scene[who]
    if fighter.has("bleeding") and fighter.status not in GONE:
        rolled = scene.roll(Roll("bleeding", Dice(1, 6), who)).total or 0
        terms = [Modifier("bleeding", rolled), Modifier("level", fighter.sheet.level)]
        if fighter.sheet.is_minion:
            deal(scene, {who: [Part(tuple(terms))]}, None, "bleeding", raw=True)
        else:
            _lose(
                scene,
                who,
                [each for each in terms if each.value],
                (),
                None,
                "bleeding",
                direct=scene.settings.bleeding_bypasses,
            )


def heal(scene: Scene, who: Id, amount: int, cause: str = "") -> None:
    if scene[who].sheet.is_minion:
        scene.forbid(f"{scene[who].name} is a minion, and minions are never healed.")
    stamina = scene[who].pools["stamina"]
    now = min(stamina.top, stamina.now + amount)
    scene.emit(Healed(who, now - stamina.now, {"stamina": now}, cause))
    if squad := squads.squad_of(scene.state, scene[who]):
        squads.share(scene, squad, stamina.at(now))
    else:
        revive(scene, who)


def revive(scene: Scene, who: Id) -> None:
    fighter = scene[who]
    if fighter.pools["stamina"].now > 0 and fighter.status in ("dying", "out", "dead"):
        scene.emit(StatusChanged(who, "up", cause="healed"))
        scene.emit(EffectEnded(who, "bleeding", conditions.DYING))
        effects.lift(scene, who, "unconscious")


def settle(scene: Scene, who: Id) -> None:
    fighter = scene[who]
    stamina = fighter.pools["stamina"]
    if squad := squads.squad_of(scene.state, fighter):
        squads.share(scene, squad, stamina)
        thin_out(scene, fighter, [who], None)
        return
    if fighter.sheet.hero and stamina.min != (floor := -(stamina.top // 2)):
        scene.emit(PoolChanged(who, "stamina", Pool(max(floor, stamina.now), stamina.max, floor)))
    revive(scene, who)
    if fighter.status != "out":
        take_stock(scene, who)


def spend_recovery(scene: Scene, who: Id, cause: str) -> None:
    """A monster has no Recoveries, but heals as much when it is granted one."""
    fighter = scene[who]
    recoveries = fighter.pools["recoveries"]
    if fighter.status == "dead":
        scene.forbid(f"{fighter.name} is dead, and past healing.")
    if fighter.sheet.hero and not recoveries.now:
        scene.forbid(f"{fighter.name} has no Recoveries left.")
    scene.fill(who, "recoveries", max(0, recoveries.now - 1), cause)
    heal(scene, who, stats.recovery_value(fighter), "a Recovery")
