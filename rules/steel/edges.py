"""The edges and banes of an ability roll against one target.

(Heroes: The seven modifiers; Conditions and durations.)
"""

from collections.abc import Collection, Iterator

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.dice import Modifier, telling
from fracas.rules.core.geometry import sight
from fracas.rules.core.mechanics import ground
from fracas.rules.core.mechanics.modifiers import bonuses
from fracas.rules.core.state import Id
from fracas.rules.steel import actions, conditions, power, squads, stats
from fracas.rules.steel.sheets import Fighter, State

NAMES = ("flanking", "cover", "concealment", "high", "engaged", "underwater", "hidden")


@frozen
class Manner:
    """What kind of ability it is, as it is used this time."""

    melee: bool = False
    ranged: bool = False
    strike: bool = False
    damaging: bool = False


@frozen
class Situation:
    """What the GM says of an ability roll. A flag counts once, even if the map says the same."""

    flags: frozenset[str] = frozenset()
    edges: int = 0
    banes: int = 0
    without: tuple[str, ...] = ()


def is_hidden_from(state: State, hider: Fighter, observer: Fighter) -> bool:
    """Return whether one creature is hidden from this observer."""
    is_foe = hider.side != observer.side
    if not (is_foe and hider.has("hidden")):
        return False
    if observer.id in conditions.SEEN_BY.of(state, hider.id):
        return False
    return not stats.has_switch(state, observer, "sees_hidden", hider)


def _can_flank(state: State, flanker: Fighter, target: Fighter) -> bool:
    """Return whether it is adjacent to the target, and could take a triggered action."""
    has_spent = actions.TRIGGERED.of(state, flanker.id) >= flanker.sheet.triggers
    if not stats.can_react(state, flanker) or (has_spent and not state.settings.spent_flank):
        return False
    position = ground.relative_position(state, flanker, target)
    return position is None or position.reaches(1)


def _is_flanked(state: State, attacker: Fighter, target: Fighter) -> bool:
    """Return whether the map has an ally who can flank on the target's opposite side."""
    position = ground.relative_position(state, attacker, target)
    if position is None or attacker.side == target.side:
        return False
    for ally in state.allies(attacker):
        if ally.cell and _can_flank(state, ally, target):
            space = ground.space(position.board, ally)
            if sight.are_opposite(position.board, position.own, space, position.other):
                return True
    return False


def _is_engaged(state: State, attacker: Fighter) -> bool:
    """Return whether the map has an able enemy adjacent to it."""
    for enemy in state.enemies(attacker):
        if stats.can_act(enemy):
            position = ground.relative_position(state, attacker, enemy)
            if position and position.reaches(1):
                return True
    return False


def _has_high_ground(attacker: Fighter, position: ground.RelativePosition | None) -> bool:
    """Return whether it stands or climbs wholly above the target. Flying does not count."""
    is_standing = not attacker.altitude or (attacker.sheet.climb and not attacker.sheet.fly)
    if position is None or not is_standing:
        return False
    return position.own.floor >= position.other.floor + position.other.tall


def _leaves_out(state: State, attacker: Fighter, name: str, targets: Collection[Id]) -> bool:
    """Return whether it has the condition, and does not target the source.

    A taunt counts only while there is line of effect to the taunter.
    """
    effect = attacker.effect(name)
    if effect is None or effect.source in targets:
        return False
    if name != "taunted" or not effect.source:
        return True
    position = ground.relative_position(state, attacker, state[effect.source])
    return position is None or position.is_clear


def _fears(fearer: Fighter, feared: Fighter) -> bool:
    fear = fearer.effect("frightened")
    return fear is not None and fear.source == feared.id


def is_aided(state: State, attacker: Fighter, target: Fighter) -> bool:
    """Return whether an ally of the attacker has used Aid Attack on the target."""
    aid = target.effect("exposed")
    if aid is None or not aid.source or aid.source == attacker.id:
        return False
    return state[aid.source].side == attacker.side


