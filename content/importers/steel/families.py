"""Which feature blocks go with which stat blocks. Nothing but their folders says so."""

import re
from collections import defaultdict
from pathlib import PurePosixPath

from attrs import evolve

from fracas.content.importers.steel.compendium import MaliceBlock
from fracas.rules.core.basics.words import fold
from fracas.rules.steel.sheets import Ability, Sheet

_PARTS_OF_A_FAMILY = ("statblocks", "statblock", "features")
_ECHELON = re.compile(r"\d\w\w[ -]echelon", re.IGNORECASE)
# A block of Malice features, after the folder of its family.
_Placed = tuple[PurePosixPath, MaliceBlock]


class Families:
    """The blocks of Malice features and of traits in an import, by their folders."""

    def __init__(self) -> None:
        self._malice: dict[PurePosixPath, list[MaliceBlock]] = defaultdict(list)
        self._traits: dict[PurePosixPath, list[Ability]] = defaultdict(list)
        # The labels of the blocks that no stat block has taken, by family and name.
        self._unclaimed: dict[tuple[PurePosixPath, str], str] = {}

    def add_malice(self, place: PurePosixPath, label: str, block: MaliceBlock) -> None:
        """Note a block of Malice features from the file at `place`."""
        self._malice[_family(place)].append(block)
        self._unclaimed[_family(place), block.name] = label

    def add_traits(self, place: PurePosixPath, label: str, traits: tuple[Ability, ...]) -> None:
        """Note a block of traits from the file at `place`."""
        self._traits[_family(place)] += traits
        self._unclaimed[_family(place), ""] = label

    def completed(self, place: PurePosixPath, sheet: Sheet) -> Sheet:
        """Return the stat block from the file at `place`, with its family's Malice and traits."""
        traits = self._claim_traits(place)
        malice = self._claim_malice(place, sheet)
        return evolve(sheet, abilities=(*sheet.abilities, *traits), malice=malice)

    def unclaimed(self) -> list[str]:
        """Return a problem for each block that no stat block has taken."""
        advice = (
            "These are features, and no stat block of their family came with them. "
            "Import the family's folder."
        )
        return [f"{label}: {advice}" for label in self._unclaimed.values()]

    def _claim_traits(self, place: PurePosixPath) -> list[Ability]:
        if _is_loose(place):
            return []
        traits = self._traits.get(_family(place), [])
        if traits:
            self._unclaimed.pop((_family(place), ""), None)
        return traits

    def _claim_malice(self, place: PurePosixPath, sheet: Sheet) -> tuple[Ability, ...]:
        """Return the Malice features up to the stat block's level."""
        blocks = []
        for folder, block in self._malice_for(place, sheet):
            self._unclaimed.pop((folder, block.name), None)
            if block.level <= sheet.level:
                blocks.append(block)
        by_name = {}
        for block in sorted(blocks, key=lambda block: block.level):
            for feature in block.features:
                by_name[feature.name] = feature
        return tuple(by_name.values())

    def _malice_for(self, place: PurePosixPath, sheet: Sheet) -> list[_Placed]:
        """Return the blocks that are named for this member, or else all of its family's."""
        words = fold(" ".join([sheet.name, *sheet.ancestry])).split()
        shared = []
        own = []
        for folder in (_family(place), *_family(place).parents):
            for block in self._malice.get(folder, ()):
                # Loose files in one folder may be of several families.
                if _is_loose(place) and _first_word(block.name) not in words:
                    continue
                if fold(block.name).startswith(f"{fold(sheet.name)} malice"):
                    own.append((folder, block))
                else:
                    shared.append((folder, block))
        return own or shared


def _is_loose(place: PurePosixPath) -> bool:
    """Return whether a file lies outside a family's `Statblocks` and `Features` folders."""
    return place.parent.name.casefold() not in _PARTS_OF_A_FAMILY


def _family(place: PurePosixPath) -> PurePosixPath:
    """Return the folder of the family that a file belongs to."""
    folder = place.parent if _is_loose(place) else place.parent.parent
    # Each echelon may have a folder of its own, and has the features of those below it too.
    return folder.parent if _ECHELON.fullmatch(folder.name) else folder


def _first_word(name: str) -> str:
    return fold(name).partition(" ")[0]
