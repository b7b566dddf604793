"""How a side plays in a forecast."""

from collections.abc import Iterator

from fracas.rules.core.chances.tactics import Tactic, within
from fracas.rules.core.language.declaring import Request
from fracas.rules.core.state import Id
from fracas.rules.steel import actions, counters, malice, results, squads, stats, strikes, targeting
from fracas.rules.steel.commands.attacking import Strike, UseAbility
from fracas.rules.steel.commands.common import CatchBreath, Mend, StandUp
from fracas.rules.steel.commands.moving import Move, Ride
from fracas.rules.steel.commands.wrestling import Escape
from fracas.rules.steel.house import House
from fracas.rules.steel.sheets import Ability, Fighter, Sheet, State

# Without a map, this many are taken to be caught in an area.
_CAUGHT = 2
_ATTACKERS = 3


def _punch(ability: Ability) -> int:
    """The damage of its middle tier."""
    clauses = results.read(ability.tiered.tiers[1]) if ability.tiered else ()
    return sum(each.amount for each in clauses if isinstance(each, results.Damage))


class TradingBlows(Tactic[Sheet, House]):
    name = "trading"
    about = "Gets up, closes in, and uses its signature ability, or a free strike, on whoever comes to hand."

    def act(self, state: State, me: Fighter) -> Iterator[Request]:
        if not stats.can_act(me):
            return
        if actions.paid_with(state, me, "maneuver") == "maneuver":
            yield from self._maneuver(state, me)
        if ready := [
            each for each in squads.fellows(state, me) if actions.paid_with(state, each, "main")
        ]:
            yield from self._close_in(state, me, ready)
            yield from self._main_action(state, ready[0], len(ready))

    @staticmethod
    def unused(sheet: Sheet) -> list[str]:
        return [each.name for each in (*sheet.abilities, *sheet.malice) if not each.signature]

    def _maneuver(self, state: State, me: Fighter) -> Iterator[Request]:
        yield from [Request(StandUp())] * me.has("prone") + [Request(Escape())] * me.has("grabbed")

    def _close_in(self, state: State, me: Fighter, ready: list[Fighter]) -> Iterator[Request]:
        for each in ready if state.board else ():
            far = self._reach(state, each, strikes.signature(each) or strikes.FREE_STRIKE)
            targets, mount = self.targets(state, each, far), stats.mount_of(state, each)
            must_move = (
                targets
                and not within(state, each, targets[0], far)
                and "move" in actions.left(state, each)
            )
            if must_move and (cell := self.step_towards(state, mount or each, targets, far)):
                yield Request(
                    Ride(cell) if mount else Move(cell, by=None if each.id == me.id else each.id)
                )

    def _main_action(self, state: State, me: Fighter, attackers: int) -> Iterator[Request]:
        if signature := strikes.signature(me):
            yield from self._use(state, me, signature, attackers)
        yield from (Request(Strike(each.id, by=me.id)) for each in self.targets(state, me, 5)[:1])

    def _reach(self, state: State, me: Fighter, ability: Ability) -> int:
        return max(targeting.reaches(state, me, ability).values(), default=1)

    def _use(
        self, state: State, me: Fighter, ability: Ability, attackers: int = 1
    ) -> Iterator[Request]:
        far = self._reach(state, me, ability)
        near = [each.id for each in self.targets(state, me, far) if within(state, me, each, far)]
        aim: list[Id] = near[
            : _CAUGHT
            if targeting.is_area(ability) or ability.target.lower().startswith(("two", "three"))
            else 1
        ]
        if me.sheet.is_minion and "strike" in ability.keywords:
            aim = [who for who in near for _ in range(_ATTACKERS)][:attackers]
        # On a map some minions may be out of reach, so fewer are tried in turn.
        for count in range(len(aim), 0, -1):
            yield Request(
                UseAbility(ability.name, tuple(aim[:count]), by=me.id, surges=self._surges(me))
            )

    def _surges(self, me: Fighter) -> int:
        return 0


class Careful(TradingBlows):
    name = "careful"
    about = (
        "Focuses on the weakest enemy, with the hardest main action that Malice or its resource will buy; spends "
        "surges, spare Malice on Malicious Strike, and villain actions that deal damage; catches its breath when "
        "winded, and heals the dying. An area catches two."
    )
    focuses = True
    interjects = True

    def interject(self, state: State, side: str) -> Iterator[Request]:
        for each in state.side(side):
            for ability in each.sheet.abilities if stats.can_act(each) else ():
                if (
                    ability.usage == "villain"
                    and _punch(ability)
                    and not actions.why_no_villain_action(state, each, ability)
                ):
                    yield from self._use(state, each, ability)

    @staticmethod
    def unused(sheet: Sheet) -> list[str]:
        usable = [
            each
            for each in sheet.abilities
            if each.signature or (each.usage in ("main", "villain") and _punch(each))
        ]
        return [each.name for each in (*sheet.abilities, *sheet.malice) if each not in usable]

    def _maneuver(self, state: State, me: Fighter) -> Iterator[Request]:
        has_spare = counters.MALICE.of(state) >= 2 * malice.MALICIOUS.cost
        if has_spare and not me.sheet.hero and not malice.why_not(state, me, malice.MALICIOUS):
            yield Request(UseAbility(malice.MALICIOUS.name))
        yield from super()._maneuver(state, me)
        if me.up and stats.is_winded(me) and me.pools["recoveries"].now:
            yield Request(CatchBreath())

    def _main_action(self, state: State, me: Fighter, attackers: int) -> Iterator[Request]:
        for ally in state.allies(me) if me.sheet.hero else ():
            if (
                ally.status == "dying"
                and ally.pools["recoveries"].now
                and within(state, me, ally, 1)
            ):
                yield Request(Mend(ally.id))
        purse = me.pools["resource"].now if me.sheet.hero else counters.MALICE.of(state)
        affordable = [
            each
            for each in me.sheet.abilities
            if each.usage == "main" and each.cost <= purse and _punch(each)
        ]
        for ability in sorted(
            affordable, key=lambda each: -_punch(each) * (_CAUGHT if targeting.is_area(each) else 1)
        ):
            yield from self._use(state, me, ability, attackers)
        yield from super()._main_action(state, me, attackers)

    def _surges(self, me: Fighter) -> int:
        return min(3, me.pools["surges"].now) if me.sheet.hero else 0
