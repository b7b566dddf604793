"""From an ability written with damage dice to this system's terms."""

from typing import Literal

from fracas.rules.core.state import Effect
from fracas.rules.sovereigns import conditions
from fracas.rules.sovereigns.sheets import Ability, Sheet, Step, Summon

Kind = Literal["attack", "save", "leech", "summon", "wall", "control", "aura"]
Shape = Literal["single", "area", "line", "burst"]


def is_strong(rider: str) -> bool:
    effect = Effect(rider)
    return (
        rider in ("restrained", "frightened")
        or conditions.takes_a_turn(effect)
        or conditions.removes(effect)
    )


def ladder_step(shape: Shape, riders: tuple[str, ...], *, strong: bool = False) -> Step:
    if strong or any(map(is_strong, riders)):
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
    """The old dice do not matter: what the ability is decides its numbers."""
    match kind:
        case "attack" | "leech":
            return Ability(name=name, type="attack", leech=kind == "leech", gives=riders)
        case "save" if sheet.is_minor:
            return Ability(name=name, step="light", gives=riders)
        case "save":
            return Ability(
                name=name,
                type="declaration",
                step=ladder_step(shape, riders, strong=strong),
                gives=riders,
            )
        case "summon" | "wall":
            return Ability(
                name=name, summons=(Summon(name=name, count=count, wall=kind == "wall"),)
            )
        case "control" | "aura":
            return Ability(
                name=name, type="aura" if kind == "aura" else "maneuver", gives=riders, harmful=True
            )
