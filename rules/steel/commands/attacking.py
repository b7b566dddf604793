"""Abilities: rolled from their data, or made on the spot."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Self

from attrs import evolve

from fracas.rules.core.basics.errors import BadField, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold, pick
from fracas.rules.core.commands import fighting
from fracas.rules.core.commands.triggering import Take
from fracas.rules.core.events import Acted
from fracas.rules.core.fields import Amount, Between, Small, Word, read
from fracas.rules.core.language.declaring import Bonus, Command, Syntax
from fracas.rules.core.language.lookups import By, Context, Spot, Suggested, Unchecked, Who, Whom
from fracas.rules.core.mechanics import ground
from fracas.rules.core.mechanics.targets import require_another
from fracas.rules.core.state import Id
from fracas.rules.steel import abilities, edges, grants, malice, movement, stats, strikes, targeting
from fracas.rules.steel.ability_use import AbilityUse
from fracas.rules.steel.commands.common import whoever_acts
from fracas.rules.steel.sheets import Ability, DamageType, Fighter, Passage, Scene, State

TierNumber = Annotated[int, Between(1, 3)]
_FLAGS = ("flank", "cover", "concealed", "high", "engaged", "ranged")


def _one_tier(text: str) -> str:
    """Return the tier that was typed. Several are refused, with the way to give each its own."""
    if "," in text:
        raise BadField(
            "One tier counts for every target. Where each makes a test, give their dice in the "
            "order of the targets, as in roll=8,13,18, or leave both out to be asked for each."
        )
    return str(Between(1, 3)(read(int, text)))


def known(fighter: Fighter) -> dict[str, Ability]:
    """Return all that it can use, by name. A trait counts only if it has a roll or a cost."""
    found = {feature.name: feature for feature in malice.features(fighter)}
    for ability in fighter.sheet.abilities:
        if abilities.can_be_used(ability):
            found[ability.name] = ability
    return found


def _names(context: Context) -> Iterable[str]:
    """Return the active combatant's abilities, and everybody's triggered and villain actions."""
    state = context.state
    names = list(reversed(known(state[state.active]))) if state.active else []
    # The two features that every monster has come after its own.
    names.sort(key=lambda name: name in (malice.BRUTAL.name, malice.MALICIOUS.name))
    for fighter in state.combatants.values():
        names += [each.name for each in fighter.sheet.abilities if _is_off_turn(each)]
    return dict.fromkeys(names)


def _is_off_turn(ability: Ability) -> bool:
    return ability.usage in ("triggered", "free triggered", "villain")


def _runs_by_its_offer(ability: Ability) -> bool:
    is_read = any(passage.understood for passage in ability.effects)
    return ability.is_triggered and is_read and not ability.tiered


AbilityName = Annotated[str, Suggested("ABILITY", _names)]


@frozen(kw_only=True, slots=False)
class AbilityOptions:
    """The options of every command that makes an ability roll: what the map does not tell."""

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
    tier: Annotated[Annotated[str, Unchecked("N"), _one_tier] | None, "An automatic tier"] = None
    kind: Annotated[DamageType | None, "The type of its damage"] = None
    surges: Annotated[Annotated[int, Between(0, 3)], "Spent on damage to the first target"] = 0
    potent: Annotated[bool, "Two surges, for +1 potency"] = False
    spend: Annotated[Small | None, "Malice or resource, where the cost can vary"] = None
    granted: Annotated[bool, "It costs no action"] = False

    def use_of(self, who: Id, ability: Ability, bonus: int, dealt: int | None = None) -> AbilityUse:
        """Return a use of the ability with these options."""
        flags = frozenset([name for name in _FLAGS if getattr(self, name)])
        return AbilityUse(
            who,
            ability,
            situation=edges.Situation(flags, self.edge, self.bane, self.without),
            bonus=bonus,
            tier=int(self.tier) if self.tier else None,
            dealt=dealt,
            type=self.kind or "",
            surges=self.surges,
            potent=self.potent,
            spend=self.spend,
            taken_as="trait" if self.granted else None,
        )


def ability_named(user: Fighter, name: str) -> Ability:
    """Return the user's ability whose name is or starts with `name`, or raise Refused."""
    return known(user)[pick(name, list(known(user)), f"ability of {user.name}'s")]


def _shape_of(state: State, by: Id | None, name: str) -> str:
    """Return the shape of the named ability or, with no name, of the signature ability."""
    who = by or state.active
    if who is None:
        return ""
    try:
        ability = ability_named(state[who], name) if name else strikes.signature(state[who])
    except Refused:
        return ""
    return targeting.shape(ability) if ability else ""


def on_the_spot(tiers: tuple[str, ...], keywords: tuple[str, ...], name: str = "Attack") -> Ability:
    """Return an ability that is made of three typed results."""
    if len(tiers) != 3:
        raise BadField("Give all three tiers, such as 3/6/9.", ("tiers",))
    return Ability(name=name, keywords=keywords, effects=(Passage(roll=0, tiers=tiers),))


