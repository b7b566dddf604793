"""The one protocol behind which every game stands."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import advice, signed
from fracas.rules.core.deciding.moments import Rule
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.display import (
    Card,
    Condition,
    Entry,
    Gauge,
    GradedFeature,
    Offer,
    RosterRow,
    Stacking,
    health_in_words,
)
from fracas.rules.core.effects import Duration
from fracas.rules.core.effects.conditions import ConditionRules
from fracas.rules.core.mechanics.abilities import RECHARGE
from fracas.rules.core.mechanics.budget import Budget
from fracas.rules.core.mechanics.building import Building
from fracas.rules.core.mechanics.features import graded_features
from fracas.rules.core.mechanics.ground import Ground
from fracas.rules.core.mechanics.harm import Harm
from fracas.rules.core.state import Combatant, Effect, Id, Pool, SettingsT, SheetT, State
from fracas.rules.core.state.features import Trigger
from fracas.rules.core.turns import TurnOrder

if TYPE_CHECKING:
    from fracas.rules.core.chances.tactics import Tactic
    from fracas.rules.core.forms import Form
    from fracas.rules.core.language.declaring import BaseCommand

# Changes a whole save, given as plain TOML data, into what the next version expects.
Upgrade = Callable[[dict[str, Any]], None]
# Pays one of a trigger's costs: given the scene, the owner, the amount and the trigger's name.
PayCost = Callable[[Any, Id, int, str], None]


@frozen
class StatBlockPart:
    """A part of stat blocks that the library also holds by itself, such as a weapon."""

    kind: type
    field: str


@frozen
class ChoiceSyntax:
    """How a choice is typed: `key=VALUE`, or the key alone for its `bare` value."""

    annotation: Any
    bare: str = ""


# The first release's names.
Part = StatBlockPart
ChoiceForm = ChoiceSyntax


class System(ABC, Generic[SheetT, SettingsT]):
    """A game's rules: all that the core and the app know of it."""

    id: str
    name: str
    credit: str

    # The version of all that its saves name. `upgrades` holds a function for each older version
    # whose saves need a change; a version that only added names needs none.
    version: int = 1
    upgrades: Mapping[int, Upgrade] = {}

    # A game file's whole game, as plain data. A save keeps it, and so needs no file.
    definition: Mapping[str, object] = {}

    sheet: type[SheetT]
    settings: type[SettingsT]
    order: TurnOrder[SheetT, SettingsT]
    ground: Ground[SheetT, SettingsT] = Ground()
    harm: Harm[SheetT, SettingsT] = Harm()
    budget: Budget[SheetT, SettingsT] = Budget()
    building: Building[SheetT, SettingsT] = Building()
    condition_rules: ConditionRules[SheetT, SettingsT] = ConditionRules()
    conditions: Mapping[str, Condition]
    stacking: Stacking = "apart"
    # Wording for the log, by an event's purpose, action, status, topic or `pool: NAME`,
    # and for offers, by choice.
    phrases: Mapping[str, str]
    # The kinds of reminder that are key moments of a replay, each with what the replay calls it.
    key_reminders: Mapping[str, str] = {}
    # The pools that stand between a combatant and defeat.
    health_pools: tuple[str, ...]
    # The pools, conditions and marks that a hero carries from one fight to the next,
    # and the party's counters.
    lasting: tuple[str, ...] = ()
    # The marks whose words are combatants' ids. A save is damaged if one names nobody.
    id_marks: tuple[str, ...] = ()
    # The fields of a stat block that are set for one fight, and that no hero carries on.
    for_one_fight: tuple[str, ...] = ()
    # What a marker's modifiers may change.
    marker_fields: tuple[str, ...] = ("rolls", "damage")
    # The rules in our own words, for the reference.
    glossary: Sequence[Entry] = ()
    # The purposes of rolls that follow an outcome, and so cannot change its odds.
    follow_up_rolls: tuple[str, ...] = ()
    # The first release's name for `follow_up_rolls`. Both count.
    asides: tuple[str, ...] = ()
    choices: Mapping[str, ChoiceSyntax] = {}
    parts: Mapping[str, StatBlockPart] = {}

    # The game's own rules that answer a moment. A condition's are in its `Condition`.
    rules: Sequence[Rule] = ()
    # The moments that it announces beyond the core's, for triggers to listen to.
    moments: tuple[str, ...] = ()
    # What follows "When" for those of them that do not read well after "When it".
    moment_wording: Mapping[str, str] = {}
    # Those of its moments at which an offer, once taken, decides the command again.
    interrupts: tuple[str, ...] = ()
    # The kinds of damage, keywords and flags that a trigger's `if` can test.
    trigger_words: tuple[str, ...] = ()
    # The results with which a roll against a target is a hit. A system that calls `attacks.land`
    # itself has none.
    hit_results: tuple[str, ...] = ("hit", "critical")
    # What using a trigger may cost. Each function pays so much of it for the owner, or forbids it.
    costs: Mapping[str, PayCost] = {}

    @cached_property
    def rules_by_moment(self) -> dict[str, list[tuple[str, Rule]]]:
        """Return the rules for each moment, each with its condition or "". Conditions go first."""
        held: list[tuple[str, Rule]] = []
        for name, condition in self.conditions.items():
            held += [(name, rule) for rule in condition.rules if isinstance(rule, Rule)]
        held += [("", rule) for rule in (*self.rules, RECHARGE)]
        by_moment: dict[str, list[tuple[str, Rule]]] = {}
        for name, rule in held:
            by_moment.setdefault(rule.on, []).append((name, rule))
        return by_moment

    @cached_property
    def condition_triggers(self) -> dict[str, list[Trigger]]:
        """Return the triggers that each condition carries as data."""
        return {
            name: [rule for rule in condition.rules if isinstance(rule, Trigger)]
            for name, condition in self.conditions.items()
        }

    def can_modify(self, field: str) -> bool:
        """Return whether a marker or a modifier can change that."""
        return field in self.marker_fields

    def features(self, sheet: SheetT) -> list[GradedFeature]:
        """Return each of a stat block's features, with how far it is automated."""
        return graded_features(sheet)

    @cached_property
    @abstractmethod
    def commands(self) -> Sequence[type["BaseCommand"]]:
        """Return the game's commands.

        Import them inside this method: merely looking at a fight needs none, so launch is quicker.
        """

    @cached_property
    def tactics(self) -> Sequence[type["Tactic[SheetT, SettingsT]"]]:
        """Return the ways in which a side may play in a forecast, the usual way first."""
        return ()

    @cached_property
    def forms(self) -> Mapping[type, "Form"]:
        """Return the library's form for its stat block and for each of its parts, by their classes.

        A class that has none is asked for every field.
        """
        return {}

    @cached_property
    def verbs(self) -> dict[str, type["BaseCommand"]]:
        """Return the commands by their verbs."""
        return {command.verb: command for command in self.commands}

    @abstractmethod
    def pools(self, sheet: SheetT, settings: SettingsT) -> dict[str, Pool]:
        """Return the pools with which a stat block enters a fight."""

    def heal(self, scene: Scene[SheetT, SettingsT], who: Id, amount: int) -> None:
        """Heal someone, by the rules."""
        self.harm.heal(scene, who, amount)

    def inflict(
        self, scene: Scene[SheetT, SettingsT], who: Id, effect: Effect, until: Duration | None
    ) -> None:
        """Give a condition or a marker, by the rules. With no duration it lasts its usual time."""
        self.condition_rules.inflict(scene, who, effect, until)

    def settle(self, scene: Scene[SheetT, SettingsT], who: Id) -> None:
        """Bring a status into line with pools that were set by hand."""
        self.harm.settle(scene, who)

    @abstractmethod
    def gauges(self, state: State[SheetT, SettingsT], combatant: Combatant[SheetT]) -> list[Gauge]:
        """Return the bars and pips that the roster draws for a combatant."""

    @abstractmethod
    def stat_block(
        self, state: State[SheetT, SettingsT], combatant: Combatant[SheetT]
    ) -> list[Entry]:
        """Return a combatant's stat block, as paragraphs to show."""

    def card(self, state: State[SheetT, SettingsT], combatant: Combatant[SheetT]) -> Card:
        """Return a combatant's stat block as a card. This plain one holds its paragraphs."""
        return Card(facts=tuple(self.stat_block(state, combatant)))

    def roster_row(
        self, state: State[SheetT, SettingsT], combatant: Combatant[SheetT]
    ) -> RosterRow:
        """Return what the GM's roster says of a combatant, or of the squad that it is in."""
        return RosterRow(tuple(self.gauges(state, combatant)))

    def squads(self, state: State[SheetT, SettingsT]) -> list[list[Id]]:
        """Return the members of each squad. A squad is one row of the roster and of the queue."""
        return []

    def scoreboard(self, state: State[SheetT, SettingsT]) -> list[Entry]:
        """Return what belongs to the whole fight and stays in view, such as its counters."""
        counters = self.counters(state).items()
        return [Entry(self.phrases.get(name, name), str(count)) for name, count in counters]

    def shared_counters(self, state: State[SheetT, SettingsT]) -> list[Entry]:
        """Return the counters of the whole fight that the players may see."""
        return []

    def hero_numbers(
        self, state: State[SheetT, SettingsT], combatant: Combatant[SheetT]
    ) -> list[str]:
        """Return what a player reads of someone in the party: its health, then what it spends."""
        return [gauge.caption for gauge in self.gauges(state, combatant)]

    def apparent_health(self, combatant: Combatant[SheetT]) -> Gauge:
        """Return how hurt a standing foe looks to the players: a word, and a bar of 100."""
        health = self.health(combatant)
        return health_in_words(health.now, health.top)

    def ability_names(self, sheet: SheetT) -> list[str]:
        """Return the names of its weapons and abilities, which the players hear as it uses them."""
        return []

    def level_and_role(self, sheet: SheetT) -> tuple[str, str]:
        """Return the level and the role that lists of stat blocks show. Either may be empty."""
        level = str(getattr(sheet, "level", ""))
        if sheet.hero:
            return level, "hero"
        role = getattr(sheet, "role", "")
        return level, role if isinstance(role, str) else " ".join(role)

    def saved_pools(self, sheet: SheetT) -> tuple[str, ...]:
        """Return the pools without which a saved combatant is damaged.

        This belongs to the save format, and is no rule: a pool joins it along with the upgrade
        that gives it to older fights.
        """
        return ()

    def revise(self, sheet: SheetT, typed: Mapping[str, object]) -> SheetT:
        """Return a copy of the stat block with the typed fields in it."""
        return fields.revise(sheet, typed)

    def completed(self, sheet: SheetT, named: Callable[[str], Iterable[SheetT]]) -> SheetT:
        """Return a stat block of the library with the features that it takes from others.

        `named` yields the library's stat blocks that have a word in their names.
        """
        return sheet

    def prepared(
        self,
        sheet: SheetT,
        library_names: Callable[[], Sequence[str]],
        only_shown: Collection[str] = (),
    ) -> SheetT:
        """Return a stat block of the library as it enters a fight, with what its prose implies.

        The features that are named in `only_shown` are not to be run.
        """
        return sheet

    def read_stat_line(self, text: str) -> SheetT:
        """Return the stat block for a line in the book's one-line form, if the game has one."""
        raise Refused(f"{self.name} has no one-line form of a stat block.")

    def sheet_fields(self) -> dict[str, Any]:
        """Return the fields of a stat block that can be typed, with their annotations."""
        every = fields.annotations(self.sheet)
        return {
            name: kind
            for name, kind in every.items()
            if name not in ("name", "hero") and fields.is_typable(kind)
        }

    def scheduled(self, scene: Scene[SheetT, SettingsT], wave: list[Id]) -> None:
        """React to several being added at once, to arrive in a later round."""

    def arrived(self, scene: Scene[SheetT, SettingsT], who: Id) -> None:
        """React to someone joining the fight."""

    def restatted(self, scene: Scene[SheetT, SettingsT], who: Id) -> None:
        """React to part of someone's stat block being set by hand."""

    def departed(self, scene: Scene[SheetT, SettingsT], who: Id) -> None:
        """React to someone being removed, or taken out of the fight by hand."""

    def changed_sides(self, scene: Scene[SheetT, SettingsT], who: Id) -> None:
        """React to someone going over to another side."""

    def gain(self, scene: Scene[SheetT, SettingsT], who: Id, name: str, amount: int) -> None:
        """Add to one of a combatant's pools, within its limits. A system adds its own counters."""
        pools = scene[who].pools
        if name not in pools:
            raise Refused(f"{scene[who].name} has no “{name}”.{advice(name, pools)}")
        level = max(pools[name].min, pools[name].now + amount)
        scene.fill(who, name, level, signed(amount))
        if name in self.health_pools:
            self.settle(scene, who)

    def health(self, combatant: Combatant[SheetT]) -> Pool:
        """Return the sum of a combatant's health pools, none counting for less than 0."""
        now = 0
        top = 0
        for name in self.health_pools:
            pool = combatant.pools.get(name)
            if pool:
                now += max(pool.now, 0)
                top += pool.top
        return Pool(now, top)

    def fights_on(self, combatant: Combatant[SheetT]) -> bool:
        """Return whether a combatant is up and takes turns."""
        return combatant.up and self.order.takes_turns(combatant)

    def act_as_one(self, state: State[SheetT, SettingsT], a: Id, b: Id) -> bool:
        """Return whether one reminder serves for two combatants, as for those of one squad."""
        return False

    def is_in_doubt(self, combatant: Combatant[SheetT]) -> bool:
        """Return whether further turns would settle if it lives, even once the fight is won."""
        return False

    def headline(self, state: State[SheetT, SettingsT]) -> str:
        """Return what the top line says after the name of whoever is active."""
        return ""

    def difficulty(self, state: State[SheetT, SettingsT]) -> str:
        """Return how hard the fight is by the game's own measure, if it has one."""
        return ""

    def offers(self, state: State[SheetT, SettingsT]) -> list[Offer]:
        """Return what the moment calls for, so that the GM need not remember it."""
        return []

    def counters(self, state: State[SheetT, SettingsT]) -> dict[str, int]:
        """Return the counts that belong to the whole fight, as keys of its JSON."""
        return {}

    def report(
        self, state: State[SheetT, SettingsT], combatant: Combatant[SheetT]
    ) -> dict[str, object]:
        """Return the system's own keys in a combatant's JSON."""
        return {}
