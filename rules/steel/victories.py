"""The Victories that an encounter is worth. (Monsters: Encounter objectives.)"""

from collections.abc import Iterator

from fracas.rules.core.display import Offer
from fracas.rules.core.events import Reminded
from fracas.rules.core.state import PARTY
from fracas.rules.steel import difficulty, objectives, stats
from fracas.rules.steel.objectives import Objective
from fracas.rules.steel.sheets import Scene, State

# With these objectives, a hard encounter is worth only 1 Victory.
_LEAN = ("get", "escort", "hold", "stop", "complete")
# With these, even a trivial one is worth 1.
_ALWAYS_REWARDED = ("escort", "hold", "assault", "stop", "complete")
# The feat that earns a second Victory, where only the Director can tell if it was done.
_FEATS = {"get": "unhurt", "save": "everyone", "complete": "flawless"}


def earned(scene: Scene) -> int:
    """Return each hero's Victories as the encounter ends, and offer those that are in doubt."""
    state = scene.state
    heroes = stats.heroes(state)
    objective = objectives.current(state)
    outcome = objective.outcome(state) if objective else None
    if not heroes or outcome == "failed":
        return 0
    rated = difficulty.rate(state, is_ending=True)
    level = rated.name if rated else "standard"
    worth = _worth(state, objective, level)
    feat = _FEATS.get(objective.kind) if objective else None
    answers = []
    is_won = outcome == "met" or not _are_foes_standing(state)
    if worth and not is_won:
        answers.append("yes")
    if feat and worth == 1 and level in ("standard", "hard"):
        answers.append(feat)
    # A choice is always somebody's, though this one's offer names nobody.
    answer = scene.choose("won", heroes[0].id, tuple(answers))
    if answer == feat and answer in answers:
        return 2
    if answer or is_won:
        return worth
    if worth:
        scene.emit(Reminded("unwon"))
    return 0


def offers(state: State) -> Iterator[Offer]:
    """Yield the ways to settle an objective whose time is up, or to end a fight that it has won."""
    objective = objectives.current(state)
    if objective is None:
        return
    outcome = objective.outcome(state)
    if outcome == "met":
        yield Offer("finish: the objective is met", "finish")
    elif outcome is None and objective.is_out_of_time(state):
        yield Offer("met", "objective met", topic="The objective is")
        yield Offer("failed", "objective failed", topic="The objective is")


def _are_foes_standing(state: State) -> bool:
    return any(stats.can_act(each) for each in state.combatants.values() if each.side != PARTY)


def _worth(state: State, objective: Objective | None, level: str) -> int:
    """Return the Victories for winning an encounter of that difficulty."""
    usual = difficulty.VICTORIES[level]
    if objective is None:
        return usual
    if level in ("standard", "hard") and objective.is_won_in_style(state):
        return 2
    if level == "hard" and objective.kind in _LEAN:
        return 1
    if objective.kind in _ALWAYS_REWARDED:
        return max(1, usual)
    return usual
