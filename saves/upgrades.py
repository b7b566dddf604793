"""Bringing an older save up to today's format and rules. Its file changes only once played."""

from collections.abc import Mapping
from pathlib import Path

from fracas.rules.core.system import System, Upgrade
from fracas.saves.errors import SaveError
from fracas.saves.format import VERSION, Head

# For each older format whose saves need a change. Format 2 only added names to format 1.
FORMAT_UPGRADES: Mapping[int, Upgrade] = {}


def require_known(path: Path, what: str, written: int, known: int) -> None:
    """Refuse a save that a later Fracas wrote."""
    if written > known:
        versions = f"{what} {written}; this one reads {known}"
        raise SaveError(path, f"A newer Fracas wrote this ({versions}). Upgrade Fracas.")


def pending_upgrades(head: Head, system: System) -> list[Upgrade]:
    """Return the upgrades that a save with this head needs, in the order in which they apply."""
    return [
        *_between(head.format, VERSION, FORMAT_UPGRADES),
        *_between(head.rules, system.version, system.upgrades),
    ]


def _between(written: int, known: int, upgrades: Mapping[int, Upgrade]) -> list[Upgrade]:
    return [upgrades[version] for version in sorted(upgrades) if written <= version < known]
