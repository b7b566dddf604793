"""What the settings, the summary and the replay may ask of the fight's screen beneath them."""

from typing import Protocol

from fracas.app.playing.session import Session
from fracas.rules.core.display import Offer
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.history.steps import HistoryChange


class LiveFight(Protocol):
    """The screen of the fight that is being played."""

    fight: Fight
    session: Session

    def make(self, change: HistoryChange) -> None:
        """Make a change to the history that is already planned."""

    def take_offer(self, offer: Offer) -> None:
        """Carry out an offer, or begin its line if it wants more."""

    def submit(self, line: str) -> None:
        """Carry out a command."""

    def begin_typing(self, text: str) -> None:
        """Open the command line with `text` on it, for the GM to finish."""
