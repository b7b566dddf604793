"""Wizards & Lizards behind the protocol of every system."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

from attrs import evolve

from fracas.rules.core import fields
from fracas.rules.core.basics.words import signed
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.display import Card, Entry, Gauge, GradedFeature, Offer, RosterRow, pips
from fracas.rules.core.forms import Form
from fracas.rules.core.language.declaring import BaseCommand
from fracas.rules.core.language.lookups import Who
from fracas.rules.core.state import Id, Pool
from fracas.rules.core.system import ChoiceSyntax, StatBlockPart, System
from fracas.rules.wizards import card, counters, moments, showing, stats
from fracas.rules.wizards.activations import Activations
from fracas.rules.wizards.building import WizardsBuilding
from fracas.rules.wizards.condition_rules import WizardsConditionRules
from fracas.rules.wizards.costs import TRIGGER_COSTS, ActionBudget, mark_stress
from fracas.rules.wizards.features import features
from fracas.rules.wizards.glossary import GLOSSARY
from fracas.rules.wizards.harm import WizardsHarm
from fracas.rules.wizards.hits import Inflictable
from fracas.rules.wizards.house import House
from fracas.rules.wizards.movement import WizardsGround
from fracas.rules.wizards.phrases import PHRASES
from fracas.rules.wizards.position import FLAGS
from fracas.rules.wizards.rules import CONDITIONS, RULES
from fracas.rules.wizards.sheets import Advanced, Fighter, Keyword, Scene, Sheet, State, Weapon

if TYPE_CHECKING:
    from fracas.rules.core.chances.tactics import Tactic

# Typed on a combatant, these describe its first weapon.
_WEAPON_FIELDS = ("damage", "kind", "keywords", "range", "reload")
_TRIGGER_WORDS = (
    *("melee", "ranged", "strike", "shoot", "maneuver", "endure", "allout"),
    *("partial", "success", "critical"),
    *("fire", "cold", "poison", "crushing", "magic", "spell", "blessed"),
    *get_args(Keyword),
    *FLAGS,
)


class Wizards(System[Sheet, House]):
    """The rules of Wizards & Lizards."""

    id = "wizards"
    name = "Wizards & Lizards"
    credit = "Wizards & Lizards (version 0.10) is by Jon Mayo."

    version = 2
    sheet = Sheet
    settings = House
    order = Activations()
    ground = WizardsGround()
    conditions = CONDITIONS
    stacking = "worse"
    condition_rules = WizardsConditionRules()
    harm = WizardsHarm()
    building = WizardsBuilding()
    budget = ActionBudget()
    phrases = PHRASES
    glossary = GLOSSARY
    health_pools = ("hp",)
    lasting = ("hp", "stress", "shaken", "spent", *counters.BY_NAME)
    id_marks = ("struck_by", "intercepting", "contestants")
    follow_up_rolls = ("death save",)
    marker_fields = ("rolls", "damage", "defense")
    rules = RULES
    hit_results = ()
    trigger_words = _TRIGGER_WORDS
    costs = TRIGGER_COSTS
    parts = {
        "weapon": StatBlockPart(Weapon, "weapons"),
        "ability": StatBlockPart(Advanced, "abilities"),
    }
    choices = {
        "push": ChoiceSyntax(
            Annotated[Literal["roll", "damage"], "Mark stress for +2"], bare="roll"
        ),
        "critical": ChoiceSyntax(Annotated[Inflictable, "The condition that a Critical inflicts"]),
        "partial": ChoiceSyntax(
            Annotated[Literal["counter", "breakaway"], "A Partial's cost, in place of −1 damage"]
        ),
        "miss": ChoiceSyntax(Annotated[Literal["strike"], "On a Miss, the foe strikes back"]),
        "intercept": ChoiceSyntax(Annotated[Who, "Who takes the blow instead"]),
        "reroll": ChoiceSyntax(Annotated[Who, "Who grants a reroll"]),
        "leaving": ChoiceSyntax(Annotated[Who, "The Defending foe whose reach a Move leaves"]),
        "closing": ChoiceSyntax(
            Annotated[Who, "The Defending foe with Reach on whom a Move closes"]
        ),
    }

    @cached_property
    def commands(self) -> Sequence[type[BaseCommand]]:
        from fracas.rules.wizards.commands import COMMANDS

        return COMMANDS

    @cached_property
    def tactics(self) -> Sequence[type["Tactic[Sheet, House]"]]:
        from fracas.rules.wizards.tactics import Careful, Ruthless, TradingBlows

        return Careful, TradingBlows, Ruthless

    @cached_property
    def forms(self) -> Mapping[type, Form]:
        from fracas.rules.wizards.form import FORMS

        return FORMS

    def pools(self, sheet: Sheet, settings: House) -> dict[str, Pool]:
        return stats.pools(sheet, settings)

    def level_and_role(self, sheet: Sheet) -> tuple[str, str]:
        if sheet.hero:
            return str(sheet.level or sheet.tier), "hero"
        return sheet.tier, ""

    def saved_pools(self, sheet: Sheet) -> tuple[str, ...]:
        if sheet.hero:
            return ("hp", "stress", "actions")
        return ("hp", "actions")

    def sheet_fields(self) -> dict[str, Any]:
        weapon = fields.annotations(Weapon)
        return {**super().sheet_fields(), **{name: weapon[name] for name in _WEAPON_FIELDS}}

    def revise(self, sheet: Sheet, typed: Mapping[str, object]) -> Sheet:
        of_weapon = {
            name: value for name, value in typed.items() if fields.key(name) in _WEAPON_FIELDS
        }
        sheet = fields.revise(
            sheet, {name: value for name, value in typed.items() if name not in of_weapon}
        )
        if not of_weapon:
            return sheet
        first, *others = sheet.weapons or [Weapon()]
        return evolve(sheet, weapons=(fields.revise(first, of_weapon), *others))

    def read_stat_line(self, text: str) -> Sheet:
        from fracas.rules.wizards.statline import read_stat_line

        return read_stat_line(text)

    def difficulty(self, state: State) -> str:
        return showing.threat(state)

    def departed(self, scene: Scene, who: Id) -> None:
        self.condition_rules.release(scene, who)
        scene.announce(Moment(moments.DROPS_OUT, who))

    def gain(self, scene: Scene, who: Id, name: str, amount: int) -> None:
        """Add to a pool, or to one of the party's counters. Stress can overfill its track."""
        if name in counters.BY_NAME:
            counters.add(scene, counters.BY_NAME[name], amount)
        elif name == "stress" and name in scene[who].pools and amount > 0:
            mark_stress(scene, who, amount, signed(amount))
        else:
            super().gain(scene, who, name, amount)

    def features(self, sheet: Sheet) -> list[GradedFeature]:
        return features(sheet)

    def is_in_doubt(self, combatant: Fighter) -> bool:
        return combatant.status == "dying"

    def gauges(self, state: State, combatant: Fighter) -> list[Gauge]:
        return showing.gauges(combatant)

    def stat_block(self, state: State, combatant: Fighter) -> list[Entry]:
        return showing.stat_block(state, combatant)

    def card(self, state: State, combatant: Fighter) -> Card:
        return card.card(state, combatant)

    def roster_row(self, state: State, combatant: Fighter) -> RosterRow:
        return card.roster_row(state, combatant)

    def scoreboard(self, state: State) -> list[Entry]:
        return card.scoreboard(state)

    def shared_counters(self, state: State) -> list[Entry]:
        return card.scoreboard(state)

    def ability_names(self, sheet: Sheet) -> list[str]:
        return [each.name for each in sheet.weapons] + [each.name for each in sheet.abilities]

    def headline(self, state: State) -> str:
        if state.active is None:
            return ""
        actions = state[state.active].pools["actions"]
        return pips(actions.now, actions.top)

    def offers(self, state: State) -> list[Offer]:
        return showing.offers(state)
