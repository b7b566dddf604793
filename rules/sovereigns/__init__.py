"""Sovereigns: our label for "Monsters & Encounters", Part 7B of a d20 game whose name and author we do not have."""

from fracas.rules.sovereigns.system import Sovereigns

SYSTEM = Sovereigns()

__all__ = ["SYSTEM"]
