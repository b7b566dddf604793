"""All that a report tells of a fight, whatever its form."""

from fracas.app.reports import frames, players
from fracas.app.reports.frames import Frame
from fracas.app.reports.highlights import highlights
from fracas.app.reports.snapshot import Snapshot
from fracas.app.reports.summary import Summary, summarize
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.display import Entry


@frozen
class Recap:
    """A frame for each step in which something shows, and what is said of the whole fight."""

    frames: list[Frame]
    highlights: list[Entry]
    # The players' recap has none, since it would give the foes' numbers.
    summary: Summary | None
    game: str
    credit: str

    @property
    def title(self) -> str:
        """What the fight is called."""
        return self.frames[-1].title or "A fight"


def recap(end: Snapshot, *, for_players: bool) -> Recap:
    """Return the recap of a fight, for its players or with all its secrets."""
    if for_players:
        shown = list(players.story(end)) or [players.frame(end)]
        deeds = highlights(end, players.known_state(end))
        summary = None
    else:
        shown = list(frames.story(end, frames.frame)) or [frames.frame(end)]
        deeds = highlights(end, end.state)
        summary = summarize(end)
    return Recap(shown, deeds, summary, end.system.name, end.system.credit)
