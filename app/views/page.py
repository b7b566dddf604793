"""Plain text for a pipe or a terminal."""

from collections.abc import Sequence

from rich.text import Text

from fracas.app.reports import places, players
from fracas.app.reports.frames import MapToken, tokens
from fracas.app.reports.places import Place
from fracas.app.reports.snapshot import Snapshot
from fracas.app.views.battle_map import battle_map
from fracas.app.views.headline import headline
from fracas.app.views.inspector import inspector
from fracas.app.views.log import log
from fracas.app.views.places import strip
from fracas.app.views.queue import queue
from fracas.app.views.roster import roster
from fracas.app.views.text import fitted, widest
from fracas.rules.core.geometry.board import Board
from fracas.rules.core.mechanics.roster import sample_combatant
from fracas.rules.core.state import StatBlock
from fracas.rules.core.system import System

_WIDTH = 120
_PROSE_WIDTH = 100
_LOG_LINES = 8


def page(snapshot: Snapshot) -> str:
    """Return the GM's page: the headline, the roster, the map, the queue and the end of the log."""
    state = snapshot.state
    drawn = [*places.zones(state), *places.auras(state)]
    sections = [
        [headline(snapshot, 2 * _WIDTH).append(f" · step {snapshot.depth}")],
        roster(snapshot, 3 * _WIDTH),
        _whole_map(state.board, tokens(state), drawn),
        strip(places.timers(state), drawn, _WIDTH, counters=snapshot.system.scoreboard(state)),
        queue(snapshot, _WIDTH),
        log(snapshot, _WIDTH, _LOG_LINES),
    ]
    return "\n\n".join(_plain(lines) for lines in sections if lines)


def _plain(lines: list[Text]) -> str:
    return "\n".join(line.plain.rstrip() for line in lines)


def _whole_map(
    board: Board | None, placed: Sequence[MapToken], drawn: Sequence[Place]
) -> list[Text]:
    if board is None:
        return []
    return battle_map(board, placed, range(board.width), range(board.height), places=drawn)


def catalogue(rows: Sequence[Sequence[str]]) -> str:
    """Return rows of cells as text in aligned columns."""
    widths = [widest(column) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(fitted, row, widths)).rstrip() for row in rows)


def stat_block_page(system: System, sheet: StatBlock) -> str:
    """Return a stat block under its name, with the grade and the reading of each feature."""
    lines = inspector(system, *sample_combatant(system, sheet), _PROSE_WIDTH)
    return f"{sheet.name}\n{_plain(lines)}"


def players_page(snapshot: Snapshot) -> str:
    """Return the players' page: the heading, everyone they see, the map and the end of the log."""
    view = players.view(snapshot)
    frame = view.frame
    rows = [(row.side, row.tag, row.name, row.health, ", ".join(row.states)) for row in frame.rows]
    drawn = [*frame.zones, *frame.auras]
    sections = [
        frame.heading,
        view.announcement,
        catalogue(rows),
        _plain(_whole_map(frame.board, frame.tokens, drawn)),
        _plain(strip(frame.countdowns, drawn, _WIDTH, counters=frame.counters)),
        "\n".join(line.text for line in view.log[-_LOG_LINES:]),
    ]
    return "\n\n".join(section for section in sections if section)
