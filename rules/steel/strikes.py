"""Free strikes, and the opportunity attacks that are made of them. (Heroes: Rounds and turns.)"""

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Acted
from fracas.rules.core.state import Id
from fracas.rules.steel import (
    abilities,
    actions,
    damage,
    edges,
    hiding,
    malice,
    power,
    results,
    squads,
    stats,
    targeting,
)
from fracas.rules.steel.ability_use import AbilityUse
from fracas.rules.steel.sheets import Ability, Fighter, Passage, Scene, State

FREE_STRIKE = Ability(
    name="Free strike",
    keywords=("melee", "ranged", "strike", "weapon"),
    distance="Melee 1 or ranged 5",
)
_MELEE = edges.Manner(melee=True, strike=True, damaging=True)


def signature(fighter: Fighter) -> Ability | None:
    """Return its first signature ability that has a roll."""
    for ability in fighter.sheet.abilities:
        if ability.signature and ability.tiered:
            return ability
    return None


def free_strike(scene: Scene, used: AbilityUse, who: Id, others: tuple[Id, ...] = ()) -> None:
    """Make a free strike. `others` are minions that strike at once, which makes it one strike."""
    if scene[used.who].sheet.hero:
        _rolled_free_strike(scene, used, who)
    else:
        _flat_free_strike(scene, used, who, others)


def _rolled_free_strike(scene: Scene, used: AbilityUse, who: Id) -> None:
    """Make a hero's free strike, which rolls Might or Agility and adds it to the damage."""
    hero = scene[used.who]
    score = power.best(hero, "might", "agility")
    at_range = "ranged" in used.situation.flags
    manner = targeting.manner(scene.state, hero, scene[who], FREE_STRIKE, at_range=at_range)
    amounts = (2, 4, 6) if manner.ranged else (2, 5, 7)
    tiers = tuple(str(max(0, amount + score.value)) for amount in amounts)
    ability = evolve(used.ability, effects=(Passage(tiers=tiers),))
    abilities.use(scene, evolve(used, ability=ability, characteristic=score), [who])


def _flat_free_strike(scene: Scene, used: AbilityUse, who: Id, others: tuple[Id, ...]) -> None:
    """Make a monster's free strike, which deals a fixed amount of its signature's type."""
    leader = scene[used.who]
    strikers = [leader, *(scene[each] for each in others)]
    for each in strikers:
        targeting.require_reach(
            scene, each, scene[who], _as_far_as_its_signature(scene.state, each)
        )
        scene.system.budget.spend(scene, each.id, used.usage)
    scene.emit(Acted(leader.id, "free strike", who))
    amount = used.dealt
    if amount is None:
        amount = sum(each.sheet.free_strike for each in strikers)
    terms = (
        Modifier("free strike", amount),
        Modifier("captain", squads.benefit(scene.state, leader, "damage")),
        Modifier("Malicious Strike", malice.take_strike(scene, leader.id)),
        *effects.marker_bonuses(leader, "damage"),
    )
    dealt = damage.TypedDamage(terms, used.type or _signature_type(leader))
    damage.deal(scene, {who: [dealt]}, by=leader.id, cause=FREE_STRIKE.name)
    for each in strikers:
        hiding.reveal(scene, each.id)
        actions.bleed_after(scene, each.id, used.usage)


def _as_far_as_its_signature(state: State, monster: Fighter) -> Ability:
    """Return a free strike with the distances of the monster's signature, where they are longer."""
    own = signature(monster)
    # Without marks there is no captain, whose benefit would otherwise be added twice.
    reaches = targeting.reaches(evolve(state, marks={}), monster, own) if own else {}
    melee = max(1, reaches.get("melee", 1))
    ranged = max(5, reaches.get("ranged", 5))
    return evolve(FREE_STRIKE, distance=f"Melee {melee} or ranged {ranged}")


def _signature_type(monster: Fighter) -> str:
    own = signature(monster)
    if own and own.tiered:
        for clause in results.read(own.tiered.tiers[0]):
            if isinstance(clause, results.Damage) and clause.types:
                return clause.types[0]
    return ""


def why_no_opportunity(state: State, guard: Fighter, mover: Fighter) -> str:
    """Return why the guard can make no opportunity attack on the mover, or "" if it can."""
    if not stats.can_react(guard) or edges.is_hidden_from(state, mover, guard):
        return f"{guard.name} can take no triggered action against {mover.name}."
    edges_and_banes = edges.against(state, guard, mover, _MELEE, edges.Situation(), [mover.id])
    if state.settings.opportunity_net:
        has_a_bane = power.net(edges_and_banes) < 0
    else:
        has_a_bane = any(each.value < 0 for each in edges_and_banes)
    if has_a_bane:
        return f"{guard.name} has a bane against {mover.name}, which forbids an opportunity attack."
    return ""


def opportunity_attack(scene: Scene, guard: Id, mover: Id) -> None:
    """Make a free strike on the mover, as a free triggered action."""
    reason = why_no_opportunity(scene.state, scene[guard], scene[mover])
    if reason:
        scene.forbid(reason)
    scene.emit(Acted(guard, "opportunity", mover))
    free_strike(scene, AbilityUse(guard, FREE_STRIKE, taken_as="free triggered"), mover)
