"""How a side plays in a forecast. Nobody checks morale: the fight is fought to the end."""

from collections.abc import Iterator

from fracas.rules.core.chances.tactics import Tactic
from fracas.rules.core.language.declaring import Request
from fracas.rules.core.state import Id
from fracas.rules.sovereigns import attacks, conditions, intents, phases
from fracas.rules.sovereigns.commands.declaring import Declare, Resolve, SovereignAction
from fracas.rules.sovereigns.commands.fighting import Attack
from fracas.rules.sovereigns.house import House
from fracas.rules.sovereigns.sheets import Ability, Fighter, Sheet, State

_STEPS = ("none", "light", "heavy", "crushing")
# With no positions to go by, this many are taken to be caught by anything but a Crushing declaration.
_CAUGHT = 2


class TradingBlows(Tactic[Sheet, House]):
    name = "trading"
    about = "Makes its turn's attacks, one for a hero unless typed, at whoever comes to hand."

    def act(self, state: State, me: Fighter) -> Iterator[Request]:
        if not me.up or conditions.disabling(me):
            return
        if due := intents.due_declaration(state, me):
            yield Request(Resolve(self._aim(state, me, 1 if due.step == "crushing" else _CAUGHT)))
        left = attacks.attacks_left(state, me)
        if (left or (left is None and not attacks.MADE.of(state, me.id))) and (
            aim := self._aim(state, me, 1)
        ):
            yield Request(Attack(aim))

    @staticmethod
    def unused(sheet: Sheet) -> list[str]:
        return [
            *(each.name for each in sheet.abilities),
            *["Sovereign Actions"] * sheet.is_sovereign,
        ]

    def _aim(self, state: State, me: Fighter, count: int) -> tuple[Id, ...]:
        return tuple(each.id for each in self.targets(state, me, 100)[:count])


class Careful(TradingBlows):
    name = "careful"
    about = (
        "Focuses on the weakest enemy; declares its hardest move each round, which catches two, or one if Crushing; "
        "and spends each Sovereign Action on an attack as soon as it may."
    )
    focuses = True
    interjects = True

    def interject(self, state: State, side: str) -> Iterator[Request]:
        for each in state.side(side):
            if each.sheet.hero or not each.up or conditions.disabling(each):
                continue
            if intents.in_tactical_phase(state) and not intents.declaration(state, each):
                if moves := list(filter(_hurts, phases.usable(state, each, "declaration"))):
                    yield Request(
                        Declare(each.id, max(moves, key=lambda move: _STEPS.index(move.step)).name)
                    )
            elif each.sheet.is_sovereign and not attacks.why_no_sovereign_action(state, each):
                yield Request(SovereignAction(self._aim(state, each, 1), by=each.id))

    @staticmethod
    def unused(sheet: Sheet) -> list[str]:
        return [each.name for each in sheet.abilities if not _hurts(each)]


def _hurts(ability: Ability) -> bool:
    return ability.type == "declaration" and ability.step != "none"
