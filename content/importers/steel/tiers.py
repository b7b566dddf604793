"""Counting how many of the imported tier results Fracas can apply by itself."""

import re
from collections.abc import Iterable, Iterator

from attrs import define

from fracas.rules.steel import results
from fracas.rules.steel.sheets import Sheet

_DEALS_DAMAGE = re.compile(r"\d+(?: [a-z]+,?)* damage", re.IGNORECASE)


@define
class TierCounts:
    """How many tier results there are of each kind."""

    total: int = 0
    damaging: int = 0
    # Those whose damage is understood.
    applied: int = 0
    # Those with a clause that is not understood, and is shown as a reminder.
    reminding: int = 0


def count_tiers(sheets: Iterable[Sheet]) -> TierCounts:
    """Return the counts for every ability of those stat blocks."""
    counts = TierCounts()
    for text in _tier_texts(sheets):
        kinds = {type(clause) for clause in results.read(text)}
        counts.total += 1
        if results.Damage in kinds or _DEALS_DAMAGE.search(text):
            counts.damaging += 1
        if results.Damage in kinds:
            counts.applied += 1
        if results.Unread in kinds:
            counts.reminding += 1
    return counts


def _tier_texts(sheets: Iterable[Sheet]) -> Iterator[str]:
    for sheet in sheets:
        for ability in sheet.abilities:
            for passage in ability.effects:
                yield from passage.tiers
