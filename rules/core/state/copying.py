"""A quick copy with changes, for the two classes that nearly every event copies."""

from typing import Any, Self


class Copyable:
    """Gives a frozen class without slots a faster `attrs.evolve`. See docs/performance.md."""

    def but(self, **changes: Any) -> Self:
        """Return a copy in which those fields are changed."""
        values = {**self.__dict__, **changes}
        if len(values) != len(self.__dict__):
            unknown = ", ".join(changes.keys() - self.__dict__.keys())
            raise TypeError(f"{type(self).__name__} has no field called {unknown}")
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", values)
        return copy
