"""A combatant's whole stat block: every word of its card, and what each condition means."""

from itertools import groupby

from rich.text import Text

from fracas.app.views import card_parts, circumstances
from fracas.app.views.clicks import clickable
from fracas.app.views.text import wrapped
from fracas.rules.core.state import Combatant, State
from fracas.rules.core.system import System


def inspector(system: System, state: State, combatant: Combatant, width: int) -> list[Text]:
    """Return a combatant's numbers, its status and conditions, and each feature in full."""
    card = system.card(state, combatant)
    lines = [Text(card.rank, "italic")] if card.rank else []
    lines += card_parts.numbers(card, width)
    lines += card_parts.facts(card, width)
    if not combatant.up:
        lines.append(Text(combatant.status.capitalize(), "bold red"))
    paragraphs = circumstances.explained(system, state, combatant) + circumstances.labels(combatant)
    for paragraph in paragraphs:
        lines += wrapped(paragraph, width, rest=" ")
    for section, run in groupby(enumerate(card.lines), lambda each: each[1].section):
        lines.append(Text(section.upper(), card_parts.HEADING_STYLE))
        for index, line in run:
            title, *text = card_parts.in_full(line, "", width)
            lines += [clickable(title.copy(), "ability", str(index)), *text]
    return lines
