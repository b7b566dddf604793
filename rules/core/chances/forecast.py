"""Playing a fight out many times, through the real rules."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from math import sqrt
from random import Random

from attrs import Factory, define, evolve

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import advice
from fracas.rules.core.chances.appraising import playbook
from fracas.rules.core.chances.chooser import Chooser
from fracas.rules.core.chances.moves import Playbook
from fracas.rules.core.chances.tactics import Tactic
from fracas.rules.core.commands.fighting import End, Go
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.events import StatusChanged
from fracas.rules.core.history.deciding import decide
from fracas.rules.core.language.declaring import Request
from fracas.rules.core.language.lookups import ContentSource, StatBlocks
from fracas.rules.core.questions import Answer, Choice, Decision, seeded
from fracas.rules.core.state import PARTY, Id, State
from fracas.rules.core.state.features import Firing
from fracas.rules.core.system import System
from fracas.rules.core.triggers.summons import summons_of

MOST_RUNS = 1_000_000
# A fight that has gone on for so many rounds is a stalemate.
ROUND_LIMIT = 30
STALEMATE = ""
_MOST_REQUESTS_A_TURN = 40
_AFTERMATH_TURNS = 200

# It is told of each request that is performed, with the state before it and its scene.
Witness = Callable[[Request, State, Scene], None]


@frozen
class Setup:
    """Everything that decides a forecast. A run's number gives the same fight every time."""

    state: State
    tactics: Mapping[str, str]
    seed: int
    # The stat blocks that triggers may bring in.
    summons: StatBlocks = Factory(StatBlocks)
    playbook: Playbook = Factory(dict)

    @classmethod
    def of(
        cls,
        system: System,
        state: State,
        tactics: Mapping[str, str],
        seed: int,
        library: ContentSource | None = None,
    ) -> "Setup":
        """Return the setup for a fight, or raise Refused. `tactics` names them by side."""
        if not system.tactics:
            raise Refused(f"{system.name} has no tactics to play a forecast with.")
        if len(contenders(system, state)) < 2:
            raise Refused("A forecast needs two sides that can still fight, and one side is empty.")
        arriving = [each.side for each in state.waves]
        sides = list(dict.fromkeys([*state.sides, *arriving]))
        known = [each.name for each in system.tactics]
        for side, name in tactics.items():
            if side not in sides:
                raise Refused(f"There is no side called “{side}”.{advice(side, sides)}")
            if name not in known:
                raise Refused(f"There is no tactic called “{name}”.{advice(name, known)}")
        chosen = {side: tactics.get(side, known[0]) for side in sides}
        summons = summons_of(state, library) if library else StatBlocks()
        state = evolve(state, finished=False)
        choosers = [each for each in system.tactics if issubclass(each, Chooser)]
        moves = playbook(choosers[0], system, state, summons) if choosers else {}
        return cls(state, chosen, seed, summons, moves)

    def players(self, system: System, random: Random) -> dict[str, Tactic]:
        """Return each side's tactic, ready to play."""
        kinds = {each.name: each for each in system.tactics}
        players = {side: kinds[name](system, random) for side, name in self.tactics.items()}
        for tactic in players.values():
            tactic.playbook = self.playbook
        return players

    def unused(self, system: System) -> list[str]:
        """Return the names of the abilities that the chosen tactics leave alone."""
        players = self.players(system, Random(self.seed))
        names: list[str] = []
        for combatant in self.state.expected:
            names += players[combatant.side].leaves_unused(combatant)
        return list(dict.fromkeys(names))

    def caveat(self, system: System) -> str:
        """Return which way the party's tactic is known to err in such a fight, if it is."""
        party = self.players(system, Random(self.seed)).get(PARTY)
        return party.caveat(self.state) if party else ""

    @property
    def heroes(self) -> list[Id]:
        """The living heroes, with those who have yet to arrive."""
        return [
            each.id for each in self.state.expected if each.sheet.hero and each.status != "dead"
        ]


def contenders(system: System, state: State) -> set[str]:
    """Return the sides that can still fight, or have someone yet to arrive."""
    fighting = {each.side for each in state.combatants.values() if system.fights_on(each)}
    arriving = {each.side for each in state.waves}
    return fighting | arriving


