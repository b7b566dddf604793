"""What an action does besides its damage: commands that are given, offered or only recalled."""

from collections.abc import Collection

from attrs import evolve

from fracas.rules.core.events import Offered, Reminded
from fracas.rules.core.mechanics.features import tests_pass
from fracas.rules.core.state import GONE, Id
from fracas.rules.core.state.features import Firing
from fracas.rules.games.sheets import Action, Scene


def ride(
    scene: Scene, who: Id, action: Action, on: str, target: Id | None, words: Collection[str] = ()
) -> None:
    """Carry out an action's riders for one moment, and one target if it has any."""
    if target and scene[target].status in GONE:
        return
    roles = {"self": who, "them": target, "source": who}
    for rider in action.riders:
        if rider.on != on or not tests_pass(scene.state, rider, roles, words):
            continue
        trigger = evolve(rider, name=rider.name or action.name)
        firing = Firing(trigger=trigger, owner=who, them=target, source=who)
        if not rider.do:
            scene.emit(Reminded("by hand", target or who, detail=rider.text.rstrip(".")))
        elif rider.optional:
            scene.emit(Offered(firing))
        else:
            scene.listener.take(firing, ())
