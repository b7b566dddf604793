"""What the GM has chosen for every fight: the theme, the keys, and the settings with which a new fight begins."""

from collections.abc import Mapping
from pathlib import Path

from attrs import Factory

from fracas.app.home import home
from fracas.content.documents import ContentError, read_document
from fracas.content.writing import write_document
from fracas.rules.core import fields
from fracas.rules.core.errors import Refused
from fracas.rules.core.fields import Word
from fracas.rules.core.frozen import frozen


@frozen(kw_only=True)
class Preferences:
    theme: Word = ""
    # By screen, then by action.
    keys: Mapping[Word, Mapping[Word, str]] = Factory(dict)
    # By system, then by setting.
    defaults: Mapping[Word, Mapping[Word, object]] = Factory(dict)
    # A line for each setting that was left out because it is wrong.
    problems: tuple[str, ...] = ()


def preferences_path() -> Path:
    return home() / "settings.toml"


def read_preferences() -> Preferences:
    path = preferences_path()
    try:
        return fields.read(Preferences, read_document(path)) if path.exists() else Preferences()
    except Refused as bad:
        raise ContentError(path, bad) from None


def change_preferences(**changes: object) -> Preferences:
    """A file that cannot be read is not written over."""
    changed = fields.revise(read_preferences(), changes)
    write_document(preferences_path(), fields.write(changed))
    return changed
