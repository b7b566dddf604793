"""Abilities: rolled from their data, or made on the spot."""

from collections.abc import Iterable
from typing import Annotated, Self

from attrs import evolve

from fracas.rules.core.basics.errors import BadField, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import pick
from fracas.rules.core.commands import fighting
from fracas.rules.core.events import Acted
from fracas.rules.core.fields import Amount, Between, Small, Word
from fracas.rules.core.language.declaring import Bonus, Command, Syntax
from fracas.rules.core.language.lookups import By, Context, Spot, Suggested, Who, Whom
from fracas.rules.core.mechanics import ground
from fracas.rules.core.mechanics.targets import require_another
from fracas.rules.core.state import Id
from fracas.rules.steel import abilities, edges, malice, movement, stats, strikes, targeting
from fracas.rules.steel.abilities import Use
from fracas.rules.steel.sheets import Ability, DamageType, Fighter, Passage, Scene

TierNumber = Annotated[int, Between(1, 3)]
_FLAGS = ("flank", "cover", "concealed", "high", "engaged", "ranged")


def known(fighter: Fighter) -> dict[str, Ability]:
    own = fighter.sheet.abilities
    usable = (
        each for each in own if each.usage != "trait" or each.tiered or each.delayed or each.cost
    )
    return {each.name: each for each in (*malice.features(fighter), *usable)}


def _names(context: Context) -> Iterable[str]:
    """The active combatant's own, and everybody's triggered and villain actions."""
    state = context.state
    own = reversed(known(state[state.active])) if state.active else ()
    others = (
        one.name
        for each in state.combatants.values()
        for one in each.sheet.abilities
        if _is_off_turn(one)
    )
    return dict.fromkeys(
        (
            *sorted(own, key=lambda name: name in (malice.BRUTAL.name, malice.MALICIOUS.name)),
            *others,
        )
    )


def _is_off_turn(ability: Ability) -> bool:
    return ability.usage in ("triggered", "free triggered", "villain")


AbilityName = Annotated[str, Suggested("ABILITY", _names)]


@frozen(kw_only=True, slots=False)
class Circumstanced:
    """What any ability roll takes from the GM, where there is no map or the map does not tell."""

    flank: Annotated[bool, "An edge on a melee strike"] = False
    cover: Annotated[bool, "A bane on a damaging ability"] = False
    concealed: Annotated[bool, "A bane on a strike"] = False
    high: Annotated[bool, "High ground, an edge"] = False
    engaged: Annotated[bool, "An enemy is adjacent, a bane on a ranged strike"] = False
    ranged: Annotated[bool, "One that could be melee is used at range"] = False
    edge: Annotated[int, Syntax.REPEATS, "An edge; it may repeat"] = 0
    bane: Annotated[int, Syntax.REPEATS, "A bane; it may repeat"] = 0
    without: Annotated[
        tuple[Annotated[Word, Suggested("MODIFIER", lambda context: edges.NAMES)], ...],
        "To switch off",
    ] = ()
    tier: Annotated[TierNumber | None, "An automatic tier"] = None
    kind: Annotated[DamageType | None, "The type of its damage"] = None
    surges: Annotated[Annotated[int, Between(0, 3)], "Spent on damage to the first target"] = 0
    potent: Annotated[bool, "Two surges, for +1 potency"] = False
    spend: Annotated[Small | None, "Malice or resource, where the cost can vary"] = None
    granted: Annotated[bool, "It costs no action"] = False

    def use_of(self, who: Id, ability: Ability, bonus: int, dealt: int | None = None) -> Use:
        flags = frozenset([name for name in _FLAGS if getattr(self, name)])
        situation = edges.Situation(flags, self.edge, self.bane, self.without)
        return Use(
            who,
            ability,
            situation,
            bonus,
            None,
            self.tier,
            dealt,
            self.kind or "",
            self.surges,
            self.potent,
            self.spend,
            "trait" if self.granted else None,
        )


def _ability(user: Fighter, name: str) -> Ability:
    return known(user)[pick(name, list(known(user)), f"ability of {user.name}'s")]


def on_the_spot(tiers: tuple[str, ...], keywords: tuple[str, ...], name: str = "Attack") -> Ability:
    if len(tiers) != 3:
        raise BadField("Give all three tiers, such as 3/6/9.", ("tiers",))
    return Ability(name=name, keywords=keywords, effects=(Passage(roll=0, tiers=tiers),))


