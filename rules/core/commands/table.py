"""Notes, the title and the settings: what concerns the table, not the combatants."""

import re
from typing import Annotated

from fracas.rules.core import fields, questions
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.dice import Dice, Modifier, total
from fracas.rules.core.events import Bookmarked, Noted, Rolled, SettingChanged, Titled
from fracas.rules.core.fields import Between
from fracas.rules.core.language.declaring import Command, Rest
from fracas.rules.core.language.lookups import Suggested

_TERM = re.compile(r"([+-]?)(?=[\dd])(\d*)(?:d(\d+))?")
_FORMULA = re.compile(r"[+-]?(\d*d\d+|\d+)([+-](\d*d\d+|\d+)){0,19}")
# A die is also written with these, or typed with the first on a Cyrillic layout.
_DICE_LETTERS = str.maketrans("вдк−", "ddd-")
_Count = Annotated[int, Between(1, limits.DICE)]
_Sides = Annotated[int, Between(1, limits.SIDES)]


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
class Roll(Command):
    """Roll any dice, such as 2d6+3. Players do not see it."""

    verb = "roll"
    key = "O"
    topic = "The table"
    formula: Rest

    def decide(self, scene: Scene) -> None:
        formula = "".join(self.formula.casefold().split()).translate(_DICE_LETTERS)
        if not _FORMULA.fullmatch(formula):
            raise Refused(f"“{self.formula}” is not a roll. Try 2d6+3, d20 or 3d8-1d4.")
        rolled = []
        terms = []
        for sign, number, sides in _TERM.findall(formula):
            if sides:
                count = fields.reader(_Count)(number or 1)
                dice = Dice(count, fields.reader(_Sides)(sides))
                rolled.append(dice)
                label = f"on {dice}"
                value = scene.throw(questions.Roll("roll", dice, cause=formula)).natural or 0
            else:
                label = "added"
                value = fields.reader(fields.Amount)(number or 1)
            terms.append(Modifier(label, -value if sign == "-" else value))
        if not rolled:
            raise Refused("There are no dice in that. Try 2d6+3.")
        first_dice = str(rolled[0])
        scene.emit(
            Rolled("roll", first_dice, cause=formula, modifiers=tuple(terms), total=total(terms))
        )


@frozen
class Title(Command):
    """Name the fight."""

    verb = "title"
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
    topic = "The table"
    name: Annotated[
        str, Suggested("NAME", lambda context: fields.annotations(context.system.settings))
    ]
    value: str

    def decide(self, scene: Scene) -> None:
        name = fields.key(self.name)
        revised = fields.revise(scene.settings, {name: self.value})
        scene.emit(SettingChanged(name, fields.write(getattr(revised, name))))
