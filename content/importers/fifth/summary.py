"""What an import of 5E stat blocks reports: how many came, and how much of them is automated."""

from collections import Counter
from collections.abc import Sequence

from fracas.content.importers.report import grades_line
from fracas.rules.core.basics.words import counted, listed
from fracas.rules.core.system import System
from fracas.rules.games.sheets import Sheet

_MOST_NAMED = 3


def summary_lines(sheets: Sequence[Sheet], changed: int, system: System) -> list[str]:
    """Return the lines that sum up the stored stat blocks, of which `changed` differ."""
    arrived = f"{counted(len(sheets), 'stat block')} imported for {system.name}"
    if len(sheets) <= _MOST_NAMED:
        arrived += f" ({listed([each.name for each in sheets], 'and')})"
    lines = [f"{arrived}: {changed} new or changed."]
    grades = Counter(each.grade for sheet in sheets for each in system.features(sheet))
    if grades:
        lines.append(grades_line(grades))
    attacks = [each for sheet in sheets for each in sheet.abilities if each.is_attack]
    if attacks:
        dealing = sum(1 for each in attacks if each.damage or each.save_damage)
        lines.append(f"Attacks: {dealing} of {len(attacks)} deal their damage by themselves.")
    return lines
