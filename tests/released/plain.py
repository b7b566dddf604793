"""Turns Fracas's values into plain data, and compares them with such data.

It imports nothing of Fracas, so the released build and today's are read in the same way.
"""

from collections.abc import Mapping

import attrs


def plain(value):
    """Return the value as JSON would hold it, with every default spelt out."""
    if attrs.has(type(value)):
        return {name: plain(getattr(value, name)) for name in attrs.fields_dict(type(value))}
    if isinstance(value, Mapping):
        return {_key(key): plain(each) for key, each in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(plain(each) for each in value)
    if isinstance(value, tuple | list):
        return [plain(each) for each in value]
    return value


def differences(recorded, value, place=""):
    """Yield a line for each way in which the value is not what was recorded.

    A class may have gained a field if it stands at its default, and a combatant may have gained
    a pool. Nothing else may be added, and nothing may differ or be missing.
    """
    if isinstance(recorded, dict) and attrs.has(type(value)):
        yield from _in_fields(recorded, value, place)
    elif isinstance(recorded, dict) and isinstance(value, Mapping):
        yield from _in_mapping(recorded, value, place)
    elif isinstance(recorded, list) and isinstance(value, tuple | list):
        yield from _in_sequence(recorded, value, place)
    elif plain(value) != recorded:
        yield f"{place} was {recorded!r}, and is {plain(value)!r}"


def losses(recorded, value, place=""):
    """Yield a line for each part of recorded JSON that has changed or gone. Keys may be added."""
    if isinstance(recorded, dict) and isinstance(value, dict):
        for key, each in recorded.items():
            if key in value:
                yield from losses(each, value[key], f"{place}.{key}")
            else:
                yield f"{place}.{key} is missing"
    elif isinstance(recorded, list) and isinstance(value, list) and len(recorded) == len(value):
        for index, each in enumerate(recorded):
            yield from losses(each, value[index], f"{place}[{index}]")
    elif value != recorded:
        yield f"{place} was {recorded!r}, and is {value!r}"


def _key(key):
    if isinstance(key, tuple):
        return "|".join(map(str, key))
    return key


def _in_fields(recorded, value, place):
    for name, each in recorded.items():
        if hasattr(value, name):
            yield from differences(each, getattr(value, name), f"{place}.{name}")
        else:
            yield f"{place}.{name} is missing"
    for field in attrs.fields(type(value)):
        if field.name not in recorded and not is_at_default(value, field):
            yield f"{place}.{field.name} is new, and is not at its default"


def is_at_default(value, field):
    """Return whether that field of an attrs instance holds its default."""
    default = field.default
    if isinstance(default, attrs.Factory):
        default = default.factory(value) if default.takes_self else default.factory()
    return getattr(value, field.name) == default


def _in_mapping(recorded, value, place):
    held = {_key(key): each for key, each in value.items()}
    for key, each in recorded.items():
        if key in held:
            yield from differences(each, held[key], f"{place}.{key}")
        else:
            yield f"{place}.{key} is missing"
    if not place.endswith(".pools"):
        for key in held.keys() - recorded.keys():
            yield f"{place}.{key} is new"
    # The order of the combatants is the order of the roster.
    if place.endswith(".combatants") and list(held) != list(recorded):
        yield f"{place} was in the order {list(recorded)}, and is in the order {list(held)}"


def _in_sequence(recorded, value, place):
    if len(recorded) != len(value):
        yield f"{place} held {len(recorded)}, and holds {len(value)}"
        return
    for index, each in enumerate(recorded):
        yield from differences(each, value[index], f"{place}[{index}]")
