"""The ways in which input is turned down."""


class Problem(Exception):
    """Its message is written for the GM, who is shown that and no traceback."""


class Refused(Problem):
    """A command that changes nothing, with the reason. A rule's refusal is `forceable`; nonsense is not."""

    def __init__(self, reason: str, *, forceable: bool = False) -> None:
        super().__init__(reason)
        self.forceable = forceable


class BadField(Refused):
    """A value that does not fit its field. `place` is the way to it, such as ("weapons", "2", "damage")."""

    def __init__(self, problem: str, place: tuple[str, ...] = ()) -> None:
        super().__init__(f"{'.'.join(place)}: {problem}" if place else problem)
        self.problem = problem
        self.place = place

    def within(self, outer: str) -> "BadField":
        return BadField(self.problem, (outer, *self.place))


class Incomplete(Refused):
    """A line that is right so far, and stops short."""
