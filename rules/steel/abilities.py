"""Using an ability, from its data: its targets, its cost and its roll. (Heroes: Power roll.)"""

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Incomplete, Refused
from fracas.rules.core.basics.words import fold
from fracas.rules.core.dice import Modifier, switched_off
from fracas.rules.core.events import Acted, Reminded
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.mechanics.abilities import spend_use
from fracas.rules.core.mechanics.features import is_switched_off
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import Id
from fracas.rules.steel import (
    actions,
    aiming,
    counters,
    edges,
    extras,
    hiding,
    malice,
    outcomes,
    power,
    squads,
    targeting,
)
from fracas.rules.steel.ability_use import CALLED, AbilityUse
from fracas.rules.steel.aiming import Aim, Aims
from fracas.rules.steel.sheets import Ability, Passage, Scene, State
from fracas.rules.steel.targeting import Attackers

# The words for a roll's edges less its banes.
_NET_WORDS = {
    2: ("edge", "double edge"),
    1: ("edge",),
    0: (),
    -1: ("bane",),
    -2: ("bane", "double bane"),
}
_OBSCURING = ("cover", "concealment")


def use(scene: Scene, used: AbilityUse, named: list[Id]) -> Aims:
    """Use an ability on those named, and return whom it went for, each with any tier."""
    attackers = _find_attackers(scene, used, named)
    actors = _everyone_in(attackers) or [used.who]
    extra_spent = _pay(scene, used, actors, len(attackers))
    bought = extras.bought_with(used.ability, extra_spent)
    extra_spent += extras.offer(scene, used.who, used.ability, bought)
    words = used.words(len(attackers), extra_spent, bought)
    targeting.remind_of_too_many(scene, used.who, used.ability, len(attackers), words, bought)
    if not used.is_rolled:
        scene.emit(Acted(used.who, "use", cause=used.ability.name))
    aims = aiming.aim(scene, used, attackers, words)
    passage = used.ability.tiered
    if passage and used.is_rolled:
        aims = _roll(scene, used, passage, aims)
    elif passage:
        aims = _have_targets_test(scene, used, passage, aims)
    aiming.land(scene, aims)
    if passage:
        outcomes.apply(scene, used, passage, aims)
    for target, aimed in aims.items():
        aiming.affect(scene, target, aimed)
    _remind_of_the_rest(scene, used, bought)
    aiming.conclude(scene, used, actors[0], aims, words)
    physical = used.characteristic is not None and power.is_physical(used.characteristic)
    for who in actors:
        hiding.reveal(scene, who)
        actions.exert(scene, who, used.usage, physical=physical)
    return aims


def can_be_used(ability: Ability) -> bool:
    """Return whether a command uses it. A trait is used only if it has a roll or a cost."""
    return bool(ability.usage != "trait" or ability.tiered or ability.delayed or ability.cost)


def unapplied(passage: Passage, ability: Ability) -> str:
    """Return all of a passage but the tiers that are rolled, word for word."""
    return _worded(passage, ability, passage.text.replace("*", ""))


def left_over(passage: Passage, ability: Ability) -> str:
    """Return what of a passage no rule carries out, word for word."""
    return _worded(passage, ability, passage.left_to_the_gm)


def _worded(passage: Passage, ability: Ability, prose: str) -> str:
    sentences = [prose] if prose else []
    if passage is not ability.tiered:
        for tier, text in enumerate(passage.tiers, 1):
            sentences.append(f"Tier {tier}: {text}.")
    body = " ".join(sentences)
    name = "" if passage.name == "Effect" else passage.name
    if passage.cost.startswith("spend "):
        # Some imported heroes have the word in both the heading and the cost.
        passage = evolve(passage, cost=passage.cost.removeprefix("spend "))
    heading = " ".join(words for words in (name, passage.cost) if words)
    return f"{heading}: {body}" if heading and body else body


def _find_attackers(scene: Scene, used: AbilityUse, named: list[Id]) -> Attackers:
    """Return who attacks each target, and forbid any attack that does not reach."""
    user = scene[used.who]
    ability = used.ability
    targets = targeting.chosen(scene, user, ability, named)
    if not targets and targeting.needs_targets(scene.state, user, ability):
        raise Incomplete(f"Say whom {ability.name} targets: {ability.target or 'WHO'}.")
    if used.is_by_the_squad:
        attackers = targeting.whole_squad(scene, user, ability, targets, used.usage)
    else:
        attackers = targeting.attackers(scene, user, ability, targets, used.usage)
    for target, group in attackers.items():
        for attacker in group:
            targeting.require_reach(scene, scene[attacker], scene[target], ability)
    return attackers


def _everyone_in(attackers: Attackers) -> list[Id]:
    everyone = []
    for group in attackers.values():
        everyone += group
    return list(dict.fromkeys(everyone))


