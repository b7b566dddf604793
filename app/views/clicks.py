"""Marks on text that say what a click there means. They do not show."""

from functools import lru_cache
from typing import Literal

from rich.style import Style
from rich.text import Text

# A key to press, a combatant's id, or the index of a line on a card.
Target = Literal["key", "who", "ability"]


def clickable(text: Text, target: Target, value: str) -> Text:
    """Mark the whole of a text, and return it."""
    text.stylize(_mark(target, value))
    return text


def without_clicks(text: Text) -> Text:
    """Return a copy of a text on which a click means nothing."""
    copy = text.copy()
    copy.spans = [span for span in text.spans if isinstance(span.style, str)]
    return copy


@lru_cache(maxsize=1024)
def _mark(target: Target, value: str) -> Style:
    return Style.from_meta({target: value})
