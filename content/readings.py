"""The GM's own reading of one feature of a stat block, which no import changes."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from attrs import evolve

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import advice, fold
from fracas.rules.core.fields import Name
from fracas.rules.core.state import StatBlock
from fracas.rules.core.state.features import StandingModifier, Trigger

KIND = "reading"


@frozen(kw_only=True)
class OwnReading:
    """The triggers and modifiers that stand for a feature, or else that it is only shown."""

    creature: Name
    feature: Name
    only_shown: Annotated[bool, "Its text is shown, and nothing of it is run"] = False
    rules: tuple[Trigger, ...] = ()
    modifiers: tuple[StandingModifier, ...] = ()

    @classmethod
    def read(cls, table: object) -> "OwnReading":
        """Return the reading in a file's table, or raise Refused."""
        reading: OwnReading = fields.read(cls, table)
        if reading.only_shown == bool(reading.rules or reading.modifiers):
            raise BadField("Give either `rules` and `modifiers`, or `only_shown = true`.")
        return reading

    def of_feature(self, features: Sequence[str]) -> "OwnReading":
        """Return it with its parts named exactly as one of those features is, or raise Refused."""
        name = exact_name(self.feature, features, f"feature of {self.creature}")
        return evolve(
            self,
            feature=name,
            rules=tuple(evolve(each, name=name) for each in self.rules),
            modifiers=tuple(evolve(each, name=name) for each in self.modifiers),
        )

    def table(self) -> dict[str, Any]:
        """Return it as it stands in a file, where its parts need no names."""
        unnamed = evolve(
            self,
            rules=tuple(evolve(each, name="") for each in self.rules),
            modifiers=tuple(evolve(each, name="") for each in self.modifiers),
        )
        table: dict[str, Any] = fields.write(unnamed)
        return table


def exact_name(word: str, known: Sequence[str], what: str) -> str:
    """Return the known name that a word spells, or refuse it with the nearest."""
    for name in known:
        if fold(name) == fold(word):
            return name
    raise BadField(f"There is no {what} called “{word}”.{advice(word, known)}")


def subject_of(table: object) -> tuple[str, str]:
    """Return the folded names of the creature and the feature that a table is about."""
    if not isinstance(table, dict):
        return "", ""
    names = {fields.key(key): fold(str(value)) for key, value in table.items()}
    return names.get("creature", ""), names.get("feature", "")


def with_own_readings(sheet: StatBlock, readings: Iterable[OwnReading]) -> Any:
    """Return the stat block with each reading in place of its feature's triggers and modifiers."""
    for reading in readings:
        name = fold(reading.feature)
        replaced = [each for each in sheet.rules if fold(each.name) == name]
        rules = [each for each in sheet.rules if fold(each.name) != name]
        modifiers = [each for each in sheet.modifiers if fold(each.name) != name]
        rules += map(_as_reminder, replaced) if reading.only_shown else reading.rules
        sheet = evolve(sheet, rules=tuple(rules), modifiers=(*modifiers, *reading.modifiers))
    return sheet


def _as_reminder(trigger: Trigger) -> Trigger:
    text = trigger.text or "; ".join(trigger.do)
    return evolve(trigger, do=(), text=text, optional=False, cost=())
