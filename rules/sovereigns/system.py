"""Sovereigns behind the protocol of every system."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal

from fracas.rules.core.basics.errors import BadField
from fracas.rules.core.display import Card, Entry, Gauge, GradedFeature, Offer, pips
from fracas.rules.core.events import Reminded
from fracas.rules.core.forms import Form
from fracas.rules.core.language.declaring import BaseCommand
from fracas.rules.core.state import Id, Pool
from fracas.rules.core.system import ChoiceSyntax, StatBlockPart, System
from fracas.rules.sovereigns import (
    budget,
    card,
    conditions,
    difficulty,
    grading,
    initiative,
    intents,
    moments,
    morale,
    phases,
    prompting,
    showing,
    stats,
)
from fracas.rules.sovereigns.budget import COSTS
from fracas.rules.sovereigns.building import SovereignsBuilding
from fracas.rules.sovereigns.condition_rules import SovereignsConditions
from fracas.rules.sovereigns.glossary import GLOSSARY
from fracas.rules.sovereigns.harm import SovereignsHarm
from fracas.rules.sovereigns.house import House
from fracas.rules.sovereigns.phrases import PHRASES
from fracas.rules.sovereigns.sheets import Ability, Fighter, Scene, Sheet, State
from fracas.rules.sovereigns.subscriptions import RULES

if TYPE_CHECKING:
    from fracas.rules.core.chances.tactics import Tactic


class Sovereigns(System[Sheet, House]):
    """The rules of Sovereigns, as the core and the app see them."""

    id = "sovereigns"
    name = "Sovereigns"
    credit = (
        "Sovereigns is our label for Monsters & Encounters, "
        "Part 7B of a d20 game whose author we cannot name."
    )

    version = 2
    sheet = Sheet
    settings = House
    order: initiative.SovereignsInitiative = initiative.ORDER
    harm = SovereignsHarm()
    building = SovereignsBuilding()
    budget = budget.SovereignsBudget()
    condition_rules = SovereignsConditions()
    conditions = conditions.CONDITIONS
    phrases = PHRASES
    key_reminders = {"phase": "a phase"}
    glossary = GLOSSARY
    health_pools = ("vigor", "vitality")
    for_one_fight = ("init",)
    lasting = ("vitality", "wounds")
    follow_up_rolls = ("disruption", "initiative")
    marker_fields = ("rolls", "damage", "ac")
    rules = RULES
    moments = moments.FOR_TRIGGERS
    moment_wording = {
        "disrupted": "{it} is disrupted",
        "phase 2": "{it} enters phase 2",
        "phase 3": "{it} enters phase 3",
    }
    hit_results = ()
    trigger_words = (
        "melee",
        "ranged",
        "critical",
        "vigor",
        "leech",
        "save",
        "declaration",
        "maneuver",
        "aura",
        "morale",
    )
    costs = COSTS
    parts = {"ability": StatBlockPart(Ability, "abilities")}
    choices = {
        "failure": ChoiceSyntax(
            Annotated[Literal["yielded"], "One who fails morale surrenders, and does not flee"]
        )
    }

    @cached_property
    def commands(self) -> Sequence[type[BaseCommand]]:
        from fracas.rules.sovereigns.commands import COMMANDS

        return COMMANDS

    @cached_property
    def tactics(self) -> Sequence[type["Tactic[Sheet, House]"]]:
        from fracas.rules.sovereigns.tactics import Careful, Ruthless, TradingBlows

        return Careful, TradingBlows, Ruthless

    @cached_property
    def forms(self) -> Mapping[type, Form]:
        from fracas.rules.sovereigns.form import FORMS

        return FORMS

    def pools(self, sheet: Sheet, settings: House) -> dict[str, Pool]:
        return stats.pools(sheet, settings)

    def saved_pools(self, sheet: Sheet) -> tuple[str, ...]:
        if sheet.hero:
            return ("vigor", "vitality", "wounds")
        if sheet.role == "sovereign":
            return ("vigor", "vitality", "sovereign_actions")
        if sheet.role == "major":
            return ("vigor", "vitality")
        return ("vigor",)

    def revise(self, sheet: Sheet, typed: Mapping[str, object]) -> Sheet:
        sheet = super().revise(sheet, typed)
        if sheet.is_minor and (sheet.vitality or sheet.phases):
            raise BadField(
                "A Minor has no Vitality, and no phases. Say role=major or role=sovereign."
            )
        return sheet

    def level_and_role(self, sheet: Sheet) -> tuple[str, str]:
        role = "hero" if sheet.hero else sheet.role
        return str(sheet.tier), role

    def arrived(self, scene: Scene, who: Id) -> None:
        self.restatted(scene, who)
        if scene.state.round:
            self.order.enter(scene, who)

    def restatted(self, scene: Scene, who: Id) -> None:
        """Scale a Sovereign, and warn of an odd AC or a second Sovereign.

        (Book: Monster Statline; Sovereigns.)
        """
        sheet = scene[who].sheet
        if scene.state.round:
            difficulty.scale_sovereign(scene, scene[who])
        if sheet.ac is not None and sheet.ac not in stats.USUAL_AC:
            scene.emit(Reminded("warning", who, topic="odd ac", detail=str(sheet.ac)))
        sovereigns = [each.id for each in stats.sovereigns_up(scene.state)]
        if who in sovereigns[1:]:
            scene.emit(Reminded("warning", who, topic="second sovereign"))

    def departed(self, scene: Scene, who: Id) -> None:
        self.harm.after_going_down(scene, who)

    def changed_sides(self, scene: Scene, who: Id) -> None:
        morale.after_a_change_of_sides(scene)

    def fights_on(self, combatant: Fighter) -> bool:
        return super().fights_on(combatant) or initiative.will_be_back(combatant)

    def features(self, sheet: Sheet) -> list[GradedFeature]:
        return grading.features(sheet)

    def gauges(self, state: State, combatant: Fighter) -> list[Gauge]:
        return showing.gauges(state, combatant)

    def stat_block(self, state: State, combatant: Fighter) -> list[Entry]:
        return showing.stat_block(state, combatant)

    def card(self, state: State, combatant: Fighter) -> Card:
        return card.card(state, combatant)

    def apparent_health(self, combatant: Fighter) -> Gauge:
        return showing.apparent_health(combatant, super().apparent_health(combatant))

    def ability_names(self, sheet: Sheet) -> list[str]:
        return [each.name for each in sheet.abilities]

    def headline(self, state: State) -> str:
        if state.active is None:
            return "Enemy Tactical Phase" if initiative.in_tactical_phase(state) else ""
        active = state[state.active]
        most = stats.attacks(active.sheet)
        left = budget.attacks_left(state, active)
        if most is None or left is None:
            return ""
        return pips(left, most)

    def difficulty(self, state: State) -> str:
        return difficulty.lethality(state)

    def offers(self, state: State) -> list[Offer]:
        return prompting.offers(state)

    def report(self, state: State, combatant: Fighter) -> dict[str, object]:
        declared = intents.declaration(state, combatant)
        return {
            "declaration": declared.name if declared else None,
            "phase": phases.phase(state, combatant),
        }
