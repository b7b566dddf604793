"""`attrs.frozen`, made cheaper at launch.

attrs compiles `__eq__`, `__hash__` and `__repr__` anew for each class, and a fight needs some 170
classes before its first screen. Here the three are closures, which need no compiling.

mypy is shown `attrs.frozen` itself, because it accepts `attrs.evolve` and `attrs.fields` only for
classes made by a decorator of attrs' own; `typing.dataclass_transform` does not count. The two
decorators behave alike, and a class for which they would differ is refused.
"""

from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]


def _frozen(kind: Any = None, **options: Any) -> Any:
    """Make a frozen class that is compared, hashed and shown by all its fields."""
    if kind is None:
        return partial(_frozen, **options)
    has_own_methods = not vars(kind).keys().isdisjoint(("__eq__", "__hash__", "__repr__"))
    kind = attrs.frozen(kind, eq=False, repr=False, **options)
    fields = attrs.fields(kind)
    if has_own_methods or not all(map(_is_ordinary, fields)):
        raise TypeError(f"{kind.__name__} is compared or shown in its own way: use attrs.frozen.")
    names = [field.name for field in fields]
    values = attrgetter("__class__", *names)

    def equals(self: object, other: object) -> bool:
        return type(self) is type(other) and values(self) == values(other)

    def hashed(self: object) -> int:
        return hash(values(self))

    def shown(self: object) -> str:
        arguments = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        return f"{kind.__name__}({arguments})"

    kind.__eq__ = equals
    kind.__hash__ = hashed
    kind.__repr__ = shown
    return kind


def _is_ordinary(field: Any) -> bool:
    """Return whether a field is compared, hashed and shown in the default way."""
    return field.eq and field.eq_key is None and field.hash is None and field.repr is True


if TYPE_CHECKING:
    from attrs import frozen
else:
    frozen = _frozen
