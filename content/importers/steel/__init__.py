"""Draw Steel's importer: the Steel Compendium's bestiary, and Forge Steel's heroes."""

from collections.abc import Callable, Sequence

from fracas.content.importers.sources import SourceFile
from fracas.content.importers.steel.gathering import gather
from fracas.content.importers.steel.grades import grade_lines
from fracas.content.importers.steel.merging import with_family_kept, with_text_kept
from fracas.content.library import Library
from fracas.rules.core.basics.words import counted
from fracas.rules.steel.family import without_repeats
from fracas.rules.steel.sheets import Sheet


class SteelImporter:
    """The `Importer` of Draw Steel."""

    about = (
        "Draw Steel stat blocks come from the Steel Compendium's JSON bestiary, in the "
        "SteelCompendium repositories on GitHub, and heroes from Forge Steel's export, "
        "a .ds-hero file."
    )
    # It is pinned to the commit against which the importer and the grammar were tried.
    published = (
        "https://github.com/SteelCompendium/data-bestiary-json/archive/"
        "f8968fe8587ac0c7233abb03aa821b7842ac20c6.zip"
    )

    def read(self, files: Sequence[SourceFile], problems: list[str]) -> list[Sheet]:
        """Return the monsters and heroes in the files, and add what is malformed to `problems`."""
        return gather([file for file in files if not file.is_text], problems)

    def merged(
        self, sheets: Sequence[Sheet], earlier: Callable[[str], Sheet | None], problems: list[str]
    ) -> list[Sheet]:
        """Return the stat blocks with the features and the text that an earlier import gave."""
        merged = []
        fuller = []
        for sheet in sheets:
            old = earlier(sheet.name)
            if old is None or old.hero or sheet.hero:
                merged.append(sheet)
                continue
            with_family = without_repeats(with_family_kept(sheet, old))
            with_text = with_text_kept(with_family, old)
            merged.append(with_text)
            if with_text != with_family:
                fuller.append(sheet.name)
        if fuller:
            problems.append(
                f"The library has text that this source omits, for {len(fuller)} of these, such as "
                f"{fuller[0]}. That text is kept, and the numbers are this source's."
            )
        return merged

    def summary(self, sheets: Sequence[Sheet], changed: int, library: Library) -> list[str]:
        """Return lines on what arrived, and on how much of it Fracas does by itself."""
        with_malice = sum(1 for sheet in sheets if sheet.malice)
        arrived = (
            f"{counted(len(sheets), 'stat block')} imported: {changed} new or changed, "
            f"{with_malice} with Malice features."
        )
        return [arrived, *grade_lines(sheets, library)]
