"""A field's value as one line of text, and back."""

import re
from collections.abc import Mapping
from typing import Any, get_origin

from fracas.rules.core import fields

# A line of input cannot hold a line break, so this stands for one.
_BREAK = "↵"
_PAIR = re.compile(r"(?P<name>.*?)[\s:=]*(?P<amount>[-+−]?\d+)")


def takes_a_list(annotation: Any) -> bool:
    """Return whether a field takes several values."""
    return get_origin(fields.core_type(annotation)) is tuple


def takes_pairs(annotation: Any) -> bool:
    """Return whether a field takes names with amounts, such as `fire 5`."""
    return get_origin(fields.core_type(annotation)) is Mapping


def takes_commands(annotation: Any) -> bool:
    """Return whether a field takes a trigger's commands."""
    return fields.UNSPLIT in fields.notes(annotation)


def as_typed(annotation: Any, value: object) -> str:
    """Return a value as the GM would type it."""
    if value is None:
        return ""
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {amount}" for name, amount in value.items())
    if not isinstance(value, list | tuple):
        return str(value).replace("\n", _BREAK)
    items = [str(each) for each in value]
    if takes_commands(annotation):
        return "; ".join(items)
    separator = " / " if any("," in item for item in items) else ", "
    return separator.join(items)


def read_typed(annotation: Any, text: str) -> object:
    """Return typed text as a table holds it, or None if it is empty. Raises Refused."""
    text = text.strip().replace(_BREAK, "\n")
    if not text:
        return None
    if takes_commands(annotation):
        return [text]
    raw: object = text
    if takes_pairs(annotation):
        raw = [_with_colon(pair) for pair in text.split(",") if pair.strip()]
    elif takes_a_list(annotation) and "/" in text:
        # Items that hold commas themselves are parted by slashes.
        raw = text.split("/")
    value = fields.reader(annotation)(raw)
    return None if value is None else fields.write(value)


def _with_colon(pair: str) -> str:
    """Return `fire:5` for `fire 5`."""
    found = _PAIR.fullmatch(pair.strip())
    return f"{fields.key(found['name'])}:{found['amount']}" if found else pair
