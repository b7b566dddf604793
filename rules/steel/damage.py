"""Damage on its way to a creature: its types, weakness and immunity, and a squad's share of it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from attrs import evolve

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.dice import Modifier, telling, total
from fracas.rules.core.mechanics.harm import Blow
from fracas.rules.core.mechanics.modifiers import bonuses
from fracas.rules.core.state import Id
from fracas.rules.steel import squads, stats, vocabulary
from fracas.rules.steel.sheets import Scene
from fracas.rules.steel.vocabulary import Words


@frozen
class TypedDamage:
    """Damage of one type, or untyped, as the terms that add up to it."""

    terms: tuple[Modifier, ...]
    type: str = ""

    def plus(self, terms: Sequence[Modifier]) -> "TypedDamage":
        """Return the same damage with further terms."""
        return TypedDamage((*self.terms, *terms), self.type)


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


def types_of(damages: Sequence[TypedDamage]) -> Words:
    """Return the types of some damage, as words that a trigger or a modifier can test."""
    return frozenset([each.type for each in damages if each.type])


def blow_of(
    damages: Sequence[TypedDamage], cause: str, by: Id | None = None, *, raw: bool = False
) -> SteelBlow:
    """Return the blow that deals this damage. It is of a kind only if all of it is."""
    terms: list[Modifier] = []
    for damage in damages:
        terms += _floored(damage, is_one_of_several=len(damages) > 1)
    types = {each.type for each in damages}
    kinds = tuple(types_of(damages)) if len(types) == 1 else ()
    return SteelBlow(telling(terms), kinds, by, cause, raw, by_type=tuple(damages))


def _floored(damage: TypedDamage, *, is_one_of_several: bool) -> list[Modifier]:
    """Return terms that add up to 0 or more. Among several types, the first term names its own."""
    first, *others = damage.terms
    if is_one_of_several:
        first = evolve(first, label=f"{damage.type or 'untyped'} from {first.label}")
    return [first, *others, Modifier("minimum", max(0, -total(damage.terms)))]


def workings(scene: Scene, who: Id, blow: SteelBlow) -> list[Modifier]:
    """Return the blow's terms, plus the highest weakness and less the highest immunity.

    We resolve each type apart, count a defence against all damage only on the first, and add no
    weakness to 0 damage. (Heroes: Damage and Stamina.)
    """
    terms: list[Modifier] = []
    for number, damage in enumerate(blow.by_type):
        types = [damage.type] if damage.type else []
        if number == 0:
            types.append("damage")
        terms += _floored(damage, is_one_of_several=len(blow.by_type) > 1)
        amount = total(damage.terms)
        if amount <= 0:
            continue
        weakness, *unsure_weaknesses = _highest(scene, who, blow, "weakness", types)
        immunity, *unsure_immunities = _highest(scene, who, blow, "immunity", types)
        ignored = min(amount + weakness.value, immunity.value)
        terms += [weakness, *unsure_weaknesses]
        terms += [Modifier(immunity.label, -ignored), *unsure_immunities]
    return list(telling(terms))


def _highest(
    scene: Scene, who: Id, blow: SteelBlow, defence: stats.Defence, types: list[str]
) -> list[Modifier]:
    """Return the defence that counts, and then those that only a map could tell of.

    A squad has any that one of its minions that were hit has.
    """
    dealer = scene[blow.by] if blow.by else None
    found = [Modifier(defence, 0)]
    for each in blow.minions_hit or (who,):
        for type in types:
            words = scene.circumstances
            found += stats.defences(scene.state, scene[each], defence, type, dealer, words)
    unsure = dict.fromkeys(each for each in found if each.unsure)
    return [max(found, key=lambda each: each.value), *unsure]


def deal(
    scene: Scene,
    hits: Mapping[Id, Sequence[TypedDamage]],
    *,
    cause: str,
    by: Id | None = None,
    area: bool = False,
    raw: bool = False,
    words: Mapping[Id, Words] | None = None,
) -> None:
    """Deal one source's damage to all its targets. A squad takes its minions' as one blow.

    `words` are those of the ability that deals it, for each target.
    """
    by_squad: dict[squads.Squad, dict[Id, list[TypedDamage]]] = {}
    squad_words: dict[squads.Squad, Words] = {}
    for target, damages in hits.items():
        told = types_of(damages)
        if words:
            told |= words[target]
        with vocabulary.only(scene, told):
            who, blow = scene.system.harm.interrupted(
                scene, target, blow_of(damages, cause, by, raw=raw)
            )
            squad = squads.squad_of(scene.state, scene[who])
            if squad:
                by_squad.setdefault(squad, {}).setdefault(who, []).extend(blow.by_type)
                squad_words.setdefault(squad, told)
            else:
                _land(scene, who, blow)
    for squad, squad_hits in by_squad.items():
        minions = tuple(squad_hits)
        blow = blow_of(_pooled(scene, squad_hits, area=area), cause, by, raw=raw)
        if area and not cause:
            # The log explains a blow of one term only if it has a cause.
            blow = evolve(blow, cause="an area")
        with vocabulary.only(scene, squad_words[squad]):
            _land(scene, minions[0], evolve(blow, minions_hit=minions))


def _land(scene: Scene, who: Id, blow: SteelBlow) -> None:
    """Put a blow that triggers have had their say on through the target's defences."""
    terms = blow.terms if blow.raw else workings(scene, who, blow)
    scene.system.harm.lose(scene, who, blow, terms)


