"""The commands of Sovereigns."""

from fracas.rules.core.commands import with_shared
from fracas.rules.sovereigns.commands.between import Level, Rest
from fracas.rules.sovereigns.commands.building import Convert, Summoning
from fracas.rules.sovereigns.commands.declaring import Aura, Declare, Pass, Resolve
from fracas.rules.sovereigns.commands.fighting import (
    Attack,
    Cond,
    Damage,
    Heal,
    Leech,
    Morale,
    Save,
    Start,
)
from fracas.rules.sovereigns.commands.maneuvering import Maneuver, SovereignAction

COMMANDS = with_shared(
    Start,
    Attack,
    SovereignAction,
    Declare,
    Maneuver,
    Pass,
    Resolve,
    Aura,
    Leech,
    Damage,
    Heal,
    Cond,
    Save,
    Morale,
    Rest,
    Level,
    Summoning,
    Convert,
)
