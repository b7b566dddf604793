"""One use of an ability: who uses it, and all that the GM has said about it."""

from collections.abc import Iterable

from attrs import Factory

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold
from fracas.rules.core.dice import Modifier
from fracas.rules.core.state import Id
from fracas.rules.steel import targeting
from fracas.rules.steel.edges import Manner, Situation
from fracas.rules.steel.sheets import Ability, State, Usage
from fracas.rules.steel.vocabulary import Words

# The name of whatever a player used, when only its result is called out.
CALLED = "called"
FREE_STRIKE_NAME = "Free strike"


@frozen
class AbilityUse:
    """An ability as it is used this once.

    It may be `taken_as` another kind of action; as a trait, it takes no action at all.
    """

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
    is_opportunity: bool = False
    is_a_charge: bool = False
    # Whether every minion of the squad that can joins in, spread over the targets.
    is_by_the_squad: bool = False
    # Whether its player has called out a natural 19 or 20.
    is_critical: bool = False
    # Whether the damage that its player has called out includes surges.
    includes_surges: bool = False
    # Whether only tiers that waited are applied. The ability's own rules ran when it was used.
    is_delayed: bool = False

    @property
    def usage(self) -> Usage:
        """The kind of action that it takes this time."""
        return self.taken_as or self.ability.usage

    def words(self, targets: int, extra_spent: int = 0, extras: Iterable[int] = ()) -> Words:
        """Return the words that hold of this use, whomever it is aimed at."""
        usage = self.ability.usage if self.usage == "trait" else self.usage
        words = {"attack", usage, usage.removeprefix("free "), *targeting.own_words(self.ability)}
        if self.is_delayed:
            words.remove(f"using {fold(self.ability.name)}")
        if self.ability.name == FREE_STRIKE_NAME:
            words.add("free strike")
        if self.ability.cost or self.spend:
            words.add("costly")
        if self.surges or self.includes_surges:
            words.add("surging")
        if self.is_opportunity:
            words.add("opportunity")
        if self.is_a_charge:
            words.add("charging")
        if self.ability.name == FREE_STRIKE_NAME or targeting.deals_damage(self.ability):
            words.add("damaging")
        words.update(f"extra {number}" for number in extras)
        if self.is_rolled:
            words.add("rolled")
        if targets == 1:
            words.add("only target")
        if extra_spent > 0:
            words |= {"spent", f"spent {extra_spent}"}
        return frozenset(words)

    @property
    def is_rolled(self) -> bool:
        """Whether its user makes a power roll. If its targets make a test, it does not."""
        passage = self.ability.tiered
        if passage is None:
            return False
        return passage.roll is not None or self.characteristic is not None

    def manner(self, state: State, attacker: Id, target: Id) -> Manner:
        """Return what kind of ability it is between these two."""
        at_range = "ranged" in self.situation.flags
        return targeting.manner(
            state, state[attacker], state[target], self.ability, at_range=at_range
        )
