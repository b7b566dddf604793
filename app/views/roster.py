"""The roster: everyone by side, with health and conditions at a glance."""

from collections import Counter
from collections.abc import Collection
from itertools import groupby
from math import ceil

from attrs import evolve
from rich.text import Text

from fracas.app.reports.snapshot import Snapshot
from fracas.app.views.text import fitted, side_style, widest
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.display import Gauge
from fracas.rules.core.state import GONE, Combatant, Id, State

_MOST_PIPS = 8


@frozen
class _Columns:
    tag: int
    name: int
    bar: int
    figure: int
    width: int


# A heading, or the one or two combatants that share a row.
_Row = Text | tuple[Id, ...]


def roster(
    snapshot: Snapshot,
    width: int,
    height: int | None = None,
    chosen: Id | None = None,
    changed: Collection[Id] = (),
) -> list[Text]:
    """Short of room it folds away the fallen, then sets the rank and file two to a row, and then scrolls."""
    state = snapshot.state
    if not state.combatants:
        return [Text("Nobody is here yet.", "dim")]
    keep = {chosen, state.active, *changed}
    for fold, abreast in ((False, 1), (True, 1), (True, 2)):
        rows = _rows(state, keep, fold=fold, abreast=abreast)
        if height is None or len(rows) <= height:
            break
    else:
        # The first heading goes without saying.
        rows = _window(rows[1:], height or 1, chosen or next(iter(changed), None), state.active)
    shown = [state[who] for row in rows if isinstance(row, tuple) for who in row]
    gauges = {each.id: snapshot.system.gauges(state, each) for each in shown}
    full = _Columns(
        tag=widest(each.tag for each in shown),
        name=min(widest(each.name for each in shown), max(6, width // 4 + 1)),
        bar=min(max(3, (width - 24) // 4), 16),
        figure=widest(_figure(each[0]) for each in gauges.values()),
        width=width,
    )
    half = evolve(full, name=min(full.name, max(4, width // 5)), bar=0, figure=0, width=width // 2)

    def cell(who: Id) -> Text:
        columns = full if abreast == 1 or state[who].sheet.hero else half
        text = _cell(state, state[who], gauges[who], columns, who == chosen, who in changed)
        text.truncate(columns.width, overflow="ellipsis", pad=True)
        return text

    return [Text().join(map(cell, row)) if isinstance(row, tuple) else row for row in rows]


def _rows(state: State, keep: Collection[Id | None], *, fold: bool, abreast: int) -> list[_Row]:
    rows: list[_Row] = []
    for side in state.sides:
        members = state.side(side)
        folded = {
            each.id: each.tag
            for each in members
            if fold and each.status in GONE and each.id not in keep
        }
        fallen = f"  {len(folded)} fallen: {' '.join(folded.values())}" if folded else ""
        rows.append(Text.assemble((side.upper(), f"bold {side_style(side)}"), (fallen, "dim")))
        for is_hero, run in groupby(
            (each for each in members if each.id not in folded), lambda each: each.sheet.hero
        ):
            ids, size = tuple(each.id for each in run), 1 if is_hero else abreast
            rows += [ids[at : at + size] for at in range(0, len(ids), size)]
    waves = Counter(sorted((each.arrives, each.sheet.name) for each in state.waves))
    rows += [
        Text(f" round {number}: {name} ×{count}", "dim") for (number, name), count in waves.items()
    ]
    return rows


def _window(rows: list[_Row], height: int, chosen: Id | None, active: Id | None) -> list[_Row]:
    """The rows around whoever is chosen. Whoever acts is always among them."""
    if len(rows) <= height:
        return rows
    places = {who: at for at, row in enumerate(rows) if isinstance(row, tuple) for who in row}
    acting = places.get(active or "")
    focus, room = places.get(chosen or "", acting or 0), max(1, height - 1)
    top = max(0, min(focus - room // 2, len(rows) - room))
    window = list(range(top, top + room))
    if acting is not None and acting not in window:
        window[0 if acting < top else -1] = acting
    unseen = Counter("↑" if at < focus else "↓" for at in places.values() if at not in window)
    return [
        *(rows[at] for at in window),
        Text("  ".join(f"{way} {count} more" for way, count in unseen.items()), "dim"),
    ]


def _cell(
    state: State,
    combatant: Combatant,
    gauges: list[Gauge],
    columns: _Columns,
    chosen: bool,
    changed: bool,
) -> Text:
    gone, active = combatant.status in GONE, combatant.id == state.active
    mark = "▶" if active else "✓" if combatant.id in state.acted and not gone else " "
    row = Text.assemble(
        (mark, "bold" if active else "dim"),
        (combatant.tag.ljust(columns.tag), f"bold {side_style(combatant.side)}"),
        ("*" if changed else " ", "bold yellow"),
        (
            fitted(combatant.name, columns.name),
            "reverse" if chosen else "bold" if active else "dim" if gone else "",
        ),
    )
    main, *others = gauges
    if not gone and columns.bar:
        row.append_text(
            Text.assemble(" ", bar(main, columns.bar), " ", _figure(main).rjust(columns.figure))
        )
        row.append("".join(f" {_small(gauge)}" for gauge in others))
    elif not gone:
        row.append(f" {_figure(main)}", _health_style(main))
    words = [*([] if combatant.up else [combatant.status]), *["hidden"] * combatant.hidden]
    words += [
        f"{each.name} {each.value}" if each.value else each.name for each in combatant.effects
    ]
    words += [f"“{combatant.alias}”"] * bool(combatant.alias)
    if words:
        style = "dim" if gone else "yellow" if combatant.up else "bold red"
        row.append(
            f" {_squeezed(list(dict.fromkeys(words)), columns.width - row.cell_len - 1)}", style
        )
    return row


def _health_style(gauge: Gauge) -> str:
    return (
        "green" if gauge.now * 2 > gauge.max else "yellow" if gauge.now * 4 > gauge.max else "red"
    )


def bar(gauge: Gauge, width: int) -> Text:
    """Only the full are drawn full, and only the empty are drawn empty."""
    share = max(0, gauge.now) / max(gauge.max, 1)
    filled = width if share >= 1 else min(ceil(share * width), width - 1)
    cells = ["█"] * filled + ["░"] * (width - filled)
    for level in gauge.notches:
        if level < gauge.now:
            cells[min(width - 1, level * width // max(gauge.max, 1))] = "▌"
    return Text("".join(cells), _health_style(gauge))


def _figure(gauge: Gauge) -> str:
    return f"{gauge.now}/{gauge.max}"


def _small(gauge: Gauge) -> str:
    if gauge.shape == "pips" and gauge.max <= _MOST_PIPS:
        return "◆" * gauge.now + "◇" * (gauge.max - gauge.now)
    return f"◆{_figure(gauge)}" if gauge.shape == "pips" else gauge.label


def _squeezed(words: list[str], room: int) -> str:
    """As many of the words as there is room for, shortened if need be."""
    for count in range(len(words), 0, -1):
        rest = "…" * (count < len(words))
        for length in (None, 5, 3):
            text = (
                " ".join(word[0].upper() + word[1:length].rstrip() for word in words[:count]) + rest
            )
            if widest([text]) <= room:
                return text
    return "…"
