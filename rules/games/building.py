"""How hard an encounter is, by a game's table of budgets."""

from fracas.rules.core.mechanics.building import Band, Building, Rating
from fracas.rules.core.state import PARTY
from fracas.rules.games.schema import Game
from fracas.rules.games.sheets import House, Sheet, State


class GameBuilding(Building[Sheet, House]):
    """The foes' values are summed, and held against the sum of the heroes' budgets."""

    level_name = "Rating"

    def __init__(self, game: Game) -> None:
        self._table = game.difficulty
        self.value_name = label_of(game.difficulty.value) if game.difficulty else ""

    def value(self, sheet: Sheet) -> float:
        return sheet.number(self._table.value) if self._table else 0

    def rating(self, state: State) -> Rating | None:
        heroes = [each.sheet for each in state.expected if each.side == PARTY and each.sheet.hero]
        if self._table is None or not heroes:
            return None
        worth = sum(self.value(each.sheet) for each in state.expected if each.side != PARTY)
        bands = []
        least = 0
        for name, budgets in self._table.bands.items():
            bands.append(Band(name, least))
            least = 1 + sum(_at_level(budgets, each.level) for each in heroes)
        bands.append(Band(f"over {bands[-1].name}", least))
        verdict = [band.name for band in bands if band.least <= max(0, worth)][-1]
        return Rating(verdict, worth, self.value_name, tuple(bands))


def _at_level(budgets: tuple[int, ...], level: int) -> int:
    """Return one hero's budget. A level that is off the table counts as the nearest on it."""
    level = max(1, min(level, len(budgets)))
    return budgets[level - 1]


def label_of(name: str) -> str:
    """Return the heading for one of a game's numbers. A name of two letters is in capitals."""
    words = name.replace("_", " ")
    return words.upper() if len(words) <= 2 else words.capitalize()
