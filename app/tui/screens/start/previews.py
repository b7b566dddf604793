"""What the start screen shows of a fight, an encounter or a party before it is opened."""

from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

from rich.text import Text

from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.screens.start.files import date_of
from fracas.app.views.roster import roster
from fracas.app.views.text import side_style, wrapped
from fracas.content.encounters import Encounter
from fracas.content.library import Library
from fracas.content.party.ledger import Ledger
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted, printable, stage
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.questions import seeded
from fracas.rules.core.state import PARTY, State
from fracas.rules.systems import system_named
from fracas.saves.reading import load

_LABEL_WIDTH = 12
_RECENT = 8
# In fewer rows than this, these facts give way to who is in the fight.
_ROOMY = 18
_MINOR_FACTS = ("Game", "Party", "Saved")


@frozen(kw_only=True)
class Preview:
    """Some text, labelled facts, who is in it, and what happened last. Any part may be empty."""

    about: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    snapshot: Snapshot | None = None
    # The latest comes first.
    recent: tuple[str, ...] = ()
    is_problem: bool = False

    def lines(self, width: int, height: int) -> list[Text]:
        """Return the lines that show it. Short of room, who is in it comes before the past."""
        lines = []
        if self.about:
            lines += wrapped(
                Text(printable(self.about), "red" if self.is_problem else ""), width, rest=""
            )
        is_roomy = height >= _ROOMY or self.snapshot is None
        if self.about and self.facts and is_roomy:
            lines.append(Text())
        for label, value in self.facts:
            if value and (is_roomy or label not in _MINOR_FACTS):
                lines += _labelled(Text(label, "dim"), value, width)
        if self.snapshot:
            lines.append(Text())
            lines += _who_is_in_it(self.snapshot, width, height - len(lines))
        return lines + self._recent_lines(width, height - len(lines))

    def _recent_lines(self, width: int, height: int) -> list[Text]:
        """Return as much of the past as fits, with the latest at the foot."""
        heading = [Text(), Text("LATELY", "bold")]
        lines: list[Text] = []
        for sentence in self.recent:
            earlier = wrapped(Text(printable(sentence), "dim"), width)
            if len(heading) + len(earlier) + len(lines) > height:
                break
            lines = earlier + lines
        return heading + lines if lines else []


def of_fight(path: Path) -> Preview:
    """Return how a saved fight stands. It takes no lock, so the fight may be open elsewhere."""
    saved = load(path)
    snapshot = Snapshot.of(saved.system, saved.history)
    state = snapshot.state
    reached = stage(state.round, finished=state.finished, camp=state.camp)
    if state.active and not state.finished:
        reached += f", {state[state.active].name}'s turn"
    facts = (
        ("Game", saved.system.name),
        ("Stage", reached),
        ("Party", state.party),
        ("Difficulty", "" if state.finished or state.camp else saved.system.difficulty(state)),
        ("Saved", date_of(path, "%d %b %H:%M")),
    )
    recent: list[str] = []
    if state.round or state.camp:
        for step in islice(snapshot.backwards(), _RECENT):
            recent += [line.text for line in reversed(snapshot.told(step))]
    return Preview(facts=facts, snapshot=snapshot, recent=tuple(recent))


def of_encounter(encounter: Encounter, library: Library) -> Preview:
    """Return the fight that an encounter would begin. Nothing is saved."""
    fight = encounter.fight(library, seeded(Random(0)))
    board = fight.state.board
    facts = (
        ("Game", library.system.name),
        ("Party", encounter.plan.party or ""),
        ("Difficulty", library.system.difficulty(fight.state)),
        ("Map", f"{board.width}×{board.height}" if board else ""),
    )
    snapshot = Snapshot.of(fight.system, fight.history)
    return Preview(about=encounter.plan.about, facts=facts, snapshot=snapshot)


def of_party(library: Library, name: str, about: str) -> Preview:
    """Return how a party stands, with the titles of its last fights."""
    fight = Fight.new(library.system, library)
    # In camp the dead are shown too.
    fight.perform(f"party {quote(name)} camp", seeded(Random(0)))
    assert library.folder is not None
    records = Ledger(library.folder, library.system.id, name).records.values()
    titles = [each.title or "A fight" for each in records if each.counts and not each.camp]
    facts = (
        ("Game", library.system.name),
        ("Finished", counted(len(titles), "fight") if titles else ""),
    )
    snapshot = Snapshot.of(fight.system, fight.history)
    return Preview(
        about=about, facts=facts, snapshot=snapshot, recent=tuple(titles[::-1][:_RECENT])
    )


def _labelled(label: Text, value: str, width: int) -> list[Text]:
    """Return a value beside its label, on as many lines as it needs."""
    label.truncate(_LABEL_WIDTH - 1, overflow="ellipsis", pad=True)
    first, *others = wrapped(Text(printable(value)), max(width - _LABEL_WIDTH, 8), rest="")
    indent = " " * _LABEL_WIDTH
    return [Text.assemble(label, " ", first), *(Text.assemble(indent, each) for each in others)]


def _who_is_in_it(snapshot: Snapshot, width: int, height: int) -> list[Text]:
    """Return the roster, or a line for each side if there is little room and no fight yet."""
    whole = roster(snapshot, width)
    if len(whole) <= height:
        return whole
    if snapshot.state.round or snapshot.state.sides == [PARTY]:
        return roster(snapshot, width, max(height, 1))
    return _head_count(snapshot.state, width)


def _head_count(state: State, width: int) -> list[Text]:
    lines = []
    for side in dict.fromkeys([*state.sides, *(each.side for each in state.waves)]):
        counts = Counter(each.sheet.name for each in state.expected if each.side == side)
        names = [name if count == 1 else f"{name} ×{count}" for name, count in counts.items()]
        label = Text(side.upper(), f"bold {side_style(side)}")
        lines += _labelled(label, ", ".join(names), width)
    return lines


def of_broken_game(system_id: str) -> Preview:
    """Raise Refused with the mistake in a game's file, unless it has since been mended."""
    return Preview(about=f"{system_named(system_id).name} has been mended.")
