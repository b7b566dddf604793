"""Segments and convex polygons, on whole-number points."""

from collections.abc import Iterable, Sequence

Point = tuple[int, int]
Segment = tuple[Point, Point]


def turn(a: Point, b: Point, c: Point) -> int:
    """Return a number whose sign says which side of the line from `a` to `b` has `c`: 0 if none."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def hull(points: Iterable[Point]) -> list[Point]:
    """Return the corners of the least convex polygon around the points, with positive turns."""

    def half(ordered: Iterable[Point]) -> list[Point]:
        chain: list[Point] = []
        for point in ordered:
            while len(chain) > 1 and turn(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        return chain[:-1]

    ordered = sorted(set(points))
    return half(ordered) + half(reversed(ordered))


def sides(polygon: Sequence[Point]) -> list[Segment]:
    """Return the segments from each corner of a polygon to the next."""
    return list(zip(polygon, [*polygon[1:], polygon[0]], strict=True))


def meets(segment: Segment, polygon: Sequence[Point], *, grazing: bool) -> bool:
    """Return whether the segment passes through the polygon or, with `grazing`, touches it."""
    a, b = segment
    least = 0 if grazing else 1
    across = [turn(a, b, corner) for corner in polygon]
    if a != b and (max(across) < least or min(across) > -least):
        return False
    start = polygon[-1]
    for end in polygon:
        if turn(start, end, a) < least and turn(start, end, b) < least:
            return False  # The whole segment lies outside this side.
        start = end
    return True


def touch(first: Segment, second: Segment) -> bool:
    """Return whether two segments that are not parallel share a point."""
    return _straddles(first, second) and _straddles(second, first)


def _straddles(segment: Segment, line: Segment) -> bool:
    return turn(*line, segment[0]) * turn(*line, segment[1]) <= 0


def cross(first: Segment, second: Segment) -> int:
    """Return the cross product of two segments, which is 0 if they are parallel."""
    a, b = first
    c, d = second
    return (b[0] - a[0]) * (d[1] - c[1]) - (b[1] - a[1]) * (d[0] - c[0])
