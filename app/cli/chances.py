"""`fracas odds` and `fracas sim`. Neither ever changes the save."""

import sys
from argparse import Namespace
from contextlib import closing
from random import randrange

from rich.console import Console
from rich.live import Live
from rich.text import Text

from fracas.app.cli.printing import print_json
from fracas.app.playing.forecasting import forecasts, simulated
from fracas.app.playing.session import fight_of
from fracas.app.playing.signals import on_kill
from fracas.app.prompt.odds import tell_odds
from fracas.app.views.forecast import forecast_page
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import fold
from fracas.rules.core.chances.forecast import STALEMATE, Forecast, Setup
from fracas.rules.core.chances.odds import odds as exact_odds
from fracas.rules.core.language.parsing import parse
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.state import PARTY
from fracas.rules.core.system import System
from fracas.saves.reading import load


def odds(arguments: Namespace) -> None:
    """Print the exact odds of a command."""
    fight = fight_of(load(arguments.file))
    request = parse(_command_line(arguments.command), fight.context)
    found = exact_odds(fight.system, fight.state, request, limits.PATHS)
    if arguments.json:
        report = {
            "results": {name: float(chance) for name, chance in found.results.items()},
            "mean_damage": float(found.mean_damage),
            "fells": float(found.fells),
        }
        print_json(report)
    else:
        print(tell_odds(fight.system, found) or "Nothing is left to chance.")


def _command_line(words: list[str]) -> str:
    """Return a command that was given as one argument, or as several."""
    if len(words) == 1:
        return words[0]
    quoted = []
    for word in words:
        # A name with spaces has lost its quotes to the shell.
        is_name = " " in word and "=" not in word
        quoted.append(quote(word) if is_name else word)
    return " ".join(quoted)


def sim(arguments: Namespace) -> None:
    """Print a forecast of the fight, or replay one of its runs."""
    fight = fight_of(load(arguments.file))
    seed = randrange(limits.NUMBER) if arguments.seed is None else arguments.seed
    tactics = _tactics_by_side(arguments.tactics)
    setup = Setup.of(fight.system, fight.state, tactics, seed, fight.shelf)
    if arguments.replay is not None:
        from fracas.app.tui.launch import show_replay

        show_replay(simulated(fight, len(fight.history.line), setup, arguments.replay))
        return
    result = _with_progress(fight.system, setup, arguments.runs, arguments.cores)
    if arguments.json:
        print_json(_report(fight.system, setup, result))
        return
    for line in forecast_page(fight.system, setup, result, 100, lists_unused=arguments.unused):
        print(line.plain.rstrip())
    options = f"--seed {seed} --replay {result.worst[-1]}"
    if setup.unused(fight.system) and not arguments.unused:
        print("To list all that is not used, add: --unused")
    print(f"Runs: {result.runs:,}. To watch the party's worst, add: {options}")


def _with_progress(system: System, setup: Setup, runs: int, cores: int | None) -> Forecast:
    """Play the runs. On a terminal, one line shows the figures so far, and is wiped at the end."""
    result = Forecast()
    batches = forecasts(system, setup, runs, cores)
    side = PARTY if PARTY in setup.tactics else next(iter(setup.tactics))
    console = Console(stderr=True)
    with on_kill(sys.exit), closing(batches), Live(console=console, transient=True) as live:
        for batch in batches:
            result.add(batch)
            wins = result.wins[side]
            chance = f"{side} win {result.share(wins):.0%} ± {result.margin(wins):.0%}"
            live.update(Text(f"{result.runs:,} of {runs:,} runs: {chance}"))
    return result


def _tactics_by_side(options: list[str]) -> dict[str, str]:
    """Read the `--tactics` options, each of which holds SIDE=NAME pairs between commas."""
    tactics = {}
    for option in options:
        for pair in option.split(","):
            side, _, name = fold(pair).partition("=")
            if not name:
                raise Refused("Give each side's tactics as SIDE=NAME, such as party=careful.")
            tactics[side] = name
    return tactics


def _report(system: System, setup: Setup, result: Forecast) -> dict[str, object]:
    heroes = {
        setup.state[who].name: {
            "falls": result.share(result.fell[who]),
            "dies": result.share(result.died[who]),
            "health_left": result.share(result.health[who]),
        }
        for who in setup.heroes
    }
    return {
        "runs": result.runs,
        "seed": setup.seed,
        "wins": {side: result.share(result.wins[side]) for side in setup.tactics},
        "margins": {side: result.margin(result.wins[side]) for side in setup.tactics},
        "stalemates": result.share(result.wins[STALEMATE]),
        "mean_rounds": result.mean_rounds,
        "rounds": {
            str(length): result.share(count) for length, count in sorted(result.rounds.items())
        },
        "heroes": heroes,
        "tactics": setup.tactics,
        "unused": setup.unused(system),
        "caveat": setup.caveat(system),
        "worst_run": result.worst[-1],
        "best_run": result.best[-1],
    }
