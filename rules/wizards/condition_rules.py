"""How conditions are given: immunity, piling up, how long they last, and saves."""

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.effects import Duration
from fracas.rules.core.effects.conditions import ConditionRules
from fracas.rules.core.events import Reminded
from fracas.rules.core.state import Effect, Id
from fracas.rules.wizards import ladder
from fracas.rules.wizards.conditions import is_immune
from fracas.rules.wizards.harm import passes_through
from fracas.rules.wizards.house import House
from fracas.rules.wizards.sheets import ATTRIBUTES, Fighter, Scene, Sheet

# These fade at the end of their bearer's next activation.
_BRIEF = ("staggered", "stunned", "slowed", "surprised", "scrambling")


class WizardsConditionRules(ConditionRules[Sheet, House]):
    """How the book treats conditions. (Book: Combat, conditions.)"""

    def immunity(self, scene: Scene, bearer: Fighter, effect: Effect) -> str:
        return "immune" if is_immune(bearer, effect.name) else ""

    def instead(self, scene: Scene, who: Id, effect: Effect) -> bool:
        """Turn a second Staggered into Stunned, and either of them on Stunned into a knock-out."""
        bearer = scene[who]
        name = effect.name
        if name in ("staggered", "stunned") and bearer.has("stunned"):
            if _is_spared_by_its_bane(scene, bearer, effect):
                scene.emit(Reminded("bane", who))
            elif bearer.up:
                cause = f"{name.capitalize()} on Stunned"
                scene.system.harm.go_down(scene, who, "out", effect.source, cause)
            return True
        if name == "staggered" and bearer.has("staggered") and not is_immune(bearer, "stunned"):
            effects.lift(scene, who, "staggered")
            stunned = Effect("stunned", source=effect.source)
            self.inflict(scene, who, stunned, cause="Staggered twice")
            return True
        return False

    def impose(
        self, scene: Scene, who: Id, effect: Effect, until: Duration | None = None, cause: str = ""
    ) -> None:
        """Give an effect. An Ongoing that names no damage deals the usual amount (house rule)."""
        if effect.name == "ongoing" and not effect.value:
            effect = evolve(effect, value=scene.settings.ongoing_damage)
        super().impose(scene, who, effect, until, cause)

    def timed(self, scene: Scene, who: Id, effect: Effect, until: Duration | None) -> Effect:
        duration = until or _usual_duration(effect.name, scene.settings)
        return super().timed(scene, who, effect, duration)

    def after_gaining(self, scene: Scene, who: Id, effect: Effect) -> None:
        """Remind the GM to name the kind of harm, if a Weakened has none."""
        if effect.name == "weakened" and not effect.kind:
            scene.emit(Reminded("weakened", who))

    def saves(self, scene: Scene, who: Id, effect: Effect) -> bool:
        """Roll an Endure with the best attribute (our reading), and return whether it holds."""
        return ladder.holds(scene, ladder.endure(scene, who, ATTRIBUTES, effect.name))

    def end_by_save(self, scene: Scene, who: Id, effect: Effect) -> None:
        effects.lift(scene, who, effect.name, "endured")


def _is_spared_by_its_bane(scene: Scene, bearer: Fighter, effect: Effect) -> bool:
    """Return whether it has a Bane, and that is neither the effect's kind nor the last blow's."""
    kinds = [effect.kind]
    if scene.last_harm and scene.last_harm.who == bearer.id:
        kinds += scene.last_harm.kinds
    return passes_through(bearer, tuple(kinds))


def _usual_duration(name: str, house: House) -> Duration | None:
    """Return how long a condition lasts unless told, or None if it lasts until it is cleared."""
    if name == "ongoing":
        return Duration(house.ongoing_lasts)
    if name == "weakened":
        return Duration(house.weakened_lasts)
    if name in _BRIEF:
        return Duration()
    return None
