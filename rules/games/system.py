"""A game file behind the protocol of every system."""

import json
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal

from attrs import evolve

from fracas.rules.core import fields
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.moments import Moment, Rule
from fracas.rules.core.display import Card, Entry, Gauge, GradedFeature, Offer, RosterRow
from fracas.rules.core.events import Joined
from fracas.rules.core.forms import Form
from fracas.rules.core.language.declaring import BaseCommand
from fracas.rules.core.state import Id, Pool
from fracas.rules.core.state.features import Trigger
from fracas.rules.core.system import ChoiceSyntax, PayCost, StatBlockPart, System
from fracas.rules.games import budget, card, conditions, dying, form, movement, prompting
from fracas.rules.games.attacks import WOULD_BE_HIT
from fracas.rules.games.building import GameBuilding
from fracas.rules.games.harm import GameHarm
from fracas.rules.games.order import GameInitiative, GameSides, note_added_together
from fracas.rules.games.schema import CHANGES, WORDS, Game
from fracas.rules.games.sheets import (
    Action,
    Fighter,
    House,
    Scene,
    Sheet,
    State,
    attribute_for,
    is_at_half,
)
from fracas.rules.games.wording import PHRASES

if TYPE_CHECKING:
    from fracas.rules.core.chances.tactics import Tactic

_LEGENDARY_POOLS = ("legendary", "legendary_resistance")
_LEGENDARY_RESISTANCE = Trigger(
    name=card.LEGENDARY_RESISTANCE,
    on="fails a save",
    optional=True,
    do=("succeed",),
    cost=("legendary_resistance",),
)


def game_system(system_id: str, definition: Mapping[str, object]) -> "GameSystem":
    """Return the system for a whole game, given as plain data. The same game gives the same one."""
    return _system(system_id, json.dumps(definition, default=str))


@cache
def _system(system_id: str, definition: str) -> "GameSystem":
    return GameSystem(system_id, definition)


class GameSystem(System[Sheet, House]):
    """The rules of one game file, as the core and the app see them."""

    settings = House
    harm = GameHarm()
    budget = budget.GameBudget()
    ground = movement.GameGround()
    condition_rules = conditions.GameConditions()
    health_pools = ("hp",)
    for_one_fight = ("init",)
    marker_fields = tuple(CHANGES)
    moments = (WOULD_BE_HIT,)
    moment_wording = {WOULD_BE_HIT: "an attack is about to hit {it}"}
    interrupts = (WOULD_BE_HIT,)
    hit_results = ()
    follow_up_rolls = ("initiative",)
    parts = {"ability": StatBlockPart(Action, "abilities")}
    choices = {
        "spare": ChoiceSyntax(
            Annotated[Literal["yes"], "Knock the victim of a melee attack out instead"], "yes"
        )
    }

    def __init__(self, system_id: str, definition: str) -> None:
        """Make the system for a game that is given as JSON, or raise BadField."""
        game = fields.read(Game, json.loads(definition), stored=True)
        self.game = game
        self.id = system_id
        self.name = game.name
        self.credit = game.credit
        self.definition = json.loads(definition)
        self.sheet = _sheet_class(game, system_id, definition)
        self.order = GameInitiative() if game.order == "initiative" else GameSides()
        self.building = GameBuilding(game)
        self.conditions = conditions.as_the_core_has_them(game)
        self.phrases = {**PHRASES, "pool: hp": game.health.name}
        lasting = [name for name, each in game.conditions.items() if each.lasting]
        self.lasting = ("hp", *game.pools, *lasting)
        self.trigger_words = (*WORDS, *game.damage.kinds, *game.scores.names)
        self.costs = {name: _paying_from(name) for name in (*game.pools, *_LEGENDARY_POOLS)}
        self.costs["reaction"] = budget.pay_reaction
        self.rules = _rules(game)

    @cached_property
    def commands(self) -> Sequence[type[BaseCommand]]:
        from fracas.rules.games.commands import commands_of

        return commands_of(self.game)

    @cached_property
    def tactics(self) -> Sequence[type["Tactic[Sheet, House]"]]:
        from fracas.rules.games.tactics import TACTICS

        return TACTICS

    @cached_property
    def forms(self) -> Mapping[type, Form]:
        return form.forms(self.game, self.sheet)

    def pools(self, sheet: Sheet, settings: House) -> dict[str, Pool]:
        pools = {"hp": Pool.full(sheet.hp), "temporary": Pool(0)}
        for name in self.game.pools:
            pools[name] = Pool.full(sheet.number(name))
        for name in _LEGENDARY_POOLS:
            if sheet.number(name):
                pools[name] = Pool.full(sheet.number(name))
        return pools

    def saved_pools(self, sheet: Sheet) -> tuple[str, ...]:
        return ("hp", "temporary")

    def sheet_fields(self) -> dict[str, Any]:
        idle = form.idle_fields(self.game)
        every = super().sheet_fields()
        return {name.removesuffix("_"): kind for name, kind in every.items() if name not in idle}

    def revise(self, sheet: Sheet, typed: Mapping[str, object]) -> Sheet:
        from fracas.rules.games.checking import check_sheet  # It needs the commands.

        sheet = super().revise(sheet, typed)
        check_sheet(self, sheet, [fields.key(name) for name in typed])
        has_its_trigger = any(each.name == _LEGENDARY_RESISTANCE.name for each in sheet.rules)
        if sheet.legendary_resistance and not has_its_trigger:
            return evolve(sheet, rules=(*sheet.rules, _LEGENDARY_RESISTANCE))
        return sheet

    def level_and_role(self, sheet: Sheet) -> tuple[str, str]:
        if sheet.hero:
            return str(sheet.level), "hero"
        return sheet.challenge, sheet.role

    def scheduled(self, scene: Scene, wave: list[Id]) -> None:
        if len(wave) > 1:
            for who in wave:
                note_added_together(scene, who, wave[0])

    def arrived(self, scene: Scene, who: Id) -> None:
        joined = [each.combatant for each in scene.events if isinstance(each, Joined)]
        alike = [each.id for each in joined if each.sheet is scene[who].sheet]
        if who in alike and len(alike) > 1:
            note_added_together(scene, who, alike[0])
        if scene.state.round and isinstance(self.order, GameInitiative):
            self.order.enter(scene, who)

    def departed(self, scene: Scene, who: Id) -> None:
        self.harm.after_going_down(scene, who)

    def is_in_doubt(self, combatant: Fighter) -> bool:
        return combatant.status == "dying" and self.game.death_saves is not None

    def features(self, sheet: Sheet) -> list[GradedFeature]:
        return card.features(sheet)

    def gauges(self, state: State, combatant: Fighter) -> list[Gauge]:
        return prompting.gauges(state, combatant)

    def roster_row(self, state: State, combatant: Fighter) -> RosterRow:
        has_one = any("reaction" in each.cost for each in combatant.sheet.rules)
        can_react = has_one and not budget.why_no_reaction(state, combatant)
        return RosterRow(tuple(self.gauges(state, combatant)), can_react=can_react)

    def stat_block(self, state: State, combatant: Fighter) -> list[Entry]:
        return card.paragraphs(state, combatant)

    def card(self, state: State, combatant: Fighter) -> Card:
        return card.card(state, combatant)

    def apparent_health(self, combatant: Fighter) -> Gauge:
        hp = combatant.pools["hp"]
        if not self.game.health.half or hp.now >= hp.top:
            return super().apparent_health(combatant)
        if is_at_half(combatant):
            return Gauge(self.game.health.half, 40, 100)
        return Gauge("hurt", 85, 100)

    def ability_names(self, sheet: Sheet) -> list[str]:
        return [each.name for each in sheet.abilities]

    def headline(self, state: State) -> str:
        return prompting.headline(state)

    def difficulty(self, state: State) -> str:
        rating = self.building.rating(state)
        if rating is None or not rating.value:
            return ""
        return f"{rating.name} ({rating.value:,.0f} {rating.unit})"

    def offers(self, state: State) -> list[Offer]:
        return prompting.offers(self.game, state)

    def report(self, state: State, combatant: Fighter) -> dict[str, object]:
        if not isinstance(self.order, GameInitiative):
            return {}
        if not state.round and combatant.sheet.init is None:
            return {"init": None}
        return {"init": self.order.count(state, combatant)}


