"""Alternating sides, with groups, squads and solos; and what the ends of turns and of rounds bring."""

from collections import Counter

from fracas.rules.core import effects
from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.dice import Dice
from fracas.rules.core.display import Slot
from fracas.rules.core.events import EffectEnded, Reminded, TurnBegan, TurnEnded
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import GONE, PARTY, Id
from fracas.rules.core.turns import LINED_UP, Alternating
from fracas.rules.steel import conditions, counters, harm, malice, squads, stats
from fracas.rules.steel.house import House
from fracas.rules.steel.sheets import Fighter, Scene, Sheet, State

# The side that opens every round.
OPENS = WordsMark("opens", "fight")
SUMMONER = WordsMark("summoner", "fight")
_STEADY_RESOURCES = ("wrath", "essence", "discipline", "focus")
_ROLLED_RESOURCES = ("piety", "ferocity", "insight", "clarity", "drama")


class Turns(Alternating[Sheet, House]):
    def takes_turns(self, combatant: Fighter) -> bool:
        return combatant.status in ("up", "dying") and "object" not in combatant.sheet.role

    def opener(self, state: State, *, this_round: bool) -> str:
        return "".join(OPENS.of(state)) or PARTY

    def waiting(self, state: State) -> list[Fighter]:
        taken = Counter(state.acted)
        return [
            each
            for each in state.combatants.values()
            if taken[each.id] < each.sheet.turns_a_round and self.takes_turns(each)
        ]

    def suggested(self, candidates: list[Fighter]) -> list[Fighter]:
        return candidates

    def may_pick(self, state: State, count: int) -> list[Fighter]:
        """A solo's turns are not consecutive, while anyone else can act. Summons wait for their summoner."""
        candidates = super().upcoming(state)
        present = {each.id for each in candidates}
        if not self.lined_up(state):
            candidates = [
                each for each in candidates if present.isdisjoint(SUMMONER.of(state, each.id))
            ] or candidates
        rested = [each for each in candidates if (each.id,) != state.acted[-1:]]
        return rested if rested and self.waiting(state) else candidates

    def upcoming(self, state: State) -> list[Fighter]:
        """A squad is one pick, so its first minion stands for it."""
        firsts: dict[Id, Fighter] = {}
        for each in self.may_pick(state, 1):
            firsts.setdefault(squads.squad_of(state, each) or each.id, each)
        return list(firsts.values())

    def companions(self, state: State, pick: Fighter) -> list[Id]:
        """Its group, its squad's captain, or the squad that it leads."""
        squad = squads.squad_of(state, pick)
        led, captain = squads.led_by(state, pick.id), squads.captain_of(state, squad)
        return [
            each.id
            for each in self.waiting(state)
            if each.id not in state.acted and each.side == pick.side
            if (pick.group and each.group == pick.group)
            or each.id == captain
            or (led and squads.squad_of(state, each) == led)
        ]

    def begin_round(self, scene: Scene) -> None:
        for each in scene.state.combatants.values() if scene.state.round else ():
            effects.lift(scene, each.id, "surprised")
            _hold_breath(scene, each.id)
        super().begin_round(scene)
        malice.gain(scene)

    def begin_turn(self, scene: Scene, who: Id) -> None:
        state = scene.state
        if state.acted[-1:] == (who,):
            scene.emit(Reminded("warning", who, "consecutive"))
        together = tuple(
            each.id for each in squads.fellows(state, state[who])[1:] if each.id not in state.acted
        )
        scene.emit(TurnBegan(who, together))
        summons = [
            each.id
            for each in self.waiting(scene.state)
            if {who, *together} & {*SUMMONER.of(state, each.id)}
        ]
        LINED_UP.set(scene, "", *dict.fromkeys((*summons, *LINED_UP.of(state))))
        for each in (who, *together):
            effects.expire(scene, each, "start")
        _gain_resource(scene, scene[who])

    def end_turn(self, scene: Scene, who: Id) -> None:
        for each in squads.fellows(scene.state, scene[who]):
            for effect in each.effects if each.status not in GONE else ():
                if effect.save_ends:
                    conditions.saving_throw(scene, each.id, effect)
            _end_effect(scene, scene[each.id])
            effects.expire(scene, each.id, "end")
        if (strain := scene[who].pools.get("resource")) and strain.now < 0:
            harm.deal(scene, {who: harm.plain("strain", -strain.now)}, None, "negative clarity")
        scene.emit(TurnEnded(who))

    def queue(self, state: State) -> list[Slot]:
        counts = Slot(
            "Malice",
            "next",
            remark=f"{counters.MALICE.of(state)} · Tokens {counters.HERO_TOKENS.of(state)}",
        )
        slots = super().queue(state)
        return [*slots[:1], counts, *slots[1:]] if state.active else [*slots, counts]


def _hold_breath(scene: Scene, who: Id) -> None:
    fighter = scene[who]
    if fighter.has("breathless") and fighter.status not in GONE:
        conditions.ROUNDS_WITHOUT_AIR.add(scene, who)
        if conditions.ROUNDS_WITHOUT_AIR.of(scene.state, who) > max(1, fighter.sheet.might):
            rolled = scene.roll(Roll("suffocating", Dice(1, 6), who)).total or 0
            harm.deal(scene, {who: harm.plain("suffocating", rolled)}, None, "suffocating")


def _gain_resource(scene: Scene, hero: Fighter) -> None:
    name = hero.sheet.resource
    if hero.sheet.hero and name in (*_STEADY_RESOURCES, *_ROLLED_RESOURCES):
        gain = (
            2
            if name in _STEADY_RESOURCES
            else scene.roll(Roll("resource", Dice(1, 3), hero.id, cause=name)).total or 0
        )
        scene.fill(hero.id, "resource", hero.pools["resource"].now + gain, f"+{gain} {name}")


def _end_effect(scene: Scene, fighter: Fighter) -> None:
    saves = {effect.name: effect for effect in fighter.effects if effect.save_ends}
    if (
        fighter.sheet.end_effect
        and stats.can_act(fighter)
        and (name := scene.choose("shed", fighter.id, tuple(saves))) in saves
    ):
        scene.emit(EffectEnded(fighter.id, name, saves[name].origin, "End Effect"))
        harm.deal(
            scene,
            {fighter.id: harm.plain("End Effect", fighter.sheet.end_effect)},
            None,
            "End Effect",
            raw=True,
        )
