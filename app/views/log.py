"""The log: what happened, with the arithmetic of every roll."""

from functools import lru_cache

from rich.text import Text

from fracas.app.reports.snapshot import Snapshot
from fracas.app.views.text import wrapped
from fracas.rules.core.log.narration import Line, Tone

STYLES: dict[Tone, str] = {
    "round": "bold",
    "turn": "bold cyan",
    "deed": "",
    "critical": "bold green",
    "outcome": "",
    "fall": "bold red",
    "reminder": "yellow",
    "note": "italic",
    "quiet": "dim",
}

# How little a GM can afford to miss a line. Of two that weigh the same, the earlier is kept.
_WEIGHTS: dict[Tone, int] = {"fall": 3, "turn": 2, "reminder": 1, "critical": 1, "quiet": -1}
# A line gets only so many rows until the others have theirs, so that no reminder hides the damage.
_FIRST_SHARE = 3


@lru_cache(maxsize=512)
def log_lines(line: Line, width: int, *, follows: bool) -> list[Text]:
    """Return a line of the log, wrapped. What `follows` from a deed is set in beneath it."""
    if line.tone == "round":
        return [Text(f"── {line.text} ".ljust(width, "─"), STYLES["round"])]
    indent = "  " if follows and line.tone in ("outcome", "fall", "reminder") else ""
    text = Text(line.text, STYLES[line.tone])
    if line.tone == "reminder":
        text = Text.assemble(("!", "bold reverse yellow"), " ", text)
    return wrapped(text, width, indent, f"{indent}  ")


def log(snapshot: Snapshot, width: int, height: int, *, marked: bool = False) -> list[Text]:
    """Return the log's last lines. If `marked`, a margin picks out those of the latest step.

    Only the steps in sight are told, so a long fight costs no more than a short one.
    """
    text_width = width - 1 if marked else width
    lines: list[Text] = []
    for step in snapshot.backwards():
        rows = _step_rows(snapshot.told(step), text_width, height)
        if marked:
            mark = Text("▌" if step is snapshot.step else " ", "bold yellow")
            rows = rows or [Text(step.command, "dim")]
            rows = [Text.assemble(mark, row) for row in rows]
        lines = rows + lines
        if len(lines) >= height:
            break
    return lines[-height:]


def rows_out_of_sight(snapshot: Snapshot, width: int, height: int) -> int:
    """Return how many rows of the latest step a log of this size has no room for."""
    if snapshot.step is None:
        return 0
    told = snapshot.told(snapshot.step)
    # Each line that is not even drawn counts as one row.
    return max(0, len(_step_rows(told, width, height)) + len(told[:-height]) - height)


def digest(snapshot: Snapshot, width: int, height: int) -> list[Text]:
    """Return those lines of the latest step that matter most and fit, in their own order."""
    told = snapshot.told(snapshot.step) if snapshot.step else []
    by_weight = sorted(range(len(told)), key=lambda at: -_WEIGHTS.get(told[at].tone, 0))
    whole = {at: log_lines(told[at], width, follows=at > 0) for at in by_weight[:height]}
    shares: dict[int, int] = {}
    room = height
    for at, rows in whole.items():
        share = min(len(rows), _FIRST_SHARE, height)
        if share <= room:
            shares[at] = share
            room -= share
    for at in shares:
        more = min(len(whole[at]) - shares[at], room)
        shares[at] += more
        room -= more
    kept = []
    for at in sorted(shares):
        kept += _cut_short(whole[at], shares[at], width)
    return kept


def _cut_short(rows: list[Text], count: int, width: int) -> list[Text]:
    """Return the first `count` rows, ending in an ellipsis if there were more."""
    if len(rows) <= count:
        return rows
    last = rows[count - 1].copy()
    last.rstrip()
    last.truncate(width - 1)
    return [*rows[: count - 1], last.append("…")]


def _step_rows(told: list[Line], width: int, height: int) -> list[Text]:
    """Return the rows of a step's last lines, enough to fill the height."""
    rows: list[Text] = []
    for line in told[-height:]:
        rows += log_lines(line, width, follows=line is not told[0])
    return rows
