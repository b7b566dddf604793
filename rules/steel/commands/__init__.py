"""The commands of Draw Steel."""

from fracas.rules.core.commands import with_shared
from fracas.rules.steel.commands.attacking import Attack, Charge, Strike, Tier, UseAbility
from fracas.rules.steel.commands.common import (
    AidAttack,
    CatchBreath,
    Defend,
    Escape,
    Grab,
    Hide,
    Knockback,
    Mend,
    Release,
    Search,
    StandUp,
    Test,
)
from fracas.rules.steel.commands.directing import (
    Breath,
    Captain,
    Clear,
    Damage,
    Finish,
    Malice,
    Recovery,
    Respite,
    Start,
    Summoned,
    Temporary,
    Token,
    Tokens,
)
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

COMMANDS = with_shared(
    *(Start, Finish),
    *(Attack, Tier, UseAbility, Strike, Charge, Defend, Mend),
    *(AidAttack, CatchBreath, Grab, Escape, Release, Knockback, StandUp, Hide, Search, Test),
    *(Move, Shift, Ride, Mount, Dismount, Teleport, Push, Pull, Slide, Collide, Fall),
    *(Damage, Clear, Temporary, Recovery, Breath, Respite),
    *(Malice, Tokens, Token, Captain, Summoned),
)
