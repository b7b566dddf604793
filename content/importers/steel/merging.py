"""What a monster keeps from an earlier import, when the new source says less about it."""

import re

from attrs import evolve

from fracas.rules.steel.sheets import Ability, Sheet


def with_family_kept(new: Sheet, old: Sheet) -> Sheet:
    """Return the monster with the family's features that it had, if it comes with none.

    Only a family's folder links features, so a file that comes alone has none.
    """
    if new.malice:
        return new
    own = [each.name for each in new.abilities]
    abilities = new.abilities
    if own == [each.name for each in old.abilities[: len(own)]]:
        abilities += old.abilities[len(own) :]
    return evolve(new, abilities=abilities, malice=old.malice)


def with_text_kept(new: Sheet, old: Sheet) -> Sheet:
    """Return the monster with its new numbers, and with the text that the new source omits."""
    return evolve(
        new,
        abilities=_fullest(new.abilities, old.abilities),
        malice=_fullest(new.malice, old.malice),
    )


def _fullest(new: tuple[Ability, ...], old: tuple[Ability, ...]) -> tuple[Ability, ...]:
    earlier = {each.name: each for each in old}
    abilities = []
    for ability in new:
        if ability.name in earlier and _says_less(ability, earlier[ability.name]):
            ability = _with_text_of(ability, earlier[ability.name])
        abilities.append(ability)
    return tuple(abilities)


def _says_less(new: Ability, old: Ability) -> bool:
    """Return whether the new ability lacks some of the old one's prose, and adds none to it."""
    if _words(new) == _words(old):
        return _tables(new) < _tables(old)
    return _words(new) < _words(old)


def _words(ability: Ability) -> set[str]:
    prose = " ".join([ability.trigger, *(each.text for each in ability.effects)])
    return set(re.findall(r"\w+", prose.casefold()))


def _tables(ability: Ability) -> int:
    return sum(1 for each in ability.effects if each.tiers)


def _with_text_of(new: Ability, old: Ability) -> Ability:
    """Return the new ability with the old one's passages, into which its own tiers are put."""
    tables = [each for each in new.effects if each.tiers]
    if len(tables) < _tables(old):
        tables = []  # Nothing says which of the old tables these are.
    passages = []
    for passage in old.effects:
        if passage.tiers and tables:
            table = tables.pop(0)
            passage = evolve(passage, roll=table.roll, tiers=table.tiers)
        passages.append(passage)
    return evolve(new, trigger=old.trigger, effects=(*passages, *tables))
