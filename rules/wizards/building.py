"""Building an encounter. The book gives creatures a tier, and sets no budget."""

from fracas.rules.core.mechanics.building import Building
from fracas.rules.wizards.house import House
from fracas.rules.wizards.sheets import Sheet


class WizardsBuilding(Building[Sheet, House]):
    """Creatures go by their tiers."""

    level_name = "Tier"
    search_examples = ("lesser", "greater")
