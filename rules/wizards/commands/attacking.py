"""Actions aimed at a foe: Strike, Shoot, Maneuver, Suppress, and Advanced Actions."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Incomplete, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold, pick
from fracas.rules.core.commands import fighting
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Acted, EffectBegan, Reminded
from fracas.rules.core.fields import Amount, Word
from fracas.rules.core.history.fight import LateAnswer
from fracas.rules.core.language.declaring import Bonus, Command, Syntax
from fracas.rules.core.language.lookups import By, Context, Suggested, Who, Whom
from fracas.rules.core.questions import Answer
from fracas.rules.core.state import Effect, Id
from fracas.rules.wizards import (
    arms,
    attacks,
    conditions,
    costs,
    harm,
    ladder,
    position,
    reach,
    stats,
)
from fracas.rules.wizards.attacks import INFLICTABLE, Swing
from fracas.rules.wizards.position import FLAGS, Position
from fracas.rules.wizards.sheets import IMPROVISED, Advanced, Fighter, Scene, Weapon


def _weapons(context: Context) -> Iterable[str]:
    active = context.state.active
    return reversed(arms.carried(context.state[active])) if active else ()


def _abilities(context: Context) -> Iterable[str]:
    """The active combatant's own, and everybody's reactions."""
    everyone = sorted(
        context.state.combatants.values(), key=lambda each: each.id != context.state.active
    )
    return dict.fromkeys(
        ability.name
        for each in everyone
        for ability in each.sheet.abilities
        if ability.reaction or each.id == context.state.active
    )


WeaponName = Annotated[str, Suggested("WEAPON", _weapons)]


@frozen(kw_only=True, slots=False)
class Placed:
    """The GM's word on position, which Strike, Shoot and Maneuver all take."""

    charge: Annotated[bool, "Charging into melee, +1"] = False
    flank: Annotated[bool, "Outnumbering the target, +1"] = False
    high: Annotated[bool, "Higher ground, +1"] = False
    cover: Annotated[bool, "The target is behind cover, −1"] = False
    long: Annotated[bool, "A long shot, −1"] = False
    without: Annotated[
        tuple[Annotated[Word, Suggested("MODIFIER", lambda context: (*FLAGS, "frightened"))], ...],
        "Modifiers to switch off, such as frightened far from the source",
    ] = ()

    def position(self, bonus: int) -> Position:
        flags = frozenset(
            [name for name in ("charge", "flank", "high", "cover", "long") if getattr(self, name)]
        )
        return Position(flags, bonus, self.without)


@frozen
class Attack(Placed, fighting.Attack):
    """Strike or Shoot. Several targets are one attack each, unless it is a sweep or a snare."""

    with_: Annotated[WeaponName, "Another weapon, or an Advanced Action"] = ""
    allout: Annotated[bool, "With a Heavy weapon: −2 to the roll, +2 damage"] = False
    sweep: Annotated[bool, "With a Heavy weapon: two actions, and one roll against several"] = False
    offhand: Annotated[bool, "With the second weapon"] = False
    throw: Annotated[bool, "Hurl it; what is not Thrown deals 2 and costs 1 stress"] = False

    def again(self) -> Self:
        """What the map gives is switched off for one roll only."""
        labels = [fold(term.label) for term in FLAGS.values()]
        kept = [
            name
            for name in self.without
            if not any(each.startswith(name) for each in (*FLAGS, *labels))
        ]
        return evolve(self, dealt=None, charge=False, without=tuple(kept))

    def decide(self, scene: Scene) -> None:
        attacker = scene.actor(self.by)
        abilities = {each.name: each for each in attacker.sheet.abilities if each.attack}
        weapons = arms.carried(attacker)
        name = self.with_ and pick(
            self.with_, [*weapons, *abilities], f"weapon of {attacker.name}'s"
        )
        if name in abilities:
            where = self.position(self.bonus)
            _use(
                scene,
                attacker,
                abilities[name],
                each_once(self.targets),
                where,
                self.dealt,
                all_out=self.allout,
            )
            return
        if self.offhand:
            weapon = arms.off_hand(scene, attacker, weapons.get(name))
        else:
            weapon = weapons.get(name) or stats.in_hand(scene.state, attacker)
        if self.allout or self.sweep:
            _require_heavy(scene, weapon, "sweeps" if self.sweep else "swings all-out")
        if weapon.inflicts and len(self.targets) > weapon.catches:
            scene.forbid(f"{weapon.name} catches at most {weapon.catches}.")
        together = self.sweep or weapon.inflicts
        for targets in [each_once(self.targets)] if together else [[who] for who in self.targets]:
            self._swing(scene, attacker.id, weapon, targets)

    def _swing(self, scene: Scene, who: Id, weapon: Weapon, targets: list[Id]) -> None:
        thrown = "thrown" in weapon.keywords
        is_far = reach.is_beyond(scene.state, scene[who], scene[targets[0]], reach.reach(weapon))
        makeshift = self.throw and not (thrown or weapon.ranged)
        if makeshift:
            weapon = IMPROVISED
        arms.ready(scene, who, weapon, in_off_hand=self.offhand)
        shoots = weapon.ranged or self.throw or (thrown and (self.long or is_far))
        actions = 2 if self.sweep else None
        swing = Swing(
            who, weapon, shoots, self.position(self.bonus), self.allout, None, actions, self.dealt
        )
        attacks.attack(scene, swing, targets)
        costs.mark_stress(scene, who, makeshift, "hurling")


