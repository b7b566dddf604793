"""The ways in which input is turned down."""


class Problem(Exception):
    """An error whose message is written for the GM, who is shown that and no traceback."""


class Refused(Problem):
    """A command that changes nothing, with the reason.

    A refusal by a rule of the game is `forceable`. A refusal of nonsense is not.
    """

    def __init__(self, reason: str, *, forceable: bool = False) -> None:
        super().__init__(reason)
        self.forceable = forceable


class BadField(Refused):
    """A value that does not fit its field.

    `place` is the way to the field, such as ("weapons", "2", "damage").
    """

    def __init__(self, problem: str, place: tuple[str, ...] = ()) -> None:
        super().__init__(f"{'.'.join(place)}: {problem}" if place else problem)
        self.problem = problem
        self.place = place

    def within(self, outer: str) -> "BadField":
        """Return the same problem as seen from the field that holds this one."""
        return BadField(self.problem, (outer, *self.place))


class Incomplete(Refused):
    """A line that is right so far, and stops short."""


class ImpossibleRoll(Refused):
    """A typed result that the dice cannot give. It refuses the command, even inside a trigger."""
