"""Alternating sides, with groups, squads and solos; and what the ends of turns and rounds bring."""

from collections import Counter

from fracas.rules.core import effects
from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.dice import Dice
from fracas.rules.core.display import Slot
from fracas.rules.core.events import EffectEnded, Reminded
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import GONE, PARTY, Id
from fracas.rules.core.turns import LINED_UP, Alternating
from fracas.rules.steel import conditions, counters, damage, malice, squads, stats
from fracas.rules.steel.house import House
from fracas.rules.steel.sheets import Fighter, Scene, Sheet, State

# The side that opens every round.
OPENS = WordsMark("opens", "fight")
SUMMONER = WordsMark("summoner", "fight")
_STEADY_RESOURCES = ("wrath", "essence", "discipline", "focus")
_ROLLED_RESOURCES = ("piety", "ferocity", "insight", "clarity", "drama")


class Turns(Alternating[Sheet, House]):
    """The sides alternate, and the same one opens every round. (Heroes: Rounds and turns.)"""

    def takes_turns(self, combatant: Fighter) -> bool:
        return combatant.status in ("up", "dying") and not combatant.sheet.is_object

    def opener(self, state: State, *, this_round: bool) -> str:
        sides = OPENS.of(state)
        return sides[0] if sides else PARTY

    def waiting(self, state: State) -> list[Fighter]:
        taken = Counter(state.acted)
        return [
            each
            for each in state.combatants.values()
            if taken[each.id] < each.sheet.turns_a_round and self.takes_turns(each)
        ]

    def suggested(self, candidates: list[Fighter]) -> list[Fighter]:
        """Return the candidates as they are, since a dying hero acts like any other."""
        return candidates

    def sharing_turn(self, state: State, who: Id) -> list[Id]:
        return [each.id for each in squads.squadmates(state, state[who])]

    def is_on_turn(self, state: State, who: Id) -> bool:
        return squads.is_on_turn(state, who)

    def may_pick(self, state: State, count: int) -> list[Fighter]:
        """Return those who may be picked, less summons whose summoner has yet to act.

        A solo's turns are not consecutive, while anyone else can act.
        (Monsters: Malice, leaders and solos.)
        """
        candidates = super().upcoming(state)
        if not self.lined_up(state):
            ids = {each.id for each in candidates}
            unbound = [each for each in candidates if ids.isdisjoint(SUMMONER.of(state, each.id))]
            candidates = unbound or candidates
        rested = [each for each in candidates if not _acted_last(state, each.id)]
        if rested and self.waiting(state):
            return rested
        return candidates

    def upcoming(self, state: State) -> list[Fighter]:
        """Return those whom `go` may pick. A squad is one pick, and its first minion stands in."""
        picks: dict[Id, Fighter] = {}
        for each in self.may_pick(state, 1):
            squad = squads.squad_of(state, each)
            picks.setdefault(squad.id if squad else each.id, each)
        return list(picks.values())

    def companions(self, state: State, pick: Fighter) -> list[Id]:
        """Return its group, its squad's captain, and the squad that it leads."""
        captain = squads.captain_over(state, pick)
        led = squads.led_by(state, pick.id)
        found = []
        for each in self.waiting(state):
            if each.id in state.acted or each.side != pick.side:
                continue
            is_in_group = pick.group and each.group == pick.group
            is_led = led and squads.squad_of(state, each) == led
            if is_in_group or is_led or each.id == captain:
                found.append(each.id)
        return found

    def begin_round(self, scene: Scene) -> None:
        if scene.state.round:
            for who in scene.state.combatants:
                effects.lift(scene, who, "surprised")
                _hold_breath(scene, who)
        super().begin_round(scene)
        malice.gain(scene)

    def begin_turn(self, scene: Scene, who: Id) -> None:
        before = scene.state
        if _acted_last(before, who):
            scene.emit(Reminded("warning", who, "consecutive"))
        super().begin_turn(scene, who)
        beginning = {who} | (set(scene.state.acted) - set(before.acted))
        summons = [
            each.id
            for each in self.waiting(scene.state)
            if beginning.intersection(SUMMONER.of(before, each.id))
        ]
        line_up_next(scene, summons)
        _gain_resource(scene, scene[who])

    def after_saves(self, scene: Scene, who: Id) -> None:
        _offer_end_effect(scene, scene[who])

    def end_turn(self, scene: Scene, who: Id) -> None:
        super().end_turn(scene, who)
        _suffer_strain(scene, scene[who])

    def queue(self, state: State) -> list[Slot]:
        remark = f"{counters.MALICE.of(state)} · Tokens {counters.HERO_TOKENS.of(state)}"
        counts = Slot("Malice", "next", remark=remark)
        slots = super().queue(state)
        if state.active:
            return [*slots[:1], counts, *slots[1:]]
        return [*slots, counts]


def line_up_next(scene: Scene, summons: list[Id]) -> None:
    """Have these act right after the running turn, ahead of any who are already lined up."""
    following = dict.fromkeys([*summons, *LINED_UP.of(scene.state)])
    LINED_UP.set(scene, "", *following)


def _acted_last(state: State, who: Id) -> bool:
    return state.acted[-1:] == (who,)


def _hold_breath(scene: Scene, who: Id) -> None:
    """Count a round without air, and deal 1d6 past Might rounds. (Heroes: The seven modifiers.)"""
    fighter = scene[who]
    if not fighter.has("breathless") or fighter.status in GONE:
        return
    conditions.ROUNDS_WITHOUT_AIR.add(scene, who)
    if conditions.ROUNDS_WITHOUT_AIR.of(scene.state, who) > max(1, fighter.sheet.might):
        rolled = scene.roll(Roll("suffocating", Dice(1, 6), who)).total or 0
        damage.deal(scene, {who: damage.flat("suffocating", rolled)}, cause="suffocating")


def _gain_resource(scene: Scene, hero: Fighter) -> None:
    """Add a turn's heroic resource: 2 or 1d3, by the class. (Heroes: Hero counters.)"""
    name = hero.sheet.resource
    if not hero.sheet.hero:
        return
    if name in _STEADY_RESOURCES:
        gain = 2
    elif name in _ROLLED_RESOURCES:
        gain = scene.roll(Roll("resource", Dice(1, 3), hero.id, cause=name)).total or 0
    else:
        return
    scene.fill(hero.id, "resource", hero.pools["resource"].now + gain, f"+{gain} {name}")


def _suffer_strain(scene: Scene, hero: Fighter) -> None:
    """Deal 1 damage for each negative point of clarity. (Heroes: Hero counters.)"""
    clarity = hero.pools.get("resource")
    if clarity and clarity.now < 0:
        strain = damage.flat("strain", -clarity.now)
        damage.deal(scene, {hero.id: strain}, cause="negative clarity")


def _offer_end_effect(scene: Scene, fighter: Fighter) -> None:
    """Offer to end an effect for damage, after saves. (Monsters: Malice, leaders and solos.)"""
    if not fighter.sheet.end_effect or not stats.can_act(fighter):
        return
    endable = {effect.name: effect for effect in fighter.effects if effect.save_ends}
    name = scene.choose("shed", fighter.id, tuple(endable))
    if name in endable:
        scene.emit(EffectEnded(fighter.id, name, endable[name].origin, "End Effect"))
        price = damage.flat("End Effect", fighter.sheet.end_effect)
        damage.deal(scene, {fighter.id: price}, cause="End Effect", raw=True)
