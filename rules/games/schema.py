"""Every key of a game file. A save holds its game, so these names and defaults are save format."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import Factory

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold
from fracas.rules.core.dice import Formula
from fracas.rules.core.fields import Amount, Between, Invariant, Name, Positive, Small, Word
from fracas.rules.core.state.features import StandingModifier, Trigger


def _field_name(text: str) -> str:
    name = fields.key(text)
    if not (name.isidentifier() and re.fullmatch(r"[^\W_]\w{0,23}", name)):
        raise BadField(f"“{text}” cannot name a number. Use up to 24 letters, such as guard.")
    return name


def _dice(text: str) -> str:
    """Return dice of one size, such as `2d6`, in their usual spelling."""
    try:
        formula = Formula.named(text)
    except Refused:
        formula = None
    if formula is None or len(formula.terms) > 1 or formula.terms[0][0] < 0:
        raise BadField(f"“{text}” is not dice of one size, such as d20 or 2d6.")
    return str(formula.dice[0])


Stat = Annotated[str, Invariant(_field_name)]
DiceName = Annotated[str, Invariant(_dice)]


@frozen(kw_only=True)
class Scores:
    """Numbers that each give a modifier: the score less `usual`, divided by `step`."""

    names: tuple[Stat, ...] = ()
    usual: Amount = 0
    step: Annotated[int, Invariant(Between(1, 99))] = 1


@frozen(kw_only=True)
class Health:
    """What hit points are called, and the word for having half of them or less."""

    name: Name = "HP"
    half: Word = ""


@frozen(kw_only=True)
class InitiativeRoll:
    """The roll of those for whom the table calls out no count."""

    dice: DiceName = "d20"
    adds: Annotated[Stat | None, "What is added for someone who has no init_bonus"] = None
    shared: Annotated[bool, "Those who are added by one command share a roll"] = True
    surprise: Annotated[Literal["reminder", "disadvantage"], "What surprise does"] = "reminder"


@frozen(kw_only=True)
class AttackRoll:
    """How an attack is rolled and read."""

    dice: Annotated[DiceName | None, "With none, every attack hits"] = "d20"
    adds: Annotated[tuple[Stat, ...], "The attacker's numbers that are added"] = ()
    against: Annotated[Word, "The target's number that it must reach, or a fixed one"] = "ac"
    under: Annotated[Stat | None, "Instead, the attacker's number that it must not pass"] = None
    partial: Annotated[Small, "A miss by no more than this deals half damage"] = 0
    misses: Annotated[tuple[Positive, ...], "The natural rolls that always miss"] = ()
    criticals: Annotated[tuple[Positive, ...], "The natural rolls that are critical hits"] = ()
    critical: Literal["double dice", "double", "maximum", "nothing"] = "double dice"
    hard_shots: Annotated[bool, "Disadvantage at long range, and beside an enemy"] = False


@frozen(kw_only=True)
class SaveRoll:
    """How a save is rolled and read."""

    dice: DiceName = "d20"
    under: Annotated[bool, "It must not pass the saver's own number, and has no DC"] = False
    dc: Annotated[Amount | None, "The DC of a save that is given none"] = None


@frozen(kw_only=True)
class Cover:
    """What each degree of cover adds to a defence, the least first."""

    degrees: Mapping[Word, Small] = Factory(dict)
    saves: Annotated[tuple[Stat, ...], "The saves to which it adds too"] = ()


@frozen(kw_only=True)
class DamageRules:
    """The kinds of damage, and the defences against it."""

    kinds: tuple[Word, ...] = ()
    defences: Annotated[bool, "Stat blocks can resist, be vulnerable and be immune"] = False
    armor: Annotated[Stat | None, "The target's number that comes off every blow"] = None


@frozen(kw_only=True)
class AtZero:
    """What happens at 0 hit points."""

    foe: Literal["dead", "out", "dying"] = "dead"
    hero: Literal["dead", "out", "dying"] = "out"
    condition: Annotated[Word, "What those who are out or dying have"] = ""
    massive: Annotated[bool, "Damage left over kills, if it reaches the maximum"] = False
    knockout: Annotated[bool, "A melee attacker may leave its victim at 1, in that condition"] = (
        False
    )


@frozen(kw_only=True)
class DeathSaves:
    """The roll that the dying make as their turns start."""

    dice: DiceName = "d20"
    dc: Amount = 10
    successes: Positive = 3
    failures: Positive = 3
    revives: Annotated[tuple[Positive, ...], "The natural rolls that give 1 hit point"] = ()
    fails_twice: Annotated[tuple[Positive, ...], "The natural rolls that are two failures"] = ()
    aid: Annotated[Amount, "The DC of first aid"] = 10


@frozen(kw_only=True)
class Concentration:
    """The save that each wound calls for. Its DC is half the damage, within these limits."""

    condition: Word
    save: Stat
    least: Amount = 10
    most: Amount = 30


@frozen(kw_only=True)
class TurnRules:
    """What limits a turn."""

    actions: Annotated[bool, "One action and one bonus action"] = False
    reactions: Annotated[bool, "One reaction, which an attack out of turn spends"] = False
    opportunity: Annotated[bool, "Leaving an enemy's reach invites an attack"] = False


@frozen(kw_only=True)
class MapRules:
    """How distances are measured."""

    unit: Annotated[str, "What follows a distance, such as ft"] = ""
    cell: Annotated[int, Invariant(Between(1, 999)), "How many of them a cell is"] = 1
    speed: Annotated[Amount | None, "The speed of someone who is given none"] = None


@frozen(kw_only=True)
class Difficulty:
    """How hard a fight is: the sum of one of the foes' numbers, against budgets."""

    value: Stat
    bands: Annotated[Mapping[Name, tuple[Amount, ...]], "A hero's budget at each level"]


