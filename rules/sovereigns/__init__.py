"""Sovereigns: our label for "Monsters & Encounters", Part 7B of a d20 game.

We have neither the game's name nor its author. A docstring's "Book" is that chapter, cited by its
headings. A house rule stands in for the other chapters, and "our reading" settles a text that can
be read in two ways.
"""

from fracas.rules.sovereigns.system import Sovereigns

SYSTEM = Sovereigns()

__all__ = ["SYSTEM"]