def _pay(scene: Scene, used: AbilityUse, actors: list[Id], targets: int) -> int:
    """Spend the ability's action, its use, its cost and any surges. Return what was paid extra.

    A trigger of the ability's own name has paid its cost already.
    """
    ability = used.ability
    is_paid_for = scene.firing and fold(scene.firing.trigger.name) == fold(ability.name)
    if ability.usage == "villain":
        if scene.firing:
            raise Refused("A villain action ends a turn, which no trigger can.")
        actions.begin_villain_action(scene, used.who, ability)
    if malice.is_feature(scene[used.who], ability) and not is_paid_for:
        malice.spend_feature(scene, used.who, ability, used.spend)
    for who in actors:
        scene.system.budget.spend(scene, who, used.usage)
    spend_use(scene, used.who, ability)
    cost = ability.cost
    if "per minion" in ability.cost_text:
        cost *= len(actors)
    elif "per target" in ability.cost_text:
        cost *= max(1, targets)
    spent = cost if used.spend is None else used.spend
    if spent < cost:
        scene.forbid(f"{ability.name} costs at least {cost}.")
    extra = max(0, spent - cost)
    counters.pay(scene, used.who, extra if is_paid_for else spent, ability.name)
    surges = used.surges
    if used.potent:
        surges += 2
    if surges:
        counters.spend_surges(scene, used.who, surges)
    return extra


def _roll(scene: Scene, used: AbilityUse, passage: Passage, aims: Aims) -> Aims:
    """Make the one roll that all targets share, and return the aims with their tiers."""
    state = scene.state
    edges_on = _edges_by_target(state, used, aims)
    rolls = [
        power.PowerRoll(_roll_against(state, used, passage, target, aimed), edges_on[target])
        for target, aimed in aims.items()
    ]
    rolled = power.make(scene, rolls, used.tier)
    for target, aimed in aims.items():
        if edges.is_aided(state, state[aimed.leader], state[target]):
            effects.lift(scene, target, "exposed")
    is_natural_19 = used.is_critical or power.is_critical(rolled[0].natural)
    is_critical = is_natural_19 and used.ability.usage == "main"
    if is_critical:
        attackers = {target: list(aimed.attackers) for target, aimed in aims.items()}
        actions.critical_hit(scene, _everyone_in(attackers))
    tiered = {}
    for (target, aimed), roll, result in zip(aims.items(), rolls, rolled, strict=True):
        words = list(_NET_WORDS[roll.net])
        words += [each.label for each in roll.edges_and_banes if each.label in _OBSCURING]
        if is_critical:
            words.append("critical")
        tiered[target] = aimed.at_tier(power.tier(result), words)
    return tiered


def _edges_by_target(state: State, used: AbilityUse, aims: Aims) -> dict[Id, tuple[Modifier, ...]]:
    """Return the edges and banes against each target, less those that the GM has switched off."""
    found = {}
    every: list[Modifier] = []
    for target, aimed in aims.items():
        manner = used.manner(state, aimed.leader, target)
        found[target] = edges.against(
            state, state[aimed.leader], state[target], manner, used.situation, aims, aimed.words
        )
        every += found[target]
    kept = switched_off(every, used.situation.without)
    by_target = {}
    for target, modifiers in found.items():
        by_target[target] = tuple(each for each in modifiers if each in kept)
    return by_target


def _roll_against(state: State, used: AbilityUse, passage: Passage, target: Id, aimed: Aim) -> Roll:
    attacker = state[aimed.leader]
    terms = [used.characteristic or Modifier("power", passage.roll or 0)]
    if "strike" in used.ability.keywords:
        terms.append(Modifier("captain", squads.benefit(state, attacker, "roll")))
    terms.append(Modifier("bonus", used.bonus))
    cause = "" if used.ability.name == CALLED else used.ability.name
    return power.roll_for(state, "ability", attacker, terms, target, cause, aimed.words)


def _have_targets_test(scene: Scene, used: AbilityUse, passage: Passage, aims: Aims) -> Aims:
    """Have each target make the ability's test, and return the aims with their tiers."""
    tiered = {}
    for who, aimed in aims.items():
        score = power.best(scene[who], *passage.test) if passage.test else Modifier("", 0)
        tier = used.tier
        if not tier:
            cause = score.label or used.ability.name
            rolled = power.test(scene, who, score, cause=cause, bonus=used.bonus, resisting=True)
            tier = power.tier(rolled)
        tiered[who] = aimed.at_tier(tier)
        actions.exert(scene, who, physical=power.is_physical(score))
    return tiered


def _remind_of_the_rest(scene: Scene, used: AbilityUse, bought: extras.Bought) -> None:
    """Show what is left to the GM. That is everything, if the ability's triggers will not run."""
    ability = used.ability
    # The rules of a triggered action with no roll run only as its offer is taken.
    runs_by_its_offer = ability.is_triggered and not ability.tiered
    shows_all = runs_by_its_offer or is_switched_off(scene.state, used.who, ability.name)
    topic = "" if malice.is_universal(ability) else "by hand"
    for passage in ability.effects:
        text = unapplied(passage, ability) if shows_all else left_over(passage, ability)
        if text and extras.applies(ability, passage, bought):
            scene.emit(Reminded("effect", used.who, topic, text.rstrip(".")))
    if used.ability.delayed:
        scene.emit(Reminded("effect", used.who, "later", quote(used.ability.name)))