@frozen(kw_only=True)
class GameCondition:
    """A condition: its words, what it changes and what it does."""

    text: str = ""
    ends: str = ""
    rules: tuple[Trigger, ...] = ()
    modifiers: tuple[StandingModifier, ...] = ()
    includes: Annotated[tuple[Word, ...], "Conditions that hold for as long as it does"] = ()
    gives: Annotated[tuple[Word, ...], "Conditions that come with it, and outlast it"] = ()
    prevents: Annotated[tuple[Word, ...], "Conditions that cannot stick meanwhile"] = ()
    levels: Annotated[Positive | None, "It stacks, each level counting, and kills at this"] = None
    lasting: Annotated[bool, "A hero carries it into the next fight"] = False
    source: Annotated[
        Literal["spared", "feared", "holds"] | None,
        "Whoever gave it cannot be attacked, cannot be approached, or must hold on",
    ] = None
    stand: Annotated[bool, "Standing up ends it, for half of the bearer's speed"] = False


@frozen(kw_only=True)
class Game:
    """A whole game, with all that it takes from the game that it is `like`."""

    name: Name
    credit: str = ""
    order: Literal["initiative", "sides"] = "initiative"
    stats: tuple[Stat, ...] = ()
    pools: tuple[Stat, ...] = ()
    scores: Scores = Scores()
    health: Health = Health()
    initiative: InitiativeRoll = InitiativeRoll()
    attack: AttackRoll = AttackRoll()
    save: SaveRoll = SaveRoll()
    cover: Cover = Factory(Cover)
    damage: DamageRules = DamageRules()
    zero: AtZero = AtZero()
    death_saves: DeathSaves | None = None
    concentration: Concentration | None = None
    turn: TurnRules = TurnRules()
    map: MapRules = MapRules()
    difficulty: Difficulty | None = None
    conditions: Mapping[Annotated[Name, fold], GameCondition] = Factory(dict)


# What a marker, a condition or a modifier can change, each with what it means.
CHANGES = {
    "rolls": "Attacks, saves and checks",
    "attacks": "Attack rolls",
    "saves": "Saves",
    "damage": "The damage that it deals",
    "ac": "Its defence against attacks",
    "speed": "Its speed",
    "advantage": "Its own rolls: above 0 is advantage, and below is disadvantage",
    "advantage_against": "The same, for attacks on it",
    "critical_against": "Hits on it are critical",
    "fails": "It fails saves without a roll",
    "resists": "It resists damage",
    "immobile": "Its speed is 0",
    "incapable": "It takes no action and no reaction",
    "blind": "It cannot see",
    "unseen": "It cannot be seen",
}
# What an `if` can test of a roll, besides the game's kinds of damage and the score of a save.
WORDS = (
    "melee",
    "ranged",
    "close",
    "save",
    "check",
    "initiative",
    "critical",
    "advantage",
    "disadvantage",
)
