"""All that a rule system is written with. `docs/adding-a-system.md` is its guide.

Later releases keep every name in `__all__` working.
"""

from fracas.rules.core import effects, events
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.chances.tactics import Tactic
from fracas.rules.core.commands import with_shared
from fracas.rules.core.commands.fighting import (
    Attack,
    Damage,
    Start,
    dealer,
    each_once,
    require_unstarted,
)
from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.deciding.moments import Moment, Rule
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.dice import Dice, Modifier
from fracas.rules.core.display import (
    Aim,
    Card,
    CardLine,
    Condition,
    Entry,
    Gauge,
    Offer,
    RosterRow,
    Slot,
)
from fracas.rules.core.effects import Duration
from fracas.rules.core.effects.conditions import ConditionRules
from fracas.rules.core.fields import Amount, Between, Name, Positive, Shift, Small, Word
from fracas.rules.core.forms import Form, FormField, FormGroup
from fracas.rules.core.language.declaring import Bonus, Command, Request, Syntax
from fracas.rules.core.language.lookups import By, Who, Whom
from fracas.rules.core.mechanics import attacks
from fracas.rules.core.mechanics.abilities import LimitedAbility
from fracas.rules.core.mechanics.budget import Budget
from fracas.rules.core.mechanics.building import Band, Building, Rating
from fracas.rules.core.mechanics.ground import Ground
from fracas.rules.core.mechanics.harm import Blow, Harm
from fracas.rules.core.mechanics.modifiers import bonuses
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import (
    FOES,
    GONE,
    PARTY,
    Combatant,
    Effect,
    Id,
    Pool,
    Settings,
    StatBlock,
    State,
)
from fracas.rules.core.state.features import StandingModifier, Trigger
from fracas.rules.core.system import ChoiceSyntax, StatBlockPart, System, Upgrade
from fracas.rules.core.turns import Alternating, Initiative, TurnOrder
from fracas.rules.systems import register

__all__ = [
    "FOES",
    "GONE",
    "PARTY",
    "Aim",
    "Alternating",
    "Amount",
    "Attack",
    "Band",
    "Between",
    "Blow",
    "Bonus",
    "Budget",
    "Building",
    "By",
    "Card",
    "CardLine",
    "ChoiceSyntax",
    "Combatant",
    "Command",
    "Condition",
    "ConditionRules",
    "CountMark",
    "Damage",
    "Dice",
    "Duration",
    "Effect",
    "Entry",
    "Form",
    "FormField",
    "FormGroup",
    "Gauge",
    "Ground",
    "Harm",
    "Id",
    "Initiative",
    "LimitedAbility",
    "Modifier",
    "Moment",
    "Name",
    "Offer",
    "Pool",
    "Positive",
    "Rating",
    "Refused",
    "Request",
    "Roll",
    "RosterRow",
    "Rule",
    "Scene",
    "Settings",
    "Shift",
    "Slot",
    "Small",
    "StandingModifier",
    "Start",
    "StatBlock",
    "StatBlockPart",
    "State",
    "Syntax",
    "System",
    "Tactic",
    "Trigger",
    "TurnOrder",
    "Upgrade",
    "Who",
    "Whom",
    "Word",
    "WordsMark",
    "attacks",
    "bonuses",
    "dealer",
    "each_once",
    "effects",
    "events",
    "register",
    "require_unstarted",
    "with_shared",
]
