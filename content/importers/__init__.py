"""Bringing other programs' files into the GM's library: the Steel Compendium's bestiary, and Forge Steel's heroes."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from attrs import Factory, define, evolve

from fracas.content.imported import Store
from fracas.content.importers import compendium, forge
from fracas.content.importers.families import Families
from fracas.content.importers.sources import Source, sources
from fracas.content.library import Library
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import counted, fold, printable
from fracas.rules.steel import SYSTEM, results
from fracas.rules.steel.sheets import Sheet

ABOUT = (
    "Draw Steel stat blocks come from the Steel Compendium's JSON bestiary, in the SteelCompendium repositories on "
    "GitHub, and heroes from Forge Steel's export, a .ds-hero file."
)
Progress = Callable[[int, int], object]
_DEALS_DAMAGE = re.compile(r"\d+(?: [a-z]+,?)* damage", re.IGNORECASE)


@define
class Report:
    arrived: int = 0
    changed: int = 0
    with_malice: int = 0
    tiers: Counter[str] = Factory(Counter)
    problems: list[str] = Factory(list)

    def lines(self) -> list[str]:
        every, damaging, applied, reminding = (
            self.tiers[key] for key in ("all", "damaging", "applied", "reminding")
        )
        arrived, share = counted(self.arrived, "stat block"), applied / max(1, damaging)
        return [
            f"{arrived} imported: {self.changed} new or changed, {self.with_malice} with Malice features.",
            f"Of {damaging} tier results that deal damage, {applied} ({share:.1%}) apply it by themselves.",
            f"Of all {every}, {reminding} have a clause that is shown word for word as a reminder.",
        ]

    def count(self, sheet: Sheet) -> None:
        self.arrived += 1
        self.with_malice += bool(sheet.malice)
        for text in (
            text
            for ability in sheet.abilities
            for passage in ability.effects
            for text in passage.tiers
        ):
            kinds = {type(clause) for clause in results.read(text)}
            deals = results.Damage in kinds or bool(_DEALS_DAMAGE.search(text))
            self.tiers.update(
                all=1,
                damaging=deals,
                applied=results.Damage in kinds,
                reminding=results.Unread in kinds,
            )


def import_paths(
    paths: Sequence[Path], library_folder: Path, progress: Progress = lambda done, total: None
) -> Report:
    """What is malformed is named in the report, and the rest still arrives. If nothing does, it raises Refused."""
    report = Report()
    sheets = _sheets(
        [each for path in paths for each in sources(path, report.problems)], report.problems
    )
    if not sheets:
        raise Refused(
            printable(
                "\n".join(
                    [*report.problems, f"{', '.join(map(str, paths))}: Nothing was imported."]
                )
            )
        )
    library = Library(SYSTEM, library_folder)
    with closing(Store(library_folder, SYSTEM.id)) as store:
        for done, sheet in enumerate(sheets, 1):
            # Only a family's folder links features, so a file that comes alone keeps what it was given before.
            if not (sheet.malice or sheet.hero) and store.path(sheet.name).exists():
                with suppress(Refused):
                    old = library.fetch(["foe"], sheet.name)
                    is_same = old.abilities[: len(sheet.abilities)] == sheet.abilities
                    sheet = evolve(
                        sheet, malice=old.malice, abilities=(old if is_same else sheet).abilities
                    )
            report.changed += store.put(sheet)
            report.count(sheet)
            progress(done, len(sheets))
    report.problems = list(dict.fromkeys(map(printable, report.problems)))
    return report


def _sheets(files: list[Source], problems: list[str]) -> list[Sheet]:
    families = Families()
    found: list[tuple[Source, str, Sheet, list[str]]] = []
    for source in files:
        for label, record in _records(source):
            oddities: list[str] = []
            try:
                if compendium.is_malice(record):
                    families.add_malice(source.place, label, compendium.malice_block(record))
                elif record.get("type") == "featureblock":
                    families.add_traits(source.place, label, compendium.traits(record))
                else:
                    read = (
                        forge.hero(record)
                        if forge.is_hero(record)
                        else compendium.stat_block(record, oddities)
                    )
                    found.append((source, label, read, oddities))
            except Refused as bad:
                problems.append(f"{label}: {bad}")
            except (TypeError, AttributeError, LookupError, ValueError, RecursionError) as bad:
                problems.append(
                    f"{label}: Part of it is missing, or not what the format has there ({bad})."
                )
    levels = Counter(name for name, _ in {(sheet.name, sheet.level) for _, _, sheet, _ in found})
    sheets: dict[str, Sheet] = {}
    # The collected file repeats every stat block without its family, so it comes last. So does a hero's old export.
    for source, label, sheet, oddities in sorted(
        found, key=lambda each: (each[1] != each[0].label, -each[2].level)
    ):
        is_one_of_several = not sheet.hero and (
            levels[sheet.name] > 1 or sheet.name.startswith("Rival ")
        )
        name = f"{sheet.name} (level {sheet.level})" if is_one_of_several else sheet.name
        whole = evolve(sheet if sheet.hero else families.completed(source.place, sheet), name=name)
        if fold(name) not in sheets:
            sheets[fold(name)] = whole
            problems += (f"{label}: {each}" for each in oddities)
        elif label == source.label and whole != sheets[fold(name)]:
            problems.append(
                f"{label}: It is left out: another file also holds {name}, at no lower a level."
            )
    problems += families.unclaimed()
    return list(sheets.values())


def _records(source: Source) -> Iterator[tuple[str, Any]]:
    data = source.data
    several = data.get("monsters") if isinstance(data, dict) else data
    if isinstance(several, list):
        yield from (
            (f"{source.label}: entry {number}", each) for number, each in enumerate(several, 1)
        )
    else:
        yield source.label, data
