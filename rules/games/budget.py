"""What a turn holds: an action, a bonus action and a reaction; and legendary actions."""

from fracas.rules.core.basics.words import counted
from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.mechanics.abilities import why_spent
from fracas.rules.core.mechanics.budget import Budget
from fracas.rules.core.state import Id
from fracas.rules.games.modifiers import can_act, why
from fracas.rules.games.sheets import Action, Fighter, House, Scene, Sheet, State

# The names of what a creature has done with this turn's action, and with its bonus action.
ACTION_USED = WordsMark("action_used", "turn")
BONUS_USED = WordsMark("bonus_used", "turn")
# These two last until their owner's next turn starts.
REACTION_USED = CountMark("reaction_used", "fight")
_USED_THIS_ROUND = WordsMark("resting_actions", "fight")
# The legendary uses that a creature had as another's turn ended, until that moment has passed.
_LEGENDARY_CHANCE = CountMark("legendary_chance", "fight")


class GameBudget(Budget[Sheet, House, Action]):
    """Pays for an action by its `usage`. No attack on one's own turn is one too many."""

    def spend(self, scene: Scene, who: Id, cost: Action) -> None:
        if scene.firing:
            return
        self.require_able(scene, scene[who])
        if scene.state.round and not scene.state.finished:
            reason = why_unusable(scene.state, scene[who], cost)
            if reason:
                scene.forbid(reason)
            _record(scene, scene[who], cost)
        self.after_spending(scene, who, cost)

    def require_able(self, scene: Scene, actor: Fighter) -> None:
        super().require_able(scene, actor)
        reason = why(scene.state, actor, "incapable")
        if reason:
            scene.forbid(f"{actor.name} is {reason.casefold()} and cannot act.")


def why_unusable(state: State, user: Fighter, action: Action) -> str:
    """Return why the turn has no room for an action just now, or "" if it has."""
    if action.name in _USED_THIS_ROUND.of(state, user.id):
        return f"{action.name} is spent until {user.name}'s next turn starts."
    usage = _usage(state, user, action)
    if usage == "legendary":
        return _why_no_legendary_action(state, user, action)
    if usage == "reaction":
        return why_no_reaction(state, user)
    if not user.sheet.GAME.turn.actions:
        return ""
    if usage == "bonus" and BONUS_USED.of(state, user.id):
        return f"{user.name} has used its bonus action."
    if usage == "action" and ACTION_USED.of(state, user.id) and not action.is_attack:
        is_a_part = any(action.name in each.split("|") for each in parts_left(state, user))
        return "" if is_a_part else f"{user.name} has used its action."
    return ""


def why_no_reaction(state: State, fighter: Fighter) -> str:
    """Return why it cannot react, or "" if it can."""
    if not can_act(state, fighter):
        return f"{fighter.name} cannot react."
    if REACTION_USED.of(state, fighter.id):
        return f"{fighter.name} has used its reaction."
    return ""


def pay_reaction(scene: Scene, who: Id, amount: int, name: str) -> None:
    """Spend a reaction on a trigger, or forbid it."""
    reason = why_no_reaction(scene.state, scene[who])
    if reason:
        scene.forbid(reason)
    REACTION_USED.set(scene, who, 1)


def multiattack(sheet: Sheet) -> Action | None:
    """Return its first action that is made of several others, if it has one."""
    return next((each for each in sheet.abilities if each.makes and each.usage == "action"), None)


def parts_left(state: State, fighter: Fighter) -> list[str]:
    """Return what is left of its Multiattack in this turn. Each is a name, or several with `|`."""
    whole = multiattack(fighter.sheet)
    left = list(whole.makes) if whole else []
    for name in ACTION_USED.of(state, fighter.id):
        fitting = [each for each in left if name in each.split("|")]
        if fitting:
            left.remove(min(fitting, key=lambda each: each.count("|")))
        elif not (whole and name == whole.name):
            return []
    return left


def legendary_choices(state: State, fighter: Fighter) -> list[Action]:
    """Return the legendary actions that it can take, now that another's turn has ended."""
    if not (_LEGENDARY_CHANCE.of(state, fighter.id) and can_act(state, fighter)):
        return []
    return [
        each
        for each in fighter.sheet.abilities
        if each.usage == "legendary"
        and not (why_unusable(state, fighter, each) or why_spent(state, fighter.id, each))
    ]


def renew(scene: Scene, moment: Moment) -> None:
    """Give back the reaction and the legendary actions of whoever starts a turn."""
    fighter = scene[moment.subject or ""]
    REACTION_USED.set(scene, fighter.id, 0)
    _USED_THIS_ROUND.set(scene, fighter.id)
    if "legendary" in fighter.pools:
        scene.fill(fighter.id, "legendary", fighter.pools["legendary"].top)


def open_legendary_chances(scene: Scene, moment: Moment) -> None:
    """Let each legendary creature act, other than the one whose turn ends."""
    for each in scene.state.combatants.values():
        if "legendary" in each.pools:
            uses = 0 if each.id == moment.subject else each.pools["legendary"].now
            _LEGENDARY_CHANCE.set(scene, each.id, uses)


def _usage(state: State, user: Fighter, action: Action) -> str:
    """Return what an action takes. Out of turn, an ordinary one takes the reaction."""
    if action.usage in ("action", "bonus") and user.id != state.active:
        return "reaction" if user.sheet.GAME.turn.reactions else "free"
    return action.usage


def _why_no_legendary_action(state: State, user: Fighter, action: Action) -> str:
    if user.id == state.active:
        # One key ends a turn and begins this one, so the chance between them is still open.
        uses = _LEGENDARY_CHANCE.of(state, user.id)
        if not uses:
            return f"{action.name} is for the end of another creature's turn."
    else:
        uses = user.pools["legendary"].now if "legendary" in user.pools else 0
    if uses < action.cost:
        return f"{action.name} takes {counted(action.cost, 'use')}, and {user.name} has {uses}."
    return ""


def _record(scene: Scene, user: Fighter, action: Action) -> None:
    usage = _usage(scene.state, user, action)
    is_own_turn = user.id == scene.state.active
    if action.once_a_round and not (usage == "legendary" and is_own_turn):
        _USED_THIS_ROUND.add(scene, user.id, action.name)
    if usage == "legendary":
        _LEGENDARY_CHANCE.set(scene, user.id, 0)
        if "legendary" in user.pools and not is_own_turn:
            scene.fill(user.id, "legendary", max(0, user.pools["legendary"].now - action.cost))
    elif usage == "reaction":
        REACTION_USED.set(scene, user.id, 1)
    elif usage != "free":
        mark = BONUS_USED if usage == "bonus" else ACTION_USED
        mark.add(scene, user.id, action.name)
        close_legendary_chances(scene)


def close_legendary_chances(scene: Scene) -> None:
    """Note that the next turn is under way, so the moment for legendary actions has passed."""
    for each in scene.state.combatants.values():
        if "legendary" in each.pools:
            _LEGENDARY_CHANCE.set(scene, each.id, 0)
