"""The grammar that reads a stat block's prose into triggers, modifiers and commands.

It keys on wording, never on a creature's name, and takes each sentence whole or not at all. A
sentence is an optional moment (`moments`) and some clauses (`clauses`). A clause is a subject
(`parties`), a deed (`acts`, `changes`), a duration (`durations`) and provisos (`provisos`).
`commands` writes a clause in the engine's words. `traits`, `effects` and `reactions` know the three
kinds of feature, and `reminders` finds a moment for whatever they could not read.
"""

from collections.abc import Callable, Collection, Sequence

from attrs import evolve

from fracas.rules.steel.prose.context import Creature
from fracas.rules.steel.prose.features import read_feature
from fracas.rules.steel.prose.readings import Reading
from fracas.rules.steel.sheets import Ability, Sheet


def with_prose_read(
    sheet: Sheet,
    library_names: Callable[[], Sequence[str]] = tuple,
    left_alone: Collection[str] = (),
) -> Sheet:
    """Return the stat block with the rules that its prose describes.

    A feature is left alone if it has been read before, or if the stat block has a trigger or a
    modifier of its name: what the GM wrote stands. `library_names` lists what it could summon.
    """
    creature = Creature(sheet, library_names)
    settled = {each.name.casefold() for each in (*sheet.rules, *sheet.modifiers)}
    settled.update(name.casefold() for name in left_alone)
    whole = Reading(list(sheet.rules), list(sheet.modifiers), list(sheet.immune))
    read_abilities: dict[str, Ability] = {}
    for ability in (*sheet.abilities, *sheet.malice):
        name = ability.name.casefold()
        if name not in settled and not any(each.understood for each in ability.effects):
            settled.add(name)
            read_abilities[name], reading = read_feature(creature, ability)
            whole.add(reading)

    def as_read(abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
        return tuple(_as_read(each, read_abilities) for each in abilities)

    return evolve(
        sheet,
        abilities=as_read(sheet.abilities),
        malice=as_read(sheet.malice),
        rules=tuple(whole.rules),
        modifiers=tuple(whole.modifiers),
        immune=tuple(dict.fromkeys(whole.immune)),
    )


def _as_read(ability: Ability, read_abilities: dict[str, Ability]) -> Ability:
    """Return the ability with its marks. A second of one name is marked if it is alike."""
    read = read_abilities.get(ability.name.casefold())
    if read and [each.text for each in read.effects] == [each.text for each in ability.effects]:
        marks = [each.understood for each in read.effects]
        passages = zip(ability.effects, marks, strict=True)
        return evolve(
            ability, effects=tuple(evolve(each, understood=mark) for each, mark in passages)
        )
    return ability
