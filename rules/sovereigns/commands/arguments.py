"""Arguments that several commands take."""

import re
from collections.abc import Iterable
from typing import Annotated

from fracas.rules.core import fields
from fracas.rules.core.basics.words import pick
from fracas.rules.core.language.declaring import Syntax
from fracas.rules.core.language.lookups import Context, Lookup, Suggested
from fracas.rules.sovereigns import phases
from fracas.rules.sovereigns.sheets import Ability, Fighter, Scene


class _Total(Lookup):
    label = "SAVES"

    def fits(self, text: str) -> bool:
        return bool(re.fullmatch(r"(\d+|\?)(,(\d+|\?))*,?", text))

    def read(self, text: str, context: Context) -> int | None:
        return None if text == "?" else fields.read(int, text)

    def spell(self, value: int | None, context: Context) -> str:
        return "?" if value is None else str(value)


def _abilities(*types: str) -> Suggested:
    def names(context: Context) -> Iterable[str]:
        everyone = sorted(
            context.state.combatants.values(), key=lambda each: each.id != context.state.active
        )
        return dict.fromkeys(
            one.name
            for each in everyone
            for type in types
            for one in phases.usable(context.state, each, type)
        )

    return Suggested("NAME", names)


Saves = Annotated[
    tuple[Annotated[int | None, _Total()], ...],
    Syntax.REPEATS,
    "Each one's total; ? or none is rolled",
]
AttackName = Annotated[str, _abilities("attack")]
DeclarationName = Annotated[fields.Name, _abilities("declaration")]
ManeuverName = Annotated[fields.Name, _abilities("maneuver")]
AnyName = Annotated[str, _abilities("declaration", "maneuver", "attack", "aura")]


def ability_named(scene: Scene, owner: Fighter, name: str, *types: str) -> Ability:
    known = {each.name: each for each in owner.sheet.abilities if each.type in types}
    ability = known[pick(name, list(known), f"{' or '.join(types)} of {owner.name}'s")]
    if ability not in phases.usable(scene.state, owner, ability.type):
        scene.forbid(f"{ability.name} does not belong to phase {phases.phase(scene.state, owner)}.")
    return ability
