"""The actions and maneuvers that everybody has, and tests."""

from typing import Annotated

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Acted, EffectBegan, Reminded
from fracas.rules.core.language.declaring import Bonus, Command, Syntax
from fracas.rules.core.language.lookups import BorneName, By, Who, Whom
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Effect
from fracas.rules.steel import actions, conditions, edges, harm, hiding, power
from fracas.rules.steel.sheets import Characteristic, Scene

Edges = Annotated[int, Syntax.REPEATS, "It may repeat"]
_SEARCH_DISTANCE = 10


def told_leanings(edges: int, banes: int) -> list[Modifier]:
    return [
        each
        for each in (Modifier("the GM's edge", edges), Modifier("the GM's bane", -banes))
        if each.value
    ]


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
                self.target,
                Effect("exposed", source=user.id, until=effects.next_turn(user, "start")),
                "Aid Attack",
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
    target: Annotated[Who | None, Syntax.BARE] = None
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
        scene.emit(
            EffectBegan(user.id, Effect("defending", until=effects.next_turn(user, "start")))
        )
        actions.afterwards(scene, user.id, "main")


@frozen
class Mend(Command):
    """Heal, the main action: an adjacent creature spends a Recovery, or saves against the effect that you name."""

    verb = "mend"
    rolls = True
    target: Who
    effect: Annotated[BorneName, Syntax.BARE] = ""
    by: By = None

    def decide(self, scene: Scene) -> None:
        user, target = scene.actor(self.by), scene[self.target]
        ground.require_within(scene, user, target, 1, "Heal")
        actions.spend(scene, user.id, "main")
        scene.emit(Acted(user.id, "mend", target.id))
        if not self.effect:
            harm.spend_recovery(scene, target.id, "Heal")
        elif effect := next(
            (
                each
                for each in target.effects
                if each.save_ends and each.name.startswith(self.effect)
            ),
            None,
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
            if (seen := ground.relative_position(state, user, each)) is None
            or seen.reaches(_SEARCH_DISTANCE)
        ]
        actions.spend(scene, user.id, "maneuver")
        scene.emit(Acted(user.id, "search"))
        for hider in hiders:
            leanings = told_leanings(self.edge, self.bane) + [
                Modifier("invisible", -1)
            ] * hider.has("invisible")
            search = power.test(
                scene, user.id, power.best(user, "intuition"), "to search", leanings, self.bonus
            )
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
            power.test(
                scene,
                who,
                score,
                "",
                told_leanings(self.edge, self.bane),
                self.bonus,
                resisting=self.resisting,
            )
            actions.afterwards(scene, who, "trait", physical=power.is_physical(score))
