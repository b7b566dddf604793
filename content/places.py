"""An encounter's zones, countdowns and objective, as the commands that set them."""

from collections.abc import Iterable, Iterator
from typing import Any

from fracas.content.files.documents import tables, with_plain_keys
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField
from fracas.rules.core.basics.words import advice, printable
from fracas.rules.core.language.declaring import Syntax, parameters
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.log.narration import shown
from fracas.rules.core.system import System

# A zone's further triggers and modifiers, each a table as in a stat block.
_FEATURE_LISTS = ("rules", "modifiers")
# These hold sentences, in which a comma parts nothing.
_SENTENCES = ("do", "text")


def zone_commands(system: System, entry: object) -> Iterator[str]:
    """Yield the commands that lay an entry of `zones`. Raises BadField."""
    table = _table(entry)
    name = _take_name(table)
    features = []
    for key in _FEATURE_LISTS:
        features += tables(table.pop(key, []))
    known = [*_keys_of(system, "zone"), *system.marker_fields, *_FEATURE_LISTS]
    yield f"zone {name} {_arguments(system, table, known)}"
    for feature in features:
        own = _table(feature)
        own.pop("name", None)  # All that a zone does goes by the zone's name.
        yield f"zone {name} also {_arguments(system, own, known)}"


def countdown_commands(system: System, entry: object) -> Iterator[str]:
    """Yield the command that sets an entry of `countdowns`. Raises BadField."""
    table = _table(entry)
    name = _take_name(table)
    arguments = _arguments(system, table, _keys_of(system, "countdown"))
    if "rounds" not in table:
        raise BadField("This lacks rounds.")
    yield f"countdown {name} {arguments}"


def objective_command(system: System, entry: object) -> str:
    """Return the command that sets an `objective`, given as text or as a table. Raises BadField."""
    if "objective" not in system.verbs:
        raise BadField(f"{system.name} has no objectives. Put this in the notes.")
    table = _table(entry) if isinstance(entry, dict) else {"text": entry}
    wording = table.pop("text", None) or table.get("kind")
    if not wording:
        raise BadField("This lacks a text.")
    text = quote(" ".join(fields.read(str, wording).split()), always=True)
    return f"objective {text} {_arguments(system, table, _keys_of(system, 'objective'))}"


def _table(entry: object) -> dict[str, Any]:
    if not isinstance(entry, dict):
        raise BadField("This takes a table of fields.")
    return dict(with_plain_keys(entry))


def _take_name(table: dict[str, Any]) -> str:
    """Take the name out of a table, and return it as a word of a command."""
    if "name" not in table:
        raise BadField("This lacks a name.")
    return quote(fields.read(str, table.pop("name")), always=True)


def _keys_of(system: System, verb: str) -> list[str]:
    taken = parameters(system.verbs[verb])
    return [each.name for each in taken if each.form is not Syntax.FIELDS and each.name != "also"]


def _arguments(system: System, table: dict[str, Any], known: Iterable[str]) -> str:
    words = []
    for key, value in table.items():
        is_a_change = system.can_modify(key) or key in ("weakness", "immunity")
        if key not in known and not is_a_change:
            raise BadField(f"There is no field called “{printable(key)}”.{advice(key, known)}")
        if value not in ("", []):
            words.append(f"{key}={_value(key, value)}")
    return " ".join(words)


def _value(key: str, value: object) -> str:
    """Return a field's value as it is typed."""
    items = value if isinstance(value, list) else [value]
    if any(isinstance(each, dict | list) for each in items):
        raise BadField("This takes text, or a list of texts.", (key,))
    texts = [shown(each).strip() for each in items]
    if key in _SENTENCES:
        joint = "; " if key == "do" else " "
        return quote(joint.join("\n".join(texts).splitlines()))
    if isinstance(value, str):
        texts = [part.strip() for part in value.split(",")]
    return ",".join(map(quote, texts))
