"""What an ability's tiers do to its targets. (Heroes: Power roll.)"""

from collections.abc import Mapping

from attrs import evolve

from fracas.rules.core.dice import Formula, Modifier, telling, total
from fracas.rules.core.effects import Duration
from fracas.rules.core.events import Acted, Reminded, Shrugged
from fracas.rules.core.language.amounts import roll_formula
from fracas.rules.core.mechanics.modifiers import bonuses
from fracas.rules.core.state import GONE, Effect, Id
from fracas.rules.steel import (
    damage,
    forced,
    malice,
    results,
    retainers,
    squads,
    targeting,
    vocabulary,
)
from fracas.rules.steel.ability_use import CALLED, AbilityUse
from fracas.rules.steel.aiming import Aim, Aims
from fracas.rules.steel.damage import TypedDamage
from fracas.rules.steel.results import Affliction, Clause, Damage, Forced, Potency, Unread
from fracas.rules.steel.sheets import Ability, Passage, Scene

_DURATIONS = {"": None, "save": Duration(save=True), "eot": Duration(eot=True)}


def apply(scene: Scene, used: AbilityUse, passage: Passage, aims: Aims) -> None:
    """Deal the damage to every target first, and then apply the effects in their written order."""
    written = {who: _result(scene, used, passage, who, aims[who].tier or 1) for who in aims}
    potency_bonus = _take_potency_bonus(scene, used, written)
    landed = {}
    for who, clauses in written.items():
        landed[who] = _unresisted(scene, who, aims[who], clauses, potency_bonus)
    hits: dict[Id, list[TypedDamage]] = {}
    for who, clauses in landed.items():
        damages = _damage(scene, used, who, clauses)
        if damages and used.dealt is None:
            aimed = evolve(aims[who], words=aims[who].words | damage.types_of(damages))
            added = _take_damage_bonuses(scene, used, who, aimed, is_first=not hits)
            damages[0] = damages[0].plus(added)
        if damages:
            hits[who] = damages
    _deliver(scene, used, aims, hits, landed)


def inflict(scene: Scene, by: Id, targets: list[Id], text: str, name: str, *, area: bool) -> None:
    """Apply one result to each target. It is no ability, so nothing is added to its damage."""
    used = AbilityUse(by, Ability(name=name, keywords=("area",) if area else ()))
    aims = dict.fromkeys(targets, Aim((by,)))
    landed = {}
    hits = {}
    for who, aimed in aims.items():
        landed[who] = _unresisted(scene, who, aimed, list(results.read(text)), 0)
        damages = _damage(scene, used, who, landed[who])
        if damages:
            hits[who] = damages
    _deliver(scene, used, aims, hits, landed)


def _deliver(
    scene: Scene,
    used: AbilityUse,
    aims: Aims,
    hits: Mapping[Id, list[TypedDamage]],
    landed: Mapping[Id, list[Clause]],
) -> None:
    """Deal all the damage, and then apply each target's other clauses."""
    area = targeting.is_area(used.ability)
    words = {who: aimed.words for who, aimed in aims.items()}
    damage.deal(scene, hits, by=used.who, cause=used.ability.name, area=area, words=words)
    for who, clauses in landed.items():
        with vocabulary.only(scene, words[who]):
            for clause in clauses:
                _apply_effect(scene, used, aims[who].leader, who, clause)


def _result(scene: Scene, used: AbilityUse, passage: Passage, who: Id, tier: int) -> list[Clause]:
    """Return a tier's clauses, with the change to its damage if it is used at range."""
    clauses: list[Clause] = []
    for clause in results.read(passage.tiers[tier - 1]):
        if isinstance(clause, Unread) and clause.text in passage.understood:
            # Triggers do whatever of it is no plain result.
            clauses += results.read(passage.understood[clause.text])
        else:
            clauses.append(clause)
    if not clauses or len(passage.at_range) < tier:
        return clauses
    first = clauses[0]
    if isinstance(first, Damage) and used.manner(scene.state, used.who, who).ranged:
        clauses[0] = evolve(first, amount=max(0, first.amount + passage.at_range[tier - 1]))
    return clauses


def _potency(clause: Clause) -> Potency | None:
    return None if isinstance(clause, Unread) else clause.potency


def _take_potency_bonus(scene: Scene, used: AbilityUse, written: Mapping[Id, list[Clause]]) -> int:
    """Return what surges and Brutal Effectiveness add. Only a potency uses the second up."""
    bonus = 1 if used.potent else 0
    for clauses in written.values():
        if any(_potency(clause) for clause in clauses):
            return bonus + malice.take_brutality(scene, used.who)
    return bonus


