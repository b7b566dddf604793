"""Between fights: checks, contests, delving and travel."""

from collections.abc import Iterable
from itertools import cycle
from typing import Annotated, Any, Literal

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold, listed
from fracas.rules.core.commands.fighting import each_once
from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Counted, Reminded, Rolled
from fracas.rules.core.fields import Between, Shift, Small
from fracas.rules.core.language.declaring import BETWEEN_FIGHTS, Bonus, Command, Syntax
from fracas.rules.core.language.declaring import Rest as Text
from fracas.rules.core.language.lookups import Suggested, Who, Whom
from fracas.rules.core.state import Id
from fracas.rules.wizards import counters, ladder
from fracas.rules.wizards.commands.checks import (
    Difficulty,
    SkillName,
    known_skills,
    skill_terms,
    training,
)
from fracas.rules.wizards.sheets import Attribute, Scene

_CONTESTANTS = WordsMark("contestants", "fight")
_WINS = CountMark("contest_wins", "fight")
_WAYFINDING = ("Wayfaring", "Seafaring", "Riding")

Mode = Literal["foot", "laden", "mounted", "cart", "pack", "river", "sail", "air", "magic"]
# What a day covers. (Book: travel.)
_PACE = {
    "foot": "on foot: the base rate",
    "laden": "laden: the base rate",
    "mounted": "mounted: twice the base rate",
    "cart": "by cart: twice the base rate",
    "pack": "by pack train: twice the base rate",
    "river": "by river: three times the base rate",
    "sail": "under sail: three times the base rate",
    "air": "by air: four times the base rate, or more",
    "magic": "by great magic: four times the base rate, or more",
}
# The book treats it like rough country, which we read as Hard.
_FORCED_PACE = Modifier("forced pace", -2)


@frozen(kw_only=True, slots=False)
class _CheckOptions:
    """The options of a skill check. (Book: Tasks and Skills.)"""

    difficulty: Annotated[Difficulty, Syntax.BARE] = "ordinary"
    skill: Annotated[SkillName, Syntax.BARE, "+1 if they have it, +2 if they have mastered it"] = ""
    helper: Annotated[Who | None, "An ally who Helps, +1, and shares the risk"] = None
    helped: Annotated[bool, "Someone who is not named Helps, +1"] = False
    bonus: Bonus = 0

    def attempt(
        self,
        scene: Scene,
        purpose: str,
        who: Id,
        attribute: Attribute,
        skill: str,
        label: str = "",
        further: Iterable[Modifier] = (),
    ) -> Rolled:
        """Roll the check, with any Help, and return the roll."""
        if self.helper == who:
            raise Refused(f"{scene[who].name} cannot Help themselves.")
        scene.system.budget.require_able(scene, scene[who])
        if self.helper:
            scene.system.budget.require_able(scene, scene[self.helper])
        terms = skill_terms(scene, scene[who], attribute, skill, self.difficulty, self.bonus)
        terms += further
        if self.helper:
            terms.append(Modifier(f"Help from {scene[self.helper].name}", 1))
        elif self.helped:
            terms.append(Modifier("Help", 1))
        rolled = ladder.check(
            scene, ladder.build_roll(purpose, who, terms, cause=label or skill)
        ).rolled
        if self.helper and rolled.result == "miss":
            scene.emit(Reminded("help", self.helper))
        return rolled


@frozen
class Check(_CheckOptions, Command):
    """A skill check by anyone, at no action cost: check Mira agility hard Thievery helper=Wren
    for=lock
    """

    verb = "check"
    topic = BETWEEN_FIGHTS
    rolls = True
    who: Whom
    attribute: Attribute
    for_: Annotated[str, "What it is for, for the log"] = ""

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.who):
            self.attempt(scene, "skill", who, self.attribute, self.skill, self.for_)


def _standing(rolled: Rolled) -> tuple[int, int, int]:
    """Return a contestant's rank: band, total, raw dice. (Book: Tasks and Skills, contests.)"""
    edge = 0
    if ladder.is_masterstroke(rolled.natural):
        edge = 1
    elif ladder.is_fumble(rolled.natural):
        edge = -1
    return ladder.BANDS.index(rolled.result), rolled.total or 0, edge


