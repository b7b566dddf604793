"""The report in Markdown."""

import re
from collections.abc import Iterable, Sequence

from fracas.app.exports.recap import Recap
from fracas.app.reports.frames import Frame
from fracas.app.reports.summary import COLUMNS

# What CommonMark, its usual extensions or a wiki could read as markup.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$!{}^%@]|(?<==)=|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= )")


def escaped(text: str) -> str:
    """Return text on one line, with a backslash before whatever could be read as markup."""
    one_line = " ".join(text.split())
    return _MARKUP.sub(lambda found: f"\\{found[0]}", one_line)


def markdown(recap: Recap) -> str:
    """Return the report: the highlights, any summary, how everyone ended, and the log."""
    last = recap.frames[-1]
    summary = recap.summary
    rows = [(row.name, row.side, row.health, ", ".join(row.states)) for row in last.rows]
    blocks = [f"# {escaped(recap.title)}", escaped(f"{recap.game} · {last.stage}")]
    if recap.highlights:
        deeds = [f"- **{each.heading}.** {escaped(each.text)}" for each in recap.highlights]
        blocks += ["## Highlights", "\n".join(deeds)]
    if summary:
        blocks += ["## Summary", escaped(summary.verdict), _table(COLUMNS, summary.rows)]
        blocks += ["\n".join(f"- {escaped(fall)}" for fall in summary.falls), summary.footnote]
    blocks += [
        "## At the end",
        _table(("Combatant", "Side", "Health", "State"), rows),
        "\n".join(f"- {escaped(caption)}" for caption in last.captions),
        *_log(recap.frames),
        escaped(recap.credit),
    ]
    return "\n\n".join(block for block in blocks if block) + "\n"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header)]
    for row in rows:
        lines.append([escaped(cell) for cell in row])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _log(frames: Sequence[Frame]) -> list[str]:
    """Return a heading and a list for each round. What happens in a turn is set in beneath it."""
    items: list[str] = []
    sections = [("Before the fight", items)]
    has_turn_begun = False
    for frame in frames:
        for line in frame.lines:
            text = escaped(line.text)
            if line.tone == "round":
                items = []
                sections.append((text, items))
                has_turn_begun = False
            elif line.tone == "turn":
                items.append(f"- **{text}**")
                has_turn_begun = True
            elif has_turn_begun and frame.active:
                items.append(f"  - {text}")
            else:
                items.append(f"- {text}")
    blocks = []
    for heading, items in sections:
        if items:
            blocks += [f"## {heading}", "\n".join(items)]
    return blocks
