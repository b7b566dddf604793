"""Typed fields, read from what people write.

`hp=14` on the command line, `HP = " 14"` in a stat block and `hp = 14` in a save all end in the
same attrs field, so they share one reader, which the field's annotation drives. What a save has
`stored` is spared the limits on typed input, since play can go past them and a later release may
tighten them.
"""

import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

import attrs

from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import BadField
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import advice, fold, listed, nearest, printable

T = TypeVar("T")
Reader = Callable[[Any], Any]

_INTEGER = re.compile(r"[+-]?\d{1,12}")
_YES = ("yes", "true", "on", "1")
_NO = ("no", "false", "off", "0")


@frozen
class Between:
    """A check, for an annotation, that a number is from `low` to `high`."""

    low: int
    high: int

    def __call__(self, number: int) -> int:
        if not self.low <= number <= self.high:
            raise BadField(f"{number} is not allowed: it must be from {self.low} to {self.high}.")
        return number


@frozen
class Invariant:
    """A check that holds for saves too, since no rule could read a value that fails it."""

    check: Reader

    def __call__(self, value: object) -> object:
        return self.check(value)


def _name(text: str) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise BadField(f"A name has 1 to {limits.NAME_LENGTH} characters.")
    return name


class _Layout(Enum):
    UNSPLIT = auto()
    OTHER_KEYS = auto()


# On a list of texts: one text is one item, whatever commas it holds.
UNSPLIT = _Layout.UNSPLIT
# On a mapping: it takes every key of the table that is no field, and is written out the same way.
OTHER_KEYS = _Layout.OTHER_KEYS

# A callable in an annotation refines the value that was read; a string says what the field is for.
Name = Annotated[str, _name]
Word = Annotated[str, fold]
Amount = Annotated[int, Between(0, limits.NUMBER)]
Positive = Annotated[int, Between(1, limits.NUMBER)]
Small = Annotated[int, Between(0, 99)]
Shift = Annotated[int, Between(-99, 99)]


def read(kind: type[T], raw: object, *, sheet: type | None = None, stored: bool = False) -> T:
    """Build `kind` from plain data, or raise BadField.

    `sheet` stands in for a type variable that it fits.
    """
    value: T = reader(cast(Any, kind), sheet, stored)(raw)
    return value


def revise(value: T, raw: Mapping[str, object], *, stored: bool = False) -> T:
    """Return a copy of an attrs instance with some fields read anew."""
    kind: Any = type(value)
    changes = _read_fields(_field_readers(kind, None, stored), raw)
    return attrs.evolve(value, **changes)  # type: ignore[misc]


def write(value: Any, *, defaults: bool = False) -> Any:
    """Return the plain data that `read` takes back.

    A field at its default is left out, unless `defaults` is set.
    """
    if isinstance(value, str | int):
        return value
    if isinstance(value, tuple | list):
        return [write(each) for each in value]
    if isinstance(value, Mapping):
        return {key: write(each) for key, each in value.items()}
    written: dict[str, Any] = {}
    for name, default in _defaults(value.__class__):
        held = getattr(value, name)
        if defaults or held != default:
            written[name.removesuffix("_")] = "none" if held is None else write(held)
    open_field = _open_field(value.__class__)
    if open_field:
        written |= written.pop(open_field, {})
    return written


def annotations(kind: type) -> dict[str, Any]:
    """Return the annotation of each field of an attrs class."""
    return {field.name: field.type for field in attrs.fields(kind)}


def key(text: str) -> str:
    """Return a field's name, however it was spelt: `Top Speed` and `top-speed` are `top_speed`."""
    return fold(text).replace(" ", "_").replace("-", "_")


def core_type(annotation: Any) -> Any:
    """Return the annotation without its notes and without `| None`."""
    if get_origin(annotation) in (Annotated, Union, UnionType):
        return core_type(get_args(annotation)[0])
    return annotation


def notes(annotation: Any) -> tuple[Any, ...]:
    """Return everything that `Annotated` adds to a type, or to the items of a tuple."""
    origin = get_origin(annotation)
    arguments = get_args(annotation)
    if origin is Annotated:
        return (*notes(arguments[0]), *arguments[1:])
    return notes(arguments[0]) if origin in (Union, UnionType, tuple) else ()


