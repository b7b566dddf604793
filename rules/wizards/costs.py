"""What deeds cost: actions, stress and the round's one reaction."""

from fracas.rules.core.basics.words import counted
from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.events import EffectBegan, PoolChanged
from fracas.rules.core.state import Effect, Id
from fracas.rules.wizards.conditions import go_down
from fracas.rules.wizards.sheets import Advanced, Fighter, Scene, State

PUSHED = CountMark("pushed", "turn")
# Where the last action began, if it was a Move.
MOVED_FROM = WordsMark("moved_from", "turn")
REACTED = CountMark("reacted", "round")
# A hero who broke. "There is no second wind": no stress can be spent until a rest.
SPENT = CountMark("spent", "fight")


def require_up(scene: Scene, fighter: Fighter) -> None:
    if not fighter.up:
        scene.forbid(f"{fighter.name} is {fighter.status} and cannot act.")


def spend_actions(scene: Scene, who: Id, count: int = 1) -> None:
    """Only one's own activation has actions to spend. Outside it, and before the start, deeds are free."""
    fighter = scene[who]
    require_up(scene, fighter)
    if who != scene.state.active or not count:
        return
    left = fighter.pools["actions"].now
    if left < count:
        short = (
            f"only {counted(left, 'action')} left, and this takes {count}"
            if left
            else "no actions left"
        )
        scene.forbid(f"{fighter.name} has {short}. `go` begins the next activation.")
    scene.fill(who, "actions", max(0, left - count))
    PUSHED.set(scene, who, 0)
    MOVED_FROM.set(scene, who)


def can_mark_stress(state: State, fighter: Fighter) -> bool:
    return "stress" in fighter.pools and not SPENT.of(state, fighter.id)


def mark_stress(scene: Scene, who: Id, boxes: int, cause: str) -> None:
    """What is paid for always happens, so a caller carries on even if this puts the hero Down."""
    hero = scene[who]
    if not boxes or "stress" not in hero.pools:
        return
    if SPENT.of(scene.state, who):
        scene.forbid(f"{hero.name} broke, and cannot spend stress again before a rest.")
    track = hero.pools["stress"]
    if track.now + boxes <= track.top:
        scene.fill(who, "stress", track.now + boxes, cause)
    elif not hero.has("shaken"):
        scene.emit(PoolChanged(who, "stress", track.at(0), f"{cause}; overfilled, a fresh track"))
        scene.emit(EffectBegan(who, Effect("shaken"), "faltered"))
    else:
        scene.emit(PoolChanged(who, "stress", track.at(track.top), f"{cause}; overfilled again"))
        SPENT.set(scene, who, 1)
        if hero.up:
            go_down(scene, who, "out", cause="broke under stress")


def can_react(state: State, fighter: Fighter) -> bool:
    able = fighter.up and not REACTED.of(state, fighter.id)
    return able and (can_mark_stress(state, fighter) or not fighter.sheet.hero)


def spend_reaction(scene: Scene, who: Id, ability: Advanced) -> None:
    fighter = scene[who]
    require_up(scene, fighter)
    if REACTED.of(scene.state, who):
        scene.forbid(f"{fighter.name} has already reacted this round.")
    # A reroll of one's own dice can come at no other time.
    if who == scene.state.active and not ability.reroll:
        scene.forbid(f"{ability.name} is a reaction, for another combatant's activation.")
    if scene.state.round:
        REACTED.set(scene, who, 1)
