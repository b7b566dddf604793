"""What the GM's app and the players' have in common."""

from traceback import format_exc

from rich.text import Text
from textual.app import App

from fracas.app.tui import themes


class BaseApp(App[None]):
    """An app in one theme's colours. On an unexpected error it ends, with a plain traceback."""

    def __init__(self) -> None:
        super().__init__()
        self.register_theme(themes.DARK)
        self.register_theme(themes.LIGHT)
        self.theme = themes.DARK.name

    def watch_theme(self) -> None:
        """Have the colours that the views name follow the theme."""
        if self.current_theme.ansi:
            return  # Such a theme leaves them to the terminal.
        colours = themes.terminal_colours(self.get_css_variables())
        if self.current_theme.dark:
            self.ansi_theme_dark = colours
        else:
            self.ansi_theme_light = colours

    def _fatal_error(self) -> None:
        # Textual's own prints every variable: a whole fight, slowly, and with its secrets.
        self.panic(Text(format_exc()))
