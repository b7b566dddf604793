"""Free strikes: a hero's is rolled, and a monster's is not. (Heroes: Rounds and turns.)"""

from attrs import evolve

from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Acted
from fracas.rules.core.mechanics.modifiers import bonuses
from fracas.rules.core.state import Id
from fracas.rules.steel import (
    abilities,
    actions,
    aiming,
    damage,
    hiding,
    malice,
    power,
    results,
    squads,
    targeting,
)
from fracas.rules.steel.ability_use import FREE_STRIKE_NAME, AbilityUse
from fracas.rules.steel.sheets import Ability, Fighter, Passage, Scene

FREE_STRIKE = Ability(
    name=FREE_STRIKE_NAME,
    keywords=("melee", "ranged", "strike", "weapon"),
    distance="Melee 1 or ranged 5",
)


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
        targeting.require_reach(scene, each, scene[who], _as_far_as_its_signature(each))
        scene.system.budget.spend(scene, each.id, used.usage)
    used = evolve(used, ability=_as_far_as_its_signature(leader))
    scene.emit(Acted(leader.id, "free strike", who))
    words = used.words(targets=1)
    aims = aiming.aim(scene, used, {who: [leader.id]}, words)
    ((target, aimed),) = aims.items()
    aiming.land(scene, aims)
    amount = used.dealt
    if amount is None:
        amount = sum(each.sheet.free_strike for each in strikers)
    type = used.type or _signature_type(leader)
    terms = (
        Modifier("free strike", amount),
        Modifier("captain", squads.benefit(scene.state, leader, "damage")),
        Modifier("Malicious Strike", malice.take_strike(scene, leader.id)),
        *bonuses(scene.state, leader, "damage", scene[target], aimed.words | {type}),
    )
    hits = {target: [damage.TypedDamage(terms, type)]}
    damage.deal(scene, hits, by=leader.id, cause=FREE_STRIKE.name, words={target: aimed.words})
    aiming.affect(scene, target, aimed)
    aiming.conclude(scene, used, leader.id, aims, words)
    for each in strikers:
        hiding.reveal(scene, each.id)
        actions.exert(scene, each.id, used.usage)


def _as_far_as_its_signature(monster: Fighter) -> Ability:
    """Return a free strike with the distances of the monster's signature, where they are longer."""
    own = signature(monster)
    reaches = targeting.printed_reaches(own) if own else {}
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
