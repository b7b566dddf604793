"""Draw Steel behind the protocol of every system."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal

from fracas.rules.core import fields
from fracas.rules.core.basics.words import signed
from fracas.rules.core.display import Card, Entry, Gauge, GradedFeature, Offer, RosterRow
from fracas.rules.core.fields import Small, Word
from fracas.rules.core.forms import Form
from fracas.rules.core.geometry.cells import CellName
from fracas.rules.core.language.declaring import BaseCommand
from fracas.rules.core.language.lookups import Side, Who
from fracas.rules.core.state import GONE, Id, Pool
from fracas.rules.core.system import ChoiceSyntax, StatBlockPart, System
from fracas.rules.steel import (
    actions,
    captains,
    card,
    conditions,
    counters,
    difficulty,
    draining,
    family,
    forced,
    grading,
    grants,
    objectives,
    opportunities,
    players,
    retainers,
    showing,
    squads,
    stats,
    terrain,
    upkeep,
    victories,
    vocabulary,
)
from fracas.rules.steel.building import SteelBuilding
from fracas.rules.steel.condition_rules import SteelConditionRules
from fracas.rules.steel.costs import COSTS
from fracas.rules.steel.footing import Footing
from fracas.rules.steel.glossary import GLOSSARY
from fracas.rules.steel.harm import SteelHarm, leave_fight, stop_leading
from fracas.rules.steel.house import House
from fracas.rules.steel.order import SUMMONER, Turns
from fracas.rules.steel.phrases import PHRASES
from fracas.rules.steel.sheets import Ability, DamageType, Fighter, Scene, Sheet, State

if TYPE_CHECKING:
    from fracas.rules.core.chances.tactics import Tactic

RULES = (
    *upkeep.RULES,
    grants.RULE,
    opportunities.RULE,
    forced.PARTED_RIDER,
    conditions.DRAWING_BREATH,
    captains.RULE,
    draining.RULE,
)


class Steel(System[Sheet, House]):
    """The rules of Draw Steel."""

    id = "steel"
    name = "Draw Steel"
    credit = (
        "Fracas is an independent product published under the DRAW STEEL Creator License and is "
        "not affiliated with MCDM Productions, LLC. DRAW STEEL © 2024 MCDM Productions, LLC."
    )
    version = 2

    sheet = Sheet
    settings = House
    order = Turns()
    ground = Footing()
    harm = SteelHarm()
    building = SteelBuilding()
    budget = actions.SteelBudget()
    condition_rules = SteelConditionRules()
    conditions = conditions.CONDITIONS
    phrases = PHRASES
    key_reminders = {"critical": "a Critical"}
    glossary = GLOSSARY
    id_marks = (
        "captain",
        "next_captain",
        "summoner",
        "may_go_next",
        "seen_by",
        "objective_targets",
    )
    health_pools = ("stamina",)
    lasting = (
        "stamina",
        "recoveries",
        "victories",
        "bleeding",
        "unconscious",
        "prone",
        "hero_tokens",
    )
    follow_up_rolls = ("bleeding", "resource", "suffocating")
    rules = RULES
    moments = vocabulary.MOMENTS
    moment_wording = {
        "uses": "{it} uses an ability",
        "affects": "{it} affects a target",
        vocabulary.HANDS_OVER: "{it} hands over the turn",
    }
    interrupts = (vocabulary.HANDS_OVER,)
    trigger_words = vocabulary.TRIGGER_WORDS
    marker_fields = vocabulary.MARKER_FIELDS
    hit_results = ()
    costs = COSTS
    parts = {"ability": StatBlockPart(Ability, "abilities")}
    choices = {
        "spare": ChoiceSyntax(
            Annotated[Literal["yes"], "Knock the target out in place of killing it"], bare="yes"
        ),
        "lower": ChoiceSyntax(Annotated[Literal["1", "2"], "A lower tier that the roller takes"]),
        "type": ChoiceSyntax(Annotated[DamageType, "The type, where the damage gives a choice"]),
        "extra": ChoiceSyntax(Annotated[str, "The number of an extra that is bought as well"]),
        "squares": ChoiceSyntax(Annotated[Small, "Less forced movement than the ability allows"]),
        "opportunity": ChoiceSyntax(Annotated[Who, "Who makes an opportunity attack on the mover"]),
        "shed": ChoiceSyntax(Annotated[Word, "The effect that End Effect ends, as the turn does"]),
        "token": ChoiceSyntax(
            Annotated[Literal["save", "reroll"], "What a hero token buys after a roll"]
        ),
        "lands": ChoiceSyntax(Annotated[CellName, "Where the rider of a fallen mount lands"]),
        "won": ChoiceSyntax(
            Annotated[
                Literal["yes", "unhurt", "everyone", "flawless"],
                "The heroes won though foes still stand, or did their objective's feat",
            ],
            bare="yes",
        ),
        "opens": ChoiceSyntax(
            Annotated[Side, "The side that the winner of the opening roll picks"]
        ),
    }

    @cached_property
    def commands(self) -> Sequence[type[BaseCommand]]:
        from fracas.rules.steel.commands import COMMANDS

        return COMMANDS

    @cached_property
    def tactics(self) -> Sequence[type["Tactic[Sheet, House]"]]:
        from fracas.rules.steel.tactics import Careful, Ruthless, TradingBlows

        return Careful, TradingBlows, Ruthless

    @cached_property
    def forms(self) -> Mapping[type, Form]:
        from fracas.rules.steel.form import FORMS

        return FORMS

    def pools(self, sheet: Sheet, settings: House) -> dict[str, Pool]:
        return stats.pools(sheet)

    def saved_pools(self, sheet: Sheet) -> tuple[str, ...]:
        if sheet.hero:
            return ("stamina", "temporary", "recoveries", "resource", "surges", "victories")
        return ("stamina", "temporary", "recoveries")

    def scheduled(self, scene: Scene, wave: list[Id]) -> None:
        squads.keep_together(scene, wave)

    def arrived(self, scene: Scene, who: Id) -> None:
        objectives.note_arrival(scene, who)
        terrain.lay(scene, who)
        if scene[who].sheet.is_minion:
            squads.enrol(scene, who)
        else:
            scene.system.harm.check_health(scene, who)

    def restatted(self, scene: Scene, who: Id) -> None:
        if scene[who].sheet.is_minion:
            squads.enrol(scene, who)

    def completed(self, sheet: Sheet, named: Callable[[str], Iterable[Sheet]]) -> Sheet:
        return family.with_malice_complete(sheet, named)

    def prepared(
        self,
        sheet: Sheet,
        library_names: Callable[[], Sequence[str]],
        only_shown: Collection[str] = (),
    ) -> Sheet:
        from fracas.rules.steel.own_readings import with_readings  # The grammar is slow to load.

        def read(unread: Sheet) -> Sheet:
            return with_readings(unread, library_names, only_shown)

        return terrain.with_effects_read(sheet, read) if sheet.terrain else read(sheet)

    def departed(self, scene: Scene, who: Id) -> None:
        if who in scene.state.removed or scene[who].status in GONE:
            squads.withdraw(scene, scene[who])
            leave_fight(scene, who)

    def changed_sides(self, scene: Scene, who: Id) -> None:
        """Part it from its squad, from the squad that it leads, and from its summoner."""
        squads.defect(scene, who)
        stop_leading(scene, who)
        SUMMONER.set(scene, who)

    def gain(self, scene: Scene, who: Id, name: str, amount: int) -> None:
        """Add to Malice, to the hero tokens or to a pool. A heroic resource may go by its name."""
        counter = counters.named(name)
        if counter:
            counters.change(scene, counter, amount, signed(amount))
        elif name == "surges":
            super().gain(scene, retainers.surge_holder(scene.state, who).id, name, amount)
        elif name == fields.key(scene[who].sheet.resource):
            super().gain(scene, who, "resource", amount)
        else:
            super().gain(scene, who, name, amount)

    def features(self, sheet: Sheet) -> list[GradedFeature]:
        return grading.features(sheet)

    def act_as_one(self, state: State, a: Id, b: Id) -> bool:
        squad = squads.squad_of(state, state[a])
        return squad is not None and squad == squads.squad_of(state, state[b])

    def health(self, combatant: Fighter) -> Pool:
        """Return its Stamina. A minion's pool is its squad's, so it counts for its own share."""
        if combatant.sheet.is_minion:
            share = combatant.sheet.stamina
            return Pool(share if combatant.up else 0, share)
        return super().health(combatant)

    def fights_on(self, combatant: Fighter) -> bool:
        return stats.can_act(combatant)

    def gauges(self, state: State, combatant: Fighter) -> list[Gauge]:
        return showing.gauges(state, combatant)

    def stat_block(self, state: State, combatant: Fighter) -> list[Entry]:
        return showing.stat_block(state, combatant)

    def card(self, state: State, combatant: Fighter) -> Card:
        return card.card(state, combatant)

    def roster_row(self, state: State, combatant: Fighter) -> RosterRow:
        return card.roster_row(state, combatant)

    def squads(self, state: State) -> list[list[Id]]:
        return squads.all_squads(state)

    def scoreboard(self, state: State) -> list[Entry]:
        return card.scoreboard(state)

    def shared_counters(self, state: State) -> list[Entry]:
        return [Entry("Hero tokens", str(counters.HERO_TOKENS.of(state)))]

    def hero_numbers(self, state: State, combatant: Fighter) -> list[str]:
        return players.hero_numbers(combatant)

    def apparent_health(self, combatant: Fighter) -> Gauge:
        return players.apparent_health(combatant)

    def ability_names(self, sheet: Sheet) -> list[str]:
        return [each.name for each in (*sheet.abilities, *sheet.malice)]

    def headline(self, state: State) -> str:
        if not state.active:
            return ""
        short = {"extra": "main", "maneuver": "man.", "extra maneuver": "man."}
        left = [short.get(each, each) for each in actions.left(state, state[state.active])]
        return f"({', '.join(left)})" if left else "(done)"

    def difficulty(self, state: State) -> str:
        rated = difficulty.rate(state)
        return str(rated) if rated else ""

    def offers(self, state: State) -> list[Offer]:
        if state.finished or not state.round:
            return []
        return [*showing.offers(state), *captains.offers(state), *victories.offers(state)]

    def counters(self, state: State) -> dict[str, int]:
        return {each.name: each.of(state) for each in (counters.MALICE, counters.HERO_TOKENS)}

    def report(self, state: State, combatant: Fighter) -> dict[str, object]:
        mount = stats.mount_of(state, combatant)
        return {"mount": mount.name if mount else None, "winded": stats.is_winded(combatant)}
