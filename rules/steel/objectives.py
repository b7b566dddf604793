"""What the heroes must do to win an encounter. (Monsters: Encounter objectives.)"""

from fractions import Fraction
from typing import Literal, cast

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted
from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.state import Id
from fracas.rules.steel.sheets import Fighter, Scene, State

Kind = Literal[
    "diminish", "defeat", "get", "destroy", "save", "escort", "hold", "assault", "stop", "complete"
]
Outcome = Literal["met", "failed"]
# The book's name for each kind.
TITLES: dict[Kind, str] = {
    "diminish": "Diminish Numbers",
    "defeat": "Defeat a Specific Foe",
    "get": "Get the Thing",
    "destroy": "Destroy the Thing",
    "save": "Save Another",
    "escort": "Escort",
    "hold": "Hold Them Off",
    "assault": "Assault the Defenses",
    "stop": "Stop the Action",
    "complete": "Complete the Action",
}
_LONG = 5
_SHORT = 2

_WORDING = WordsMark("objective", "fight")
_TARGETS = WordsMark("objective_targets", "fight")
_ROUNDS = CountMark("objective_rounds", "fight")
_STEPS = CountMark("objective_steps", "fight")
_OUTCOME = WordsMark("objective_outcome", "fight")
_SETTLED_IN = CountMark("objective_settled", "fight")
# Those who came after round 1 while the heroes were holding a position.
_REINFORCEMENT = CountMark("reinforcement", "fight")


@frozen
class Objective:
    """An objective as the Director has set it.

    `rounds` is the encounter's duration, or 0. `steps` makes it so many difficulties harder.
    """

    text: str
    kind: Kind = "diminish"
    targets: tuple[Id, ...] = ()
    rounds: int = 0
    steps: int = 0

    def outcome(self, state: State) -> Outcome | None:
        """Return how it has turned out: by the Director's word, or by its targets' fate."""
        said = _OUTCOME.of(state)
        if said:
            return "met" if said[0] == "met" else "failed"
        statuses = {state[who].status for who in self.targets}
        if "fled" in statuses:
            return "failed"
        if statuses and statuses <= {"dead", "out", "yielded"}:
            return "met"
        return None

    def is_out_of_time(self, state: State) -> bool:
        """Return whether it has a duration, whose last round is over."""
        return 0 < self.rounds < state.round

    def last_round(self, state: State) -> int:
        """Return the round in which the Director settled it, or else the running one."""
        return _SETTLED_IN.of(state) or state.round

    def is_won_in_style(self, state: State) -> bool:
        """Return whether the rounds that it took are worth a second Victory."""
        if self.kind == "escort":
            return self.last_round(state) <= 3
        if self.kind == "hold":
            return self.rounds >= _LONG
        return self.kind == "stop" and self.last_round(state) < self.rounds

    def counts(self, state: State, foe: Fighter) -> bool:
        """Return whether a foe counts towards the difficulty, as no late besieger does."""
        if self.kind != "hold":
            return True
        return foe.arrives <= 1 and not _REINFORCEMENT.of(state, foe.id)

    def difficulty_steps(self, state: State, total_ev: Fraction) -> int:
        """Return by how many difficulties it makes the encounter harder, or easier if negative."""
        is_long = self.rounds >= _LONG
        is_short = 0 < self.rounds <= _SHORT
        if self.kind in ("hold", "complete") and is_long:
            return self.steps + 1
        if self.kind == "stop" and is_short:
            return self.steps + 1
        if self.kind == "complete" and is_short:
            return self.steps - 1
        if self.kind == "defeat" and self.targets:
            targets_ev = sum(state[who].sheet.encounter_value for who in self.targets)
            if 3 * targets_ev <= total_ev:
                return self.steps - 1
        return self.steps

    def in_words(self, state: State) -> str:
        """Return its text, with its outcome or else with the time that is left."""
        outcome = self.outcome(state)
        if outcome:
            return f"{self.text} ({outcome})"
        if self.is_out_of_time(state):
            return f"{self.text} (time is up)"
        if self.rounds:
            left = self.rounds - max(0, state.round - 1)
            return f"{self.text} ({counted(left, 'round')} left)"
        return self.text


def current(state: State) -> Objective | None:
    """Return the encounter's objective, if it has one."""
    wording = _WORDING.of(state)
    if len(wording) != 2 or wording[0] not in TITLES:
        return None
    kind, text = wording
    return Objective(
        text, cast(Kind, kind), _TARGETS.of(state), _ROUNDS.of(state), _STEPS.of(state)
    )


def set_to(scene: Scene, objective: Objective | None) -> None:
    """Give the encounter an objective that is still open, or none."""
    if objective:
        _WORDING.set(scene, "", objective.kind, objective.text)
        _TARGETS.set(scene, "", *objective.targets)
        _ROUNDS.set(scene, "", objective.rounds)
        _STEPS.set(scene, "", objective.steps)
    else:
        _WORDING.set(scene, "")
    _OUTCOME.set(scene, "")
    _SETTLED_IN.set(scene, "", 0)


def settle(scene: Scene, outcome: Outcome) -> None:
    """Record that the objective is met or has failed, in the running round."""
    _OUTCOME.set(scene, "", outcome)
    _SETTLED_IN.set(scene, "", scene.state.round)


def note_arrival(scene: Scene, who: Id) -> None:
    """Remember a newcomer as a reinforcement, if the heroes are already holding a position."""
    objective = current(scene.state)
    if objective and objective.kind == "hold" and scene.state.round > 1:
        _REINFORCEMENT.set(scene, who, 1)