def _require_heavy(scene: Scene, weapon: Weapon, deed: str) -> None:
    if "heavy" not in weapon.keywords:
        scene.forbid(f"Only a Heavy weapon {deed}.")


def maneuver(
    scene: Scene,
    who: Id,
    target: Id | None,
    where: Position,
    cause: str,
    how: str | None = None,
    *,
    breaking_free: bool = False,
) -> str:
    """Rolls a Maneuver, against a foe's Defense if there is one. The result is "miss" if it fails."""
    fighter, house = scene[who], scene.settings
    if target and not breaking_free:
        where = where.adding(
            reach.survey(
                scene, fighter, scene[target], stats.in_hand(scene.state, fighter), shoots=False
            )
        )
    costs.spend_actions(scene, who)
    chosen = how or house.maneuver
    own = [
        stats.to_hit(
            fighter.sheet, *(name for name in ("might", "agility") if chosen in (name, "better"))
        )
    ]
    if target:
        terms = position.against(scene, fighter, scene[target], where, own, melee=True)
    else:
        terms = [*own, *conditions.hindrances(scene.state, fighter), Modifier("GM", where.bonus)]
    purpose = "maneuver" if target else "struggle"
    result = ladder.check(scene, ladder.call(purpose, who, terms, target, cause)).result
    if not ladder.reaches(result, house.maneuver_lands):
        return "miss"
    if result == "partial":
        scene.emit(Reminded("cost", who))
    return result


@frozen
class Maneuver(Placed, Command):
    """Inflict a condition in place of damage: Might or Agility against Defense (house rule)."""

    verb = "maneuver"
    key = "m"
    rolls = True
    target: Who
    condition: Annotated[Word, Suggested("CONDITION", lambda context: (*INFLICTABLE, "knockback"))]
    attribute: Annotated[Literal["might", "agility"] | None, Syntax.BARE] = None
    value: Annotated[Amount, "The N of an Ongoing"] = 0
    kind: Annotated[Word, "The kind of harm of an Ongoing or a Weakened"] = ""
    bonus: Bonus = 0
    by: By = None

    def decide(self, scene: Scene) -> None:
        who = scene.actor(self.by).id
        name = pick(
            self.condition, (*INFLICTABLE, "knockback"), "condition that a Maneuver inflicts"
        )
        attacks.require_target(scene, who, self.target)
        result = maneuver(scene, who, self.target, self.position(self.bonus), name, self.attribute)
        if result != "miss":
            attacks.afflict(scene, self.target, name, who, value=self.value, kind=self.kind)
        if result == "critical":
            attacks.offer_condition(scene, who, self.target)


@frozen
class Suppress(Command):
    """Pin a foe with a ranged weapon: its next attack roll suffers (house rule)."""

    verb = "suppress"
    target: Who
    by: By = None

    def decide(self, scene: Scene) -> None:
        shooter = scene.actor(self.by)
        attacks.require_target(scene, shooter.id, self.target)
        weapons = [stats.in_hand(scene.state, shooter), *shooter.sheet.weapons]
        weapon = next((each for each in weapons if each.ranged and not each.inflicts), None)
        if weapon is None:
            scene.forbid(f"Suppress takes a ranged weapon, and {shooter.name} has none.")
        else:
            reach.survey(scene, shooter, scene[self.target], weapon, shoots=True)
            arms.ready(scene, shooter.id, weapon)
        costs.spend_actions(scene, shooter.id)
        scene.emit(Acted(shooter.id, "suppress", self.target))
        pinned = Effect("suppressed", source=shooter.id, until=effects.next_turn(shooter, "start"))
        scene.emit(EffectBegan(self.target, pinned))


