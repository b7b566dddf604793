"""Building an encounter by the lethality dial. (Book: Monster Roles.)"""

from math import ceil

from fracas.rules.core.mechanics.building import Band, Building, Rating
from fracas.rules.core.state import PARTY
from fracas.rules.sovereigns import difficulty
from fracas.rules.sovereigns.house import House
from fracas.rules.sovereigns.sheets import Sheet, State


class SovereignsBuilding(Building[Sheet, House]):
    """A fight is as hard as its Majors are many."""

    level_name = "Tier"
    search_examples = ("tier 1 minor", "sovereign")

    def rating(self, state: State) -> Rating | None:
        heroes = difficulty.party_size(state)
        if not heroes:
            return None
        foes = [each.sheet for each in state.expected if each.side != PARTY]
        majors = len([foe for foe in foes if foe.is_major and not foe.wall])
        bands = (
            Band("less than a fight", 0),
            Band("a fight", ceil(heroes / 2)),
            Band("a hard fight", heroes),
            Band("a raid", heroes + 1),
        )
        return Rating(difficulty.lethality(state), majors, "Majors", bands)
