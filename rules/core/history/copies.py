"""The stat blocks that a past step used, whatever has since become of the library."""

from collections.abc import Sequence
from typing import Any

from fracas.rules.core.events import Joined, Mustered, Restatted
from fracas.rules.core.history.steps import Step
from fracas.rules.core.language.lookups import ContentSource
from fracas.rules.core.language.tokens import tokens
from fracas.rules.core.state import StatBlock
from fracas.rules.core.state.party import Muster
from fracas.rules.core.system import System


class StepCopies:
    """A source of content that looks first among the copies in one step's events."""

    def __init__(self, system: System, step: Step, library: ContentSource) -> None:
        self._library = library
        self._step = step
        self._copies: dict[str, Any] = {}
        for joined in step.all(Joined):
            self._copies[joined.combatant.sheet.name] = joined.combatant.sheet
        for restatted in step.all(Restatted):
            for part in system.parts.values():
                for piece in getattr(restatted.sheet, part.field):
                    self._copies[piece.name] = piece

    def names(self, kinds: Sequence[str]) -> list[str]:
        """Return the names of the step's copies."""
        return list(self._copies)

    def fetch(self, kinds: Sequence[str], name: str) -> Any:
        """Return the step's copy of an entry, or else the library's."""
        return self._copies.get(name) or self._library.fetch(kinds, name)

    def muster(self, party: str) -> Muster:
        """Return the party as the step brought it in."""
        for mustered in self._step.all(Mustered):
            # The step has no copy of a hero who stayed away, and needs only the name.
            heroes = [self._copies.get(name) or StatBlock(name=name) for name in mustered.heroes]
            return Muster(party, tuple(heroes), mustered.carried)
        # A fresh party leaves no record of who belongs to it.
        absent = [StatBlock(name=name) for name in self._absent_names()]
        return Muster(party, (*self._copies.values(), *absent), {})

    def _absent_names(self) -> list[str]:
        for token in tokens(self._step.command):
            if token.key == "without":
                return list(token.parts)
        return []