def against(
    state: State,
    attacker: Fighter,
    target: Fighter,
    manner: Manner,
    situation: Situation,
    targets: Collection[Id],
    words: Collection[str],
) -> list[Modifier]:
    """Return every edge and bane of the roll against one of the ability's targets."""
    position = ground.relative_position(state, attacker, target)
    obscured = obscured_by(state, attacker, target, manner, situation, words)
    words = {*words, *(name for name in obscured if name not in situation.without)}
    found = [
        *_edges_of_position(state, attacker, target, manner, situation, position),
        *_edges_of_conditions(state, attacker, target, manner),
        Modifier("the GM's edge", situation.edges),
        *(Modifier(name, -1) for name in obscured),
        *_banes_of_position(state, attacker, manner, situation),
        *_banes_of_conditions(state, attacker, target, manner, targets),
        Modifier("the GM's bane", -situation.banes),
        *power.on_every_roll(state, attacker, target, words),
        *bonuses(state, target, "edge_against", attacker, words),
    ]
    return list(telling(found))


def _edges_of_position(
    state: State,
    attacker: Fighter,
    target: Fighter,
    manner: Manner,
    situation: Situation,
    position: ground.RelativePosition | None,
) -> Iterator[Modifier]:
    if manner.melee and manner.strike:
        is_flanked = "flank" in situation.flags or _is_flanked(state, attacker, target)
        is_flanked = is_flanked and not stats.has_switch(state, target, "unflankable", attacker)
        if is_flanked and _can_flank(state, attacker, target):
            yield Modifier("flanking", 1)
    if "high" in situation.flags or _has_high_ground(attacker, position):
        yield Modifier("high ground", 1)
    was_hidden = target.id in conditions.JUST_REVEALED.of(state, attacker.id)
    if was_hidden or is_hidden_from(state, attacker, target):
        yield Modifier("hidden", 1)


def _edges_of_conditions(
    state: State, attacker: Fighter, target: Fighter, manner: Manner
) -> Iterator[Modifier]:
    if manner.melee and target.has("prone"):
        yield Modifier("prone target", 1)
    if target.has("restrained"):
        yield Modifier("restrained target", 1)
    if target.has("surprised"):
        yield Modifier("surprised target", 1)
    if _fears(target, attacker):
        yield Modifier("frightened target", 1)
    if target.has("unconscious"):
        yield Modifier("unconscious target", 2)
    if is_aided(state, attacker, target):
        yield Modifier("Aid Attack", 1)
    if manner.strike:
        yield Modifier("captain", squads.benefit(state, attacker, "edges"))


def has_cover(state: State, target: Fighter, attacker: Fighter) -> bool:
    """Return whether the map, or a modifier, gives the target cover."""
    position = ground.relative_position(state, attacker, target)
    if position and position.has_cover:
        return True
    return stats.has_switch(state, target, "covered", attacker)


def obscured_by(
    state: State,
    attacker: Fighter,
    target: Fighter,
    manner: Manner,
    situation: Situation,
    words: Collection[str],
) -> list[str]:
    """Return those of `cover` and `concealment` that give the roll a bane."""
    flags = situation.flags
    names = []
    if manner.damaging and ("cover" in flags or has_cover(state, target, attacker)):
        names.append("cover")
    if manner.strike and ("concealed" in flags or stats.is_concealed(state, target, attacker)):
        names.append("concealment")
    return [
        name
        for name in names
        if not stats.has_switch(state, attacker, f"ignores_{name}", target, words)
    ]


def _banes_of_position(
    state: State, attacker: Fighter, manner: Manner, situation: Situation
) -> Iterator[Modifier]:
    flags = situation.flags
    if manner.ranged and manner.strike and ("engaged" in flags or _is_engaged(state, attacker)):
        yield Modifier("engaged", -1)


def _banes_of_conditions(
    state: State, attacker: Fighter, target: Fighter, manner: Manner, targets: Collection[Id]
) -> Iterator[Modifier]:
    if manner.strike and attacker.has("prone"):
        yield Modifier("prone", -1)
    if attacker.has("restrained"):
        yield Modifier("restrained", -1)
    if _fears(attacker, target):
        yield Modifier("frightened", -1)
    if _leaves_out(state, attacker, "grabbed", targets):
        yield Modifier("grabbed", -1)
    if _leaves_out(state, attacker, "taunted", targets):
        yield Modifier("taunted", -2)
    if stats.is_defending(state, target):
        yield Modifier("defending target", -2)