def _rules(game: Game) -> list[Rule]:
    """Return the rules that answer a moment in this game."""
    rules = [
        Rule("Renewal", "turn start", budget.renew),
        Rule("Death save", "turn start", dying.roll_death_save),
        Rule("Legendary actions", "turn end", budget.open_legendary_chances),
        Rule("Holds", "moves", movement.break_holds),
        Rule("Opportunity attack", "moves", movement.invite_attacks),
    ]
    if game.concentration:
        rules.append(Rule("Concentration", f"loses {game.concentration.condition}", _let_go))
    return rules


def _let_go(scene: Scene, moment: Moment) -> None:
    conditions.end_what_is_kept_going(scene, moment.subject or "")


def _paying_from(pool: str) -> PayCost:
    """Return the function that pays for a trigger out of one of its owner's pools."""

    def pay(scene: Scene, who: Id, amount: int, name: str) -> None:
        held = scene[who].pools.get(pool)
        if held is None or held.now < amount:
            scene.forbid(f"{scene[who].name} has too little {pool.replace('_', ' ')} for {name}.")
        else:
            scene.fill(who, pool, held.now - amount, name)

    return pay


def _sheet_class(game: Game, system_id: str, definition: str) -> type[Sheet]:
    """Return the class of a game's stat blocks, which has a field for each of its numbers."""
    defaults = dict.fromkeys((*game.stats, *game.pools), 0)
    defaults |= dict.fromkeys(game.scores.names, game.scores.usual)
    built_in = fields.annotations(Sheet)
    own = {attribute_for(name): usual for name, usual in defaults.items() if name not in built_in}
    kinds = {name: fields.Amount if name in game.pools else int for name in own}

    # A forecast's workers cannot import a class that was made on the spot, so they make it again.
    def reduce(sheet: Sheet) -> tuple[object, ...]:
        return _unpickled, (system_id, definition, fields.write(sheet))

    namespace = {"__annotations__": kinds, "__reduce__": reduce, "GAME": game, **own}
    return frozen(kw_only=True)(type("Sheet", (Sheet,), namespace))


def _unpickled(system_id: str, definition: str, table: dict[str, object]) -> Sheet:
    return fields.read(_system(system_id, definition).sheet, table, stored=True)
