"""How a side plays in a forecast."""

from collections.abc import Iterable, Iterator
from math import ceil

from fracas.rules.core.chances.chooser import Chooser
from fracas.rules.core.chances.moves import Move
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.language.declaring import Command, Request
from fracas.rules.core.mechanics.abilities import why_spent
from fracas.rules.core.questions import Choice, Decision
from fracas.rules.core.state import Id
from fracas.rules.core.state.features import Firing
from fracas.rules.steel import actions, counters, grants, malice, moves, squads, stats, targeting
from fracas.rules.steel.commands import moving
from fracas.rules.steel.commands.attacking import Attack, Strike, UseAbility
from fracas.rules.steel.commands.common import AidAttack, CatchBreath, Mend, StandUp
from fracas.rules.steel.commands.counting import SpendToken
from fracas.rules.steel.commands.stamina import Clear, Recovery
from fracas.rules.steel.commands.wrestling import Escape
from fracas.rules.steel.difficulty import rate
from fracas.rules.steel.house import House
from fracas.rules.steel.sheets import Ability, Fighter, Sheet, State
from fracas.rules.steel.vocabulary import HANDS_OVER


class Careful(Chooser[Sheet, House]):
    """The usual way to play, with all that Fracas can carry out of a stat block."""

    name = "careful"
    about = (
        "Uses its best main action, maneuver, triggered and villain actions and Malice features; "
        "spends its resource, surges, Recoveries and hero tokens. Heroes focus on the most "
        "dangerous foe; foes spread their blows, and leave the dying."
    )
    spreads_for_foes = True
    boons = {"temporary": 0.5, "surges": 2}
    repeatable = ("main",)
    healing_verbs = ("heal", "recovery")

    def repertoire(self, state: State, me: Fighter) -> Iterable[Move]:
        return moves.repertoire(me)

    def toughness(self, state: State, combatant: Fighter) -> int:
        whole = super().toughness(state, combatant)
        return min(whole, combatant.sheet.stamina) if combatant.sheet.is_minion else whole

    def slots(self, state: State, me: Fighter) -> Iterator[str]:
        if state.active == me.id and actions.has_spent_nothing(state, me):
            yield moves.OPENING
        yield "free maneuver"
        # A maneuver never takes the main action's place, and the Dazed have only one of the two.
        has_one = actions.paid_with(state, me, "maneuver") in ("maneuver", "extra maneuver")
        if has_one and not me.has("dazed"):
            yield "maneuver"
        if actions.paid_with(state, me, "main"):
            yield "main"

    def can_make(self, state: State, me: Fighter, move: Move) -> bool:
        if move.name == moves.CATCH_BREATH.name:
            return me.up and me.pools["recoveries"].now > 0
        ability = _ability(me, move.name)
        if ability is None:
            return True
        held = me.pools["resource"].now if me.sheet.hero else counters.MALICE.of(state)
        if ability.cost > held or why_spent(state, me.id, ability):
            return False
        if ability.usage == "villain":
            return ability.name not in actions.VILLAIN_ACTIONS_USED.of(state, me.id)
        return not (ability.cost and malice.why_not(state, me, ability))

    def command(self, state: State, me: Fighter, move: Move, targets: tuple[Id, ...]) -> Command:
        ability = _ability(me, move.name)
        surges = min(3, me.pools["surges"].now) if me.sheet.hero and move.harm > 0 else 0
        if ability is None:
            return _common_command(me, move, targets[0], surges)
        if targeting.is_a_squads_attack(me, ability) and move.is_useful:
            return Attack(self._squads_targets(state, me), by=me.id, with_=move.name, squad=True)
        if move.at == "self" and not targeting.needs_targets(state, me, ability):
            targets = ()
        return UseAbility(move.name, targets, by=me.id, surges=surges if ability.tiered else 0)

    def act(self, state: State, me: Fighter) -> Iterator[Request]:
        sharing = [me, *(state[who] for who in self.system.order.sharing_turn(state, me.id))]
        able = [each for each in sharing if stats.can_act(each)]
        if stats.can_act(me):
            yield from self._chores(state, me)
        if state.board:
            yield from self._close_in(state, me, able)
        if me.sheet.is_minion:
            # The first who is ready speaks for the squad.
            able = [each for each in able if actions.paid_with(state, each, "main")][:1]
        for each in able:
            yield from super().act(state, each)
        if state.board and stats.can_act(me) and not me.sheet.is_minion:
            yield from self._hurry(state, me)

    def may_interject(self, state: State, side: str) -> bool:
        return any(self._villain_moves(state, each) for each in state.side(side))

    def interject(self, state: State, side: str) -> Iterator[Request]:
        for villain in state.side(side):
            if self._villain_moves(state, villain):
                yield from self.best_moves(state, villain, "villain")

    def follow_up(self, state: State, side: str) -> Iterator[Request]:
        yield from super().follow_up(state, side)
        for grant in grants.held(state) if self.takes_offers else ():
            holder = state.combatants.get(grant.who)
            if holder and holder.side == side and self.system.order.takes_turns(holder):
                yield from map(Request, self._ways_to_use(state, holder, grant))

    def decision_on(self, state: State, firing: Firing, moment: Moment | None) -> Decision | None:
        # Going sooner is worth nothing that a forecast can see.
        if firing.trigger.on == HANDS_OVER:
            return None
        return super().decision_on(state, firing, moment)

    def answer_to(self, state: State, side: str, choice: Choice) -> str:
        """Make every opportunity attack, and use End Effect while there is Stamina to spare."""
        subject = state[choice.who]
        if choice.key == "opportunity" and state[choice.offered[0]].side == side:
            return choice.offered[0]
        if choice.key == "shed" and subject.side == side and not stats.is_winded(subject):
            return choice.offered[0]
        return ""

    def caveat(self, state: State) -> str:
        # From this band on, more heroes die than the book intends. See docs/forecast.md.
        difficulty = rate(state)
        if difficulty and difficulty.name in ("hard", "extreme"):
            return (
                "In hard fights the forecast errs against the heroes: players who push, take cover "
                "and use their whole sheets do better."
            )
        return ""

    def _chores(self, state: State, me: Fighter) -> Iterator[Request]:
        """Suggest what comes before any choice of ability."""
        if me.status == "dying" and me.sheet.hero and counters.HERO_TOKENS.of(state) >= 2:
            yield Request(SpendToken(me.id, "heal"))
        has_spare = counters.MALICE.of(state) >= 2 * malice.MALICIOUS.cost
        if has_spare and not me.sheet.hero and not malice.why_not(state, me, malice.MALICIOUS):
            yield from self.best_moves(state, me, moves.OPENING)
            yield Request(UseAbility(malice.MALICIOUS.name))
        yield from _getting_free(state, me)

    def _close_in(self, state: State, me: Fighter, able: list[Fighter]) -> Iterator[Request]:
        for mover in able:
            if not {"move", "main"} <= set(actions.left(state, mover)) or mover.has("dazed"):
                continue
            mount = stats.mount_of(state, mover)
            cell = self.closing_step(state, mover, "main", mount)
            if cell and mount:
                yield Request(moving.Ride(cell))
            elif cell:
                yield Request(moving.Move(cell, by=None if mover.id == me.id else mover.id))

    def _hurry(self, state: State, me: Fighter) -> Iterator[Request]:
        """Suggest spending a main action for which it has found no use on moving again."""
        if "main" in actions.left(state, me) and not stats.mount_of(state, me):
            cell = self.closing_step(state, me, "main")
            if cell:
                yield Request(moving.Move(cell))

    def _squads_targets(self, state: State, me: Fighter) -> tuple[Id, ...]:
        """Return as few enemies as a squad can gang up on or, to spread its blows, all of them."""
        enemies = self.ranked_enemies(state, me)
        if self.is_focusing(me) and not state.board:
            squad = squads.with_squadmates(state, me)
            enemies = enemies[: ceil(len(squad) / targeting.MOST_ATTACKERS)]
        return tuple(each.id for each in enemies)

    def _villain_moves(self, state: State, villain: Fighter) -> list[Move]:
        if not any(each.slot == "villain" for each in self.moves_of(villain)):
            return []
        usable = [each.name for each in actions.usable_villain_actions(state, villain)]
        return [each for each in self.open_moves(state, villain, "villain") if each.name in usable]

    def _ways_to_use(self, state: State, holder: Fighter, grant: grants.Grant) -> Iterator[Command]:
        """Yield the commands that would make good use of something that has been granted."""
        if grant.kind == "recovery":
            stamina = holder.pools["stamina"]
            if holder.pools["recoveries"].now and stamina.top - stamina.now >= stamina.top // 3:
                yield Recovery((holder.id,))
        elif grant.kind in ("end", "clear"):
            for name in grants.endable(holder, grant):
                yield Clear((holder.id,), name)
        elif grant.kind in grants.ATTACKS:
            enemies = [each.id for each in self.targets(state, holder, reach=1)]
            allowed = [who for who in enemies if not grant.targets or who in grant.targets]
            for who in allowed[:1]:
                if grant.kind == "strike":
                    yield Strike(who, by=holder.id, granted=True)
                else:
                    yield Attack((who,), by=holder.id, granted=True)