@frozen
class Attack(AbilityOptions, fighting.Attack):
    """Use the signature ability, another with=, or one made on the spot: bonus=2 tiers=3/6/9
    keywords=melee,strike
    """

    with_: AbilityName = ""
    tiers: Annotated[str, "The three results, parted by slashes"] = ""
    keywords: tuple[
        Annotated[
            Word,
            Suggested("KEYWORD", lambda context: ("melee", "ranged", "strike", "area", "weapon")),
        ],
        ...,
    ] = ()
    squad: Annotated[bool, "Every minion that can joins in, spread over the targets"] = False

    @classmethod
    def area_shape(cls, given: Mapping[str, Any], state: State) -> str:
        return _shape_of(state, given.get("by"), given.get("with_", ""))

    def again(self) -> Self:
        return evolve(self, dealt=None, tier=None, surges=0, potent=False)

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        ability = self._chosen_ability(user)
        if not (ability and targeting.is_area(ability)):
            for who in self.targets:
                require_another(scene, user.id, who)
        used = self.use_of(user.id, ability or strikes.FREE_STRIKE, self.bonus, self.dealt)
        if self.granted:
            grants.use_up(scene, user.id, ["signature"], targets=self.targets)
        if ability:
            abilities.use(scene, evolve(used, is_by_the_squad=self.squad), list(self.targets))
        else:
            for who in self.targets:
                strikes.free_strike(scene, used, who)

    def _chosen_ability(self, user: Fighter) -> Ability | None:
        """Return the ability to use, or None if the user has only its free strike."""
        if self.tiers:
            return on_the_spot(tuple(self.tiers.split("/")), self.keywords)
        if self.with_:
            return ability_named(user, self.with_)
        if self.dealt is not None and user.sheet.hero:
            # The player chose an ability of their own, so no signature's effects go with it.
            return on_the_spot((str(self.dealt),) * 3, self.keywords)
        return strikes.signature(user)


@frozen
class UseAbility(AbilityOptions, Command):
    """Use any ability, Malice feature, triggered action or villain action. A villain action ends
    the running turn.
    """

    verb = "use"
    in_triggers = True
    key = "w"
    rolls = True
    name: AbilityName
    targets: Annotated[Whom, Syntax.BARE] = ()
    now: Annotated[bool, "The moment has come for tiers that waited, such as a bomb's"] = False
    bonus: Bonus = 0
    dealt: Amount | None = None
    by: By = None

    @classmethod
    def area_shape(cls, given: Mapping[str, Any], state: State) -> str:
        return _shape_of(state, given.get("by"), given.get("name", ""))

    def decide(self, scene: Scene) -> None:
        state = scene.state
        actor = whoever_acts(scene, self.by)
        own = known(state[actor]) if actor else {}
        others = {} if self.by or scene.firing else self._users_out_of_turn(state)
        name = pick(self.name, list(own | others), "ability")
        user = scene.actor(self.by) if name in own else others[name]
        ability = known(user)[name].delayed if self.now else known(user)[name]
        if ability is None:
            raise Refused(f"Nothing of {name} waits for later.")
        used = self.use_of(user.id, ability, self.bonus, self.dealt)
        abilities.use(scene, evolve(used, is_delayed=self.now), list(self.targets))

    def ways_to_take_an_offer(self, state: State) -> list[Command]:
        """Return the `take` commands that a triggered action with no roll stands for."""
        if self.spend is not None or self.granted:
            return []
        owners = [state[self.by]] if self.by else state.combatants.values()
        names: list[str] = []
        for owner in owners:
            names += [each.name for each in owner.sheet.abilities if _runs_by_its_offer(each)]
        ways: list[Command] = []
        for name in dict.fromkeys(names):
            if fold(name).startswith(fold(self.name)):
                ways += self._takes(name)
        return ways

    def _takes(self, name: str) -> list[Take]:
        """Return a `take` for each thing that the targets may mean: whom it answers, or picks."""
        if len(self.targets) != 1:
            return [Take(name, self.targets, self.by)]
        (target,) = self.targets
        takes = [Take(name, by=self.by, on=target), Take(name, self.targets, self.by)]
        if self.by in (None, target):
            takes.insert(0, Take(name, by=target))
        return takes

    def _users_out_of_turn(self, state: State) -> dict[str, Fighter]:
        """Return who has each ability that can be named without `by=`, whoever is active."""
        users = {}
        for fighter in state.combatants.values():
            for ability in (*fighter.sheet.abilities, *fighter.sheet.malice):
                if self.now:
                    is_usable = ability.delayed is not None
                else:
                    is_usable = _is_off_turn(ability) and stats.can_act(fighter)
                if is_usable:
                    users[ability.name] = fighter
        return users


@frozen
class Strike(AbilityOptions, Command):
    """Make a free strike: a main action, unless it is granted or made out of turn."""

    verb = "strike"
    in_triggers = True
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
        used = self.use_of(user.id, strikes.FREE_STRIKE, self.bonus, self.dealt)
        if self.granted:
            grants.use_up(scene, user.id, ["strike"], targets=[self.target])
        strikes.free_strike(scene, used, self.target, others)


@frozen
class Charge(AbilityOptions, Command):
    """Move straight up to your speed, then make a melee free strike, or use a Charge ability
    with=.
    """

    verb = "charge"
    rolls = True
    target: Who
    to: Annotated[Spot | None, Syntax.BARE] = None
    with_: AbilityName = ""
    bonus: Bonus = 0
    by: By = None

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        require_another(scene, user.id, self.target)
        if self.with_:
            ability = ability_named(user, self.with_)
            if "charge" not in ability.keywords:
                scene.forbid(f"{ability.name} lacks the Charge keyword.")
        else:
            ability = evolve(strikes.FREE_STRIKE, distance="Melee 1")
        scene.emit(Acted(user.id, "charge", self.target))
        if self.to:
            movement.charge(scene, user, self.to)
        if not stats.can_act(scene[user.id]):
            return
        used = evolve(self.use_of(user.id, ability, self.bonus), is_a_charge=True)
        if self.with_:
            abilities.use(scene, used, [self.target])
        else:
            target = scene[self.target]
            ground.require_within(scene, scene[user.id], target, 1, "a charge's free strike")
            strikes.free_strike(scene, used, self.target)
