"""A turn's main action, maneuver and move action, and the round's triggered and villain actions."""

from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.events import Reminded
from fracas.rules.core.state import Id
from fracas.rules.steel import conditions, harm, stats
from fracas.rules.steel.sheets import Ability, Fighter, Scene, State, Usage

# What each of this turn's actions was paid with, in order.
_SPENT = WordsMark("spent", "turn")
_EXTRA_MAIN = CountMark("extra_main", "turn")
TRIGGERED = CountMark("triggered", "round")
VILLAINY = WordsMark("villainy", "fight")
_VILLAIN_ACTED = CountMark("villain_acted", "round")
_NAMES = {"main": "main action", "maneuver": "maneuver", "move": "move action"}


def left(state: State, fighter: Fighter) -> list[str]:
    """The actions that it has yet to take this turn."""
    spent, extra = _SPENT.of(state, fighter.id), _EXTRA_MAIN.of(state, fighter.id)
    # A minion's maneuver takes the place of its main action.
    usual = ["main", "move"] if fighter.sheet.is_minion else ["main", "maneuver", "move"]
    unspent = (
        []
        if fighter.has("dazed") and set(spent) - {"extra"}
        else [each for each in usual if each not in spent]
    )
    return ["extra"] * (extra - spent.count("extra")) + unspent


def paid_with(state: State, fighter: Fighter, usage: str) -> str | None:
    """The main action can stand in for either of the others."""
    unspent = left(state, fighter)
    return next(
        (
            each
            for each in ((usage,) if usage != "main" else ()) + ("extra", "main")
            if each in unspent
        ),
        None,
    )


def is_fresh(state: State, fighter: Fighter) -> bool:
    return not _SPENT.of(state, fighter.id)


def spend(scene: Scene, who: Id, usage: Usage) -> None:
    """Outside its own turn an action is taken to have been granted, and costs nothing."""
    fighter, state = scene[who], scene.state
    if not stats.can_act(fighter):
        scene.forbid(f"{fighter.name} cannot act.")
    if usage in ("triggered", "free triggered"):
        _spend_triggered(scene, fighter, counted=usage == "triggered")
    elif usage == "free maneuver" and fighter.has("dazed"):
        scene.forbid(f"{fighter.name} is Dazed, and has no free maneuvers.")
    elif usage in _NAMES and conditions.is_on_turn(state, who):
        if (paid := paid_with(state, fighter, usage)) is None:
            why = ", being Dazed" * fighter.has("dazed")
            scene.forbid(
                f"{fighter.name} has no {_NAMES[usage]} left{why}. `go` begins the next turn."
            )
        _SPENT.add(scene, who, paid or usage)


def _spend_triggered(scene: Scene, fighter: Fighter, *, counted: bool) -> None:
    if stats.can_act(fighter) and not stats.can_react(fighter):
        scene.forbid(f"{fighter.name} is Dazed or surprised, and has no triggered actions.")
    if counted and scene.state.round:
        if TRIGGERED.of(scene.state, fighter.id) >= fighter.sheet.triggers:
            scene.forbid(f"{fighter.name} has no triggered action left this round.")
        TRIGGERED.add(scene, fighter.id)


def afterwards(scene: Scene, who: Id, usage: Usage, *, physical: bool = False) -> None:
    """Bleeding, once for the whole action. A `physical` one made a Might or Agility roll."""
    if physical or usage in ("main", "triggered", "free triggered"):
        harm.bleed(scene, who)


def critical_hit(scene: Scene, attackers: list[Id]) -> None:
    scene.emit(Reminded("critical", attackers[0]))
    for who in attackers:
        if conditions.is_on_turn(scene.state, who):
            _EXTRA_MAIN.add(scene, who)


def why_no_villain_action(state: State, villain: Fighter, ability: Ability) -> str:
    if ability.name in VILLAINY.of(state, villain.id):
        return f"{ability.name} is used once in an encounter."
    if _VILLAIN_ACTED.of(state):
        return "There has already been a villain action this round."
    if not state.acted or state.acted[-1] == villain.id:
        return "A villain action comes as another creature's turn ends."
    return ""


def spend_villain_action(scene: Scene, who: Id, ability: Ability) -> None:
    if reason := why_no_villain_action(scene.state, scene[who], ability):
        scene.forbid(reason)
    if scene.state.active != who:
        scene.system.order.end(scene)
    VILLAINY.add(scene, who, ability.name)
    _VILLAIN_ACTED.set(scene, "", 1)
