"""From a text to checked stat blocks. Whatever the game refuses is kept as words, and named."""

from collections.abc import Iterator, Mapping
from typing import Any

from fracas.content.importers.fifth.blocks import Block, stat_blocks
from fracas.content.importers.fifth.features import parts_of
from fracas.content.importers.fifth.head import Head, read_head
from fracas.content.importers.fifth.markup import plain_lines
from fracas.content.importers.fifth.reading import Reading, read_features
from fracas.content.importers.fifth.words import KINDS
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.language.lookups import StatBlocks
from fracas.rules.core.state.features import Trigger
from fracas.rules.core.system import System
from fracas.rules.core.triggers.checking import check_stat_block
from fracas.rules.games.sheets import Sheet, Trait

_NO_NAME = "Unnamed Creature"


def sheets_in(text: str, system: System) -> Iterator[tuple[Sheet, list[str]]]:
    """Yield each stat block in a text, with the parts of it that could not be read."""
    for block in stat_blocks(plain_lines(text)):
        yield _sheet(block, system)


def _sheet(block: Block, system: System) -> tuple[Sheet, list[str]]:
    parts = parts_of(block.lines)
    head = read_head(block.sort, "\n".join(parts.head))
    name = block.name or _NO_NAME
    reading = read_features(name, parts)
    unread = [*head.unread, *reading.unread]
    if not block.name:
        unread.insert(0, "its name")
    table = _table(head, reading)
    blank = system.sheet(name=name)
    try:
        sheet = _checked(system, blank, table)
    except Refused:
        sheet = _piece_by_piece(system, blank, table, unread)
    if unread:
        note = Trait(name="Not read", text="; ".join(unread))
        sheet = system.revise(sheet, {"details": _written([*sheet.details, note])})
    return sheet, unread


def _table(head: Head, reading: Reading) -> dict[str, Any]:
    """Return the stat block's fields, as a file would have them."""
    rules = list(reading.rules)
    for trait, named in head.qualified:
        kinds = "|".join(word for word in named if word in KINDS)
        if kinds:
            rules.append(Trigger(name=trait.name, on="takes damage", if_=(kinds,), text=trait.text))
        for condition in (word for word in named if word not in KINDS):
            rules.append(Trigger(name=trait.name, on=f"gains {condition}", text=trait.text))
    return {
        **head.fields,
        "details": _written(head.details),
        "traits": _written([*(trait for trait, _ in head.qualified), *reading.traits]),
        "abilities": _written(reading.abilities),
        "rules": _written([each for each in rules if isinstance(each, Trigger)]),
        "modifiers": _written([each for each in rules if not isinstance(each, Trigger)]),
        "legendary": reading.legendary,
        "legendary_resistance": reading.legendary_resistance,
    }


def _written(values: list[Any]) -> list[dict[str, Any]]:
    return [fields.write(each) for each in values]


def _checked(system: System, sheet: Sheet, table: Mapping[str, object]) -> Sheet:
    revised: Sheet = system.revise(sheet, table)
    check_stat_block(system, revised, StatBlocks())
    return revised


def _piece_by_piece(
    system: System, sheet: Sheet, table: dict[str, Any], unread: list[str]
) -> Sheet:
    """Return the stat block with each field and feature that the game takes, and note the rest."""
    for field, value in table.items():
        if field == "abilities":
            sheet = _with_actions(system, sheet, value, unread)
            continue
        is_one_by_one = field in ("rules", "modifiers")
        for piece in value if is_one_by_one else [value]:
            given = [*_written(getattr(sheet, field)), piece] if is_one_by_one else piece
            try:
                sheet = _checked(system, sheet, {field: given})
            except Refused as refusal:
                unread.append(f"{piece['name'] if is_one_by_one else field} ({refusal})")
    return sheet


def _with_actions(
    system: System, sheet: Sheet, actions: list[dict[str, Any]], unread: list[str]
) -> Sheet:
    """Return the stat block with its actions. One that the game refuses keeps only its words."""
    kept = ("name", "usage", "text", "recharge", "uses", "cost")
    bare = [{key: each[key] for key in kept if key in each} for each in actions]
    taken = []
    for place, action in enumerate(actions):
        names = "|".join(action.get("makes", ())).split("|")
        parts = [each for each in bare if each["name"] in names]
        try:
            system.revise(sheet, {"abilities": [action, *parts]})
            taken.append(action)
        except Refused as refusal:
            unread.append(f"{action['name']} ({refusal})")
            taken.append(bare[place])
    revised: Sheet = system.revise(sheet, {"abilities": taken})
    return revised
