"""Grabbing, escaping a grab, and knocking back."""

from typing import Annotated

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.dice import Modifier
from fracas.rules.core.language.declaring import Bonus, Command, Syntax
from fracas.rules.core.language.lookups import By, Who, Whom
from fracas.rules.core.mechanics.targets import require_another
from fracas.rules.core.state import Effect, Id
from fracas.rules.steel import abilities, actions, power, stats, strikes
from fracas.rules.steel.abilities import Use
from fracas.rules.steel.commands.attacking import Circumstanced
from fracas.rules.steel.commands.common import Edges, told_leanings
from fracas.rules.steel.sheets import Ability, Fighter, Passage, Scene


def _wrestle(
    scene: Scene,
    how: Circumstanced,
    user: Fighter,
    who: Id,
    name: str,
    tiers: tuple[str, ...],
    bonus: int,
) -> int:
    """Grab and Knockback work on those of your size or less or, with Might 2 or more, up to a size of your Might."""
    sheet, target = user.sheet, scene[who]
    require_another(scene, user.id, who)
    if target.sheet.bulk > sheet.bulk and not (
        sheet.might >= 2 and target.sheet.span <= sheet.might
    ):
        scene.forbid(f"{target.name} is too large for {user.name}'s {name}.")
    ability = Ability(
        name=name, usage="maneuver", keywords=("melee", "weapon"), effects=(Passage(tiers=tiers),)
    )
    used = evolve(how.use_of(user.id, ability, bonus), characteristic=power.best(user, "might"))
    return abilities.use(scene, used, [who])[who]


def _suffer_a_free_strike(scene: Scene, who: Id, by: Id) -> None:
    if stats.can_act(scene[by]):
        strikes.free_strike(scene, Use(by, strikes.FREE_STRIKE, taken_as="trait"), who)


@frozen
class Grab(Circumstanced, Command):
    """A maneuver, with Might. On tier 2 the target makes a free strike first."""

    verb = "grab"
    key = "G"
    rolls = True
    target: Who
    bonus: Bonus = 0
    by: By = None

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        tier = _wrestle(scene, self, user, self.target, "Grab", ("No effect.",) * 3, self.bonus)
        if tier == 2:
            _suffer_a_free_strike(scene, user.id, self.target)
        if tier > 1 and stats.can_act(scene[user.id]):
            scene.system.inflict(scene, self.target, Effect("grabbed", source=user.id), None)


@frozen
class Knockback(Circumstanced, Command):
    """A maneuver, with Might: push 1, 2 or 3."""

    verb = "knockback"
    key = "K"
    rolls = True
    target: Who
    bonus: Bonus = 0
    by: By = None

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        if user.has("grabbed"):
            scene.forbid(f"{user.name} is Grabbed, and cannot use Knockback.")
        _wrestle(
            scene, self, user, self.target, "Knockback", ("push 1", "push 2", "push 3"), self.bonus
        )


@frozen
class Escape(Command):
    """Escape Grab: a maneuver, with Might or Agility. On tier 2 the grabber makes a free strike first."""

    verb = "escape"
    rolls = True
    edge: Edges = 0
    bane: Edges = 0
    bonus: Bonus = 0
    by: By = None

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        if (grab := user.effect("grabbed")) is None:
            raise Refused(f"{user.name} is not Grabbed.")
        actions.spend(scene, user.id, "maneuver")
        leanings = [*told_leanings(self.edge, self.bane), *power.on_every_roll(scene.state, user)]
        leanings += [Modifier("smaller", -1)] * bool(
            grab.source and user.sheet.bulk < scene[grab.source].sheet.bulk
        )
        leanings += [Modifier("restrained", -1)] * user.has("restrained")
        roll = power.call(
            "escape",
            user,
            [power.best(user, "might", "agility"), Modifier("bonus", self.bonus)],
            grab.source,
        )
        tier = power.tier(power.make(scene, [power.PowerRoll(roll, tuple(leanings))])[0])
        if tier == 2 and grab.source:
            _suffer_a_free_strike(scene, user.id, grab.source)
        if tier > 1:
            effects.lift(scene, user.id, "grabbed", "escaped")
        actions.afterwards(scene, user.id, "maneuver", physical=True)


@frozen
class Release(Command):
    """Let go of those whom you have grabbed, or only of those named. It costs no action."""

    verb = "release"
    targets: Annotated[Whom, Syntax.BARE] = ()
    by: By = None

    def decide(self, scene: Scene) -> None:
        grabber = None if self.targets and not self.by else scene.actor(self.by)
        held = [each.id for each in stats.grabbed_by(scene.state, grabber)] if grabber else []
        if grabber and not (held and set(self.targets) <= set(held)):
            raise Refused(f"{grabber.name} has {'not grabbed them' if held else 'grabbed nobody'}.")
        for who in each_once(self.targets) or held:
            if not scene[who].has("grabbed"):
                raise Refused(f"{scene[who].name} is not Grabbed.")
            effects.lift(scene, who, "grabbed", "released")
