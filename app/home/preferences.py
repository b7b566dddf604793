"""What the GM has chosen for every fight: the theme, the keys, and how a new fight starts."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from attrs import Factory, asdict

from fracas.app.home.folders import home
from fracas.content.files.changes import changed
from fracas.content.files.documents import ContentError, read_document
from fracas.content.files.writing import revise_document
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import advice, nearest
from fracas.rules.core.fields import Word
from fracas.rules.core.state import Settings
from fracas.rules.systems import SYSTEMS, is_system_id, system_ids, system_named


@frozen(kw_only=True)
class _Choices:
    """What `settings.toml` may hold."""

    theme: Word = ""
    # The id of the system, and the name of the party in it, with which new things start.
    game: Word = ""
    party: str = ""
    # The folder in which reports are written. With none, each goes beside its save.
    exports: str = ""
    # By screen, then by action.
    keys: Mapping[Word, Mapping[Word, str]] = Factory(dict)
    # By system, then by setting.
    defaults: Mapping[Word, Mapping[Word, object]] = Factory(dict)


@frozen(kw_only=True)
class Preferences(_Choices):
    """The sound settings of `settings.toml`, and what is wrong with the rest."""

    # A line for each key that is wrong, and so is left out. Each names the file.
    problems: tuple[str, ...] = ()


def preferences_path() -> Path:
    """Return the path of `settings.toml`."""
    return home() / "settings.toml"


def read_preferences(path: Path | None = None) -> Preferences:
    """Return every sound setting. Raises ContentError only if the file as a whole is unreadable."""
    path = path or preferences_path()
    choices, refusals = _read(path)
    problems = tuple(str(ContentError(path, refusal)) for refusal in refusals)
    return Preferences(**asdict(choices, recurse=False), problems=problems)


def change_preferences(**changes: object) -> Preferences:
    """Write those changes and return the settings. The rest of the file stays, mistakes too."""
    path = preferences_path()
    choices, _ = _read(path)
    before = fields.write(choices)
    after = fields.write(fields.revise(choices, changes))
    revise_document(path, lambda written: changed(written, before, after))
    return read_preferences(path)


def sides_that_roll(preferences: Preferences, system_id: str) -> tuple[str, ...]:
    """Return the sides that roll real dice in a new fight of that game."""
    usual = preferences.defaults.get(system_id, {})
    settings: Settings = fields.revise(system_named(system_id).settings(), _who_rolls(usual))
    return settings.table


def defaults_with_rollers(
    preferences: Preferences, sides: Iterable[str]
) -> dict[str, Mapping[str, object]]:
    """Return the `defaults` with those sides rolling real dice, in every game."""
    table = list(sides)
    defaults = preferences.defaults
    return {game: {**defaults.get(game, {}), "table": table} for game in system_ids()}


def _read(path: Path) -> tuple[_Choices, list[Refused]]:
    document = read_document(path) if os.path.lexists(path) else {}
    refusals: list[Refused] = []
    try:
        return fields.read(_Choices, _sound_part(document, (), refusals)), refusals
    except Refused as bad:
        raise ContentError(path, bad) from None


def _sound_part(
    table: dict[str, Any], place: tuple[str, ...], refusals: list[Refused]
) -> dict[str, Any]:
    """Return the table at that place without its bad keys, each of which joins `refusals`."""
    sound: dict[str, Any] = {}
    for key, value in table.items():
        is_group = isinstance(value, dict) and len(place) < 2
        try:
            if fields.key(key) in map(fields.key, sound):
                raise BadField("This is given twice.", (*place, key))
            _check((*place, key), {} if is_group else value)
        except Refused as bad:
            refusals.append(bad)
        else:
            sound[key] = _sound_part(value, (*place, key), refusals) if is_group else value
    return sound


def _who_rolls(settings: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in settings.items() if fields.key(name) == "table"}


def _check_defaults(system_id: str, settings: Mapping[str, object]) -> None:
    """Raise Refused at a mistake in a game's usual settings that shows without reading a game.

    Those of a game file are checked as its fights begin. They stay, unused, while it is missing.
    """
    is_misspelt = bool(nearest(system_id, SYSTEMS)) and not is_system_id(system_id)
    # Who rolls is written down for every game, and can be checked without importing any.
    if is_misspelt or (system_id in SYSTEMS and settings != _who_rolls(settings)):
        fields.revise(system_named(system_id).settings(), settings)
    else:
        fields.revise(Settings(), _who_rolls(settings))


def _check(place: tuple[str, ...], value: object) -> None:
    """Raise Refused unless a file could hold just that value, at that place."""
    for key in reversed(place):
        value = {key: value}
    try:
        choices = fields.read(_Choices, value)
        for system_id, settings in choices.defaults.items():
            _check_defaults(system_id, settings)
        # Looking the game up would import it, which a fight in another game need not wait for.
        if choices.game and not is_system_id(choices.game):
            raise BadField(
                f"There is no game called “{choices.game}”.{advice(choices.game, system_ids())}"
            )
    except BadField as bad:
        raise BadField(bad.problem, place) from None
