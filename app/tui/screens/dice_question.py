"""Asking the table for a roll."""

from collections.abc import Callable

from fracas.app.playing.session import Attempt
from fracas.app.prompt.preview import describe
from fracas.app.tui.panes.modes import Question
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.language.parsing import calls_totals
from fracas.rules.core.questions import Roll


def dice_question(
    fight: Fight, roll: Roll, attempt: Attempt, pursue: Callable[[Attempt], None]
) -> Question:
    """Return the question for a roll. Its answer goes to the attempt, which is then pursued."""

    def answer(text: str) -> None:
        attempt.answer(roll, text)
        pursue(attempt)

    if calls_totals(fight.state, roll.who):
        wanted = "Total"
        meaning = "the finished total"
    else:
        wanted = f"Roll {roll.dice}"
        meaning = "the sum of the dice"
    hints = [("number", meaning), ("Enter", "alone, Fracas rolls")]
    return Question(wanted, answer, describe(fight, roll), hints)