@frozen
class Use(Placed, Command):
    """Use an Advanced Action. A reaction such as Intercept is used just after the blow."""

    verb = "use"
    key = "w"
    rolls = True
    name: Annotated[str, Suggested("NAME", _abilities)]
    targets: Annotated[Whom, Syntax.BARE] = ()
    bonus: Bonus = 0
    dealt: Annotated[Amount | None, "The damage that the player calls out"] = None
    by: By = None

    def decide(self, scene: Scene) -> None:
        user, ability = self._find(scene)
        for knack in ("intercept", "reroll"):
            if getattr(ability, knack):
                raise LateAnswer(Answer(knack, user.id))
        if not self.targets and (ability.attack or ability.damage or ability.save):
            raise Incomplete(f"{ability.name} needs a target: use NAME WHO")
        _use(
            scene,
            user,
            ability,
            each_once(self.targets) or [user.id],
            self.position(self.bonus),
            self.dealt,
        )

    def _find(self, scene: Scene) -> tuple[Fighter, Advanced]:
        """A reaction needs no `by=` while only one combatant has it."""
        named = self.by or scene.state.active
        known = [
            (each, ability)
            for each in scene.state.combatants.values()
            for ability in each.sheet.abilities
            if each.id == named or (not self.by and (ability.reaction or not named))
        ]
        name = pick(
            self.name, list(dict.fromkeys(ability.name for _, ability in known)), "Advanced Action"
        )
        owners = [(each, ability) for each, ability in known if ability.name == name]
        if len(owners) > 1:
            raise Refused(f"Several have {name}. Say who uses it with by=WHO.")
        return owners[0]


def _use(
    scene: Scene,
    user: Fighter,
    ability: Advanced,
    targets: list[Id],
    where: Position,
    dealt: int | None,
    *,
    all_out: bool = False,
) -> None:
    if ability.reaction:
        costs.spend_reaction(scene, user.id, ability)
    actions = 0 if ability.reaction else ability.actions
    if ability.attack:
        weapon = _means(scene, user, ability)
        if all_out:
            _require_heavy(scene, weapon, "swings all-out")
        arms.ready(scene, user.id, weapon)
        shoots = ability.attack == "shoot"
        attacks.attack(
            scene, Swing(user.id, weapon, shoots, where, all_out, ability, actions, dealt), targets
        )
    else:
        costs.spend_actions(scene, user.id, actions)
        for who in targets:
            if ability.range:
                reach.survey(
                    scene,
                    user,
                    scene[who],
                    Weapon(name=ability.name, range=ability.range),
                    shoots=True,
                )
            scene.emit(Acted(user.id, "use" if who == user.id else "use on", who, ability.name))
            _work(scene, ability, user.id, who, dealt)
    costs.mark_stress(scene, user.id, ability.stress_cost, ability.name)


def _means(scene: Scene, user: Fighter, ability: Advanced) -> Weapon:
    """An attack with damage of its own needs no weapon; any other takes the first that suits it."""
    if ability.damage is not None:
        return evolve(IMPROVISED, name=ability.name, damage=ability.damage, range=ability.range)
    weapons = [stats.in_hand(scene.state, user), *user.sheet.weapons]
    shoots = ability.attack == "shoot"
    suited = (each for each in weapons if each.ranged == shoots or "thrown" in each.keywords)
    return next((each for each in suited if not each.inflicts), IMPROVISED)


def _work(scene: Scene, ability: Advanced, user: Id, who: Id, dealt: int | None) -> None:
    # The helpless get no save, as in a fall.
    if (
        ability.save
        and scene[who].up
        and ladder.holds(scene, ladder.endure(scene, who, [ability.save], ability.name))
    ):
        return
    if ability.damage:
        term = (
            Modifier(ability.name, ability.damage + ability.extra)
            if dealt is None
            else Modifier("called", dealt)
        )
        harm.strike_home(scene, who, harm.Blow((term,), ability.kind, user, ability.name))
        if harm.passes_through(scene[who], ability.kind):
            return
    if scene[who].status == "dead":
        return
    if ability.heal:
        harm.heal(scene, who, ability.heal, ability.name)
    for name in ability.lifts:
        effects.lift(scene, who, name, ability.name)
    attacks.bestow(scene, ability, user, who)
