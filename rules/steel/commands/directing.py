"""The start and the end of an encounter, and what comes between two. (Heroes: Hero counters.)"""

from typing import Annotated

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.commands import fighting
from fracas.rules.core.commands.fighting import require_unstarted
from fracas.rules.core.commands.roster import restat
from fracas.rules.core.dice import Dice
from fracas.rules.core.events import Acted, EffectEnded, Reminded
from fracas.rules.core.fields import Small
from fracas.rules.core.language.declaring import BETWEEN_FIGHTS, Command, Syntax
from fracas.rules.core.language.lookups import Who, Whom
from fracas.rules.core.mechanics.abilities import restore_uses
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import FOES, PARTY, Effect
from fracas.rules.steel import conditions, counters, difficulty, harm, retainers, stats, victories
from fracas.rules.steel.order import OPENS
from fracas.rules.steel.sheets import Fighter, Scene, State

_TOP_LEVEL = 10


@frozen
class Start(fighting.Start):
    """Begin round 1. A surprised side goes second; else a d10 says who picks the side that opens
    every round.
    """

    rolls = True

    def decide(self, scene: Scene) -> None:
        require_unstarted(scene)
        if self.surprised:
            for each in scene.state.side(self.surprised):
                scene.system.condition_rules.impose(scene, each.id, Effect("surprised"))
        opener = self.first or _opener(scene)
        OPENS.set(scene, "", opener)
        scene.emit(Reminded("opens", detail=opener))
        rated = difficulty.rate(scene.state)
        if rated:
            scene.emit(Reminded("difficulty", detail=str(rated)))
        heroes = stats.heroes(scene.state)
        for hero in heroes:
            resource = hero.pools["resource"].now + hero.pools["victories"].now
            scene.fill(hero.id, "resource", resource)
        if (counters.HERO_TOKENS.name, "") not in scene.state.marks:
            counters.change(scene, counters.HERO_TOKENS, len(heroes), "one for each hero")
        elif scene.state.party:
            scene.emit(Reminded("tokens"))
        for each in stats.heroes_and_retainers(scene.state):
            if each.sheet.is_retainer and not retainers.mentor_of(scene.state, each):
                scene.emit(Reminded("mentor", each.id))
        scene.system.order.begin_round(scene)


def _opener(scene: Scene) -> str:
    """Return the side that opens every round. (Heroes: Rounds and turns.)"""
    sides = scene.state.sides
    if len(sides) == 1:
        return sides[0]
    ready = [side for side in sides if not _is_wholly_surprised(scene.state, side)]
    if len(ready) == 1:
        return ready[0]
    rolled = scene.roll(Roll("opening", Dice(1, 10), cause="6 or more, the players pick"))
    if (rolled.total or 0) >= 6:
        usual = PARTY
    else:
        usual = next((side for side in sides if side != PARTY), FOES)
    # A choice is always somebody's, though this one's offer names nobody.
    anyone = next(iter(scene.state.combatants))
    others = tuple(side for side in sides if side != usual)
    return scene.choose("opens", anyone, others) or usual


def _is_wholly_surprised(state: State, side: str) -> bool:
    return all(each.has("surprised") for each in state.side(side))


def _shed_effects(scene: Scene, hero: Fighter) -> None:
    """End all that does not outlast an encounter. (Heroes: Conditions and durations.)"""
    lasting = ["unconscious", "mounted"]
    if hero.has("unconscious"):
        lasting.append("prone")
    for effect in hero.effects:
        if effect.origin != conditions.DYING and effect.name not in lasting:
            scene.emit(EffectEnded(hero.id, effect.name, effect.origin))


@frozen
class Finish(fighting.Finish):
    """End the encounter. Winners gain Victories by its difficulty and its objective; Malice,
    surges and temporary Stamina go.
    """

    victories: Annotated[Small | None, "In place of what the difficulty gives"] = None

    def decide(self, scene: Scene) -> None:
        gained = victories.earned(scene) if self.victories is None else self.victories
        for hero in stats.heroes(scene.state):
            total = hero.pools["victories"].now + gained
            scene.fill(hero.id, "victories", total, "the encounter is won")
        for each in stats.heroes_and_retainers(scene.state):
            for pool in ("temporary", "resource", "surges"):
                if pool in each.pools:
                    scene.fill(each.id, pool, 0)
            _shed_effects(scene, each)
        counters.MALICE.set(scene, "", 0)
        fighting.Finish.decide(self, scene)


@frozen
class Rest(Command):
    """Outside combat, spend Recoveries: rest Kell 2. With no number, each spends as many as heal in
    full; with no name, the whole party does.
    """

    verb = "rest"
    topic = BETWEEN_FIGHTS
    targets: Annotated[Whom, Syntax.BARE] = ()
    count: Annotated[Small, Syntax.BARE] = 0

    def decide(self, scene: Scene) -> None:
        state = scene.state
        if state.round and not state.finished:
            scene.forbid("In combat a Recovery takes an action: `recover`, or `recovery WHO`.")
        party = [each.id for each in stats.heroes_and_retainers(state)]
        for who in dict.fromkeys(self.targets or party):
            fighter = scene[who]
            if not fighter.pools["recoveries"].top:
                raise Refused(f"{fighter.name} has no Recoveries.")
            for _ in range(self.count or _recoveries_needed(fighter)):
                harm.spend_recovery(scene, who, "resting")
        if not scene.events:
            raise Refused("Nobody has a Recovery that would heal in full. `rest WHO 1` spends one.")


def _recoveries_needed(fighter: Fighter) -> int:
    """Return how many of its Recoveries it can spend without wasting any healing."""
    stamina = fighter.pools["stamina"]
    useful = (stamina.top - stamina.now) // max(1, stats.recovery_value(fighter))
    return min(useful, fighter.pools["recoveries"].now)


@frozen
class Respite(Command):
    """The heroes take a respite: Stamina and Recoveries return, and Victories become experience."""

    verb = "respite"
    topic = BETWEEN_FIGHTS

    def decide(self, scene: Scene) -> None:
        for hero in stats.heroes_and_retainers(scene.state):
            scene.emit(Acted(hero.id, "respite"))
            won = hero.pools.get("victories")
            if won:
                scene.fill(hero.id, "victories", 0, f"{won.now} turn into experience")
            for pool in ("stamina", "recoveries"):
                scene.fill(hero.id, pool, hero.pools[pool].top, "respite")
            restore_uses(scene, hero.id, hero.sheet.abilities)
            scene.system.harm.revive(scene, hero.id)
            for name in ("unconscious", "prone"):
                effects.lift(scene, hero.id, name, "respite")


@frozen
class Level(Command):
    """Gain a level, with the Stamina that the hero's class and kit add: level Kell 9"""

    verb = "level"
    topic = BETWEEN_FIGHTS
    hero: Who
    stamina: Small

    def decide(self, scene: Scene) -> None:
        sheet = scene[self.hero].sheet
        if not sheet.hero or sheet.level >= _TOP_LEVEL:
            raise Refused(
                f"{scene[self.hero].name} has no level to gain: heroes go from 1 to {_TOP_LEVEL}."
            )
        restat(
            scene, self.hero, {"level": sheet.level + 1, "stamina": sheet.stamina + self.stamina}
        )
        scene.emit(Reminded("level", self.hero))
