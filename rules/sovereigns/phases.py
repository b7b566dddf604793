"""A boss's phases, and the Minors that abilities and phases summon."""

from collections.abc import Iterable

from fracas.rules.core.basics.words import listed
from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.events import Reminded
from fracas.rules.core.mechanics.abilities import why_spent
from fracas.rules.core.mechanics.roster import enlist
from fracas.rules.core.state import Id
from fracas.rules.sovereigns.sheets import Ability, Fighter, Phase, Scene, Sheet, State, Summon

_BEGUN = CountMark("phases_begun", "fight")


def phase(state: State, fighter: Fighter) -> int:
    """Return the number of the phase that the fighter is in, from 1."""
    return 1 + _BEGUN.of(state, fighter.id)


def has_phases(sheet: Sheet) -> bool:
    """Return whether it has phases. In our reading a Major has them only if they are scripted."""
    if sheet.is_major:
        return bool(sheet.phases) or any(ability.phases for ability in sheet.abilities)
    return sheet.is_sovereign


def thresholds(fighter: Fighter) -> tuple[int, ...]:
    """Return the Vitality at or under which phases 2 and 3 begin. (Book: Declarations.)"""
    if not has_phases(fighter.sheet):
        return ()
    most = fighter.pools["vitality"].top
    return (2 * most // 3, most // 3) if most else ()


def usable(state: State, fighter: Fighter, ability_type: str) -> list[Ability]:
    """Return the fighter's abilities of one type that belong to its present phase."""
    now = phase(state, fighter)
    return [
        each
        for each in fighter.sheet.abilities
        if each.type == ability_type and (not each.phases or now in each.phases)
    ]


def is_ready(state: State, fighter: Fighter, ability: Ability) -> bool:
    """Return whether the ability has a use left, and does not wait to recharge."""
    return not why_spent(state, fighter.id, ability)


def ready(state: State, fighter: Fighter, ability_type: str) -> list[Ability]:
    """Return the usable abilities of one type that are not spent."""
    return [each for each in usable(state, fighter, ability_type) if is_ready(state, fighter, each)]


def has_way_out(state: State, fighter: Fighter) -> bool:
    """Return whether a phase that has begun gives the fighter an exit."""
    now = phase(state, fighter)
    return any(script.exit and script.number <= now for script in fighter.sheet.phases)


def advance(scene: Scene, moment: Moment) -> None:
    """Begin each phase that Vitality has reached. In our reading one blow can begin both."""
    who = moment.subject or ""
    for number, threshold in enumerate(thresholds(scene[who]), start=2):
        fighter = scene[who]
        if phase(scene.state, fighter) < number and fighter.pools["vitality"].now <= threshold:
            _begin(scene, who, number)
            scene.announce(Moment(f"phase {number}", who, moment.other))


def _begin(scene: Scene, who: Id, number: int) -> None:
    """Begin a phase, and tell the GM what it changes."""
    before = usable(scene.state, scene[who], "declaration")
    _BEGUN.set(scene, who, number - 1)
    scene.emit(Reminded("phase", who, detail=str(number)))
    after = usable(scene.state, scene[who], "declaration")
    if after != before:
        names = listed((ability.name for ability in after), "and")
        scene.emit(Reminded("declarations", who, detail=names or "none"))
    for script in scene[who].sheet.phases:
        if script.number == number:
            _play_script(scene, who, script)


def _play_script(scene: Scene, who: Id, script: Phase) -> None:
    if script.arena:
        scene.emit(Reminded("arena", who, detail=script.arena.rstrip(".")))
    if script.exit:
        scene.emit(Reminded("exit", who, detail=script.exit.rstrip(".")))
    summon(scene, who, script.summons)


def summon(scene: Scene, who: Id, summons: Iterable[Summon]) -> None:
    """Bring in Minors or walls on the summoner's side. (Book: Converting Creature Abilities.)"""
    summoner = scene[who]
    for each in summons:
        sheet = Sheet(
            name=each.name,
            tier=each.tier or summoner.sheet.tier,
            wall=each.wall,
            fanatic=each.fanatic,
        )
        enlist(scene, sheet, each.count, {"side": summoner.side})
