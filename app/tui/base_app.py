"""What the GM's app and the players' have in common."""

from traceback import format_exc

from rich.text import Text
from textual.app import App


class BaseApp(App[None]):
    """An app that ends at once on an unexpected error, and prints a plain traceback."""

    def _fatal_error(self) -> None:
        # Textual's own prints every variable: a whole fight, slowly, and with its secrets.
        self.panic(Text(format_exc()))
