"""Wizards & Lizards, version 0.10, by Jon Mayo.

A rule's docstring cites the book by chapter and then by topic. The passages on characters and on
creatures are cited by topic alone. What the book leaves open is "house rule" or "our reading".
"""

from fracas.rules.wizards.system import Wizards

SYSTEM = Wizards()

__all__ = ["SYSTEM"]
