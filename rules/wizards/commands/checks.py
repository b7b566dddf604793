"""Rolls that are aimed at no one: Endure, Skill, and noticing an ambush as the fight starts."""

from collections.abc import Iterable
from typing import Annotated, Literal

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold, nearest
from fracas.rules.core.commands import fighting
from fracas.rules.core.commands.fighting import each_once, require_unstarted
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Shrugged
from fracas.rules.core.language.declaring import Bonus, Command, Syntax
from fracas.rules.core.language.lookups import By, Context, Suggested, Who, Whom
from fracas.rules.core.state import Effect
from fracas.rules.wizards import activations, conditions, ladder, stats
from fracas.rules.wizards.sheets import Attribute, Fighter, Scene, Sheet

Difficulty = Literal["favorable", "ordinary", "hard", "daunting"]
_DIFFICULTY = {"favorable": 2, "ordinary": 0, "hard": -2, "daunting": -4}


def known_skills(context: Context) -> Iterable[str]:
    """Return every skill that anyone in the fight has."""
    names: list[str] = []
    for fighter in context.state.combatants.values():
        names += fighter.sheet.mastered + fighter.sheet.skills
    return dict.fromkeys(names)


SkillName = Annotated[str, Suggested("SKILL", known_skills)]


def training(sheet: Sheet, skill: str) -> Modifier:
    """Return +2 for a mastered skill, +1 for a known one, or 0. (Book: Tasks and Skills.)"""
    for names, bonus in ((sheet.mastered, 2), (sheet.skills, 1)):
        for name in names:
            if fold(name) == fold(skill):
                return Modifier(name, bonus)
    return Modifier(skill, 0)


def skill_terms(
    scene: Scene, fighter: Fighter, attribute: Attribute, skill: str, difficulty: str, bonus: int
) -> list[Modifier]:
    """Return a skill check's terms. (Book: Tasks and Skills.)"""
    if skill and not training(fighter.sheet, skill).value:
        near = nearest(skill, (*fighter.sheet.mastered, *fighter.sheet.skills), 0.75)
        if near:
            scene.forbid(f"{fighter.name} has no skill called “{skill}”. Did you mean {near}?")
    return [
        stats.best(fighter.sheet, [attribute]),
        training(fighter.sheet, skill),
        Modifier(difficulty.capitalize(), _DIFFICULTY[difficulty]),
        *conditions.roll_modifiers(scene.state, fighter),
        Modifier("GM", bonus),
    ]


@frozen
class Start(fighting.Start):
    """Begin round 1. The fastest side opens, unless one is surprised."""

    def decide(self, scene: Scene) -> None:
        require_unstarted(scene)
        activations.open_fight(scene, first=self.first, surprised=self.surprised)


@frozen
class Notice(Command):
    """Begin round 1 with an ambush, and a Wits check to notice it. Of several lookouts, the best
    counts.
    """

    verb = "notice"
    topic = "Turns"
    rolls = True
    lookouts: Whom
    difficulty: Annotated[Difficulty, Syntax.BARE] = "ordinary"
    skill: SkillName = ""
    bonus: Bonus = 0

    def decide(self, scene: Scene) -> None:
        require_unstarted(scene)
        side = scene[self.lookouts[0]].side
        if any(scene[who].side != side for who in self.lookouts):
            raise Refused("The lookouts must all be on the side that is ambushed.")
        results = []
        for who in each_once(self.lookouts):
            terms = skill_terms(scene, scene[who], "wits", self.skill, self.difficulty, self.bonus)
            results.append(ladder.check(scene, ladder.build_roll("notice", who, terms)).result)
        best = max(results, key=ladder.BANDS.index)
        standing = {"miss": "surprised", "partial": scene.settings.notice_partial}.get(
            best, "ready"
        )
        first = None if standing == "ready" else activations.ambushers(scene.state, side)
        activations.open_fight(
            scene, first=first, surprised=side if standing == "surprised" else None
        )


@frozen
class Skill(Command):
    """Attempt something: an attribute, +1 for a fitting skill or +2 for a mastered one."""

    verb = "skill"
    in_triggers = True
    key = "k"
    rolls = True
    attribute: Attribute
    difficulty: Annotated[Difficulty, Syntax.BARE] = "ordinary"
    skill: Annotated[SkillName, Syntax.BARE] = ""
    helped: Annotated[bool, "An ally assists, +1"] = False
    bonus: Bonus = 0
    by: By = None

    def decide(self, scene: Scene) -> None:
        fighter = scene.actor(self.by)
        scene.system.budget.spend(scene, fighter.id, 1)
        terms = skill_terms(scene, fighter, self.attribute, self.skill, self.difficulty, self.bonus)
        if self.helped:
            terms.append(Modifier("Help", 1))
        ladder.check(
            scene,
            ladder.build_roll("skill", fighter.id, terms, cause=self.skill),
        )


@frozen
class Endure(Command):
    """Throw off Frightened or Entangled, for an action. With an attribute named, it is a
    free save.
    """

    verb = "endure"
    in_triggers = True
    key = "E"
    rolls = True
    attribute: Annotated[Attribute | None, Syntax.BARE] = None
    condition: Annotated[Literal["frightened", "entangled"] | None, Syntax.BARE] = None
    who: Annotated[Whom, Syntax.BARE] = ()
    bonus: Bonus = 0

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.who) or [scene.actor(None).id]:
            if self.attribute and not self.condition:
                save = ladder.endure(scene, who, [self.attribute], bonus=self.bonus)
                ladder.withstands(scene, save)
            else:
                self._throw_off(scene, scene[who])

    def _throw_off(self, scene: Scene, fighter: Fighter) -> None:
        usual: dict[str, list[Attribute]] = {
            "frightened": ["presence"],
            "entangled": ["might", "agility"],
        }
        name = next(
            (each for each in usual if fighter.has(each) and self.condition in (None, each)), None
        )
        if name is None:
            raise Refused(
                f"{fighter.name} has nothing of the kind to throw off. For a save: endure might"
            )
        scene.system.budget.spend(scene, fighter.id, 1)
        attributes = [self.attribute] if self.attribute else usual[name]
        save = ladder.endure(scene, fighter.id, attributes, name, self.bonus)
        effect = fighter.effect(name)
        if ladder.withstands(scene, save, effect.source if effect else None, [name]):
            effects.lift(scene, fighter.id, name, "endured")


@frozen
class Fright(Command):
    """Something frightening appears: whoever is Shaken must Endure it with Presence, or be
    Frightened.
    """

    verb = "fright"
    in_triggers = True
    topic = "Harm and conditions"
    rolls = True
    who: Annotated[Whom, Syntax.BARE] = ()
    source: Annotated[Who | None, "What frightens them"] = None
    bonus: Bonus = 0

    def decide(self, scene: Scene) -> None:
        confronted = each_once(self.who) or list(scene.state.combatants)
        shaken = [scene[who] for who in confronted if scene[who].up and scene[who].has("shaken")]
        if not shaken:
            raise Refused(
                "Only the Shaken must test against a fright. `cond WHO frightened` needs no test."
            )
        for fighter in shaken:
            if conditions.is_immune(fighter, "frightened"):
                scene.emit(Shrugged(fighter.id, "frightened", "immune"))
                continue
            save = ladder.endure(scene, fighter.id, ["presence"], "fright", self.bonus)
            if not ladder.withstands(scene, save, self.source, ["frightened"]):
                scene.system.condition_rules.inflict(
                    scene, fighter.id, Effect("frightened", source=self.source)
                )
