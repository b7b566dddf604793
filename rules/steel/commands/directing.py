"""The Director's own commands: starting and finishing, Stamina, and the counters."""

from typing import Annotated, ClassVar, Literal

from fracas.rules.core import effects
from fracas.rules.core.commands import fighting
from fracas.rules.core.commands.fighting import each_once, require_unstarted
from fracas.rules.core.dice import Dice, Modifier
from fracas.rules.core.errors import Refused
from fracas.rules.core.events import Acted, Counted, EffectBegan, EffectEnded, Reminded
from fracas.rules.core.fields import Amount, Small, read
from fracas.rules.core.frozen import frozen
from fracas.rules.core.language.lookups import By, Who, Whom
from fracas.rules.core.language.verbs import Command
from fracas.rules.core.marks import Tally
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import FOES, PARTY, Effect, Id
from fracas.rules.core.turns import LINED_UP
from fracas.rules.core.words import pick
from fracas.rules.steel import conditions, counters, difficulty, harm, hiding, squads, stats
from fracas.rules.steel.order import OPENS, SUMMONER
from fracas.rules.steel.sheets import DAMAGE_TYPES, Scene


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
            scene.fill(hero.id, "resource", hero.pools["resource"].now + hero.pools["victories"].now)
        if (counters.HERO_TOKENS.name, "") not in scene.state.marks:
            counters.change(scene, counters.HERO_TOKENS, len(heroes), "one for each hero")
        scene.system.order.begin_round(scene)


def _opener(scene: Scene) -> str:
    sides = scene.state.sides
    ready = [side for side in sides if not all(each.has("surprised") for each in scene.state.side(side))]
    if len(ready) == 1 or len(sides) == 1:
        return (ready or sides)[0]
    players_pick = (scene.roll(Roll("opening", Dice(1, 10), cause="6 or more, the players pick")).total or 0) >= 6
    usual = PARTY if players_pick else next((side for side in sides if side != PARTY), FOES)
    return (
        scene.choose("opens", next(iter(scene.state.combatants)), tuple(side for side in sides if side != usual))
        or usual
    )


@frozen
class Finish(fighting.Finish):
    """End the encounter. Winners gain Victories by its difficulty; Malice, surges and temporary Stamina go."""

    victories: Annotated[Small | None, "In place of what the difficulty gives"] = None

    def decide(self, scene: Scene) -> None:
        state, rated = scene.state, difficulty.rate(scene.state)
        won = not any(stats.can_act(each) for each in state.combatants.values() if each.side != PARTY)
        earned = won * (difficulty.VICTORIES[rated.name] if rated else 1)
        for hero in stats.heroes(state):
            gained = earned if self.victories is None else self.victories
            scene.fill(hero.id, "victories", hero.pools["victories"].now + gained, "the encounter is won")
            for pool in ("temporary", "resource", "surges"):
                scene.fill(hero.id, pool, 0)
            for effect in hero.effects:
                if effect.origin != conditions.DYING and effect.name not in ("unconscious", "mounted"):
                    scene.emit(EffectEnded(hero.id, effect.name, effect.origin))
        counters.MALICE.set(scene, "", 0)
        fighting.Finish.decide(self, scene)


