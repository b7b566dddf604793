"""How a side plays in a forecast."""

from collections.abc import Iterator
from itertools import islice

from fracas.rules.core.chances.tactics import Tactic, within
from fracas.rules.core.dice import Modifier, total
from fracas.rules.core.language.declaring import Request
from fracas.rules.core.mechanics.abilities import why_spent
from fracas.rules.core.mechanics.ground import cell_of
from fracas.rules.core.mechanics.harm import Blow
from fracas.rules.core.questions import Answer
from fracas.rules.wizards import arms, costs, harm, movement, reach, stats
from fracas.rules.wizards.commands.aid import Aid, Escape, Tend
from fracas.rules.wizards.commands.attacking import Attack, Use
from fracas.rules.wizards.commands.upkeep import Defend, Draw, Move, Reload, Stand
from fracas.rules.wizards.house import House
from fracas.rules.wizards.sheets import Advanced, Fighter, Sheet, State, Weapon

_NEIGHBOURS = 8
_PUSH = (Answer("push", "roll"),)
_REMEDIES = {"prone": Stand(), "disarmed": Draw(), "grabbed": Escape(), "entangled": Escape()}


class TradingBlows(Tactic[Sheet, House]):
    """The simplest play: attack with every action."""

    name = "trading"
    about = (
        "Gets up, closes in, and spends every action on attacks with the weapon in hand, "
        "at whoever comes to hand."
    )

    def act(self, state: State, me: Fighter) -> Iterator[Request]:
        if not me.up or not (me.pools["actions"].now or arms.QUICK.of(state, me.id)):
            return
        if movement.crowded_by(state, me):
            for cell in islice(self.system.ground.free_cells(state, me, cell_of(me)), _NEIGHBOURS):
                yield Request(Move(cell))
        if me.effects:
            yield from self._get_free(me)
        yield from self._fight(state, me)

    def tend(self, state: State, me: Fighter) -> Iterator[Request]:
        dying = [ally for ally in state.allies(me) if ally.status == "dying"]
        if not (dying and me.up and me.pools["actions"].now):
            return
        for ally in dying:
            if within(state, me, ally, 1):
                yield Request(Aid(ally.id))
        cell = self.step_towards(state, me, dying, 1)
        if cell:
            yield Request(Move(cell))

    @staticmethod
    def unused(sheet: Sheet) -> list[str]:
        return [ability.name for ability in sheet.abilities] + _snares(sheet)

    def _get_free(self, me: Fighter) -> Iterator[Request]:
        """Suggest the remedy for each condition that keeps it from fighting."""
        for condition, remedy in _REMEDIES.items():
            if me.has(condition):
                yield Request(remedy)

    def _fight(self, state: State, me: Fighter) -> Iterator[Request]:
        """Suggest reloading, or else attacking, or else closing in."""
        weapon = stats.in_hand(state, me)
        farthest = reach.farthest(weapon, shoots=weapon.ranged)
        targets = self.targets(state, me, farthest)
        if arms.to_reload(state, me.id, weapon):
            yield Request(Reload())
        elif targets and within(state, me, targets[0], farthest):
            yield from self._attack(state, me, targets, weapon)
        else:
            cell = self.step_towards(state, me, targets, farthest)
            if cell:
                yield Request(Move(cell))

    def _attack(
        self, state: State, me: Fighter, targets: list[Fighter], weapon: Weapon
    ) -> Iterator[Request]:
        """Suggest an attack on one of the targets, of which the best comes first."""
        yield Request(Attack((targets[0].id,)))


