"""Playing a fight out many times, through the real rules."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from math import sqrt
from random import Random

from attrs import Factory, define, evolve

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import advice
from fracas.rules.core.commands.fighting import End, Go
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.events import StatusChanged
from fracas.rules.core.history.fight import decide
from fracas.rules.core.language.declaring import Request
from fracas.rules.core.questions import seeded
from fracas.rules.core.state import PARTY, Id, State
from fracas.rules.core.system import System

MOST_RUNS = 1_000_000
# A fight that has gone on for so many rounds is a stalemate.
ROUND_LIMIT = 30
STALEMATE = ""
_MOST_ORDERS_A_TURN = 40
_AFTERMATH_TURNS = 200

Witness = Callable[[Request, State, Scene], None]


@frozen
class Setup:
    """Everything that decides a forecast. Run number N is the same fight wherever and whenever it is played."""

    state: State
    tactics: Mapping[str, str]
    seed: int

    @classmethod
    def of(cls, system: System, state: State, tactics: Mapping[str, str], seed: int) -> "Setup":
        if not system.tactics:
            raise Refused(f"{system.name} has no tactics to play a forecast with.")
        sides = list(dict.fromkeys([*state.sides, *(each.side for each in state.waves)]))
        if len(contenders(system, state)) < 2:
            raise Refused("A forecast needs two sides that can still fight, and one side is empty.")
        known = [each.name for each in system.tactics]
        for side, name in tactics.items():
            if side not in sides or name not in known:
                word, among = (side, sides) if side not in sides else (name, known)
                raise Refused(
                    f"There is no {'side' if side not in sides else 'tactic'} called “{word}”.{advice(word, among)}"
                )
        return cls(
            evolve(state, finished=False),
            {side: tactics.get(side, known[0]) for side in sides},
            seed,
        )

    @property
    def heroes(self) -> list[Id]:
        return [
            each.id for each in self.state.expected if each.sheet.hero and each.status != "dead"
        ]


def contenders(system: System, state: State) -> set[str]:
    return {each.side for each in state.combatants.values() if system.fights_on(each)} | {
        each.side for each in state.waves
    }


@define
class Forecast:
    """Counts that add up in any order, so the result does not depend on how the runs were shared out."""

    runs: int = 0
    wins: Counter[str] = Factory(Counter)
    rounds: Counter[int] = Factory(Counter)
    fell: Counter[Id] = Factory(Counter)
    died: Counter[Id] = Factory(Counter)
    health: Counter[Id] = Factory(Counter)
    # How well the party did, and the run's number.
    worst: tuple[int, ...] = ()
    best: tuple[int, ...] = ()

    def add(self, other: "Forecast") -> None:
        self.runs += other.runs
        self.rounds.update(other.rounds)
        for name in ("wins", "fell", "died", "health"):
            getattr(self, name).update(getattr(other, name))
        self.worst = min(filter(None, (self.worst, other.worst)), default=())
        self.best = max(self.best, other.best)

    def share(self, count: int) -> float:
        return count / max(1, self.runs)

    def margin(self, count: int) -> float:
        """Half the width of Wilson's 95% interval, which is not 0 even when every run agrees."""
        runs, share, z = max(1, self.runs), self.share(count), 1.96
        return z * sqrt(share * (1 - share) / runs + (z / 2 / runs) ** 2) / (1 + z * z / runs)

    @property
    def mean_rounds(self) -> float:
        return self.share(sum(length * count for length, count in self.rounds.items()))


def forecast(system: System, setup: Setup, runs: Iterable[int]) -> Forecast:
    total, heroes = Forecast(), setup.heroes
    for number in runs:
        run = Run(system, setup, number)
        winner, rounds = run.play()
        died = [who for who in heroes if run.state[who].status == "dead"]
        health = {who: 0 if who in died else system.health(run.state[who]).now for who in heroes}
        fell = [who for who in heroes if who in run.fallen]
        rank = (-len(died), int(winner == PARTY), -len(fell), sum(health.values()), number)
        total.add(
            Forecast(
                1,
                Counter([winner]),
                Counter([rounds]),
                Counter(fell),
                Counter(died),
                Counter(health),
                rank,
                rank,
            )
        )
    return total


class Run:
    def __init__(
        self, system: System, setup: Setup, number: int, witness: Witness | None = None
    ) -> None:
        random, kinds = (
            Random(f"{setup.seed}:{number}"),
            {each.name: each for each in system.tactics},
        )
        self.state = setup.state
        self.fallen = {each.id for each in self.state.combatants.values() if not each.up}
        self._system = system
        self._dice = seeded(random)
        self._tactics = {side: kinds[name](system, random) for side, name in setup.tactics.items()}
        self._witness = witness
        self._is_decided = False

    def play(self) -> tuple[str, int]:
        """The side that won, and how many rounds it took from here."""
        if not self.state.round:
            self._give([Request(self._system.verbs["start"]())])
        first = self.state.round
        while not self._is_decided and self.state.round < first + ROUND_LIMIT and self._turn():
            pass
        standing, rounds = (
            contenders(self._system, self.state),
            min(ROUND_LIMIT, self.state.round - first + 1),
        )
        if len(standing) != 1:
            return STALEMATE, rounds
        (winner,) = standing
        self._aftermath(winner)
        return winner, rounds

    def _turn(self) -> bool:
        if (who := self.state.active) is not None:
            tactic = self._tactics[self.state[who].side]
            for _ in range(_MOST_ORDERS_A_TURN):
                me = self.state[who]
                if (
                    self._is_decided
                    or self.state.active != who
                    or not self._give(tactic.act(self.state, me), me.side)
                ):
                    break
        for side, tactic in self._tactics.items():
            for _ in range(_MOST_ORDERS_A_TURN if tactic.interjects else 0):
                if self.state.active and not self._is_decided:
                    self._give([Request(End())])
                if self._is_decided or not self._give(tactic.interject(self.state, side), side):
                    break
        return self._is_decided or self._go()

    def _go(self) -> bool:
        upcoming = self._system.order.upcoming(self.state)[:1] if self.fallen else []
        answers = [
            answer
            for each in upcoming
            for answer in self._tactics[each.side].begin(self.state, each)
        ]
        return self._give([Request(Go(), answers=tuple(answers))] * bool(answers) + [Request(Go())])

    def _aftermath(self, winner: str) -> None:
        for _ in range(_AFTERMATH_TURNS):
            if not any(map(self._system.is_in_doubt, self.state.combatants.values())):
                return
            me = self.state[self.state.active] if self.state.active else None
            if (
                not (
                    me
                    and me.side == winner
                    and self._give(self._tactics[winner].tend(self.state, me))
                )
                and not self._go()
            ):
                return

    def _give(self, orders: Iterable[Request], side: str = "") -> bool:
        """Gives the first of the orders that the rules allow."""
        for order in orders:
            for other, tactic in self._tactics.items() if side else ():
                if other != side and (answers := tactic.react(self.state, other, order)):
                    order = evolve(order, answers=(*order.answers, *answers))
            try:
                scene = decide(self._system, self.state, order, self._dice)
            except Refused:
                continue
            if self._witness:
                self._witness(order, self.state, scene)
            self.state = scene.state
            if falls := [
                event.who
                for event in scene.events
                if isinstance(event, StatusChanged) and event.status != "up"
            ]:
                self.fallen.update(falls)
                self._is_decided = self._is_decided or len(contenders(self._system, self.state)) < 2
            return True
        return False
