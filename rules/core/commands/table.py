"""Notes, the title and the settings: what concerns the table, not the combatants."""

from typing import Annotated

from fracas.rules.core import fields
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.dice import Formula
from fracas.rules.core.events import Bookmarked, Noted, SettingChanged, Titled
from fracas.rules.core.language.amounts import roll_formula
from fracas.rules.core.language.declaring import Command, Rest
from fracas.rules.core.language.lookups import Suggested


@frozen
class Note(Command):
    """Write a note in the log. Players never see it."""

    verb = "note"
    keeps_offers = True
    in_triggers = True
    key = "N"
    topic = "The table"
    text: Rest

    def decide(self, scene: Scene) -> None:
        scene.emit(Noted(_unquoted(self.text)))


@frozen
class Announce(Command):
    """Write a line in the log that the players see too."""

    verb = "announce"
    keeps_offers = True
    in_triggers = True
    topic = "The table"
    text: Rest

    def decide(self, scene: Scene) -> None:
        scene.emit(Noted(_unquoted(self.text), public=True))


@frozen
class Bookmark(Command):
    """Mark this moment, to find it again in the replay."""

    verb = "bookmark"
    keeps_offers = True
    key = "b"
    topic = "The table"
    text: Rest = ""

    def decide(self, scene: Scene) -> None:
        scene.emit(Bookmarked(_unquoted(self.text)))


@frozen
class Roll(Command):
    """Roll any dice, such as 2d6+3. Players do not see it."""

    verb = "roll"
    keeps_offers = True
    in_triggers = True
    key = "O"
    topic = "The table"
    formula: Rest

    def decide(self, scene: Scene) -> None:
        roll_formula(scene, Formula.named(self.formula), "roll")


@frozen
class Title(Command):
    """Name the fight."""

    verb = "title"
    keeps_offers = True
    topic = "The table"
    text: Rest

    def decide(self, scene: Scene) -> None:
        scene.emit(Titled(fields.reader(fields.Name)(_unquoted(self.text))))


def _unquoted(text: str) -> str:
    """Return the text without the one pair of double quotes around it, if it has that."""
    if text.count('"') == 2 and text.startswith('"') and text.endswith('"'):
        return text[1:-1]
    return text


@frozen
class Setting(Command):
    """Change who rolls, or a house rule, for this fight."""

    verb = "setting"
    keeps_offers = True
    topic = "The table"
    name: Annotated[
        str, Suggested("NAME", lambda context: fields.annotations(context.system.settings))
    ]
    value: str

    def decide(self, scene: Scene) -> None:
        name = fields.key(self.name)
        revised = fields.revise(scene.settings, {name: self.value})
        scene.emit(SettingChanged(name, fields.write(getattr(revised, name))))
