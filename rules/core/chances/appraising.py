"""Finding what each move is worth, by trying it once through the real rules before a forecast."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, partial
from random import Random

from attrs import evolve

from fracas.rules.core import events as ev
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.chances.chooser import Chooser
from fracas.rules.core.chances.moves import Move, Playbook
from fracas.rules.core.chances.odds import sum_at
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.dice import Dice, ways
from fracas.rules.core.history.deciding import decide
from fracas.rules.core.language.declaring import Request
from fracas.rules.core.language.lookups import StatBlocks
from fracas.rules.core.mechanics.roster import enlist
from fracas.rules.core.questions import DiceResult, DiceSource, Roll, ask
from fracas.rules.core.state import GONE, Combatant, Id, Pool, State
from fracas.rules.core.system import System

# A move is tried with a poor roll, a middling one and a good one: each beats this share of rolls.
_LUCK = (1 / 6, 1 / 2, 5 / 6)
# One that does nothing with those may be a long shot, which needs the worst roll or the best.
_RARE_LUCK = (1 / 25, 24 / 25)
_MOST_FOLLOW_UPS = 6
# A condition or a boon counts as so many points of health, and this share of its bearer's.
_EFFECT_POINTS = 2
_EFFECT_SHARE = 0.02
# A boon for a whole crowd counts as no more than so many.
_MOST_EFFECTS = 2


def playbook(kind: type[Chooser], system: System, state: State, summons: StatBlocks) -> Playbook:
    """Return the moves of everyone who is in the fight or may join it, each with its worth."""
    chooser = kind(system, Random(0))
    arena = _arena(system, state, summons)
    moves = {}
    for user in arena.combatants.values():
        if user.sheet.name not in moves and any(arena.enemies(user)):
            trial = _Trial(chooser, arena, user, summons)
            moves[user.sheet.name] = tuple(map(trial.appraised, chooser.repertoire(arena, user)))
    return moves


def _arena(system: System, state: State, summons: StatBlocks) -> State:
    """Return the fight with no map, and with everyone in it, standing and free of conditions."""
    scene = Scene(system, state.but(board=None, zones={}, offers=(), active=None), ask)
    for each in state.waves:
        scene.emit(ev.Arrived(each.id))
    for sheet in summons.sheets:
        with suppress(Refused):
            enlist(scene, sheet)
    everyone = {
        who: each.but(cell=None, status="up", effects=())
        for who, each in scene.state.combatants.items()
        if each.status not in GONE
    }
    gone = {each.id: each for each in scene.state.everyone if each.id not in everyone}
    return scene.state.but(combatants=everyone, removed=gone, round=max(1, state.round))


class _Trial:
    """One creature's turn, in which its enemies are fresh and its own side needs healing."""

    def __init__(
        self, chooser: Chooser, arena: State, user: Combatant, summons: StatBlocks
    ) -> None:
        self._chooser = chooser
        self._system = chooser.system
        self._summons = summons
        self._user = user.id
        self._side = user.side
        state = ev.TurnBegan(user.id).apply(arena)
        for each in arena.combatants.values():
            share = 0.4 if each.side == user.side else 1
            state = state.changing(each.id, pools=self._at_share(each, share))
        self._state = state

    def appraised(self, move: Move) -> Move:
        """Return the move with the averages of what it did."""
        usual = self._tried(move, _LUCK, share=1 / len(_LUCK))
        if usual.is_useful or move.at != "enemies":
            return usual
        return self._tried(move, _RARE_LUCK, share=_RARE_LUCK[0])

    def _tried(self, move: Move, lucks: Iterable[float], share: float) -> Move:
        """Return the move with what it did on those rolls, each counted as that share of all."""
        outcomes = [self._outcome(move, _dice_with(luck)) for luck in lucks]
        harm, healing, other = (share * sum(each) for each in zip(*outcomes, strict=True))
        return evolve(move, harm=harm, healing=healing, other=other)

    def _at_share(self, combatant: Combatant, share: float) -> Mapping[str, Pool]:
        pools = dict(combatant.pools)
        for name in self._system.health_pools:
            if name in pools and pools[name].max:
                pools[name] = pools[name].at(max(1, round(share * pools[name].top)))
        return pools

    def _target(self, move: Move) -> Id:
        """Return the toughest enemy, who survives the move, or the weakest ally, who needs it."""
        me = self._state[self._user]
        toughness = partial(self._chooser.toughness, self._state)
        if move.at == "enemies":
            return max(self._state.enemies(me), key=toughness).id
        if move.at == "allies":
            return min(self._state.allies(me) or [me], key=toughness).id
        return me.id

    def _outcome(self, move: Move, dice: DiceSource) -> tuple[float, float, float]:
        """Return the harm, the healing and the rest that come of a move and of what it offers."""
        me = self._state[self._user]
        command = self._chooser.command(self._state, me, move, (self._target(move),))
        # Whether it can be afforded is for the fight itself to say.
        scene = self._first_allowed(self._state, [Request(command, force=True)], dice)
        events: list[ev.Event] = []
        state = self._state
        for _ in range(_MOST_FOLLOW_UPS):
            if scene is None:
                break
            events += scene.events
            state = scene.state
            scene = self._first_allowed(state, self._chooser.follow_up(state, self._side), dice)
        return self._weighed(state, events)

    def _first_allowed(
        self, state: State, requests: Iterable[Request], dice: DiceSource
    ) -> Scene | None:
        for request in requests:
            with suppress(Refused):
                return decide(self._system, state, request, dice, self._summons)
        return None

    def _weighed(self, after: State, events: list[ev.Event]) -> tuple[float, float, float]:
        harm = 0.0
        healing = 0.0
        other = 0.0
        effects = []
        for event in events:
            match event:
                case ev.Harmed() if after[event.who].side != self._side:
                    harm += event.amount
                case ev.Harmed() if event.by == self._user:
                    harm -= event.amount
                case ev.Healed() if after[event.who].side == self._side:
                    healing += event.amount
                case ev.EffectBegan():
                    effects.append(self._worth_of_effect(after[event.who], event))
                case ev.Joined():
                    other += self._chooser.toughness(after, event.combatant)
        for each in self._state.side(self._side):
            for name, points in self._chooser.boons.items():
                if name in each.pools:
                    other += points * max(0, after[each.id].pools[name].now - each.pools[name].now)
        return harm, healing, other + sum(sorted(effects)[-_MOST_EFFECTS:])

    def _worth_of_effect(self, bearer: Combatant, event: ev.EffectBegan) -> float:
        """Return the worth of a condition on an enemy, or of a marker that does something."""
        effect = event.effect
        if effect.name in self._system.conditions:
            counts = bearer.side != self._side
        else:
            counts = bool(effect.modifiers or effect.standing or effect.rules)
            counts = counts or _is_tested_for(self._state[self._user], effect.name)
        if not counts:
            return 0
        return _EFFECT_POINTS + _EFFECT_SHARE * self._system.health(bearer).top


def _is_tested_for(owner: Combatant, marker: str) -> bool:
    """Return whether one of the owner's own triggers or modifiers looks for a marker."""
    features = (*owner.sheet.rules, *owner.sheet.modifiers)
    return any(f":{marker}" in test for each in features for test in each.if_)


def _dice_with(luck: float) -> DiceSource:
    """Return dice on which an attack or a save has that luck, and an amount is middling."""

    def throw(roll: Roll) -> DiceResult:
        return DiceResult(_sum_that_beats(roll.dice, luck if roll.results else 1 / 2))

    return throw


@cache
def _sum_that_beats(dice: Dice, share: float) -> int:
    return sum_at(ways(dice), share)
