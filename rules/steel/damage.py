"""Damage on its way to `Harm.deal`: its types, weakness and immunity, and a squad's share of it."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.dice import Dice, Modifier, total
from fracas.rules.core.mechanics.harm import Blow
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import GONE, Id
from fracas.rules.steel import squads
from fracas.rules.steel.sheets import Scene


@frozen
class TypedDamage:
    """Damage of one type, or untyped, as the terms that add up to it."""

    terms: tuple[Modifier, ...]
    type: str = ""


@frozen
class SteelBlow(Blow):
    """A blow with its damage kept apart by type.

    A squad takes one blow for all its `minions_hit`. A `direct` blow passes temporary Stamina by.
    """

    by_type: tuple[TypedDamage, ...] = ()
    minions_hit: tuple[Id, ...] = ()
    direct: bool = False


def flat(label: str, amount: int, type: str = "") -> list[TypedDamage]:
    """Return damage that is one labelled number."""
    return [TypedDamage((Modifier(label, amount),), type)]


def workings(
    damages: Sequence[TypedDamage], immunity: Mapping[str, int], weakness: Mapping[str, int]
) -> list[Modifier]:
    """Return the damage's terms, plus the highest weakness and less the highest immunity.

    We resolve each type apart, count a defence against all damage only on the first, and add no
    weakness to 0 damage. (Heroes: Damage and Stamina.)
    """
    terms: list[Modifier] = []
    for number, damage in enumerate(damages):
        types = [damage.type, "damage"] if number == 0 else [damage.type]
        amount = max(0, total(damage.terms))
        added = max(weakness.get(each, 0) for each in types) if amount else 0
        ignored = max(immunity.get(each, 0) for each in types)
        terms += damage.terms
        terms.append(Modifier("minimum", amount - total(damage.terms)))
        terms.append(Modifier("weakness", added))
        terms.append(Modifier("immunity", -min(amount + added, ignored)))
    return [each for each in terms if each.value]


def deal(
    scene: Scene,
    hits: Mapping[Id, Sequence[TypedDamage]],
    *,
    cause: str,
    by: Id | None = None,
    area: bool = False,
    raw: bool = False,
) -> None:
    """Deal one source's damage to all its targets. A squad takes its minions' as one blow."""
    by_squad: dict[squads.Squad, dict[Id, Sequence[TypedDamage]]] = {}
    for who, damages in hits.items():
        squad = squads.squad_of(scene.state, scene[who])
        if squad:
            by_squad.setdefault(squad, {})[who] = damages
        else:
            scene.system.harm.deal(scene, who, _blow(damages, by, cause, raw=raw))
    for squad_hits in by_squad.values():
        minions = tuple(squad_hits)
        blow = _blow(_pooled(scene, squad_hits, area=area), by, cause, raw=raw)
        scene.system.harm.deal(scene, minions[0], evolve(blow, minions_hit=minions))


def bleed(scene: Scene, who: Id) -> None:
    """Take 1d6 + level Stamina from whoever is bleeding. (Heroes: Conditions and durations.)"""
    fighter = scene[who]
    if not fighter.has("bleeding") or fighter.status in GONE:
        return
    rolled = scene.roll(Roll("bleeding", Dice(1, 6), who)).total or 0
    loss = TypedDamage((Modifier("bleeding", rolled), Modifier("level", fighter.sheet.level)))
    blow = _blow([loss], None, "bleeding", raw=True)
    scene.system.harm.deal(scene, who, evolve(blow, direct=scene.settings.bleeding_bypasses))


def _blow(damages: Sequence[TypedDamage], by: Id | None, cause: str, *, raw: bool) -> SteelBlow:
    return SteelBlow(
        terms=tuple(workings(damages, immunity={}, weakness={})),
        kinds=tuple(dict.fromkeys(each.type for each in damages if each.type)),
        by=by,
        cause=cause,
        raw=raw,
        by_type=tuple(damages),
    )


def _pooled(
    scene: Scene, hits: Mapping[Id, Sequence[TypedDamage]], *, area: bool
) -> list[TypedDamage]:
    """Return the damage to a squad's minions, added up by type so that its defences count once.

    It spills over from one minion to the next, unless it is an area's. (Monsters: Minions.)
    """
    first, *others = hits
    share = squads.stamina_each(scene.state, scene[first])
    by_type: dict[str, list[Modifier]] = {}
    for who, damages in hits.items():
        for damage in damages:
            terms = by_type.setdefault(damage.type, [])
            if others:
                terms.append(Modifier(f"to {scene[who].name}", total(damage.terms)))
            else:
                terms.extend(damage.terms)
        excess = sum(total(damage.terms) for damage in damages) - share
        if area and excess > 0:
            by_type[damages[0].type].append(Modifier("past a minion's Stamina", -excess))
    return [TypedDamage(tuple(terms), type) for type, terms in by_type.items()]
