"""What deeds cost: actions, stress and the round's one reaction."""

from fracas.rules.core.basics.words import counted
from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.events import PoolChanged
from fracas.rules.core.mechanics.budget import Budget
from fracas.rules.core.state import Effect, Id
from fracas.rules.wizards.house import House
from fracas.rules.wizards.sheets import Advanced, Fighter, Scene, Sheet, State

# Whether the running action has been Pushed.
PUSHED = CountMark("pushed", "turn")
# Where the last action began, if it was a Move.
MOVED_FROM = WordsMark("moved_from", "turn")
# The guards who have had their free Strike at the running Move.
STRUCK_BY = WordsMark("struck_by", "turn")
REACTED = CountMark("reacted", "round")
# Set on a hero who broke, and so can spend no stress until a rest.
SPENT = CountMark("spent", "fight")


class ActionBudget(Budget[Sheet, House, int]):
    """The three actions of an activation. A cost is a number of them. (Book: Combat, actions.)

    Outside one's own activation, and before the start, deeds are free (our reading).
    """

    def why_unaffordable(self, scene: Scene, actor: Fighter, cost: int) -> str:
        left = actor.pools["actions"].now
        if left >= cost:
            return ""
        if left:
            shortage = f"only {counted(left, 'action')} left, and this takes {cost}"
        else:
            shortage = "no actions left"
        return f"{actor.name} has {shortage}. `go` begins the next activation."

    def record(self, scene: Scene, who: Id, cost: int) -> None:
        """Take the actions away, and forget what held only for the action before."""
        if not cost:
            return
        left = scene[who].pools["actions"].now
        scene.fill(who, "actions", max(0, left - cost))
        PUSHED.set(scene, who, 0)
        MOVED_FROM.set(scene, who)


def can_mark_stress(state: State, fighter: Fighter) -> bool:
    """Return whether the fighter has a stress track, and has not broken since the last rest."""
    return "stress" in fighter.pools and not SPENT.of(state, fighter.id)


def mark_stress(scene: Scene, who: Id, boxes: int, cause: str) -> None:
    """Mark stress on a hero, who falters or breaks past the last box. (Book: Resolution, stress.)

    What is paid for always happens, so a caller carries on even if this puts the hero Down.
    """
    hero = scene[who]
    if not boxes or "stress" not in hero.pools:
        return
    if SPENT.of(scene.state, who):
        scene.forbid(f"{hero.name} broke, and cannot spend stress again before a rest.")
    track = hero.pools["stress"]
    if track.now + boxes <= track.top:
        scene.fill(who, "stress", track.now + boxes, cause)
    elif hero.has("shaken"):
        _break(scene, who, cause)
    else:
        _falter(scene, who, cause)


def _falter(scene: Scene, who: Id, cause: str) -> None:
    """Give a hero a fresh track, and Shaken. (Book: Resolution, Faltering.)"""
    fresh = scene[who].pools["stress"].at(0)
    scene.emit(PoolChanged(who, "stress", fresh, f"{cause}; overfilled, a fresh track"))
    scene.system.condition_rules.inflict(scene, who, Effect("shaken"), cause="faltered")


def _break(scene: Scene, who: Id, cause: str) -> None:
    """Put a hero Down who falters while Shaken. (Book: Resolution, Breaking.)"""
    track = scene[who].pools["stress"]
    scene.emit(PoolChanged(who, "stress", track.at(track.top), f"{cause}; overfilled again"))
    SPENT.set(scene, who, 1)
    if scene[who].up:
        scene.system.harm.go_down(scene, who, "out", cause="broke under stress")


def can_react(state: State, fighter: Fighter) -> bool:
    """Return whether the fighter is up, has its reaction and, if a hero, can pay the stress."""
    if not fighter.up or REACTED.of(state, fighter.id):
        return False
    return can_mark_stress(state, fighter) or not fighter.sheet.hero


def spend_reaction(scene: Scene, who: Id, ability: Advanced) -> None:
    """Use up the round's one reaction. (Book: Combat, reactions.)"""
    _use_reaction(scene, who)
    # A reroll of one's own dice can come at no other time.
    if who == scene.state.active and not ability.reroll:
        scene.forbid(f"{ability.name} is a reaction, for another combatant's activation.")


def _use_reaction(scene: Scene, who: Id) -> None:
    fighter = scene[who]
    scene.system.budget.require_able(scene, fighter)
    if scene.state.round:
        REACTED.use(scene, who, most=1, refusal=f"{fighter.name} has already reacted this round.")


def _pay_reaction(scene: Scene, who: Id, amount: int, cause: str) -> None:
    """Pay for a trigger with the round's one reaction."""
    _use_reaction(scene, who)


def _pay_actions(scene: Scene, who: Id, amount: int, cause: str) -> None:
    """Pay for a trigger with actions, which one has only in one's own activation."""
    if who != scene.state.active:
        scene.forbid(f"{scene[who].name} has no actions outside its own activation.")
    scene.system.budget.spend(scene, who, amount)


# What a trigger's `cost` can be. A creature has no stress track, and so pays no stress.
TRIGGER_COSTS = {"reaction": _pay_reaction, "stress": mark_stress, "action": _pay_actions}
