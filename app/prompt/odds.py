"""The odds of a half-typed line, worked out a little at a time so that no key waits for them."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.chances.odds import Odds, TooManyPaths, odds_path_by_path
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.language.declaring import Request
from fracas.rules.core.state import State
from fracas.rules.core.system import System


class PendingOdds:
    """The odds of one request. `text` is None until they are known, and "" if it has none."""

    def __init__(self, fight: Fight, request: Request) -> None:
        self.text: str | None = None
        self._system = fight.system
        self._state = fight.state
        self._request = request
        self._paths = _exact_or_rough(fight.system, fight.state, request)

    def are_for(self, fight: Fight, request: Request) -> bool:
        """Return whether these are the odds of that request, as the fight now stands."""
        return fight.state is self._state and request == self._request

    def work(self, paths: int) -> None:
        """Decide up to so many more of the ways in which the dice can fall."""
        try:
            for found in filter(None, islice(self._paths, paths)):
                self.text = tell_odds(self._system, found)
        except TooManyPaths as too_many:
            self.text = str(too_many)
        except Refused:
            self.text = ""  # A later part of it may be refused, as the dice fall.


def _exact_or_rough(system: System, state: State, request: Request) -> Iterator[Odds | None]:
    """Work out the exact odds path by path, or rough ones if those have too many paths."""
    try:
        yield from odds_path_by_path(system, state, request, limits.PATHS_AT_A_KEY)
    except TooManyPaths:
        yield from odds_path_by_path(system, state, request, limits.PATHS_AT_A_KEY, rough=True)


def tell_odds(system: System, found: Odds) -> str:
    """Return one line with each result's chance, the mean damage and the chance of a fall."""
    chances = []
    for result, chance in found.results.items():
        if chance:
            name = system.phrases.get(f"{found.purpose}: {result}") or result.capitalize()
            chances.append(f"{name} {_percent(chance)}")
    parts = []
    if chances:
        parts.append(" ".join(chances))
    if found.mean_damage and found.is_rough:
        parts.append(f"about {float(found.mean_damage):.0f} damage")
    elif found.mean_damage:
        parts.append(f"{float(found.mean_damage):.1f} damage")
    if found.fells and not found.is_rough:
        parts.append(f"fells {_percent(found.fells)}")
    return " · ".join(parts)


def _percent(chance: Fraction) -> str:
    """Return a percentage, with a decimal where rounding would look certain or impossible."""
    if 0.01 <= chance <= 0.99 or chance == 1:
        return f"{float(chance):.0%}"
    return f"{float(chance):.1%}"
