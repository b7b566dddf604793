"""Deciding one command: its dice, its rules, and all that it sets off."""

from fracas.rules.core.deciding.moments import NoTriggers, StandIn
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.events import OffersClosed
from fracas.rules.core.language.amounts import with_rolled_amounts
from fracas.rules.core.language.declaring import Request
from fracas.rules.core.language.lookups import ContentSource, StatBlocks
from fracas.rules.core.questions import Answer, Decision, DiceSource
from fracas.rules.core.state import State
from fracas.rules.core.system import System
from fracas.rules.core.triggers.engine import Triggers

_NO_LIBRARY = StatBlocks()


class LateAnswer(Exception):
    """Raised by a command that really changes the one before it, as a reaction does."""

    def __init__(self, answer: Answer | Decision) -> None:
        super().__init__()
        self.answer = answer


def decide(
    system: System,
    state: State,
    request: Request,
    source: DiceSource,
    library: ContentSource = _NO_LIBRARY,
    *,
    interrupts_only: bool = False,
    stand_in: StandIn | None = None,
) -> Scene:
    """Return a scene in which the command has happened. The fight itself is not changed.

    `library` holds whatever a trigger may `add`. With `interrupts_only`, the triggers that
    follow a blow are left out.
    """
    scene = Scene(system, state, source, force=request.force, answers=request.answers)
    scene.stand_in = stand_in
    scene.listener = Triggers(scene, library, request.decisions, interrupts_only=interrupts_only)
    try:
        if state.offers and not request.command.keeps_offers:
            scene.emit(OffersClosed())
        with_rolled_amounts(scene, request).decide(scene)
        scene.listener.resolve()
    finally:
        # The two refer to each other. Parted, they are freed without the garbage collector.
        scene.listener = NoTriggers()
    return scene
