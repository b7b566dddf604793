"""Stat blocks: heroes and monsters, their abilities and their phases."""

from typing import Annotated, ClassVar, Literal

from fracas.rules.core import state
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding import scene
from fracas.rules.core.fields import Amount, Between, Invariant, Name, Positive, Shift, Small, Word
from fracas.rules.core.mechanics.abilities import LimitedAbility
from fracas.rules.sovereigns.conditions import Seizes, removal
from fracas.rules.sovereigns.house import CritRange, House, Sides

Tier = Annotated[int, Invariant(Between(1, 5))]
PhaseNumber = Annotated[int, Between(1, 3)]
Step = Literal["light", "heavy", "crushing", "none"]


@frozen(kw_only=True)
class Summon:
    """Minors, or a wall with a Minor's pool."""

    name: Name
    count: Annotated[int, Between(1, 50)] = 1
    tier: Annotated[Tier | None, "The summoner's, unless given"] = None
    wall: bool = False
    fanatic: bool = False


@frozen(kw_only=True)
class Ability(LimitedAbility):
    """A special attack, a declaration, a maneuver or an aura."""

    type: Literal["attack", "declaration", "maneuver", "aura"] = "maneuver"
    text: str = ""
    step: Annotated[Step, "Its damage on a failed save, by the ladder"] = "none"
    save: Annotated[Word, "The stat that saves against it; `none` allows no save"] = ""
    vigor: Annotated[bool, "It deals Vigor damage"] = False
    leech: Annotated[bool, "It steals 1 Vigor"] = False
    ranged: Annotated[bool, "It is a ranged attack, for a trigger's `if`"] = False
    gives: Annotated[tuple[Word, ...], "Conditions, on a hit or a failed save"] = ()
    lasts: Annotated[Positive | None, "The bearer's turns for which they last"] = None
    takes: Annotated[
        Seizes | None, "What it gives takes the bearer's turn, or takes it out of the fight"
    ] = None
    own_result: Annotated[
        bool, "It prints its own result against a Sovereign, so Protection does not apply"
    ] = False
    friendly: Annotated[bool, "What it gives goes to its user or to allies"] = False
    harmful: Annotated[bool, "It touches an enemy, in some way that only its text tells"] = False
    die: Annotated[Sides, "Sides of a declaration's disruption die"] = 6
    summons: tuple[Summon, ...] = ()
    phases: Annotated[
        tuple[PhaseNumber, ...], "The phases in which it can be used; all, unless given"
    ] = ()

    @property
    def radius(self) -> int | None:
        """How far it reaches around its user, if its area is a burst."""
        shape, _, size = self.area.partition(":")
        return int(size) if shape == "burst" else None

    @property
    def riders(self) -> tuple[str, ...]:
        """The conditions that it gives. A lost turn or a removal with no name has the ability's."""
        if self.takes and not self.gives:
            return (self.name.casefold(),)
        return self.gives

    @property
    def names_a_save(self) -> bool:
        """Whether it names a stat that saves against it."""
        return self.save not in ("", "none")

    @property
    def touches_an_enemy(self) -> bool:
        """Whether it is harmful, in the book's sense. (Book: Monster Statline.)"""
        if self.harmful or self.leech or self.step != "none" or self.names_a_save:
            return True
        return bool(self.riders) and not self.friendly


@frozen(kw_only=True)
class Phase:
    """What is scripted to happen as a phase begins.

    Its declarations are the abilities that list it.
    """

    number: Annotated[int, Between(2, 3)]
    arena: Annotated[str, "How the battlefield changes"] = ""
    summons: tuple[Summon, ...] = ()
    exit: Annotated[str, "A way out that the GM may take from now on"] = ""


@frozen(kw_only=True)
class Sheet(state.StatBlock):
    """A hero's or a monster's stat block.

    A Tier and a role give a whole stat line: `stats` works out each field that is None.
    """

    STATES: ClassVar[tuple[str, ...]] = (
        "hero",
        "minor",
        "major",
        "sovereign",
        "shielded",
        "wounded",
    )

    tier: Tier = 1
    role: Literal["minor", "major", "sovereign"] = "minor"
    ac: Small | None = None
    heart: Shift = 0
    init: Shift | None = None
    vigor: Annotated[Amount | None, "The cap"] = None
    vitality: Positive | None = None
    crit: Annotated[CritRange | None, "The lowest natural roll that crits"] = None
    attack: Annotated[
        Shift | None, "A hero's attack bonus; on a monster, in place of its Tier's"
    ] = None
    ferocity: Annotated[int, Between(-2, 2), "The change to a monster's ATK"] = 0
    damage: Annotated[Shift, "Added to the dice of a hit"] = 0
    attacks: Annotated[Positive | None, "Attacks a turn; a hero has no limit unless given"] = None
    saves: Annotated[Shift, "Added to its saves"] = 0
    wounds: Annotated[Small | None, "How many a hero can take"] = None
    stat_die: Sides | None = None
    fate_die: Sides | None = None
    fanatic: bool = False
    wall: Annotated[bool, "A Minor's pool that takes no turn and never breaks"] = False
    abilities: tuple[Ability, ...] = ()
    phases: tuple[Phase, ...] = ()

    def states(self, combatant: state.Combatant) -> tuple[str, ...]:
        """Return its role, `shielded` while Vigor covers its Vitality, and `wounded`."""
        words: list[str] = ["hero" if self.hero else self.role]
        if not self.is_minor and combatant.pools["vigor"].now:
            words.append("shielded")
        if self.hero and combatant.pools["wounds"].now:
            words.append("wounded")
        return tuple(words)

    def is_absent(self, combatant: state.Combatant) -> bool:
        """Return whether it bears a removal."""
        return removal(combatant) is not None

    @property
    def is_minor(self) -> bool:
        """Whether it is a Minor. A hero has no role."""
        return self.role == "minor" and not self.hero

    @property
    def is_major(self) -> bool:
        """Whether it is a Major."""
        return self.role == "major" and not self.hero

    @property
    def is_sovereign(self) -> bool:
        """Whether it is a Sovereign."""
        return self.role == "sovereign" and not self.hero


Fighter = state.Combatant[Sheet]
State = state.State[Sheet, House]
Scene = scene.Scene[Sheet, House]