def about(annotation: Any) -> str:
    """Return the note that says what a field is for, or ""."""
    texts = [note for note in notes(annotation) if isinstance(note, str)]
    return texts[-1] if texts else ""


def allowed(annotation: Any) -> tuple[str, ...]:
    """Return the words that a field takes, if it takes only a few."""
    kind = core_type(annotation)
    if get_origin(kind) is tuple:
        return allowed(get_args(kind)[0])
    if kind is bool:
        return ("yes", "no")
    return get_args(kind) if get_origin(kind) is Literal else ()


def is_typable(annotation: Any) -> bool:
    """Return whether a field can be typed as one word. A list of tables takes a file."""
    kind = core_type(annotation)
    if get_origin(kind) is tuple:
        return is_typable(get_args(kind)[0])
    return not attrs.has(kind)


def is_integer(text: str) -> bool:
    """Return whether the text is a whole number, with or without a sign."""
    return bool(_INTEGER.fullmatch(text.strip().replace("−", "-")))


@cache
def reader(annotation: Any, sheet: type | None = None, stored: bool = False) -> Reader:
    """Return the function that reads a value of the annotated type from plain data."""
    origin = get_origin(annotation)
    arguments = get_args(annotation)
    if isinstance(annotation, TypeVar):
        if sheet and issubclass(sheet, annotation.__bound__ or object):
            return reader(cast(Any, sheet), None, stored)
        return _anything
    if origin is Annotated:
        refinements = [note for note in arguments[1:] if callable(note)]
        if stored:
            refinements = [note for note in refinements if isinstance(note, Invariant)]
        return _refined(reader(arguments[0], sheet, stored), refinements)
    if origin in (Union, UnionType) and arguments[1] is NoneType:
        return _optional(reader(arguments[0], sheet, stored))
    if origin is Literal:
        return _one_of(arguments)
    if origin is tuple:
        return _several(reader(arguments[0], sheet, stored))
    if origin is Mapping:
        return _pairs(reader(arguments[0], None, stored), reader(arguments[1], sheet, stored))
    if attrs.has(origin or annotation):
        return _instance(origin or annotation, sheet, stored)
    if annotation is int:
        return _integer if stored else _limited_integer
    if annotation is str:
        return _text if stored else _trimmed_text
    return {bool: _truth, object: _anything}[annotation]


def _optional(present: Reader) -> Reader:
    def read_optional(raw: object) -> object:
        if isinstance(raw, str) and fold(raw) in ("", "none"):
            return None
        return present(raw)

    return read_optional


def _limited_integer(raw: object) -> int:
    number = _integer(raw)
    if abs(number) > limits.NUMBER:
        raise BadField(f"That is past the limit of {limits.NUMBER:,}.")
    return number


def _integer(raw: object) -> int:
    if isinstance(raw, str) and is_integer(raw):
        raw = int(raw.replace("−", "-"))
    elif isinstance(raw, float) and raw.is_integer():
        raw = int(raw)
    if type(raw) is not int:
        raise BadField(f"“{printable(str(raw))}” is not a whole number.")
    return raw


def _truth(raw: object) -> bool:
    word = fold(str(raw))
    if word not in _YES and word not in _NO:
        raise BadField(f"“{printable(word)}” is neither yes nor no.")
    return word in _YES


def _trimmed_text(raw: object) -> str:
    return _text(raw).strip()


def _text(raw: object) -> str:
    if type(raw) not in (str, int):
        raise BadField("This takes text.")
    return printable(str(raw))


def _anything(raw: object) -> object:
    return raw


def _refined(plain: Reader, refinements: list[Reader]) -> Reader:
    def read_refined(raw: object) -> object:
        value = plain(raw)
        for refine in refinements:
            value = refine(value)
        return value

    return read_refined if refinements else plain


def _one_of(words: tuple[str, ...]) -> Reader:
    by_key = {key(word).replace("_", ""): word for word in words}

    def read_word(raw: object) -> str:
        if raw in words:
            return str(raw)
        text = _trimmed_text(raw)
        word = by_key.get(key(text).replace("_", ""))
        if word:
            return word
        near = nearest(text, words)
        hint = f" Did you mean {near}?" if near else ""
        raise BadField(f"“{text}” is not allowed: it must be {listed(words)}.{hint}")

    return read_word


