"""Which keys the foot of a live fight suggests."""

from fracas.app.views.text import as_said
from fracas.rules.core.history.fight import Fight

_NAME_WIDTH = 10
_ALWAYS = {"undo": "undo", "command": "command"}
_FINISHED = {
    "summary": "rest, next fight",
    "replay": "replay",
    "export": "export",
    "home": "start screen",
}
_IN_CAMP = {
    "command": "command",
    "heal": "heal",
    "set": "set",
    "undo": "undo",
    "home": "start screen",
}
_PREPARING = {"add": "add", "settings": "who rolls", "forecast": "chances"}
_DECIDED = {"finish": "finish the fight", "next": "next turn", "heal": "heal", "add": "add"}
_BETWEEN_TURNS = {"use": "abilities", "damage": "damage", "add": "add"}


def suggested_actions(fight: Fight, *, can_force: bool) -> dict[str, str]:
    """Return a label for each action that matters at this point, the most useful first."""
    state = fight.state
    sides_standing = {each.side for each in state.combatants.values() if each.up}
    if can_force:
        return {"force": "do it anyway"} | suggested_actions(fight, can_force=False)
    if state.finished:
        return _FINISHED | _ALWAYS
    if state.camp:
        return _IN_CAMP
    if not state.round:
        start = {"next": "start the fight"} if sides_standing else {}
        if state.board and any(not each.cell for each in state.combatants.values()):
            start["place"] = "place on the map"
        return start | _PREPARING | _ALWAYS
    if len(sides_standing) < 2:
        return _DECIDED | _ALWAYS
    if state.active is None or not state[state.active].up:
        return {"next": _next_label(fight)} | _BETWEEN_TURNS | _ALWAYS
    return _during_a_turn(fight, is_on_map=bool(state[state.active].cell))


def _next_label(fight: Fight) -> str:
    """Return whom the key for the next turn goes to, or else that it asks."""
    upcoming = fight.system.order.upcoming(fight.state)
    if len(upcoming) > 1:
        return "who next?"
    if not upcoming:
        return "next turn"
    (only,) = upcoming
    return f"next: {as_said(only.name, _NAME_WIDTH, is_hero=only.sheet.hero)}"


def _during_a_turn(fight: Fight, *, is_on_map: bool) -> dict[str, str]:
    labels = {"attack": "attack", "use": "abilities", "next": _next_label(fight)}
    if is_on_map:
        labels["move"] = "move"
    labels |= {"damage": "damage", "heal": "heal", "cond": "condition"}
    labels |= _ALWAYS
    labels["zoom_next"] = "zoom"
    labels |= {"surrender": "surrender", "flee": "flee"}
    labels["replay"] = "replay"
    for command in fight.system.commands:
        if command.key:
            labels.setdefault(command.verb, command.verb)
    labels["again"] = "repeat"
    return labels
