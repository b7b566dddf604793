"""Fracas's own themes, and how the six colours of its views follow whichever theme is chosen."""

from collections.abc import Mapping

from rich.terminal_theme import TerminalTheme
from textual.color import Color
from textual.theme import Theme

DARK = Theme(
    name="fracas",
    primary="#4fb3c4",
    secondary="#e08a5a",
    accent="#b48cf0",
    success="#5fb865",
    warning="#e0b840",
    error="#ee5566",
    foreground="#dcdee4",
    background="#14161c",
    surface="#1b1e26",
    panel="#272b37",
)
LIGHT = Theme(
    name="fracas-light",
    primary="#0b7f94",
    secondary="#c25518",
    accent="#7a44cc",
    success="#2c8a36",
    warning="#b07f00",
    error="#d02438",
    foreground="#22242b",
    background="#faf8f3",
    surface="#f1eee6",
    panel="#e3dfd3",
    dark=False,
)
# The theme's variable for each of a terminal's colours, in their order: black, red, green, yellow,
# blue, magenta, cyan and white. So the party is cyan, and foes are blue.
_VARIABLES = (
    "background",
    "text-error",
    "text-success",
    "text-warning",
    "text-secondary",
    "text-accent",
    "text-primary",
    "foreground",
)


def terminal_colours(variables: Mapping[str, str]) -> TerminalTheme:
    """Return the terminal's colours as a theme's variables give them."""
    colours = [Color.parse(variables[name]).rgb for name in _VARIABLES]
    return TerminalTheme(background=colours[0], foreground=colours[-1], normal=colours)
