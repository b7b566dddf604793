"""Rolling a save."""

from collections.abc import Sequence
from itertools import zip_longest

from attrs import evolve

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted
from fracas.rules.core.deciding.scene import read_roll
from fracas.rules.core.dice import Dice, Modifier, telling
from fracas.rules.core.effects.conditions import fail_save
from fracas.rules.core.mechanics.modifiers import bonuses
from fracas.rules.core.questions import DiceResult, Roll
from fracas.rules.core.state import Id
from fracas.rules.sovereigns import stats
from fracas.rules.sovereigns.sheets import Fighter, Scene

# A save's result is put in the words of an attack's, which scripts know.
SAVED = "hit"
FAILED = "miss"


@frozen
class Threat:
    """What a save is against. `cause` is for the log, and `words` are for a trigger's `if`."""

    dc: int
    cause: str
    source: Id | None = None
    words: tuple[str, ...] = ()


def save(scene: Scene, who: Id, threat: Threat, called: int | None = None, bonus: int = 0) -> bool:
    """Make a save, and return whether it succeeds, by its roll or by a trigger."""
    if roll(scene, who, threat, called, bonus):
        return True
    return fail_save(scene, who, threat.source, threat.words)


def roll(scene: Scene, who: Id, threat: Threat, called: int | None = None, bonus: int = 0) -> bool:
    """Roll a save, or take the `called` total, and return whether it reaches the DC.

    A Minor adds its Tier, and a Major or a Sovereign adds two dice. (Book: Monster Statline.)
    """
    saver = scene[who]
    dc = threat.dc
    d20 = Roll(
        "save",
        stats.D20,
        who,
        modifiers=_flat_modifiers(scene, saver, threat, bonus),
        cause=threat.cause,
        against=Modifier("DC", dc),
        results=(FAILED, SAVED),
    )
    result = scene.throw(d20) if called is None else DiceResult(total=called)
    if not (result.called or saver.sheet.hero or saver.sheet.is_minor):
        stat = _added_die(scene, who, "stat die", saver.sheet.stat_die, scene.settings.stat_die)
        fate = _added_die(scene, who, "Fate die", saver.sheet.fate_die, scene.settings.fate_die)
        d20 = evolve(d20, modifiers=(stat, fate, *d20.modifiers))
    rolled = read_roll(d20, result, lambda natural, reached: SAVED if reached >= dc else FAILED)
    scene.emit(rolled)
    return rolled.result == SAVED


def _flat_modifiers(
    scene: Scene, saver: Fighter, threat: Threat, bonus: int
) -> tuple[Modifier, ...]:
    """Return what is added to a save without a roll."""
    terms = []
    if saver.sheet.is_minor:
        terms.append(Modifier("Tier", saver.sheet.tier))
    terms.append(Modifier("save", saver.sheet.saves))
    terms.append(Modifier("GM", bonus))
    source = scene[threat.source] if threat.source else None
    terms += bonuses(scene.state, saver, "rolls", source, ("save", *threat.words))
    return telling(terms)


def _added_die(
    scene: Scene, who: Id, name: str, typed_sides: int | None, house_sides: int
) -> Modifier:
    """Roll a die that is added to a save. Unless its sides were typed, they are a house rule."""
    die = Roll(name, Dice(1, typed_sides or house_sides), who)
    rolled = read_roll(die, scene.throw(die))
    return Modifier(name, rolled.total or 0, house=typed_sides is None)


def paired(targets: Sequence[Id], totals: Sequence[int | None]) -> dict[Id, int | None]:
    """Return each target with the total that was typed for it, or with None."""
    if len(totals) > len(targets):
        raise Refused(
            f"That is {counted(len(totals), 'save')} for {counted(len(targets), 'target')}."
        )
    return dict(zip_longest(targets, totals))