def _unresisted(
    scene: Scene, who: Id, aimed: Aim, clauses: list[Clause], potency_bonus: int
) -> list[Clause]:
    """Return the clauses that have no potency, or whose potency the target does not withstand."""
    if not any(_potency(clause) for clause in clauses):
        return clauses
    changes = bonuses(scene.state, scene[aimed.leader], "potency", scene[who], aimed.words)
    if changes:
        scene.emit(Acted(aimed.leader, "potency", who, " ".join(map(str, changes))))
    potency_bonus += total(changes)
    return [each for each in clauses if not _resists(scene, who, each, potency_bonus)]


def _resists(scene: Scene, who: Id, clause: Clause, potency_bonus: int) -> bool:
    """Return whether the target's characteristic withstands the potency, and log it if so."""
    potency = _potency(clause)
    if potency is None:
        return False
    if scene[who].sheet.score(potency.characteristic) < potency.below + potency_bonus:
        return False
    if isinstance(clause, Affliction):
        resisted = clause.name
    elif isinstance(clause, Forced):
        resisted = clause.way
    else:
        resisted = "damage"
    scene.emit(Shrugged(who, resisted, f"potency {potency.characteristic}"))
    return True


def _damage(scene: Scene, used: AbilityUse, who: Id, clauses: list[Clause]) -> list[TypedDamage]:
    """Return the damage to one target. What a player called out has all its bonuses already."""
    written = [each for each in clauses if isinstance(each, Damage)]
    if used.dealt is not None:
        types = written[0].types if written else ()
        return damage.flat(CALLED, used.dealt, _choose_type(scene, used, who, types))
    damages = []
    for each in written:
        type = _choose_type(scene, used, who, each.types)
        amount = each.amount
        if each.dice:
            amount += roll_formula(scene, Formula.named(each.dice), "amount")
        damages += damage.flat(used.ability.name, amount, type)
    return damages


def _take_damage_bonuses(
    scene: Scene, used: AbilityUse, who: Id, aimed: Aim, *, is_first: bool
) -> list[Modifier]:
    """Return what is added to the damage. Surges and Malicious Strike go to the first target."""
    user = scene[used.who]
    is_strike = "strike" in used.ability.keywords
    terms = [Modifier("more attackers", (len(aimed.attackers) - 1) * user.sheet.free_strike)]
    if is_strike:
        terms.append(Modifier("captain", squads.benefit(scene.state, user, "damage")))
    if is_first:
        holder = retainers.surge_holder(scene.state, user.id)
        terms.append(Modifier("surges", used.surges * holder.sheet.highest))
    if is_first and is_strike:
        terms.append(Modifier("Malicious Strike", malice.take_strike(scene, user.id)))
    terms += bonuses(scene.state, scene[aimed.leader], "damage", scene[who], aimed.words)
    return list(telling(terms))


def _choose_type(scene: Scene, used: AbilityUse, who: Id, types: tuple[str, ...]) -> str:
    """Return the damage's type. Of several it is the first, and the others are offered."""
    if not types:
        return used.type
    if len(types) == 1:
        return types[0]
    return used.type or scene.choose("type", who, types[1:]) or types[0]


def _apply_effect(scene: Scene, used: AbilityUse, by: Id, who: Id, clause: Clause) -> None:
    if isinstance(clause, Unread):
        scene.emit(Reminded("effect", who, "unread", clause.text.replace("*", "").rstrip(".")))
    elif scene[who].status in GONE:
        return
    elif isinstance(clause, Affliction):
        _afflict(scene, used, by, who, clause)
    elif isinstance(clause, Forced):
        _force_move(scene, used, by, who, clause)


def _afflict(scene: Scene, used: AbilityUse, by: Id, who: Id, affliction: Affliction) -> None:
    user = scene[by]
    origin = used.ability.name
    if used.ability not in (*user.sheet.abilities, *user.sheet.malice):
        # Abilities that are called out all go by one name, so only their users tell them apart.
        origin += f" by {user.name}"
    effect = Effect(affliction.name, source=by, origin=origin)
    scene.system.condition_rules.inflict(scene, who, effect, _DURATIONS[affliction.ends])


def _force_move(scene: Scene, used: AbilityUse, by: Id, who: Id, move: Forced) -> None:
    """Force move a target. A melee weapon moves a smaller one 1 farther.

    (Heroes: Space and movement.)
    """
    user = scene[by]
    farther = [Modifier("captain", squads.benefit(scene.state, user, "forced"))]
    is_melee = used.manner(scene.state, by, who).melee
    is_larger = user.sheet.bulk > scene[who].sheet.bulk
    if is_melee and is_larger and "weapon" in used.ability.keywords:
        farther.append(Modifier("larger size", 1))
    forced.force(scene, who, by, move, farther=farther)
