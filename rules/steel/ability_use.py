"""One use of an ability: who uses it, and all that the GM has said about it."""

from attrs import Factory

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.dice import Modifier
from fracas.rules.core.state import Id
from fracas.rules.steel import targeting
from fracas.rules.steel.edges import Manner, Situation
from fracas.rules.steel.sheets import Ability, State, Usage

# The name of whatever a player used, when only its result is called out.
CALLED = "called"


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

    @property
    def usage(self) -> Usage:
        """The kind of action that it takes this time."""
        return self.taken_as or self.ability.usage

    def manner(self, state: State, attacker: Id, target: Id) -> Manner:
        """Return what kind of ability it is between these two."""
        at_range = "ranged" in self.situation.flags
        return targeting.manner(
            state, state[attacker], state[target], self.ability, at_range=at_range
        )
