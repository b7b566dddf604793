"""Making one set of stat blocks from files that may repeat or complete each other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve

from fracas.content.importers.sources import SourceFile
from fracas.content.importers.steel import compendium, forge, newer_layout, terrain
from fracas.content.importers.steel.families import Families
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold
from fracas.rules.steel.family import without_repeats
from fracas.rules.steel.sheets import Sheet


@frozen
class _Found:
    """A stat block as one file gives it."""

    file: SourceFile
    label: str
    sheet: Sheet
    oddities: list[str]

    @property
    def is_one_of_a_list(self) -> bool:
        return self.label != self.file.label


def gather(files: Sequence[SourceFile], problems: list[str]) -> list[Sheet]:
    """Return each stat block once, with its family's features. Faults are added to `problems`."""
    families = Families()
    found = []
    pieces = []
    newer = []
    for file in files:
        refusal = forge.why_not_a_hero(file)
        if refusal:
            problems.append(f"{file.label}: {refusal}")
            continue
        for label, record in _records(file):
            try:
                if newer_layout.is_book_page(record):
                    continue
                if newer_layout.is_newer(record):
                    record = newer_layout.in_older_layout(record)
                    newer.append(record)
                if newer_layout.is_advancement(record):
                    continue
                if terrain.is_terrain(record):
                    pieces.append(terrain.stat_block(record))
                elif not _add_features(families, file, label, record):
                    found.append(_stat_block(file, label, record))
            except Refused as bad:
                problems.append(f"{label}: {bad}")
            except (TypeError, AttributeError, LookupError, ValueError, RecursionError) as bad:
                problem = f"Part of it is missing, or not what the format has there ({bad})."
                problems.append(f"{label}: {problem}")
    sheets = _one_of_each(found, families, problems)
    problems += families.unclaimed()
    problems += newer_layout.omissions(newer)
    return [*sheets, *{fold(each.name): each for each in pieces}.values()]


def _records(file: SourceFile) -> Iterator[tuple[str, Any]]:
    """Yield each record of a file, after the label by which a problem names it."""
    several = file.data.get("monsters") if isinstance(file.data, dict) else file.data
    if not isinstance(several, list):
        yield file.label, file.data
        return
    for number, record in enumerate(several, 1):
        yield f"{file.label}: entry {number}", record


def _add_features(families: Families, file: SourceFile, label: str, record: Any) -> bool:
    """Give a block of features to its family. Return whether the record is such a block."""
    if compendium.is_malice(record):
        families.add_malice(file.place, label, compendium.malice_block(record))
        return True
    if record.get("type") == "featureblock":
        families.add_traits(file.place, label, compendium.traits(record))
        return True
    return False


def _stat_block(file: SourceFile, label: str, record: Any) -> _Found:
    if forge.is_hero(record):
        return _Found(file, label, forge.hero(record), oddities=[])
    sheet, oddities = compendium.stat_block(record)
    return _Found(file, label, sheet, oddities)


def _one_of_each(found: list[_Found], families: Families, problems: list[str]) -> list[Sheet]:
    """Return the best stat block of each name, completed by its family."""
    levels = defaultdict(set)
    for each in found:
        levels[each.sheet.name].add(each.sheet.level)
    sheets: dict[str, Sheet] = {}
    # The collected file repeats every stat block without its family, so it comes last.
    # So does a hero's old export.
    for each in sorted(found, key=lambda each: (each.is_one_of_a_list, -each.sheet.level)):
        sheet = each.sheet
        if not sheet.hero:
            sheet = without_repeats(families.completed(each.file.place, sheet))
            if len(levels[sheet.name]) > 1 or sheet.name.startswith("Rival "):
                sheet = evolve(sheet, name=f"{sheet.name} (level {sheet.level})")
        key = fold(sheet.name)
        if key not in sheets:
            sheets[key] = sheet
            problems += [f"{each.label}: {oddity}" for oddity in each.oddities]
        elif not each.is_one_of_a_list and sheet != sheets[key]:
            reason = f"another file also holds {sheet.name}, at no lower a level"
            problems.append(f"{each.label}: It is left out: {reason}.")
    return list(sheets.values())
