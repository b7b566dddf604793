"""Segments and convex polygons, on whole-number points."""

from collections.abc import Iterable, Sequence

Point = tuple[int, int]
Segment = tuple[Point, Point]


def turn(a: Point, b: Point, c: Point) -> int:
    """Positive if `c` is on one side of the line from `a` to `b`, negative on the other, and 0 on it."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def hull(points: Iterable[Point]) -> list[Point]:
    """The corners of the least convex polygon around the points, in the order in which turns are positive."""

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
    return list(zip(polygon, [*polygon[1:], polygon[0]], strict=True))


def meets(segment: Segment, polygon: Sequence[Point], *, grazing: bool) -> bool:
    """Whether the segment passes through the polygon. With `grazing`, touching its edge is enough."""
    a, b = segment
    least = 0 if grazing else 1
    across = [turn(a, b, corner) for corner in polygon]
    if a != b and (max(across) < least or min(across) > -least):
        return False
    return all(
        max(turn(start, end, a), turn(start, end, b)) >= least for start, end in sides(polygon)
    )


def touch(first: Segment, second: Segment) -> bool:
    """Whether two segments that are not parallel share a point."""
    return (
        turn(*first, second[0]) * turn(*first, second[1]) <= 0
        and turn(*second, first[0]) * turn(*second, first[1]) <= 0
    )


def cross(first: Segment, second: Segment) -> int:
    """0 if they are parallel."""
    (a, b), (c, d) = first, second
    return (b[0] - a[0]) * (d[1] - c[1]) - (b[1] - a[1]) * (d[0] - c[0])
