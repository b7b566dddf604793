"""The games, with no screen, disk, clock or global randomness. Only `__all__` is public."""

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.questions import seeded
from fracas.rules.systems import system_named

__all__ = ["Fight", "Refused", "seeded", "system_named"]
