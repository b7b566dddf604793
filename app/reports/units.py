"""The roster's units: each is one combatant, or a whole squad."""

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.state import GONE, Combatant, Id, State
from fracas.rules.core.system import System


@frozen
class Unit:
    """Those who share a row. Its `lead` stands for it: whoever acts, or else the first left."""

    lead: Combatant
    # The members of a squad who are still in the fight. Anyone else has none.
    squad: tuple[Combatant, ...] = ()

    @property
    def is_gone(self) -> bool:
        """Whether nobody of it is left in the fight."""
        return self.lead.status in GONE


def units_by_member(system: System, state: State) -> dict[Id, Unit]:
    """Return each combatant's unit, in the order in which they joined."""
    units = {who: Unit(each) for who, each in state.combatants.items()}
    for ids in system.squads(state):
        left = tuple(state[who] for who in ids if state[who].status not in GONE)
        lead = left[0] if left else state[ids[0]]
        if state.active in ids and state[state.active].status not in GONE:
            lead = state[state.active]
        units |= dict.fromkeys(ids, Unit(lead, left))
    return units


def in_roster_order(state: State, units: dict[Id, Unit]) -> list[Unit]:
    """Return each unit once, by side. In a side, those in no group come first, then each group."""
    groups: dict[tuple[str, str], list[Unit]] = {(side, ""): [] for side in state.sides}
    for who, unit in units.items():
        if unit.lead.id == who:
            groups.setdefault((unit.lead.side, unit.lead.group), []).append(unit)
    sides = state.sides
    ordered = []
    for key in sorted(groups, key=lambda key: sides.index(key[0])):
        ordered += groups[key]
    return ordered
