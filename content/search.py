"""Finding entries by a name that is half remembered, by level and by role."""

import re
from collections.abc import Iterable

from fracas.content.catalogue import STAT_BLOCKS, LibraryEntry
from fracas.content.library import Library
from fracas.rules.core.basics.words import fold, nearest

Found = tuple[Library, LibraryEntry]
_SHORTEST_MISSPELLING = 3
# As in `level 3` and `tier 1-2`. The number may be still to come.
_LEVELS = re.compile(r"\b(?:level|lvl|tier)(?: ?(\d{1,2})(?: ?[-–] ?(\d{1,2})?)?\b-?|$)")


class Catalogue:
    """The stat blocks and parts of some libraries, sorted by name, to be searched."""

    def __init__(self, libraries: Iterable[Library]) -> None:
        self.entries: list[Found] = []
        for library in libraries:
            for entry in library.entries([*STAT_BLOCKS, *library.system.parts]):
                self.entries.append((library, entry))
        self.entries.sort(key=_stat_blocks_first)
        self._names = [fold(entry.name) for _, entry in self.entries]
        self._roles = [roles(entry) for _, entry in self.entries]

    def find(
        self, query: str = "", system: str = "", level: str = "", role: str = ""
    ) -> list[Found]:
        """Return the entries whose names hold the query's words, or else words much like them.

        A word may also be a role, and `level 2` or `level 1-3` keeps to those levels.
        A `system`, `level` or `role` that is given leaves out the entries that lack it.
        """
        wanted = fold(query)
        names = self._names_by_place(system, level, role)
        levels = _LEVELS.search(wanted)
        if levels and wanted not in names.values():
            wanted = without_levels(wanted)
            names = {place: name for place, name in names.items() if self._is_of(place, levels)}
        places = [*_holding(wanted, names), *self._by_role(wanted, names)]
        if not places:
            described = {place: f"{name} {self._rank(place)}" for place, name in names.items()}
            places = _alike(wanted, described)
        return [self.entries[place] for place in dict.fromkeys(places)]

    def _is_of(self, place: int, levels: re.Match[str]) -> bool:
        """Return whether an entry has one of the levels that a query gives, if it gives any."""
        _, entry = self.entries[place]
        lowest, highest = levels.groups()
        if lowest is None:
            return True
        return entry.level.isdecimal() and int(lowest) <= int(entry.level) <= int(highest or lowest)

    def _rank(self, place: int) -> str:
        """Return an entry's roles, with its level if that is a word."""
        _, entry = self.entries[place]
        return fold(entry.role if entry.level.isdecimal() else f"{entry.level} {entry.role}")

    def _by_role(self, wanted: str, names: dict[int, str]) -> list[int]:
        """Return the places of those for which each word is in the name or begins a role."""
        places = []
        for place, name in names.items():
            plurals = [f"{role}s" for role in self._rank(place).split()]
            others = [word for word in wanted.split() if word not in name]
            if all(any(role.startswith(word) for role in plurals) for word in others):
                places.append(place)
        return places

    def _names_by_place(self, system: str, level: str, role: str) -> dict[int, str]:
        """Return the names of the entries that pass the filters, by their place in `entries`."""
        names = {}
        for place, (library, entry) in enumerate(self.entries):
            if system and system != library.system.id:
                continue
            if level and level != entry.level:
                continue
            if role and role not in self._roles[place]:
                continue
            names[place] = self._names[place]
        return names


def without_levels(query: str) -> str:
    """Return a query without its `level 2` or `level 1-3`."""
    return fold(_LEVELS.sub("", fold(query), count=1))


def roles(entry: LibraryEntry) -> list[str]:
    """Return the roles that pick out an entry. Its kind counts as one."""
    return [entry.kind, *entry.role.split()]


def _stat_blocks_first(found: Found) -> tuple[bool, str]:
    _, entry = found
    return entry.kind not in STAT_BLOCKS, fold(entry.name)


def _holding(wanted: str, names: dict[int, str]) -> list[int]:
    """Return the places of the names that start with the query, then of those with its words."""
    words = wanted.split()
    starting = []
    others = []
    for place, name in names.items():
        if name.startswith(wanted):
            starting.append(place)
        elif all(word in name for word in words):
            others.append(place)
    return starting + others


def _alike(wanted: str, names: dict[int, str]) -> list[int]:
    """Return the places of the names that hold the query but for a slip of spacing or spelling."""
    unspaced = {place: name.replace(" ", "") for place, name in names.items()}
    return _holding(wanted, unspaced) or _holding(_respelt(wanted, list(names.values())), names)


def _respelt(wanted: str, names: list[str]) -> str:
    """Return the query with each misspelt word replaced by the nearest one in the names.

    Each word narrows the names, so that the next is matched with words that can go with it.
    """
    words = []
    for word in wanted.split():
        text = " ".join(names)
        if word not in text and len(word) >= _SHORTEST_MISSPELLING:
            word = nearest(word, set(text.split())) or word
        words.append(word)
        names = [name for name in names if word in name]
    return " ".join(words)
