"""House rules: what our copy of the book leaves out. None of these numbers is the book's."""

from typing import Annotated, Literal

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.fields import Between, Small, Word
from fracas.rules.core.state import PARTY, Settings

Turns = Annotated[int, Between(1, 99)]


@frozen(kw_only=True)
class House(Settings):
    """The settings of a fight, each with its help."""

    defend: Annotated[Small, "Defense gained by Defend, until the defender's next activation"] = 2
    steady: Annotated[Small, "Bonus of Steady, to the next attack roll this activation"] = 2
    suppress: Annotated[Small, "Penalty of Suppress, to the target's next attack roll"] = 2
    push_stress: Annotated[Small, "Stress that one Push costs"] = 1
    push_damage: Annotated[Small, "Damage that a Push adds, in place of +2 to the roll"] = 2
    maneuver: Annotated[
        Literal["better", "might", "agility"], "A hero's attribute in a Maneuver"
    ] = "better"
    maneuver_lands: Annotated[
        Literal["partial", "success"], "The least result with which a Maneuver lands"
    ] = "partial"
    endure_holds: Annotated[
        Literal["partial", "success"], "The least result with which Endure holds"
    ] = "partial"
    notice_partial: Annotated[
        Literal["surprised", "second", "ready"],
        "Where a Partial on the check to notice an ambush leaves a side",
    ] = "second"
    aid_stabilizes: Annotated[Small, "The Wits total with which first aid stabilizes"] = 9
    aid_revives: Annotated[Small, "The Wits total with which first aid also restores 1 HP"] = 18
    ongoing_lasts: Annotated[Turns, "Activations for which Ongoing lasts, unless told"] = 3
    ongoing_damage: Annotated[Turns, "The N of an Ongoing that names none"] = 1
    weakened_lasts: Annotated[Turns, "Activations for which Weakened lasts, unless told"] = 1
    knockback: Annotated[Small, "Spaces of a knock-back"] = 1
    rough_ground: Annotated[
        Small, "Further spaces of Speed that difficult ground or water takes"
    ] = 1
    near: Annotated[
        Small, "On a map, the spaces within which the Frightened are near what they fear"
    ] = 4
    swap: Annotated[Small, "Actions to take another weapon in hand"] = 1
    short_rest_heals: Annotated[Small, "Hit Points that a short rest restores"] = 0
    night_rest_heals: Annotated[bool, "Whether a night's rest restores all Hit Points"] = True
    level_hp: Annotated[Small, "Hit Points that each level adds"] = 4
    level_damage: Annotated[tuple[Small, ...], "The levels that each add 1 damage"] = (3, 5)
    torch: Annotated[Small, "Exploration turns for which a torch burns"] = 6
    speed_tie: Annotated[Word, "The side that opens when the highest Speeds are equal"] = PARTY
    hide_minimum: Annotated[Small, "Damage that always gets through a Tough Hide"] = 1
