"""A fight at one point in time. Nothing in it is ever changed in place."""

from fracas.rules.core.state.combatants import (
    FOES,
    GONE,
    PARTY,
    Clock,
    Combatant,
    Effect,
    Id,
    Pool,
    SheetT,
    StatBlock,
    Status,
)
from fracas.rules.core.state.fights import Mark, Settings, SettingsT, Span, State

__all__ = [
    "FOES",
    "GONE",
    "PARTY",
    "Clock",
    "Combatant",
    "Effect",
    "Id",
    "Mark",
    "Pool",
    "Settings",
    "SettingsT",
    "SheetT",
    "Span",
    "StatBlock",
    "State",
    "Status",
]
