"""Bringing people in with their initiative, and starting."""

from collections.abc import Mapping
from typing import Annotated

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.commands import fighting, roster
from fracas.rules.core.commands.fighting import each_once, require_unstarted
from fracas.rules.core.events import Reminded
from fracas.rules.core.language.declaring import Command, Syntax
from fracas.rules.core.language.lookups import Whom
from fracas.rules.games.order import OPENER, SURPRISED, GameInitiative
from fracas.rules.games.sheets import Count, Scene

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
class Hero(roster.Hero):
    """Make a hero on the spot: hero Mira 14 hp=12 ac=15. The bare number is the initiative."""

    key = "H"
    repeats = True
    init: _CalledCount = None

    def decide(self, scene: Scene) -> None:
        sheet = scene.system.sheet(name=self.name, hero=True)
        self.enlist(scene, sheet, 1, _with_count(self.typed, self.init))


@frozen
class Foe(roster.Foe):
    """Make a foe on the spot: foe Wolf x3 12 hp=11. The bare number is the initiative."""

    key = "G"
    repeats = True
    init: _CalledCount = None

    def decide(self, scene: Scene) -> None:
        sheet = scene.system.sheet(name=self.name)
        self.enlist(scene, sheet, self.count, _with_count(self.typed, self.init))


@frozen
class Init(Command):
    """Give the initiative that the table calls out. Its key asks for one after another."""

    verb = "init"
    key = "N"
    topic = "Turns"
    repeats = True
    targets: Whom
    count: Count

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            roster.restat(scene, who, {"init": str(self.count)})
