"""Grabbing, escaping a grab, and knocking back. (Heroes: Rounds and turns.)"""

from typing import Annotated

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.dice import Modifier
from fracas.rules.core.language.declaring import Bonus, Command, Syntax
from fracas.rules.core.language.lookups import By, Who, Whom
from fracas.rules.core.mechanics.modifiers import bonuses
from fracas.rules.core.mechanics.targets import require_another
from fracas.rules.core.state import Effect, Id
from fracas.rules.steel import abilities, actions, power, stats, strikes
from fracas.rules.steel.ability_use import AbilityUse
from fracas.rules.steel.commands.attacking import AbilityOptions
from fracas.rules.steel.commands.common import Edges, edges_from_the_gm
from fracas.rules.steel.sheets import Ability, Fighter, Passage, Scene

_GRAB = Ability(
    name="Grab",
    usage="maneuver",
    keywords=("melee", "weapon"),
    effects=(Passage(tiers=("No effect.",) * 3),),
)
_KNOCKBACK = Ability(
    name="Knockback",
    usage="maneuver",
    keywords=("melee", "weapon"),
    effects=(Passage(tiers=("push 1", "push 2", "push 3")),),
)
_ESCAPE_WORDS = ("ability", "using escape grab", "maneuver", "rolled")


def _wrestle(
    scene: Scene, options: AbilityOptions, user: Fighter, who: Id, ability: Ability, bonus: int
) -> tuple[Id, int]:
    """Use Grab or Knockback, and return whom it went for, and the tier.

    Both work on those of your size or less or, with Might 2 or more, up to a size of your Might.
    """
    target = scene[who]
    require_another(scene, user.id, who)
    is_strong_enough = user.sheet.might >= max(2, target.sheet.span)
    if target.sheet.bulk > user.sheet.bulk and not is_strong_enough:
        scene.forbid(f"{target.name} is too large for {user.name}'s {ability.name}.")
    used = evolve(options.use_of(user.id, ability, bonus), characteristic=power.best(user, "might"))
    ((who, aimed),) = abilities.use(scene, used, [who]).items()
    return who, aimed.tier or 1


def _suffer_a_free_strike(scene: Scene, who: Id, by: Id) -> None:
    if stats.can_act(scene[by]):
        strikes.free_strike(scene, AbilityUse(by, strikes.FREE_STRIKE, taken_as="trait"), who)


@frozen
class Grab(AbilityOptions, Command):
    """A maneuver, with Might. On tier 2 the target makes a free strike first."""

    verb = "grab"
    in_triggers = True
    key = "G"
    rolls = True
    target: Who
    bonus: Bonus = 0
    by: By = None

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        target, tier = _wrestle(scene, self, user, self.target, _GRAB, self.bonus)
        if tier == 2:
            _suffer_a_free_strike(scene, user.id, target)
        if tier > 1 and stats.can_act(scene[user.id]):
            scene.system.condition_rules.inflict(scene, target, Effect("grabbed", source=user.id))


@frozen
class Knockback(AbilityOptions, Command):
    """A maneuver, with Might: push 1, 2 or 3."""

    verb = "knockback"
    in_triggers = True
    key = "K"
    rolls = True
    target: Who
    bonus: Bonus = 0
    by: By = None

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        if user.has("grabbed"):
            scene.forbid(f"{user.name} is Grabbed, and cannot use Knockback.")
        _wrestle(scene, self, user, self.target, _KNOCKBACK, self.bonus)


@frozen
class Escape(Command):
    """Escape Grab: a maneuver, with Might or Agility. On tier 2 the grabber makes a free strike
    first.
    """

    verb = "escape"
    rolls = True
    edge: Edges = 0
    bane: Edges = 0
    bonus: Bonus = 0
    by: By = None

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        grab = user.effect("grabbed")
        if grab is None:
            raise Refused(f"{user.name} is not Grabbed.")
        scene.system.budget.spend(scene, user.id, "maneuver")
        tier = self._roll(scene, user, grab.source)
        if tier == 2 and grab.source:
            _suffer_a_free_strike(scene, user.id, grab.source)
        if tier > 1:
            effects.lift(scene, user.id, "grabbed", "escaped")
        actions.exert(scene, user.id, "maneuver", physical=True)

    def _roll(self, scene: Scene, user: Fighter, grabber: Id | None) -> int:
        """Roll to escape, and return the tier."""
        edges_and_banes = edges_from_the_gm(self.edge, self.bane)
        holder = scene[grabber] if grabber else None
        edges_and_banes += power.on_every_roll(scene.state, user, holder, _ESCAPE_WORDS)
        edges_and_banes += bonuses(scene.state, user, "escape", holder, _ESCAPE_WORDS)
        if holder and user.sheet.bulk < holder.sheet.bulk:
            edges_and_banes.append(Modifier("smaller", -1))
        if user.has("restrained"):
            edges_and_banes.append(Modifier("restrained", -1))
        terms = [power.best(user, "might", "agility"), Modifier("bonus", self.bonus)]
        roll = power.roll_for(scene.state, "escape", user, terms, grabber, words=_ESCAPE_WORDS)
        (rolled,) = power.make(scene, [power.PowerRoll(roll, tuple(edges_and_banes))])
        return power.tier(rolled)


@frozen
class Release(Command):
    """Let go of those whom you have grabbed, or only of those named. It costs no action."""

    verb = "release"
    in_triggers = True
    targets: Annotated[Whom, Syntax.BARE] = ()
    by: By = None

    def decide(self, scene: Scene) -> None:
        # Those who are named with no `by=` are let go, whoever holds them.
        released = each_once(self.targets) if self.targets and not self.by else self._held(scene)
        for who in released:
            if not scene[who].has("grabbed"):
                raise Refused(f"{scene[who].name} is not Grabbed.")
            effects.lift(scene, who, "grabbed", "released")

    def _held(self, scene: Scene) -> list[Id]:
        """Return those named, whom the actor must be holding, or else all whom it holds."""
        grabber = scene.actor(self.by)
        held = [each.id for each in stats.grabbed_by(scene.state, grabber)]
        if not held:
            raise Refused(f"{grabber.name} has grabbed nobody.")
        if not set(self.targets) <= set(held):
            raise Refused(f"{grabber.name} has not grabbed them.")
        return list(each_once(self.targets)) or held
