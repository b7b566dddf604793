"""The budget: how hard a draft is, on a scale of the party's bands."""

from rich.text import Text

from fracas.app.tui.panes.pane import Pane
from fracas.app.tui.screens.builder.draft import EncounterDraft
from fracas.app.views.text import wrapped
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import counted
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.mechanics.building import Rating
from fracas.rules.core.state import State


class Budget(Pane):
    """Shows a draft's difficulty, or whatever stops it from being played."""

    DEFAULT_CSS = "Budget { padding: 0 1; }"

    def __init__(self) -> None:
        super().__init__(self._paint, "budget")
        self.styles.height = 4  # The app's style for panes would win over `DEFAULT_CSS`.
        self._rating: Rating | None = None
        self._message = Text()

    def show(self, draft: EncounterDraft, heading: str = "Difficulty") -> None:
        """Rate the draft. The `heading` goes before the verdict in the title."""
        self._rating = None
        try:
            fight = draft.fight()
        except Refused as problem:
            self.entitle("It cannot be played yet")
            self._message = Text(str(problem), "bold red")
        else:
            self._rating = fight.system.building.rating(fight.state)
            self.entitle(heading + _verdict(self._rating), Text(head_count(fight.state)))
            self._message = Text(_why_no_budget(fight), "dim")
        self.repaint()

    def _paint(self, width: int, height: int) -> list[Text]:
        if self._rating:
            return scale(self._rating, width)
        return wrapped(self._message, width, rest="")


def _verdict(rating: Rating | None) -> str:
    if rating is None or not rating.name:
        return ""
    return f": {rating.name} · {rating.unit} {rating.value:g}"


def _why_no_budget(fight: Fight) -> str:
    if not any(each.sheet.hero for each in fight.state.expected):
        return "There are no heroes to measure it against. Choose a party."
    return f"{fight.system.name} sets no budget. A forecast tells how hard the fight is."


def head_count(state: State) -> str:
    """Return how many are on each side, and how many come later."""
    numbers = [f"{side} {len(state.side(side))}" for side in state.sides]
    if state.waves:
        numbers.append(f"{len(state.waves)} more in waves")
    for noun, held in (("zone", state.zones), ("countdown", state.countdowns)):
        if held:
            numbers.append(counted(len(held), noun))
    return " · ".join(numbers)


def scale(rating: Rating, width: int) -> list[Text]:
    """Return a bar that is filled up to the value, and beneath it each band with its range."""
    spans = _spans(rating)
    captions = [_caption(*span) for span in spans]
    spare = max(0, width - sum(len(caption) + 1 for caption in captions))
    bar = Text()
    labels = Text()
    for (_, least, beyond), caption in zip(spans, captions, strict=True):
        length = len(caption) + spare // len(spans)
        is_here = least <= rating.value and (beyond is None or rating.value < beyond)
        if is_here:
            # The last band has no end, so it is drawn as far as twice its start.
            extent = max(1, least) if beyond is None else beyond - least
            filled = min(length - 1, int(length * (rating.value - least) / extent))
            bar.append("━" * filled + "●", "bold magenta")
            bar.append("─" * (length - filled - 1), "dim")
        elif least < rating.value:
            bar.append("━" * length, "magenta")
        else:
            bar.append("─" * length, "dim")
        bar.append(" ")
        labels.append(caption, "bold" if is_here else "dim")
        labels.append(" " * (length - len(caption) + 1))
    bar.rstrip()
    labels.rstrip()
    return [bar, labels]


def _spans(rating: Rating) -> list[tuple[str, int, int | None]]:
    """Return each band that has any values: its name, its least value and the next band's."""
    ends = [*(band.least for band in rating.bands[1:]), None]
    pairs = zip(rating.bands, ends, strict=True)
    return [(band.name, band.least, end) for band, end in pairs if end != band.least]


def _caption(name: str, least: int, beyond: int | None) -> str:
    if beyond is None:
        return f"{name} {least}+"
    if beyond == least + 1:
        return f"{name} {least}"
    return f"{name} {least}–{beyond - 1}"