@define
class Forecast:
    """Counts over many runs. They add up in any order, however the runs were shared out."""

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
        """Add the counts of other runs to these."""
        self.runs += other.runs
        self.wins.update(other.wins)
        self.rounds.update(other.rounds)
        self.fell.update(other.fell)
        self.died.update(other.died)
        self.health.update(other.health)
        if self.worst and other.worst:
            self.worst = min(self.worst, other.worst)
        elif other.worst:
            self.worst = other.worst
        self.best = max(self.best, other.best)

    def share(self, count: int) -> float:
        """Return a count divided by the number of runs."""
        return count / max(1, self.runs)

    def margin(self, count: int) -> float:
        """Return half the width of Wilson's 95% interval, which is above 0 even if all agree."""
        runs = max(1, self.runs)
        share = self.share(count)
        z = 1.96  # The standard deviations on each side that hold 95% of a normal distribution.
        return z * sqrt(share * (1 - share) / runs + (z / 2 / runs) ** 2) / (1 + z * z / runs)

    @property
    def widest_margin(self) -> float:
        """The widest margin among the sides' chances to win."""
        return max(map(self.margin, self.wins.values()), default=1)

    @property
    def mean_rounds(self) -> float:
        """The mean length of a run, in rounds."""
        return self.share(sum(length * count for length, count in self.rounds.items()))


def forecast(system: System, setup: Setup, runs: Iterable[int]) -> Forecast:
    """Play the runs with those numbers, and return their counts."""
    total = Forecast()
    for number in runs:
        total.add(_count_one_run(system, setup, number))
    return total


def _count_one_run(system: System, setup: Setup, number: int) -> Forecast:
    run = Run(system, setup, number)
    winner, rounds = run.play()
    heroes = setup.heroes
    fell = [who for who in heroes if who in run.fallen]
    died = [who for who in heroes if run.state[who].status == "dead"]
    health = {who: 0 if who in died else system.health(run.state[who]).now for who in heroes}
    party_wins = 1 if winner == PARTY else 0
    rank = (-len(died), party_wins, -len(fell), sum(health.values()), number)
    return Forecast(
        runs=1,
        wins=Counter([winner]),
        rounds=Counter([rounds]),
        fell=Counter(fell),
        died=Counter(died),
        health=Counter(health),
        worst=rank,
        best=rank,
    )


