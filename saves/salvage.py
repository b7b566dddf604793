"""Reading what can be read of a save that was cut short or damaged. The file is never touched."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli
from attrs import asdict, evolve

from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted
from fracas.rules.core.history.steps import History, HistoryChange, Unplayable
from fracas.rules.core.state import State
from fracas.rules.core.system import System
from fracas.rules.systems import system_named
from fracas.saves.auditing import audit
from fracas.saves.errors import Damaged, NotAFight, SaveError
from fracas.saves.format import VERSION, Head, read_step
from fracas.saves.reading import Saved, apply_upgrades, beginning, read_head, system_of
from fracas.saves.upgrades import pending_upgrades, require_known

_STEP_START = re.compile(r"^\[steps\.(\d{1,7})\]", re.MULTILINE)
_SYSTEM = re.compile(r'^system = "([\w-]+)"', re.MULTILINE)
_GAME_START = re.compile(r"^\[game[].]", re.MULTILINE)
_VERSIONS = re.compile(r"^(format|rules) = (\d{1,7})$", re.MULTILINE)
# No save holds more, so a garbled length cannot make the list of lost steps endless.
_MOST_STEPS = 1_000_000
_UNREADABLE = (ValueError, RecursionError, KeyError, TypeError, Refused, Unplayable)


@frozen
class Salvaged:
    """What could be read of a fight, and lines that tell the GM what was lost."""

    saved: Saved
    account: tuple[str, ...]


def can_salvage(path: Path) -> bool:
    """Return whether any step of the file can be read."""
    try:
        salvage(path)
    except SaveError:
        return False
    return True


def salvage(path: Path) -> Salvaged:
    """Return every whole step whose ancestors are whole, with an account of what is lost."""
    head_text, step_texts = _texts(path)
    tables = _step_tables(step_texts)
    head = _whole_head(path)
    used_head = head or _guessed_head(path, head_text)
    system, about_the_game = _system(path, used_head, head_text)
    document = {**asdict(used_head), "steps": tables}
    try:
        apply_upgrades(document, pending_upgrades(used_head, system))
    except Refused as refusal:
        raise SaveError(path, f"{refusal}.") from None
    try:
        start = beginning(evolve(used_head, settings=document["settings"]), system)
    except Refused:
        head = None
        start = State(system.settings())
    history = History(start)
    renumbered = _add_sound_steps(system, history, tables)
    if not history.steps:
        raise SaveError(path, "None of its steps can be read.")
    if head and head.cursor in renumbered:
        cursor = renumbered[head.cursor]
        history.make(HistoryChange(cursor, renumbered.get(head.tip, cursor)))
    length = min(head.length, _MOST_STEPS) if head else max(step_texts)
    lost = sorted(set(range(1, length + 1)) - renumbered.keys())
    return Salvaged(Saved("", system, history), (*_account(history, lost, head), *about_the_game))


def _texts(path: Path) -> tuple[str, dict[int, str]]:
    """Return the text of a save's head, and that of each step by its number."""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            head_text, *pieces = _STEP_START.split(file.read(limits.FILE_BYTES))
    except OSError as error:
        raise SaveError(path, f"{error.strerror}.") from None
    numbers = map(int, pieces[::2])
    return head_text, dict(zip(numbers, pieces[1::2], strict=True))


def _step_tables(texts: dict[int, str]) -> dict[str, Any]:
    """Return those steps that are whole TOML, by their numbers as a save has them."""
    tables = {}
    for number, text in texts.items():
        # What follows a step's end may be the start of the next one, garbled.
        body, end, _ = text.partition(f"[steps.{number}.end]")
        with suppress(*_UNREADABLE):
            table = tomli.loads(f"[steps.{number}]{body}{end}")["steps"][str(number)]
            if "end" in table:
                tables[str(number)] = table
    return tables


def _whole_head(path: Path) -> Head | None:
    with suppress(Damaged, NotAFight):
        return read_head(path)
    return None


def _guessed_head(path: Path, text: str) -> Head:
    """Return a head with what a garbled one still says of the system and the versions."""
    named = _SYSTEM.search(text)
    if not named:
        raise SaveError(path, "It no longer says which rule system it is for.")
    versions = {key: int(number) for key, number in _VERSIONS.findall(text)}
    written = versions.get("format", VERSION)
    require_known(path, "format", written, VERSION)
    return Head(
        format=written,
        id="",
        system=named[1],
        rules=versions.get("rules", 1),
        cursor=0,
        tip=0,
        length=0,
        settings={},
        game=_game_in(text),
    )


def _game_in(head_text: str) -> dict[str, Any]:
    """Return the game at the end of a garbled head, or nothing if that is garbled too."""
    start = _GAME_START.search(head_text)
    if start:
        with suppress(*_UNREADABLE):
            return dict(tomli.loads(head_text[start.start() :])["game"])
    return {}


def _system(path: Path, head: Head, head_text: str) -> tuple[System, tuple[str, ...]]:
    """Return a save's system, and a line for the GM if the game's file has to stand in."""
    if head.game:
        with suppress(Damaged):
            return system_of(path, head), ()
    elif not _GAME_START.search(head_text):
        return system_of(path, head), ()
    try:
        system = system_named(head.system)
    except Refused as refusal:
        raise SaveError(path, f"Its copy of its game cannot be read. {refusal}") from None
    return system, (f"Its copy of {system.name} cannot be read, so the game's file stands in.",)


def _add_sound_steps(system: System, history: History, tables: dict[str, Any]) -> dict[int, int]:
    """Add each step that can be read and played, and return the new numbers by the old ones.

    A step whose parent is lost is lost too, since its numbers would not add up.
    """
    renumbered = {0: 0}
    for number in sorted(map(int, tables)):
        with suppress(*_UNREADABLE):
            old = read_step(number, tables[str(number)], system.sheet)
            instead_of = None if old.instead_of is None else renumbered.get(old.instead_of)
            step = old.placed(history.next_number, renumbered[old.parent], instead_of)
            audit(system, history, [step])
            history.make(HistoryChange.adding(step))
            renumbered[number] = step.number
    return renumbered


def _account(history: History, lost: list[int], head: Head | None) -> tuple[str, ...]:
    state = history.state
    account = [f"{counted(len(history.steps), 'step')} can be read, as far as round {state.round}."]
    if len(lost) == 1:
        account.append(f"Step {lost[0]} cannot be read.")
    elif lost:
        account.append(
            f"{len(lost)} steps, from {lost[0]} to {lost[-1]}, cannot be read, "
            "or follow from one that cannot."
        )
    if head is None:
        account.append(
            "The head of the file cannot be read, so the settings begin at their defaults."
        )
    return tuple(account)
