"""What ends by itself: zones and countdowns as rounds pass, and effects with their source."""

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core import events as ev
from fracas.rules.core.basics import limits
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.mechanics.features import is_in_the_fight
from fracas.rules.core.state import Effect, Id
from fracas.rules.core.state.features import Countdown, Firing, Trigger
from fracas.rules.core.triggers.listening import Heard


def start_round(scene: Scene) -> list[Heard]:
    """End or spread each zone, strike the countdowns that are due, and return what they do."""
    state = scene.state
    for zone in state.zones.values():
        if 0 < zone.ends_at <= state.round:
            scene.emit(ev.ZoneEnded(zone.name))
        elif zone.spreads and state.round > 1:
            spread = min(zone.spread + zone.spreads, limits.MAP_SIDE)
            scene.emit(ev.ZoneLaid(evolve(zone, spread=spread), "spreads"))
    due = [each for each in state.countdowns.values() if each.strikes_at <= state.round]
    for countdown in due:
        scene.emit(ev.CountdownEnded(countdown.name, struck=True))
        detail = ": ".join(filter(None, [countdown.name, countdown.text.rstrip(".")]))
        scene.emit(ev.Reminded("countdown", detail=detail))
    return [Heard(_firing(countdown)) for countdown in due if countdown.do]


def end_round(scene: Scene) -> None:
    """End the effects that last until the round ends."""
    effects.lift_all(scene, lambda effect: effect.ends_with == "round", "time")


def end_what_depends_on(scene: Scene, who: Id) -> None:
    """If a creature is out of the fight, end the zones around it and what lasts only with it."""
    if is_in_the_fight(scene.state, scene[who]):
        return

    def depended_on_it(effect: Effect) -> bool:
        return effect.ends_with == "source" and effect.source == who

    effects.lift_all(scene, depended_on_it, "the source is gone")
    for zone in scene.state.zones.values():
        if zone.around == who:
            scene.emit(ev.ZoneEnded(zone.name))


def _firing(countdown: Countdown) -> Firing:
    return Firing(
        trigger=Trigger(name=countdown.name, do=countdown.do),
        holder="countdown",
        owner=countdown.source,
        source=countdown.source,
    )
