"""The roster: everyone by side and by group, as roomily as the pane allows."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import groupby

from rich.text import Text

from fracas.app.reports.snapshot import Snapshot
from fracas.app.reports.units import Unit, in_roster_order, units_by_member
from fracas.app.views import roster_rows
from fracas.app.views.gauges import figure
from fracas.app.views.text import as_said, fitted, side_style, widest
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.display import RosterRow
from fracas.rules.core.state import Id, State

# The cells that a unit takes in a folded row, and that the name at its start takes.
_BRIEF_CELL = 8
_FOLDED_NAME = 12
_ROOM_TO_ALIGN_ALL = 56


@frozen
class _Folded:
    """Several units on one row, after the name of their group or of their kind."""

    name: str
    units: tuple[Unit, ...]


# A heading, a unit with a row to itself, or several that share one.
_Row = Text | Unit | _Folded


def roster_height(snapshot: Snapshot) -> int:
    """Return how many rows the roster takes with nothing folded."""
    state = snapshot.state
    units = in_roster_order(state, units_by_member(snapshot.system, state))
    return max(1, len(_unfolded(state, units, units)))


def roster(
    snapshot: Snapshot,
    width: int,
    height: int | None = None,
    chosen: Id | None = None,
    changed: Collection[Id] = (),
) -> list[Text]:
    """Return the roster's lines, with the `chosen` picked out and a star on the `changed`.

    Short of room it leaves out the fallen, then folds groups to a row each, and then scrolls all
    but the heroes.
    """
    state = snapshot.state
    if not state.combatants:
        return [Text("Nobody is here yet.", "dim")]
    by_member = units_by_member(snapshot.system, state)
    leads = {who: by_member[who].lead.id for who in (chosen, *changed) if who in by_member}
    chosen = leads.get(chosen or "")
    changed = [leads[who] for who in changed if who in leads]
    in_focus = [who for who in (chosen, *changed, state.active) if who]
    rows = _layout(state, in_roster_order(state, by_member), width, height, in_focus)
    return _draw(snapshot, rows, width, chosen, changed)


def _layout(
    state: State, units: list[Unit], width: int, height: int | None, in_focus: list[Id]
) -> list[_Row]:
    """Return the roomiest rows that fit."""
    rows = _unfolded(state, units, units)
    if height is None or len(rows) <= height:
        return rows
    listed = [
        each
        for each in units
        if not each.is_gone or each.lead.sheet.hero or each.lead.id in in_focus
    ]
    rows = _unfolded(state, units, listed)
    if len(rows) <= height:
        return rows
    heroes: list[_Row] = [each for each in listed if each.lead.sheet.hero]
    others = [each for each in listed if not each.lead.sheet.hero]
    rest = _folded(others, width, height - len(heroes), in_focus) + _waves(state)
    gone = [each.lead.tag for each in units if each.is_gone and each.lead.id not in in_focus]
    if gone and len(heroes) + len(rest) < height:
        rest.append(Text(f"{len(gone)} out: {' '.join(gone)}", "dim"))
    if len(heroes) + 2 > height:
        return _window(heroes + rest, height, in_focus)
    return heroes + _window(rest, height - len(heroes), in_focus)


def _unfolded(state: State, units: list[Unit], listed: list[Unit]) -> list[_Row]:
    """Return a heading for each side and group, and a row for each listed unit."""
    listed_ids = {each.lead.id for each in listed}
    rows: list[_Row] = []
    for (side, group), run in groupby(units, lambda each: (each.lead.side, each.lead.group)):
        members = list(run)
        fallen = [each.lead.tag for each in members if each.lead.id not in listed_ids]
        note = f"  {len(fallen)} out: {' '.join(fallen)}" if fallen else ""
        rows.append(Text.assemble(_heading(group or side, side), (note, "dim")))
        rows += [each for each in members if each.lead.id in listed_ids]
    return rows + _waves(state)


def _heading(name: str, side: str) -> Text:
    return Text(name.upper(), f"bold {side_style(side)}")


def _waves(state: State) -> list[_Row]:
    waves = Counter(sorted((each.arrives, each.sheet.name) for each in state.waves))
    return [Text(f" round {at}: {name} ×{count}", "dim") for (at, name), count in waves.items()]


def _folded(units: list[Unit], width: int, height: int, in_focus: list[Id]) -> list[_Row]:
    """Return each group, and each kind that is in no group, folded unless there is room for it."""
    clusters: dict[tuple[str, str, str], list[Unit]] = {}
    for unit in units:
        lead = unit.lead
        kind = "" if lead.group else lead.sheet.name
        clusters.setdefault((lead.side, lead.group, kind), []).append(unit)
    rows = {key: list(_fold(members, width)) for key, members in clusters.items()}
    room = height - sum(map(len, rows.values()))

    def is_out_of_focus(key: tuple[str, str, str]) -> bool:
        return all(each.lead.id not in in_focus for each in clusters[key])

    for key in sorted(clusters, key=is_out_of_focus):
        side, group, _ = key
        whole: list[_Row] = [_heading(group, side)] if group else []
        whole += clusters[key]
        growth = len(whole) - len(rows[key])
        if growth <= max(room, 0):
            rows[key] = whole
            room -= growth
    return [row for each in rows.values() for row in each]


def _fold(units: list[Unit], width: int) -> Iterator[_Row]:
    lead = units[0].lead
    name = lead.group.upper() or as_said(lead.sheet.name, _FOLDED_NAME)
    abreast = max(1, (width - _FOLDED_NAME) // _BRIEF_CELL)
    for first in range(0, len(units), abreast):
        yield _Folded("" if first else name, tuple(units[first : first + abreast]))


def _units_in(row: _Row) -> tuple[Unit, ...]:
    if isinstance(row, _Folded):
        return row.units
    return (row,) if isinstance(row, Unit) else ()


def _window(rows: list[_Row], height: int, in_focus: list[Id]) -> list[_Row]:
    """Return the rows around the first who is in focus. The last, who acts, is among them too."""
    if len(rows) <= height:
        return rows
    places: dict[Id, int] = {}
    for number, row in enumerate(rows):
        for unit in _units_in(row):
            places[unit.lead.id] = number
    wanted = [places[who] for who in in_focus if who in places] or [0]
    room = max(1, height - 1)
    top = max(0, min(wanted[0] - room // 2, len(rows) - room))
    window = list(range(top, top + room))
    if wanted[-1] not in window and room > 1:
        window[0 if wanted[-1] < top else -1] = wanted[-1]
    unseen = Counter("↑" if at < top else "↓" for at in places.values() if at not in window)
    more = Text("  ".join(f"{way} {count} more" for way, count in unseen.items()), "dim")
    return [*(rows[at] for at in window), more]


def _columns(units: list[Unit], said: dict[Id, RosterRow], width: int) -> roster_rows.Columns:
    return roster_rows.Columns(
        tag=widest(each.lead.tag for each in units),
        name=widest(roster_rows.short_name(each, max(6, width // 4 + 5)) for each in units),
        bar=min(max(3, (width - 28) // 4), 14),
        figure=widest(figure(said[each.lead.id].gauges[0]) for each in units),
        width=width,
    )


def _draw(
    snapshot: Snapshot, rows: list[_Row], width: int, chosen: Id | None, changed: Collection[Id]
) -> list[Text]:
    state = snapshot.state
    said = {}
    for row in rows:
        for unit in _units_in(row):
            said[unit.lead.id] = snapshot.system.roster_row(state, unit.lead)
    whole = [row for row in rows if isinstance(row, Unit)]
    columns = _columns(whole, said, width)
    # Where every cell counts, long names and large pools among the foes do not crowd the heroes.
    heroes_columns = columns
    if width < _ROOM_TO_ALIGN_ALL:
        heroes_columns = _columns([each for each in whole if each.lead.sheet.hero], said, width)

    def marks(unit: Unit) -> dict[str, bool]:
        return {"is_chosen": unit.lead.id == chosen, "is_changed": unit.lead.id in changed}

    lines = []
    for row in rows:
        if isinstance(row, Unit):
            own = heroes_columns if row.lead.sheet.hero else columns
            lines.append(roster_rows.whole_row(state, row, said[row.lead.id], own, **marks(row)))
        elif isinstance(row, _Folded):
            style = f"bold {side_style(row.units[0].lead.side)}"
            line = Text.assemble((fitted(row.name, _FOLDED_NAME), style))
            for unit in row.units:
                cell = roster_rows.brief_cell(state, unit, said[unit.lead.id], **marks(unit))
                cell.pad_right(max(0, _BRIEF_CELL - cell.cell_len))
                line.append_text(cell)
            kinds = dict.fromkeys(as_said(each.lead.sheet.name, _FOLDED_NAME) for each in row.units)
            if row.units[0].lead.group and line.cell_len + _FOLDED_NAME <= width:
                line.append(" " + ", ".join(kinds), "dim")
            lines.append(line)
        else:
            lines.append(row)
    return lines
