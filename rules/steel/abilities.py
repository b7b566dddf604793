"""Using an ability, from its data: the cost, the roll, damage to every target, and then the effects in order."""

from collections.abc import Mapping

from attrs import Factory, evolve

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Incomplete
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.dice import Modifier, switched_off
from fracas.rules.core.effects import Duration
from fracas.rules.core.events import Acted, Reminded, Shrugged
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.state import GONE, Effect, Id
from fracas.rules.steel import (
    actions,
    counters,
    edges,
    forced,
    harm,
    hiding,
    malice,
    power,
    results,
    squads,
    targeting,
)
from fracas.rules.steel.edges import Situation
from fracas.rules.steel.results import Affliction, Clause, Damage, Forced, Potency, Unread
from fracas.rules.steel.sheets import Ability, Passage, Scene, Usage

_DURATIONS = {"": None, "save": Duration(save=True), "eot": Duration(eot=True)}

# The name of whatever a player used, when only its result is called out.
CALLED = "called"


@frozen
class Use:
    """An ability as it is used this once. It may be `taken_as` another kind of action; a trait is none at all."""

    who: Id
    ability: Ability
    situation: Situation = Factory(Situation)
    bonus: int = 0
    characteristic: Modifier | None = None
    tier: int | None = None
    dealt: int | None = None
    type: str = ""
    surges: int = 0
    potent: bool = False
    spend: int | None = None
    taken_as: Usage | None = None

    @property
    def usage(self) -> Usage:
        return self.taken_as or self.ability.usage


def use(scene: Scene, used: Use, named: list[Id]) -> Mapping[Id, int]:
    """The tier that each target got, if there was a roll."""
    user, ability = scene[used.who], used.ability
    targets = targeting.chosen(scene, user, ability, named)
    if ability.tiered and not targets:
        raise Incomplete(f"Say whom {ability.name} targets: {ability.target or 'WHO'}.")
    attackers = targeting.attackers(scene, user, ability, targets)
    for who, those in attackers.items():
        for attacker in those:
            targeting.require_reach(scene, scene[attacker], scene[who], ability)
    actors = list(dict.fromkeys(each for those in attackers.values() for each in those)) or [
        user.id
    ]
    _pay(scene, used, actors, len(attackers))
    tiers: Mapping[Id, int] = {}
    if passage := ability.tiered:
        tiers = (
            _tested(scene, used, passage, list(attackers))
            if _is_a_test(used, passage)
            else _rolled(scene, used, passage, attackers)
        )
        _apply(
            scene,
            used,
            {who: _result(scene, used, passage, who, tier) for who, tier in tiers.items()},
            attackers,
        )
    else:
        scene.emit(Acted(user.id, "use", cause=ability.name))
    for each in ability.effects:
        if text := unapplied(each, ability):
            scene.emit(Reminded("effect", user.id, detail=text.rstrip(".")))
    if ability.delayed:
        scene.emit(Reminded("effect", user.id, "later", quote(ability.name)))
    physical = bool(used.characteristic and power.is_physical(used.characteristic))
    for who in actors:
        hiding.reveal(scene, who)
        actions.afterwards(scene, who, used.usage, physical=physical)
    return tiers


def unapplied(passage: Passage, ability: Ability) -> str:
    """What of a passage is left to the GM, word for word."""
    tiers = (
        ()
        if passage is ability.tiered
        else (f"Tier {at}: {text}." for at, text in enumerate(passage.tiers, 1))
    )
    body = " ".join(filter(None, [passage.text, *tiers]))
    heading = " ".join(
        filter(None, [passage.name if passage.name != "Effect" else "", passage.cost])
    )
    return f"{heading}: {body}" if heading and body else body


def _result(scene: Scene, used: Use, passage: Passage, who: Id, tier: int) -> tuple[Clause, ...]:
    clauses, told = results.read(passage.tiers[tier - 1]), "ranged" in used.situation.flags
    match clauses, passage.at_range[tier - 1 : tier]:
        case (Damage() as first, *rest), (shift,) if targeting.manner(
            scene.state, scene[used.who], scene[who], used.ability, at_range=told
        ).ranged:
            return (evolve(first, amount=max(0, first.amount + shift)), *rest)
    return clauses


def _is_a_test(used: Use, passage: Passage) -> bool:
    return passage.roll is None and used.characteristic is None


def _pay(scene: Scene, used: Use, actors: list[Id], targets: int) -> None:
    ability = used.ability
    if ability.usage == "villain":
        actions.spend_villain_action(scene, used.who, ability)
    if malice.is_feature(scene[used.who], ability):
        malice.spend_feature(scene, used.who, ability, used.spend)
    for who in actors:
        actions.spend(scene, who, used.usage)
    shares = {"per minion": len(actors), "per target": max(1, targets)}
    cost = ability.cost * next(
        (count for words, count in shares.items() if words in ability.cost_text), 1
    )
    if used.spend is not None and used.spend < cost:
        scene.forbid(f"{ability.name} costs at least {cost}.")
    counters.pay(scene, used.who, cost if used.spend is None else used.spend, ability.name)
    if surges := used.surges + 2 * used.potent:
        counters.spend_surges(scene, used.who, surges)


