"""How a side plays in a forecast."""

from collections.abc import Iterator

from fracas.rules.core.chances.tactics import Tactic, within
from fracas.rules.core.dice import Modifier, total
from fracas.rules.core.language.declaring import Request
from fracas.rules.core.questions import Answer
from fracas.rules.core.state import Id
from fracas.rules.wizards import arms, costs, harm, reach, stats
from fracas.rules.wizards.commands.aid import Aid, Escape, Tend
from fracas.rules.wizards.commands.attacking import Attack, Use
from fracas.rules.wizards.commands.upkeep import Defend, Draw, Move, Reload, Stand
from fracas.rules.wizards.house import House
from fracas.rules.wizards.sheets import Advanced, Fighter, Sheet, State, Weapon

_PUSH = (Answer("push", "roll"),)


class TradingBlows(Tactic[Sheet, House]):
    name = "trading"
    about = "Gets up, closes in, and spends every action on attacks with the weapon in hand, at whoever comes to hand."

    def act(self, state: State, me: Fighter) -> Iterator[Request]:
        if me.up and (me.pools["actions"].now or arms.QUICK.of(state, me.id)):
            if me.effects:
                yield from self._get_free(me)
            yield from self._fight(state, me)

    def tend(self, state: State, me: Fighter) -> Iterator[Request]:
        dying = [each for each in state.allies(me) if each.status == "dying"]
        if dying and me.up and me.pools["actions"].now:
            yield from (Request(Aid(each.id)) for each in dying if within(state, me, each, 1))
            if cell := self.step_towards(state, me, dying, 1):
                yield Request(Move(cell))

    @staticmethod
    def unused(sheet: Sheet) -> list[str]:
        return [
            *(each.name for each in sheet.abilities),
            *(each.name for each in sheet.weapons if each.inflicts),
        ]

    def _get_free(self, me: Fighter) -> Iterator[Request]:
        for name, command in (
            ("prone", Stand()),
            ("disarmed", Draw()),
            ("grabbed", Escape()),
            ("entangled", Escape()),
        ):
            if me.has(name):
                yield Request(command)

    def _fight(self, state: State, me: Fighter) -> Iterator[Request]:
        weapon = stats.in_hand(state, me)
        far = reach.farthest(weapon, shoots=weapon.ranged)
        targets = self.targets(state, me, far)
        if arms.to_reload(state, me.id, weapon):
            yield Request(Reload())
        elif targets and within(state, me, targets[0], far):
            yield from self._attack(state, me, targets, weapon)
        elif cell := self.step_towards(state, me, targets, far):
            yield Request(Move(cell))

    def _attack(
        self, state: State, me: Fighter, targets: list[Fighter], weapon: Weapon
    ) -> Iterator[Request]:
        yield Request(Attack((targets[0].id,)))


class Careful(TradingBlows):
    name = "careful"
    about = (
        "Focuses on the weakest foe that it can hurt, with the best means; aids the Dying; heals, intercepts for and "
        "Defends the wounded; Pushes, short of faltering; and on a map holds its ground when outnumbered."
    )
    focuses = True

    @staticmethod
    def unused(sheet: Sheet) -> list[str]:
        abilities = (
            each.name
            for each in sheet.abilities
            if not (_harms(each) or each.heal or each.intercept)
        )
        return [*abilities, *(each.name for each in sheet.weapons if each.inflicts)]

    def begin(self, state: State, me: Fighter) -> tuple[Answer, ...]:
        return _PUSH if me.status == "dying" and costs.can_mark_stress(state, me) else ()

    def react(self, state: State, side: str, order: Request) -> tuple[Answer, ...]:
        target = state[order.command.targets[0]] if isinstance(order.command, Attack) else None
        if target and target.side == side and _is_wounded(target):
            for guard in state.allies(target):
                able = any(each.intercept for each in guard.sheet.abilities) and costs.can_react(
                    state, guard
                )
                if (
                    able
                    and _can_spare(guard, 1)
                    and not _is_wounded(guard)
                    and within(state, guard, target, 1)
                ):
                    return (Answer("intercept", guard.id),)
        return ()

    def _fight(self, state: State, me: Fighter) -> Iterator[Request]:
        actions, swung = me.pools["actions"].now, len(arms.SWUNG.of(state, me.id))
        if me.sheet.hero and actions:
            yield from self._help(state, me)
        # A third attack is at −4, so the last action does more as a guard.
        if actions == 1 and not me.has("defending") and (swung >= 2 or _is_wounded(me)):
            yield Request(Defend())
        if not (state.board and self._holds_ground(state, me)):
            yield from super()._fight(state, me)
        if actions and not me.has("defending"):
            yield Request(Defend())

    def _help(self, state: State, me: Fighter) -> Iterator[Request]:
        for ally in state.side(me.side):
            if not _is_wounded(ally) or ally.status == "dead" or not within(state, me, ally, 1):
                continue
            for ability in me.sheet.abilities:
                if ability.heal and _can_spare(me, ability.stress_cost):
                    yield Request(Use(ability.name, (ally.id,)))
            if ally.status in ("dying", "out"):
                yield Request(Aid(ally.id))
            if ally.has("ongoing"):
                yield Request(Tend(ally.id))

    def _holds_ground(self, state: State, me: Fighter) -> bool:
        weapon, allies = stats.in_hand(state, me), sum(each.up for each in state.side(me.side))
        enemies = [each for each in state.enemies(me) if each.up]
        far = reach.farthest(weapon, shoots=weapon.ranged)
        return len(enemies) > allies and not any(within(state, me, each, far) for each in enemies)

    def _attack(
        self, state: State, me: Fighter, targets: list[Fighter], weapon: Weapon
    ) -> Iterator[Request]:
        is_first = not arms.SWUNG.of(state, me.id)
        for target in targets:
            sheet = target.sheet
            if sheet.bane or sheet.hide or sheet.weakness or sheet.resist:
                yield from self._with_the_best_means(state, me, target, weapon)
            if not harm.passes_through(target, weapon.kind):
                yield Request(
                    Attack((target.id,)), answers=_PUSH if is_first and _can_spare(me, 2) else ()
                )
                return

    def _with_the_best_means(
        self, state: State, me: Fighter, target: Fighter, held: Weapon
    ) -> Iterator[Request]:
        def through(damage: int, kinds: tuple[str, ...]) -> int:
            return total(
                harm.soaked(target, harm.Blow((Modifier("", damage),), kinds), state.settings)
            )

        aim: tuple[Id, ...] = (target.id,)
        means = [
            (through(each.damage, each.kind), Request(Attack(aim, with_=each.name)))
            for each in me.sheet.weapons
            if not each.inflicts
        ]
        for each in me.sheet.abilities:
            if _harms(each) and _can_spare(me, each.stress_cost):
                damage = (held.damage if each.damage is None else each.damage) + each.extra
                means.append(
                    (
                        through(damage, each.kind + held.kind * (each.damage is None)),
                        Request(Use(each.name, aim)),
                    )
                )
        usual = through(held.damage, held.kind)
        yield from (
            order for damage, order in sorted(means, key=lambda each: -each[0]) if damage > usual
        )


def _harms(ability: Advanced) -> bool:
    return bool(ability.damage or ability.extra > 0) and not ability.reaction


def _is_wounded(fighter: Fighter) -> bool:
    hp = fighter.pools["hp"]
    return 3 * hp.now <= hp.top or fighter.status == "out"


def _can_spare(fighter: Fighter, boxes: int) -> bool:
    stress = fighter.pools.get("stress")
    return not boxes or (stress is not None and stress.now + boxes <= stress.top)
