"""How conditions are given, timed and saved against. (Heroes: Conditions and durations.)"""

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.dice import Dice, Modifier, telling
from fracas.rules.core.effects import Duration
from fracas.rules.core.effects.conditions import ConditionRules
from fracas.rules.core.mechanics.modifiers import bonuses
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import Effect, Id
from fracas.rules.steel import conditions, counters, forced, harm
from fracas.rules.steel.house import House
from fracas.rules.steel.sheets import Scene, Sheet

_D10 = Dice(1, 10)


class SteelConditionRules(ConditionRules[Sheet, House]):
    """Each ability's condition keeps its own duration, though none counts twice."""

    def inflict(
        self, scene: Scene, who: Id, effect: Effect, until: Duration | None = None, cause: str = ""
    ) -> None:
        """Give a condition, and then drop whoever it knocks out or brings out of the air.

        A rule that itself says where its subject ends up calls `impose`, which leaves that out.
        """
        super().inflict(scene, who, effect, until, cause)
        if effect.name == "unconscious":
            if not scene[who].has("prone"):
                self.impose(scene, who, Effect("prone"))
            harm.leave_fight(scene, who)
        forced.fall_if_grounded(scene, who)

    def impose(
        self, scene: Scene, who: Id, effect: Effect, until: Duration | None = None, cause: str = ""
    ) -> None:
        """Give an effect. Hiding begins with no observers, and holding breath with no rounds."""
        if effect.name == "hidden":
            conditions.SEEN_BY.set(scene, who)
        if effect.name == "breathless" and not scene[who].has("breathless"):
            conditions.ROUNDS_WITHOUT_AIR.set(scene, who, 0)
        super().impose(scene, who, effect, until, cause)

    def timed(self, scene: Scene, who: Id, effect: Effect, until: Duration | None) -> Effect:
        """Return the effect with its clock. EoT, given in the bearer's own turn, ends with it."""
        if until and until.eot and scene.system.order.is_on_turn(scene.state, who):
            return evolve(effect, until=effects.this_turn(scene[who]))
        return super().timed(scene, who, effect, until)

    def saves(self, scene: Scene, who: Id, effect: Effect) -> bool:
        """Roll a d10, and return whether it saves or a hero token is spent to pass it."""
        needed = Modifier("save", scene[who].sheet.saves_on)

        def judge(natural: int | None, total: int) -> str:
            return "saved" if total >= needed.value else "failed"

        results = ("failed", "saved")
        source = scene[effect.source] if effect.source else None
        terms = telling(bonuses(scene.state, scene[who], "saves", source, [effect.name]))
        roll = Roll(
            "save", _D10, who, modifiers=terms, cause=effect.name, against=needed, results=results
        )
        if scene.roll(roll, judge).result == "saved":
            return True
        return counters.offer_token(scene, who, "save")
