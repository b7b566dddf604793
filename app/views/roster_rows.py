"""One row of the roster: a combatant or a squad, with its health and its conditions."""

from rich.text import Text

from fracas.app.reports.units import Unit
from fracas.app.views.clicks import clickable
from fracas.app.views.gauges import bar, compact, figure, health_style
from fracas.app.views.text import as_said, fitted, side_style, widest
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import capitalised
from fracas.rules.core.display import RosterRow
from fracas.rules.core.log.wording import effect_title, lasting
from fracas.rules.core.state import GONE, Combatant, Effect, State

CAN_REACT = "↯"


@frozen
class Columns:
    """The width of each part of a row, and of the whole."""

    tag: int
    name: int
    bar: int
    figure: int
    width: int


def short_name(unit: Unit, width: int) -> str:
    """Return a combatant's name, or a squad's with its count, within the width."""
    if len(unit.squad) > 1:
        count = f" ×{len(unit.squad)}"
        return as_said(unit.lead.sheet.name, max(2, width - len(count))) + count
    return as_said(unit.lead.name, width, is_hero=unit.lead.sheet.hero)


def whole_row(
    state: State, unit: Unit, row: RosterRow, columns: Columns, *, is_chosen: bool, is_changed: bool
) -> Text:
    """Return a unit's row: whether it acts, its tag and name, its gauges and its conditions."""
    lead = unit.lead
    if lead.id == state.active:
        name_style = "bold"
    else:
        name_style = "dim" if unit.is_gone else ""
    text = Text.assemble(
        _turn_mark(state, lead),
        (lead.tag.ljust(columns.tag), f"bold {side_style(lead.side)}"),
        ("*" if is_changed else " ", "bold yellow"),
        (
            fitted(short_name(unit, columns.name), columns.name),
            "reverse" if is_chosen else name_style,
        ),
    )
    states = _states(unit)
    if not unit.is_gone:
        _append_gauges(text, state, row, columns, reserved=len(" ".join(states)))
    if states:
        _append_states(text, state, lead, states, columns.width)
    tags = f"  {' '.join(each.tag for each in unit.squad)}"
    if len(unit.squad) > 1 and text.cell_len + len(tags) <= columns.width:
        text.append(tags, "dim")
    text.truncate(columns.width, overflow="ellipsis", pad=True)
    return clickable(text, "who", lead.id)


def brief_cell(
    state: State, unit: Unit, row: RosterRow, *, is_chosen: bool, is_changed: bool
) -> Text:
    """Return a unit in a few cells: its tag, its count and its health. `!` means conditions."""
    lead = unit.lead
    health = row.gauges[0]
    style = f"bold {side_style(lead.side)}"
    text = Text.assemble(
        _turn_mark(state, lead),
        (lead.tag, f"{style} reverse" if is_chosen else style),
        f"×{len(unit.squad)}" if len(unit.squad) > 1 else "",
        ("*" if is_changed else " ", "bold yellow"),
        (lead.status if unit.is_gone else str(health.now), health_style(health)),
        ("!" if _states(unit) and not unit.is_gone else "", "bold yellow"),
    )
    return clickable(text, "who", lead.id)


def _turn_mark(state: State, combatant: Combatant) -> tuple[str, str]:
    if combatant.id == state.active:
        return "▶", "bold"
    return "✓" if combatant.id in state.acted and combatant.up else " ", "dim"


def _append_gauges(
    text: Text, state: State, row: RosterRow, columns: Columns, *, reserved: int
) -> None:
    """Add the gauges. All but the first two leave `reserved` cells free, for conditions."""
    health, *others = row.gauges
    text.append(" ")
    text.append_text(bar(health, columns.bar))
    text.append(f" {figure(health).rjust(columns.figure)}")
    if row.can_react:
        text.append(f" {CAN_REACT}", "magenta")
    words = [compact(gauge) for gauge in others]
    if row.captain:
        words.append(f"captain {state[row.captain].tag}")
    room = columns.width - reserved - 1 if reserved else columns.width
    for number, word in enumerate(words):
        if number == 0 or text.cell_len + len(word) < room:
            text.append(f" {word}")


def _states(unit: Unit) -> list[str]:
    """Return a unit's status, conditions and cover name. A minion's own go by its tag."""
    if len(unit.squad) < 2:
        return _own_states(unit.lead)
    bearers: dict[str, list[str]] = {}
    for minion in unit.squad:
        for word in _own_states(minion):
            bearers.setdefault(word, []).append(minion.tag)
    return [
        word if len(tags) == len(unit.squad) else f"{word} ({' '.join(tags)})"
        for word, tags in bearers.items()
    ]


def _own_states(combatant: Combatant) -> list[str]:
    words: list[str] = []
    if not combatant.up:
        words.append(combatant.status)
    if combatant.hidden:
        words.append("hidden")
    for effect in combatant.effects:
        words.append(f"{effect.name} {effect.value}" if effect.value else effect.name)
    if combatant.alias:
        words.append(f"“{combatant.alias}”")
    return list(dict.fromkeys(words))


def _append_states(
    text: Text, state: State, combatant: Combatant, words: list[str], width: int
) -> None:
    """Add the words, as fully as there is room for."""
    if combatant.status in GONE:
        style = "dim"
    elif combatant.up:
        style = "yellow"
    else:
        style = "bold red"
    room = width - text.cell_len - 1
    for wording in _with_markers_explained(state, combatant, words):
        if widest([wording]) <= room:
            text.append(f" {wording}", style)
            return
    text.append(f" {_squeezed(words, room)}", style)


def _with_markers_explained(state: State, combatant: Combatant, words: list[str]) -> list[str]:
    """Return the words with each timed marker's changes and expiry, and then with its expiry."""
    fullest = {word: capitalised(word) for word in words}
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
