"""A stat block at a glance. It says as much as there is room for, the most needed first."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache

from attrs import evolve
from rich.text import Text

from fracas.app.views import card_parts, circumstances
from fracas.app.views.clicks import clickable
from fracas.app.views.text import packed, widest, wrapped
from fracas.rules.core.display import Card, CardLine
from fracas.rules.core.state import Combatant, State
from fracas.rules.core.system import System

_WIDEST_NAME = 26


class Detail(IntEnum):
    """How much of a feature is shown."""

    NAME = 0
    LINE = 1
    TIERS = 2
    TEXT = 3


def at_a_glance(
    system: System, state: State, combatant: Combatant, card: Card, width: int, height: int
) -> list[Text]:
    """Return a card's lines. They exceed `height` only if its actions and bare names do."""
    head = _head(combatant, card, width)
    facts = card_parts.facts(card, width)
    needed = least_height(card, width)
    if len(head) + len(facts) + needed <= height or not card.lines:
        head += facts
    meanings: list[Text] = []
    for paragraph in circumstances.explained(system, state, combatant):
        meanings += wrapped(paragraph, width, rest=" ")
    names = packed(circumstances.named(state, combatant), width, " · ")
    head += meanings if len(head) + len(meanings) + needed <= height else names
    return [*head, *_features(card.lines, card.tier_labels, width, height - len(head))]


def usual_height(combatant: Combatant, card: Card, width: int) -> int:
    """Return how many rows a card needs for its numbers, its facts and all its tiers."""
    head = _head(combatant, card, width) + card_parts.facts(card, width)
    return len(head) + len(combatant.effects) + least_height(card, width)


def least_height(card: Card, width: int) -> int:
    """Return how many rows the features take, with every action and every tier in view."""
    return _least_height(card.lines, card.tier_labels, width)


@lru_cache(maxsize=64)
def _least_height(lines: tuple[CardLine, ...], labels: tuple[str, ...], width: int) -> int:
    features = _Features(lines, labels, width)
    for index, line in enumerate(lines):
        if line.kind == "action" or line.tiers:
            features.details[index] = Detail.TIERS
    return len(features.draw())


def _head(combatant: Combatant, card: Card, width: int) -> list[Text]:
    lines = card_parts.numbers(card, width)
    if not combatant.up:
        lines.append(Text(combatant.status.capitalize(), "bold red"))
    for paragraph in circumstances.labels(combatant):
        lines += wrapped(paragraph, width, rest=" ")
    return lines


def choices(card: Card, width: int, height: int) -> list[Text]:
    """Return every feature with its key, and no numbers, for the GM to choose among."""
    features = _Features(card.lines, card.tier_labels, width, has_keys=True)
    features.grow(height)
    return features.draw()


@lru_cache(maxsize=64)
def _features(
    lines: tuple[CardLine, ...], labels: tuple[str, ...], width: int, height: int
) -> tuple[Text, ...]:
    features = _Features(lines, labels, width)
    features.show_actions(height)
    features.grow(height)
    return tuple(features.draw())


