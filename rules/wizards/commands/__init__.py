"""The commands of Wizards & Lizards."""

from fracas.rules.core.commands import with_shared
from fracas.rules.wizards.commands.aid import Aid, Escape, Rearm, Slay, Tend
from fracas.rules.wizards.commands.attacking import Attack, Maneuver, Suppress, Use
from fracas.rules.wizards.commands.between import Challenge, Check, Contest, Explore, Torch, Travel
from fracas.rules.wizards.commands.checks import Endure, Fright, Notice, Skill, Start
from fracas.rules.wizards.commands.harming import Damage, Fall, Rest, Stress
from fracas.rules.wizards.commands.making import Arm, Level, Quick, StatLine, Trade
from fracas.rules.wizards.commands.upkeep import (
    Defend,
    Disengage,
    Draw,
    Interact,
    Move,
    Recover,
    Reload,
    Stand,
    Steady,
)

COMMANDS = with_shared(
    Start,
    Notice,
    Attack,
    Maneuver,
    Use,
    Defend,
    Steady,
    Suppress,
    Move,
    Disengage,
    Stand,
    Recover,
    Endure,
    Skill,
    Interact,
    Draw,
    Reload,
    Escape,
    Tend,
    Rearm,
    Aid,
    Slay,
    Damage,
    Stress,
    Fright,
    Fall,
    Rest,
    Arm,
    Level,
    StatLine,
    Check,
    Contest,
    Explore,
    Torch,
    Travel,
    Quick,
    Challenge,
    Trade,
)
