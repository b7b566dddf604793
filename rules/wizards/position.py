"""The modifiers for where attacker and target stand, and being knocked back."""

from collections.abc import Collection

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted
from fracas.rules.core.dice import Modifier, switched_off
from fracas.rules.core.effects import lift
from fracas.rules.core.events import Acted, Reminded, Shrugged
from fracas.rules.core.geometry.cells import cell_name
from fracas.rules.core.geometry.paths import Shove
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Effect, Id
from fracas.rules.wizards import conditions, stats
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
    """The situation of one roll, as the GM or the map tells it.

    `flags` are keys of FLAGS, and `without` names modifiers that the GM switches off.
    """

    flags: frozenset[str] = frozenset()
    bonus: int = 0
    without: tuple[str, ...] = ()

    @property
    def words(self) -> frozenset[str]:
        """The flags that hold, which are those that the GM has not switched off."""
        return frozenset(flag for flag in self.flags if not self._is_off(flag))

    def _is_off(self, flag: str) -> bool:
        label = FLAGS[flag].label
        return any(name == flag or label.startswith(name) for name in self.without)

    def adding(self, flags: frozenset[str]) -> "Position":
        """Return the position with further flags. Each counts once, whoever gave it."""
        if not flags:
            return self
        return Position(self.flags | flags, self.bonus, self.without)


def terms_against(
    scene: Scene,
    attacker: Fighter,
    target: Fighter,
    position: Position,
    own: list[Modifier],
    words: Collection[str],
) -> list[Modifier]:
    """Return the terms of a Strike, a Shoot or a Maneuver. (Book: Combat, position.)

    They are the attacker's `own`, followed by those of the situation. `words` are what a
    modifier's `if` can test.
    """
    terms = own + conditions.roll_modifiers(scene.state, attacker, target, words)
    terms += [term for flag, term in FLAGS.items() if flag in position.flags]
    if "flank" in position.flags and attacker.sheet.pack:
        terms.append(_PACK)
    if "melee" in words and target.has("prone"):
        terms.append(Modifier("prone target", 2))
    terms.append(Modifier("GM", position.bonus))
    terms += stats.defense(scene.state, target, attacker, words)
    if position.without:
        return _without(terms, position.without)
    return terms


def _without(terms: list[Modifier], names: tuple[str, ...]) -> list[Modifier]:
    """Return the terms without those named. A pack's bonus goes with outnumbering."""
    labels = []
    for name in names:
        if name not in FLAGS:
            labels.append(name)
        # Of several targets, the map may give a flag against only some.
        elif FLAGS[name] in terms:
            labels.append(FLAGS[name].label)
    kept = switched_off(terms, dict.fromkeys(labels))
    if FLAGS["flank"] in kept:
        return kept
    return [term for term in kept if term != _PACK]


def knock_back(scene: Scene, who: Id, by: Id) -> None:
    """Drive someone away from an attacker. How far is a house rule."""
    target = scene[who]
    if conditions.is_immune(target, "knockback"):
        scene.emit(Shrugged(who, "knock-back", "immune"))
        return
    shove = _shove(scene, target, scene[by])
    if shove and len(shove.path) > 1:
        return
    # Where the map leaves a Tiny creature no ground to make up, it loses the action all the same.
    if target.sheet.tiny:
        scene.system.condition_rules.inflict(scene, who, Effect("scrambling"), cause="knocked back")
        scramble(scene, who)
    elif not (shove and shove.into):
        scene.emit(Reminded("knockback", who, detail=counted(scene.settings.knockback, "space")))


def _shove(scene: Scene, target: Fighter, source: Fighter) -> Shove | None:
    """Move the target back on the map, and return how it went, or None unless both are on it.

    Between two who share a space no way is back, so the target stays.
    """
    seen = ground.relative_position(scene.state, source, target)
    if seen is None:
        return None
    course = ground.away_from(seen.board, source, target)
    shove = scene.system.ground.shove(scene.state, target, course, scene.settings.knockback)
    spaces = len(shove.path) - 1
    if spaces > 0:
        scene.system.ground.travel(
            scene, target.id, list(shove.path), "knocked back", spaces, source.id
        )
    if shove.into:
        obstacle = cell_name(shove.into) if shove.into in seen.board else "the edge"
        scene.emit(Reminded("collision", target.id, detail=obstacle))
    return shove


def scramble(scene: Scene, who: Id) -> None:
    """Take an action, once it has one, from a Tiny creature that was knocked back.

    (Book: creatures, Tiny.)
    """
    fighter = scene[who]
    if who != scene.state.active or not fighter.has("scrambling"):
        return
    if fighter.up and fighter.pools["actions"].now:
        scene.system.budget.record(scene, who, 1)
        scene.emit(Acted(who, "scramble"))
        lift(scene, who, "scrambling")
