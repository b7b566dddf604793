"""Typed fields, read from what people write.

`hp=14` on the command line, `HP = " 14"` in a stat block and `hp = 14` in a save all end in the same attrs
field, so they share one reader, which the field's annotation drives.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

import attrs

from fracas.rules.core import limits
from fracas.rules.core.errors import BadField
from fracas.rules.core.frozen import frozen
from fracas.rules.core.words import advice, fold, listed, nearest, printable

T = TypeVar("T")
Reader = Callable[[Any], Any]

_INTEGER = re.compile(r"[+-]?\d{1,12}")
_TRUTHS = dict.fromkeys(("yes", "true", "on", "1"), True) | dict.fromkeys(("no", "false", "off", "0"), False)


@frozen
class Between:
    low: int
    high: int

    def __call__(self, number: int) -> int:
        if not self.low <= number <= self.high:
            raise BadField(f"{number} is not allowed: it must be from {self.low} to {self.high}.")
        return number


def _name(text: str) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise BadField(f"A name has 1 to {limits.NAME_LENGTH} characters.")
    return name


# A callable in an annotation refines the value that was read; a string says what the field is for.
Name = Annotated[str, _name]
Word = Annotated[str, fold]
Amount = Annotated[int, Between(0, limits.NUMBER)]
Positive = Annotated[int, Between(1, limits.NUMBER)]
Small = Annotated[int, Between(0, 99)]
Shift = Annotated[int, Between(-99, 99)]


def read(kind: type[T], raw: object, *, sheet: type | None = None) -> T:
    """Builds `kind` from plain data, or raises BadField. `sheet` stands in for a type variable that it fits."""
    value: T = reader(cast(Any, kind), sheet)(raw)
    return value


def revise(value: T, raw: Mapping[str, object]) -> T:
    """A copy of an attrs instance with some fields read anew."""
    kind: Any = type(value)
    return attrs.evolve(value, **_read_fields(_field_readers(kind, None), raw))  # type: ignore[misc]


def write(value: Any, *, defaults: bool = False) -> Any:
    """The plain data that `read` takes back. A field at its default is left out, unless `defaults`."""
    if isinstance(value, str | int):
        return value
    if isinstance(value, tuple | list):
        return [write(each) for each in value]
    if isinstance(value, Mapping):
        return {key: write(each) for key, each in value.items()}
    return {
        name: "none" if held is None else write(held)
        for name, default in _defaults(value.__class__)
        if (held := getattr(value, name)) != default or defaults
    }


def annotations(kind: type) -> dict[str, Any]:
    return {field.name: field.type for field in attrs.fields(kind)}


def key(text: str) -> str:
    """A field's name, however it was spelt: `Free Strike`, `free-strike` and `free_strike` are one."""
    return fold(text).replace(" ", "_").replace("-", "_")


def core_type(annotation: Any) -> Any:
    """The annotation without its notes and without `| None`."""
    if get_origin(annotation) in (Annotated, Union, UnionType):
        return core_type(get_args(annotation)[0])
    return annotation


