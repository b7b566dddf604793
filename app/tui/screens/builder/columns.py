"""Foes as a table: the columns that the encounter and the library's list share."""

from typing import Any

from rich.text import Text

from fracas.app.tui.screens.builder.draft import EncounterDraft
from fracas.app.views.inspector import inspector
from fracas.app.views.text import wrapped
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.system import System

_VALUE_WIDTH = 5
_WIDEST_ROLE = 18
# A list that is narrower gives the level's heading only its first letter.
_ROOMY = 56


class Columns:
    """The layout of a line with a name, a level, a role and a value."""

    def __init__(self, system: System, ranks: list[tuple[str, str]]) -> None:
        """Fit the columns to these levels and roles."""
        self._building = system.building
        self._level_width = max((len(level) for level, _ in ranks), default=1)
        self._role_width = min(_WIDEST_ROLE, max((len(role) for _, role in ranks), default=0))

    def heading(self, name: str, width: int) -> Text:
        """Return the headings, with `name` over the names."""
        level = self._building.level_name
        if len(level) > self._room_for_level(width):
            level = level[0]
        title = Text(name, "bold cyan")
        return self.line(title, width, level=level, role="Role", value=self._building.value_name)

    def line(
        self, name: Text, width: int, level: str = "", role: str = "", value: str = ""
    ) -> Text:
        """Return one line of the table."""
        rank = f" {level:>{self._room_for_level(width)}}"
        if self._role_width:
            room = max(4, min(self._role_width, width // 3))
            role = role if len(role) <= room else f"{role[: room - 1]}…"
            rank += f" {role:<{room}}"
        worth = f"{value:>{_VALUE_WIDTH}} " if self._building.value_name else " "
        name = name.copy()
        name.truncate(max(4, width - len(rank) - len(worth)), overflow="ellipsis", pad=True)
        return Text.assemble(name, (rank, "dim"), worth)

    def value(self, sheet: Any, count: int) -> float:
        """Return what so many of a stat block are worth. One that cannot be read is None."""
        return 0 if sheet is None else self._building.value(sheet) * count

    def _room_for_level(self, width: int) -> int:
        if width < _ROOMY:
            return self._level_width
        return max(self._level_width, len(self._building.level_name))


def card(draft: EncounterDraft, foe: dict[str, Any], width: int) -> list[Text]:
    """Return a foe's stat block, or why it cannot be read."""
    try:
        fight = draft.alone(foe)
    except Refused as problem:
        return wrapped(Text(str(problem), "red"), width)
    return inspector(fight.system, fight.state, fight.state.everyone[0], width)
