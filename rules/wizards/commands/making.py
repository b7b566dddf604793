"""Making and improving combatants: the quick array, the book's stat line, levels and weapons."""

from collections.abc import Mapping
from typing import Annotated, Any

from attrs import Factory, evolve

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted, listed
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.commands.roster import Enlisting, equip
from fracas.rules.core.events import PoolChanged, Reminded, Restatted
from fracas.rules.core.fields import Between, Name
from fracas.rules.core.language.declaring import BETWEEN_FIGHTS, Command, Fields
from fracas.rules.core.language.declaring import Rest as Text
from fracas.rules.core.language.lookups import Context, Whom
from fracas.rules.core.mechanics.roster import enlist
from fracas.rules.core.state import Pool
from fracas.rules.wizards import showing, stats
from fracas.rules.wizards.sheets import TOP_LEVEL, Attribute, Scene, Sheet, Weapon
from fracas.rules.wizards.statline import read_stat_line


@frozen
class Quick(Enlisting):
    """Make a hero from the quick array: quick Ada might wits gives +2 Might and +1 Wits. Add three
    skills=.
    """

    verb = "quick"
    topic = BETWEEN_FIGHTS
    name: Name
    signature: Attribute
    second: Attribute
    toughness: Annotated[int, Between(0, 4), "Hit Points above 12"] = 0
    typed: Fields = Factory(dict)

    def decide(self, scene: Scene) -> None:
        if self.signature == self.second:
            raise Refused("The +2 and the +1 go to different attributes.")
        level = {name: text for name, text in self.typed.items() if name == "level"}
        sheet = fields.revise(
            Sheet(name=self.name, hero=True), {self.signature: 2, self.second: 1, **level}
        )
        usual = stats.pools(sheet, scene.settings)["hp"].top
        self.enlist(scene, evolve(sheet, hp=usual + self.toughness), 1, self.typed)
        hero = list(scene.state.combatants.values() or scene.state.waves)[-1]
        skills = (
            counted(3 - len(hero.sheet.skills), "more skill")
            if len(hero.sheet.skills) < 3
            else "no more skills"
        )
        scene.emit(Reminded("quick", hero.id, detail=skills))


@frozen
class StatLine(Command):
    """Add a creature from the book's one-line form: Name: HP · Defense · Armor · Attack +N (damage)
    · Speed
    """

    verb = "statline"
    topic = "Roster"
    line: Text

    def decide(self, scene: Scene) -> None:
        (who,) = enlist(scene, read_stat_line(self.line))
        traits = showing.traits(scene.state, scene[who])
        read = listed((f"{each.heading}: {each.text}" for each in traits), "and")
        if read:
            scene.emit(Reminded("statline", who, detail=read))


@frozen
class Arm(Command):
    """Give a further weapon, made on the spot: arm Mira Dagger damage=3 keywords=quick,thrown"""

    verb = "arm"
    topic = "Roster"
    targets: Whom
    name: Name
    typed: Fields = Factory(dict)

    @classmethod
    def open_fields(cls, context: Context) -> Mapping[str, Any]:
        return fields.annotations(Weapon)

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            equip(scene, who, fields.revise(Weapon(name=self.name), self.typed))


@frozen
class Level(Command):
    """Gain a level: more Hit Points (house rule), and a reminder to pick the rest."""

    verb = "level"
    topic = BETWEEN_FIGHTS
    heroes: Whom

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.heroes):
            hero = scene[who]
            if not hero.sheet.hero or hero.sheet.level == TOP_LEVEL:
                raise Refused(f"{hero.name} has no level to gain: heroes go from 0 to {TOP_LEVEL}.")
            hp = hero.pools["hp"]
            gain = scene.settings.level_hp
            sheet = evolve(hero.sheet, level=hero.sheet.level + 1, hp=hp.top + gain)
            scene.emit(Restatted(who, sheet, (f"level is now {sheet.level}",)))
            scene.emit(
                PoolChanged(
                    who, "hp", Pool(hp.now + gain if hp.now else 0, hp.top + gain), "house rule"
                )
            )
            scene.emit(Reminded("level", who))