class Careful(TradingBlows):
    """The play that the book advises: guard the wounded, and focus on one foe."""

    name = "careful"
    about = (
        "Attacks with the best means: heroes the weakest foe, and foes anyone; aids the Dying; "
        "heals, intercepts for and Defends the wounded; Pushes, short of faltering; "
        "and on a map holds its ground when outnumbered."
    )
    focuses = True
    spreads_for_foes = True
    takes_offers = True

    @staticmethod
    def unused(sheet: Sheet) -> list[str]:
        names = []
        for ability in sheet.abilities:
            if not (_harms(ability) or ability.heal or ability.intercept):
                names.append(ability.name)
        return names + _snares(sheet)

    def begin(self, state: State, me: Fighter) -> tuple[Answer, ...]:
        """Push a death save, if it can."""
        if me.status == "dying" and costs.can_mark_stress(state, me):
            return _PUSH
        return ()

    def react(self, state: State, side: str, request: Request) -> tuple[Answer, ...]:
        """Intercept an attack on a wounded ally, if anyone can afford to."""
        if not isinstance(request.command, Attack):
            return ()
        target = state[request.command.targets[0]]
        if target.side != side or not _is_wounded(target):
            return ()
        for guard in state.allies(target):
            if _would_intercept(state, guard, target):
                return (Answer("intercept", guard.id),)
        return ()

    def _fight(self, state: State, me: Fighter) -> Iterator[Request]:
        actions = me.pools["actions"].now
        attacks_made = len(arms.SWUNG.of(state, me.id))
        if me.sheet.hero and actions:
            yield from self._help(state, me)
        # A third attack is at −4, so the last action does more as a guard.
        if actions == 1 and not me.has("defending") and (attacks_made >= 2 or _is_wounded(me)):
            yield Request(Defend())
        if not (state.board and self._holds_ground(state, me)):
            yield from super()._fight(state, me)
        if actions and not me.has("defending"):
            yield Request(Defend())

    def _help(self, state: State, me: Fighter) -> Iterator[Request]:
        """Suggest healing, first aid and tending for the wounded within reach."""
        for ally in state.side(me.side):
            if not _is_wounded(ally) or ally.status == "dead" or not within(state, me, ally, 1):
                continue
            for ability in me.sheet.abilities:
                if ability.heal and _can_use(state, me, ability):
                    yield Request(Use(ability.name, (ally.id,)))
            if ally.status in ("dying", "out"):
                yield Request(Aid(ally.id))
            if ally.has("ongoing"):
                yield Request(Tend(ally.id))

    def _holds_ground(self, state: State, me: Fighter) -> bool:
        """Return whether its side is outnumbered, and it has no enemy within reach."""
        allies = [each for each in state.side(me.side) if each.up]
        enemies = [each for each in state.enemies(me) if each.up]
        if len(enemies) <= len(allies):
            return False
        weapon = stats.in_hand(state, me)
        farthest = reach.farthest(weapon, shoots=weapon.ranged)
        return not any(within(state, me, enemy, farthest) for enemy in enemies)

    def _attack(
        self, state: State, me: Fighter, targets: list[Fighter], weapon: Weapon
    ) -> Iterator[Request]:
        is_first = not arms.SWUNG.of(state, me.id)
        answers = _PUSH if is_first and _can_spare(me, 2) else ()
        for target in targets:
            sheet = target.sheet
            if sheet.bane or sheet.hide or sheet.weakness or sheet.resist:
                yield from self._better_attacks(state, me, target, weapon)
            if not harm.passes_through(target, weapon.kind):
                yield Request(Attack((target.id,)), answers=answers)
                return

    def _better_attacks(
        self, state: State, me: Fighter, target: Fighter, held: Weapon
    ) -> Iterator[Request]:
        """Suggest whatever would hurt the target more than the held weapon, the best first."""

        def gets_through(damage: int, kinds: tuple[str, ...]) -> int:
            blow = Blow((Modifier("", damage),), kinds)
            return total(harm.damage_workings(target, blow, state.settings))

        options = []
        for weapon in me.sheet.weapons:
            if not weapon.inflicts:
                damage = gets_through(weapon.damage, weapon.kind)
                options.append((damage, Request(Attack((target.id,), with_=weapon.name))))
        for ability in me.sheet.abilities:
            if not _harms(ability) or not _can_use(state, me, ability):
                continue
            if ability.damage is None:
                damage = gets_through(held.damage + ability.extra, ability.kind + held.kind)
            else:
                damage = gets_through(ability.damage + ability.extra, ability.kind)
            options.append((damage, Request(Use(ability.name, (target.id,)))))

        usual = gets_through(held.damage, held.kind)
        options.sort(key=lambda option: option[0], reverse=True)
        for damage, request in options:
            if damage > usual:
                yield request


class Ruthless(Careful):
    """Foes who gang up."""

    name = "ruthless"
    about = "As careful, but always focuses on the weakest enemy."
    spreads_for_foes = False


def _snares(sheet: Sheet) -> list[str]:
    """Return the names of the weapons that deal a condition in place of damage."""
    return [weapon.name for weapon in sheet.weapons if weapon.inflicts]


def _would_intercept(state: State, guard: Fighter, target: Fighter) -> bool:
    """Return whether the guard can take a blow for the target, and can afford to."""
    intercepts = [each for each in guard.sheet.abilities if each.intercept]
    if not intercepts or not _can_use(state, guard, intercepts[0]):
        return False
    if not costs.can_react(state, guard):
        return False
    return not _is_wounded(guard) and within(state, guard, target, 1)


def _harms(ability: Advanced) -> bool:
    """Return whether the ability deals or adds damage in its user's own activation."""
    return bool(ability.damage or ability.extra > 0) and not ability.reaction


def _is_wounded(fighter: Fighter) -> bool:
    """Return whether the fighter is knocked out, or down to a third of its Hit Points."""
    hp = fighter.pools["hp"]
    return 3 * hp.now <= hp.top or fighter.status == "out"


def _can_use(state: State, fighter: Fighter, ability: Advanced) -> bool:
    """Return whether the ability is not spent, and its stress would not make the fighter falter."""
    return not why_spent(state, fighter.id, ability) and _can_spare(fighter, ability.stress_cost)


def _can_spare(fighter: Fighter, boxes: int) -> bool:
    """Return whether the fighter can mark so much stress without faltering."""
    if not boxes:
        return True
    stress = fighter.pools.get("stress")
    return stress is not None and stress.now + boxes <= stress.top
