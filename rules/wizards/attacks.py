"""Strike and Shoot: the roll, the damage, and what comes of a hit or a miss."""

from typing import Literal, get_args

from attrs import Factory, evolve

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.dice import Modifier
from fracas.rules.core.effects import Duration
from fracas.rules.core.events import Acted, Reminded
from fracas.rules.core.mechanics.targets import require_another, require_present
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import GONE, Effect, Id
from fracas.rules.wizards import (
    arms,
    conditions,
    costs,
    harm,
    ladder,
    position,
    reach,
    reactions,
    stats,
)
from fracas.rules.wizards.ladder import Outcome
from fracas.rules.wizards.position import Position
from fracas.rules.wizards.sheets import BARE_HANDS, Advanced, Fighter, Scene, Weapon

# What a Critical or a Maneuver can inflict: the book's table of combat conditions.
Inflictable = Literal[
    "prone", "staggered", "stunned", "grabbed", "disarmed", "frightened", "ongoing", "weakened"
]
INFLICTABLE: tuple[str, ...] = get_args(Inflictable)
_MULTIPLE_ATTACK_PENALTY = (
    Modifier("first attack", 0),
    Modifier("second attack", -2),
    Modifier("third attack", -4),
)


@frozen
class Swing:
    """One attack as it was declared. A `riposte` answers another's move or blow, and draws no answer itself."""

    who: Id
    weapon: Weapon
    shoots: bool = False
    position: Position = Factory(Position)
    all_out: bool = False
    ability: Advanced | None = None
    actions: int | None = None
    dealt: int | None = None
    riposte: bool = False

    @property
    def name(self) -> str:
        return self.ability.name if self.ability else self.weapon.name


def require_target(scene: Scene, attacker: Id, who: Id) -> None:
    require_another(scene, attacker, who)
    require_present(scene, who)


def attack(scene: Scene, swing: Swing, targets: list[Id]) -> None:
    """One attack: one roll, read against each target's own Defense."""
    for who in targets:
        require_target(scene, swing.who, who)
    attacker = scene[swing.who]
    surveyed = [
        reach.survey(scene, attacker, scene[who], swing.weapon, shoots=swing.shoots)
        for who in targets
    ]
    if swing.weapon.inflicts and any(_strays(scene, who, targets) for who in targets[1:]):
        scene.forbid(f"{swing.weapon.name} catches only those who are adjacent to one another.")
    earlier = arms.swing(scene, swing.who, swing.weapon, swing.actions)
    if "scattered" in swing.weapon.keywords:
        for who in targets:
            scene.emit(Acted(swing.who, "scatter", who, swing.name))
            _land(scene, swing, who, None)
        return
    targets = [reactions.react(scene, "intercept", who) or who for who in targets]
    rolls = [
        _roll(scene, swing, scene[who], earlier, flags)
        for who, flags in zip(targets, surveyed, strict=True)
    ]
    effects.lift(scene, swing.who, "steady")
    effects.lift(scene, swing.who, "suppressed")
    first = ladder.check(scene, rolls[0], harms=not swing.weapon.inflicts)
    _resolve(scene, swing, targets[0], first)
    for who, roll in zip(targets[1:], rolls[1:], strict=True):
        _resolve(scene, swing, who, _read_again(scene, swing, roll, first))


def _strays(scene: Scene, who: Id, together: list[Id]) -> bool:
    """Whether no chain of adjacent targets joins this one to the first."""
    joined = together[:1]
    for link in joined:
        joined += [
            each
            for each in together
            if each not in joined and not reach.is_beyond(scene.state, scene[link], scene[each], 1)
        ]
    return who not in joined


def _roll(
    scene: Scene, swing: Swing, target: Fighter, earlier: int, surveyed: frozenset[str]
) -> Roll:
    attacker, house, ability = scene[swing.who], scene.settings, swing.ability
    attribute = (
        (ability and ability.attribute)
        or swing.weapon.attribute
        or ("agility" if swing.shoots else "might")
    )
    own = [stats.to_hit(attacker.sheet, attribute)]
    if earlier:
        penalty = _MULTIPLE_ATTACK_PENALTY[min(earlier, 2)]
        own.append(penalty if earlier < 3 else Modifier("further attack", penalty.value))
    if ability:
        own.append(Modifier(ability.name, ability.bonus))
    if swing.all_out:
        own.append(Modifier("all-out", -2))
    if attacker.has("steady"):
        own.append(Modifier("Steady", house.steady, house=True))
    if attacker.has("suppressed"):
        own.append(Modifier("Suppressed", -house.suppress, house=True))
    terms = position.against(
        scene, attacker, target, swing.position.adding(surveyed), own, melee=not swing.shoots
    )
    purpose = "shoot" if swing.shoots else "strike"
    return ladder.call(
        purpose, attacker.id, terms, target.id, "" if swing.name == Weapon().name else swing.name
    )


def _read_again(scene: Scene, swing: Swing, roll: Roll, first: Outcome) -> Outcome:
    """The same dice, and the same Push, against a further target."""
    if ladder.PUSH in first.rolled.modifiers:
        roll = evolve(roll, modifiers=(*roll.modifiers, ladder.PUSH))
    rolled = ladder.read(scene[swing.who], roll, first.throw)
    scene.emit(rolled)
    return evolve(first, rolled=rolled)


