"""Saves, and the abilities that call for them."""

from collections.abc import Sequence

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import counted
from fracas.rules.core.deciding.scene import read_roll
from fracas.rules.core.dice import Dice, Modifier
from fracas.rules.core.effects import Duration
from fracas.rules.core.events import Acted, Reminded
from fracas.rules.core.questions import DiceResult, Roll
from fracas.rules.core.state import GONE, Effect, Id
from fracas.rules.sovereigns import conditions, harm, phases, stats
from fracas.rules.sovereigns.sheets import Ability, Fighter, Scene

# A save's result is put in the words of an attack's, which scripts know.
SAVED, FAILED = "hit", "miss"


def save(
    scene: Scene, who: Id, dc: int, cause: str, called: int | None = None, bonus: int = 0
) -> bool:
    """`called` is a total that was typed."""
    saver, sheet = scene[who], scene[who].sheet
    terms = [
        Modifier("Tier", sheet.tier * sheet.is_minor),
        Modifier("save", sheet.saves),
        Modifier("GM", bonus),
    ]
    terms = [term for term in (*terms, *effects.marker_bonuses(saver, "rolls")) if term.value]
    roll = Roll(
        "save", stats.D20, who, None, tuple(terms), cause, Modifier("DC", dc), (FAILED, SAVED)
    )
    throw = scene.throw(roll) if called is None else DiceResult(total=called)
    if not (throw.called or sheet.hero or sheet.is_minor):
        roll = evolve(roll, modifiers=(*_stat_and_fate(scene, saver), *roll.modifiers))
    rolled = read_roll(roll, throw, lambda natural, reached: SAVED if reached >= dc else FAILED)
    scene.emit(rolled)
    return rolled.result == SAVED


def _stat_and_fate(scene: Scene, saver: Fighter) -> list[Modifier]:
    sheet, house = saver.sheet, scene.settings
    dice = (
        ("stat die", sheet.stat_die, house.stat_die),
        ("Fate die", sheet.fate_die, house.fate_die),
    )
    return [
        Modifier(name, read_roll(roll, scene.throw(roll)).total or 0, house=typed is None)
        for name, typed, usual in dice
        for roll in [Roll(name, Dice(1, typed or usual), saver.id)]
    ]


def paired(targets: Sequence[Id], totals: Sequence[int | None]) -> dict[Id, int | None]:
    """Each target with the total that was typed for it, if one was."""
    if len(totals) > len(targets):
        raise Refused(
            f"That is {counted(len(totals), 'save')} for {counted(len(targets), 'target')}."
        )
    return dict(zip(targets, [*totals, *[None] * len(targets)], strict=False))


def riders(ability: Ability, source: Id) -> list[Effect]:
    kind = conditions.KINDS[ability.takes] if ability.takes else ""
    return [Effect(name, source=source, origin=ability.name, kind=kind) for name in ability.gives]


def land_riders(scene: Scene, ability: Ability, source: Id, who: Id) -> None:
    landing = riders(ability, source)
    # However many riders it has, one ability costs a Sovereign one Action and nothing else.
    stopped = [
        each
        for each in landing
        if conditions.is_protected(scene[who], each) and not ability.own_result
    ]
    for effect in stopped[:1] or landing:
        if scene[who].status not in GONE:
            until = Duration(ability.lasts) if ability.lasts else None
            conditions.inflict(scene, who, effect, until, own_result=ability.own_result)


def unleash(
    scene: Scene, who: Id, ability: Ability, caught: dict[Id, int | None], action: str = "resolve"
) -> None:
    """A declaration, a maneuver or an aura takes effect: saves first, then damage rolled once for all."""
    scene.emit(Acted(who, action, cause=ability.name))
    dc = stats.save_dc(scene[who].sheet)
    has_save = ability.touches_an_enemy and ability.save != "none"
    saved = {
        target: has_save and save(scene, target, dc, ability.save.capitalize(), total)
        for target, total in caught.items()
    }
    blow = (
        _blow(scene, who, ability) if ability.step != "none" and not all(saved.values()) else None
    )
    for target in caught:
        if not saved[target]:
            if ability.leech:
                harm.leech(scene, who, target)
            if blow:
                harm.suffer(scene, target, blow)
            land_riders(scene, ability, who, target)
            continue
        if ability.step != "none":
            harm.suffer(
                scene,
                target,
                harm.Blow((Modifier("on a save", 1),), (harm.VIGOR,), who, ability.name),
            )
        for effect in riders(ability, who):
            conditions.note_save(scene, target, effect)
    phases.summon(scene, who, ability.summons)
    if ability.text:
        scene.emit(Reminded("ability", who, detail=ability.text.rstrip(".")))


def _blow(scene: Scene, who: Id, ability: Ability) -> harm.Blow:
    sheet = scene[who].sheet
    if dice := stats.ladder_dice(sheet, ability.step):
        term = Modifier(ability.step.capitalize(), scene.roll(Roll("damage", dice, who)).total or 0)
    else:
        term = Modifier("for its Tier", sheet.tier)
    return harm.Blow((term,), (harm.VIGOR,) * ability.vigor, who, ability.name)
