"""What the whole party counts between fights."""

from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.events import Counted, Reminded
from fracas.rules.wizards.sheets import Scene

TURNS = CountMark("exploration_turn", "fight")
DAYS = CountMark("travel_day", "fight")
TORCH = CountMark("torch", "fight")
CHALLENGES = CountMark("challenges", "fight")
BY_NAME = {each.name: each for each in (TURNS, DAYS, TORCH, CHALLENGES)}

_CHALLENGES_A_LEVEL = 3


def add(scene: Scene, counter: CountMark, amount: int, cause: str = "") -> None:
    """Add to a counter, or take from it as far as 0, and tell the GM what comes of that."""
    before = counter.of(scene.state)
    after = max(0, before + amount)
    scene.emit(Counted(counter.name, after, cause))
    if counter == TORCH and before and not after:
        scene.emit(Reminded("torch", topic="torch out"))
    # Book: characters, levels.
    if counter == CHALLENGES and after // _CHALLENGES_A_LEVEL > before // _CHALLENGES_A_LEVEL:
        scene.emit(Reminded("level", topic="level earned"))
