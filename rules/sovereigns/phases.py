"""A boss's phases, and the Minors that abilities and phases summon."""

from collections.abc import Iterable

from fracas.rules.core.basics.words import listed
from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.events import Reminded
from fracas.rules.core.mechanics.roster import enlist
from fracas.rules.core.state import Id
from fracas.rules.sovereigns.sheets import Ability, Fighter, Scene, Sheet, State, Summon

_BEGUN = CountMark("phases_begun", "fight")


def phase(state: State, fighter: Fighter) -> int:
    return 1 + _BEGUN.of(state, fighter.id)


def has_phases(sheet: Sheet) -> bool:
    return sheet.is_sovereign or (
        sheet.is_major and bool(sheet.phases or any(each.phases for each in sheet.abilities))
    )


def thresholds(fighter: Fighter) -> tuple[int, ...]:
    """The Vitality at or under which phases 2 and 3 begin."""
    most = fighter.pools["vitality"].top if has_phases(fighter.sheet) else 0
    return (2 * most // 3, most // 3) if most else ()


def usable(state: State, fighter: Fighter, type: str) -> list[Ability]:
    now = phase(state, fighter)
    return [
        each
        for each in fighter.sheet.abilities
        if each.type == type and (not each.phases or now in each.phases)
    ]


def way_out(state: State, fighter: Fighter) -> str:
    return next(
        (
            each.exit
            for each in fighter.sheet.phases
            if each.exit and each.number <= phase(state, fighter)
        ),
        "",
    )


def advance(scene: Scene, who: Id) -> None:
    """Each phase begins once, and one blow can begin both."""
    for number, threshold in enumerate(thresholds(scene[who]), 2):
        if (
            phase(scene.state, scene[who]) < number
            and scene[who].pools["vitality"].now <= threshold
        ):
            _begin(scene, who, number)


def _begin(scene: Scene, who: Id, number: int) -> None:
    before = usable(scene.state, scene[who], "declaration")
    _BEGUN.set(scene, who, number - 1)
    scene.emit(Reminded("phase", who, detail=str(number)))
    if (now := usable(scene.state, scene[who], "declaration")) != before:
        scene.emit(
            Reminded(
                "declarations", who, detail=listed((each.name for each in now), "and") or "none"
            )
        )
    for script in scene[who].sheet.phases:
        if script.number == number:
            for kind, text in (("arena", script.arena), ("exit", script.exit)):
                if text:
                    scene.emit(Reminded(kind, who, detail=text.rstrip(".")))
            summon(scene, who, script.summons)


def summon(scene: Scene, who: Id, summons: Iterable[Summon]) -> None:
    summoner = scene[who]
    for each in summons:
        sheet = Sheet(
            name=each.name,
            tier=each.tier or summoner.sheet.tier,
            wall=each.wall,
            fanatic=each.fanatic,
        )
        enlist(scene, sheet, each.count, {"side": summoner.side})
