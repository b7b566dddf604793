"""A forecast in words and bars."""

from math import ceil

from rich.text import Text

from fracas.app.views.gauges import block_in_row
from fracas.app.views.text import fitted, side_style, widest, wrapped
from fracas.rules.core.basics.words import listed
from fracas.rules.core.chances.forecast import ROUND_LIMIT, STALEMATE, Forecast, Setup
from fracas.rules.core.system import System


def forecast_page(
    system: System, setup: Setup, result: Forecast, width: int, *, lists_unused: bool = False
) -> list[Text]:
    """Return a forecast: who wins, how long it takes, how the heroes fare, and what it assumes."""
    caveat = setup.caveat(system)
    return [
        *_outcomes(setup, result, width),
        *(wrapped(Text(caveat, "yellow"), width) if caveat else []),
        Text(),
        Text(f"Rounds: {result.mean_rounds:.1f} on average", "bold cyan"),
        *_histogram(result, width),
        Text(),
        *_heroes(system, setup, result),
        Text(),
        *_tactics(system, setup, width),
        *_unused(setup.unused(system), width, is_whole=lists_unused),
    ]


def _outcomes(setup: Setup, result: Forecast, width: int) -> list[Text]:
    outcomes = {f"{side} win": side for side in setup.tactics}
    if result.wins[STALEMATE]:
        outcomes["stalemate"] = STALEMATE
    lines = []
    for label, side in outcomes.items():
        share = result.share(result.wins[side])
        margin = result.margin(result.wins[side])
        figures = f"{fitted(label, widest(outcomes))} {share:6.1%} ± {margin:5.1%} "
        bar = "━" * round(share * min(40, width - len(figures)))
        lines.append(Text.assemble((figures, "bold"), (bar, side_style(side))))
    if result.wins[STALEMATE]:
        meaning = f"A stalemate is a fight that nobody has won after {ROUND_LIMIT} rounds."
        lines.append(Text(meaning, "dim"))
    return lines


def _histogram(result: Forecast, width: int) -> list[Text]:
    """Return two rows of bars for how many runs took each number of rounds, and the numbers."""
    lengths = range(min(result.rounds, default=1), max(result.rounds, default=1) + 1)
    step = max(1, min(5, width // len(lengths)))
    bar_width = max(1, step - 1)
    peak = max(result.rounds.values(), default=1)
    eighths = [ceil(16 * result.rounds[length] / peak) for length in lengths]
    lines = []
    for row in (1, 0):
        bars = [block_in_row(each, row) * bar_width for each in eighths]
        lines.append(Text("".join(bar.ljust(step) for bar in bars), "cyan"))
    every = 1 if step > 2 else 3
    numbers = "".join(str(length).ljust(step * every) for length in lengths[::every])
    return [*lines, Text(numbers, "dim")]


def _heroes(system: System, setup: Setup, result: Forecast) -> list[Text]:
    heroes = [setup.state[who] for who in setup.heroes]
    if not heroes:
        return []
    name_width = min(20, widest(hero.name for hero in heroes))
    lines = [Text(f"{'':{name_width}}   falls    dies  health left", "bold cyan")]
    for hero in heroes:
        name = fitted(hero.name, name_width)
        fell = result.share(result.fell[hero.id])
        died = result.share(result.died[hero.id])
        left = result.share(result.health[hero.id])
        most = system.health(hero).top
        lines.append(Text(f"{name}  {fell:6.1%}  {died:6.1%}  {left:5.1f} of {most}"))
    return lines


def _tactics(system: System, setup: Setup, width: int) -> list[Text]:
    """Return how each side fights."""
    lines = []
    for tactic in system.tactics:
        sides = [side for side, chosen in setup.tactics.items() if chosen == tactic.name]
        if sides:
            note = f"{listed(sides, 'and')}, {tactic.name}: {tactic.about}"
            lines += wrapped(Text(note, "dim"), width)
    return lines


def _unused(names: list[str], width: int, *, is_whole: bool) -> list[Text]:
    """Return the abilities that are left alone: all of them, or as many as fit on one line."""
    if not names:
        return []
    line = Text(f"Not used ({len(names)}): {', '.join(names)}.", "dim")
    if is_whole:
        return wrapped(line, width)
    line.truncate(width, overflow="ellipsis")
    return [line]