@frozen
class Attack(Circumstanced, fighting.Attack):
    """Use the signature ability, another with=, or one made on the spot: bonus=2 tiers=3/6/9 keywords=melee,strike"""

    with_: AbilityName = ""
    tiers: Annotated[str, "The three results, parted by slashes"] = ""
    keywords: tuple[
        Annotated[
            Word,
            Suggested("KEYWORD", lambda context: ("melee", "ranged", "strike", "area", "weapon")),
        ],
        ...,
    ] = ()

    def again(self) -> Self:
        return evolve(self, dealt=None, tier=None, surges=0, potent=False)

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        if self.tiers:
            ability: Ability | None = on_the_spot(tuple(self.tiers.split("/")), self.keywords)
        elif self.with_:
            ability = _ability(user, self.with_)
        elif self.dealt is not None and user.sheet.hero:
            # The player has used an ability of their own choosing, so no signature's effects go with it.
            ability = on_the_spot((str(self.dealt),) * 3, self.keywords)
        else:
            ability = strikes.signature(user)
        for who in () if ability and targeting.is_area(ability) else self.targets:
            require_another(scene, user.id, who)
        if ability:
            abilities.use(
                scene, self.use_of(user.id, ability, self.bonus, self.dealt), list(self.targets)
            )
        for who in () if ability else self.targets:
            strikes.free_strike(
                scene, self.use_of(user.id, strikes.FREE_STRIKE, self.bonus, self.dealt), who
            )


@frozen
class UseAbility(Circumstanced, Command):
    """Use any ability, Malice feature, triggered action or villain action. A villain action ends the running turn."""

    verb = "use"
    key = "w"
    rolls = True
    name: AbilityName
    targets: Annotated[Whom, Syntax.BARE] = ()
    now: Annotated[bool, "The moment has come for tiers that waited, such as a bomb's"] = False
    bonus: Bonus = 0
    dealt: Amount | None = None
    by: By = None

    def decide(self, scene: Scene) -> None:
        state = scene.state
        others = {
            one.name: each
            for each in state.combatants.values()
            for one in (*each.sheet.abilities, *each.sheet.malice)
            if (one.delayed if self.now else _is_off_turn(one) and stats.can_act(each))
        }
        own = known(state[self.by or state.active or ""]) if self.by or state.active else {}
        name = pick(self.name, list({**own, **({} if self.by else others)}), "ability")
        user = scene.actor(self.by) if name in own else others[name]
        ability = known(user)[name].delayed if self.now else known(user)[name]
        if ability is None:
            raise Refused(f"Nothing of {name} waits for later.")
        abilities.use(
            scene, self.use_of(user.id, ability, self.bonus, self.dealt), list(self.targets)
        )


@frozen
class Strike(Circumstanced, Command):
    """Make a free strike: a main action, unless it is granted or made out of turn."""

    verb = "strike"
    key = "k"
    rolls = True
    target: Who
    together: Annotated[Whom, "Minions that strike at the same moment"] = ()
    bonus: Bonus = 0
    dealt: Amount | None = None
    by: By = None

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        require_another(scene, user.id, self.target)
        others = tuple(who for who in dict.fromkeys(self.together) if who != user.id)
        if others and not all(scene[who].sheet.is_minion for who in (user.id, *others)):
            raise Refused("Only minions merge their free strikes.")
        strikes.free_strike(
            scene,
            self.use_of(user.id, strikes.FREE_STRIKE, self.bonus, self.dealt),
            self.target,
            others,
        )


@frozen
class Charge(Circumstanced, Command):
    """Move straight up to your speed, then make a melee free strike, or use a Charge ability with=."""

    verb = "charge"
    rolls = True
    target: Who
    to: Annotated[Spot | None, Syntax.BARE] = None
    with_: AbilityName = ""
    bonus: Bonus = 0
    by: By = None

    def decide(self, scene: Scene) -> None:
        user, state = scene.actor(self.by), scene.state
        require_another(scene, user.id, self.target)
        ability = (
            _ability(user, self.with_)
            if self.with_
            else evolve(strikes.FREE_STRIKE, distance="Melee 1")
        )
        if self.with_ and "charge" not in ability.keywords:
            scene.forbid(f"{ability.name} lacks the Charge keyword.")
        scene.emit(Acted(user.id, "charge", self.target))
        if self.to:
            movement.require_free(scene, user)
            path, cost = scene.system.ground.plan(scene, user, self.to, stats.speed(state, user))
            if len(path) - 1 > ground.board_of(state).grid.distance(path[0], self.to):
                scene.forbid("A charge goes in a straight line.")
            movement.walk(scene, user.id, path, cost)
        if not stats.can_act(scene[user.id]):
            return
        if self.with_:
            abilities.use(scene, self.use_of(user.id, ability, self.bonus), [self.target])
        else:
            ground.require_within(
                scene, scene[user.id], scene[self.target], 1, "a charge's free strike"
            )
            strikes.free_strike(scene, self.use_of(user.id, ability, self.bonus), self.target)
