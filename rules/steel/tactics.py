"""How a side plays in a forecast."""

from collections.abc import Iterator

from fracas.rules.core.chances.tactics import Tactic, within
from fracas.rules.core.commands.triggering import Take
from fracas.rules.core.language.declaring import Request
from fracas.rules.core.mechanics.abilities import why_spent
from fracas.rules.core.state import Id
from fracas.rules.core.triggers.paying import can_fire
from fracas.rules.steel import actions, counters, malice, results, squads, stats, strikes, targeting
from fracas.rules.steel.commands.attacking import Strike, UseAbility
from fracas.rules.steel.commands.common import CatchBreath, Mend, StandUp
from fracas.rules.steel.commands.moving import Move, Ride
from fracas.rules.steel.commands.wrestling import Escape
from fracas.rules.steel.house import House
from fracas.rules.steel.sheets import Ability, Fighter, Sheet, State

# Without a map, this many are taken to be caught in an area.
_CAUGHT = 2
_FREE_COSTS = frozenset(["triggered", "free triggered"])


def _middle_damage(ability: Ability) -> int:
    """Return the damage of the ability's middle tier."""
    clauses = results.read(ability.tiered.tiers[1]) if ability.tiered else ()
    return sum(each.amount for each in clauses if isinstance(each, results.Damage))


def _damage_in_all(ability: Ability) -> int:
    """Return the damage of its middle tier, to all whom it is likely to catch."""
    targets = _CAUGHT if targeting.is_area(ability) else 1
    return _middle_damage(ability) * targets


def _aim(me: Fighter, ability: Ability, near: list[Id], attackers: int) -> list[Id]:
    """Return whom to name as targets. A squad names each once for every minion that attacks it."""
    if me.sheet.is_minion and "strike" in ability.keywords:
        aim = []
        for who in near:
            aim += [who] * targeting.MOST_ATTACKERS
        return aim[:attackers]
    if targeting.is_area(ability) or ability.target.lower().startswith(("two", "three")):
        return near[:_CAUGHT]
    return near[:1]


class TradingBlows(Tactic[Sheet, House]):
    """The simplest way to play: signature abilities and free strikes."""

    name = "trading"
    about = (
        "Gets up, closes in, and uses its signature ability, or a free strike, on whoever comes "
        "to hand."
    )

    def act(self, state: State, me: Fighter) -> Iterator[Request]:
        yield from self._reactions(state)
        if not stats.can_act(me):
            return
        if actions.paid_with(state, me, "maneuver") == "maneuver":
            yield from self._maneuver(state, me)
        squad = squads.with_squadmates(state, me)
        ready = [each for each in squad if actions.paid_with(state, each, "main")]
        if ready:
            yield from self._close_in(state, me, ready)
            yield from self._main_action(state, ready[0], len(ready))

    @staticmethod
    def unused(sheet: Sheet) -> list[str]:
        return [each.name for each in (*sheet.abilities, *sheet.malice) if not each.signature]

    def _reactions(self, state: State) -> Iterator[Request]:
        """Yield each offer, of any side, that takes no Malice, no resource and no choice.

        The next command would close it, so it cannot wait for its own side to be asked.
        """
        for firing in state.offers:
            trigger = firing.trigger
            is_free = trigger.optional and _FREE_COSTS.issuperset(trigger.cost)
            if is_free and not firing.needs_a_target and can_fire(self.system, state, firing):
                yield Request(Take(trigger.name, by=firing.owner, on=firing.them))

    def _maneuver(self, state: State, me: Fighter) -> Iterator[Request]:
        if me.has("prone"):
            yield Request(StandUp())
        if me.has("grabbed"):
            yield Request(Escape())

    def _close_in(self, state: State, me: Fighter, ready: list[Fighter]) -> Iterator[Request]:
        if not state.board:
            return
        for mover in ready:
            reach = self._reach(state, mover, strikes.signature(mover) or strikes.FREE_STRIKE)
            targets = self.targets(state, mover, reach)
            if not targets or within(state, mover, targets[0], reach):
                continue
            if "move" not in actions.left(state, mover):
                continue
            mount = stats.mount_of(state, mover)
            cell = self.step_towards(state, mount or mover, targets, reach)
            if cell and mount:
                yield Request(Ride(cell))
            elif cell:
                yield Request(Move(cell, by=None if mover.id == me.id else mover.id))

    def _main_action(self, state: State, me: Fighter, attackers: int) -> Iterator[Request]:
        signature = strikes.signature(me)
        if signature:
            yield from self._use(state, me, signature, attackers)
        targets = self.targets(state, me, 5)
        if targets:
            yield Request(Strike(targets[0].id, by=me.id))

    def _reach(self, state: State, me: Fighter, ability: Ability) -> int:
        return max(targeting.reaches(state, me, ability).values(), default=1)

    def _use(
        self, state: State, me: Fighter, ability: Ability, attackers: int = 1
    ) -> Iterator[Request]:
        if why_spent(state, me.id, ability):
            return
        reach = self._reach(state, me, ability)
        near = [
            each.id for each in self.targets(state, me, reach) if within(state, me, each, reach)
        ]
        aim = _aim(me, ability, near, attackers)
        # On a map some minions may be out of reach, so fewer are tried in turn.
        for count in range(len(aim), 0, -1):
            targets = tuple(aim[:count])
            yield Request(UseAbility(ability.name, targets, by=me.id, surges=self._surges(me)))

    def _surges(self, me: Fighter) -> int:
        return 0


class Careful(TradingBlows):
    """A way to play that spends resources and looks after the hurt."""

    name = "careful"
    about = (
        "Focuses on the weakest enemy, with the hardest main action that Malice or its resource "
        "will buy; spends surges, spare Malice on Malicious Strike, and villain actions that deal "
        "damage; catches its breath when winded, and heals the dying. An area catches two."
    )
    focuses = True
    interjects = True

    def interject(self, state: State, side: str) -> Iterator[Request]:
        for villain in state.side(side):
            for ability in actions.usable_villain_actions(state, villain):
                if _middle_damage(ability):
                    yield from self._use(state, villain, ability)

    @staticmethod
    def unused(sheet: Sheet) -> list[str]:
        usable = [
            each
            for each in sheet.abilities
            if each.signature or (each.usage in ("main", "villain") and _middle_damage(each))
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
        if me.sheet.hero:
            yield from self._heal_the_dying(state, me)
        held = me.pools["resource"].now if me.sheet.hero else counters.MALICE.of(state)
        affordable = [
            each
            for each in me.sheet.abilities
            if each.usage == "main" and each.cost <= held and _middle_damage(each)
        ]
        for ability in sorted(affordable, key=_damage_in_all, reverse=True):
            yield from self._use(state, me, ability, attackers)
        yield from super()._main_action(state, me, attackers)

    def _heal_the_dying(self, state: State, me: Fighter) -> Iterator[Request]:
        for ally in state.allies(me):
            if (
                ally.status == "dying"
                and ally.pools["recoveries"].now
                and within(state, me, ally, 1)
            ):
                yield Request(Mend(ally.id))

    def _surges(self, me: Fighter) -> int:
        return min(3, me.pools["surges"].now) if me.sheet.hero else 0
