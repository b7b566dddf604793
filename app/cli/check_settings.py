"""What `fracas check` finds wrong with a file of settings."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from fracas.app.home.preferences import read_preferences
from fracas.content.files.documents import ContentError
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import advice
from fracas.rules.systems import sound_systems

# Textual's own, listed here because asking it would load it. A test keeps the two alike.
THEMES = (
    "ansi-dark", "ansi-light", "atom-one-dark", "atom-one-light", "catppuccin-frappe",
    "catppuccin-latte", "catppuccin-macchiato", "catppuccin-mocha", "dracula", "flexoki", "gruvbox",
    "monokai", "nord", "rose-pine", "rose-pine-dawn", "rose-pine-moon", "solarized-dark",
    "solarized-light", "textual-dark", "textual-light", "tokyo-night",
)  # fmt: skip


def settings_problems(path: Path) -> Iterator[object]:
    """Yield what is wrong with the settings. Raises ContentError if they cannot be read."""
    preferences = read_preferences(path)
    yield from preferences.problems
    theme = preferences.theme
    if theme and theme not in THEMES:
        yield ContentError(path, f"There is no theme called “{theme}”.{advice(theme, THEMES)}")
    yield from _default_problems(path, preferences.defaults)
    for screen, keys in preferences.keys.items():
        for problem in dict.fromkeys(_key_problems(screen, keys)):
            yield ContentError(path, problem, f"keys.{screen}")


def _default_problems(path: Path, defaults: Mapping[str, Mapping[str, object]]) -> Iterator[object]:
    """Yield the mistakes in the usual settings that only their own games can tell."""
    for system in sound_systems():
        try:
            fields.revise(system.settings(), defaults.get(system.id, {}))
        except Refused as mistake:
            yield ContentError(path, mistake, f"defaults.{system.id}")


def _key_problems(screen: str, keys: Mapping[str, str]) -> Iterator[str]:
    if not keys:
        return
    from fracas.app.tui.actions import SCREENS
    from fracas.app.tui.keys import Keymap  # It loads Textual.

    if screen not in SCREENS:
        yield f"There is no screen called “{screen}”.{advice(screen, SCREENS)}"
    elif screen == "fight":
        for system in sound_systems():
            yield from Keymap(screen, system).remap(keys)
    else:
        yield from Keymap(screen).remap(keys)
