"""From an ability written with damage dice to this system's terms."""

from typing import Literal

from fracas.rules.core.state import Effect
from fracas.rules.sovereigns import conditions
from fracas.rules.sovereigns.sheets import Ability, Sheet, Step, Summon

Kind = Literal["attack", "save", "leech", "summon", "wall", "control", "aura"]
Shape = Literal["single", "area", "line", "burst"]


def is_strong(rider: str) -> bool:
    """Return whether a condition is a strong rider. (Book: Declarations.)"""
    return rider in ("restrained", "frightened") or conditions.disables(Effect(rider))


def ladder_warning(ability: Ability) -> str:
    """Return the phrase for how a declaration is too hard for its riders, or "" if it is not."""
    if ability.step == "crushing" and ability.riders:
        return "crushing rider"
    if ability.step == "heavy" and (ability.takes or any(map(is_strong, ability.riders))):
        return "strong rider"
    return ""


def ladder_step(shape: Shape, riders: tuple[str, ...], *, strong: bool = False) -> Step:
    """Return the ladder's step for that shape and those riders. (Book: Declarations.)"""
    if strong or any(is_strong(rider) for rider in riders):
        return "light"
    return "heavy" if riders or shape != "single" else "crushing"


def convert(
    sheet: Sheet,
    name: str,
    kind: Kind,
    shape: Shape,
    riders: tuple[str, ...],
    *,
    strong: bool,
    count: int,
) -> Ability:
    """Return the ability in this system's terms. (Book: Converting Creature Abilities.)

    The old dice do not matter: what the ability is decides its numbers.
    """
    match kind:
        case "attack" | "leech":
            return Ability(name=name, type="attack", leech=kind == "leech", gives=riders)
        case "save" if sheet.is_minor:
            return Ability(name=name, step="light", gives=riders)
        case "save":
            step = ladder_step(shape, riders, strong=strong)
            return Ability(name=name, type="declaration", step=step, gives=riders)
        case "summon" | "wall":
            summon = Summon(name=name, count=count, wall=kind == "wall")
            return Ability(name=name, summons=(summon,))
        case "control":
            return Ability(name=name, type="maneuver", gives=riders, harmful=True)
        case "aura":
            return Ability(name=name, type="aura", gives=riders, harmful=True)
