"""A footer of keys, each of which can also be clicked."""

from collections.abc import Iterable

from rich.text import Text

from fracas.app.tui.panes.pane import Lines
from fracas.app.views.advice import hints


class KeyHints(Lines):
    """One line of keys and labels. A click on one presses its key."""

    DEFAULT_CSS = "KeyHints { height: 1; padding: 0 1; }"

    def __init__(self, pairs: Iterable[tuple[str, str]] = (), id: str | None = None) -> None:
        """Make the line. Each pair is a key, as `Keymap.hints` captions it, and its label."""
        super().__init__(self._paint, id)
        self._pairs = list(pairs)

    def show(self, pairs: Iterable[tuple[str, str]]) -> None:
        """Replace the hints."""
        self._pairs = list(pairs)
        self.repaint()

    def _paint(self, width: int, height: int) -> list[Text]:
        return [hints(self._pairs, width)]
