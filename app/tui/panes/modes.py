"""What a console can be waiting for, and what it asks of the screen that it serves."""

from collections.abc import Callable, Sequence
from typing import Protocol

from rich.text import Text
from textual.events import Key

from fracas.app.home.path_completion import PathCompletion
from fracas.app.views.battle_map import Sketch
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.display import CardLine
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.state import Combatant, Id

ENTER_HINT = ("Enter", "do it")
ESCAPE_HINT = ("Esc", "cancel")


@frozen
class Typing:
    """A command is being typed. If a verb key began it, tags and the starts of words are enough."""

    keyed: bool = False
    # The targets that were put at the end of the line for the GM. A tag takes their place.
    suggested: str = ""


@frozen
class Reading:
    """Whose abilities are in view, and the index of the line of the card that is read in full."""

    who: Id
    index: int | None = None


@frozen
class Choosing:
    """An ability is being picked from a card, by its digits or with the arrows."""

    user: Combatant
    lines: Sequence[CardLine]
    index: int | None = None
    prompt: str = "Which ability?"


@frozen
class Question:
    """A line of text is wanted. If `answer` refuses it, the question stays."""

    prompt: str
    answer: Callable[[str], None]
    about: str = ""
    hints: Sequence[tuple[str, str]] = (ENTER_HINT,)
    # If the answer is a path, Tab completes it.
    paths: PathCompletion | None = None


@frozen
class Pick:
    """One tag is wanted, and no Enter. Space takes the first of those whom it is `among`."""

    prompt: str
    answer: Callable[[Id], None]
    among: Sequence[Combatant] = ()


# With None the console is idle, and each key goes to its host.
Mode = Typing | Choosing | Question | Pick | None


class ConsoleHost(Protocol):
    """The screen that a console serves."""

    fight: Fight

    def press_idle(self, event: Key) -> None:
        """Carry out a key that was pressed while the console was idle."""

    def idle_advice(self, width: int) -> list[Text]:
        """Return the lines under an idle console. The last lists the keys."""

    def submit(self, line: str) -> None:
        """Take a typed command."""

    def aim(self, who: Id | None) -> None:
        """Show whom the typed command is aimed at."""

    def draw(self, sketch: Sketch | None) -> None:
        """Lay what is being typed over the map."""
