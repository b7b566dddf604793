"""Saves, and the cover that helps with some of them."""

from attrs import evolve

from fracas.rules.core.basics.errors import Incomplete
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.dice import Dice, Modifier, telling
from fracas.rules.core.effects.conditions import fail_save
from fracas.rules.core.events import Rolled
from fracas.rules.core.mechanics.ground import relative_position
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import Id
from fracas.rules.games.advantage import Leaning, leaning_roll
from fracas.rules.games.modifiers import changes, why
from fracas.rules.games.sheets import Fighter, Scene, State

RESULTS = ("failed", "saved")


@frozen
class Threat:
    """What someone saves against. `words` are for triggers and modifiers to test."""

    score: str
    dc: int | None
    cause: str = ""
    source: Id | None = None
    words: tuple[str, ...] = ()
    # What the GM has typed: a bonus, terms for advantage, and a degree of cover.
    bonus: int = 0
    leanings: tuple[Modifier, ...] = ()
    cover: str = ""


def roll_save(scene: Scene, who: Id, threat: Threat) -> bool:
    """Roll a save, and return whether it succeeds, by the dice or by a trigger."""
    saver = scene[who]
    other = scene[threat.source] if threat.source else None
    words = ("save", threat.score, *threat.words)
    roll = _roll(scene.state, saver, threat, words)
    helplessness = why(scene.state, saver, "fails", other, words)
    if helplessness:
        cause = f"{roll.cause}; {helplessness}"
        rolled = Rolled("save", str(roll.dice), who, cause=cause, result="failed")
    else:
        rolled = _thrown(scene, roll, saver, threat, words)
    # The roll is logged last, so that it holds the result that stands.
    if rolled.result == "failed" and fail_save(scene, who, threat.source, words):
        rolled = evolve(rolled, result="saved")
    scene.emit(rolled)
    return rolled.result == "saved"


def _thrown(
    scene: Scene, roll: Roll, saver: Fighter, threat: Threat, words: tuple[str, ...]
) -> Rolled:
    under = saver.sheet.GAME.save.under
    other = scene[threat.source] if threat.source else None
    needed = roll.against.value if roll.against else 0

    def judge(natural: int | None, reached: int) -> str:
        succeeds = reached <= needed if under else reached >= needed
        return "saved" if succeeds else "failed"

    leanings = (*threat.leanings, *changes(scene.state, saver, "advantage", other, words))
    return leaning_roll(scene, roll, Leaning.of(leanings), judge, low_is_good=under)


def _roll(state: State, saver: Fighter, threat: Threat, words: tuple[str, ...]) -> Roll:
    sheet = saver.sheet
    rules = sheet.GAME.save
    other = state[threat.source] if threat.source else None
    name = threat.score.capitalize()
    is_known = threat.score in (*sheet.GAME.scores.names, *sheet.GAME.stats)
    helps = [
        *changes(state, saver, "rolls", other, words),
        *changes(state, saver, "saves", other, words),
        Modifier("GM", threat.bonus),
    ]
    if threat.score in sheet.GAME.cover.saves:
        helps += cover_terms(state, saver, other, threat.cover)
    if rules.under:
        if not is_known:
            raise Incomplete("Say which of its numbers it saves with.")
        against = Modifier(name, sheet.saves.get(threat.score, sheet.number(threat.score)))
        terms = lowering(helps)
    else:
        dc = rules.dc if threat.dc is None else threat.dc
        if dc is None:
            raise Incomplete("Say how hard it is, with dc=N.")
        against = Modifier("DC", dc)
        own = sheet.saves.get(threat.score, sheet.modifier(threat.score) if is_known else 0)
        terms = [Modifier(name, own), *helps]
    cause = ", ".join(filter(None, (name, threat.cause)))
    dice = Dice.named(rules.dice)
    return Roll("save", dice, saver.id, None, telling(terms), cause, against, RESULTS)


def lowering(helps: list[Modifier]) -> list[Modifier]:
    """Return the terms of a roll that must come out low, where a bonus therefore takes away."""
    return [evolve(term, value=-term.value) for term in helps]


def cover_terms(state: State, target: Fighter, other: Fighter | None, typed: str) -> list[Modifier]:
    """Return the term for the cover that was typed, or for the least degree if a map gives it."""
    degrees = target.sheet.GAME.cover.degrees
    degree = typed
    if degrees and other and not degree:
        position = relative_position(state, other, target)
        if position and position.has_cover:
            degree = next(iter(degrees))
    if degree not in degrees:
        return []
    return [Modifier(f"{degree} cover", degrees[degree])]