@frozen
class Damage(fighting.Damage):
    """Deal damage: the highest weakness and immunity apply, then temporary Stamina goes first."""

    area: Annotated[bool, "It kills only the minions that it catches"] = False
    half: Annotated[bool, "It is halved, before weakness and immunity"] = False

    def decide(self, scene: Scene) -> None:
        if len(self.kind) > 1:
            raise Refused("Damage has one type. Enter each part by itself.")
        type = pick(self.kind[0], DAMAGE_TYPES, "damage type") if self.kind else ""
        terms = (Modifier("dealt", self.amount), Modifier("halved", self.half * (self.amount // 2 - self.amount)))
        blows = dict.fromkeys(self.targets, (harm.Part(terms, type),))
        harm.deal(scene, blows, fighting.dealer(scene, self.targets[0]), "", area=self.area, raw=self.raw)


@frozen
class Clear(fighting.Clear):
    def lift(self, scene: Scene, who: Id, name: str) -> None:
        if name == "bleeding" and scene[who].status == "dying":
            scene.forbid(f"{scene[who].name} bleeds for as long as they are dying.")
        if name == "mounted":
            harm.dismount(scene, who, "cleared")
        effects.lift(scene, who, name, "cleared")
        if name in ("invisible", "concealed"):
            hiding.look_around(scene)


@frozen
class Temporary(Command):
    """Give temporary Stamina. The larger of the old and the new is kept."""

    verb = "temporary"
    topic = "Harm and conditions"
    targets: Whom
    amount: Amount

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            if scene[who].sheet.is_minion:
                raise Refused(f"{scene[who].name} is a minion, and minions have no temporary Stamina.")
            scene.fill(who, "temporary", max(self.amount, scene[who].pools["temporary"].now), "the larger is kept")


@frozen
class Recovery(Command):
    """Let someone spend a Recovery, as an ability may. It costs no action."""

    verb = "recovery"
    topic = "Harm and conditions"
    targets: Whom

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            harm.spend_recovery(scene, who, "granted")


@frozen
class Breath(Command):
    """Outside combat, go so many minutes without air. Past Might minutes, the rounds of suffocation begin."""

    verb = "breath"
    topic = "Harm and conditions"
    targets: Whom
    minutes: Small

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            if self.minutes > scene[who].sheet.might:
                conditions.inflict(scene, who, Effect("breathless"))
            else:
                scene.emit(Reminded("breath", who))


@frozen
class Respite(Command):
    """The heroes take a respite: Stamina and Recoveries return, and Victories become experience."""

    verb = "respite"
    topic = "Harm and conditions"

    def decide(self, scene: Scene) -> None:
        for hero in stats.heroes(scene.state):
            scene.emit(Acted(hero.id, "respite"))
            scene.fill(hero.id, "victories", 0, f"{hero.pools['victories'].now} turn into experience")
            for pool in ("stamina", "recoveries"):
                scene.fill(hero.id, pool, hero.pools[pool].top, "respite")
            harm.revive(scene, hero.id)


@frozen
class Malice(Command):
    """Set Malice to a number, or change it by +N or -N."""

    verb = "malice"
    topic = "Counters"
    counter: ClassVar[Tally] = counters.MALICE
    count: str

    def decide(self, scene: Scene) -> None:
        count = read(int, self.count) + (self.counter.of(scene.state) if self.count[:1] in "+-−" else 0)
        if count < 0:
            raise Refused(f"There is only {self.counter.of(scene.state)}.")
        scene.emit(Counted(self.counter.name, count, "set by hand"))


@frozen
class Tokens(Malice):
    """Set the party's hero tokens to a number, or change them by +N or -N."""

    verb = "tokens"
    counter = counters.HERO_TOKENS


@frozen
class Token(Command):
    """Spend a hero token on two surges, or two on healing. A save or a reroll is offered after its roll."""

    verb = "token"
    topic = "Counters"
    hero: Who
    benefit: Literal["surges", "heal"]

    def decide(self, scene: Scene) -> None:
        hero = scene[self.hero]
        if not hero.sheet.hero:
            raise Refused(f"Hero tokens are for heroes, and {hero.name} is none.")
        if hero.status == "dead":
            scene.forbid(f"{hero.name} is dead.")
        counters.spend_tokens(scene, hero.id, 2 if self.benefit == "heal" else 1, self.benefit)
        if self.benefit == "heal":
            harm.heal(scene, hero.id, stats.recovery_value(hero), "hero tokens")
        else:
            scene.fill(hero.id, "surges", hero.pools["surges"].now + 2, "a hero token")


@frozen
class Captain(Command):
    """Attach a captain to a minion's squad, before the start or as a round begins."""

    verb = "captain"
    topic = "Roster"
    leader: Who
    minion: Who

    def decide(self, scene: Scene) -> None:
        state, leader = scene.state, scene[self.leader]
        if not (squad := squads.squad_of(state, state[self.minion])):
            raise Refused(f"{state[self.minion].name} is not a minion.")
        if (
            leader.sheet.is_minion
            or "mount" in leader.sheet.role
            or leader.side != state[self.minion].side
            or not stats.can_act(leader)
        ):
            scene.forbid("A captain is an able ally, and neither a minion nor a mount.")
        if squads.led_by(state, leader.id) or squads.captain_of(state, squad):
            scene.forbid("A squad has one captain, and a captain one squad.")
        if len(state.acted) > 1 and scene.system.order.waiting(state):
            scene.forbid("A new captain is attached as a round starts.")
        if old := squads.led_by(state, leader.id):
            squads.set_captain(scene, old, None)
        scene.emit(Acted(leader.id, "captain of", self.minion))
        squads.set_captain(scene, squad, leader.id)


@frozen
class Summoned(Command):
    """Say that whoever is active, or by=, summoned these allies. They act right after their summoner."""

    verb = "summoned"
    topic = "Roster"
    targets: Whom
    by: By = None

    def decide(self, scene: Scene) -> None:
        summoner, state = scene.actor(self.by), scene.state
        summons = list(dict.fromkeys(each.id for who in self.targets for each in squads.fellows(state, state[who])))
        if summoner.id in summons or SUMMONER.of(state, summoner.id):
            raise Refused("Nobody summons themselves, and a summoned creature summons no other.")
        for who in summons:
            if state[who].side != summoner.side:
                raise Refused(f"{state[who].name} is not on {summoner.name}'s side. Give it side={summoner.side}.")
            SUMMONER.set(scene, who, summoner.id)
            scene.emit(Acted(summoner.id, "summons", who))
        if conditions.is_on_turn(state, summoner.id):
            LINED_UP.set(scene, "", *dict.fromkeys((*summons, *LINED_UP.of(state))))
