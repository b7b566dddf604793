"""Keeping apart different creatures that have one name."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from attrs import evolve

from fracas.content.importers.fifth.words import SCORES
from fracas.rules.core.basics.words import fold
from fracas.rules.games.sheets import Sheet


def with_distinct_names(
    sheets: Sequence[Sheet], earlier: Callable[[str], Sheet | None], problems: list[str]
) -> list[Sheet]:
    """Return each creature once, under a name that no different creature has."""
    placed: dict[str, Sheet] = {}
    for sheet in sheets:
        for name in _names_for(sheet):
            holder = placed.get(fold(name)) or earlier(name)
            if holder is None or _as_printed(holder) == _as_printed(sheet):
                break
        placed[fold(name)] = evolve(sheet, name=name)
        if name != sheet.name:
            problems.append(
                f"Another creature is called {sheet.name}, and is unchanged. This one is {name}."
            )
    return list(placed.values())


def _names_for(sheet: Sheet) -> Iterator[str]:
    """Yield its own name, then that with the year of its wording, and then with a number."""
    yield sheet.name
    text = " ".join(each.text for each in sheet.abilities)
    if "Attack Roll:" in text:
        yield f"{sheet.name} (2024)"
    elif "Attack:" in text:
        yield f"{sheet.name} (2014)"
    for number in count(2):
        yield f"{sheet.name} ({number})"


def _as_printed(sheet: Sheet) -> list[object]:
    """Return what two copies of one creature share, however each was laid out or read."""
    numbers = [sheet.number(name) for name in ("hp", "ac", "speed", "init_bonus", *SCORES)]
    defences = [set(sheet.resist), set(sheet.vulnerable), set(sheet.immune), dict(sheet.saves)]
    limits = [(each.usage, each.recharge, each.uses, each.cost) for each in sheet.abilities]
    words = "".join(each.name + each.text for each in sheet.traits)
    words += "".join(each.name + each.text for each in sheet.abilities)
    letters = re.sub(r"[^\w+]", "", words.casefold())
    return [sheet.hero, sheet.size, sheet.challenge, numbers, defences, limits, letters]
