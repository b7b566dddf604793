"""The builder's panes: a list with a cursor, and a card that scrolls."""

from collections.abc import Callable, Sequence
from functools import cache

from rich.text import Text
from textual.message import Message

from fracas.app.tui.panes.browsing import CardPane, ListPane


class CursorList(ListPane):
    """A list that leaves it to its screen to move the cursor, since some rows are passed over."""

    class Clicked(Message):
        """The line at that place was clicked, once or `twice`."""

        def __init__(self, at: int, *, twice: bool) -> None:
            super().__init__()
            self.at = at
            self.twice = twice

    class Wheeled(Message):
        """The wheel was turned up (-1) or down (1)."""

        def __init__(self, step: int) -> None:
            super().__init__()
            self.step = step

    def click_row(self, at: int, *, twice: bool) -> None:
        self.post_message(self.Clicked(at, twice=twice))

    def turn_wheel(self, notches: int) -> None:
        self.post_message(self.Wheeled(notches))


class Card(CardPane):
    """A card that is given its title and its text."""

    DEFAULT_CSS = "Card { padding: 0 1; }"

    def __init__(self, id: str) -> None:
        super().__init__(lambda width: [], id)

    def show(self, title: str, text: Callable[[int], Sequence[Text]]) -> None:
        """Show, from its top, what `text` returns for a width."""
        self.entitle(title)
        self._lines_for = cache(text)
        self.rewind()
