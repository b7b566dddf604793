"""What a monster has announced and not yet done: its declaration, and its maneuvers."""

from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.dice import Dice
from fracas.rules.core.events import Acted
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import Id
from fracas.rules.sovereigns.sheets import Ability, Fighter, Scene, State

_DECLARED = WordsMark("declared", "fight")
# The owner's turn, counted from the start of the fight, on which its declaration resolves.
_DUE = CountMark("due", "fight")
# Every maneuver named or used this round, and the harmful one that waits for its owner's turn.
NAMED = WordsMark("named", "round")
HARMFUL = WordsMark("harmful", "round")


def in_tactical_phase(state: State) -> bool:
    return bool(state.round) and not state.acted and not state.finished


def _ability(fighter: Fighter, names: tuple[str, ...]) -> Ability | None:
    return (
        next((each for each in fighter.sheet.abilities if each.name in names), None)
        if names
        else None
    )


def declaration(state: State, fighter: Fighter) -> Ability | None:
    return _ability(fighter, _DECLARED.of(state, fighter.id))


def due_declaration(state: State, fighter: Fighter) -> Ability | None:
    is_due = state.active == fighter.id and fighter.turns >= _DUE.of(state, fighter.id)
    return declaration(state, fighter) if is_due else None


def harmful_maneuver(state: State, fighter: Fighter) -> Ability | None:
    return _ability(fighter, HARMFUL.of(state, fighter.id))


def declare(scene: Scene, who: Id, ability: Ability) -> None:
    scene.emit(Acted(who, "declare", cause=ability.name))
    _DECLARED.set(scene, who, ability.name)
    _DUE.set(scene, who, scene[who].turns + 1)


def forget_declaration(scene: Scene, who: Id) -> None:
    _DECLARED.set(scene, who)


def disrupt(scene: Scene, who: Id) -> None:
    """One roll for one hit that cost Vitality. A Minor has none, so any damage does it, with no roll."""
    if (pending := declaration(scene.state, scene[who])) is None:
        return
    if (
        scene[who].sheet.is_minor
        or scene.roll(Roll("disruption", Dice(1, pending.die), who, cause=pending.name)).total == 1
    ):
        scene.emit(Acted(who, "disrupted", cause=pending.name))
        forget_declaration(scene, who)
