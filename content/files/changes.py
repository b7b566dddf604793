"""Carrying a change over to the plain data of a file, so that the rest stays as the GM wrote it."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

from fracas.content.files.documents import tables
from fracas.rules.core import fields
from fracas.rules.core.basics.words import fold


def changed(written: Any, before: Any, after: Any) -> Any:
    """Return `written`, which Fracas reads as `before`, with only the changes that make `after`.

    >>> changed({"HP": "20", "Armor": 1}, {"hp": 20, "armor": 1}, {"hp": 20, "armor": 2})
    {'HP': '20', 'Armor': 2}
    """
    if before == after:
        return written
    if isinstance(written, dict) and isinstance(after, dict):
        return _changed_table(written, before if isinstance(before, dict) else {}, after)
    if isinstance(before, list) and isinstance(after, list):
        return _changed_list(written, before, after)
    return after


def matched(old: list[Any], new: list[Any]) -> Iterator[tuple[int | None, int | None]]:
    """Yield each item's place in the old list and in the new. None marks one added or removed."""
    matcher = SequenceMatcher(a=_identities(old, new), b=_identities(new, old), autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        yield from zip_longest(range(old_start, old_end), range(new_start, new_end))


def name_in(table: object) -> str:
    """Return a table's name in the form in which names are compared, or "" if it has none."""
    if not isinstance(table, dict):
        return ""
    return fold(str(_by_plain_key(table).get("name", "")))


def _changed_table(
    written: dict[str, Any], before: dict[str, Any], after: dict[str, Any]
) -> dict[str, Any]:
    was = _by_plain_key(before)
    wanted = _by_plain_key(after)
    table = {}
    present = set()
    for key, value in written.items():
        name = fields.key(key)
        if name in present:  # It is given twice, and the first is the one in use.
            table[key] = value
        elif name in wanted:
            table[key] = changed(value, was.get(name), wanted[name])
        elif name not in was:  # It spells out a default, or is a mistake for the GM to mend.
            table[key] = value
        present.add(name)
    for key, value in after.items():
        name = fields.key(key)
        if name not in present and value != was.get(name):
            table[key] = value
    return table


def _changed_list(written: Any, before: list[Any], after: list[Any]) -> Any:
    spelt = tables(written)
    if len(spelt) != len(before):
        return after
    items = []
    for old, new in matched(before, after):
        if new is None:
            continue
        if old is None:
            items.append(after[new])
        else:
            items.append(changed(spelt[old], before[old], after[new]))
    if isinstance(written, dict) and len(items) == 1:
        return items[0]
    return items


def _identities(items: list[Any], others: list[Any]) -> list[str]:
    """Return what each item is known by: its whole self if the others have it, else its name."""
    unchanged = set(map(repr, others))
    identities = []
    for item in items:
        if repr(item) in unchanged:
            identities.append(repr(item))
        else:
            identities.append(name_in(item) or fold(str(item)))
    return identities


def _by_plain_key(table: dict[str, Any]) -> dict[str, Any]:
    return {fields.key(key): value for key, value in table.items()}
