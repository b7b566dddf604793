"""A snapshot as JSON. GMs' scripts rely on these keys: add to them, never change them."""

from fracas.app.reports import places, players
from fracas.app.reports.frames import Row
from fracas.app.reports.places import Place, Timer
from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core.events import Rolled
from fracas.rules.core.geometry.cells import cell_name
from fracas.rules.core.state import Combatant, StatBlock
from fracas.rules.core.system import System


def report(snapshot: Snapshot) -> dict[str, object]:
    """Return the fight as the GM sees it."""
    state = snapshot.state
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
        "zones": [_zone(each) for each in places.zones(state)],
        "countdowns": [_countdown(each) for each in places.timers(state)],
        "last_roll": _roll(snapshot.last_roll),
        "reminders": [{"kind": kind, "text": text} for kind, text in snapshot.reminders],
        "log": snapshot.log,
        "offers": [
            {"label": offer.label, "command": offer.line, "ready": offer.ready}
            for offer in snapshot.offers
        ],
    }


def features_report(system: System, sheet: StatBlock) -> list[dict[str, str]]:
    """Return the name, the kind and the grade of each of a stat block's features."""
    return [
        {"name": feature.name, "kind": feature.kind, "grade": feature.grade}
        for feature in system.features(sheet)
    ]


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
        "features": features_report(snapshot.system, combatant.sheet),
        **snapshot.system.report(snapshot.state, combatant),
    }


def _zone(zone: Place) -> dict[str, object]:
    by_rows = sorted(zone.cells, key=lambda cell: cell[::-1])
    return {
        "name": zone.name,
        "rounds": zone.rounds,
        "cells": [cell_name(cell) for cell in by_rows],
        "around": zone.around,
        "inside": list(zone.inside),
        "secret": zone.secret,
    }


def _countdown(countdown: Timer) -> dict[str, object]:
    return {"name": countdown.name, "rounds": countdown.rounds, "secret": countdown.secret}


def _roll(roll: Rolled | None, *, with_total: bool = True) -> dict[str, object] | None:
    if roll is None:
        return None
    total = roll.total if with_total else None
    return {"natural": roll.natural, "total": total, "result": roll.result}


def players_report(snapshot: Snapshot) -> dict[str, object]:
    """Return the fight as the players see it. `step` counts only what showed them something."""
    view = players.view(snapshot)
    frame = view.frame
    return {
        "system": snapshot.system.id,
        "title": frame.title,
        "step": sum(1 for _ in players.story(snapshot)),
        "round": frame.round,
        "active": frame.active or None,
        "next_side": frame.next_side or None,
        "next": frame.upcoming,
        "finished": frame.finished,
        "announcement": view.announcement or None,
        "counters": {each.heading: each.text for each in frame.counters},
        "combatants": [_players_combatant(row) for row in frame.rows],
        "zones": [_zone(each) for each in frame.zones],
        "countdowns": [_countdown(each) for each in frame.countdowns],
        "last_roll": _roll(players.last_roll(snapshot), with_total=False),
        "reminders": [],
        "log": [line.text for line in frame.lines],
        "offers": [],
    }


def _players_combatant(row: Row) -> dict[str, object]:
    return {
        "name": row.name,
        "tag": row.tag,
        "side": row.side,
        "status": row.status,
        "cell": row.cell,
        "health": row.health,
        "turn": row.turn or None,
        "conditions": row.conditions,
        "pools": {name: {"now": now, "max": most} for name, (now, most) in row.pools.items()},
    }
