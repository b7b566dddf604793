"""The start and the end of an encounter, and what comes between two."""

from typing import Annotated

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.commands import fighting
from fracas.rules.core.commands.fighting import require_unstarted
from fracas.rules.core.commands.roster import restat
from fracas.rules.core.dice import Dice
from fracas.rules.core.events import Acted, EffectBegan, EffectEnded, Reminded
from fracas.rules.core.fields import Small
from fracas.rules.core.language.declaring import BETWEEN_FIGHTS, Command
from fracas.rules.core.language.lookups import Who
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import FOES, PARTY, Effect
from fracas.rules.steel import conditions, counters, difficulty, harm, stats
from fracas.rules.steel.order import OPENS
from fracas.rules.steel.sheets import Scene

_TOP_LEVEL = 10


@frozen
class Start(fighting.Start):
    """Begin round 1. A surprised side goes second; else a d10 says who picks the side that opens every round."""

    rolls = True

    def decide(self, scene: Scene) -> None:
        require_unstarted(scene)
        for each in scene.state.side(self.surprised) if self.surprised else ():
            scene.emit(EffectBegan(each.id, Effect("surprised")))
        OPENS.set(scene, "", opener := self.first or _opener(scene))
        scene.emit(Reminded("opens", detail=opener))
        if rated := difficulty.rate(scene.state):
            scene.emit(Reminded("difficulty", detail=str(rated)))
        heroes = stats.heroes(scene.state)
        for hero in heroes:
            scene.fill(
                hero.id, "resource", hero.pools["resource"].now + hero.pools["victories"].now
            )
        if (counters.HERO_TOKENS.name, "") not in scene.state.marks:
            counters.change(scene, counters.HERO_TOKENS, len(heroes), "one for each hero")
        elif scene.state.party:
            scene.emit(Reminded("tokens"))
        scene.system.order.begin_round(scene)


def _opener(scene: Scene) -> str:
    sides = scene.state.sides
    ready = [
        side for side in sides if not all(each.has("surprised") for each in scene.state.side(side))
    ]
    if len(ready) == 1 or len(sides) == 1:
        return (ready or sides)[0]
    players_pick = (
        scene.roll(Roll("opening", Dice(1, 10), cause="6 or more, the players pick")).total or 0
    ) >= 6
    usual = PARTY if players_pick else next((side for side in sides if side != PARTY), FOES)
    return (
        scene.choose(
            "opens",
            next(iter(scene.state.combatants)),
            tuple(side for side in sides if side != usual),
        )
        or usual
    )


@frozen
class Finish(fighting.Finish):
    """End the encounter. Winners gain Victories by its difficulty; Malice, surges and temporary Stamina go."""

    victories: Annotated[Small | None, "In place of what the difficulty gives"] = None

    def decide(self, scene: Scene) -> None:
        state, rated = scene.state, difficulty.rate(scene.state)
        won = not any(
            stats.can_act(each) for each in state.combatants.values() if each.side != PARTY
        )
        earned = won * (difficulty.VICTORIES[rated.name] if rated else 1)
        for hero in stats.heroes(state):
            gained = earned if self.victories is None else self.victories
            scene.fill(
                hero.id, "victories", hero.pools["victories"].now + gained, "the encounter is won"
            )
            for pool in ("temporary", "resource", "surges"):
                scene.fill(hero.id, pool, 0)
            for effect in hero.effects:
                stays = ("unconscious", "mounted", *["prone"] * hero.has("unconscious"))
                if effect.origin != conditions.DYING and effect.name not in stays:
                    scene.emit(EffectEnded(hero.id, effect.name, effect.origin))
        counters.MALICE.set(scene, "", 0)
        fighting.Finish.decide(self, scene)


@frozen
class Respite(Command):
    """The heroes take a respite: Stamina and Recoveries return, and Victories become experience."""

    verb = "respite"
    topic = BETWEEN_FIGHTS

    def decide(self, scene: Scene) -> None:
        for hero in stats.heroes(scene.state):
            scene.emit(Acted(hero.id, "respite"))
            scene.fill(
                hero.id, "victories", 0, f"{hero.pools['victories'].now} turn into experience"
            )
            for pool in ("stamina", "recoveries"):
                scene.fill(hero.id, pool, hero.pools[pool].top, "respite")
            harm.revive(scene, hero.id)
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
