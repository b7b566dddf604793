"""What the settings and the replay may ask of the fight's screen beneath them."""

from typing import Protocol

from fracas.rules.core.history.fight import Fight


class LiveFight(Protocol):
    """The screen of the fight that is being played."""

    fight: Fight

    def submit(self, line: str) -> None:
        """Carry out a command."""

    def begin_typing(self, text: str) -> None:
        """Open the command line with `text` on it, for the GM to finish."""
