"""The edges and banes of an ability roll against one target: the seven modifiers, and the conditions."""

from collections.abc import Collection

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.dice import Modifier
from fracas.rules.core.geometry import sight
from fracas.rules.core.mechanics import ground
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
    """What the GM says of it. A flag counts once, even if the map says the same."""

    flags: frozenset[str] = frozenset()
    edges: int = 0
    banes: int = 0
    without: tuple[str, ...] = ()


def is_hidden_from(state: State, hider: Fighter, observer: Fighter) -> bool:
    is_foe = hider.side != observer.side
    return (
        is_foe and hider.has("hidden") and observer.id not in conditions.SEEN_BY.of(state, hider.id)
    )


def _can_flank(state: State, flanker: Fighter, target: Fighter) -> bool:
    has_spent = (
        actions.TRIGGERED.of(state, flanker.id) >= flanker.sheet.triggers
        and not state.settings.spent_flank
    )
    seen = ground.relative_position(state, flanker, target)
    return stats.can_react(flanker) and not has_spent and (seen is None or seen.reaches(1))


def _is_flanked(state: State, attacker: Fighter, target: Fighter) -> bool:
    seen = ground.relative_position(state, attacker, target)
    return seen is not None and any(
        _can_flank(state, ally, target)
        and sight.are_opposite(seen.board, seen.own, ground.space(seen.board, ally), seen.other)
        for ally in state.allies(attacker)
        if ally.cell and attacker.side != target.side
    )


def _is_engaged(state: State, attacker: Fighter) -> bool:
    bearings = (
        ground.relative_position(state, attacker, each)
        for each in state.enemies(attacker)
        if stats.can_act(each)
    )
    return any(seen and seen.reaches(1) for seen in bearings)


def _has_high_ground(attacker: Fighter, seen: ground.RelativePosition | None) -> bool:
    stands = not attacker.altitude or (attacker.sheet.climb and not attacker.sheet.fly)
    return stands and seen is not None and seen.own.floor >= seen.other.floor + seen.other.tall


def _leaves_out(state: State, attacker: Fighter, name: str, targets: Collection[Id]) -> bool:
    """Whether it has the condition, and aims at anyone but its source."""
    effect = attacker.effect(name)
    if effect is None or effect.source in targets:
        return False
    seen = (
        ground.relative_position(state, attacker, state[effect.source]) if effect.source else None
    )
    return name != "taunted" or seen is None or seen.is_clear


def _fears(fearer: Fighter, feared: Fighter) -> bool:
    fear = fearer.effect("frightened")
    return fear is not None and fear.source == feared.id


def is_aided(state: State, attacker: Fighter, target: Fighter) -> bool:
    aid = target.effect("exposed")
    return bool(
        aid and aid.source and aid.source != attacker.id and state[aid.source].side == attacker.side
    )


def against(
    state: State,
    attacker: Fighter,
    target: Fighter,
    manner: Manner,
    situation: Situation,
    targets: Collection[Id],
) -> list[Modifier]:
    flags, seen, strike = (
        situation.flags,
        ground.relative_position(state, attacker, target),
        manner.strike,
    )
    flanks = manner.melee and strike and ("flank" in flags or _is_flanked(state, attacker, target))
    unseen = is_hidden_from(state, attacker, target) or target.id in conditions.JUST_REVEALED.of(
        state, attacker.id
    )
    leanings = {
        "flanking": flanks and _can_flank(state, attacker, target),
        "high ground": "high" in flags or _has_high_ground(attacker, seen),
        "hidden": unseen,
        "prone target": manner.melee and target.has("prone"),
        "restrained target": target.has("restrained"),
        "surprised target": target.has("surprised"),
        "frightened target": _fears(target, attacker),
        "unconscious target": 2 * target.has("unconscious"),
        "Aid Attack": is_aided(state, attacker, target),
        "captain": strike * squads.benefit(state, attacker, "edges"),
        "the GM's edge": situation.edges,
        "cover": -(manner.damaging and ("cover" in flags or bool(seen and seen.has_cover))),
        "concealment": -(strike and ("concealed" in flags or stats.is_concealed(state, target))),
        "engaged": -(
            manner.ranged and strike and ("engaged" in flags or _is_engaged(state, attacker))
        ),
        "prone": -(strike and attacker.has("prone")),
        "restrained": -attacker.has("restrained"),
        "frightened": -_fears(attacker, target),
        "grabbed": -_leaves_out(state, attacker, "grabbed", targets),
        "taunted": -2 * _leaves_out(state, attacker, "taunted", targets),
        "defending target": -2 * stats.is_defending(state, target),
        "the GM's bane": -situation.banes,
    }
    return [
        Modifier(label, int(value)) for label, value in leanings.items() if value
    ] + power.on_every_roll(state, attacker)
