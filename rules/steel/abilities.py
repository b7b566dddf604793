"""Using an ability, from its data: its targets, its cost and its roll. (Heroes: Power roll.)"""

from collections.abc import Mapping

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Incomplete
from fracas.rules.core.dice import Modifier, switched_off
from fracas.rules.core.events import Acted, Reminded
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import Id
from fracas.rules.steel import (
    actions,
    counters,
    edges,
    hiding,
    malice,
    outcomes,
    power,
    squads,
    targeting,
)
from fracas.rules.steel.ability_use import CALLED, AbilityUse
from fracas.rules.steel.sheets import Ability, Passage, Scene, State
from fracas.rules.steel.targeting import Attackers


def use(scene: Scene, used: AbilityUse, named: list[Id]) -> Mapping[Id, int]:
    """Use an ability on those named, and return the tier that each got, if there was a roll."""
    attackers = _aim(scene, used, named)
    actors = _everyone_in(attackers) or [used.who]
    _pay(scene, used, actors, len(attackers))
    passage = used.ability.tiered
    tiers: Mapping[Id, int] = {}
    if passage is None:
        scene.emit(Acted(used.who, "use", cause=used.ability.name))
    else:
        if passage.roll is None and used.characteristic is None:
            tiers = _have_targets_test(scene, used, passage, list(attackers))
        else:
            tiers = _roll(scene, used, passage, attackers)
        outcomes.apply(scene, used, passage, tiers, attackers)
    _remind_of_the_rest(scene, used)
    physical = used.characteristic is not None and power.is_physical(used.characteristic)
    for who in actors:
        hiding.reveal(scene, who)
        actions.bleed_after(scene, who, used.usage, physical=physical)
    return tiers


def unapplied(passage: Passage, ability: Ability) -> str:
    """Return what of a passage is left to the GM, word for word."""
    sentences = [passage.text] if passage.text else []
    if passage is not ability.tiered:
        for tier, text in enumerate(passage.tiers, 1):
            sentences.append(f"Tier {tier}: {text}.")
    body = " ".join(sentences)
    name = "" if passage.name == "Effect" else passage.name
    heading = " ".join(words for words in (name, passage.cost) if words)
    return f"{heading}: {body}" if heading and body else body


def _aim(scene: Scene, used: AbilityUse, named: list[Id]) -> Attackers:
    """Return who attacks each target, and forbid any attack that does not reach."""
    user = scene[used.who]
    ability = used.ability
    targets = targeting.chosen(scene, user, ability, named)
    if ability.tiered and not targets:
        raise Incomplete(f"Say whom {ability.name} targets: {ability.target or 'WHO'}.")
    attackers = targeting.attackers(scene, user, ability, targets)
    for target, group in attackers.items():
        for attacker in group:
            targeting.require_reach(scene, scene[attacker], scene[target], ability)
    return attackers


def _everyone_in(attackers: Attackers) -> list[Id]:
    everyone = []
    for group in attackers.values():
        everyone += group
    return list(dict.fromkeys(everyone))


def _pay(scene: Scene, used: AbilityUse, actors: list[Id], targets: int) -> None:
    """Spend the ability's action, its Malice or heroic resource, and any surges."""
    ability = used.ability
    if ability.usage == "villain":
        actions.begin_villain_action(scene, used.who, ability)
    if malice.is_feature(scene[used.who], ability):
        malice.spend_feature(scene, used.who, ability, used.spend)
    for who in actors:
        scene.system.budget.spend(scene, who, used.usage)
    cost = ability.cost
    if "per minion" in ability.cost_text:
        cost *= len(actors)
    elif "per target" in ability.cost_text:
        cost *= max(1, targets)
    if used.spend is not None and used.spend < cost:
        scene.forbid(f"{ability.name} costs at least {cost}.")
    counters.pay(scene, used.who, cost if used.spend is None else used.spend, ability.name)
    surges = used.surges
    if used.potent:
        surges += 2
    if surges:
        counters.spend_surges(scene, used.who, surges)


def _roll(scene: Scene, used: AbilityUse, passage: Passage, attackers: Attackers) -> dict[Id, int]:
    """Make the one roll that all targets share, and return each one's tier."""
    state = scene.state
    leaders = {target: group[0] for target, group in attackers.items()}
    edges_on = _edges_by_target(state, used, leaders)
    rolls = [
        power.PowerRoll(_roll_against(state, used, passage, leader, target), edges_on[target])
        for target, leader in leaders.items()
    ]
    rolled = power.make(scene, rolls, used.tier)
    for target, leader in leaders.items():
        if edges.is_aided(state, state[leader], state[target]):
            effects.lift(scene, target, "exposed")
    if used.ability.usage == "main" and power.is_critical(rolled[0].natural):
        actions.critical_hit(scene, _everyone_in(attackers))
    return {target: power.tier(each) for target, each in zip(attackers, rolled, strict=True)}


def _edges_by_target(
    state: State, used: AbilityUse, leaders: Mapping[Id, Id]
) -> dict[Id, tuple[Modifier, ...]]:
    """Return the edges and banes against each target, less those that the GM has switched off."""
    found = {}
    every: list[Modifier] = []
    for target, leader in leaders.items():
        manner = used.manner(state, leader, target)
        found[target] = edges.against(
            state, state[leader], state[target], manner, used.situation, targets=leaders
        )
        every += found[target]
    kept = switched_off(every, used.situation.without)
    by_target = {}
    for target, modifiers in found.items():
        by_target[target] = tuple(each for each in modifiers if each in kept)
    return by_target


def _roll_against(
    state: State, used: AbilityUse, passage: Passage, attacker: Id, target: Id
) -> Roll:
    terms = [used.characteristic or Modifier("power", passage.roll or 0)]
    if "strike" in used.ability.keywords:
        terms.append(Modifier("captain", squads.benefit(state, state[attacker], "roll")))
    terms.append(Modifier("bonus", used.bonus))
    cause = "" if used.ability.name == CALLED else used.ability.name
    return power.roll_for("ability", state[attacker], terms, target, cause)


def _have_targets_test(
    scene: Scene, used: AbilityUse, passage: Passage, targets: list[Id]
) -> dict[Id, int]:
    """Have each target make the ability's test, and return its tier. Tier 1 hurts most."""
    scene.emit(Acted(used.who, "use", cause=used.ability.name))
    tiers = {}
    for who in targets:
        score = power.best(scene[who], *passage.test) if passage.test else Modifier("", 0)
        if used.tier:
            tiers[who] = used.tier
        else:
            cause = score.label or used.ability.name
            rolled = power.test(scene, who, score, cause=cause, bonus=used.bonus, resisting=True)
            tiers[who] = power.tier(rolled)
        actions.bleed_after(scene, who, "trait", physical=power.is_physical(score))
    return tiers


def _remind_of_the_rest(scene: Scene, used: AbilityUse) -> None:
    for passage in used.ability.effects:
        text = unapplied(passage, used.ability)
        if text:
            scene.emit(Reminded("effect", used.who, detail=text.rstrip(".")))
    if used.ability.delayed:
        scene.emit(Reminded("effect", used.who, "later", quote(used.ability.name)))
