"""Building an encounter to a budget. (Monsters: Encounter building, and Minions.)"""

from math import ceil, floor

from fracas.rules.core.language.tokens import quote
from fracas.rules.core.mechanics.building import Band, Building, Rating
from fracas.rules.core.state import Id
from fracas.rules.steel import difficulty, objectives
from fracas.rules.steel.house import House
from fracas.rules.steel.sheets import Sheet, State


class SteelBuilding(Building[Sheet, House]):
    """Foes have an encounter value, and minions come in fours and fight in squads of eight."""

    value_name = "EV"
    search_examples = ("level 1 minion", "leader")
    hero_pool = "victories"
    objective_kinds = {str(kind): title for kind, title in objectives.TITLES.items()}

    def value(self, sheet: Sheet) -> float:
        return float(sheet.encounter_value)

    def batch(self, sheet: Sheet) -> int:
        return 4 if sheet.is_minion else 1

    def squad_size(self, sheet: Sheet) -> int:
        return 8 if sheet.is_minion else 0

    def can_captain(self, sheet: Sheet) -> bool:
        return not (sheet.is_minion or sheet.is_object or "mount" in sheet.role)

    def captain_command(self, captain: Id, member: Id) -> str:
        return f"captain {quote(f'@{captain}')} {quote(f'@{member}')}"

    def rating(self, state: State) -> Rating | None:
        party = difficulty.party_strength(state, state.expected)
        if party is None:
            return None
        strength, one_hero = party
        bands = (
            Band("trivial", 0),
            Band("easy", ceil(strength - one_hero)),
            Band("standard", ceil(strength)),
            Band("hard", floor(strength + one_hero) + 1),
            Band("extreme", floor(strength + 3 * one_hero) + 1),
        )
        rated = difficulty.rate(state)
        if rated is None:
            return Rating("", 0, self.value_name, bands)
        objective = objectives.current(state)
        name = rated.name
        if objective and objective.difficulty_steps(state, rated.value):
            name += ", with its objective"
        return Rating(name, float(rated.value), self.value_name, bands)
