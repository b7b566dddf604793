"""A moment as JSON. GMs' scripts rely on these keys: add to them, never change them."""

from fracas.app.reports import players
from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core.state import Combatant


def report(snapshot: Snapshot) -> dict[str, object]:
    state, roll = snapshot.state, snapshot.last_roll
    return {
        "system": snapshot.system.id,
        "title": state.title,
        "step": snapshot.depth,
        "round": state.round,
        "active": state[state.active].name if state.active else None,
        "next_side": snapshot.system.order.next_side(state),
        "finished": state.finished,
        **snapshot.system.counters(state),
        "combatants": [_combatant(snapshot, each) for each in state.combatants.values()],
        "last_roll": roll and {"natural": roll.natural, "total": roll.total, "result": roll.result},
        "reminders": [{"kind": kind, "text": text} for kind, text in snapshot.reminders],
    }


def _combatant(snapshot: Snapshot, combatant: Combatant) -> dict[str, object]:
    return {
        "name": combatant.name,
        "tag": combatant.tag,
        "side": combatant.side,
        "status": combatant.status,
        "cell": combatant.cell,
        "hidden": combatant.hidden,
        "pools": {
            name: {"now": pool.now, "max": pool.top} for name, pool in combatant.pools.items()
        },
        "conditions": combatant.conditions,
        **snapshot.system.report(snapshot.state, combatant),
    }


def players_report(snapshot: Snapshot) -> dict[str, object]:
    """The same keys, from the players' frame alone."""
    frame, roll = players.frame(snapshot), players.last_roll(snapshot)
    return {
        "system": snapshot.system.id,
        "title": frame.title,
        "step": snapshot.depth,
        "round": frame.round,
        "active": frame.active or None,
        "next_side": frame.next_side or None,
        "next": frame.upcoming,
        "finished": frame.finished,
        "combatants": [
            {
                **{
                    key: getattr(row, key)
                    for key in ("name", "tag", "side", "status", "cell", "health", "conditions")
                },
                "pools": {
                    name: {"now": now, "max": most} for name, (now, most) in row.pools.items()
                },
            }
            for row in frame.rows
        ],
        "last_roll": roll and {"natural": roll.natural, "total": None, "result": roll.result},
        "reminders": [],
    }