def _resolve(scene: Scene, swing: Swing, who: Id, outcome: Outcome) -> None:
    can_answer = (
        not (swing.shoots or swing.riposte)
        and scene[who].up
        and not stats.in_hand(scene.state, scene[who]).ranged
    )
    # In one's own activation a Strike is an action, so it is not offered as a riposte.
    reaches = reach.reach(stats.in_hand(scene.state, scene[who]))
    in_reach = not reach.is_beyond(scene.state, scene[who], scene[swing.who], reaches)
    can_riposte = can_answer and in_reach and who != scene.state.active
    if outcome.result == "miss":
        if scene.choose("miss", who, ("strike",) * can_riposte):
            riposte(scene, who, swing.who, "strike back")
        return
    cost = ""
    if outcome.result == "partial" and not swing.weapon.inflicts:
        cost = scene.choose(
            "partial", who, ("counter",) * can_riposte + ("breakaway",) * can_answer
        )
    _land(scene, swing, who, outcome, full=bool(cost))
    if cost == "counter" and scene[who].up:
        riposte(scene, who, swing.who, "counter")
    elif cost and scene[who].up:
        scene.emit(Reminded("breakaway", who))


def _land(
    scene: Scene, swing: Swing, who: Id, outcome: Outcome | None, *, full: bool = False
) -> None:
    weapon = swing.weapon
    if weapon.inflicts or outcome is None:
        afflict(scene, who, weapon.inflicts or "slowed", swing.who, swing.name)
        return
    kinds = tuple(dict.fromkeys((*weapon.kind, *(swing.ability.kind if swing.ability else ()))))
    glancing = outcome.result == "partial"
    terms = tuple([term for term in _damage(scene, swing, outcome, full) if term.value])
    harm.strike_home(scene, who, harm.Blow(terms, kinds, swing.who, swing.name, glancing=glancing))
    # What passes through a creature untouched does not trip it either.
    if scene[who].status in GONE or harm.passes_through(scene[who], kinds):
        return
    if swing.ability:
        bestow(scene, swing.ability, swing.who, who)
    if not scene[who].up:
        return
    if glancing:
        if scene[who].sheet.tiny:
            position.knock_back(scene, who, swing.who)
        return
    if "heavy" in weapon.keywords and conditions.is_immune(scene[who], "prone"):
        afflict(scene, who, "staggered", swing.who, "Heavy")
    elif "heavy" in weapon.keywords or "knockdown" in weapon.keywords:
        afflict(
            scene, who, "prone", swing.who, "Heavy" if "heavy" in weapon.keywords else swing.name
        )
    if outcome.result == "critical":
        if "knockback" in weapon.keywords:
            position.knock_back(scene, who, swing.who)
        offer_condition(scene, swing.who, who, next(iter(kinds), ""))


def _damage(scene: Scene, swing: Swing, outcome: Outcome, full: bool) -> list[Modifier]:
    if swing.dealt is not None:
        return [Modifier("called", swing.dealt)]
    attacker, house = scene[swing.who], scene.settings
    terms = [
        Modifier(swing.weapon.name, swing.weapon.damage),
        Modifier("level", stats.level_damage(attacker.sheet, house), house=True),
        *effects.marker_bonuses(attacker, "damage"),
    ]
    if swing.all_out:
        terms.append(Modifier("all-out", 2))
    if outcome.pushed_damage:
        terms.append(Modifier("Push", house.push_damage, house=True))
    if swing.ability:
        terms.append(Modifier(swing.ability.name, swing.ability.extra))
    if outcome.result == "partial" and not full:
        terms.append(Modifier("Partial", -1))
    if outcome.result == "critical":
        terms.append(Modifier("Critical", 2))
    if attacker.sheet.hero and ladder.is_masterstroke(outcome.rolled.natural):
        terms.append(Modifier("Masterstroke", attacker.sheet.level + 1))
    return terms


def afflict(
    scene: Scene, who: Id, name: str, source: Id, cause: str = "", *, value: int = 0, kind: str = ""
) -> None:
    if name == "knockback":
        position.knock_back(scene, who, source)
    else:
        conditions.inflict(scene, who, Effect(name, value, source, kind=kind), cause=cause)


def offer_condition(scene: Scene, source: Id, who: Id, kind: str = "") -> None:
    """A Critical's one condition, of the attacker's choice."""
    offered = tuple([name for name in INFLICTABLE if not conditions.is_immune(scene[who], name)])
    if name := scene.choose("critical", who, offered if scene[who].up else ()):
        afflict(
            scene,
            who,
            name,
            source,
            "Critical",
            kind=kind if name in ("ongoing", "weakened") else "",
        )


def bestow(scene: Scene, ability: Advanced, source: Id, who: Id) -> None:
    """The conditions and markers that an Advanced Action gives."""
    for name in ability.gives:
        if name == "knockback":
            position.knock_back(scene, who, source)
            continue
        is_marker = name not in conditions.CONDITIONS
        value, kind = (
            (ability.value, next(iter(ability.kind), ""))
            if name in ("ongoing", "weakened")
            else (0, "")
        )
        effect = Effect(
            name,
            value,
            source,
            kind=kind,
            modifiers=dict(ability.modifiers.items()) if is_marker else {},
        )
        conditions.inflict(
            scene, who, effect, Duration(ability.lasts) if ability.lasts else None, ability.name
        )


def riposte(scene: Scene, who: Id, target: Id, why: str) -> None:
    """A Strike outside one's own activation, with whatever is in hand."""
    if who == scene.state.active:
        raise Refused(f"It is {scene[who].name}'s own activation: use attack.")
    weapon = stats.in_hand(scene.state, scene[who])
    costs.require_up(scene, scene[who])
    scene.emit(Acted(who, why, target))
    attack(scene, Swing(who, BARE_HANDS if weapon.ranged else weapon, riposte=True), [target])