class _Features:
    """A card's lines under their headings, each in some detail."""

    def __init__(
        self,
        lines: Sequence[CardLine],
        labels: Sequence[str],
        width: int,
        *,
        has_keys: bool = False,
    ) -> None:
        self.details = [Detail.NAME] * len(lines)
        self._lines = lines
        self._labels = labels
        self._width = width
        # Until the GM is choosing, digits belong to the offers.
        self._keys = card_parts.keys_for(len(lines)) if has_keys else [""] * len(lines)
        self._sections: dict[str, list[int]] = {}
        for index, line in enumerate(lines):
            self._sections.setdefault(line.section, []).append(index)
        self._drawn: dict[tuple[int, Detail], list[Text]] = {}

    def draw(self) -> list[Text]:
        """Return all the sections."""
        rows = []
        for section in self._sections:
            rows += self._section(section)
        return rows

    def show_actions(self, height: int) -> None:
        """Give each action a line, and its tiers if they fit, though the rest be pushed away."""
        actions = [index for index, line in enumerate(self._lines) if line.kind == "action"]
        sections = {self._lines[index].section for index in actions}
        for index in actions:
            self.details[index] = Detail.LINE
        # One row is kept, to say that there is more.
        room = height - 1 - sum(len(self._section(each)) for each in sections)
        for index in actions:
            room -= self._try(index, Detail.TIERS, room)

    def grow(self, height: int) -> None:
        """Add detail, the most needed first, wherever it still fits."""
        room = height - len(self.draw())
        for index, detail in self._wishes():
            room -= self._try(index, detail, max(room, 0))

    def _wishes(self) -> Iterator[tuple[int, Detail]]:
        """Yield each step in detail, in order. What Fracas runs by itself comes last."""
        by_need = sorted(range(len(self._lines)), key=lambda index: _need(self._lines[index]))
        runs_itself = [index for index in by_need if _runs_itself(self._lines[index])]
        others = [index for index in by_need if index not in runs_itself]
        for indices in (others, runs_itself):
            for detail in (Detail.TIERS, Detail.TEXT):
                for index in indices:
                    yield index, detail

    def _try(self, index: int, detail: Detail, room: int) -> int:
        """Show a line in more detail if that fits the room, and return the rows that it took."""
        section = self._lines[index].section
        before = self.details[index]
        if detail <= before:
            return 0
        height = len(self._section(section))
        self.details[index] = detail
        growth = len(self._section(section)) - height
        if growth > room:
            self.details[index] = before
            return 0
        return growth

    def _section(self, section: str) -> list[Text]:
        """Return a heading and its lines. Bare names are run in, after it or after one another."""
        run_in = [Text(section.upper(), card_parts.HEADING_STYLE)]
        rows = []
        for index in self._sections[section]:
            if self.details[index] == Detail.NAME:
                run_in += self._line(index)
            else:
                rows += packed(run_in, self._width, " ")
                rows += self._line(index)
                run_in = []
        return rows + packed(run_in, self._width, " ")

    def _line(self, index: int) -> list[Text]:
        detail = self.details[index]
        if (index, detail) not in self._drawn:
            rows = self._rows(self._lines[index], self._keys[index], detail)
            self._drawn[index, detail] = [clickable(row, "ability", str(index)) for row in rows]
        return self._drawn[index, detail]

    def _rows(self, line: CardLine, key: str, detail: Detail) -> list[Text]:
        if detail == Detail.NAME:
            return [card_parts.bare_name(line, key)]
        width = self._width
        name_width = self._name_width(line, key)
        room = card_parts.room_after_terms(line, key, name_width, width)
        tiers = card_parts.tiers(line, self._labels) if detail >= Detail.TIERS else []
        gist = card_parts.gist(line)
        rest = Text("  ").join(tiers) if line.tiers else gist
        below: list[Text] = []
        if detail >= Detail.TIERS and room < 0:
            # Its range and its cost must not be cut off.
            below += card_parts.beneath(card_parts.terms(line), width)
            line = evolve(line, terms=())
        if tiers and rest.cell_len > room:
            below += card_parts.side_by_side(line, self._labels, width)
            rest = gist
        # An action with no tiers is told by its text, so that is as needed as tiers are.
        is_told = detail == Detail.TEXT or (
            detail == Detail.TIERS and _is_brief_action(line, width)
        )
        if is_told and (rest is not gist or gist.cell_len > room):
            below += card_parts.beneath(gist, width)
            rest = Text() if rest is gist else rest
        return [card_parts.one_line(line, key, name_width, width, rest), *below]

    def _name_width(self, line: CardLine, key: str) -> int:
        """Return the width of its section's names, or of its own if its terms need the room."""
        fellows = [self._lines[index] for index in self._sections[line.section]]
        aligned = min(widest(map(card_parts.title, fellows)), _WIDEST_NAME, self._width // 3)
        own = widest([card_parts.title(line)])
        if card_parts.room_after_terms(line, key, aligned, self._width) < 0:
            return own
        return max(own, aligned)


def _need(line: CardLine) -> int:
    """Return a line's place in the order of need: actions, whatever has tiers, and so on."""
    if line.kind == "action":
        return 0
    if line.tiers:
        return 1
    return {"reaction": 2, "special": 3, "trait": 4}[line.kind]


def _runs_itself(line: CardLine) -> bool:
    return line.kind == "trait" and line.grade == "runs"


def _is_brief_action(line: CardLine, width: int) -> bool:
    return line.kind == "action" and not line.tiers and len(line.gist or line.text) <= 2 * width
