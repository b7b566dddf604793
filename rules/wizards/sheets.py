"""Stat blocks: heroes, creatures, their weapons and their Advanced Actions."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, get_args

from attrs import Factory

from fracas.rules.core import state
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding import scene
from fracas.rules.core.fields import Amount, Between, Name, Positive, Shift, Small, Word
from fracas.rules.core.mechanics.abilities import LimitedAbility
from fracas.rules.wizards.house import House

TOP_LEVEL = 5

Attribute = Literal["might", "agility", "wits", "presence"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
Tier = Literal["lesser", "common", "greater", "dire"]
TIERS: tuple[Tier, ...] = get_args(Tier)
Keyword = Literal[
    "two-handed", "heavy", "quick", "reach", "ranged", "thrown",
    # Ours, for what the book says in prose: fists and fangs, the ogre's blows, and caltrops.
    "natural", "knockdown", "knockback", "scattered",
]  # fmt: skip
Immunity = Literal[
    "prone", "staggered", "stunned", "grabbed", "disarmed", "frightened", "ongoing", "weakened",
    "entangled", "slowed", "knockback",
]  # fmt: skip


@frozen(kw_only=True)
class Weapon:
    """A weapon, a natural attack or a snare. (Book: Gear and Harm, weapons.)"""

    name: Name = "Weapon"
    damage: Annotated[Amount, "Light 3, medium 4, heavy 5; before a level's bonus"] = 2
    kind: Annotated[tuple[Word, ...], "Kinds of harm, such as fire or magic"] = ()
    keywords: tuple[Keyword, ...] = ()
    range: Literal["short", "medium", "long"] | None = None
    reload: Annotated[Small, "Actions between shots"] = 0
    attribute: Annotated[
        Attribute | None, "In place of Might for a Strike, or Agility for a Shoot"
    ] = None
    inflicts: Annotated[Immunity | None, "A snare deals this condition, and no damage"] = None
    catches: Annotated[Positive, "How many adjacent targets one snare can catch"] = 1
    count: Annotated[Amount | None, "How many are carried, if they are used up"] = None
    limit: Annotated[Positive | None, "Attacks an activation, which then has no other weapon"] = (
        None
    )

    @property
    def ranged(self) -> bool:
        """Whether it can only Shoot. A Thrown weapon Strikes unless it is hurled."""
        if "thrown" in self.keywords:
            return False
        return bool(self.range or self.reload or self.inflicts) or "ranged" in self.keywords

    @property
    def two_handed(self) -> bool:
        """Whether it takes both hands, as any Heavy weapon does."""
        return "two-handed" in self.keywords or "heavy" in self.keywords

    @property
    def wielded(self) -> bool:
        """Whether it must be in hand, and can be knocked out of it."""
        return "natural" not in self.keywords and not self.inflicts


BARE_HANDS = Weapon(name="Bare hands", keywords=("quick", "natural"))
IMPROVISED = Weapon(name="Improvised", keywords=("natural",))


@frozen(kw_only=True)
class Advanced(LimitedAbility):
    """An Advanced Action. Playbooks are not in the book, so these are data that the GM writes."""

    text: Annotated[str, "What it is, in a sentence"] = ""
    actions: Annotated[int, Between(0, 3)] = 1
    stress: Small = 0
    reaction: Annotated[
        bool, "Taken on another's activation, once a round, for at least 1 stress"
    ] = False
    attack: Annotated[Literal["strike", "shoot"] | None, "It is one attack roll"] = None
    attribute: Attribute | None = None
    bonus: Annotated[Shift, "To its attack roll"] = 0
    damage: Annotated[Amount | None, "In place of a weapon's"] = None
    extra: Annotated[Shift, "Damage on top"] = 0
    kind: tuple[Word, ...] = ()
    range: Literal["short", "medium", "long"] | None = None
    save: Annotated[Attribute | None, "A target that Endures with this is spared"] = None
    heal: Amount = 0
    gives: Annotated[tuple[Word, ...], "Conditions or markers"] = ()
    value: Annotated[Amount, "The N of an Ongoing that it gives"] = 0
    modifiers: Annotated[Mapping[Literal["rolls", "damage", "defense"], Shift], "Of a marker"] = (
        Factory(dict)
    )
    lasts: Annotated[Positive | None, "The target's activations for which what it gives lasts"] = (
        None
    )
    lifts: tuple[Word, ...] = ()
    reroll: Annotated[bool, "An ally, or the user, rolls again"] = False
    intercept: Annotated[bool, "The user takes a blow that was meant for an ally"] = False

    @property
    def stress_cost(self) -> int:
        """The stress that it costs, which is at least 1 for a reaction."""
        return max(self.stress, 1) if self.reaction else self.stress


@frozen(kw_only=True)
class Sheet(state.StatBlock):
    """A hero or a creature. What is None is worked out: see `stats`."""

    STATES: ClassVar[tuple[str, ...]] = ("down", "tiny")

    hp: Positive | None = None
    level: Annotated[int, Between(0, TOP_LEVEL)] = 1
    tier: Annotated[Tier, "A creature's attributes, unless given"] = "lesser"
    might: Shift | None = None
    agility: Shift | None = None
    wits: Shift | None = None
    presence: Shift | None = None
    defense: Annotated[Shift | None, "A hero's is Agility + shield"] = None
    armor: Small = 0
    shield: bool = False
    attack: Annotated[Shift | None, "A hero attacks with an attribute"] = None
    speed: Small = 2
    tiny: bool = False
    pack: Annotated[bool, "A further +1 when it outnumbers its target"] = False
    hide: Annotated[Small, "Tough Hide: taken off all harm but magic and fire"] = 0
    resist: tuple[Word, ...] = ()
    weakness: tuple[Word, ...] = ()
    bane: tuple[Word, ...] = ()
    immune: tuple[Literal[Immunity, "shaken", "surprised", "suppressed"], ...] = ()
    skills: tuple[Name, ...] = ()
    mastered: tuple[Name, ...] = ()
    house: Annotated[tuple[Word, ...], "Which of these fields are house rules, not the book's"] = ()
    weapons: tuple[Weapon, ...] = ()
    abilities: tuple[Advanced, ...] = ()

    def states(self, combatant: state.Combatant) -> tuple[str, ...]:
        words = []
        if combatant.status in ("dying", "stable", "out"):
            words.append("down")
        if self.tiny:
            words.append("tiny")
        return tuple(words)


Fighter = state.Combatant[Sheet]
State = state.State[Sheet, House]
Scene = scene.Scene[Sheet, House]
