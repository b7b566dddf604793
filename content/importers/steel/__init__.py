"""Draw Steel's importer: the Steel Compendium's bestiary, and Forge Steel's heroes."""

from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve

from fracas.content.importers.sources import SourceFile
from fracas.content.importers.steel.gathering import gather
from fracas.content.importers.steel.tiers import count_tiers
from fracas.content.library import Library
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import counted
from fracas.rules.steel.sheets import Sheet


class SteelImporter:
    """The `Importer` of Draw Steel."""

    about = (
        "Draw Steel stat blocks come from the Steel Compendium's JSON bestiary, in the "
        "SteelCompendium repositories on GitHub, and heroes from Forge Steel's export, "
        "a .ds-hero file."
    )

    def read(self, files: Sequence[SourceFile], problems: list[str]) -> list[Sheet]:
        """Return the monsters and heroes in the files, and add what is malformed to `problems`."""
        return gather(files, problems)

    def merged(self, sheet: Sheet, library: Library) -> Sheet:
        """Return a monster with the family's features that an earlier import gave it.

        Only a family's folder links features, so a file that comes alone has none.
        """
        if sheet.malice or sheet.hero:
            return sheet
        with suppress(Refused):
            old = library.fetch(["foe"], sheet.name)
            if old.abilities[: len(sheet.abilities)] == sheet.abilities:
                return evolve(sheet, malice=old.malice, abilities=old.abilities)
            return evolve(sheet, malice=old.malice)
        return sheet

    def summary(self, sheets: Sequence[Sheet], changed: int) -> list[str]:
        """Return lines on what arrived, and on how much of it Fracas applies by itself."""
        with_malice = sum(1 for sheet in sheets if sheet.malice)
        tiers = count_tiers(sheets)
        share = tiers.applied / max(1, tiers.damaging)
        return [
            f"{counted(len(sheets), 'stat block')} imported: {changed} new or changed, "
            f"{with_malice} with Malice features.",
            f"Of {tiers.damaging} tier results that deal damage, "
            f"{tiers.applied} ({share:.1%}) apply it by themselves.",
            f"Of all {tiers.total}, {tiers.reminding} have a clause "
            "that is shown word for word as a reminder.",
        ]
