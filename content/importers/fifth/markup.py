"""From Markdown, HTML or pasted text to plain lines."""

import html
import re
import unicodedata

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import printable

_PLAIN_CHARACTERS = str.maketrans(
    {
        **dict.fromkeys("‘’ʼ", "'"),
        **dict.fromkeys("“”", '"'),
        **dict.fromkeys("−–‐‑‒", "-"),
        **dict.fromkeys("\ufeff\u200b\u200c\u200d\u2060\xad", ""),
        "\u2044": "/",
    }
)
# Each is replaced in the whole text, in this order.
_HTML = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"<!--[^<>]*-->", ""),
        (r"<h[1-6]\b[^<>]*>\s*", "\n# "),
        (r"</(?:p|h[1-6])>", "\n\n"),
        (r"(?:<br ?/?>|</(?:tr|li|div|dd)>) *\n?", "\n"),
        (r"</?(?:b|strong)>", "**"),
        (r"</(?:t[dh]|dt)>", " "),
        (r"</?[a-z][^<>]*>", ""),
    )
]
_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)(?:\{[^{}]*\})?")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]|\[([^\[\]]*)\]\([^()]*\)")
# A quotation's marks, and a list's. A minus before a number is no bullet.
_MARGIN = re.compile(r"^[>\s]*(?:[-*+•] +(?!\d))?")
# Rules, the dashes under a table's head, and the Homebrewery's frames and page breaks.
_LAYOUT = re.compile(r"[-_*=:|}`\s]*|\{\{[^{}]*|\\(?:page|column)\w*|```\w*")
_BOLD_START = re.compile(r"[*_]?(?:\*\*|__)[*_]?([^*_]{1,120})[*_]")
_MARKS = re.compile(r"[*_`\\]|\{#[^{}]*\}")


@frozen
class Line:
    """A line with no markup in it, and the little that its markup told."""

    text: str
    is_heading: bool = False
    # The words in bold with which it starts.
    bold: str = ""
    follows_a_gap: bool = False


def plain_lines(text: str) -> list[Line]:
    """Return the lines of a text that hold any words."""
    text = "\n".join(text.splitlines())
    for pattern, replacement in _HTML:
        text = pattern.sub(replacement, text)
    text = unicodedata.normalize("NFKC", html.unescape(text)).translate(_PLAIN_CHARACTERS)
    text = _LINK.sub(lambda found: found[1] or found[2] or "", _IMAGE.sub("", text))
    lines = []
    follows_a_gap = False
    for written in text.split("\n"):
        line = _line(written, follows_a_gap)
        follows_a_gap = line is None
        if line:
            lines.append(line)
    return lines


def _line(written: str, follows_a_gap: bool) -> Line | None:
    marked = _MARGIN.sub("", written).strip()
    if _LAYOUT.fullmatch(marked):
        return None
    bold = _BOLD_START.match(marked)
    words = _MARKS.sub("", marked.strip("#")).replace("|", " ").replace("::", " ").split()
    if not words:
        return None
    text = printable(" ".join(words))
    return Line(text, marked.startswith("#"), bold[1].strip() if bold else "", follows_a_gap)
