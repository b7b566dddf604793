"""Gauges, such as health, drawn as bars, pips and figures."""

from math import ceil

from rich.text import Text

from fracas.rules.core.display import Gauge

_MOST_PIPS = 8
_BLOCKS = " ▁▂▃▄▅▆▇█"


def health_style(gauge: Gauge) -> str:
    """Return green above a half, yellow above a quarter, and otherwise red."""
    if gauge.now * 2 > gauge.max:
        return "green"
    if gauge.now * 4 > gauge.max:
        return "yellow"
    return "red"


def bar(gauge: Gauge, width: int) -> Text:
    """Return a gauge as a thin bar. Only the full are drawn full, and only the empty empty."""
    share = max(0, gauge.now) / max(gauge.max, 1)
    halves = 2 * width if share >= 1 else min(ceil(share * 2 * width), 2 * width - 1)
    cells = ["━"] * (halves // 2) + ["╸"] * (halves % 2)
    for level in gauge.notches:
        if level < gauge.now:
            cells[min(len(cells) - 1, level * width // max(gauge.max, 1))] = "┿"
    empty = "─" * (width - len(cells))
    return Text.assemble(("".join(cells), health_style(gauge)), (empty, "dim"))


def block_in_row(eighths: int, row: int) -> str:
    """Return the part of an upright bar, so many eighths of a row tall, in a row from the foot."""
    return _BLOCKS[max(0, min(8, eighths - 8 * row))]


def figure(gauge: Gauge) -> str:
    """Return a gauge as its two numbers, such as 3/8."""
    return f"{gauge.now}/{gauge.max}"


def compact(gauge: Gauge) -> str:
    """Return a gauge in the few characters that fit beside the main one."""
    if gauge.shape != "pips":
        return gauge.label
    if gauge.max > _MOST_PIPS:
        return f"◆{figure(gauge)}"
    return "◆" * gauge.now + "◇" * (gauge.max - gauge.now)
