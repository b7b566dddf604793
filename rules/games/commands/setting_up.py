"""Bringing people in with their initiative, and starting."""

from collections.abc import Mapping
from typing import Annotated

from attrs import Factory

from fracas.rules.core import fields
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.commands import fighting, roster
from fracas.rules.core.commands.fighting import each_once, require_unstarted
from fracas.rules.core.events import Reminded
from fracas.rules.core.fields import Name
from fracas.rules.core.language import lookups
from fracas.rules.core.language.declaring import Command, Fields, Syntax
from fracas.rules.core.language.lookups import Context, Lookup, Whom
from fracas.rules.core.state import Id
from fracas.rules.games.order import OPENER, SURPRISED, GameInitiative, next_without_a_count
from fracas.rules.games.sheets import Count, Scene, State


class _NewName(Lookup):
    """A newcomer's name. Its words need no quotes, since a number after it is the initiative."""

    label = "NAME"
    spans_words = True

    def read(self, text: str, context: Context) -> str:
        return str(fields.reader(Name)(text))


_CalledCount = Annotated[Count | None, Syntax.BARE, "Its initiative, as the table calls it out"]


@frozen
class Start(fighting.Start):
    """Begin round 1. Where there is initiative, roll for everyone who has no count."""

    def decide(self, scene: Scene) -> None:
        require_unstarted(scene)
        order = scene.system.order
        game = scene.system.sheet.GAME
        is_by_count = isinstance(order, GameInitiative)
        if self.surprised and game.initiative.surprise == "disadvantage" and is_by_count:
            SURPRISED.set(scene, "", self.surprised)
        elif self.surprised:
            scene.emit(Reminded("surprise", detail=self.surprised))
        if self.first and is_by_count:
            scene.emit(Reminded("first"))
        elif self.first:
            OPENER.set(scene, "", self.first)
        if isinstance(order, GameInitiative):
            for who in scene.state.combatants:
                order.enter(scene, who)
        order.begin_round(scene)


def _with_count(typed: Mapping[str, str], count: int | None) -> dict[str, str]:
    return dict(typed) if count is None else {**typed, "init": str(count)}


@frozen
class Hero(roster.Enlisting):
    """Make a hero, with any initiative: Mira 14 hp=12."""

    verb = "hero"
    key = "H"
    repeats = True
    name: Annotated[str, _NewName()]
    init: _CalledCount = None
    typed: Fields = Factory(dict)

    def decide(self, scene: Scene) -> None:
        sheet = scene.system.sheet(name=self.name, hero=True)
        self.enlist(scene, sheet, 1, _with_count(self.typed, self.init))


@frozen
class Foe(roster.Enlisting):
    """Make foes, with any initiative: Rat x3 12 hp=4."""

    verb = "foe"
    key = "G"
    repeats = True
    name: Annotated[str, _NewName()]
    count: Annotated[lookups.Count, Syntax.BARE] = 1
    init: _CalledCount = None
    typed: Fields = Factory(dict)

    def decide(self, scene: Scene) -> None:
        sheet = scene.system.sheet(name=self.name)
        self.enlist(scene, sheet, self.count, _with_count(self.typed, self.init))


@frozen
class Init(Command):
    """Give the initiative that the table calls out."""

    verb = "init"
    key = "v"
    topic = "Turns"
    repeats = True
    targets: Whom
    count: Count

    @classmethod
    def next_targets(cls, state: State) -> list[Id]:
        return next_without_a_count(state)

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            roster.restat(scene, who, {"init": str(self.count)})
