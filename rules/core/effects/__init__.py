"""Conditions and markers: how long they last, and how they are given, stacked and saved against."""

from fracas.rules.core.effects.timing import (
    Duration,
    expire,
    is_due,
    lift,
    lift_all,
    marker_bonuses,
    next_turn,
    this_turn,
    timed,
)

__all__ = [
    "Duration",
    "expire",
    "is_due",
    "lift",
    "lift_all",
    "marker_bonuses",
    "next_turn",
    "this_turn",
    "timed",
]
