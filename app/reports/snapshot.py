"""One point of a fight, which is all that a pane or a report needs."""

from collections.abc import Iterator

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.display import Offer
from fracas.rules.core.events import Reminded, Rolled
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.history.steps import History, Step
from fracas.rules.core.language.lookups import StatBlocks
from fracas.rules.core.log.narration import Line, Narrator
from fracas.rules.core.state import State
from fracas.rules.core.system import System


@frozen
class Snapshot:
    """The fight once the first `depth` steps of its present line are in effect."""

    system: System
    history: History
    line: list[Step]
    depth: int
    state: State

    @classmethod
    def of(cls, system: System, history: History, depth: int | None = None) -> "Snapshot":
        """Return the fight after `depth` steps, or as it stands. Raises Refused past its ends."""
        line = history.line
        if depth is None:
            return cls(system, history, line, len(line), history.state)
        if not 0 <= depth <= len(line):
            raise Refused(f"There is no step {depth}: this fight has steps 0 to {len(line)}.")
        step_number = line[depth - 1].number if depth else 0
        return cls(system, history, line, depth, history.state_after(step_number))

    @property
    def step(self) -> Step | None:
        """The latest step in effect, if there is one."""
        return self.line[self.depth - 1] if self.depth else None

    def backwards(self) -> Iterator[Step]:
        """Return the steps in effect, the latest first."""
        return (self.line[index] for index in reversed(range(self.depth)))

    def told(self, step: Step) -> list[Line]:
        """Return a step's lines in the GM's log."""
        narrator = Narrator(self.system, self.history.state_after(step.parent))
        return list(narrator.tell(step.events))

    @property
    def log(self) -> list[str]:
        """The latest command's lines in the GM's log."""
        if self.step is None:
            return []
        return [line.text for line in self.told(self.step)]

    @property
    def offers(self) -> list[Offer]:
        """All that is on offer. An earlier point of the fight has nothing that can be taken."""
        if self.depth < len(self.line):
            return []
        return Fight(self.system, self.history, StatBlocks()).offers()

    @property
    def last_roll(self) -> Rolled | None:
        """The latest attack, check or save."""
        for step in self.backwards():
            for roll in reversed(step.all(Rolled)):
                if roll.result:
                    return roll
        return None

    @property
    def reminders(self) -> list[tuple[str, str]]:
        """The kind and the text of each reminder that the latest command raised."""
        if self.step is None:
            return []
        narrator = Narrator(self.system, self.state)
        return [(each.kind, narrator.reminder(each)) for each in self.step.all(Reminded)]
