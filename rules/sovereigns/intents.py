"""What a monster has announced and not yet done: its declaration, and its maneuvers."""

from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.dice import Dice
from fracas.rules.core.events import Acted, Reminded
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import GONE, Id
from fracas.rules.sovereigns import conditions, moments
from fracas.rules.sovereigns.sheets import Ability, Fighter, Scene, State

_DECLARED = WordsMark("declared", "fight")
# The owner's turn, counted from the start of the fight, on which its declaration resolves.
_DUE = CountMark("due", "fight")
# Every maneuver named or used this round.
NAMED = WordsMark("named", "round")
# The harmful maneuver that waits for its owner's turn.
_HARMFUL = WordsMark("harmful", "round")
# Someone whose turn in this round began, and was then delayed.
PUT_OFF = CountMark("put_off", "round")


def _ability(fighter: Fighter, names: tuple[str, ...]) -> Ability | None:
    """Return the fighter's ability that a mark names, if it names one."""
    if not names:
        return None
    for ability in fighter.sheet.abilities:
        if ability.name in names:
            return ability
    return None


def declaration(state: State, fighter: Fighter) -> Ability | None:
    """Return what the fighter has declared and not yet resolved, if anything."""
    return _ability(fighter, _DECLARED.of(state, fighter.id))


def due_declaration(state: State, fighter: Fighter) -> Ability | None:
    """Return the declaration that resolves in the running turn, if any. (Book: Declarations.)"""
    is_due = state.active == fighter.id and fighter.turns >= _DUE.of(state, fighter.id)
    return declaration(state, fighter) if is_due else None


def harmful_maneuver(state: State, fighter: Fighter) -> Ability | None:
    """Return the harmful maneuver that waits for the fighter's turn, if any."""
    return _ability(fighter, _HARMFUL.of(state, fighter.id))


def due_abilities(state: State, fighter: Fighter) -> list[Ability]:
    """Return what the fighter has to resolve on its turn, the declaration first."""
    waiting = (due_declaration(state, fighter), harmful_maneuver(state, fighter))
    return [ability for ability in waiting if ability]


def declare(scene: Scene, who: Id, ability: Ability) -> None:
    """Announce a declaration, for its owner's next turn. (Book: Declarations.)"""
    scene.emit(Acted(who, "declare", cause=ability.name))
    _DECLARED.set(scene, who, ability.name)
    _DUE.set(scene, who, scene[who].turns + 1)
    scene.announce(Moment(moments.DECLARES, who))


def forget_declaration(scene: Scene, who: Id) -> None:
    """Drop the pending declaration."""
    _DECLARED.set(scene, who)


def name_harmful_maneuver(scene: Scene, who: Id, ability: Ability) -> None:
    """Announce a harmful maneuver, for its owner's turn. (Book: Monster Statline.)"""
    scene.emit(Acted(who, "name", cause=ability.name))
    _HARMFUL.set(scene, who, ability.name)


def forget_harmful_maneuver(scene: Scene, who: Id) -> None:
    """Drop the harmful maneuver that was waiting."""
    _HARMFUL.set(scene, who)


def recall_what_is_due(scene: Scene, moment: Moment) -> None:
    """Remind the GM of what resolves in the turn that is starting."""
    fighter = scene[moment.subject or ""]
    for ability in due_abilities(scene.state, fighter):
        scene.emit(Reminded(ability.type, fighter.id, topic="due", detail=ability.name))


def lose_turn(scene: Scene, moment: Moment) -> None:
    """Remind the GM if the turn that is starting is lost. What was due in it is lost as well."""
    fighter = scene[moment.subject or ""]
    effect = conditions.disabling(fighter)
    if effect and fighter.up:
        scene.emit(Reminded("lost_turn", fighter.id, detail=effect.name.capitalize()))
        _drop_what_is_due(scene, fighter, "lost")


def lapse(scene: Scene, moment: Moment) -> None:
    """Drop what was due in the turn that is ending, and was not resolved."""
    _drop_what_is_due(scene, scene[moment.subject or ""], "lapsed")


def _drop_what_is_due(scene: Scene, fighter: Fighter, topic: str) -> None:
    for ability in due_abilities(scene.state, fighter):
        scene.emit(Reminded(ability.type, fighter.id, topic=topic, detail=ability.name))
    if due_declaration(scene.state, fighter):
        forget_declaration(scene, fighter.id)
    forget_harmful_maneuver(scene, fighter.id)


def drop_those_of_the_absent(scene: Scene, moment: Moment) -> None:
    """Drop the declaration of each creature whom a removal has cost this round's turn."""
    for fighter in scene.state.combatants.values():
        pending = declaration(scene.state, fighter)
        if pending and conditions.removal(fighter):
            scene.emit(Reminded(pending.type, fighter.id, topic="lost", detail=pending.name))
            forget_declaration(scene, fighter.id)


def drop_those_of_the_gone(scene: Scene, moment: Moment) -> None:
    """Drop all that someone had announced who will not be back."""
    fighter = scene[moment.subject or ""]
    if fighter.status in GONE:
        forget_declaration(scene, fighter.id)
        forget_harmful_maneuver(scene, fighter.id)


def disrupt(scene: Scene, who: Id, by: Id | None) -> None:
    """Roll the disruption die for one hit, and drop the declaration on a 1.

    A Minor loses its declaration with no roll. Once its owner's turn has begun, a declaration is
    safe. (Book: Declarations.)
    """
    state = scene.state
    pending = declaration(state, scene[who])
    if pending is None or due_declaration(state, scene[who]) or PUT_OFF.of(state, who):
        return
    if not scene[who].sheet.is_minor:
        rolled = scene.roll(Roll("disruption", Dice(1, pending.die), who, cause=pending.name))
        if rolled.total != 1:
            return
    scene.emit(Acted(who, "disrupted", cause=pending.name))
    forget_declaration(scene, who)
    scene.announce(Moment(moments.DISRUPTED, who, by))