@frozen
class Contest(Command):
    """Two or many strive: contest Mira,Brand agility,might Stealth,none. With to=N, repeat it until
    N wins.
    """

    verb = "contest"
    topic = BETWEEN_FIGHTS
    rolls = True
    who: Whom
    attributes: tuple[Attribute, ...]
    skills: Annotated[tuple[SkillName, ...], Syntax.BARE, "One for all, or one each"] = ()
    bonus: Annotated[tuple[Shift, ...], "One each, for a difficulty or Help: bonus=-2,1"] = ()
    to: Annotated[int, Between(1, 20), "The wins that it takes"] = 1

    def decide(self, scene: Scene) -> None:
        rivals = each_once(self.who)
        lists: tuple[tuple[Any, ...], ...] = (
            self.attributes,
            self.skills or ("",),
            self.bonus or (0,),
        )
        if len(rivals) < 2 or any(len(each) not in (1, len(rivals)) for each in lists):
            raise Refused(
                "A contest takes two or more, joined by commas, and one value for all or one "
                "for each."
            )
        standings = {}
        for who, attribute, skill, bonus in zip(rivals, *map(cycle, lists), strict=False):
            scene.system.budget.require_able(scene, scene[who])
            terms = skill_terms(scene, scene[who], attribute, skill, "ordinary", bonus)
            standings[who] = _standing(
                ladder.check(scene, ladder.build_roll("contest", who, terms)).rolled
            )
        best = [who for who in rivals if standings[who] == max(standings.values())]
        if len(best) > 1:
            scene.emit(
                Reminded("deadlock", detail=listed((scene[who].name for who in best), "and"))
            )
        else:
            self._score(scene, rivals, best[0])

    def _score(self, scene: Scene, rivals: list[Id], winner: Id) -> None:
        if self.to == 1:
            scene.emit(Reminded("contest", winner, "contest won"))
            return
        if set(rivals) != set(_CONTESTANTS.of(scene.state)):
            _CONTESTANTS.set(scene, "", *rivals)
            for who in rivals:
                _WINS.set(scene, who, 0)
        _WINS.add(scene, winner)
        score = ", ".join(f"{scene[who].name} {_WINS.of(scene.state, who)}" for who in rivals)
        is_over = _WINS.of(scene.state, winner) >= self.to
        scene.emit(Reminded("contest", winner, "series won" if is_over else "bout won", score))
        if is_over:
            _CONTESTANTS.set(scene, "")


@frozen
class Explore(Command):
    """An exploration turn of about ten minutes passes, or so many, and a torch burns down."""

    verb = "explore"
    topic = BETWEEN_FIGHTS
    doing: Text = ""

    def decide(self, scene: Scene) -> None:
        count, _, rest = self.doing.partition(" ")
        turns = 1
        doing = self.doing
        if count.isdecimal():
            turns = fields.reader(Small)(count)
            doing = rest
        counters.add(scene, counters.TURNS, turns, doing)
        if counters.TORCH.of(scene.state):
            counters.add(scene, counters.TORCH, -turns)


@frozen
class Torch(Command):
    """Light a torch, which lasts so many exploration turns (house rule)."""

    verb = "torch"
    topic = BETWEEN_FIGHTS
    turns: Annotated[Small | None, Syntax.BARE] = None

    def decide(self, scene: Scene) -> None:
        if self.turns is None:
            scene.emit(Counted(counters.TORCH.name, scene.settings.torch, "house rule"))
        else:
            scene.emit(Counted(counters.TORCH.name, self.turns))


class _NavigatorsSkill(Suggested):
    """A skill, which is any word but a mode of travel."""

    def fits(self, text: str) -> bool:
        return super().fits(text) and fold(text) not in _PACE


@frozen
class Travel(_CheckOptions, Command):
    """A day's travel: the navigator rolls Wits, with Wayfaring, Seafaring or Riding. The mode sets
    the pace: travel Wren mounted forced
    """

    verb = "travel"
    topic = BETWEEN_FIGHTS
    rolls = True
    navigator: Who
    skill: Annotated[str, _NavigatorsSkill("SKILL", known_skills), Syntax.BARE] = ""
    mode: Annotated[Mode, Syntax.BARE, "The slowest traveler's, which sets the pace"] = "foot"
    forced: Annotated[bool, "A forced pace wins extra ground, for −2 to the roll"] = False

    def decide(self, scene: Scene) -> None:
        sheet = scene[self.navigator].sheet
        skill = self.skill or max(_WAYFINDING, key=lambda name: training(sheet, name).value)
        if not training(sheet, skill).value:
            skill = ""
        pace = _PACE[self.mode]
        further = []
        if self.forced:
            pace += ", and extra ground at a forced pace"
            further.append(_FORCED_PACE)
        counters.add(scene, counters.DAYS, 1, pace)
        rolled = self.attempt(scene, "navigate", self.navigator, "wits", skill, further=further)
        scene.emit(Reminded("travel", topic=f"travel {rolled.result}"))


@frozen
class Challenge(Command):
    """Count a significant challenge that the party has overcome. Every third earns a level."""

    verb = "challenge"
    topic = BETWEEN_FIGHTS
    what: Text = ""

    def decide(self, scene: Scene) -> None:
        counters.add(scene, counters.CHALLENGES, 1, self.what)
