"""How a side plays in a forecast. Nobody checks morale: the fight is fought to the end."""

from collections.abc import Iterator

from fracas.rules.core.chances.tactics import Tactic
from fracas.rules.core.language.declaring import Request
from fracas.rules.core.state import Id
from fracas.rules.sovereigns import budget, conditions, initiative, intents, phases
from fracas.rules.sovereigns.commands.declaring import Declare, Resolve
from fracas.rules.sovereigns.commands.fighting import Attack
from fracas.rules.sovereigns.commands.maneuvering import SovereignAction
from fracas.rules.sovereigns.house import House
from fracas.rules.sovereigns.sheets import Ability, Fighter, Sheet, State

_STEPS = ("none", "light", "heavy", "crushing")
# With no positions to go by, a declaration catches this many, unless it is Crushing.
_CAUGHT = 2


class TradingBlows(Tactic[Sheet, House]):
    """Plain attacks, and any declaration that is already due."""

    name = "trading"
    about = "Makes its turn's attacks, one for a hero unless typed, at whoever comes to hand."

    def act(self, state: State, me: Fighter) -> Iterator[Request]:
        if not conditions.is_able(me):
            return
        due = intents.due_declaration(state, me)
        if due:
            count = 1 if due.step == "crushing" else _CAUGHT
            yield Request(Resolve(self._aim(state, me, count)))
        if _would_attack(state, me):
            targets = self._aim(state, me, 1)
            if targets:
                yield Request(Attack(targets))

    @staticmethod
    def unused(sheet: Sheet) -> list[str]:
        names = [ability.name for ability in sheet.abilities]
        if sheet.is_sovereign:
            names.append("Sovereign Actions")
        return names

    def _aim(self, state: State, me: Fighter, count: int) -> tuple[Id, ...]:
        """Return up to so many targets, the preferred first."""
        present = [each for each in self.targets(state, me, 100) if conditions.is_present(each)]
        return tuple(each.id for each in present[:count])


class Careful(TradingBlows):
    """Focused attacks, with declarations and Sovereign Actions."""

    name = "careful"
    about = (
        "Heroes focus on the weakest foe, and foes spread their blows. Declares its hardest move "
        "each round, which catches two, or one if Crushing; and spends each Sovereign Action on "
        "an attack as soon as it may."
    )
    focuses = True
    spreads_for_foes = True
    takes_offers = True
    interjects = True

    def interject(self, state: State, side: str) -> Iterator[Request]:
        for each in state.side(side):
            if each.sheet.hero or not conditions.is_able(each):
                continue
            if initiative.in_tactical_phase(state) and not intents.declaration(state, each):
                hardest = _hardest_declaration(state, each)
                if hardest:
                    yield Request(Declare(each.id, hardest.name))
            elif each.sheet.is_sovereign and not budget.why_no_sovereign_action(state, each):
                yield Request(SovereignAction(self._aim(state, each, 1), by=each.id))

    @staticmethod
    def unused(sheet: Sheet) -> list[str]:
        return [each.name for each in sheet.abilities if not _hurts(each)]


class Ruthless(Careful):
    """Foes who gang up."""

    name = "ruthless"
    about = "As careful, but always focuses on the weakest enemy."
    spreads_for_foes = False


def _would_attack(state: State, fighter: Fighter) -> bool:
    """Return whether it has an attack left. A hero with no limit is taken to make one."""
    left = budget.attacks_left(state, fighter)
    if left is None:
        return not budget.ATTACKS_MADE.of(state, fighter.id)
    return left > 0


def _hardest_declaration(state: State, monster: Fighter) -> Ability | None:
    """Return its declaration that is highest on the damage ladder, if any deals damage."""
    damaging = [each for each in phases.ready(state, monster, "declaration") if _hurts(each)]
    return max(damaging, key=lambda ability: _STEPS.index(ability.step), default=None)


def _hurts(ability: Ability) -> bool:
    return ability.type == "declaration" and ability.step != "none"
