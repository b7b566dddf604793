"""Giving triggers and modifiers on the spot, taking and skipping them, and switching them off."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from attrs import Factory, evolve

from fracas.rules.core import events as ev
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Incomplete, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold, pick
from fracas.rules.core.deciding.marks import SWITCHED_OFF
from fracas.rules.core.deciding.moments import MOMENTS
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.fields import Name, Shift, Small, Word
from fracas.rules.core.history.deciding import LateAnswer
from fracas.rules.core.language.declaring import Command, Fields, Syntax
from fracas.rules.core.language.lookups import (
    BorneName,
    Context,
    Lookup,
    Somebody,
    Suggested,
    Who,
    Whom,
)
from fracas.rules.core.language.naming import find
from fracas.rules.core.questions import Decision
from fracas.rules.core.state import Combatant, Effect, Id, State
from fracas.rules.core.state.features import Relation, StandingModifier, Trigger
from fracas.rules.core.system import System
from fracas.rules.core.triggers.checking import Script, check_modifier, check_trigger
from fracas.rules.core.triggers.describing import in_words
from fracas.rules.core.triggers.listening import triggers_of
from fracas.rules.core.triggers.paying import can_fire

TOPIC = "Triggers, zones and countdowns"


def _moments(context: Context) -> Iterable[str]:
    return (*MOMENTS, *context.system.moments)


def _tests(context: Context) -> Iterable[str]:
    return (*context.system.trigger_words, "self:", "them:")


def _offered(context: Context) -> Iterable[str]:
    return dict.fromkeys(offer.trigger.name for offer in context.state.offers)


def _place_names(state: State) -> list[str]:
    """Return the names of the zones and the countdowns."""
    zones = [zone.name for zone in state.zones.values()]
    countdowns = [countdown.name for countdown in state.countdowns.values()]
    return [*zones, *countdowns]


def _feature_names(context: Context) -> Iterable[str]:
    names: list[str] = []
    for each in context.state.combatants.values():
        names += [feature.name for feature in (*each.sheet.rules, *each.sheet.modifiers)]
    return dict.fromkeys(names)


class _ZoneOrOwner(Lookup):
    """The first word of `cancel`: a zone or a countdown, or else a creature, as `@id`."""

    label = "NAME|WHO"

    def read(self, text: str, context: Context) -> str:
        state = context.state
        if fold(text) in state.zones or fold(text) in state.countdowns:
            return text
        try:
            return f"@{Somebody().read(text, context)}"
        except Refused:
            return text

    def options(self, context: Context) -> Iterable[str]:
        return [*_place_names(context.state), *Somebody().options(context)]


Do = Annotated[str, Script(), "Commands, parted by semicolons"]
Tests = tuple[Annotated[Word, Suggested("TEST", _tests)], ...]
FeatureName = Annotated[str, Suggested("NAME", _feature_names)]


@frozen(kw_only=True, slots=False)
class FeatureKeys:
    """The arguments that say when, and for whom, a trigger or a modifier holds."""

    who: Annotated[Relation, "Whose moment it is, or whom it reaches"] = "self"
    if_: Annotated[Tests, "All of these must hold"] = ()
    unless: Annotated[Tests, "None of these may hold"] = ()
    within: Annotated[Small | None, "How near"] = None

    def modifier(self, name: str, changes: Mapping[str, int]) -> StandingModifier:
        """Return the standing modifier that these arguments describe."""
        return StandingModifier(
            name=name,
            who=self.who,
            within=self.within,
            if_=self.if_,
            unless=self.unless,
            changes=changes,
        )


@frozen(kw_only=True, slots=False)
class TriggerKeys(FeatureKeys):
    """The arguments of a trigger, which `trigger`, `cond` and `zone` all take."""

    on: Annotated[Word, Suggested("MOMENT", _moments), "Its moment"] = ""
    do: Do = ""
    text: Annotated[str, "Words to show at its moment"] = ""
    optional: Annotated[bool, "It is offered, and does not happen by itself"] = False
    limit: Annotated[Literal["turn", "round", "fight"] | None, "Once in that time"] = None
    cost: Annotated[
        tuple[Annotated[Word, Suggested("COST", lambda context: context.system.costs)], ...],
        "What using it costs",
    ] = ()

    @property
    def has_trigger(self) -> bool:
        """Whether any argument calls for a trigger."""
        return bool(self.on or self.do or self.text)

    def trigger(self, name: str) -> Trigger:
        """Return the trigger that these arguments describe."""
        return Trigger(
            name=name,
            on=self.on,
            who=self.who,
            within=self.within,
            if_=self.if_,
            unless=self.unless,
            do=(self.do,) if self.do else (),
            text=self.text,
            optional=self.optional,
            limit=self.limit,
            cost=self.cost,
        )


def read_changes(typed: Mapping[str, str]) -> dict[str, int]:
    """Read typed changes to numbers. `weakness=fire:5` is short for `fire_weakness=5`."""
    changes: dict[str, int] = {}
    for name, text in typed.items():
        if name in ("weakness", "immunity"):
            amounts = fields.reader(Mapping[Word, Shift])(text)
            changes |= {f"{kind}_{name}": amount for kind, amount in amounts.items()}
        else:
            changes |= fields.reader(Mapping[str, Shift])({name: text})
    return changes


def marker_fields(context: Context) -> Mapping[str, Any]:
    """Return the fields that a marker or a modifier takes, for completion."""
    return dict.fromkeys(context.system.marker_fields, Shift)


def _add_feature(scene: Scene, who: Id, field: str, feature: Trigger | StandingModifier) -> None:
    """Put a feature on a stat block in place of any of its name, and switch it on."""
    sheet = scene[who].sheet
    others = [each for each in getattr(sheet, field) if fold(each.name) != fold(feature.name)]
    gains = f"gains {feature.name} ({in_words(scene.state, feature)})"
    scene.emit(ev.Restatted(who, evolve(sheet, **{field: (*others, feature)}), (gains,)))
    _switch_on(scene, who, feature.name)


def _switch_on(scene: Scene, who: Id, name: str) -> None:
    still_off = [each for each in SWITCHED_OFF.of(scene.state, who) if each != name.casefold()]
    SWITCHED_OFF.set(scene, who, *still_off)


@frozen
class GiveTrigger(TriggerKeys, Command):
    """Give a trigger: trigger Troll Embers on=hit do="damage them 2 fire" """

    verb = "trigger"
    topic = TOPIC
    targets: Whom
    name: Name

    def decide(self, scene: Scene) -> None:
        trigger = self.trigger(self.name)
        check_trigger(scene.system, trigger)
        for who in dict.fromkeys(self.targets):
            _add_feature(scene, who, "rules", trigger)


@frozen
class GiveModifier(FeatureKeys, Command):
    """Give a standing modifier, or an aura: modifier Bard Song rolls=+1 who=ally within=2"""

    verb = "modifier"
    topic = TOPIC
    targets: Whom
    name: Name
    changes: Fields = Factory(dict)

    @classmethod
    def open_fields(cls, context: Context) -> Mapping[str, Any]:
        return marker_fields(context)

    def decide(self, scene: Scene) -> None:
        modifier = self.modifier(self.name, read_changes(self.changes))
        check_modifier(scene.system, modifier)
        for who in dict.fromkeys(self.targets):
            _add_feature(scene, who, "modifiers", modifier)


@frozen
class Attach(TriggerKeys, Command):
    """Add a trigger or a modifier to a condition that someone has: attach Kell slowed damage=-2

    In a trigger it is for the condition that the owner gave, and does nothing if there is none.
    """

    verb = "attach"
    topic = TOPIC
    in_triggers = True
    targets: Whom
    condition: BorneName
    changes: Fields = Factory(dict)

    @classmethod
    def open_fields(cls, context: Context) -> Mapping[str, Any]:
        return marker_fields(context)

    def check(self, system: System) -> None:
        feature = self._feature()
        if isinstance(feature, StandingModifier):
            check_modifier(system, feature)
        elif self.changes:
            raise Refused("Attach a trigger and a modifier one at a time.")
        else:
            check_trigger(system, feature)

    def decide(self, scene: Scene) -> None:
        self.check(scene.system)
        for who in dict.fromkeys(self.targets):
            borne = [each for each in scene[who].effects if each.name == self.condition]
            if scene.firing:
                borne = [each for each in borne if each.source == scene.firing.source]
            elif not borne:
                raise Refused(f"{scene[who].name} is not {self.condition}.")
            if borne:
                self._extend(scene, who, borne[-1])

    def _feature(self) -> Trigger | StandingModifier:
        name = self.condition.capitalize()
        if self.has_trigger:
            return self.trigger(name)
        return self.modifier(name, read_changes(self.changes))

    def _extend(self, scene: Scene, who: Id, effect: Effect) -> None:
        feature = self._feature()
        if feature in (*effect.rules, *effect.standing):
            return
        event = ev.EffectExtended(
            who, effect.name, effect.source, gist=in_words(scene.state, feature)
        )
        if isinstance(feature, Trigger):
            scene.emit(evolve(event, rules=(feature,)))
        else:
            scene.emit(evolve(event, standing=(feature,)))


@frozen
class Take(Command):
    """Take a trigger that is on offer. One that changes what happened decides it again."""

    verb = "take"
    topic = TOPIC
    rolls = True
    keeps_offers = True
    name: Annotated[str, Suggested("NAME", _offered)]
    targets: Annotated[Whom, Syntax.BARE] = ()
    by: Annotated[Who | None, "Whose trigger, if several are on offer"] = None
    on: Annotated[Who | None, "Whom it answers, if it is on offer for several"] = None

    def decide(self, scene: Scene) -> None:
        wanted = Decision(self.name, self.by, self.on, is_taken=True, targets=self.targets)
        for place, firing in enumerate(scene.state.offers):
            if wanted.is_about(firing) and can_fire(scene.system, scene.state, firing):
                scene.emit(ev.OffersClosed(place))
                scene.listener.take(firing, self.targets)
                return
        raise LateAnswer(wanted)


@frozen
class Skip(Command):
    """Decide the last command again, without one trigger that it set off."""

    verb = "skip"
    topic = TOPIC
    name: FeatureName
    by: Annotated[Who | None, "Whose trigger, if several ran"] = None
    on: Annotated[Who | None, "Whom it answered, if it ran for several"] = None

    def decide(self, scene: Scene) -> None:
        raise LateAnswer(Decision(self.name, self.by, self.on, is_taken=False))


@frozen
class Cancel(Command):
    """End a zone or a countdown. With WHO and a NAME, switch off a trigger or a modifier."""

    verb = "cancel"
    topic = TOPIC
    what: Annotated[str, _ZoneOrOwner()]
    name: Annotated[FeatureName, Syntax.BARE] = ""

    def decide(self, scene: Scene) -> None:
        if not (self.name or self.what.startswith("@")):
            end_place(scene, self.what)
            return
        owner = scene[find(scene.state, self.what)]
        names = _features_of(scene.system, owner)
        if not self.name:
            raise Incomplete(f"Say what to switch off for {owner.name}: cancel WHO NAME")
        name = pick(self.name, names, f"trigger or modifier of {owner.name}'s")
        if name.casefold() not in SWITCHED_OFF.of(scene.state, owner.id):
            SWITCHED_OFF.add(scene, owner.id, name.casefold())
        scene.emit(ev.Reminded("switch", owner.id, "switched off", name))


@frozen
class Resume(Command):
    """Switch a cancelled trigger or modifier on again."""

    verb = "resume"
    topic = TOPIC
    owner: Who
    name: FeatureName

    def decide(self, scene: Scene) -> None:
        owner = scene[self.owner]
        off = SWITCHED_OFF.of(scene.state, owner.id)
        names = [each for each in _features_of(scene.system, owner) if each.casefold() in off]
        name = pick(self.name, names, f"cancelled trigger or modifier of {owner.name}'s")
        _switch_on(scene, owner.id, name)
        scene.emit(ev.Reminded("switch", owner.id, "switched on", name))


def end_place(scene: Scene, name: str) -> None:
    """End the zone and the countdown that have that name, or the start of it."""
    state = scene.state
    names = {fold(each): each for each in _place_names(state)}
    if not names:
        raise Refused("There is no zone or countdown. For a trigger, say: cancel WHO NAME")
    key = fold(pick(name, list(names.values()), "zone or countdown"))
    if key in state.zones:
        scene.emit(ev.ZoneEnded(state.zones[key].name))
    if key in state.countdowns:
        scene.emit(ev.CountdownEnded(state.countdowns[key].name))


def _features_of(system: System, owner: Combatant) -> list[str]:
    """Return the names of all that can be switched off for a creature, the system's rules too."""
    names = [firing.trigger.name for firing in triggers_of(system, owner)]
    names += [modifier.name for modifier in owner.sheet.modifiers]
    for effect in owner.effects:
        names += [modifier.name for modifier in effect.standing]
    for listeners in system.rules_by_moment.values():
        names += [
            rule.name for condition, rule in listeners if not condition or owner.has(condition)
        ]
    return list(dict.fromkeys(names))