def notes(annotation: Any) -> tuple[Any, ...]:
    """Everything that `Annotated` adds to a type, or to the items of a tuple."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return (*notes(arguments[0]), *arguments[1:])
    return notes(arguments[0]) if origin in (Union, UnionType, tuple) else ()


def about(annotation: Any) -> str:
    return next((note for note in reversed(notes(annotation)) if isinstance(note, str)), "")


def allowed(annotation: Any) -> tuple[str, ...]:
    """The words that a field takes, if it takes only a few."""
    kind = core_type(annotation)
    if get_origin(kind) is tuple:
        return allowed(get_args(kind)[0])
    if kind is bool:
        return ("yes", "no")
    return get_args(kind) if get_origin(kind) is Literal else ()


def is_typable(annotation: Any) -> bool:
    """Whether a word can hold it. A list of tables takes a file."""
    kind = core_type(annotation)
    return is_typable(get_args(kind)[0]) if get_origin(kind) is tuple else not attrs.has(kind)


def is_integer(text: str) -> bool:
    return bool(_INTEGER.fullmatch(text.strip().replace("−", "-")))


@cache
def reader(annotation: Any, sheet: type | None = None) -> Reader:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if isinstance(annotation, TypeVar):
        fits = sheet and issubclass(sheet, annotation.__bound__ or object)
        return reader(cast(Any, sheet if fits else object))
    if origin is Annotated:
        return _refined(reader(arguments[0], sheet), [note for note in arguments[1:] if callable(note)])
    if origin in (Union, UnionType) and arguments[1] is NoneType:
        present = reader(arguments[0], sheet)
        return lambda raw: None if isinstance(raw, str) and fold(raw) in ("", "none") else present(raw)
    if origin is Literal:
        return _one_of(arguments)
    if origin is tuple:
        return _several(reader(arguments[0], sheet))
    if origin is Mapping:
        return _pairs(reader(arguments[0]), reader(arguments[1], sheet))
    if attrs.has(origin or annotation):
        return _instance(origin or annotation, sheet)
    return {int: _integer, bool: _truth, str: _text, object: lambda raw: raw}[annotation]


def _integer(raw: object) -> int:
    if isinstance(raw, str) and is_integer(raw):
        raw = int(raw.replace("−", "-"))
    elif isinstance(raw, float) and raw.is_integer():
        raw = int(raw)
    if type(raw) is not int:
        raise BadField(f"“{printable(str(raw))}” is not a whole number.")
    if abs(raw) > limits.NUMBER:
        raise BadField(f"That is past the limit of {limits.NUMBER:,}.")
    return raw


def _truth(raw: object) -> bool:
    if (word := fold(str(raw))) not in _TRUTHS:
        raise BadField(f"“{printable(word)}” is neither yes nor no.")
    return _TRUTHS[word]


def _text(raw: object) -> str:
    if type(raw) not in (str, int):
        raise BadField("This takes text.")
    return printable(str(raw)).strip()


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
        text = _text(raw)
        if word := by_key.get(key(text).replace("_", "")):
            return word
        near = nearest(text, words)
        hint = f" Did you mean {near}?" if near else ""
        raise BadField(f"“{text}” is not allowed: it must be {listed(words)}.{hint}")

    return read_word


def _items(raw: object) -> list[Any]:
    if isinstance(raw, str):
        return [] if fold(raw) == "none" else [part for part in raw.split(",") if part.strip()]
    return list(raw) if isinstance(raw, list | tuple) else [raw]


def _several(item: Reader) -> Reader:
    def read_items(raw: object) -> tuple[object, ...]:
        values = []
        for number, each in enumerate(_items(raw), 1):
            try:
                values.append(item(each))
            except BadField as bad:
                raise bad.within(str(number)) if isinstance(each, dict) else bad from None
        return tuple(values)

    return read_items


def _pairs(name: Reader, value: Reader) -> Reader:
    def read_pairs(raw: object) -> dict[object, object]:
        if not isinstance(raw, dict):
            pairs = [_text(each).rpartition(":") for each in _items(raw)]
            if not all(left for left, _, _ in pairs):
                raise BadField("This takes pairs, such as fire:5.")
            raw = {left: right for left, _, right in pairs}
        return {name(left): value(right) for left, right in raw.items()}

    return read_pairs


@cache
def _defaults(kind: type) -> tuple[tuple[str, object], ...]:
    factory: Any = attrs.Factory
    return tuple(
        (field.name, field.default.factory() if isinstance(field.default, factory) else field.default)
        for field in attrs.fields(kind)
    )


@cache
def _field_readers(kind: type, sheet: type | None) -> dict[str, Reader]:
    return {field.name: reader(field.type, sheet) for field in attrs.fields(kind)}


def _read_fields(readers: Mapping[str, Reader], raw: Mapping[str, object]) -> dict[str, object]:
    values = {}
    for written, each in raw.items():
        name = written if written in readers else key(written)
        if name not in readers:
            raise BadField(f"There is no field called “{printable(written)}”.{advice(name, readers)}")
        if name in values:
            raise BadField("This is given twice.", (name,))
        try:
            values[name] = readers[name](each)
        except BadField as bad:
            raise bad.within(name) from None
    return values


def _instance(kind: type, sheet: type | None) -> Reader:
    required = {name for name, default in _defaults(kind) if default is attrs.NOTHING}

    def read_instance(raw: object) -> object:
        if isinstance(raw, kind):
            return raw
        if not isinstance(raw, dict):
            raise BadField("This takes a table of fields.")
        # Looked up late, so that a class may hold others of its own kind.
        values = _read_fields(_field_readers(kind, sheet), raw)
        if not required <= values.keys():
            raise BadField(f"This lacks {listed(sorted(required - values.keys()), 'and')}.")
        return kind(**values)

    return read_instance
