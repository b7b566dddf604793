"""Arguments that several commands take, and the abilities and monsters that they name."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from attrs import evolve

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import fold, pick
from fracas.rules.core.commands.roster import equip
from fracas.rules.core.language.declaring import Syntax
from fracas.rules.core.language.lookups import Context, Lookup, Suggested
from fracas.rules.core.mechanics.abilities import why_spent
from fracas.rules.sovereigns import phases, showing
from fracas.rules.sovereigns.conditions import Seizes
from fracas.rules.sovereigns.sheets import Ability, Fighter, Scene


class _Total(Lookup):
    """The total of a save as it was called, or `?` for one that is to be rolled."""

    label = "SAVES"

    def fits(self, text: str) -> bool:
        return bool(re.fullmatch(r"(\d+|\?)(,(\d+|\?))*,?", text))

    def read(self, text: str, context: Context) -> int | None:
        return None if text == "?" else fields.read(int, text)

    def spell(self, value: int | None, context: Context) -> str:
        return "?" if value is None else str(value)


def _abilities(*types: str) -> Suggested:
    """Return a lookup that suggests the usable abilities of those types."""

    def names(context: Context) -> Iterable[str]:
        state = context.state
        active_first = sorted(state.combatants.values(), key=lambda each: each.id != state.active)
        found = []
        for fighter in active_first:
            for ability_type in types:
                found += [ability.name for ability in phases.usable(state, fighter, ability_type)]
        return dict.fromkeys(found)

    return Suggested("NAME", names)


Saves = Annotated[
    tuple[Annotated[int | None, _Total()], ...],
    Syntax.REPEATS,
    "Each one's total; ? or none is rolled",
]
Takes = Annotated[Seizes | None, "What it gives is a lost turn, or a removal from the fight"]
AttackName = Annotated[str, _abilities("attack")]
DeclarationName = Annotated[fields.Name, _abilities("declaration")]
ManeuverName = Annotated[fields.Name, _abilities("maneuver")]
AnyName = Annotated[str, _abilities("declaration", "maneuver", "attack", "aura")]


def ability_named(scene: Scene, owner: Fighter, name: str, *types: str) -> Ability:
    """Return the owner's ability of that name. One from another phase is forbidden."""
    known = {each.name: each for each in owner.sheet.abilities if each.type in types}
    ability = known[pick(name, list(known), f"{' or '.join(types)} of {owner.name}'s")]
    if ability not in phases.usable(scene.state, owner, ability.type):
        scene.forbid(f"{ability.name} does not belong to phase {phases.phase(scene.state, owner)}.")
    return ability


def known_or_new(
    scene: Scene, owner: Fighter, name: str, ability_type: Any, **details: Any
) -> Ability:
    """Return one of the owner's abilities, or one that it gains on the spot.

    It gains one if any details are typed, or if it has none of that name.
    """
    typed = {field: value for field, value in details.items() if value}
    own = [each for each in owner.sheet.abilities if each.type == ability_type]
    if not typed and any(fold(each.name).startswith(fold(name)) for each in own):
        return ability_named(scene, owner, name, ability_type)
    namesakes = [each for each in owner.sheet.abilities if fold(each.name) == fold(name)]
    if not namesakes:
        model = Ability(name=name, type=ability_type)
    elif namesakes[0].type == ability_type:
        model = ability_named(scene, owner, name, ability_type)
    else:
        # A new ability would take its namesake's place in the stat block.
        namesake = namesakes[0]
        raise Refused(f"{namesake.name} is {owner.name}'s {namesake.type}, not a {ability_type}.")
    ability = evolve(model, **typed)
    if ability not in own:
        equip(scene, owner.id, ability, showing.gist(owner.sheet, ability))
    return ability


def require_unspent(scene: Scene, owner: Fighter, ability: Ability) -> None:
    """Forbid announcing an ability that could not be used. It is spent only as it resolves."""
    reason = why_spent(scene.state, owner.id, ability)
    if reason:
        scene.forbid(reason)


def require_monster(scene: Scene, fighter: Fighter) -> None:
    """Forbid a hero, or anyone who cannot act, a part in the tactical phase."""
    scene.system.budget.require_able(scene, fighter)
    if fighter.sheet.hero:
        scene.forbid(f"{fighter.name} is a hero: the Enemy Tactical Phase is for monsters.")