def with_damage_taken(scene: Scene, who: Id, blow: SteelBlow) -> SteelBlow:
    """Return the blow with what the target's modifiers add to any damage that it takes."""
    if blow.raw or total(blow.terms) <= 0:
        return blow
    dealer = scene[blow.by] if blow.by else None
    added = bonuses(scene.state, scene[who], "damage_taken", dealer, scene.circumstances)
    if not added:
        return blow
    first, *others = blow.by_type
    return blow_of([first.plus(added), *others], blow.cause, blow.by)


def with_reductions(blow: SteelBlow, reductions: Sequence[Modifier]) -> SteelBlow:
    """Return the blow with each reduction taken off its types, in their written order."""
    damages = list(blow.by_type)
    for reduction in reductions:
        left = -reduction.value
        for place, damage in enumerate(damages):
            taken = min(left, max(0, total(damage.terms)))
            damages[place] = damage.plus([Modifier(reduction.label, -taken)])
            left -= taken
    return blow_of(damages, blow.cause, blow.by)


def _pooled(
    scene: Scene, hits: Mapping[Id, Sequence[TypedDamage]], *, area: bool
) -> list[TypedDamage]:
    """Return the damage to a squad's minions, added up by type so that its defences count once.

    It spills over from one minion to the next, unless it is an area's. (Monsters: Minions.)
    """
    first, *others = hits
    if area:
        share = squads.stamina_each(scene.state, scene[first])
        hits = {who: _at_most(share, damages) for who, damages in hits.items()}
    # By type and then by amount, the names of those who take it.
    takers: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    by_type: dict[str, list[Modifier]] = defaultdict(list)
    for who, damages in hits.items():
        for damage in damages:
            if others:
                takers[damage.type][total(damage.terms)].append(scene[who].name)
            else:
                by_type[damage.type] += damage.terms
    for type, by_amount in takers.items():
        by_type[type] = [_shared_term(amount, names) for amount, names in by_amount.items()]
    return [TypedDamage(tuple(terms), type) for type, terms in by_type.items()]


def _at_most(share: int, damages: Sequence[TypedDamage]) -> list[TypedDamage]:
    """Return the damage to one minion, cut to its own share of the pool."""
    cut = []
    for damage in damages:
        amount = max(0, total(damage.terms))
        kept = min(amount, share)
        cut.append(damage.plus([Modifier("past a minion's Stamina", kept - amount)]))
        share -= kept
    return cut


def _shared_term(amount: int, names: list[str]) -> Modifier:
    """Return one term for all the minions that take the same amount."""
    if len(names) == 1:
        return Modifier(f"to {names[0]}", amount)
    return Modifier(f"to {len(names)} minions, {amount} each", amount * len(names))
