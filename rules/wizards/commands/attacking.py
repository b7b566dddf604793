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
from fracas.rules.core.events import Acted
from fracas.rules.core.fields import Amount, Word
from fracas.rules.core.history.deciding import LateAnswer
from fracas.rules.core.language.declaring import Bonus, Command, Syntax
from fracas.rules.core.language.lookups import By, Context, Spot, Suggested, Who, Whom
from fracas.rules.core.mechanics.abilities import why_spent
from fracas.rules.core.questions import Answer
from fracas.rules.core.state import Effect, Id
from fracas.rules.wizards import (
    advanced,
    arms,
    attacks,
    costs,
    hits,
    maneuvers,
    reach,
    stats,
)
from fracas.rules.wizards.hits import INFLICTABLE, Swing
from fracas.rules.wizards.position import FLAGS, Position
from fracas.rules.wizards.sheets import IMPROVISED, Advanced, Fighter, Scene, Weapon


def _weapons(context: Context) -> Iterable[str]:
    """Return the names of the active combatant's weapons, its own before those that anyone has."""
    active = context.state.active
    return reversed(arms.carried(context.state[active])) if active else ()


def _abilities(context: Context) -> Iterable[str]:
    """Return the active combatant's Advanced Actions, and then everybody's reactions."""
    active = context.state.active
    names = []
    for fighter in sorted(context.state.combatants.values(), key=lambda each: each.id != active):
        for ability in fighter.sheet.abilities:
            if why_spent(context.state, fighter.id, ability):
                continue
            if ability.reaction or fighter.id == active:
                names.append(ability.name)
    return dict.fromkeys(names)


WeaponName = Annotated[str, Suggested("WEAPON", _weapons)]


@frozen(kw_only=True, slots=False)
class PositionOptions:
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
        """Return the position that the typed options describe."""
        flags = frozenset(name for name in FLAGS if getattr(self, name))
        return Position(flags, bonus, self.without)


@frozen
class Attack(PositionOptions, fighting.Attack):
    """Strike or Shoot. Several targets are one attack each, unless it is a sweep or a snare."""

    in_triggers = True
    with_: Annotated[WeaponName, "Another weapon, or an Advanced Action"] = ""
    allout: Annotated[bool, "With a Heavy weapon: −2 to the roll, +2 damage"] = False
    sweep: Annotated[bool, "With a Heavy weapon: two actions, and one roll against several"] = False
    offhand: Annotated[bool, "With the second weapon"] = False
    throw: Annotated[bool, "Hurl it; what is not Thrown deals 2 and costs 1 stress"] = False

    def again(self) -> Self:
        """Return the same attack. What the map gives is switched off for one roll only."""
        from_map = [*FLAGS, *(fold(term.label) for term in FLAGS.values())]
        kept = []
        for name in self.without:
            if not any(each.startswith(name) for each in from_map):
                kept.append(name)
        return evolve(self, dealt=None, charge=False, without=tuple(kept))

    def decide(self, scene: Scene) -> None:
        attacker = scene.actor(self.by)
        abilities = {each.name: each for each in attacker.sheet.abilities if each.attack}
        weapons = arms.carried(attacker)
        name = ""
        if self.with_:
            name = pick(self.with_, [*weapons, *abilities], f"weapon of {attacker.name}'s")
        if name in abilities:
            where = self.position(self.bonus)
            advanced.use(
                scene,
                attacker,
                abilities[name],
                each_once(self.targets),
                where=where,
                dealt=self.dealt,
                all_out=self.allout,
            )
            return
        if self.offhand:
            weapon = arms.off_hand(scene, attacker, weapons.get(name))
        else:
            weapon = weapons.get(name) or stats.in_hand(scene.state, attacker)
        if self.allout or self.sweep:
            arms.require_heavy(scene, weapon, "sweeps" if self.sweep else "swings all-out")
        targets = reach.not_walled_off(scene, attacker, self.targets)
        if weapon.inflicts and len(targets) > weapon.catches:
            scene.forbid(f"{weapon.name} catches at most {weapon.catches}.")
        if self.sweep or weapon.inflicts:
            self._swing(scene, attacker.id, weapon, each_once(tuple(targets)))
        else:
            for target in targets:
                self._swing(scene, attacker.id, weapon, [target])

    def _swing(self, scene: Scene, who: Id, weapon: Weapon, targets: list[Id]) -> None:
        """Ready the weapon, and make one attack with it."""
        thrown = "thrown" in weapon.keywords
        is_far = reach.is_beyond(
            scene.state, scene[who], scene[targets[0]], reach.melee_reach(weapon)
        )
        makeshift = self.throw and not (thrown or weapon.ranged)
        if makeshift:
            weapon = IMPROVISED
        arms.ready(scene, who, weapon, in_off_hand=self.offhand)
        shoots = weapon.ranged or self.throw or (thrown and (self.long or is_far))
        actions = 2 if self.sweep else None
        swing = Swing(
            who,
            weapon,
            shoots=shoots,
            position=self.position(self.bonus),
            all_out=self.allout,
            actions=actions,
            dealt=self.dealt,
        )
        attacks.attack(scene, swing, targets)
        if makeshift:
            costs.mark_stress(scene, who, 1, "hurling")


