"""A creature's abilities as the moves among which a forecast chooses."""

from collections.abc import Iterator
from typing import Literal

from fracas.rules.core.chances.moves import Move
from fracas.rules.core.display import Aim
from fracas.rules.core.mechanics.ground import FAR
from fracas.rules.steel import malice, strikes, targeting
from fracas.rules.steel.commands.attacking import known
from fracas.rules.steel.sheets import Ability, Fighter

FREE_STRIKE = Move(name=strikes.FREE_STRIKE.name, slot="main", reach=5)
CATCH_BREATH = Move(name="Catch Breath", slot="maneuver", at="self")
# Its price stands for how much less one edge is worth than a condition.
AID_ATTACK = Move(name="Aid Attack", slot="maneuver", price=2)
HEAL = Move(name="Heal", slot="main", at="allies")
# A Malice feature that takes no action is bought as a turn starts.
OPENING = "opening"
# So many are taken to be covered by an ability that is for every ally or every enemy.
_EVERYONE = 6


def repertoire(fighter: Fighter) -> Iterator[Move]:
    """Yield its own moves, and those that anyone has. Triggered actions come as offers instead."""
    for ability in known(fighter).values():
        if not (ability.is_triggered or malice.is_universal(ability)):
            yield _move(ability)
    yield FREE_STRIKE
    if fighter.sheet.dies_as_a_hero:
        yield CATCH_BREATH
        yield HEAL
        # Without a map, only those who fight in melee are taken to stand beside an enemy.
        signature = strikes.signature(fighter)
        if signature and "melee" in signature.keywords:
            yield AID_ATTACK


def _move(ability: Ability) -> Move:
    wanted = ability.target.casefold()
    shape = targeting.shape(ability)
    count = targeting.printed_count(ability) or 1
    if targeting.each_of(ability):
        count = _EVERYONE
    elif targeting.is_area(ability):
        count = 2
    return Move(
        name=ability.name,
        slot=OPENING if ability.usage == "trait" else ability.usage,
        at=_aimed_at(ability),
        reach=max(targeting.printed_reaches(ability).values(), default=_usual_reach(ability)),
        count=count,
        area=Aim(shape, targeting.within(ability)) if shape else None,
        spares_allies="enem" in wanted,
        price=ability.cost,
    )


def _usual_reach(ability: Ability) -> int:
    return 1 if "melee" in ability.keywords else FAR


def _aimed_at(ability: Ability) -> Literal["enemies", "allies", "self"]:
    wanted = ability.target.casefold()
    if targeting.deals_damage(ability) or "enem" in wanted:
        return "enemies"
    if "ally" in wanted or "allies" in wanted or wanted.startswith("self or"):
        return "allies"
    names_nobody = not wanted or wanted.startswith(("self", "special", "-"))
    return "self" if names_nobody and not ability.tiered else "enemies"
