"""The actions and maneuvers that everybody has, and tests. (Heroes: Rounds and turns.)"""

from typing import Annotated

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Acted, Reminded
from fracas.rules.core.language.declaring import Bonus, Command, Syntax
from fracas.rules.core.language.lookups import BorneName, By, Who, Whom
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Effect, Id
from fracas.rules.steel import actions, conditions, edges, grants, harm, hiding, power, stats
from fracas.rules.steel.sheets import Characteristic, Fighter, Scene, State

Edges = Annotated[int, Syntax.REPEATS, "It may repeat"]
_SEARCH_DISTANCE = 10


def whoever_acts(scene: Scene, by: Id | None = None) -> Id | None:
    """Return whoever is named, or the owner of a running trigger, or whoever is active, if any."""
    if by:
        return by
    return scene.firing.owner if scene.firing else scene.state.active


def edges_from_the_gm(edges: int, banes: int) -> list[Modifier]:
    """Return the edges and banes that were typed with a command."""
    both = (Modifier("the GM's edge", edges), Modifier("the GM's bane", -banes))
    return [each for each in both if each.value]


def _effect_to_save_against(bearer: Fighter, typed: str) -> Effect:
    for effect in bearer.effects:
        if effect.save_ends and effect.name.startswith(typed):
            return effect
    raise Refused(f"{bearer.name} has no {typed} that a save ends.")


def _hiders_near(state: State, searcher: Fighter) -> list[Fighter]:
    """Return the hidden enemies whom a search can find. (Heroes: Space and movement.)"""
    hiders = []
    for enemy in state.enemies(searcher):
        if edges.is_hidden_from(state, enemy, searcher):
            position = ground.relative_position(state, searcher, enemy)
            if position is None or position.reaches(_SEARCH_DISTANCE):
                hiders.append(enemy)
    return hiders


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
        scene.system.budget.spend(scene, user.id, "maneuver")
        exposed = Effect("exposed", source=user.id, until=effects.next_turn(user, "start"))
        scene.system.condition_rules.impose(scene, self.target, exposed, cause="Aid Attack")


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
        scene.system.budget.spend(scene, user.id, "maneuver")
        harm.spend_recovery(scene, user.id, "Catch Breath")


@frozen
class StandUp(Command):
    """A maneuver that ends prone: your own, or an adjacent creature's."""

    verb = "stand"
    in_triggers = True
    target: Annotated[Who | None, Syntax.BARE] = None
    by: By = None

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        target = scene[self.target or user.id]
        if not target.has("prone"):
            raise Refused(f"{target.name} is not prone.")
        if user.has("restrained"):
            scene.forbid(f"{user.name} is Restrained, and cannot use Stand Up.")
        if stats.has_switch(scene.state, target, "cannot_stand"):
            scene.forbid(f"{target.name} cannot stand just now.")
        ground.require_within(scene, user, target, 1, "Stand Up")
        scene.system.budget.spend(scene, user.id, "maneuver")
        effects.lift(scene, target.id, "prone", "stood up")


@frozen
class Defend(Command):
    """A main action: until your next turn, a double bane on ability rolls against you."""

    verb = "defend"
    key = "g"
    by: By = None

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        scene.system.budget.spend(scene, user.id, "main")
        defending = Effect("defending", until=effects.next_turn(user, "start"))
        scene.system.condition_rules.impose(scene, user.id, defending)
        actions.exert(scene, user.id, "main")


@frozen
class Mend(Command):
    """Heal, the main action: an adjacent creature spends a Recovery, or saves against the effect
    that you name.
    """

    verb = "mend"
    rolls = True
    target: Who
    effect: Annotated[BorneName, Syntax.BARE] = ""
    by: By = None

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        target = scene[self.target]
        ground.require_within(scene, user, target, 1, "Heal")
        scene.system.budget.spend(scene, user.id, "main")
        scene.emit(Acted(user.id, "mend", target.id))
        if self.effect:
            effect = _effect_to_save_against(target, self.effect)
            scene.system.condition_rules.save_against(scene, target.id, effect)
        else:
            harm.spend_recovery(scene, target.id, "Heal")
        actions.exert(scene, user.id, "main")


@frozen
class Hide(Command):
    """A maneuver: become hidden from each enemy against whom you have cover or concealment."""

    verb = "hide"
    granted: Annotated[bool, "It costs no action"] = False
    observed: Annotated[bool, "An ability lets it hide even while observed"] = False
    by: By = None

    def decide(self, scene: Scene) -> None:
        user = scene.actor(self.by)
        state = scene.state
        observers = hiding.observers(state, user)
        watching = [each.id for each in observers if hiding.is_in_plain_sight(state, user, each)]
        reason = hiding.why_not(state, user)
        if reason:
            scene.forbid(reason)
            watching = []
        # Whether it is being observed is for the GM to judge, so the log says when that is no bar.
        may_be_observed = self.observed or stats.has_switch(state, user, "hides_observed")
        cause = "even if observed" if may_be_observed else ""
        if self.granted:
            grants.use_up(scene, user.id, ["hide"])
        scene.system.budget.spend(scene, user.id, "trait" if self.granted else "maneuver")
        scene.system.condition_rules.impose(scene, user.id, Effect("hidden"), cause=cause)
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
        user = scene.actor(self.by)
        hiders = _hiders_near(scene.state, user)
        scene.system.budget.spend(scene, user.id, "maneuver")
        scene.emit(Acted(user.id, "search"))
        for hider in hiders:
            edges_and_banes = edges_from_the_gm(self.edge, self.bane)
            if hider.has("invisible"):
                edges_and_banes.append(Modifier("invisible", -1))
            intuition = power.best(user, "intuition")
            search = power.test(
                scene,
                user.id,
                intuition,
                cause="to search",
                edges_and_banes=edges_and_banes,
                bonus=self.bonus,
            )
            agility = power.best(hider, "agility")
            stealth = power.test(scene, hider.id, agility, cause="to stay hidden")
            if power.opposed(search) > power.opposed(stealth):
                scene.emit(Reminded("found", hider.id, detail=user.name))
                hiding.found(scene, hider.id, [user.id], "found")
            actions.exert(scene, hider.id, physical=True)


@frozen
class Test(Command):
    """Make a test. It costs no action."""

    verb = "test"
    in_triggers = True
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
                edges_and_banes=edges_from_the_gm(self.edge, self.bane),
                bonus=self.bonus,
                resisting=self.resisting,
            )
            actions.exert(scene, who, physical=power.is_physical(score))
