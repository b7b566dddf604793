"""A stat block of a game file, and its actions. Each game adds its own numbers to it."""

from collections.abc import Mapping
from keyword import iskeyword
from typing import Annotated, ClassVar, Literal, get_args

from attrs import Factory

from fracas.rules.core import state
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding import scene
from fracas.rules.core.fields import Amount, Between, Invariant, Name, Shift, Small, Word
from fracas.rules.core.mechanics.abilities import LimitedAbility
from fracas.rules.core.state.features import Trigger
from fracas.rules.core.triggers.wording import Wording
from fracas.rules.games.damage_parts import checked_part
from fracas.rules.games.schema import Game
from fracas.rules.games.wording import WORDING

Usage = Literal["action", "bonus", "reaction", "legendary", "free"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
SIZES: tuple[Size, ...] = get_args(Size)
Damage = tuple[Annotated[str, Invariant(checked_part)], ...]
Count = Annotated[int, Between(-999, 999)]
# When an action's rider takes effect: as it is used, on a hit, or on a failed or a made save.
RIDER_MOMENTS = ("use", "hit", "failure", "success")


@frozen(kw_only=True)
class Action(LimitedAbility):
    """Something that a creature does: an attack, a threat that calls for a save, or only words."""

    usage: Usage = "action"
    cost: Annotated[Small, "How many uses a legendary action takes"] = 1
    once_a_round: Annotated[bool, "It is spent until its owner's next turn starts"] = False
    text: Annotated[str, "Its whole text, for the card"] = ""
    by_hand: Annotated[str, "What is left for you to do, which is shown when it is used"] = ""
    bonus: Annotated[Shift | None, "Added to its attack roll. With none, it is no attack"] = None
    reach: Annotated[Amount | None, "How far it reaches in melee"] = None
    range: Annotated[Amount | None, "How far it shoots, or how far away its targets can be"] = None
    long_range: Annotated[Amount | None, "How far it shoots at worse odds"] = None
    damage: Annotated[Damage, "Each part, such as 1d6+2 slashing"] = ()
    save: Annotated[Word, "The score with which its targets save"] = ""
    dc: Amount | None = None
    half: Annotated[bool, "A save halves the damage, and does not stop it"] = False
    save_damage: Annotated[Damage, "In an attack, further damage that the save is against"] = ()
    makes: Annotated[
        tuple[str, ...], "The other actions that it is made of, such as Bite, Claw, Claw|Tail"
    ] = ()
    riders: Annotated[
        tuple[Trigger, ...], "What else happens to `them`, on use, hit, failure or success"
    ] = ()

    @property
    def is_attack(self) -> bool:
        """Whether it makes an attack roll."""
        return self.bonus is not None

    @property
    def threatens(self) -> bool:
        """Whether it deals damage or calls for a save."""
        return bool(self.save or self.damage)

    @property
    def area_length(self) -> int:
        """How many cells long its area is, as the 5 in `line:5x2`. It must have an area."""
        _, _, size = self.area.partition(":")
        length, _, _ = size.partition("x")
        return int(length)

    @property
    def is_melee(self) -> bool:
        """Whether it is an attack that can be made in melee."""
        return self.is_attack and (self.reach is not None or self.range is None)


@frozen(kw_only=True)
class Trait:
    """Some words on a stat block. Triggers and modifiers of the same name carry them out."""

    name: Name
    text: str = ""


@frozen(kw_only=True)
class Sheet(state.StatBlock):
    """The fields that a stat block has in every game file."""

    # The class of each game's stat blocks has its game, and a field for each of its numbers.
    GAME: ClassVar[Game]

    hp: Amount = 0
    ac: Count = 10
    init: Annotated[Count | None, "Its finished count, as the table calls it out"] = None
    init_bonus: Annotated[Shift | None, "Added to its roll for initiative"] = None
    level: Annotated[Small, "A hero's level"] = 1
    challenge: Annotated[str, "A foe's rating, such as 1/4"] = ""
    role: Annotated[str, "What sort of creature it is"] = ""
    size: Size = "medium"
    speed: Amount | None = None
    attack: Annotated[Shift, "Added to the roll of its plain attack"] = 0
    damage: Annotated[Damage, "What its plain attack deals, such as 1d6+2"] = ()
    saves: Annotated[Mapping[Word, Shift], "Save bonuses that differ, such as dex:5"] = Factory(
        dict
    )
    resist: Annotated[tuple[Word, ...], "Kinds of damage that are halved"] = ()
    vulnerable: Annotated[tuple[Word, ...], "Kinds of damage that are doubled"] = ()
    immune: Annotated[tuple[Word, ...], "Conditions, and kinds of damage, that do nothing"] = ()
    legendary: Annotated[Small, "How many legendary actions it has in a round"] = 0
    legendary_resistance: Annotated[Small, "How many failed saves it can turn"] = 0
    abilities: tuple[Action, ...] = ()
    traits: tuple[Trait, ...] = ()
    details: Annotated[tuple[Trait, ...], "Lines that no rule reads, such as its senses"] = ()

    @property
    def span(self) -> int:
        return max(1, SIZES.index(self.size) - 1)

    def number(self, name: str) -> int:
        """Return one of its numbers, by the name of its field."""
        return int(getattr(self, attribute_for(name)) or 0)

    def modifier(self, name: str) -> int:
        """Return what one of its numbers adds to a roll. For a score, that is its modifier."""
        scores = self.GAME.scores
        if name in scores.names:
            return (self.number(name) - scores.usual) // scores.step
        return self.number(name)

    def is_in_state(self, state: "State", combatant: "Fighter", name: str) -> bool:
        """Return whether it is at half health, of a size or sort, or in an included condition."""
        if name and name == self.GAME.health.half:
            return is_at_half(combatant)
        size, _, bound = name.partition(" or ")
        if size in SIZES:
            difference = SIZES.index(self.size) - SIZES.index(size)
            if bound == "smaller":
                return difference <= 0
            if bound:
                return difference >= 0
            return difference == 0
        if name in self.role.casefold().split():
            return True
        return any(name in included(self.GAME, each.name) for each in combatant.effects)


def is_at_half(fighter: "Fighter") -> bool:
    """Return whether it has half of its hit points or less, if they are kept here at all."""
    hp = fighter.pools["hp"]
    return hp.top > 0 and 2 * hp.now <= hp.top


def attribute_for(name: str) -> str:
    """Return the attribute that holds a number. One of Python's own words has a `_` after it."""
    return f"{name}_" if iskeyword(name) else name


def included(game: Game, name: str) -> list[str]:
    """Return a condition, followed by all that it includes, however indirectly."""
    found = [name]
    for each in found:
        if each in game.conditions:
            found += [other for other in game.conditions[each].includes if other not in found]
    return found


@frozen(kw_only=True)
class House(state.Settings):
    """A game file has no house rules: the GM changes the file."""

    WORDING: ClassVar[Wording] = WORDING


State = state.State[Sheet, House]
Fighter = state.Combatant[Sheet]
Scene = scene.Scene[Sheet, House]
