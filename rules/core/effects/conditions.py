"""The one path by which a condition is given, and by which a save or its source's fall ends it."""

from collections.abc import Iterable
from typing import Generic

from attrs import evolve

from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.effects.timing import Duration, lift, lift_all, timed
from fracas.rules.core.events import EffectBegan, EffectEnded, Shrugged
from fracas.rules.core.state import GONE, Combatant, Effect, Id, SettingsT, SheetT


class ConditionRules(Generic[SheetT, SettingsT]):
    """How a game treats conditions. A system overrides only where its book differs.

    What is particular to one condition is in its `Condition`, in `System.conditions`.
    """

    def inflict(
        self,
        scene: Scene[SheetT, SettingsT],
        who: Id,
        effect: Effect,
        until: Duration | None = None,
        cause: str = "",
    ) -> None:
        """Give a condition or a marker. With no duration it runs for its usual time."""
        if effect.name in scene[who].sheet.immune:
            reason = "immune"
        else:
            reason = self.immunity(scene, scene[who], effect)
        if reason:
            scene.emit(Shrugged(who, effect.name, reason))
        elif not self.instead(scene, who, effect):
            self.impose(scene, who, effect, until, cause)

    def impose(
        self,
        scene: Scene[SheetT, SettingsT],
        who: Id,
        effect: Effect,
        until: Duration | None = None,
        cause: str = "",
    ) -> None:
        """Give an effect that nothing has stopped: find its source, stack it and time it."""
        effect = _with_a_source(scene, who, effect)
        effect = _stacked(scene, who, effect)
        effect = self.timed(scene, who, effect, until)
        scene.emit(EffectBegan(who, effect, cause))
        self.after_gaining(scene, who, effect)

    def roll_saves(self, scene: Scene[SheetT, SettingsT], who: Id) -> None:
        """Roll against each effect that a save ends, as the bearer's turn ends."""
        if scene[who].status in GONE:
            return
        for effect in scene[who].effects:
            if effect.save_ends:
                self.save_against(scene, who, effect)

    def save_against(self, scene: Scene[SheetT, SettingsT], who: Id, effect: Effect) -> None:
        """Roll one save, and end the effect if it succeeds."""
        if self.saves(scene, who, effect) or fail_save(scene, who, effect.source, [effect.name]):
            self.end_by_save(scene, who, effect)

    def release(self, scene: Scene[SheetT, SettingsT], source: Id) -> None:
        """End the effects that last only while their source is in the fight."""

        def depended_on_it(effect: Effect) -> bool:
            condition = scene.system.conditions.get(effect.name)
            return effect.source == source and bool(condition and condition.ends_with_source)

        lift_all(scene, depended_on_it, "the source is gone")

    # Where books differ.

    def immunity(
        self, scene: Scene[SheetT, SettingsT], bearer: Combatant[SheetT], effect: Effect
    ) -> str:
        """Return the key of the phrase that says why the effect cannot stick, or "" if it can."""
        return ""

    def instead(self, scene: Scene[SheetT, SettingsT], who: Id, effect: Effect) -> bool:
        """Do whatever takes the place of the effect, and return whether anything does."""
        return False

    def timed(
        self, scene: Scene[SheetT, SettingsT], who: Id, effect: Effect, until: Duration | None
    ) -> Effect:
        """Return the effect with its clock set."""
        return timed(scene.state, who, effect, until)

    def after_gaining(self, scene: Scene[SheetT, SettingsT], who: Id, effect: Effect) -> None:
        """Do what follows from gaining the effect."""

    def saves(self, scene: Scene[SheetT, SettingsT], who: Id, effect: Effect) -> bool:
        """Roll the game's save, and return whether it succeeds. With no such roll, none does."""
        return False

    def end_by_save(self, scene: Scene[SheetT, SettingsT], who: Id, effect: Effect) -> None:
        """End an effect against which the bearer has saved."""
        scene.emit(EffectEnded(who, effect.name, effect.origin, "saved"))


def fail_save(scene: Scene, who: Id, against: Id | None = None, words: Iterable[str] = ()) -> bool:
    """Announce a failed save. Return whether a trigger has made it succeed after all."""
    return scene.announce(Moment("fails a save", who, against, frozenset(words))).is_averted


def _with_a_source(scene: Scene, who: Id, effect: Effect) -> Effect:
    """Put an effect that needs a source, and names none, down to the enemy whose turn it is."""
    condition = scene.system.conditions.get(effect.name)
    if effect.source or not (condition and condition.needs_source):
        return effect
    active = scene.state.active
    if active and scene[active].side != scene[who].side:
        return evolve(effect, source=active)
    return effect


def _stacked(scene: Scene, who: Id, effect: Effect) -> Effect:
    """Return what a further dose of an effect comes to, by its condition's `stacking`."""
    old = scene[who].effect(effect.name)
    if old is None:
        return effect
    condition = scene.system.conditions.get(effect.name)
    stacking = scene.system.stacking
    if condition and condition.stacking:
        stacking = condition.stacking
    if stacking == "replace":
        lift(scene, who, effect.name)
    elif stacking == "worse":
        return _worse_of(old, effect)
    return effect


def _worse_of(old: Effect, new: Effect) -> Effect:
    """Return the new dose with the higher value. An equal one only restarts the old one's clock."""
    if old.value > new.value:
        return evolve(new, value=old.value, kind=old.kind, source=old.source)
    if old.value == new.value:
        return evolve(new, kind=new.kind or old.kind, source=new.source or old.source)
    return new
