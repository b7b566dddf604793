"""Conditions, the limit on lost turns, and Sovereign Protection."""

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.display import Condition
from fracas.rules.core.effects import Duration
from fracas.rules.core.events import EffectBegan, Shrugged
from fracas.rules.core.state import Effect, Id
from fracas.rules.sovereigns import harm
from fracas.rules.sovereigns.sheets import Fighter, Scene, Seizes

# An effect that the GM marks as one of these two carries it as its `kind`.
KINDS: dict[Seizes, str] = {"turn": "lost turn", "fight": "removal"}
_LOST_TURNS = ("stunned", "unconscious", "commanded", "dominated")
_REMOVALS = (
    "banished",
    "imprisoned",
    "petrified",
    "transformed",
    "sealed",
    "turned",
    "fleeing",
    "slain",
)
CONDITIONS = {
    **dict.fromkeys(
        ("prone", "restrained", "frightened"), Condition("Its rules are in another chapter", "")
    ),
    **dict.fromkeys(_LOST_TURNS, Condition("A lost turn: it cannot attack", "")),
    **dict.fromkeys(_REMOVALS, Condition("A removal: it takes no part in the fight", "")),
}

# The turn-taking effects that a creature has saved against, and is now immune to.
SAVED_AGAINST = WordsMark("saved_against", "fight")
# Sovereign Actions that Protection has taken from the next round.
OWED = CountMark("owed", "fight")


def takes_a_turn(effect: Effect) -> bool:
    return effect.name in _LOST_TURNS or effect.kind == KINDS["turn"]


def removes(effect: Effect) -> bool:
    return effect.name in _REMOVALS or effect.kind == KINDS["fight"]


def disabling(fighter: Fighter) -> Effect | None:
    return next((each for each in fighter.effects if takes_a_turn(each) or removes(each)), None)


def is_protected(fighter: Fighter, effect: Effect) -> bool:
    return fighter.sheet.is_sovereign and (takes_a_turn(effect) or removes(effect))


def inflict(
    scene: Scene, who: Id, effect: Effect, until: Duration | None, *, own_result: bool = False
) -> None:
    bearer = scene[who]
    if takes_a_turn(effect) and (effect.origin or effect.name) in SAVED_AGAINST.of(
        scene.state, who
    ):
        scene.emit(Shrugged(who, effect.name, "saved before"))
    elif is_protected(bearer, effect) and not own_result:
        _protect(scene, bearer, effect)
    elif effect.name == "slain":
        harm.take_out(scene, who, "dead", effect.source, "slain")
    else:
        effect = effects.timed(scene.state, who, effect, until)
        is_limited = takes_a_turn(effect) and (bearer.sheet.hero or bearer.sheet.is_major)
        if is_limited and not (until and until.edge == "start" and until.whose == who):
            effect = evolve(effect, until=effects.next_turn(bearer), save_ends=False)
        scene.emit(EffectBegan(who, effect, effect.origin))


def note_save(scene: Scene, who: Id, effect: Effect) -> None:
    name = effect.origin or effect.name
    if takes_a_turn(effect) and name not in SAVED_AGAINST.of(scene.state, who):
        SAVED_AGAINST.add(scene, who, name)


def _protect(scene: Scene, sovereign: Fighter, effect: Effect) -> None:
    actions = sovereign.pools["sovereign_actions"]
    in_debt = scene.state.round and not actions.now
    scene.emit(
        Shrugged(sovereign.id, effect.name, "protection on credit" if in_debt else "protection")
    )
    if in_debt:
        OWED.set(scene, sovereign.id, min(actions.top, OWED.of(scene.state, sovereign.id) + 1))
    elif scene.state.round:
        scene.fill(sovereign.id, "sovereign_actions", actions.now - 1, "Protection")
