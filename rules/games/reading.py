"""From the data of a game file to its system."""

from collections.abc import Mapping
from typing import Any

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField
from fracas.rules.core.basics.words import fold
from fracas.rules.games.checking import check_conditions, check_names
from fracas.rules.games.schema import Game
from fracas.rules.games.system import GameSystem, game_system

# These add to what the other game has. Any other list takes the place of the other game's.
_FURTHER = ("stats", "pools")


def read_game(system_id: str, table: Mapping[str, Any], like: Mapping[str, Any]) -> GameSystem:
    """Return the system of a file's data, or raise BadField.

    `like` is the definition of the game from which it takes whatever it leaves out.
    """
    whole = {name: value for name, value in like.items() if name != "name"}
    for name, value in table.items():
        if name in _FURTHER:
            whole[name] = list(dict.fromkeys([*like.get(name, ()), *_names(name, value)]))
        elif name == "conditions" and isinstance(value, dict):
            whole[name] = _conditions(like.get(name, {}), value)
        else:
            whole[name] = _merged(like.get(name), value)
    game = fields.read(Game, whole)
    check_names(game)
    system = game_system(system_id, fields.write(game))
    check_conditions(system)
    return system


def _names(key: str, value: object) -> tuple[str, ...]:
    game = fields.read(Game, {"name": key, key: value})
    return tuple(getattr(game, key))


def _merged(old: object, new: object) -> object:
    """Return a table with another's keys in place of its own. Any other value is simply the new."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    given = {fields.key(name) for name in new}
    return {name: value for name, value in old.items() if name not in given} | new


def _conditions(old: Mapping[str, object], new: Mapping[str, object]) -> dict[str, object]:
    """Return the other game's conditions with this one's. One that is set to false is dropped."""
    conditions = dict(old)
    for written, value in new.items():
        name = fold(written)
        if [fold(each) for each in new].count(name) > 1:
            raise BadField("This is given twice.", ("conditions", name))
        if value is False:
            conditions.pop(name, None)
        else:
            conditions[name] = _merged(old.get(name), value)
    return conditions
