"""Writing an encounter down, as the short file that a person would have written."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import tomli_w
from attrs import asdict, evolve

from fracas.content.drawings import FOE_SIGNS
from fracas.content.encounters import Encounter, Plan
from fracas.content.files.changes import changed
from fracas.content.files.documents import ContentError, tables, with_plain_keys
from fracas.content.files.writing import create_text, revise_document
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused


def plain_table(written: object) -> dict[str, Any]:
    """Return a table with its keys in plain form. Anything else gives an empty one."""
    if not isinstance(written, dict):
        return {}
    return {fields.key(key): value for key, value in written.items()}


def foe_tables(plan: Plan) -> list[dict[str, Any]]:
    """Return the plan's foes, each as a table with plain keys, however it was written."""
    foes = []
    for foe in tables(plan.foes or []):
        if isinstance(foe, dict):
            foes.append(plain_table(foe))
        else:
            foes.append({"name": foe})
    return foes


def without_foe(plan: Plan, at: int) -> Plan:
    """Return the plan without an entry of `foes`, and with the later ones renumbered on the map."""
    foes = foe_tables(plan)
    del foes[at]
    removed = at + 1
    signs = {}
    for number in range(removed, 10):
        signs[ord(str(number))] = "." if number == removed else str(number - 1)
    return evolve(plan, foes=foes, map=plan.map.translate(signs))


def without_spare_starts(plan: Plan, at: int, count: int) -> Plan:
    """Return the plan with at most `count` starting cells for an entry of `foes`."""
    foes = foe_tables(plan)
    cells = foes[at].get("at")
    if isinstance(cells, list):
        foes[at]["at"] = cells[:count]
    drawing = plan.map
    if at < len(FOE_SIGNS):
        sign = FOE_SIGNS[at]
        *before, rest = drawing.split(sign, count)
        drawing = sign.join([*before, rest.replace(sign, ".")])
    return evolve(plan, foes=foes, map=drawing)


def paints(line: object) -> bool:
    """Return whether a line of `setup` paints terrain."""
    return str(line).casefold().split()[:1] == ["terrain"]


def without_map(plan: Plan) -> Plan:
    """Return the plan with no map, and with nobody and no zone given any cells."""
    foes = [_without(foe, "at") for foe in foe_tables(plan)]
    zones = [_without(zone, "cells") for zone in tables(plan.zones or [])]
    setup = [line for line in tables(plan.setup or []) if not paints(line)]
    return evolve(plan, map="", hex=False, hero_cells=(), foes=foes, zones=zones, setup=setup)


def _without(table: object, field: str) -> object:
    if not isinstance(table, dict):
        return table
    return {key: value for key, value in table.items() if fields.key(key) != field}


def plan_text(system: str, plan: Plan) -> str:
    """Return the text of a file that holds the plan."""
    return tomli_w.dumps(_document(system, plan), multiline_strings=True, indent=2)


def save(plan: Plan, original: Encounter, spare: Iterable[Path]) -> Encounter:
    """Change the original if it is the GM's own, or else write to the first free spare path."""
    path = original.path
    if _may_replace(original):
        revise_document(path, partial(_with_plan, original, plan))
    else:
        path = create(original.system, plan, spare)
    return Encounter.at(path) or original


def create(system: str, plan: Plan, spare: Iterable[Path]) -> Path:
    """Write the plan to the first of the paths that is free, and return it. Raises ContentError."""
    text = plan_text(system, plan)
    path = Path()
    for path in spare:
        if create_text(path, text):
            return path
    raise ContentError(path, "There is already a file of that name.")


def _document(system: str, plan: Plan) -> dict[str, Any]:
    drawing = plan.map.strip()
    document = {
        "system": system,
        **asdict(plan),
        "foes": foe_tables(plan),
        "map": f"{drawing}\n" if drawing else "",
    }
    return {key: _as_read(value) for key, value in document.items() if value}


def _as_read(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value


def _with_plan(original: Encounter, plan: Plan, written: dict[str, Any]) -> dict[str, Any]:
    """Return the data of the original's file, changed so that it holds the plan."""
    wanted = _document(original.system, plan)
    document: dict[str, Any] = changed(written, _document(original.system, original.plan), wanted)
    with suppress(Refused, ValueError):
        held = with_plain_keys(document)
        held.pop("system", None)
        if _document(original.system, fields.read(Plan, held)) == wanted:
            return document
    return wanted


def _may_replace(original: Encounter) -> bool:
    """Return whether the file is the GM's own, writable, and unchanged since it was read."""
    if original.is_sample or not os.access(original.path, os.W_OK):
        return False
    try:
        return Encounter.at(original.path) == original
    except ContentError:
        return False
