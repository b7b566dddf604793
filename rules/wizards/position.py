"""Where attacker and target stand, as flags tell it, whether the GM's or the map's."""

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted
from fracas.rules.core.dice import Modifier, switched_off
from fracas.rules.core.effects import lift, next_turn
from fracas.rules.core.events import Acted, EffectBegan, Reminded, Shrugged
from fracas.rules.core.geometry.cells import cell_name
from fracas.rules.core.geometry.paths import Shove
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Effect, Id
from fracas.rules.wizards import conditions, costs, stats
from fracas.rules.wizards.sheets import Fighter, Scene

FLAGS = {
    "charge": Modifier("charging", 1),
    "flank": Modifier("outnumbering", 1),
    "high": Modifier("high ground", 1),
    "cover": Modifier("cover", -1),
    "long": Modifier("long shot", -1),
}
_PACK = Modifier("pack", 1)


@frozen
class Position:
    """`without` names modifiers that the GM switches off for this roll."""

    flags: frozenset[str] = frozenset()
    bonus: int = 0
    without: tuple[str, ...] = ()

    def adding(self, flags: frozenset[str]) -> "Position":
        """A flag counts once, whoever gave it."""
        return Position(self.flags | flags, self.bonus, self.without) if flags else self


def against(
    scene: Scene,
    attacker: Fighter,
    target: Fighter,
    position: Position,
    own: list[Modifier],
    *,
    melee: bool,
) -> list[Modifier]:
    """The terms of a Strike, a Shoot or a Maneuver: the attacker's `own`, and those of the situation."""
    flags = position.flags
    terms = [
        *own,
        *conditions.hindrances(scene.state, attacker),
        *(term for flag, term in FLAGS.items() if flag in flags),
    ]
    if "flank" in flags and attacker.sheet.pack:
        terms.append(_PACK)
    if melee and target.has("prone"):
        terms.append(Modifier("prone target", 2))
    terms += [Modifier("GM", position.bonus), *stats.defense(scene.state, target)]
    return _switched_off(terms, position.without) if position.without else terms


def _switched_off(terms: list[Modifier], names: tuple[str, ...]) -> list[Modifier]:
    # Of several targets, the map may give a flag against only some.
    labels = [
        FLAGS[name].label if name in FLAGS else name
        for name in names
        if name not in FLAGS or FLAGS[name] in terms
    ]
    kept = switched_off(terms, dict.fromkeys(labels))
    return [term for term in kept if term != _PACK or FLAGS["flank"] in kept]


def knock_back(scene: Scene, who: Id, by: Id) -> None:
    target = scene[who]
    if conditions.is_immune(target, "knockback"):
        scene.emit(Shrugged(who, "knock-back", "immune"))
        return
    shove = _shove(scene, target, scene[by])
    if shove and len(shove.path) > 1:
        return
    # Where the map leaves a Tiny creature no ground to make up, it loses the action all the same.
    if target.sheet.tiny:
        scene.emit(EffectBegan(who, Effect("scrambling", until=next_turn(target)), "knocked back"))
        scramble(scene, who)
    elif not (shove and shove.into):
        scene.emit(Reminded("knockback", who, detail=counted(scene.settings.knockback, "space")))


def _shove(scene: Scene, target: Fighter, source: Fighter) -> Shove | None:
    """None unless both are on the map. Between two who share a space there is no way that is back."""
    if (seen := ground.relative_position(scene.state, source, target)) is None:
        return None
    footing, course = scene.system.ground, ground.away_from(seen.board, source, target)
    shove = footing.shove(scene.state, target, course, scene.settings.knockback)
    if len(shove.path) > 1:
        footing.travel(scene, target.id, list(shove.path), "knocked back", len(shove.path) - 1)
    if shove.into:
        obstacle = cell_name(shove.into) if shove.into in seen.board else "the edge"
        scene.emit(Reminded("collision", target.id, detail=obstacle))
    return shove


def scramble(scene: Scene, who: Id) -> None:
    """A Tiny creature that was knocked back loses the first action that it has."""
    fighter = scene[who]
    if (
        who == scene.state.active
        and fighter.up
        and fighter.has("scrambling")
        and fighter.pools["actions"].now
    ):
        costs.spend_actions(scene, who)
        scene.emit(Acted(who, "scramble"))
        lift(scene, who, "scrambling")
