"""Correcting the past from a replay, which stays up until a correction is accepted."""

from functools import partial
from typing import TYPE_CHECKING

from fracas.app.playing.session import Attempt
from fracas.app.reports.changes import as_typed, with_its_dice
from fracas.app.reports.retargeting import retargeted, targets_of
from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.panes.modes import Question
from fracas.app.tui.screens.correction import CorrectionScreen
from fracas.app.tui.screens.dice_question import dice_question
from fracas.app.tui.screens.live_fight import LiveFight
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.events import TurnBegan
from fracas.rules.core.history.corrections import Correction
from fracas.rules.core.language.declaring import usage
from fracas.rules.core.questions import DiceWanted

if TYPE_CHECKING:
    from fracas.app.tui.screens.replay import ReplayScreen

_AMEND_HINTS = (("←", ""), ("→", "move in the line"), ("Enter", "see what would change"))
_RETARGET_HINTS = (("tag", "the letter beside a name"), (",", "another"), ("Enter", "see it"))


class Corrector:
    """Carries out a replay's correcting keys on the step that it marks."""

    def __init__(self, replay: "ReplayScreen", live: LiveFight) -> None:
        self._replay = replay
        self._live = live
        self._fight = live.fight
        self._console = replay.console
        # The correction that a rule has just refused, which one key forces.
        self.refused: Attempt | None = None

    def handlers(self) -> Handlers:
        """Return the method for each correcting action."""
        return {
            "amend": self._amend,
            "erase": self._erase,
            "retarget": self._ask_for_target,
            "force": self._force_refused,
        }

    def submit(self, line: str) -> None:
        """Plan a typed correction and show it. A line that makes no sense stays open."""
        try:
            self._pursue(Attempt(self._live.session, line))
        except Refused as refusal:
            self._console.refuse(refusal)

    def _amend(self) -> None:
        step = self._replay.panes.snapshot.step
        if step is None:
            return
        depth = self._replay.depth
        line = with_its_dice(self._fight, step)
        about = "Change a name or a number."
        if "roll=" in line:
            about += " roll= is what the dice showed."
        if command := self._fight.system.verbs.get(line.partition(" ")[0]):
            about += f" Usage: {usage(command, brief=True)}"

        def answer(typed: str) -> None:
            self.submit(f"amend {depth} {typed}")

        self._console.open(Question(f"Step {depth} becomes", answer, about, _AMEND_HINTS), line)

    def _erase(self) -> None:
        if self._replay.depth:
            self.submit(f"erase {self._replay.depth}")

    def _ask_for_target(self) -> None:
        depth = self._next_aimed_step()
        if depth is None:
            self._console.say("Nothing from here to the end of this turn has a target.")
            return
        self._replay.seek(depth)
        step = self._fight.history.line[depth - 1]

        def answer(typed: str) -> None:
            self.submit(f"amend {depth} {retargeted(self._fight, step, typed)}")

        # Of several targets, usually only one was wrong, so their tags are there to be edited.
        targets = targets_of(self._fight, step)
        before = self._fight.history.state_after(step.parent)
        tags = ",".join(before[who].tag for who in targets) if len(targets) > 1 else ""
        about = f"Step {depth}: {as_typed(self._fight, step)}. It keeps its dice."
        self._console.open(Question("New target", answer, about, _RETARGET_HINTS), tags)

    def _next_aimed_step(self) -> int | None:
        """Return the first step with a target, from the marked one to the end of its turn."""
        marked = max(1, self._replay.depth)
        for depth, step in enumerate(self._fight.history.line[marked - 1 :], marked):
            if depth > marked and step.all(TurnBegan):
                break
            if targets_of(self._fight, step):
                return depth
        return None

    def _pursue(self, attempt: Attempt) -> None:
        """Take a correction as far as it goes: to a question, a refusal or its dialog."""
        try:
            change = attempt.plan()
        except DiceWanted as asked:
            self._console.open(dice_question(self._fight, asked.roll, attempt, self._pursue))
            return
        except Refused as refusal:
            if refusal.forceable:
                self.refused = attempt
                self._console.close()
            self._console.refuse(refusal)
            return
        self._console.close()
        if not isinstance(change, Correction):
            self._console.say("A replay only corrects the past. Leave it to play on.")
            return
        accept = partial(self._accept, change)
        force = partial(self._force, attempt)
        dialog = CorrectionScreen(self._fight, change, accept=accept, force=force)
        self._replay.app.push_screen(dialog)

    def _force_refused(self) -> None:
        if self.refused:
            self._force(self.refused)
        else:
            self._console.say("No rule has just refused a correction.")

    def _force(self, attempt: Attempt) -> None:
        self.refused = None
        attempt.force()
        self._pursue(attempt)
        self._console.advise()

    def _accept(self, correction: Correction) -> None:
        self._replay.app.pop_screen()
        self._live.make(correction)
