"""Wizards & Lizards, version 0.10, by Jon Mayo."""

from fracas.rules.wizards.system import Wizards

SYSTEM = Wizards()

__all__ = ["SYSTEM"]
