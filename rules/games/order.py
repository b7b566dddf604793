"""The two turn orders that a game file chooses between."""

from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.dice import Dice, Modifier, telling
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import GONE, PARTY, Id
from fracas.rules.core.turns import Alternating, Initiative
from fracas.rules.games.advantage import Leaning, leaning_roll
from fracas.rules.games.modifiers import changes
from fracas.rules.games.sheets import Fighter, House, Scene, Sheet, State

OPENER = WordsMark("opener", "fight")
SURPRISED = WordsMark("surprised", "fight")
# The first of those who were added along with a creature, and the count that they all share.
_ADDED_WITH = WordsMark("added_with", "fight")
_SHARED_COUNT = WordsMark("shared_count", "fight")
# What a modifier can test of a roll for initiative.
_WORDS = ("initiative", "check")


def note_added_together(scene: Scene, who: Id, first: Id) -> None:
    """Note that a creature shares its roll for initiative with all who were added with `first`."""
    if scene[who].sheet.GAME.initiative.shared:
        _ADDED_WITH.set(scene, who, first)


def next_without_a_count(state: State) -> list[Id]:
    """Return the first who still needs a count, heroes first, with all who share its roll."""
    if state.round:
        return []
    waiting = [each for each in state.combatants.values() if each.sheet.init is None]
    waiting.sort(key=lambda each: not each.sheet.hero)
    if not waiting:
        return []
    added_with = _ADDED_WITH.of(state, waiting[0].id)
    if not added_with:
        return [waiting[0].id]
    return [each.id for each in waiting if _ADDED_WITH.of(state, each.id) == added_with]


def initiative_bonus(sheet: Sheet) -> Modifier:
    """Return what a stat block adds to its roll for initiative."""
    adds = sheet.GAME.initiative.adds
    if sheet.init_bonus is None and adds:
        return Modifier(adds.capitalize(), sheet.modifier(adds))
    return Modifier("bonus", sheet.init_bonus or 0)


class GameInitiative(Initiative[Sheet, House]):
    """The highest count goes first. Of equal counts the higher bonus does, and then the roster."""

    def takes_turns(self, combatant: Fighter) -> bool:
        return combatant.status not in GONE

    def typed_count(self, combatant: Fighter) -> int | None:
        return combatant.sheet.init

    def rank_in_ties(self, state: State, combatant: Fighter) -> int:
        return initiative_bonus(combatant.sheet).value

    def remark(self, state: State, combatant: Fighter) -> str:
        if not state.round and combatant.sheet.init is None:
            return "to roll"
        return str(self.count(state, combatant))

    def roll_for(self, state: State, who: Id) -> Roll:
        fighter = state[who]
        terms = [initiative_bonus(fighter.sheet), *changes(state, fighter, "rolls", words=_WORDS)]
        dice = Dice.named(fighter.sheet.GAME.initiative.dice)
        return Roll("initiative", dice, who, modifiers=telling(terms))

    def roll_count(self, scene: Scene, who: Id) -> int:
        fighter = scene[who]
        first = "".join(_ADDED_WITH.of(scene.state, who))
        shared = _SHARED_COUNT.of(scene.state, first) if first else ()
        if shared:
            return int(shared[0])
        leanings = changes(scene.state, fighter, "advantage", words=_WORDS)
        if fighter.side in SURPRISED.of(scene.state) and scene.state.round == 0:
            leanings.append(Modifier("surprised", -1))
        rolled = leaning_roll(scene, self.roll_for(scene.state, who), Leaning.of(leanings), None)
        scene.emit(rolled)
        count = rolled.total or 0
        if first:
            _SHARED_COUNT.set(scene, first, str(count))
        return count


class GameSides(Alternating[Sheet, House]):
    """The sides take turns to pick. The party opens each round, unless another side was named."""

    def takes_turns(self, combatant: Fighter) -> bool:
        return combatant.status in ("up", "dying")

    def opener(self, state: State, *, this_round: bool) -> str:
        return "".join(OPENER.of(state)) or PARTY
