"""What an attack does once it hits: damage, and then conditions."""

from typing import Literal, get_args

from attrs import Factory

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.dice import Modifier, telling
from fracas.rules.core.effects import Duration
from fracas.rules.core.mechanics.modifiers import bonuses
from fracas.rules.core.state import GONE, Effect, Id
from fracas.rules.wizards import conditions, harm, ladder, position, stats
from fracas.rules.wizards.ladder import Outcome
from fracas.rules.wizards.position import Position
from fracas.rules.wizards.sheets import Advanced, Scene, Weapon

# What a Critical or a Maneuver can inflict: the book's table of combat conditions.
Inflictable = Literal[
    "prone", "staggered", "stunned", "grabbed", "disarmed", "frightened", "ongoing", "weakened"
]
INFLICTABLE: tuple[str, ...] = get_args(Inflictable)


@frozen
class Swing:
    """One attack, as it was declared."""

    who: Id
    weapon: Weapon
    shoots: bool = False
    position: Position = Factory(Position)
    all_out: bool = False
    ability: Advanced | None = None
    # Its price, if that is not the weapon's usual one.
    actions: int | None = None
    # The damage, if a player called it out.
    dealt: int | None = None
    # Whether it answers another's move or blow, and so draws no answer itself.
    riposte: bool = False

    @property
    def name(self) -> str:
        """The name of the Advanced Action, or else of the weapon."""
        return self.ability.name if self.ability else self.weapon.name

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds of harm that it deals, each once."""
        kinds = self.weapon.kind
        if self.ability:
            kinds += self.ability.kind
        return tuple(dict.fromkeys(kinds))

    @property
    def words(self) -> frozenset[str]:
        """What a trigger's or a modifier's `if` can test of it."""
        words = {"attack", *self.kinds, *self.weapon.keywords, *self.position.words}
        if self.shoots:
            words |= {"ranged", "shoot"}
        else:
            words |= {"melee", "strike"}
        if self.all_out:
            words.add("allout")
        return frozenset(words)


def snare(scene: Scene, swing: Swing, who: Id) -> None:
    """Give the condition that a snare deals in place of damage. (Book: Gear and Harm, weapons.)"""
    afflict(scene, who, swing.weapon.inflicts or "slowed", swing.who, swing.name)


def land(
    scene: Scene, swing: Swing, who: Id, outcome: Outcome, *, full_damage: bool = False
) -> None:
    """Deal a hit's damage, and then what goes with it. (Book: Combat, attacks.)

    With `full_damage`, a Partial has had another cost in place of its −1.
    """
    kinds = swing.kinds
    glancing = outcome.result == "partial"
    terms = telling(_damage(scene, swing, who, outcome, full_damage))
    blow = harm.WizardsBlow(terms, kinds, by=swing.who, cause=swing.name, glancing=glancing)
    scene.system.harm.deal(scene, who, blow)
    # What passes through a creature untouched does not trip it either.
    if scene[who].status in GONE or harm.passes_through(scene[who], kinds):
        return
    if swing.ability:
        give_effects(scene, swing.ability, swing.who, who)
    if not scene[who].up:
        return
    if glancing:
        if scene[who].sheet.tiny:
            position.knock_back(scene, who, swing.who)
        return
    _knock_down(scene, swing, who)
    if outcome.result == "critical":
        if "knockback" in swing.weapon.keywords:
            position.knock_back(scene, who, swing.who)
        offer_condition(scene, swing.who, who, kinds)


def _damage(
    scene: Scene, swing: Swing, who: Id, outcome: Outcome, full_damage: bool
) -> list[Modifier]:
    """Return the terms of a hit's damage, before any defence. (Book: Combat, damage.)"""
    if swing.dealt is not None:
        return [Modifier("called", swing.dealt)]
    attacker = scene[swing.who]
    house = scene.settings
    terms = [
        Modifier(swing.weapon.name, swing.weapon.damage),
        Modifier("level", stats.level_damage(attacker.sheet, house), house=True),
        *bonuses(scene.state, attacker, "damage", scene[who], swing.words | {outcome.result}),
    ]
    if swing.all_out:
        terms.append(Modifier("all-out", 2))
    if outcome.pushed_damage:
        terms.append(Modifier("Push", house.push_damage, house=True))
    if swing.ability:
        terms.append(Modifier(swing.ability.name, swing.ability.extra))
    if outcome.result == "partial" and not full_damage:
        terms.append(Modifier("Partial", -1))
    if outcome.result == "critical":
        terms.append(Modifier("Critical", 2))
    if attacker.sheet.hero and ladder.is_masterstroke(outcome.rolled.natural):
        terms.append(Modifier("Masterstroke", attacker.sheet.level + 1))
    return terms


def _knock_down(scene: Scene, swing: Swing, who: Id) -> None:
    """Knock the target Prone, if the weapon does that. (Book: Gear and Harm, weapons.)

    A Heavy weapon leaves Staggered whoever cannot be Prone (our reading).
    """
    if "heavy" in swing.weapon.keywords:
        name = "staggered" if conditions.is_immune(scene[who], "prone") else "prone"
        afflict(scene, who, name, swing.who, "Heavy")
    elif "knockdown" in swing.weapon.keywords:
        afflict(scene, who, "prone", swing.who, swing.name)


def afflict(
    scene: Scene, who: Id, name: str, source: Id, cause: str = "", *, value: int = 0, kind: str = ""
) -> None:
    """Inflict a condition by its name, or a knock-back for "knockback"."""
    if name == "knockback":
        position.knock_back(scene, who, source)
        return
    effect = Effect(name, value, source, kind=kind)
    scene.system.condition_rules.inflict(scene, who, effect, cause=cause)


def offer_condition(scene: Scene, source: Id, who: Id, kinds: tuple[str, ...] = ()) -> None:
    """Offer a Critical's one condition, and inflict any that is chosen. (Book: Combat, attacks.)"""
    target = scene[who]
    offered = []
    if target.up:
        offered = [name for name in INFLICTABLE if not conditions.is_immune(target, name)]
    chosen = scene.choose("critical", who, tuple(offered))
    if chosen:
        afflict(scene, who, chosen, source, "Critical", kind=_kind_for(chosen, kinds))


def give_effects(scene: Scene, ability: Advanced, source: Id, who: Id) -> None:
    """Give the conditions and markers of an Advanced Action."""
    duration = Duration(ability.lasts) if ability.lasts else None
    for name in ability.gives:
        if name == "knockback":
            position.knock_back(scene, who, source)
            continue
        is_marker = name not in conditions.CONDITIONS
        effect = Effect(
            name,
            value=ability.value if name in conditions.HAVE_A_KIND else 0,
            source=source,
            kind=_kind_for(name, ability.kind),
            modifiers=dict(ability.modifiers.items()) if is_marker else {},
        )
        scene.system.condition_rules.inflict(scene, who, effect, duration, ability.name)


def _kind_for(condition: str, kinds: tuple[str, ...]) -> str:
    """Return the kind of harm that a condition takes from the blow that gave it, if any."""
    if kinds and condition in conditions.HAVE_A_KIND:
        return kinds[0]
    return ""
