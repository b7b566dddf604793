"""Writing an encounter down, as the short file that a person would have written."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import tomli_w
from attrs import asdict

from fracas.content.documents import ContentError, tables
from fracas.content.encounters import Encounter, Plan
from fracas.content.writing import write_text
from fracas.rules.core import fields


def foe_tables(plan: Plan) -> list[dict[str, Any]]:
    """The plan's foes, each as a table with plain keys, however it was written."""
    return [
        {fields.key(key): value for key, value in foe.items()} if isinstance(foe, dict) else {"name": foe}
        for foe in tables(plan.foes or [])
    ]


def plan_text(system: str, plan: Plan) -> str:
    drawing = plan.map.strip()
    document = {"system": system, **asdict(plan), "foes": foe_tables(plan), "map": drawing and f"{drawing}\n"}
    return tomli_w.dumps({key: value for key, value in document.items() if value}, multiline_strings=True, indent=2)


def save(plan: Plan, original: Encounter, spare: Iterable[Path]) -> Encounter:
    """Writes over the original if it is the GM's own, or else to the first spare path that is free."""
    text, path = plan_text(original.system, plan), original.path
    try:
        if _may_replace(original):
            write_text(path.resolve(), text)
        else:
            for path in spare:
                if _create(path, text):
                    break
    except OSError as error:
        raise ContentError(path, f"It cannot be saved: {error.strerror}.") from None
    return Encounter.at(path) or original


def _may_replace(original: Encounter) -> bool:
    """Not a sample, nor a file that is read-only or has changed since it was read."""
    if original.is_sample or not os.access(original.path, os.W_OK):
        return False
    try:
        return Encounter.at(original.path) == original
    except ContentError:
        return False


def _create(path: Path, text: str) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        path.touch(exist_ok=False)  # Of two programs that want one name, only one gets it.
    except FileExistsError:
        return False
    try:
        write_text(path, text)
    except ContentError:
        path.unlink()
        raise
    return True
