"""The one path by which a deed is paid for out of a turn's actions."""

from typing import Any, Generic

from typing_extensions import TypeVar

from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.state import Combatant, Id, SettingsT, SheetT

# What a deed costs, in the game's own terms: a number of actions, or a kind of action.
CostT = TypeVar("CostT", default=Any)


class Budget(Generic[SheetT, SettingsT, CostT]):
    """What a combatant may do in a turn. A system overrides only where its book differs.

    As it stands, whoever is up may do any number of things.
    """

    def spend(self, scene: Scene[SheetT, SettingsT], who: Id, cost: CostT) -> None:
        """Pay for a deed, or forbid it with the reason. What a trigger does costs no action."""
        if scene.firing:
            return
        self.require_able(scene, scene[who])
        if scene.system.order.is_on_turn(scene.state, who):
            reason = self.why_unaffordable(scene, scene[who], cost)
            if reason:
                scene.forbid(reason)
            self.record(scene, who, cost)
        else:
            self.spend_out_of_turn(scene, who, cost)
        self.after_spending(scene, who, cost)

    # Where books differ.

    def require_able(self, scene: Scene[SheetT, SettingsT], actor: Combatant[SheetT]) -> None:
        """Forbid any deed by someone who cannot act."""
        if not actor.up:
            scene.forbid(f"{actor.name} is {actor.status} and cannot act.")

    def why_unaffordable(
        self, scene: Scene[SheetT, SettingsT], actor: Combatant[SheetT], cost: CostT
    ) -> str:
        """Return why what is left of the turn does not cover the cost, or "" if it does."""
        return ""

    def record(self, scene: Scene[SheetT, SettingsT], who: Id, cost: CostT) -> None:
        """Take the cost out of the turn."""

    def spend_out_of_turn(self, scene: Scene[SheetT, SettingsT], who: Id, cost: CostT) -> None:
        """Pay for a deed outside one's own turn. Unless a book says otherwise, it is free."""

    def after_spending(self, scene: Scene[SheetT, SettingsT], who: Id, cost: CostT) -> None:
        """Announce that the combatant acts."""
        scene.announce(Moment("acts", who))
