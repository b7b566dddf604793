"""Odds and forecasts in words and bars."""

from rich.text import Text

from fracas.app.views.text import fitted, widest, wrapped
from fracas.rules.core.basics.words import listed
from fracas.rules.core.chances.forecast import ROUND_LIMIT, STALEMATE, Forecast, Setup
from fracas.rules.core.system import System

_BLOCKS = " ▁▂▃▄▅▆▇█"


def unused(system: System, setup: Setup) -> list[str]:
    """The abilities that the chosen tactics leave alone."""
    kinds = {each.name: each for each in system.tactics}
    return list(
        dict.fromkeys(
            name
            for each in setup.state.expected
            for name in kinds[setup.tactics[each.side]].unused(each.sheet)
        )
    )


def forecast_page(system: System, setup: Setup, result: Forecast, width: int) -> list[Text]:
    state, about = setup.state, {each.name: each.about for each in system.tactics}
    outcomes = {f"{side} win": side for side in setup.tactics} | (
        {"stalemate": STALEMATE} if result.wins[STALEMATE] else {}
    )
    lines = []
    for label, side in outcomes.items():
        share, margin = result.share(result.wins[side]), result.margin(result.wins[side])
        figures = f"{fitted(label, widest(outcomes))} {share:6.1%} ± {margin:5.1%} "
        lines.append(
            Text.assemble(
                (figures, "bold"), ("█" * round(share * min(40, width - len(figures))), "cyan")
            )
        )
    if result.wins[STALEMATE]:
        lines.append(
            Text(f"A stalemate is a fight that nobody has won after {ROUND_LIMIT} rounds.", "dim")
        )
    lines += [
        Text(),
        Text(f"Rounds: {result.mean_rounds:.1f} on average", "bold"),
        *_histogram(result, width),
        Text(),
    ]
    names = min(20, widest(state[who].name for who in setup.heroes))
    lines += [Text(f"{'':{names}}   falls    dies  health left", "bold")] * bool(setup.heroes)
    for who in setup.heroes:
        fell, died, left = (
            result.share(counts[who]) for counts in (result.fell, result.died, result.health)
        )
        name, most = fitted(state[who].name, names), system.health(state[who]).top
        lines.append(Text(f"{name}  {fell:6.1%}  {died:6.1%}  {left:5.1f} of {most}"))
    sides = {
        name: [side for side, chosen in setup.tactics.items() if chosen == name] for name in about
    }
    notes = [
        f"{listed(those, 'and')}, {name}: {about[name]}" for name, those in sides.items() if those
    ]
    notes += [f"Not used: {', '.join(left_out)}."] if (left_out := unused(system, setup)) else []
    return [*lines, Text(), *(line for note in notes for line in wrapped(Text(note, "dim"), width))]


def _histogram(result: Forecast, width: int) -> list[Text]:
    lengths = range(min(result.rounds, default=1), max(result.rounds, default=1) + 1)
    step, peak = max(1, min(5, width // len(lengths))), max(result.rounds.values(), default=1)
    eighths = [-(-16 * result.rounds[length] // peak) for length in lengths]
    bars = [
        "".join(
            (_BLOCKS[max(0, min(8, each - 8 * row))] * max(1, step - 1)).ljust(step)
            for each in eighths
        )
        for row in (1, 0)
    ]
    every = 1 if step > 2 else 3
    return [
        *(Text(row, "cyan") for row in bars),
        Text("".join(str(length).ljust(step * every) for length in lengths[::every]), "dim"),
    ]
