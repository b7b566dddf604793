"""Tracing a fight's map back into a plan, so that the fight's own commands can draw it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from attrs import evolve

from fracas.content.drawings import (
    FOE_SIGNS,
    PARTY_SIGN,
    Drawing,
    in_reading_order,
    terrain_commands,
)
from fracas.content.encounters import Plan
from fracas.content.files.changes import name_in
from fracas.content.files.documents import tables
from fracas.content.plans import foe_tables, paints, without_map
from fracas.rules.core import fields
from fracas.rules.core.geometry.board import SIGNS, Board
from fracas.rules.core.geometry.cells import Cell, cell_name, cell_named
from fracas.rules.core.state import Id, State
from fracas.rules.core.state.features import Countdown, Zone


def for_drawing(plan: Plan, *, with_waves: bool) -> Plan:
    """Return the plan with only what is drawn. `with_waves` brings them on, to be placed."""
    foes = foe_tables(plan)
    for foe in foes:
        foe.pop("captain", None)
        if with_waves:
            foe.pop("round", None)
    setup = [line for line in tables(plan.setup or []) if paints(line)]
    return evolve(plan, foes=foes, setup=setup, notes=(), objective="")


def traced(plan: Plan, before: State, after: State, added: list[list[Id]]) -> Plan:
    """Return the plan with what a command changed in the fight that `for_drawing` gave.

    `added` holds the ids of each entry of `foes`.
    """
    plan = evolve(
        plan,
        zones=_revised(plan.zones, before.zones, after.zones, lambda it: _zone_table(after, it)),
        countdowns=_revised(plan.countdowns, before.countdowns, after.countdowns, _countdown_table),
    )
    setup = [line for line in tables(plan.setup or []) if not paints(line)]
    foes = foe_tables(plan)
    board = after.board
    if board is None:
        return without_map(plan)

    drawn = Drawing.read(plan.map).cells if plan.map else {}
    starts = {}
    for sign in (PARTY_SIGN, *FOE_SIGNS):
        starts[sign] = [cell for cell in drawn.get(sign, []) if board.is_open([cell])]
    heroes = [who for who in after.combatants if not any(who in ids for ids in added)]
    if _has_moved(heroes, before, after):
        cells = _cells(heroes, after)
        starts[PARTY_SIGN] = cells
        hero_cells = {after[who].name: after[who].cell for who in heroes if after[who].cell}
        is_implied = len(cells) == len(heroes) and cells == in_reading_order(cells)
        plan = evolve(plan, hero_cells=() if is_implied else hero_cells)
    for number, (foe, ids) in enumerate(zip(foes, added, strict=True), 1):
        if _has_moved(ids, before, after):
            _start_foes(foe, str(number), _cells(ids, after), starts)

    drawing = Drawing(board.width, board.height, _terrain_signs(board) | starts)
    setup = [*_undrawn_terrain(board, drawing), *setup]
    return evolve(plan, map=drawing.text(), hex=board.hex, foes=foes, setup=setup)


def _has_moved(ids: list[Id], before: State, after: State) -> bool:
    return any(before[who].cell != after[who].cell for who in ids)


def _cells(ids: list[Id], state: State) -> list[Cell]:
    names = [state[who].cell for who in ids]
    return [cell_named(name) for name in names if name]


def _start_foes(
    foe: dict[str, Any], sign: str, cells: list[Cell], starts: dict[str, list[Cell]]
) -> None:
    """Have an entry start on those cells: by its digit where that says it all, or else by `at`."""
    foe.pop("at", None)
    has_a_digit = starts.pop(sign, None) is not None
    taken = {cell for others in starts.values() for cell in others}
    is_plain = cells == in_reading_order(set(cells)) and taken.isdisjoint(cells)
    if has_a_digit and is_plain:
        starts[sign] = cells
    elif cells:
        foe["at"] = [cell_name(cell) for cell in cells]


def _terrain_signs(board: Board) -> dict[str, list[Cell]]:
    return {sign: list(board.of(kind)) for kind, sign in SIGNS.items()}


def _undrawn_terrain(board: Board, drawing: Drawing) -> Iterator[str]:
    """Yield commands for what one sign in a cell cannot say: terrain beneath it, and heights."""
    shown = Drawing.read(drawing.text()).cells
    for kind, sign in SIGNS.items():
        drawn = set(shown.get(sign, []))
        by_level = defaultdict(list)
        for cell in board.of(kind):
            level = board.levels[cell] if kind == "high" else 1
            if cell not in drawn or level > 1:
                by_level[level].append(cell)
        for level, cells in sorted(by_level.items()):
            yield from terrain_commands(kind, cells, level)


def _revised(
    written: object,
    before: Mapping[str, Any],
    after: Mapping[str, Any],
    as_table: Callable[[Any], dict[str, Any]],
) -> object:
    """Return the entries of `zones` or `countdowns`. Those that did not change stay as written."""
    if before == after:
        return written
    entries = {name_in(entry): entry for entry in tables(written or [])}
    for name in before.keys() - after.keys():
        entries.pop(name, None)
    for name, place in after.items():
        if place != before.get(name):
            entries[name] = as_table(place)
    return list(entries.values())


def _zone_table(state: State, zone: Zone) -> dict[str, Any]:
    table: dict[str, Any] = {
        "name": zone.name,
        "cells": ",".join(zone.cells),
        "holds": [state[who].name for who in zone.holds],
        "rounds": state.rounds_before(zone.ends_at) if zone.ends_at else 0,
        "spreads": zone.spreads,
        "secret": zone.secret,
    }
    if zone.around:
        table["around"] = state[zone.around].name
        table["within"] = zone.within
    if zone.source:
        table["source"] = state[zone.source].name
    rules = [fields.write(evolve(each, name="")) for each in zone.rules]
    if len(rules) == 1:
        table |= rules.pop()
    table["rules"] = rules
    table["modifiers"] = [fields.write(evolve(each, name="")) for each in zone.modifiers]
    return {key: value for key, value in table.items() if value}


def _countdown_table(countdown: Countdown) -> dict[str, Any]:
    table = {
        "name": countdown.name,
        "rounds": countdown.strikes_at - 1,
        "text": countdown.text,
        "do": "; ".join(countdown.do),
        "secret": countdown.secret,
    }
    return {key: value for key, value in table.items() if value}
