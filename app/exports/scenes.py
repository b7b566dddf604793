"""Frames as the JSON that the page's script draws. It calls each one a scene."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from fracas.app.reports.frames import Frame, MapToken, Row
from fracas.app.reports.places import AURA_SIGN, Place
from fracas.app.reports.players import View
from fracas.rules.core.geometry.board import SIGNS, Board
from fracas.rules.core.log.narration import Line
from fracas.rules.core.state import GONE

Scene = dict[str, Any]


def live_scene(view: View) -> Scene:
    """Return the scene that the players see now."""
    return {**_scene(view.frame), "lines": _lines(view.log), "announcement": view.announcement}


def changes(frames: Sequence[Frame]) -> Iterator[Scene]:
    """Yield what each frame changes of the scene before it. Its rows are then keyed by place."""
    before: Scene = {"rows": []}
    for frame in frames:
        scene = _scene(frame)
        changed = {key: value for key, value in scene.items() if before.get(key) != value}
        changed["rows"] = {
            at: row for at, row in enumerate(scene["rows"]) if before["rows"][at : at + 1] != [row]
        }
        changed["count"] = len(frame.rows)
        changed["lines"] = _lines(frame.lines)
        yield changed
        before = scene


def _scene(frame: Frame) -> Scene:
    return {
        "title": frame.title,
        "round": frame.round,
        "stage": frame.stage,
        "active": frame.active,
        "next": frame.upcoming,
        "rows": [_row(row) for row in frame.rows],
        "counters": [f"{each.heading}: {each.text}" for each in frame.counters],
        "countdowns": [each.caption for each in frame.countdowns],
        "places": [_place(each) for each in (*frame.zones, *frame.auras)],
        "board": _board(frame.board) if frame.board else None,
        "tokens": [_token(each) for each in frame.tokens],
    }


def _lines(lines: Iterable[Line]) -> list[dict[str, str]]:
    return [{"text": line.text, "tone": line.tone} for line in lines]


def _row(row: Row) -> dict[str, object]:
    return {
        "tag": row.tag,
        "name": row.name,
        "side": row.side,
        "status": row.status,
        "gone": row.status in GONE,
        "turn": row.turn,
        "numbers": row.numbers,
        "share": row.share,
        "effects": [{"name": each.heading, "does": each.text} for each in row.effects],
    }


def _place(place: Place) -> dict[str, object]:
    return {"caption": place.caption, "aura": place.sign == AURA_SIGN, "cells": sorted(place.cells)}


def _board(board: Board) -> dict[str, object]:
    terrain = {kind: sorted(board.of(kind)) for kind in SIGNS if board.of(kind)}
    return {"width": board.width, "height": board.height, "hex": board.hex, "terrain": terrain}


def _token(token: MapToken) -> dict[str, object]:
    return {
        "tag": token.tag,
        "side": token.side,
        "down": token.status != "up",
        "gone": token.status in GONE,
        "cell": token.cell,
        "span": token.span,
        "marked": token.marked,
        "active": token.active,
    }
