"""Stat blocks and their abilities. A tier's result is kept as written, and `results` reads it."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, ClassVar, Literal, get_args

from attrs import Factory

from fracas.rules.core import state
from fracas.rules.core.basics.errors import BadField
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold
from fracas.rules.core.deciding import scene
from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.fields import Amount, Between, Invariant, Positive, Shift, Small, Word
from fracas.rules.core.geometry.cells import cell_name, corners_named
from fracas.rules.core.mechanics.abilities import LimitedAbility
from fracas.rules.core.state.features import Trigger
from fracas.rules.steel.house import House

Characteristic = Literal["might", "agility", "reason", "intuition", "presence"]
CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
BY_INITIAL = {name[0]: name for name in CHARACTERISTICS}
DamageType = Literal[
    "acid", "cold", "corruption", "fire", "holy", "lightning", "poison", "psychic", "sonic"
]
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
STANDARD_CONDITIONS = (
    "bleeding",
    "dazed",
    "frightened",
    "grabbed",
    "prone",
    "restrained",
    "slowed",
    "taunted",
    "weakened",
)
Usage = Literal[
    "main", "maneuver", "move", "triggered", "free triggered", "free maneuver", "villain", "trait"
]
Score = Annotated[int, Between(-5, 9)]
# An immunity of this much is "immunity all".
ALL = 9999
# The state of one who has a turn left in this round.
YET_TO_ACT = "yet to act"
_SMALL_SIZES = ("1T", "1S", "1M", "1L")
_POTENCY = re.compile(r"(?P<initial>[marip]) ?< ?(?P<below>[-−]?\d{1,2})")
# A squad's captain, under the squad's id.
CAPTAIN = WordsMark("captain", "fight")


def _size(text: str) -> str:
    size = "1M" if text == "1" else text.upper()
    if size not in _SMALL_SIZES and not re.fullmatch(r"[2-9]|1\d", size, re.ASCII):
        raise BadField(f"“{text}” is not a size: it must be 1T, 1S, 1M, 1L, or 2 to 19.")
    return size


def _roles(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(" ".join(words).split())


def _patch(text: str) -> str:
    return ":".join(dict.fromkeys(map(cell_name, corners_named(text))))


def _three(tiers: tuple[str, ...]) -> tuple[str, ...]:
    if len(tiers) not in (0, 3):
        raise BadField("Give all three tiers, such as 3/6/9.")
    return tiers


# `damage` stands for every type, and for untyped damage.
Defences = Mapping[Literal[DamageType, "damage"], Amount]


@frozen(kw_only=True)
class Passage:
    """One entry of an ability: prose, three tiers, or both.

    Tiers with no `roll` are for a test by the target.
    """

    name: Annotated[str, "Its heading, such as Effect or Special"] = ""
    text: str = ""
    cost: Annotated[str, "What an optional extra costs, such as 2 Malice"] = ""
    roll: Annotated[Shift | None, "The bonus of its power roll"] = None
    test: Annotated[tuple[Characteristic, ...], "What the target tests: the best of these"] = ()
    tiers: Annotated[tuple[str, ...], Invariant(_three)] = ()
    later: Annotated[bool, "Its tiers wait for something that the text tells of"] = False
    at_range: Annotated[
        tuple[Shift, ...], "Added to each tier's damage when it is used at range"
    ] = ()
    # The sentences and tier clauses that the stat block's rules carry out, word for word. Each
    # maps to what of it is a plain result, such as "push 3; prone", or to "".
    understood: Mapping[str, str] = Factory(dict)

    @property
    def left_to_the_gm(self) -> str:
        """The sentences of its text that no rule carries out."""
        left = self.text
        for sentence in self.understood:
            left = left.replace(sentence, "")
        return " ".join(left.replace("*", "").split())


@frozen(kw_only=True)
class Ability(LimitedAbility):
    """An ability, a trait or a Malice feature."""

    usage: Usage = "main"
    signature: bool = False
    keywords: tuple[Word, ...] = ()
    distance: Annotated[str, "As it is printed: Melee 1 or ranged 5, 3 cube within 10"] = ""
    target: str = ""
    trigger: str = ""
    cost: Annotated[Small, "The least Malice, or heroic resource, that it takes"] = 0
    cost_text: Annotated[
        str, "The cost as it is printed, where that says more: 2+ Malice, 1 Malice per minion"
    ] = ""
    effects: tuple[Passage, ...] = ()

    @property
    def is_a_trait(self) -> bool:
        """Whether it holds by itself. A Malice feature takes no action either, but is bought."""
        return self.usage == "trait" and not self.cost

    @property
    def is_triggered(self) -> bool:
        """Whether it is a triggered action, free or not."""
        return self.usage in ("triggered", "free triggered")

    @property
    def extras(self) -> list[Passage]:
        """The passages that apply only if more is spent."""
        return [passage for passage in self.effects if passage.cost]

    @property
    def tiered(self) -> Passage | None:
        """The passage that is rolled as the ability is used."""
        for passage in self.effects:
            if passage.tiers:
                return None if passage.later else passage
        return None

    @property
    def delayed(self) -> "Ability | None":
        """What is left to do once tiers that waited are due. It is free, and reaches anywhere."""
        for each in self.effects:
            if each.later and each.tiers:
                effects = (Passage(roll=each.roll, test=each.test, tiers=each.tiers),)
                return Ability(name=self.name, usage="trait", keywords=("area",), effects=effects)
        return None


@frozen(kw_only=True)
class Terrain:
    """What makes an object a piece of dynamic terrain."""

    area: Annotated[bool, "It covers squares that creatures can enter, as a zone"] = False
    difficult: Annotated[bool, "Those squares are difficult terrain"] = False
    hidden: Annotated[bool, "It starts hidden from the players"] = False
    per_square: Annotated[bool, "Its Stamina is for each square"] = False
    per_patch: Annotated[bool, "Its encounter value is for each patch of 10 by 10"] = False
    inside: Annotated[tuple[Trigger, ...], "Its zone's triggers"] = ()
    beside: Annotated[tuple[Trigger, ...], "Those for whoever is next to its zone"] = ()


@frozen(kw_only=True)
class Sheet(state.StatBlock):
    """The stat block of a hero, a monster or an object."""

    STATES: ClassVar[tuple[str, ...]] = (
        "winded",
        "minion",
        "leader",
        "solo",
        "captain",
        "hero",
        "object",
        "flying",
        "afflicted",
        "hurt",
        "size 1",
    )

    level: Annotated[int, Between(0, 20)] = 1
    role: Annotated[
        tuple[Word, ...], _roles, "Organization and role: minion, leader, solo, mount, brute…"
    ] = ()
    ancestry: tuple[str, ...] = ()
    ev: Annotated[Amount, "Encounter value; a minion's buys four"] = 0
    stamina: Annotated[Positive, "A minion's own share of its squad's pool"] = 10
    recoveries: Small = 0
    recovery_bonus: Annotated[Shift, "Added to a third of its Stamina"] = 0
    size: Annotated[str, Invariant(_size)] = "1M"
    speed: Small = 5
    disengage: Annotated[Small, "The squares that it shifts as a move action"] = 1
    stability: Small = 0
    free_strike: Annotated[Small, "A monster's flat damage"] = 0
    might: Score = 0
    agility: Score = 0
    reason: Score = 0
    intuition: Score = 0
    presence: Score = 0
    swim: bool = False
    climb: bool = False
    fly: bool = False
    hover: bool = False
    movement: Annotated[str, "Any other way in which it moves"] = ""
    immunity: Defences = Factory(dict)
    weakness: Defences = Factory(dict)
    with_captain: Annotated[str, "A minion's benefit, as it is printed"] = ""
    turns: Annotated[
        Annotated[int, Between(1, 9)] | None, "Turns a round: 2 for a solo, else 1"
    ] = None
    triggers: Annotated[Small, "Triggered actions a round"] = 1
    end_effect: Annotated[Small, "The damage that End Effect costs; 0 if it has none"] = 0
    saves_on: Annotated[int, Between(1, 10), "The least d10 that ends an effect"] = 6
    resource: Annotated[Word, "A hero's heroic resource, such as ferocity"] = ""
    mentor: Annotated[str, "The hero within whose turn a retainer acts"] = ""
    terrain: Terrain | None = None
    covers: Annotated[
        tuple[Annotated[str, Invariant(_patch)], ...], "The cells of an area of terrain"
    ] = ()
    # How a hero comes to the fight.
    victories: Small = 0
    stamina_lost: Amount = 0
    recoveries_used: Small = 0
    abilities: tuple[Ability, ...] = ()
    malice: Annotated[tuple[Ability, ...], "Its family's Malice features"] = ()

    @property
    def span(self) -> int:
        return 1 if self.size in _SMALL_SIZES else int(self.size)

    @property
    def bulk(self) -> int:
        """Its place in the order 1T, 1S, 1M, 1L, 2, 3… (Heroes: Space and movement.)"""
        if self.size in _SMALL_SIZES:
            return _SMALL_SIZES.index(self.size)
        return self.span + 2

    @property
    def is_minion(self) -> bool:
        """Whether it fights in a squad. A hero never does."""
        return "minion" in self.role and not self.hero

    @property
    def is_retainer(self) -> bool:
        """Whether it is a hero's follower."""
        return "retainer" in self.role and not self.is_minion

    @property
    def dies_as_a_hero(self) -> bool:
        """Whether it has Recoveries to run out of, and is dying at 0 Stamina rather than dead."""
        return self.hero or self.is_retainer

    @property
    def encounter_value(self) -> Fraction:
        """What one of it adds to an encounter. A minion's printed value buys four."""
        return Fraction(self.ev, 4 if self.is_minion else 1)

    @property
    def is_object(self) -> bool:
        """Whether it is a thing that can be hit, and no creature."""
        return "object" in self.role

    @property
    def turns_a_round(self) -> int:
        """How many turns it takes in a round. (Monsters: Malice, leaders and solos.)"""
        if self.turns:
            return self.turns
        return 2 if "solo" in self.role else 1

    @property
    def highest(self) -> int:
        """Its highest characteristic score."""
        return max(self.score(name) for name in CHARACTERISTICS)

    def score(self, characteristic: Characteristic) -> int:
        """Return its score in one characteristic."""
        return int(getattr(self, characteristic))

    def is_winded(self, combatant: "Fighter") -> bool:
        """Return whether its bearer has half its Stamina or less. (Heroes: Damage and Stamina.)"""
        stamina = combatant.pools["stamina"]
        return not self.is_minion and stamina.now <= stamina.top // 2

    def afflictions(self, combatant: "Fighter") -> list[str]:
        """Return its bearer's conditions: any of the nine, and any other that a save ends."""
        borne = combatant.effects
        names = [each.name for each in borne if each.name in STANDARD_CONDITIONS or each.save_ends]
        return list(dict.fromkeys(names))

    def states(self, combatant: "Fighter") -> tuple[str, ...]:
        """Return its roles and its ancestry, and whether it is a hero, winded or flying."""
        words = [*self.role, *map(fold, self.ancestry)]
        if self.hero:
            words.append("hero")
        if self.is_winded(combatant):
            words.append("winded")
        # Off the map, whoever can fly is taken to be doing so.
        is_grounded = combatant.has("prone") or (combatant.cell and not combatant.altitude)
        if (self.fly or self.hover) and not is_grounded:
            words.append("flying")
        return tuple(words)

    def only_shows(self, ability: Ability) -> bool:
        """Return whether using an ability does no more than pay for it and show its text."""
        if ability.tiered or ability.delayed:
            return False
        using = f"using {fold(ability.name)}"
        return not any(using in rule.if_ and rule.do for rule in self.rules)

    def is_in_state(self, state: "State", combatant: "Fighter", name: str) -> bool:
        """Return whether a word holds, which may also be `captain` or a potency such as `m<2`."""
        if name == YET_TO_ACT:
            return state.acted.count(combatant.id) < self.turns_a_round
        if name == "captain":
            return squad_led_by(state, combatant.id) is not None
        if name == "afflicted":
            return bool(self.afflictions(combatant))
        if name == "hurt":
            return combatant.pools["stamina"].now < combatant.pools["stamina"].top
        if name == "size 1":
            return self.span == 1
        if name.startswith("with "):
            names = [each.name for each in self.abilities]
            names += [each.name for each in (*self.rules, *self.modifiers)]
            return name.removeprefix("with ") in map(fold, names)
        potency = _POTENCY.fullmatch(name)
        if potency:
            below = int(potency["below"].replace("−", "-"))
            return self.score(BY_INITIAL[potency["initial"]]) < below
        return name in self.states(combatant)


Fighter = state.Combatant[Sheet]
State = state.State[Sheet, House]
Scene = scene.Scene[Sheet, House]


def squad_led_by(fight: State, captain: state.Id) -> state.Id | None:
    """Return the id of the squad whose captain this is."""
    for (name, squad_id), mark in fight.marks.items():
        if name == CAPTAIN.name and captain in mark.words:
            return squad_id
    return None
