"""How a side plays in a forecast."""

from collections.abc import Iterator
from typing import Literal

from fracas.rules.core.chances.chooser import Chooser
from fracas.rules.core.chances.moves import Move
from fracas.rules.core.language.declaring import Command, Request
from fracas.rules.core.mechanics.abilities import why_spent
from fracas.rules.core.state import Id
from fracas.rules.games import budget, movement
from fracas.rules.games.attacks import attacks_of
from fracas.rules.games.commands import moving
from fracas.rules.games.commands.acting import Attack, Use
from fracas.rules.games.commands.harming import Aid
from fracas.rules.games.modifiers import can_act
from fracas.rules.games.sheets import Action, Fighter, House, Sheet, State
from fracas.rules.games.using import choices_for, needs_targets


class Careful(Chooser[Sheet, House]):
    """The usual way to play, with all that Fracas can carry out of a stat block."""

    name = "careful"
    about = (
        "Uses its best action, bonus action, reactions and legendary actions. Heroes focus on the "
        "most dangerous foe; foes spread their blows, and leave the fallen."
    )
    spreads_for_foes = True
    boons = {"temporary": 0.5}
    repeatable = ("legendary",)

    def repertoire(self, state: State, me: Fighter) -> Iterator[Move]:
        for action in _actions(me.sheet).values():
            if action.usage != "reaction":
                yield _move(me.sheet, action)

    def slots(self, state: State, me: Fighter) -> Iterator[str]:
        yield "free"
        if not budget.BONUS_USED.of(state, me.id):
            yield "bonus"
        if not budget.ACTION_USED.of(state, me.id):
            yield "action"

    def can_make(self, state: State, me: Fighter, move: Move) -> bool:
        action = _actions(me.sheet).get(move.name)
        if action is None:
            return False
        return not (why_spent(state, me.id, action) or budget.why_unusable(state, me, action))

    def command(self, state: State, me: Fighter, move: Move, targets: tuple[Id, ...]) -> Command:
        action = _actions(me.sheet)[move.name]
        if action not in me.sheet.abilities:
            return Attack(targets, by=me.id)
        if not needs_targets(me.sheet, action):
            targets = ()
        return Use(move.name, targets, by=me.id)

    def act(self, state: State, me: Fighter) -> Iterator[Request]:
        if not can_act(state, me):
            return
        if movement.lying_down(me):
            yield Request(moving.Stand())
        if state.board and not budget.ACTION_USED.of(state, me.id):
            yield from self._close_in(state, me)
        yield from super().act(state, me)
        yield from self._rest_of_multiattack(state, me)

    def tend(self, state: State, me: Fighter) -> Iterator[Request]:
        if not can_act(state, me) or budget.ACTION_USED.of(state, me.id):
            return
        dying = [each for each in state.allies(me) if each.status == "dying"]
        for ally in dying:
            yield Request(Aid(ally.id))
        cell = None if movement.MOVED.of(state, me.id) else self.step_towards(state, me, dying, 1)
        if cell:
            yield Request(moving.Move(cell))

    def may_interject(self, state: State, side: str) -> bool:
        for each in state.side(side):
            uses = each.pools.get("legendary")
            if uses and uses.now and each.id != state.active and can_act(state, each):
                return any(move.slot == "legendary" for move in self.moves_of(each))
        return False

    def interject(self, state: State, side: str) -> Iterator[Request]:
        for each in state.side(side):
            if budget.legendary_choices(state, each):
                yield from self.best_moves(state, each, "legendary")

    def _close_in(self, state: State, me: Fighter) -> Iterator[Request]:
        if not movement.MOVED.of(state, me.id):
            cell = self.closing_step(state, me, "action")
            if cell:
                yield Request(moving.Move(cell))

    def _rest_of_multiattack(self, state: State, me: Fighter) -> Iterator[Request]:
        """Suggest the attacks that are left, as when their first target has fallen."""
        if not budget.ACTION_USED.of(state, me.id):
            return
        for part in budget.parts_left(state, me):
            for action in choices_for(me.sheet, part):
                enemies = self.targets(state, me, movement.cells_reached(me.sheet, action))
                if action.is_attack and enemies:
                    yield Request(Use(action.name, (enemies[0].id,)))


class Ruthless(Careful):
    """Foes who mean to kill."""

    name = "ruthless"
    about = "As careful, but always focuses on one enemy, and finishes off the dying."
    spreads_for_foes = False
    finishes_off = True


class TradingBlows(Careful):
    """The simplest way to play: attacks, and nothing else."""

    name = "trading"
    about = "Gets up, closes in, and makes its best attacks on whoever comes to hand."
    focuses = False
    takes_offers = False

    def moves_of(self, combatant: Fighter) -> tuple[Move, ...]:
        plain = [name for name, each in _actions(combatant.sheet).items() if _is_plain(each)]
        return tuple(each for each in super().moves_of(combatant) if each.name in plain)

    def leaves_unused(self, combatant: Fighter) -> list[str]:
        return [each.name for each in combatant.sheet.abilities if not _is_plain(each)]


TACTICS = (Careful, TradingBlows, Ruthless)


def _is_plain(action: Action) -> bool:
    return action.usage == "action" and bool(action.is_attack or action.makes)


def _actions(sheet: Sheet) -> dict[str, Action]:
    """Return a stat block's actions by name, with its plain attack if it has one."""
    return {each.name: each for each in (*attacks_of(sheet), *sheet.abilities)}


def _move(sheet: Sheet, action: Action) -> Move:
    parts = [each for part in action.makes for each in choices_for(sheet, part)] or [action]
    reach = max(movement.cells_reached(sheet, each) for each in parts)
    area = None
    if action.area:
        area = movement.aim_of(sheet, action)
        reach = area.within + action.area_length
    return Move(
        name=action.name,
        slot=action.usage,
        at=_aimed_at(sheet, action),
        reach=reach,
        area=area,
        spares_allies=False,
    )


def _aimed_at(sheet: Sheet, action: Action) -> Literal["enemies", "allies", "self"]:
    if not needs_targets(sheet, action):
        return "self"
    verbs = [line.split()[0] for rider in action.riders for line in rider.do]
    is_hostile = action.is_attack or action.threatens or action.makes
    return "allies" if not is_hostile and {"heal", "temporary"} & set(verbs) else "enemies"
