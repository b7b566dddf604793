"""How a game's conditions are given, and how they end."""

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.display import Condition
from fracas.rules.core.effects import Duration
from fracas.rules.core.effects.conditions import ConditionRules
from fracas.rules.core.events import EffectBegan, Reminded
from fracas.rules.core.state import Effect, Id
from fracas.rules.games.modifiers import borne, why
from fracas.rules.games.saves import Threat, roll_save
from fracas.rules.games.schema import Game, GameCondition
from fracas.rules.games.sheets import Fighter, House, Scene, Sheet, included

# The origin of an effect that lasts only while its source concentrates.
_KEPT_GOING = "concentration"
# The DC and the score of the save that ends a condition, for its bearer.
_ENDING_DC = CountMark("ending_dc", "fight")
_ENDING_SCORE = WordsMark("ending_score", "fight")


def as_the_core_has_them(game: Game) -> dict[str, Condition]:
    """Return the game's conditions, each with the triggers of all that it includes."""
    conditions = {}
    for name, condition in game.conditions.items():
        triggers = []
        for each in included(game, name):
            for trigger in game.conditions[each].rules:
                triggers.append(evolve(trigger, name=trigger.name or each.capitalize()))
        conditions[name] = Condition(
            does=_as_a_template(condition.text),
            ends=_as_a_template(condition.ends),
            needs_source=condition.source is not None,
            ends_with_source=condition.source == "holds",
            rules=tuple(triggers),
        )
    return conditions


def _as_a_template(text: str) -> str:
    """Return the GM's words with no brace that could be taken for a place to fill."""
    return text.rstrip(".").replace("{", "{{").replace("}", "}}")


def note_ending_save(scene: Scene, who: Id, condition: str, score: str, dc: int) -> None:
    """Note the save with which the bearer ends a condition. A DC of 0 is one that is not known."""
    _ENDING_DC.about(condition).set(scene, who, dc)
    _score_mark(condition).set(scene, who, *score.split())


def _score_mark(condition: str) -> WordsMark:
    return WordsMark(f"{_ENDING_SCORE.name}:{condition}", _ENDING_SCORE.span)


class GameConditions(ConditionRules[Sheet, House]):
    """Conditions as a game file describes them."""

    def immunity(self, scene: Scene, bearer: Fighter, effect: Effect) -> str:
        is_prevented = any(effect.name in each.prevents for _, _, each in borne(bearer))
        return "prevented" if is_prevented else ""

    def impose(
        self, scene: Scene, who: Id, effect: Effect, until: Duration | None = None, cause: str = ""
    ) -> None:
        game = scene[who].sheet.GAME
        if game.concentration and effect.name == game.concentration.condition:
            effects.lift(scene, who, effect.name, "on something else")
            end_what_is_kept_going(scene, who)
        condition = game.conditions.get(effect.name)
        if condition and condition.levels:
            old = scene[who].effect(effect.name)
            level = (old.value if old else 0) + max(1, effect.value)
            effect = evolve(effect, value=min(level, condition.levels), origin="")
        super().impose(scene, who, effect, until, cause)

    def timed(self, scene: Scene, who: Id, effect: Effect, until: Duration | None) -> Effect:
        condition = scene[who].sheet.GAME.conditions.get(effect.name)
        # Each source's dose keeps its own clock, and its own hold.
        if condition and effect.source and not (effect.origin or condition.levels):
            effect = evolve(effect, origin=effect.source)
        return super().timed(scene, who, effect, until)

    def after_gaining(self, scene: Scene, who: Id, effect: Effect) -> None:
        # A marker is a condition with no rules of its own.
        condition = scene[who].sheet.GAME.conditions.get(effect.name, GameCondition())
        if condition.levels and effect.value >= condition.levels:
            scene.system.harm.go_down(scene, who, "dead", cause=effect.name)
            return
        for name in condition.gives:
            if not scene[who].has(name):
                self.inflict(scene, who, Effect(name))
        if why(scene.state, scene[who], "incapable"):
            self.release(scene, who)

    def release(self, scene: Scene, source: Id) -> None:
        """End its holds and its concentration, now that it cannot act."""
        super().release(scene, source)
        concentration = scene[source].sheet.GAME.concentration
        if concentration and source in scene.state.combatants:
            effects.lift(scene, source, concentration.condition, "it cannot act")
        end_what_is_kept_going(scene, source)

    def saves(self, scene: Scene, who: Id, effect: Effect) -> bool:
        rules = scene[who].sheet.GAME.save
        dc = _ENDING_DC.about(effect.name).of(scene.state, who) or rules.dc
        score = "".join(_score_mark(effect.name).of(scene.state, who))
        if dc is None and not (rules.under and score):
            scene.emit(Reminded("save ends", who, detail=effect.name.capitalize()))
            return False
        threat = Threat(score, dc, effect.name.capitalize(), effect.source, words=(effect.name,))
        return roll_save(scene, who, threat)

    def save_against(self, scene: Scene, who: Id, effect: Effect) -> None:
        # The roll itself announces a failure.
        if self.saves(scene, who, effect):
            self.end_by_save(scene, who, effect)


def kept_going(scene: Scene, effect: Effect) -> Effect:
    """Have an effect's source concentrate, and return the effect as one that depends on that."""
    game = scene.system.sheet.GAME
    if game.concentration is None:
        raise Refused(f"{game.name} has no rule for concentration.")
    name = game.concentration.condition
    source = effect.source or scene.actor(None).id
    # One action gives its effect to each target in turn, and all of those are one effect.
    begun = [each for each in scene.events if isinstance(each, EffectBegan)]
    if not any(each.who == source and each.effect.name == name for each in begun):
        scene.system.inflict(scene, source, Effect(name), None)
    return evolve(effect, source=source, origin=_KEPT_GOING)


def end_what_is_kept_going(scene: Scene, source: Id) -> None:
    """End the effects on which someone was concentrating."""

    def was_kept_going(effect: Effect) -> bool:
        return effect.origin == _KEPT_GOING and effect.source == source

    effects.lift_all(scene, was_kept_going, "the concentration has ended")
