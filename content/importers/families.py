"""Which feature blocks go with which stat blocks. Nothing but their folders says so."""

from collections import defaultdict
from pathlib import PurePosixPath

from attrs import evolve

from fracas.content.importers.compendium import MaliceBlock
from fracas.rules.core.basics.words import fold
from fracas.rules.steel.sheets import Ability, Sheet

_PARTS_OF_A_FAMILY = ("statblocks", "features")


class Families:
    def __init__(self) -> None:
        self._malice: dict[PurePosixPath, list[MaliceBlock]] = defaultdict(list)
        self._traits: dict[PurePosixPath, list[Ability]] = defaultdict(list)
        self._unclaimed: dict[tuple[PurePosixPath, str], str] = {}

    def add_malice(self, place: PurePosixPath, label: str, block: MaliceBlock) -> None:
        self._malice[_family(place)].append(block)
        self._unclaimed[_family(place), block.name] = label

    def add_traits(self, place: PurePosixPath, label: str, traits: tuple[Ability, ...]) -> None:
        self._traits[_family(place)] += traits
        self._unclaimed[_family(place), ""] = label

    def completed(self, place: PurePosixPath, sheet: Sheet) -> Sheet:
        """A family's Malice is for its levels, unless each block is one member's own."""
        folders = (_family(place), *_family(place).parents)
        blocks = [(folder, each) for folder in folders for each in self._malice.get(folder, ())]
        if _family(place) == place.parent:
            # Loose files in one folder may be of several families.
            words = set(fold(" ".join([sheet.name, *sheet.ancestry])).split())
            blocks = [(folder, each) for folder, each in blocks if _stem(each) in words]
        own = [
            (folder, each)
            for folder, each in blocks
            if fold(each.name).startswith(f"{fold(sheet.name)} malice")
        ]
        fitting = sorted(
            (each for _, each in own or blocks if each.level <= sheet.level),
            key=lambda each: each.level,
        )
        for folder, each in own or blocks:
            self._unclaimed.pop((folder, each.name), None)
        traits = self._traits.get(_family(place), []) if _family(place) != place.parent else []
        if traits:
            self._unclaimed.pop((_family(place), ""), None)
        malice = {feature.name: feature for each in fitting for feature in each.features}
        return evolve(sheet, abilities=(*sheet.abilities, *traits), malice=tuple(malice.values()))

    def unclaimed(self) -> list[str]:
        advice = "These are features, and no stat block of their family came with them. Import the family's folder."
        return [f"{label}: {advice}" for label in self._unclaimed.values()]


def _family(place: PurePosixPath) -> PurePosixPath:
    return (
        place.parent.parent if place.parent.name.casefold() in _PARTS_OF_A_FAMILY else place.parent
    )


def _stem(block: MaliceBlock) -> str:
    return fold(block.name).partition(" ")[0]
