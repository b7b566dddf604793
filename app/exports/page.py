"""The report as one HTML page, which asks the network for nothing."""

import json
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from string import Template

from fracas.app.reports.frames import Frame, Row
from fracas.app.reports.summary import COLUMNS, Summary
from fracas.rules.core.system import System


def html_page(frames: Sequence[Frame], system: System, summary: Summary | None) -> str:
    """Return the page, with the fight inside it as JSON."""
    fight: dict[str, object] = {"frames": list(_deltas(frames)), "summary": None}
    if summary:
        fight["summary"] = {
            "columns": COLUMNS,
            "rows": summary.rows,
            "notes": [summary.verdict, *summary.falls, summary.footnote],
        }
    # With no `<` left in it, no name can close the script that holds it.
    data = json.dumps(fight, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    template = Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    return template.substitute(
        title=escape(frames[-1].title or "A fight"), credit=escape(system.credit), data=data
    )


def _deltas(frames: Sequence[Frame]) -> Iterator[dict[str, object]]:
    """Yield each frame with only the rows that differ from the frame before."""
    before: Sequence[Row] = ()
    for frame in frames:
        changed = {
            at: [row.name, row.side, row.health, row.share, row.states]
            for at, row in enumerate(frame.rows)
            if at >= len(before) or row != before[at]
        }
        lines = [[line.text, line.tone] for line in frame.lines]
        yield {
            "stage": frame.stage,
            "active": frame.active,
            "places": " · ".join(frame.captions),
            "count": len(frame.rows),
            "rows": changed,
            "lines": lines,
        }
        before = frame.rows
