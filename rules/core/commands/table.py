"""Notes, the title and the settings: what concerns the table, not the combatants."""

from typing import Annotated

from attrs import frozen

from fracas.rules.core import fields
from fracas.rules.core.events import Bookmarked, Noted, SettingChanged, Titled
from fracas.rules.core.language.lookups import Suggested
from fracas.rules.core.language.verbs import Command, Rest
from fracas.rules.core.scene import Scene


@frozen
class Note(Command):
    """Write a note in the log. Players never see it."""

    verb = "note"
    key = "N"
    topic = "The table"
    text: Rest

    def decide(self, scene: Scene) -> None:
        scene.emit(Noted(_unquoted(self.text)))


@frozen
class Announce(Command):
    """Write a line in the log that the players see too."""

    verb = "announce"
    topic = "The table"
    text: Rest

    def decide(self, scene: Scene) -> None:
        scene.emit(Noted(_unquoted(self.text), public=True))


@frozen
class Bookmark(Command):
    """Mark this moment, to find it again in the replay."""

    verb = "bookmark"
    key = "b"
    topic = "The table"
    text: Rest = ""

    def decide(self, scene: Scene) -> None:
        scene.emit(Bookmarked(_unquoted(self.text)))


@frozen
class Title(Command):
    """Name the fight."""

    verb = "title"
    topic = "The table"
    text: Rest

    def decide(self, scene: Scene) -> None:
        scene.emit(Titled(fields.reader(fields.Name)(_unquoted(self.text))))


def _unquoted(text: str) -> str:
    return text[1:-1] if text.count('"') == 2 and text[0] == text[-1] == '"' else text


@frozen
class Setting(Command):
    """Change who rolls, or a house rule, for this fight."""

    verb = "setting"
    topic = "The table"
    name: Annotated[str, Suggested("NAME", lambda context: fields.annotations(context.system.settings))]
    value: str

    def decide(self, scene: Scene) -> None:
        name = fields.key(self.name)
        revised = fields.revise(scene.settings, {name: self.value})
        scene.emit(SettingChanged(name, fields.write(getattr(revised, name))))
