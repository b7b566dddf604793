"""The actions and maneuvers that everybody has, and tests."""

from typing import Annotated

from attrs import evolve

from fracas.rules.core import effects, ground
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.dice import Modifier
from fracas.rules.core.errors import Refused
from fracas.rules.core.events import Acted, EffectBegan, Reminded
from fracas.rules.core.frozen import frozen
from fracas.rules.core.language.lookups import BorneName, By, Who, Whom
from fracas.rules.core.language.verbs import Bonus, Command, Form
from fracas.rules.core.state import Effect, Id
from fracas.rules.steel import abilities, actions, conditions, edges, harm, hiding, power, stats, strikes, targeting
from fracas.rules.steel.abilities import Use
from fracas.rules.steel.commands.attacking import Circumstanced
from fracas.rules.steel.sheets import Ability, Characteristic, Fighter, Passage, Scene

Edges = Annotated[int, Form.REPEATS, "It may repeat"]
_SEARCH_DISTANCE = 10


def _leanings(edges: int, banes: int) -> list[Modifier]:
    return [each for each in (Modifier("the GM's edge", edges), Modifier("the GM's bane", -banes)) if each.value]


def _wrestle(
    scene: Scene, how: Circumstanced, user: Fighter, who: Id, name: str, tiers: tuple[str, ...], bonus: int
) -> int:
    """Grab and Knockback work on those of your size or less or, with Might 2 or more, up to a size of your Might."""
    sheet, target = user.sheet, scene[who]
    targeting.require_another(scene, user, who)
    if target.sheet.bulk > sheet.bulk and not (sheet.might >= 2 and target.sheet.span <= sheet.might):
        scene.forbid(f"{target.name} is too large for {user.name}'s {name}.")
    ability = Ability(name=name, usage="maneuver", keywords=("melee", "weapon"), effects=(Passage(tiers=tiers),))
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
        _wrestle(scene, self, user, self.target, "Knockback", ("push 1", "push 2", "push 3"), self.bonus)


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
        leanings = [*_leanings(self.edge, self.bane), *power.on_every_roll(scene.state, user)]
        leanings += [Modifier("smaller", -1)] * bool(grab.source and user.sheet.bulk < scene[grab.source].sheet.bulk)
        leanings += [Modifier("restrained", -1)] * user.has("restrained")
        roll = power.call(
            "escape", user, [power.best(user, "might", "agility"), Modifier("bonus", self.bonus)], grab.source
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
    targets: Annotated[Whom, Form.BARE] = ()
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


@frozen
class AidAttack(Command):
    """A maneuver: an edge on an ally's next ability roll against an adjacent enemy."""

    verb = "aid"
    key = "A"
    target: Who
    by: By = None

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        if scene[self.target].side == user.side:
            scene.forbid("Name the enemy whom an ally is to attack, not the ally.")
        ground.require_within(scene, user, scene[self.target], 1, "Aid Attack")
        actions.spend(scene, user.id, "maneuver")
        scene.emit(
            EffectBegan(
                self.target, Effect("exposed", source=user.id, until=effects.next_turn(user, "start")), "Aid Attack"
            )
        )


@frozen
class CatchBreath(Command):
    """Catch Breath: a maneuver that spends a Recovery, but not while dying."""

    verb = "recover"
    key = "H"
    by: By = None

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        if user.status == "dying":
            scene.forbid(f"{user.name} is dying, and cannot Catch Breath. An ally can `mend` them.")
        if not (user.sheet.hero or user.pools["recoveries"].now):
            scene.forbid(f"{user.name} has no Recoveries. `recovery` grants it one.")
        actions.spend(scene, user.id, "maneuver")
        harm.spend_recovery(scene, user.id, "Catch Breath")


@frozen
class StandUp(Command):
    """A maneuver that ends prone: your own, or an adjacent creature's."""

    verb = "stand"
    target: Annotated[Who | None, Form.BARE] = None
    by: By = None

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        target = scene[self.target or user.id]
        if not target.has("prone"):
            raise Refused(f"{target.name} is not prone.")
        if user.has("restrained"):
            scene.forbid(f"{user.name} is Restrained, and cannot use Stand Up.")
        ground.require_within(scene, user, target, 1, "Stand Up")
        actions.spend(scene, user.id, "maneuver")
        effects.lift(scene, target.id, "prone", "stood up")


@frozen
class Defend(Command):
    """A main action: until your next turn, a double bane on ability rolls against you."""

    verb = "defend"
    key = "g"
    by: By = None

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        actions.spend(scene, user.id, "main")
        scene.emit(EffectBegan(user.id, Effect("defending", until=effects.next_turn(user, "start"))))
        actions.afterwards(scene, user.id, "main")


@frozen
class Mend(Command):
    """Heal, the main action: an adjacent creature spends a Recovery, or saves against the effect that you name."""

    verb = "mend"
    rolls = True
    target: Who
    effect: Annotated[BorneName, Form.BARE] = ""
    by: By = None

    def decide(self, scene: Scene) -> None:
        user, target = scene.actor(self.by), scene[self.target]
        ground.require_within(scene, user, target, 1, "Heal")
        actions.spend(scene, user.id, "main")
        scene.emit(Acted(user.id, "mend", target.id))
        if not self.effect:
            harm.spend_recovery(scene, target.id, "Heal")
        elif effect := next(
            (each for each in target.effects if each.save_ends and each.name.startswith(self.effect)), None
        ):
            conditions.saving_throw(scene, target.id, effect)
        else:
            raise Refused(f"{target.name} has no {self.effect} that a save ends.")
        actions.afterwards(scene, user.id, "main")


@frozen
class Hide(Command):
    """A maneuver: become hidden from each enemy against whom you have cover or concealment."""

    verb = "hide"
    by: By = None

    def decide(self, scene: Scene) -> None:
        user, state = scene.actor(self.by), scene.state
        observers = hiding.observers(state, user)
        watching = [each.id for each in observers if hiding.is_in_plain_sight(state, user, each)]
        if observers and len(watching) == len(observers):
            scene.forbid(f"{user.name} has neither cover nor concealment from any enemy.")
            watching = []
        actions.spend(scene, user.id, "maneuver")
        conditions.inflict(scene, user.id, Effect("hidden"))
        conditions.SEEN_BY.set(scene, user.id, *watching)


@frozen
class Search(Command):
    """A maneuver: your Intuition test must beat the Agility test of each hidden enemy within 10."""

    verb = "search"
    rolls = True
    edge: Edges = 0
    bane: Edges = 0
    bonus: Bonus = 0
    by: By = None

    def decide(self, scene: Scene) -> None:
        user, state = scene.actor(self.by), scene.state
        hiders = [
            each
            for each in state.enemies(user)
            if edges.is_hidden_from(state, each, user)
            if (seen := ground.bearing(state, user, each)) is None or seen.reaches(_SEARCH_DISTANCE)
        ]
        actions.spend(scene, user.id, "maneuver")
        scene.emit(Acted(user.id, "search"))
        for hider in hiders:
            leanings = _leanings(self.edge, self.bane) + [Modifier("invisible", -1)] * hider.has("invisible")
            search = power.test(scene, user.id, power.best(user, "intuition"), "to search", leanings, self.bonus)
            stealth = power.test(scene, hider.id, power.best(hider, "agility"), "to stay hidden")
            if power.opposed(search) > power.opposed(stealth):
                scene.emit(Reminded("found", hider.id, detail=user.name))
                hiding.found(scene, hider.id, [user.id], "found")
            harm.bleed(scene, hider.id)


@frozen
class Test(Command):
    """Make a test. It costs no action."""

    verb = "test"
    key = "S"
    rolls = True
    testers: Whom
    characteristic: Characteristic
    resisting: Annotated[bool, "It is to resist an effect, which Defend helps"] = False
    edge: Edges = 0
    bane: Edges = 0
    bonus: Bonus = 0

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.testers):
            score = power.best(scene[who], self.characteristic)
            power.test(scene, who, score, "", _leanings(self.edge, self.bane), self.bonus, resisting=self.resisting)
            actions.afterwards(scene, who, "trait", physical=power.is_physical(score))
