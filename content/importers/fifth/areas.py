"""How far an action reaches, and the shape of its area on a map."""

import re

from fracas.content.importers.fifth.words import FEET, cells
from fracas.rules.core.basics import limits

_FOOT = r"(\d{1,3})[- ](?:foot|feet|ft\.?)"
_CONE = re.compile(rf"{_FOOT} cone")
_LINE = re.compile(
    rf"{_FOOT}(?:[- ]long)?(?:, {_FOOT}[- ]wide)? line(?: that is {_FOOT} wide)?"
    rf"|line(?: of \w+)?(?: that is)? {_FOOT} long and {_FOOT} wide"
)
_AROUND = re.compile(
    rf"{_FOOT} emanation|each [^.]{{0,60}}?within {_FOOT} of (?:@|it)(?![\w'])"
    rf"|{_FOOT}[- ]radius[^.]{{0,40}}? (?:around|centered on) (?:@|it)"
)
_ROUND = re.compile(rf"{_FOOT}[- ]radius|within {_FOOT} of (?:that|the|a) point")
_CUBE = re.compile(rf"{_FOOT} cube")
_WITHIN = re.compile(rf"within (\d{{1,4}}) {FEET}(?!\.? of (?:that|the|a) point)")


def area_in(plain: str) -> str:
    """Return the area that some words describe, in cells, or "". A sphere becomes its square."""
    if found := _CONE.search(plain):
        return f"cone:{cells(found[1])}"
    if found := _LINE.search(plain):
        length, *width = map(cells, filter(None, found.groups()))
        return f"line:{length}x{width[0]}" if width and width[0] > 1 else f"line:{length}"
    if radius := radius_in(plain):
        return f"burst:{radius}"
    if found := _ROUND.search(plain):
        return f"cube:{min(2 * cells(found[1] or found[2]), limits.MAP_SIDE - 1)}"
    if found := _CUBE.search(plain):
        return f"cube:{cells(found[1])}"
    return ""


def radius_in(plain: str) -> int:
    """Return how many cells an area around the creature reaches, or 0 if there is none."""
    found = _AROUND.search(plain)
    return cells(next(filter(None, found.groups()))) if found else 0


def range_in(plain: str) -> int | None:
    """Return how many feet away a target or an area's centre may be, if the words say."""
    found = _WITHIN.search(plain)
    if found is None or radius_in(plain):
        return None
    return int(found[1])
