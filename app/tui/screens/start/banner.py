"""The name at the top of the start screen, and the welcome for a GM who has nothing yet."""

from rich.text import Text

from fracas.app.tui.keys import Keymap
from fracas.app.views.advice import KEY_STYLE

_LOGO = (
    "╭─╴ ╭─╮ ╭─╮ ╭─╴ ╭─╮ ╭─╴",
    "├─╴ ├┬╯ ├─┤ │   ├─┤ ╰─╮",
    "╵   ╵╰╴ ╵ ╵ ╰─╴ ╵ ╵ ╶─╯",
)
_TAGLINE = "a combat tracker that knows the rules"
_FIRST_STEPS = {
    "game": "chooses your game",
    "party": "makes your party",
    "import": "imports monsters and heroes",
    "build": "builds an encounter",
}


def banner(width: int, height: int) -> list[Text]:
    """Return the name of the program, drawn large where there is room."""
    if height < len(_LOGO):
        return [Text.assemble(("FRACAS", "bold magenta"), "  ", (_TAGLINE, "dim"))]
    lines = [Text.assemble((row, "magenta")) for row in _LOGO]
    lines[1].append(f"   {_TAGLINE}", "dim")
    return lines


def welcome(keymap: Keymap) -> list[Text]:
    """Return the first steps, each after its key."""
    lines = [Text.assemble(("Enter", KEY_STYLE), (" on a sample plays it at once", "bold"))]
    for key, step in keymap.hints(_FIRST_STEPS):
        lines.append(Text.assemble((key.rjust(5), KEY_STYLE), " ", step))
    return lines