def _rolled(
    scene: Scene, used: Use, passage: Passage, attackers: Mapping[Id, list[Id]]
) -> dict[Id, int]:
    state, ability, situation = scene.state, used.ability, used.situation
    leanings, rolls = {}, []
    for who, (first, *_) in attackers.items():
        manner = targeting.manner(
            state, state[first], state[who], ability, at_range="ranged" in situation.flags
        )
        leanings[who] = edges.against(state, state[first], state[who], manner, situation, attackers)
    kept = switched_off([each for found in leanings.values() for each in found], situation.without)
    for who, (first, *_) in attackers.items():
        captain = squads.benefit(state, state[first], "roll") * ("strike" in ability.keywords)
        terms = [
            used.characteristic or Modifier("power", passage.roll or 0),
            Modifier("captain", captain),
            Modifier("bonus", used.bonus),
        ]
        roll = power.call(
            "ability", state[first], terms, who, "" if ability.name == CALLED else ability.name
        )
        rolls.append(power.PowerRoll(roll, tuple(each for each in leanings[who] if each in kept)))
    rolled = power.make(scene, rolls, used.tier)
    for who, (first, *_) in attackers.items():
        if edges.is_aided(state, state[first], state[who]):
            effects.lift(scene, who, "exposed")
    if ability.usage == "main" and power.is_critical(rolled[0].natural):
        actions.critical_hit(
            scene, list(dict.fromkeys(each for those in attackers.values() for each in those))
        )
    return {who: power.tier(each) for who, each in zip(attackers, rolled, strict=True)}


def _tested(scene: Scene, used: Use, passage: Passage, targets: list[Id]) -> dict[Id, int]:
    """Each target makes the test, so tier 1 hurts most."""
    scene.emit(Acted(used.who, "use", cause=used.ability.name))
    tiers = {}
    for who in targets:
        score = power.best(scene[who], *passage.test) if passage.test else Modifier("", 0)
        tiers[who] = used.tier or power.tier(
            power.test(
                scene,
                who,
                score,
                score.label or used.ability.name,
                bonus=used.bonus,
                resisting=True,
            )
        )
        actions.afterwards(scene, who, "trait", physical=power.is_physical(score))
    return tiers


def _apply(
    scene: Scene,
    used: Use,
    outcomes: Mapping[Id, tuple[Clause, ...]],
    attackers: Mapping[Id, list[Id]],
) -> None:
    potencies = any(
        getattr(clause, "potency", None) for clauses in outcomes.values() for clause in clauses
    )
    edge = used.potent + (malice.take_brutality(scene, used.who) if potencies else 0)
    landed = {
        who: [each for each in clauses if _overcomes(scene, who, each, edge)]
        for who, clauses in outcomes.items()
    }
    blows: dict[Id, list[harm.Part]] = {}
    for who, clauses in landed.items():
        if parts := _damage(scene, used, who, clauses, len(attackers[who]), is_first=not blows):
            blows[who] = parts
    harm.deal(scene, blows, used.who, used.ability.name, area=targeting.is_area(used.ability))
    for who, clauses in landed.items():
        for clause in clauses:
            if isinstance(clause, Unread):
                scene.emit(Reminded("effect", who, "unread", clause.text.rstrip(".")))
            elif scene[who].status not in GONE:
                _rider(scene, used, attackers[who][0], who, clause)


def _overcomes(scene: Scene, who: Id, clause: Clause, edge: int) -> bool:
    potency: Potency | None = getattr(clause, "potency", None)
    if potency is None or scene[who].sheet.score(potency.characteristic) < potency.below + edge:
        return True
    what = (
        clause.name
        if isinstance(clause, Affliction)
        else clause.way
        if isinstance(clause, Forced)
        else "damage"
    )
    scene.emit(Shrugged(who, what, f"potency {potency.characteristic}"))
    return False


def _damage(
    scene: Scene, used: Use, who: Id, clauses: list[Clause], attackers: int, *, is_first: bool
) -> list[harm.Part]:
    user, ability = scene[used.who], used.ability
    damages = [each for each in clauses if isinstance(each, Damage)]
    if used.dealt is not None:
        return harm.plain(
            CALLED, used.dealt, _type(scene, used, who, damages[0] if damages else Damage(0))
        )
    parts = [
        harm.Part((Modifier(ability.name, each.amount),), _type(scene, used, who, each))
        for each in damages
    ]
    if not parts:
        return []
    strike = "strike" in ability.keywords
    extras = [
        Modifier("more attackers", (attackers - 1) * user.sheet.free_strike),
        Modifier("captain", strike * squads.benefit(scene.state, user, "damage")),
        Modifier("surges", is_first * used.surges * user.sheet.highest),
        Modifier(
            "Malicious Strike", malice.take_strike(scene, user.id) if is_first and strike else 0
        ),
        *effects.marker_bonuses(user, "damage"),
    ]
    return [
        evolve(parts[0], terms=(*parts[0].terms, *(each for each in extras if each.value))),
        *parts[1:],
    ]


def _type(scene: Scene, used: Use, who: Id, damage: Damage) -> str:
    if len(damage.types) < 2:
        return "".join(damage.types) or used.type
    return used.type or scene.choose("type", who, damage.types[1:]) or damage.types[0]


def _rider(scene: Scene, used: Use, by: Id, who: Id, clause: Clause) -> None:
    user, keywords = scene[by], used.ability.keywords
    if isinstance(clause, Affliction):
        # Abilities that are called out all go by one name, so only their users tell them apart.
        origin = used.ability.name + f" by {user.name}" * (
            used.ability not in (*user.sheet.abilities, *user.sheet.malice)
        )
        scene.system.inflict(
            scene, who, Effect(clause.name, source=by, origin=origin), _DURATIONS[clause.ends]
        )
    elif isinstance(clause, Forced):
        is_melee = targeting.manner(
            scene.state, user, scene[who], used.ability, at_range="ranged" in used.situation.flags
        ).melee
        heft = is_melee and "weapon" in keywords and user.sheet.bulk > scene[who].sheet.bulk
        forced.force(
            scene,
            who,
            by,
            evolve(
                clause, squares=clause.squares + heft + squads.benefit(scene.state, user, "forced")
            ),
        )
