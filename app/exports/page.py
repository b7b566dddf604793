"""The players' page: one HTML file, which follows a fight live or holds its recap."""

import json
from base64 import b64encode
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from fracas.app.exports.recap import Recap
from fracas.app.exports.scenes import changes
from fracas.app.reports.summary import COLUMNS

# The scripts that draw a scene. The live page and the recap each add one of their own.
_DRAWING = ("scene.js", "map.js")
_LIVE = (*_DRAWING, "live.js")
_RECAP = (*_DRAWING, "recap.js")


def live_page() -> str:
    """Return the page that asks its server for each new scene. It holds nothing of any fight."""
    return _page("Fracas", _LIVE, live_policy(), data={})


def live_policy() -> str:
    """Return the live page's content security policy."""
    return f"{_policy(_LIVE)}; connect-src 'self'"


def recap_page(recap: Recap) -> str:
    """Return the page that holds a whole fight, from round 1, and needs no network."""
    frames = [frame for frame in recap.frames if frame.round] or recap.frames
    data: dict[str, object] = {
        "changes": list(changes(frames)),
        "highlights": [{"heading": each.heading, "text": each.text} for each in recap.highlights],
        "credit": recap.credit,
    }
    summary = recap.summary
    if summary:
        notes = [summary.verdict, *summary.falls, summary.footnote]
        data["summary"] = {"columns": COLUMNS, "rows": summary.rows, "notes": notes}
    return _page(recap.title, _RECAP, _policy(_RECAP), data)


def _page(title: str, scripts: tuple[str, ...], policy: str, data: dict[str, object]) -> str:
    # With no `<` left in it, no name can close the element that holds it.
    packed = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return Template(_source("page.html")).substitute(
        title=escape(title),
        policy=policy,
        style=_source("page.css"),
        script=_source(*scripts),
        data=packed,
    )


def _policy(scripts: tuple[str, ...]) -> str:
    """Return a policy under which only the page's own style and script apply."""
    return (
        "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
        f"style-src {_fingerprint(_source('page.css'))}; "
        f"script-src {_fingerprint(_source(*scripts))}"
    )


def _fingerprint(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


@cache
def _source(*names: str) -> str:
    """Return the text of some files in `web/`, one after another."""
    folder = files(__package__) / "web"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)
