"""The pane with the stat block: a card at a glance, its abilities to pick, or one in full."""

from rich.text import Text

from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.keys import Keymap
from fracas.app.tui.panes.modes import Reading
from fracas.app.tui.panes.pane import Pane
from fracas.app.views import card as cards
from fracas.app.views import card_parts
from fracas.app.views.advice import hint
from fracas.app.views.clicks import without_clicks
from fracas.app.views.inspector import inspector
from fracas.rules.core.display import READING, Aim, Card
from fracas.rules.core.state import Combatant, Id

# Longer lines of prose are hard to read.
_WIDEST_PROSE = 110
_ROWS_PER_NOTCH = 3
# What is left under an ability's text is used only if it has so many rows.
_LEAST_BELOW = 3


class CardPane(Pane):
    """Shows whoever is inspected. After the glance come pages with every word of the stat block."""

    def __init__(self, snapshot: Snapshot, keymap: Keymap) -> None:
        super().__init__(self._paint, "inspector")
        self._snapshot = snapshot
        self._keymap = keymap
        self._cards: dict[Id, Card] = {}
        self._who: Combatant | None = None
        self._reading: Reading | None = None
        self._is_whole = False
        self._scrolled = 0

    def show(
        self, snapshot: Snapshot, who: Combatant | None, reading: Reading | None, *, is_whole: bool
    ) -> None:
        """Show someone, under the ability that is being read. `is_whole` skips the glance."""
        if snapshot is not self._snapshot:
            self._cards = {}
        shown = (self._who and self._who.id, self._reading, self._is_whole)
        if shown != (who and who.id, reading, is_whole):
            self._scrolled = 0
        self._snapshot = snapshot
        self._who = who
        self._reading = reading
        self._is_whole = is_whole

    def card_of(self, who: Id) -> Card:
        """Return someone's card, as the fight now stands."""
        if who not in self._cards:
            state = self._snapshot.state
            self._cards[who] = self._snapshot.system.card(state, state[who])
        return self._cards[who]

    def ability_height(self, width: int) -> int:
        """Return the rows of the ability that is being read, less what Fracas makes of it."""
        if self._reading is None:
            return 0
        if self._reading.index is None:
            return len(cards.choices(self.card_of(self._reading.who), width, 0))
        rows = [row.plain.lstrip() for row in self._ability(self._reading, width)]
        readings = [number for number, row in enumerate(rows) if row.startswith(READING)]
        return readings[0] if readings else len(rows)

    def turn_page(self, pages: int) -> None:
        """Go on by so many pages, or back. After the last comes the first."""
        self._scrolled = max(0, self._scrolled + pages * max(1, self.size.height))
        self.repaint()

    def turn_wheel(self, notches: int) -> None:
        last = max(0, len(self._all_rows(*self.size)) - self.size.height)
        self._scrolled = max(0, min(last, self._scrolled + notches * _ROWS_PER_NOTCH))
        self.repaint()

    def _paint(self, width: int, height: int) -> list[Text]:
        rows = self._all_rows(width, height) if self._scrolled else self._first_rows(width, height)
        if self._scrolled >= len(rows):
            self._scrolled = 0
        rows = rows[self._scrolled :]
        self._entitle(has_more=len(rows) > height)
        return rows

    def _first_rows(self, width: int, height: int) -> list[Text]:
        if self._reading:
            return self._reading_rows(self._reading, width, height)
        if self._who is None:
            return []
        if self._is_whole:
            return self._in_full(self._who, width)
        return self._glance(self._who, width, height)

    def _all_rows(self, width: int, height: int) -> list[Text]:
        rows = self._first_rows(width, height)
        if self._reading or self._is_whole or self._who is None:
            return rows
        rest_of_the_page = [Text()] * (-len(rows) % max(1, height))
        return [*rows, *rest_of_the_page, *self._in_full(self._who, width)]

    def _in_full(self, who: Combatant, width: int) -> list[Text]:
        snapshot = self._snapshot
        return inspector(snapshot.system, snapshot.state, who, min(width, _WIDEST_PROSE))

    def _glance(self, who: Combatant, width: int, height: int) -> list[Text]:
        snapshot = self._snapshot
        card = self.card_of(who.id)
        return cards.at_a_glance(snapshot.system, snapshot.state, who, card, width, height)

    def _ability(self, reading: Reading, width: int) -> list[Text]:
        lines = self.card_of(reading.who).lines
        index = reading.index or 0
        return list(card_parts.in_full(lines[index], card_parts.keys_for(len(lines))[index], width))

    def _reading_rows(self, reading: Reading, width: int, height: int) -> list[Text]:
        """Return an ability in full, and under it the others, or else the card of its target."""
        if reading.index is None:
            return cards.choices(self.card_of(reading.who), width, height)
        rows = self._ability(reading, width)
        room = height - len(rows) - 1
        target = self._who
        if room < _LEAST_BELOW:
            return rows
        is_for_several = self.card_of(reading.who).lines[reading.index].aim != Aim()
        if target is None or target.id == reading.who or is_for_several:
            below = cards.choices(self.card_of(reading.who), width, room)
            rule = Text("─" * width, "dim")
        else:
            below = [without_clicks(row) for row in self._glance(target, width, room)]
            rule = Text.assemble(("── ", "dim"), (f"{target.tag} {target.name} ", "bold"))
            rule.append("─" * (width - rule.cell_len), "dim")
        return [*rows, rule, *below[:room]]

    def _entitle(self, *, has_more: bool) -> None:
        who = self._snapshot.state[self._reading.who] if self._reading else self._who
        if who is None:
            self.entitle("Inspector")
            return
        title = " · ".join(filter(None, [f"{who.tag} {who.name}", self.card_of(who.id).rank]))
        remark = Text()
        if not self._reading and (has_more or not (self._scrolled or self._is_whole)):
            words = " more" if has_more else " every word"
            remark = hint(self._keymap.caption("inspector_on"), words)
        elif has_more and not self._is_whole:
            remark = hint(self._keymap.caption("zoom_inspector"), " more")
        self.entitle(title, remark)
