"""Turn orders: who may go next, and what `go` and `end` do."""

from fracas.rules.core.turns.alternating import Alternating
from fracas.rules.core.turns.initiative import Initiative
from fracas.rules.core.turns.order import LINED_UP, TurnOrder

__all__ = ["LINED_UP", "Alternating", "Initiative", "TurnOrder"]
