"""Free strikes, and the opportunity attacks that are made of them."""

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Acted
from fracas.rules.core.state import Id
from fracas.rules.steel import (
    abilities,
    actions,
    edges,
    harm,
    hiding,
    malice,
    power,
    results,
    squads,
    stats,
    targeting,
)
from fracas.rules.steel.abilities import Use
from fracas.rules.steel.sheets import Ability, Fighter, Passage, Scene, State

FREE_STRIKE = Ability(
    name="Free strike",
    keywords=("melee", "ranged", "strike", "weapon"),
    distance="Melee 1 or ranged 5",
)
_MELEE = edges.Manner(melee=True, strike=True, damaging=True)


def signature(fighter: Fighter) -> Ability | None:
    return next((each for each in fighter.sheet.abilities if each.signature and each.tiered), None)


def free_strike(scene: Scene, used: Use, who: Id, others: tuple[Id, ...] = ()) -> None:
    """`others` are minions that strike at the same moment, which makes it one strike."""
    striker = scene[used.who]
    if striker.sheet.hero:
        score = power.best(striker, "might", "agility")
        at_range = targeting.manner(
            scene.state, striker, scene[who], FREE_STRIKE, at_range="ranged" in used.situation.flags
        ).ranged
        tiers = tuple(
            str(max(0, each + score.value)) for each in ((2, 4, 6) if at_range else (2, 5, 7))
        )
        ability = evolve(used.ability, effects=(Passage(tiers=tiers),))
        abilities.use(scene, evolve(used, ability=ability, characteristic=score), [who])
        return
    strikers = [scene[each] for each in (striker.id, *others)]
    usage = used.usage
    for each in strikers:
        targeting.require_reach(
            scene, each, scene[who], _as_far_as_its_signature(scene.state, each)
        )
        actions.spend(scene, each.id, usage)
    scene.emit(Acted(striker.id, "free strike", who))
    terms = [
        Modifier(
            "free strike",
            sum(each.sheet.free_strike for each in strikers) if used.dealt is None else used.dealt,
        )
    ]
    terms += [
        Modifier("captain", squads.benefit(scene.state, striker, "damage")),
        Modifier("Malicious Strike", malice.take_strike(scene, striker.id)),
        *effects.marker_bonuses(striker, "damage"),
    ]
    harm.deal(
        scene,
        {who: [harm.Part(tuple(terms), used.type or _signature_type(striker))]},
        striker.id,
        FREE_STRIKE.name,
    )
    for each in strikers:
        hiding.reveal(scene, each.id)
        actions.afterwards(scene, each.id, usage)


def _as_far_as_its_signature(state: State, monster: Fighter) -> Ability:
    own = signature(monster)
    ways = targeting.reaches(evolve(state, marks={}), monster, own) if own else {}
    return evolve(
        FREE_STRIKE,
        distance=f"Melee {max(1, ways.get('melee', 1))} or ranged {max(5, ways.get('ranged', 5))}",
    )


def _signature_type(monster: Fighter) -> str:
    own = signature(monster)
    clauses = results.read(own.tiered.tiers[0]) if own and own.tiered else ()
    return next(
        (each.types[0] for each in clauses if isinstance(each, results.Damage) and each.types), ""
    )


def why_no_opportunity(state: State, guard: Fighter, mover: Fighter) -> str:
    if not stats.can_react(guard) or edges.is_hidden_from(state, mover, guard):
        return f"{guard.name} can take no triggered action against {mover.name}."
    leanings = edges.against(state, guard, mover, _MELEE, edges.Situation(), [mover.id])
    has_a_bane = (
        power.net(leanings) < 0
        if state.settings.opportunity_net
        else any(each.value < 0 for each in leanings)
    )
    return (
        f"{guard.name} has a bane against {mover.name}, which forbids an opportunity attack."
        * has_a_bane
    )


def opportunity_attack(scene: Scene, guard: Id, mover: Id) -> None:
    if reason := why_no_opportunity(scene.state, scene[guard], scene[mover]):
        scene.forbid(reason)
    scene.emit(Acted(guard, "opportunity", mover))
    free_strike(scene, Use(guard, FREE_STRIKE, taken_as="free triggered"), mover)
