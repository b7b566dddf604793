"""Summoning, and converting abilities that were written with damage dice."""

from typing import Annotated

from attrs import evolve

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.commands.roster import equip
from fracas.rules.core.fields import Between, Name, Positive, Word
from fracas.rules.core.language.declaring import Command, Syntax
from fracas.rules.core.language.lookups import By, ConditionName, Count, Whom
from fracas.rules.sovereigns import converting, phases, showing
from fracas.rules.sovereigns.commands.arguments import Takes
from fracas.rules.sovereigns.sheets import Scene, Summon, Tier


@frozen
class Summoning(Command):
    """Bring in Minors on the summoner's side, or a wall with a Minor's pool."""

    verb = "summon"
    in_triggers = True
    topic = "Roster"
    name: Name
    count: Annotated[Count, Syntax.BARE] = 1
    tier: Annotated[Tier | None, "The summoner's, unless given"] = None
    wall: Annotated[bool, "It takes no turn, and never breaks"] = False
    by: By = None

    def decide(self, scene: Scene) -> None:
        summon = Summon(name=self.name, count=self.count, tier=self.tier, wall=self.wall)
        phases.summon(scene, scene.actor(self.by).id, [summon])


@frozen
class Convert(Command):
    """Give a monster an ability from another game. Say what it is; its Tier and role give the
    numbers.
    """

    verb = "convert"
    topic = "Roster"
    monsters: Whom
    name: Name
    kind: converting.Kind
    shape: Annotated[converting.Shape, Syntax.BARE] = "single"
    count: Annotated[Count, Syntax.BARE] = 1
    rider: Annotated[tuple[ConditionName, ...], "The conditions that it gives"] = ()
    strong: Annotated[bool, "A rider that Fracas does not know is as strong as a stun"] = False
    takes: Takes = None
    save: Annotated[Word, "The stat that saves against it, or against an attack's rider"] = ""
    radius: Annotated[
        Annotated[int, Between(1, 99)] | None, "How far an aura or a burst reaches around its user"
    ] = None
    uses: Annotated[Positive | None, "How often it can be used in a fight"] = None
    recharge: Annotated[
        Annotated[int, Between(2, 6)] | None, "The least d6 on which it comes back"
    ] = None

    def decide(self, scene: Scene) -> None:
        shape: converting.Shape = "burst" if self.radius else self.shape
        for who in each_once(self.monsters):
            sheet = scene[who].sheet
            ability = converting.convert(
                sheet,
                name=self.name,
                kind=self.kind,
                shape=shape,
                riders=self.rider,
                strong=self.strong or self.takes is not None,
                count=self.count,
            )
            ability = evolve(
                ability,
                takes=self.takes,
                save=self.save,
                area=f"burst:{self.radius}" if self.radius else "",
                uses=self.uses,
                recharge=self.recharge,
            )
            equip(scene, who, ability, showing.gist(sheet, ability))
