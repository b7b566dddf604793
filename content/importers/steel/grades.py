"""How far the features of imported stat blocks are automated, in a few lines."""

from collections.abc import Iterator, Sequence

from fracas.content.catalogue import STAT_BLOCKS, has_word
from fracas.content.importers.report import grades_line
from fracas.content.library import Library
from fracas.rules.steel.grading import Share, tally
from fracas.rules.steel.sheets import Sheet


def grade_lines(sheets: Sequence[Sheet], library: Library) -> list[str]:
    """Return a sentence on the grades of each kind of feature that the stat blocks have."""
    counted = tally(_prepared(sheets, library))
    grades = counted.grades
    placed = counted.placed
    lines = []
    if grades:
        lines.append(grades_line(grades))
    if placed.total:
        lines.append(
            f"Traits and triggered actions: {_share(counted.automated)} run or are offered, and "
            f"{_share(placed)} at least come up."
        )
    if counted.effects.total:
        lines.append(f"Effect lines and extras: {_share(counted.effects)} run or are offered.")
    if counted.clauses.total:
        lines.append(f"Unusual clauses in tiers: {_share(counted.clauses)} apply.")
    return lines


def _share(share: Share) -> str:
    return f"{share.count} of {share.total} ({share.count / share.total:.0%})"


def _prepared(sheets: Sequence[Sheet], library: Library) -> Iterator[Sheet]:
    """Yield each stat block as Fracas reads it, without reading its file back."""
    system = library.system
    names = library.names(STAT_BLOCKS)

    def named(word: str) -> Iterator[Sheet]:
        return (each for each in sheets if has_word(each.name, word))

    for sheet in sheets:
        yield system.prepared(system.completed(sheet, named), lambda: names)
