"""Making and improving combatants: the quick array, the book's stat line, levels and weapons."""

from collections.abc import Mapping
from typing import Annotated, Any

from attrs import Factory, evolve

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted, fold, listed, pick
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.commands.roster import Enlisting, equip
from fracas.rules.core.events import PoolChanged, Reminded, Restatted
from fracas.rules.core.fields import Between, Name
from fracas.rules.core.language.declaring import BETWEEN_FIGHTS, Command, Fields, Syntax
from fracas.rules.core.language.declaring import Rest as Text
from fracas.rules.core.language.lookups import Context, Who, Whom
from fracas.rules.core.mechanics.roster import enlist
from fracas.rules.core.state import Pool
from fracas.rules.wizards import showing, stats
from fracas.rules.wizards.sheets import TOP_LEVEL, Attribute, Scene, Sheet, Weapon
from fracas.rules.wizards.statline import read_stat_line

_SKILLS = 3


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
        missing = _SKILLS - len(hero.sheet.skills)
        topic = "quick" if hero.sheet.level else "quick at level 0"
        if missing > 0:
            scene.emit(Reminded("quick", hero.id, topic, counted(missing, "more skill")))
        else:
            scene.emit(Reminded("quick", hero.id, f"{topic}, all skills"))


@frozen
class Trade(Command):
    """Trade an Advanced Action for two skills: trade Mira Fortune Lore,Riding. For the reverse,
    name two skills alone, and then `give` the Advanced Action.
    """

    verb = "trade"
    topic = BETWEEN_FIGHTS
    hero: Who
    given: Annotated[tuple[Name, ...], "One Advanced Action, or two skills"]
    skills: Annotated[tuple[Name, ...], Syntax.BARE, "The two skills that are gained"] = ()

    def decide(self, scene: Scene) -> None:
        sheet = scene[self.hero].sheet
        if len(self.given) == 1 and len(self.skills) == 2:
            self._gain_skills(scene, sheet)
        elif len(self.given) == 2 and not self.skills:
            self._give_up_skills(scene, sheet)
        else:
            raise Refused(
                "A trade is one Advanced Action for two skills, or the reverse: "
                "trade WHO ACTION SKILL,SKILL or trade WHO SKILL,SKILL"
            )

    def _gain_skills(self, scene: Scene, sheet: Sheet) -> None:
        names = [each.name for each in sheet.abilities]
        name = pick(self.given[0], names, f"Advanced Action of {scene[self.hero].name}'s")
        known = {fold(skill) for skill in (*sheet.skills, *sheet.mastered)}
        if len({fold(skill) for skill in self.skills} - known) < 2:
            raise Refused(f"Name two different skills that {scene[self.hero].name} does not have.")
        kept = tuple(each for each in sheet.abilities if each.name != name)
        traded = evolve(sheet, abilities=kept, skills=(*sheet.skills, *self.skills))
        change = f"trades {name} for {listed(self.skills, 'and')}"
        scene.emit(Restatted(self.hero, traded, (change,)))

    def _give_up_skills(self, scene: Scene, sheet: Sheet) -> None:
        kept = list(sheet.skills)
        given_up = []
        for typed in self.given:
            skill = pick(typed, kept, f"skill of {scene[self.hero].name}'s")
            kept.remove(skill)
            given_up.append(skill)
        change = f"trades away {listed(given_up, 'and')}"
        scene.emit(Restatted(self.hero, evolve(sheet, skills=tuple(kept)), (change,)))
        scene.emit(Reminded("trade", self.hero))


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
        if not scene[who].sheet.special:
            return
        applied = listed(showing.applied(scene.state, scene[who]), "and")
        scene.emit(Reminded("statline", who, detail=applied or "nothing"))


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
            scene.emit(Reminded("level", who, "level" if hero.sheet.level else "first level"))