class Run:
    """One playing of a fight to its end, with each side following its tactic."""

    def __init__(
        self, system: System, setup: Setup, number: int, witness: Witness | None = None
    ) -> None:
        random = Random(f"{setup.seed}:{number}")
        self.state = setup.state
        self.fallen = {each.id for each in self.state.combatants.values() if not each.up}
        self._system = system
        self._summons = setup.summons
        self._dice = seeded(random)
        self._tactics = setup.players(system, random)
        self._witness = witness
        self._is_decided = False
        # What the tactics have answered and taken while the present command is decided.
        self._answers: list[Answer] = []
        self._decisions: list[Decision] = []

    def play(self) -> tuple[str, int]:
        """Play the fight, and return the side that won and how many rounds it took from here."""
        if not self.state.round:
            start = self._system.verbs["start"]
            self._perform_first([Request(start())])
        first_round = self.state.round
        while not self._is_decided and self.state.round < first_round + ROUND_LIMIT:
            self._play_turn()
            self._play_interjections()
            if self._is_decided or not self._begin_next_turn():
                break
        rounds = min(ROUND_LIMIT, self.state.round - first_round + 1)
        standing = contenders(self._system, self.state)
        if len(standing) != 1:
            return STALEMATE, rounds
        (winner,) = standing
        self._play_aftermath(winner)
        return winner, rounds

    def _play_turn(self) -> None:
        """Let the active combatant act until its tactic has nothing more that is allowed."""
        who = self.state.active
        if who is None:
            return
        tactic = self._tactics[self.state[who].side]
        for _ in range(_MOST_REQUESTS_A_TURN):
            if self._is_decided or self.state.active != who:
                return
            me = self.state[who]
            if not self._perform_first(tactic.act(self.state, me), me.side):
                return

    def _play_interjections(self) -> None:
        """Let each side that acts between turns do so, ending the present turn first."""
        for side, tactic in self._tactics.items():
            if not tactic.may_interject(self.state, side):
                continue
            for _ in range(_MOST_REQUESTS_A_TURN):
                if self.state.active and not self._is_decided:
                    self._perform_first([Request(End())])
                if self._is_decided:
                    return
                if not self._perform_first(tactic.interject(self.state, side), side):
                    break

    def _begin_next_turn(self) -> bool:
        """Go on to the next turn, and return whether the rules allowed it."""
        requests = [Request(Go())]
        upcoming = self._system.order.upcoming(self.state) if self.fallen else []
        if upcoming:
            me = upcoming[0]
            answers = self._tactics[me.side].begin(self.state, me)
            if answers:
                requests.insert(0, Request(Go(), answers=answers))
        return self._perform_first(requests)

    def _play_aftermath(self, winner: str) -> None:
        """Play on while anyone's life is in doubt, with the winners tending to their own."""
        for _ in range(_AFTERMATH_TURNS):
            if not any(map(self._system.is_in_doubt, self.state.combatants.values())):
                return
            if self._tend(winner):
                continue
            if not self._begin_next_turn():
                return

    def _tend(self, winner: str) -> bool:
        """Let the active combatant help the fallen if its side won, and return whether it did."""
        if not self.state.active:
            return False
        me = self.state[self.state.active]
        if me.side != winner:
            return False
        return self._perform_first(self._tactics[winner].tend(self.state, me))

    def decision_on(self, state: State, firing: Firing, moment: Moment) -> Decision | None:
        """Ask the side that owns an optional interrupt whether it takes it."""
        tactic = self._tactics.get(state[firing.owner].side) if firing.owner else None
        decision = tactic.decision_on(state, firing, moment) if tactic else None
        if decision:
            self._decisions.append(decision)
        return decision

    def answer_to(self, state: State, choice: Choice) -> str:
        """Ask each side in turn for its answer to a choice."""
        for side, tactic in self._tactics.items():
            answer = tactic.answer_to(state, side, choice)
            if answer:
                self._answers.append(Answer(choice.key, answer, choice.nth))
                return answer
        return ""

    def _perform_first(self, requests: Iterable[Request], side: str = "") -> bool:
        """Perform the first request that the rules allow, and return whether there was one.

        If the requests are those of a `side`, the other sides may react to them. Every side then
        takes what it wants of the offers, which the next command would close.
        """
        if side:
            requests = (self._with_reactions(request, side) for request in requests)
        if not any(map(self._perform, requests)):
            return False
        for _ in range(_MOST_REQUESTS_A_TURN):
            if self._is_decided or not any(map(self._perform, self._follow_ups())):
                break
        return True

    def _follow_ups(self) -> Iterator[Request]:
        for side, tactic in self._tactics.items():
            yield from tactic.follow_up(self.state, side)

    def _perform(self, request: Request) -> bool:
        """Perform a request, and return whether the rules allowed it."""
        self._answers.clear()
        self._decisions.clear()
        try:
            scene = decide(
                self._system, self.state, request, self._dice, self._summons, stand_in=self
            )
        except Refused:
            return False
        if self._witness:
            answers = (*request.answers, *self._answers)
            as_played = evolve(request, answers=answers, decisions=tuple(self._decisions))
            self._witness(as_played, self.state, scene)
        self.state = scene.state
        self._note_falls(scene)
        return True

    def _with_reactions(self, request: Request, acting_side: str) -> Request:
        """Return the request with the other sides' answers added."""
        for side, tactic in self._tactics.items():
            if side == acting_side:
                continue
            answers = tactic.react(self.state, side, request)
            if answers:
                request = evolve(request, answers=(*request.answers, *answers))
        return request

    def _note_falls(self, scene: Scene) -> None:
        for event in scene.events:
            if isinstance(event, StatusChanged) and event.status != "up":
                self.fallen.add(event.who)
                if len(contenders(self._system, self.state)) < 2:
                    self._is_decided = True
