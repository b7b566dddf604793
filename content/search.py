"""Finding entries by a name that is half remembered."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process

from fracas.content.library import STAT_BLOCKS, Library, LibraryEntry
from fracas.rules.core.basics.words import fold

Found = tuple[Library, LibraryEntry]
_LIKENESS = 72


class Catalogue:
    def __init__(self, libraries: Iterable[Library]) -> None:
        self.entries = [
            (each, entry)
            for each in libraries
            for entry in each.entries(["foe", "hero", *each.system.parts])
        ]
        self.entries.sort(key=lambda each: (each[1].kind not in STAT_BLOCKS, fold(each[1].name)))
        self._names = [fold(entry.name) for _, entry in self.entries]
        self._roles = [roles(entry) for _, entry in self.entries]

    def find(
        self, query: str = "", system: str = "", level: str = "", role: str = ""
    ) -> list[Found]:
        """Names that start with the query, then those that hold its words; failing both, those like it."""
        wanted, names = fold(query), self._names
        among = [
            at
            for at, (library, entry) in enumerate(self.entries)
            if system in ("", library.system.id)
            and level in ("", entry.level)
            and (not role or role in self._roles[at])
        ]
        words = wanted.split()
        holding = sorted(
            (at for at in among if all(word in names[at] for word in words)),
            key=lambda at: not names[at].startswith(wanted),
        )
        # A short name is like some part of any long query.
        unheld = set(among).difference(holding) if len(wanted) > 2 and not holding else ()
        others = {at: names[at] for at in unheld if len(names[at]) >= len(wanted) - 1}
        alike = process.extract(
            wanted, others, scorer=fuzz.partial_ratio, score_cutoff=_LIKENESS, limit=50
        )
        return [self.entries[at] for at in (*holding, *(at for _, _, at in alike))]


def roles(entry: LibraryEntry) -> list[str]:
    """Its kind counts as one, so that weapons or heroes can be picked out too."""
    return [entry.kind, *entry.role.split()]
