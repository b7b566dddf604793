"""Whom an ability can reach, read from its printed distance and target."""

import re
from collections import Counter
from functools import partial

from fracas.rules.core.language.places import Area
from fracas.rules.core.mechanics import ground
from fracas.rules.core.mechanics.targets import require_present
from fracas.rules.core.state import Id
from fracas.rules.steel import actions, conditions, edges, results, squads, stats
from fracas.rules.steel.edges import Manner
from fracas.rules.steel.sheets import Ability, Fighter, Scene, State

_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4}
_MOST_ATTACKERS = 3


def _number(pattern: str, ability: Ability) -> int | None:
    return int(found[1]) if (found := re.search(pattern, ability.distance, re.IGNORECASE)) else None


def is_area(ability: Ability) -> bool:
    return "area" in ability.keywords


def reaches(state: State, user: Fighter, ability: Ability) -> dict[str, int]:
    """How far it goes, in each way that it can be used. An area that is not a plain one goes unchecked."""
    if is_area(ability):
        side, within = (
            _number(r"^(\d+) (?:cube|wall|x)", ability),
            _number(r"within (\d+)$", ability),
        )
        far = _number(r"^(\d+) (?:burst|aura)$", ability) or (side and within and side + within - 1)
        return {"area": far} if far else {}
    usual = {"melee": 1, "ranged": 5}
    printed = {way: _number(rf"{way} (\d+)", ability) for way in usual}
    ways = {way: far for way, far in printed.items() if far} or {
        way: usual[way] for way in usual if way in ability.keywords
    }
    return {way: far + squads.benefit(state, user, way) for way, far in ways.items()}


def manner(
    state: State, user: Fighter, target: Fighter, ability: Ability, *, at_range: bool
) -> Manner:
    """One that is both melee and ranged is melee if it can be."""
    ways, seen = reaches(state, user, ability), ground.relative_position(state, user, target)
    can_melee, can_range = "melee" in ability.keywords, "ranged" in ability.keywords
    too_far = bool(seen and seen.distance > ways.get("melee", 1))
    ranged = can_range and (not can_melee or at_range or too_far)
    tiers = ability.tiered.tiers if ability.tiered else ()
    damaging = any(
        isinstance(clause, results.Damage) for text in tiers for clause in results.read(text)
    )
    return Manner(can_melee and not ranged, ranged, "strike" in ability.keywords, damaging)


def require_reach(scene: Scene, user: Fighter, target: Fighter, ability: Ability) -> None:
    require_present(scene, target.id)
    if not is_area(ability) and edges.is_hidden_from(scene.state, target, user):
        scene.forbid(
            f"{target.name} is hidden from {user.name}: only an area can target it. `search` may find it."
        )
    ways = reaches(scene.state, user, ability)
    seen = ground.relative_position(scene.state, user, target)
    # An area spreads from its own origin, which its user need not see past.
    if ways and not (
        is_area(ability) and seen and seen.distance <= ways["area"] and "within" in ability.distance
    ):
        ground.require_within(scene, user, target, max(ways.values()), ability.name)


def chosen(scene: Scene, user: Fighter, ability: Ability, named: list[Id]) -> list[Id]:
    """Those named, less any whom an area spares. A burst on the map finds its own."""
    state, wanted = scene.state, ability.target.casefold()
    radius = _number(r"^(\d+) (?:burst|aura)$", ability)
    if not named and radius and state.board and user.cell:
        named = Area.burst(state.board, ground.space(state.board, user), radius, user.id).catches(
            state
        )
    if is_area(ability):
        named = [who for who in named if _is_wanted(user, state[who], wanted)]
    most = _COUNTS.get(wanted.partition(" ")[0])
    if most and "per minion" not in wanted and " and " not in wanted and len(set(named)) > most:
        scene.forbid(f"{ability.name} targets {wanted}.")
    return named


def _is_wanted(user: Fighter, target: Fighter, wanted: str) -> bool:
    """An object is nobody's enemy or ally, whichever side it was entered on."""
    enemies, allies, creatures, objects = (
        bool(re.search(rf"\b{word}", wanted))
        for word in ("enem", "all(?:y|ies)", "creature", "object")
    )
    if "object" in target.sheet.role:
        return objects or not (enemies or allies or creatures)
    return enemies == allies or (target.side == user.side) == allies


def _distance(state: State, a: Fighter, b: Fighter) -> int:
    seen = ground.relative_position(state, a, b)
    return seen.distance if seen else 0


def attackers(
    scene: Scene, user: Fighter, ability: Ability, targets: list[Id]
) -> dict[Id, list[Id]]:
    """Who attacks each target. In a squad's attack a target is named once for each minion that goes for it."""
    state = scene.state
    if not (user.sheet.is_minion and ability.tiered and "strike" in ability.keywords):
        return {who: [user.id] for who in targets}
    on_turn = conditions.is_on_turn(state, user.id)
    free = [
        each
        for each in squads.fellows(state, user)
        if stats.can_act(each) and (not on_turn or actions.paid_with(state, each, ability.usage))
    ]
    if len(targets) > len(free):
        scene.forbid(f"Only {len(free)} of {user.name}'s squad can still attack.")
    if max(Counter(targets).values(), default=0) > _MOST_ATTACKERS:
        scene.forbid(f"At most {_MOST_ATTACKERS} minions attack one target.")
    found: dict[Id, list[Id]] = {}
    for who in targets:
        free.sort(key=partial(_distance, state, state[who]))
        found.setdefault(who, []).append(free.pop(0).id if free else user.id)
    return found
