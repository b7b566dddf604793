"""The roster: everyone by side, with health and conditions at a glance."""

from collections import Counter
from collections.abc import Collection
from itertools import groupby

from attrs import evolve
from rich.text import Text

from fracas.app.reports.snapshot import Snapshot
from fracas.app.views.gauges import bar, compact, figure, health_style
from fracas.app.views.text import fitted, side_style, widest
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.display import Gauge
from fracas.rules.core.log.wording import effect_title, lasting
from fracas.rules.core.state import GONE, Combatant, Effect, Id, State


@frozen
class _Columns:
    """The width of each part of a combatant's cell, and of the whole."""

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
    """Return the roster's lines, with the `chosen` picked out and a star on the `changed`.

    Short of room it folds away the fallen, then sets the rank and file two to a row, and then
    scrolls.
    """
    state = snapshot.state
    if not state.combatants:
        return [Text("Nobody is here yet.", "dim")]
    rows, abreast = _layout(state, height, chosen, changed)
    shown = [state[who] for who in _places(rows)]
    gauges = {each.id: snapshot.system.gauges(state, each) for each in shown}
    full = _Columns(
        tag=widest(each.tag for each in shown),
        name=min(widest(each.name for each in shown), max(6, width // 4 + 1)),
        bar=min(max(3, (width - 24) // 4), 16),
        figure=widest(figure(each[0]) for each in gauges.values()),
        width=width,
    )
    half = evolve(full, name=min(full.name, max(4, width // 5)), bar=0, figure=0, width=width // 2)

    def cell(who: Id) -> Text:
        combatant = state[who]
        columns = full if abreast == 1 or combatant.sheet.hero else half
        text = _label(state, combatant, columns, is_chosen=who == chosen, is_changed=who in changed)
        if combatant.status not in GONE:
            _append_gauges(text, gauges[who], columns)
        _append_states(text, state, combatant, columns)
        text.truncate(columns.width, overflow="ellipsis", pad=True)
        return text

    return [Text().join(map(cell, row)) if isinstance(row, tuple) else row for row in rows]


def _layout(
    state: State, height: int | None, chosen: Id | None, changed: Collection[Id]
) -> tuple[list[_Row], int]:
    """Return the roomiest rows that fit, and how many of the rank and file share one."""
    keep = {chosen, state.active, *changed}
    for fold, abreast in ((False, 1), (True, 1), (True, 2)):
        rows = _rows(state, keep, fold=fold, abreast=abreast)
        if height is None or len(rows) <= height:
            return rows, abreast
    focus = chosen
    if not focus and changed:
        focus, *_ = changed
    # The first heading goes without saying.
    return _window(rows[1:], height or 1, focus, state.active), abreast


def _places(rows: list[_Row]) -> dict[Id, int]:
    """Return the number of the row in which each combatant stands."""
    places: dict[Id, int] = {}
    for number, row in enumerate(rows):
        if isinstance(row, tuple):
            places |= dict.fromkeys(row, number)
    return places


def _rows(state: State, keep: Collection[Id | None], *, fold: bool, abreast: int) -> list[_Row]:
    """Return each side's heading and members, then the waves. `fold` spares those in `keep`."""
    rows: list[_Row] = []
    for side in state.sides:
        listed = []
        folded_tags = []
        for each in state.side(side):
            if fold and each.status in GONE and each.id not in keep:
                folded_tags.append(each.tag)
            else:
                listed.append(each)
        fallen = f"  {len(folded_tags)} fallen: {' '.join(folded_tags)}" if folded_tags else ""
        rows.append(Text.assemble((side.upper(), f"bold {side_style(side)}"), (fallen, "dim")))
        for is_hero, run in groupby(listed, lambda each: each.sheet.hero):
            ids = tuple(each.id for each in run)
            size = 1 if is_hero else abreast
            rows += [ids[at : at + size] for at in range(0, len(ids), size)]
    waves = Counter(sorted((each.arrives, each.sheet.name) for each in state.waves))
    for (number, name), count in waves.items():
        rows.append(Text(f" round {number}: {name} ×{count}", "dim"))
    return rows


def _window(rows: list[_Row], height: int, chosen: Id | None, active: Id | None) -> list[_Row]:
    """Return the rows around whoever is chosen. Whoever acts is always among them."""
    if len(rows) <= height:
        return rows
    places = _places(rows)
    acting = places.get(active or "")
    focus = places.get(chosen or "", acting or 0)
    room = max(1, height - 1)
    top = max(0, min(focus - room // 2, len(rows) - room))
    window = list(range(top, top + room))
    if acting is not None and acting not in window:
        window[0 if acting < top else -1] = acting
    unseen = Counter("↑" if at < focus else "↓" for at in places.values() if at not in window)
    return [
        *(rows[at] for at in window),
        Text("  ".join(f"{way} {count} more" for way, count in unseen.items()), "dim"),
    ]


def _label(
    state: State, combatant: Combatant, columns: _Columns, *, is_chosen: bool, is_changed: bool
) -> Text:
    """Return the start of a combatant's cell: whether it acts or has acted, its tag and name."""
    if combatant.id == state.active:
        mark = ("▶", "bold")
        name_style = "bold"
    elif combatant.status in GONE:
        mark = (" ", "dim")
        name_style = "dim"
    else:
        mark = ("✓" if combatant.id in state.acted else " ", "dim")
        name_style = ""
    return Text.assemble(
        mark,
        (combatant.tag.ljust(columns.tag), f"bold {side_style(combatant.side)}"),
        ("*" if is_changed else " ", "bold yellow"),
        (fitted(combatant.name, columns.name), "reverse" if is_chosen else name_style),
    )


def _append_gauges(text: Text, gauges: list[Gauge], columns: _Columns) -> None:
    main, *others = gauges
    if not columns.bar:
        text.append(f" {figure(main)}", health_style(main))
        return
    numbers = figure(main).rjust(columns.figure)
    text.append_text(Text.assemble(" ", bar(main, columns.bar), " ", numbers))
    for gauge in others:
        text.append(f" {compact(gauge)}")


def _append_states(text: Text, state: State, combatant: Combatant, columns: _Columns) -> None:
    """Add a combatant's status, conditions and cover name, as far as there is room."""
    words: list[str] = []
    if not combatant.up:
        words.append(combatant.status)
    if combatant.hidden:
        words.append("hidden")
    for effect in combatant.effects:
        words.append(f"{effect.name} {effect.value}" if effect.value else effect.name)
    if combatant.alias:
        words.append(f"“{combatant.alias}”")
    if not words:
        return
    if combatant.status in GONE:
        style = "dim"
    elif combatant.up:
        style = "yellow"
    else:
        style = "bold red"
    room = columns.width - text.cell_len - 1
    words = list(dict.fromkeys(words))
    for wording in _with_markers_explained(state, combatant, words):
        if widest([wording]) <= room:
            text.append(f" {wording}", style)
            return
    text.append(f" {_squeezed(words, room)}", style)


def _with_markers_explained(state: State, combatant: Combatant, words: list[str]) -> list[str]:
    """Return the words with each timed marker's changes and expiry, and then with its expiry."""
    fullest = {word: word[0].upper() + word[1:] for word in words}
    briefer = dict(fullest)
    for effect in combatant.effects:
        expiry = _expiry(state, combatant, effect)
        is_a_marker = effect.modifiers or effect.standing or effect.rules
        if is_a_marker and expiry and effect.name in fullest:
            fullest[effect.name] = f"{effect_title(effect)} {lasting(state, combatant.id, effect)}"
            briefer[effect.name] += f"→{expiry}"
    if fullest == briefer:
        return []
    return [", ".join(fullest.values()), " ".join(briefer.values())]


def _expiry(state: State, bearer: Combatant, effect: Effect) -> str:
    """Return what ends an effect in a word or two, such as "c's start", or "" if nothing does."""
    clock = effect.until
    if clock and clock.whose == bearer.id:
        return f"turn {clock.edge}"
    if clock:
        return f"{state[clock.whose].tag}'s {clock.edge}"
    if effect.ends_with == "round":
        return "round end"
    if effect.ends_with == "source" and effect.source:
        return f"{state[effect.source].tag} falls"
    return "save" if effect.save_ends else ""


def _squeezed(words: list[str], room: int) -> str:
    """Return as many of the words as there is room for, shortened if need be."""
    for count in range(len(words), 0, -1):
        for length in (None, 5, 3):
            text = " ".join(word[0].upper() + word[1:length].rstrip() for word in words[:count])
            if count < len(words):
                text += "…"
            if widest([text]) <= room:
                return text
    return "…"
