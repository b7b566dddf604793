"""The Malice features that a monster has from its family. (Monsters: Malice.)"""

import re
from collections.abc import Callable, Iterable

from attrs import evolve

from fracas.rules.core.basics import limits
from fracas.rules.steel.sheets import Ability, Sheet

# A line that is no feature, and only points to others: a lower level's, or another family's.
_POINTER = re.compile(
    r"the [\w' -]{1,40} activates a malice feature available to (?P<kin>[\w' -]{1,40}?)s?"
    r"(?P<lower> of level [\d ]{0,3}or lower)?\."
)


def with_malice_complete(sheet: Sheet, named: Callable[[str], Iterable[Sheet]]) -> Sheet:
    """Return the monster with each Malice feature once, and with those that a line points to.

    `named` yields the library's stat blocks that have a word in their names.
    """
    if not sheet.malice:
        return sheet
    features: dict[str, Ability] = {}
    notes = [sheet.special] if sheet.special else []
    for line in sheet.malice:
        pointer = _pointer(line)
        if pointer is None:
            features[line.name] = line
        elif not pointer["lower"]:  # A stat block already holds those of lower levels.
            borrowed = _features_of(named(pointer["kin"]), sheet.level)
            for feature in borrowed:
                features.setdefault(feature.name, feature)
            if not borrowed:
                notes.append(f"Import the {pointer['kin']} family for more Malice features")
    sheet = evolve(sheet, malice=tuple(features.values()), special="; ".join(notes))
    sheet = without_repeats(sheet)
    taken = {each.name for each in sheet.abilities}
    return evolve(sheet, malice=tuple(_named_apart(each, taken) for each in sheet.malice))


def without_repeats(sheet: Sheet) -> Sheet:
    """Return the monster without the abilities that only repeat its Malice features."""
    prices = {(each.name, each.cost) for each in sheet.malice if each.cost}
    abilities = [each for each in sheet.abilities if (each.name, each.cost) not in prices]
    return evolve(sheet, abilities=tuple(abilities))


def _named_apart(feature: Ability, taken: set[str]) -> Ability:
    """Return a feature under a name by which `use` can tell it from the monster's abilities."""
    if feature.name not in taken:
        return feature
    suffix = " (Malice)"
    return evolve(feature, name=feature.name[: limits.NAME_LENGTH - len(suffix)] + suffix)


def _pointer(line: Ability) -> re.Match[str] | None:
    return _POINTER.fullmatch(" ".join(each.text for each in line.effects).casefold())


def _features_of(family: Iterable[Sheet], level: int) -> list[Ability]:
    """Return the Malice features of the family's first member up to that level who has any."""
    for member in family:
        if member.malice and member.level <= level:
            return [each for each in member.malice if not _pointer(each)]
    return []