class Ruthless(Careful):
    """Foes who mean to kill."""

    name = "ruthless"
    about = "As careful, but always focuses on one enemy, and finishes off the dying."
    spreads_for_foes = False
    finishes_off = True


class TradingBlows(Careful):
    """The simplest way to play: signature abilities and free strikes."""

    name = "trading"
    about = (
        "Gets up, closes in, and uses its signature ability, or a free strike, on whoever comes "
        "to hand."
    )
    focuses = False
    takes_offers = False

    def moves_of(self, combatant: Fighter) -> tuple[Move, ...]:
        plain = [each.name for each in combatant.sheet.abilities if each.signature]
        plain.append(moves.FREE_STRIKE.name)
        return tuple(each for each in super().moves_of(combatant) if each.name in plain)

    def leaves_unused(self, combatant: Fighter) -> list[str]:
        sheet = combatant.sheet
        return [each.name for each in (*sheet.abilities, *sheet.malice) if not each.signature]

    def answer_to(self, state: State, side: str, choice: Choice) -> str:
        return ""

    def _chores(self, state: State, me: Fighter) -> Iterator[Request]:
        return _getting_free(state, me)


def _ability(fighter: Fighter, name: str) -> Ability | None:
    """Return its ability or Malice feature of that name, or None for a deed that anyone can do."""
    sheet = fighter.sheet
    return next((each for each in (*sheet.abilities, *sheet.malice) if each.name == name), None)


def _common_command(me: Fighter, move: Move, target: Id, surges: int) -> Command:
    if move.name == moves.CATCH_BREATH.name:
        return CatchBreath(by=me.id)
    if move.name == moves.AID_ATTACK.name:
        return AidAttack(target, by=me.id)
    if move.name == moves.HEAL.name:
        return Mend(target, by=me.id)
    return Strike(target, by=me.id, surges=surges)


def _getting_free(state: State, me: Fighter) -> Iterator[Request]:
    if me.effects and actions.paid_with(state, me, "maneuver") == "maneuver":
        if me.has("prone"):
            yield Request(StandUp())
        if me.has("grabbed"):
            yield Request(Escape())
