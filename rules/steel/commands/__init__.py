"""The commands of Draw Steel."""

from fracas.rules.core.commands import with_shared
from fracas.rules.steel.commands.attacking import Attack, Charge, Strike, UseAbility
from fracas.rules.steel.commands.calling import Tier
from fracas.rules.steel.commands.common import (
    AidAttack,
    CatchBreath,
    Defend,
    Hide,
    Mend,
    Search,
    StandUp,
    Test,
)
from fracas.rules.steel.commands.counting import SetMalice, SetTokens, SpendToken
from fracas.rules.steel.commands.directing import Finish, Level, Respite, Rest, Start
from fracas.rules.steel.commands.granting import Cond, Drain, Fell, Grant, Rebound, Shorten
from fracas.rules.steel.commands.leading import Captain, Permit, Summoned
from fracas.rules.steel.commands.moving import (
    Collide,
    Dismount,
    Fall,
    Mount,
    Move,
    Pull,
    Push,
    Ride,
    Shift,
    Slide,
    Teleport,
)
from fracas.rules.steel.commands.preparing import Add, SetObjective
from fracas.rules.steel.commands.stamina import (
    Breath,
    Clear,
    Damage,
    Inflict,
    Recovery,
    Slay,
    Temporary,
)
from fracas.rules.steel.commands.wrestling import Escape, Grab, Knockback, Release

COMMANDS = with_shared(
    *(Start, Finish, Permit),
    *(Attack, Tier, UseAbility, Strike, Charge, Defend, Mend),
    *(AidAttack, CatchBreath, Grab, Escape, Release, Knockback, StandUp, Hide, Search, Test),
    *(Move, Shift, Ride, Mount, Dismount, Teleport, Push, Pull, Slide, Collide, Fall),
    *(Damage, Inflict, Slay, Clear, Temporary, Recovery, Breath),
    *(Cond, Grant, Shorten, Drain, Rebound, Fell),
    *(Rest, Respite, Level),
    *(Add, SetObjective),
    *(SetMalice, SetTokens, SpendToken, Captain, Summoned),
)
