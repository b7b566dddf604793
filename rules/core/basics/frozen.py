"""`attrs.frozen`, at a third of its cost at launch.

attrs compiles `__eq__`, `__hash__` and `__repr__` anew for each class, and a fight needs some 170 classes before
its first screen. Here they are closures, which need no compiling. See docs/performance.md.
"""

from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]

if TYPE_CHECKING:
    from attrs import frozen
else:

    def frozen(kind: Any = None, **options: bool) -> Any:
        if kind is None:
            return partial(frozen, **options)
        kind = attrs.frozen(kind, eq=False, repr=False, **options)
        names = [field.name for field in attrs.fields(kind)]
        values = attrgetter("__class__", *names)
        kind.__eq__ = lambda self, other: (
            type(self) is type(other) and values(self) == values(other)
        )
        kind.__hash__ = lambda self: hash(values(self))
        kind.__repr__ = lambda self: (
            f"{kind.__name__}({', '.join(f'{n}={getattr(self, n)!r}' for n in names)})"
        )
        return kind
