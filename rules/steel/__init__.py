"""Draw Steel, by MCDM Productions."""

from fracas.rules.steel.system import Steel

SYSTEM = Steel()

__all__ = ["SYSTEM"]