@frozen
class Maneuver(PositionOptions, Command):
    """Inflict a condition in place of damage: Might or Agility against Defense (house rule)."""

    verb = "maneuver"
    in_triggers = True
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
        weapon = stats.in_hand(scene.state, scene[who])
        reach.require_in_range(scene, scene[who], scene[self.target], weapon, shoots=False)
        flags = reach.flags_from_map(scene, scene[who], scene[self.target], weapon, shoots=False)
        where = self.position(self.bonus).adding(flags)
        with maneuvers.maneuvering(scene, who, self.target, where, name, self.attribute) as result:
            if result != "miss":
                hits.afflict(scene, self.target, name, who, value=self.value, kind=self.kind)
            if result == "critical":
                hits.offer_condition(scene, who, self.target)


@frozen
class Suppress(Command):
    """Pin a foe with a ranged weapon: its next attack roll suffers (house rule)."""

    verb = "suppress"
    in_triggers = True
    target: Who
    by: By = None

    def decide(self, scene: Scene) -> None:
        shooter = scene.actor(self.by)
        attacks.require_target(scene, shooter.id, self.target)
        weapons = arms.in_hand_first(scene.state, shooter)
        ranged = [each for each in weapons if each.ranged and not each.inflicts]
        if not ranged:
            scene.forbid(f"Suppress takes a ranged weapon, and {shooter.name} has none.")
        else:
            reach.require_in_range(scene, shooter, scene[self.target], ranged[0], shoots=True)
            arms.ready(scene, shooter.id, ranged[0])
        scene.system.budget.spend(scene, shooter.id, 1)
        scene.emit(Acted(shooter.id, "suppress", self.target))
        pinned = Effect("suppressed", source=shooter.id, until=effects.next_turn(shooter, "start"))
        scene.system.condition_rules.inflict(scene, self.target, pinned)


@frozen
class Use(PositionOptions, Command):
    """Use an Advanced Action. A reaction such as Intercept is used just after the blow."""

    verb = "use"
    in_triggers = True
    key = "w"
    rolls = True
    name: Annotated[str, Suggested("NAME", _abilities)]
    targets: Annotated[Whom, Syntax.BARE] = ()
    bonus: Bonus = 0
    dealt: Annotated[Amount | None, "The damage that the player calls out"] = None
    by: By = None
    at: Annotated[Spot | None, "The cell at which its area is aimed"] = None

    def decide(self, scene: Scene) -> None:
        user, ability = self._find(scene)
        for kind in ("intercept", "reroll"):
            if not getattr(ability, kind):
                continue
            if scene.firing:
                raise Refused(f"{ability.name} is offered by itself, and no trigger can use it.")
            raise LateAnswer(Answer(kind, user.id))
        targets = self._targets(scene, user, ability)
        where = self.position(self.bonus)
        advanced.use(scene, user, ability, targets, where=where, dealt=self.dealt)

    def _targets(self, scene: Scene, user: Fighter, ability: Advanced) -> list[Id]:
        """Return those who were named, or whom the ability's area catches, or else its user."""
        if self.at and (self.targets or not ability.area):
            raise Refused("`at=` aims an Advanced Action that has an area, in place of targets.")
        if self.targets:
            return each_once(self.targets)
        if ability.area and (self.at or user.cell):
            return advanced.caught_in_area(scene, user, ability, self.at)
        if ability.attack or ability.damage or ability.save:
            raise Incomplete(f"{ability.name} needs a target: use NAME WHO")
        return [user.id]

    def _find(self, scene: Scene) -> tuple[Fighter, Advanced]:
        """Return the user and the ability. A reaction that only one has needs no `by=`."""
        by = scene.actor(self.by).id if scene.firing else self.by
        named = by or scene.state.active
        known = []
        for fighter in scene.state.combatants.values():
            for ability in fighter.sheet.abilities:
                open_to_anyone = not by and (ability.reaction or not named)
                if fighter.id == named or open_to_anyone:
                    known.append((fighter, ability))
        name = pick(
            self.name, list(dict.fromkeys(ability.name for _, ability in known)), "Advanced Action"
        )
        owners = [(each, ability) for each, ability in known if ability.name == name]
        if len(owners) > 1:
            raise Refused(f"Several have {name}. Say who uses it with by=WHO.")
        return owners[0]