def _items(raw: object) -> list[Any]:
    if isinstance(raw, str):
        if fold(raw) == "none":
            return []
        return [part for part in raw.split(",") if part.strip()]
    return list(raw) if isinstance(raw, list | tuple) else [raw]


def _several(item: Reader) -> Reader:
    def read_items(raw: object) -> tuple[object, ...]:
        values = []
        for number, each in enumerate(_items(raw), 1):
            try:
                values.append(item(each))
            except BadField as bad:
                if isinstance(each, dict):
                    raise bad.within(str(number)) from None
                raise
        return tuple(values)

    return read_items


def _pairs(name: Reader, value: Reader) -> Reader:
    def read_pairs(raw: object) -> dict[object, object]:
        if not isinstance(raw, dict):
            pairs = [_trimmed_text(each).rpartition(":") for each in _items(raw)]
            if not all(left for left, _, _ in pairs):
                raise BadField("This takes pairs, such as fire:5.")
            raw = {left: right for left, _, right in pairs}
        values = {}
        for left, right in raw.items():
            try:
                values[name(left)] = value(right)
            except BadField as bad:
                if isinstance(right, dict | list):
                    raise bad.within(printable(left)) from None
                raise
        return values

    return read_pairs


@cache
def _defaults(kind: type) -> tuple[tuple[str, object], ...]:
    """Return each field's name with its default, which is `attrs.NOTHING` if it has none."""
    factory: Any = attrs.Factory
    defaults = []
    for field in attrs.fields(kind):
        default = field.default
        if isinstance(default, factory):
            default = default.factory()
        defaults.append((field.name, default))
    return tuple(defaults)


@cache
def _field_readers(kind: type, sheet: type | None, stored: bool) -> dict[str, Reader]:
    readers = {}
    for field in attrs.fields(kind):
        read_value = reader(field.type, sheet, stored)
        readers[field.name] = _unsplit(read_value) if UNSPLIT in notes(field.type) else read_value
    return readers


def _unsplit(read_list: Reader) -> Reader:
    return lambda raw: read_list([raw] if isinstance(raw, str) else raw)


@cache
def _open_field(kind: type) -> str:
    """Return the name of the field that takes a table's other keys, or "" if none does."""
    for field in attrs.fields(kind):
        if OTHER_KEYS in notes(field.type):
            return str(field.name)
    return ""


def _gathered(
    raw: dict[str, object], readers: Mapping[str, Reader], open_field: str
) -> dict[str, object]:
    """Return the table with the keys that are no fields gathered under the open field."""
    own = {name: value for name, value in raw.items() if _field_name(name, readers) in readers}
    others = {key(name): value for name, value in raw.items() if name not in own}
    return {open_field: others, **own}


def _field_name(written: str, readers: Mapping[str, Reader]) -> str:
    """Return the field that a key stands for. Python's own words have a `_` after them: `if_`."""
    if written in readers:
        return written
    name = key(written)
    return f"{name}_" if f"{name}_" in readers else name


def _read_fields(readers: Mapping[str, Reader], raw: Mapping[str, object]) -> dict[str, object]:
    values = {}
    for written, each in raw.items():
        name = _field_name(written, readers)
        if name not in readers:
            hint = advice(name, [each.removesuffix("_") for each in readers])
            raise BadField(f"There is no field called “{printable(written)}”.{hint}")
        if name in values:
            raise BadField("This is given twice.", (name,))
        try:
            values[name] = readers[name](each)
        except BadField as bad:
            raise bad.within(name.removesuffix("_")) from None
    return values


def _instance(kind: type, sheet: type | None, stored: bool) -> Reader:
    required = {name for name, default in _defaults(kind) if default is attrs.NOTHING}
    open_field = _open_field(kind)

    def read_instance(raw: object) -> object:
        if isinstance(raw, kind):
            return raw
        if not isinstance(raw, dict):
            raise BadField("This takes a table of fields.")
        # Looked up late, so that a class may hold others of its own kind.
        readers = _field_readers(kind, sheet, stored)
        if open_field:
            raw = _gathered(raw, readers, open_field)
        values = _read_fields(readers, raw)
        if not required <= values.keys():
            raise BadField(f"This lacks {listed(sorted(required - values.keys()), 'and')}.")
        return kind(**values)

    return read_instance
