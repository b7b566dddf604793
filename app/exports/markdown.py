"""The report in Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence

from fracas.app.reports.frames import Frame
from fracas.app.reports.summary import COLUMNS, Summary
from fracas.rules.core.system import System

# What CommonMark, its usual extensions or a wiki could read as markup.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$!{}^%@]|(?<==)=|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= )")


def escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: f"\\{found[0]}", " ".join(text.split()))


def markdown(frames: Sequence[Frame], system: System, summary: Summary | None) -> str:
    last = frames[-1]
    rows = [(row.name, row.side, row.health, ", ".join(row.states)) for row in last.rows]
    blocks = [f"# {escaped(last.title or 'A fight')}", escaped(f"{system.name} · {last.stage}")]
    if summary:
        blocks += ["## Summary", escaped(summary.verdict), _table(COLUMNS, summary.rows)]
        blocks += ["\n".join(f"- {escaped(fall)}" for fall in summary.falls), summary.footnote]
    blocks += [
        "## At the end",
        _table(("Combatant", "Side", "Health", "State"), rows),
        *_log(frames),
        escaped(system.credit),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *([escaped(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _log(frames: Sequence[Frame]) -> Iterator[str]:
    heading, items, indent = "Before the fight", list[str](), ""
    for frame, line in ((each, line) for each in frames for line in each.lines):
        if line.tone == "round":
            yield from (f"## {heading}", "\n".join(items)) if items else ()
            heading, items, indent = escaped(line.text), [], ""
        elif line.tone == "turn":
            items.append(f"- **{escaped(line.text)}**")
            indent = "  "
        else:
            items.append(f"{indent * bool(frame.active)}- {escaped(line.text)}")
    yield from (f"## {heading}", "\n".join(items)) if items else ()
