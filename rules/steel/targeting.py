"""Whom an ability reaches, by its printed distance and target. (Heroes: Space and movement.)"""

import re
from collections import Counter
from functools import partial

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import fold, listed
from fracas.rules.core.dice import total
from fracas.rules.core.events import Acted, Reminded
from fracas.rules.core.language.places import Area
from fracas.rules.core.mechanics import ground
from fracas.rules.core.mechanics.features import is_in_the_fight
from fracas.rules.core.mechanics.modifiers import bonuses
from fracas.rules.core.mechanics.targets import require_present
from fracas.rules.core.state import Id
from fracas.rules.steel import actions, edges, extras, results, squads, stats
from fracas.rules.steel.edges import Manner
from fracas.rules.steel.sheets import Ability, Fighter, Scene, State, Usage
from fracas.rules.steel.vocabulary import Words

_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4}
MOST_ATTACKERS = 3
_USUAL_REACH = {"melee": 1, "ranged": 5}
_RADIUS = r"^(\d+) (?:burst|aura)$"
_EVERY_ENEMY = re.compile(
    r"\b(?:each|every) (?:enemy|non-?[a-z]+) (?:in the encounter|on the (?:encounter )?map) "
    r"(?:must make|makes)\b",
    re.IGNORECASE,
)

# Those who attack each target, by the target.
Attackers = dict[Id, list[Id]]


def _number(pattern: str, ability: Ability) -> int | None:
    """Return the number that a pattern finds in the ability's printed distance."""
    found = re.search(pattern, ability.distance, re.IGNORECASE)
    return int(found[1]) if found else None


def is_area(ability: Ability) -> bool:
    """Return whether the ability has the Area keyword, or a shape."""
    return "area" in ability.keywords or bool(ability.area)


def own_words(ability: Ability) -> Words:
    """Return the words that hold of an ability however it is used, so neither melee nor ranged."""
    words = {"ability", f"using {fold(ability.name)}", *ability.keywords}
    if ability.signature:
        words.add("signature")
    if is_area(ability):
        words.add("area")
    return frozenset(words - set(_USUAL_REACH))


def _radius(ability: Ability) -> int | None:
    """Return the radius of a burst or an aura."""
    kind, _, size = ability.area.partition(":")
    return int(size) if kind == "burst" else _number(_RADIUS, ability)


def shape(ability: Ability) -> str:
    """Return its area as it is typed for a map, such as `line:10` or `cube:3`, or ""."""
    if ability.area:
        return ability.area
    radius = _radius(ability)
    if radius:
        return f"burst:{radius}"
    side = _number(r"^(\d+) cube", ability)
    if side:
        return f"cube:{side}"
    length = _number(r"^(\d+) [x×] \d+ line", ability)
    width = _number(r"^\d+ [x×] (\d+) line", ability)
    if not length:
        return ""
    return f"line:{length}" if width == 1 else f"line:{length}x{width}"


def within(ability: Ability) -> int:
    """Return how far from its user its area may begin, or 0 if it spreads from the user."""
    return _number(r"within (\d+)$", ability) or 0


def each_of(ability: Ability) -> str:
    """Return the word for those whom it takes all of: `enemies`, `allies`, `team`, or else ""."""
    wanted = ability.target.casefold()
    if wanted.startswith(("each enemy", "all enemies")) or _tests_every_enemy(ability):
        return "enemies"
    if wanted.startswith("self and each ally"):
        return "team"
    return "allies" if wanted.startswith(("each ally", "all allies")) else ""


def reaches(state: State, user: Fighter, ability: Ability) -> dict[str, int]:
    """Return how far it goes for this user in each way that it can be used."""
    ways = printed_reaches(ability)
    if _radius(ability):
        return ways  # A bonus to distance makes no area larger.
    for way in ways:
        words = own_words(ability) | {way}
        if way != "area":
            ways[way] += squads.benefit(state, user, way)
        elif "ranged" in ability.keywords:
            words |= {"ranged"}
        ways[way] += total(bonuses(state, user, "distance", None, words))
    return ways


def printed_reaches(ability: Ability) -> dict[str, int]:
    """Return how far it goes in each way that it can be used: melee, ranged or area."""
    if is_area(ability):
        far = _area_reach(ability)
        return {"area": far} if far else {}
    ways = {}
    for way in _USUAL_REACH:
        printed = _number(rf"{way} (\d+)", ability)
        if printed:
            ways[way] = printed
    if not ways:
        ways = {way: far for way, far in _USUAL_REACH.items() if way in ability.keywords}
    return ways


def _area_reach(ability: Ability) -> int | None:
    """Return how far an area's farthest square can be. One of an unusual shape goes unchecked."""
    radius = _radius(ability)
    if radius:
        return radius
    side = _number(r"^(\d+) (?:cube|wall|x)", ability)
    return side + within(ability) - 1 if side and within(ability) else None


def manner(
    state: State, user: Fighter, target: Fighter, ability: Ability, *, at_range: bool
) -> Manner:
    """Return what kind of ability it is this time. One that can be either prefers melee."""
    can_melee = "melee" in ability.keywords
    distance = _distance(state, user, target)
    too_far = distance > 1 and distance > reaches(state, user, ability).get("melee", 1)
    ranged = "ranged" in ability.keywords and (not can_melee or at_range or too_far)
    return Manner(
        melee=can_melee and not ranged,
        ranged=ranged,
        strike="strike" in ability.keywords,
        damaging=deals_damage(ability),
    )


def deals_damage(ability: Ability) -> bool:
    """Return whether any of its tiers deals damage."""
    tiers = ability.tiered.tiers if ability.tiered else ()
    for text in tiers:
        if any(isinstance(clause, results.Damage) for clause in results.read(text)):
            return True
    return False


def require_reach(scene: Scene, user: Fighter, target: Fighter, ability: Ability) -> None:
    """Forbid a target that is gone, hidden, too far away or out of line of effect."""
    require_present(scene, target.id)
    if not is_area(ability) and edges.is_hidden_from(scene.state, target, user):
        scene.forbid(
            f"{target.name} is hidden from {user.name}: only an area can target it. "
            "`search` may find it."
        )
    if _is_barred(scene.state, user, target, ability):
        scene.forbid(f"{ability.name} cannot target {target.name}. {_requirement(ability)}".strip())
    ways = reaches(scene.state, user, ability)
    if not ways:
        return
    if is_area(ability) and "within" in ability.distance:
        # An area spreads from its own origin, which its user need not see past.
        position = ground.relative_position(scene.state, user, target)
        if position and position.distance <= ways["area"]:
            return
    ground.require_within(scene, user, target, max(ways.values()), ability.name)


def _is_barred(state: State, user: Fighter, target: Fighter, ability: Ability) -> bool:
    return stats.has_switch(state, user, "barred", target, own_words(ability))


def _requirement(ability: Ability) -> str:
    """Return the ability's own sentence about what its target must be, or ""."""
    for passage in ability.effects:
        for sentence in passage.understood:
            if "must be" in sentence:
                return sentence.replace("*", "")
    return ""


def chosen(scene: Scene, user: Fighter, ability: Ability, named: list[Id]) -> list[Id]:
    """Return those named, less any whom an area spares. A burst on the map finds its own."""
    state = scene.state
    wanted = ability.target.casefold()
    radius = _radius(ability)
    if not named and radius and state.board and user.cell:
        burst = Area.burst(state.board, ground.space(state.board, user), radius, user.id)
        named = burst.catches(state)
    if not named and _tests_every_enemy(ability):
        named = _enemies_of(state, user)
    if is_area(ability):
        named = [who for who in named if _is_wanted(user, state[who], wanted)]
        allowed = [who for who in named if not _is_barred(state, user, state[who], ability)]
        if named and not allowed:
            scene.forbid(f"{ability.name} can target none of them. {_requirement(ability)}".strip())
        elif allowed != named:
            names = listed((state[who].name for who in allowed), "and")
            detail = f"{ability.name} targets only {names}. {_requirement(ability)}"
            scene.emit(Reminded("effect", user.id, detail=detail.rstrip(". ")))
        named = allowed or named
    most = printed_count(ability)
    if most and len(set(named)) > most and not _may_target_more(state, user, ability):
        scene.forbid(f"{ability.name} targets {wanted}.")
    return named


def _tests_every_enemy(ability: Ability) -> bool:
    """Return whether its text has each enemy in the encounter make its test."""
    if not (ability.tiered and ability.tiered.test):
        return False
    return any(_EVERY_ENEMY.search(passage.text) for passage in ability.effects)


def _enemies_of(state: State, user: Fighter) -> list[Id]:
    present = [each for each in state.combatants.values() if is_in_the_fight(state, each)]
    return [each.id for each in present if _is_wanted(user, each, "each enemy")]


def needs_targets(state: State, user: Fighter, ability: Ability) -> bool:
    """Return whether it has tiers, or rules for each target that would be lost if none is named.

    A burst on the map may truly catch nobody.
    """
    if ability.tiered:
        return True
    if _radius(ability) and state.board and user.cell:
        return False
    using = f"using {fold(ability.name)}"
    return any(rule.on == "affects" and using in rule.if_ for rule in user.sheet.rules)


def printed_count(ability: Ability) -> int | None:
    """Return how many targets its Target line allows, if that is one plain number."""
    wanted = ability.target.casefold()
    if "per minion" in wanted or " and " in wanted:
        return None
    return _COUNTS.get(wanted.partition(" ")[0])


def _may_target_more(state: State, user: Fighter, ability: Ability) -> bool:
    """Return whether a modifier would add targets, if every extra were bought."""
    words = own_words(ability) | {f"extra {each + 1}" for each in range(len(ability.extras))}
    fields = ("more_targets", "targets_per_extra")
    return any(stats.has_switch(state, user, field, None, words) for field in fields)


def remind_of_too_many(
    scene: Scene, who: Id, ability: Ability, count: int, words: Words, bought: extras.Bought
) -> None:
    """Say so if more are targeted than what was paid allows. An extra can still be bought."""
    state = scene.state
    most = printed_count(ability)
    if not most or count <= most or not _may_target_more(state, scene[who], ability):
        return
    most += total(bonuses(state, scene[who], "more_targets", None, words))
    for_each = total(bonuses(state, scene[who], "targets_per_extra", None, words))
    most += for_each * max(bought.values(), default=0)
    if count > most:
        detail = f"{ability.name} has {count} targets, and what was spent pays for {most}"
        scene.emit(Reminded("effect", who, detail=detail))


def _is_wanted(user: Fighter, target: Fighter, wanted: str) -> bool:
    """Return whether the printed target covers this one. An object is nobody's enemy or ally."""

    def mentions(word: str) -> bool:
        return re.search(rf"\b{word}", wanted) is not None

    enemies = mentions("enem")
    allies = mentions("all(?:y|ies)")
    if target.sheet.is_object:
        return mentions("object") or not (enemies or allies or mentions("creature"))
    if enemies and not allies:
        return target.side != user.side
    if allies and not enemies:
        return target.side == user.side
    return True


def _distance(state: State, a: Fighter, b: Fighter) -> int:
    """Return the distance between two creatures, or 0 if either is off the map."""
    position = ground.relative_position(state, a, b)
    return position.distance if position else 0


def is_a_squads_attack(user: Fighter, ability: Ability) -> bool:
    """Return whether the other minions of the user's squad can join in."""
    return bool(user.sheet.is_minion and ability.tiered and "strike" in ability.keywords)


def free_minions(state: State, user: Fighter, usage: Usage) -> list[Fighter]:
    """Return those of the user's squad who can still take such an action."""
    able = [each for each in squads.with_squadmates(state, user) if stats.can_act(each)]
    if usage == "trait" or not squads.is_on_turn(state, user.id):
        return able
    return [each for each in able if actions.paid_with(state, each, usage)]


def whole_squad(
    scene: Scene, user: Fighter, ability: Ability, targets: list[Id], usage: Usage
) -> Attackers:
    """Return who attacks each target, with all the free minions, and log those who sit it out."""
    state = scene.state
    if not is_a_squads_attack(user, ability):
        raise Refused("Only a minion's strike is made with `squad`.")
    free = free_minions(state, user, usage)
    found = spread(state, free, ability, targets)
    if not found:
        raise Refused(f"None of {user.name}'s squad can still attack any of them.")
    idle = [each for each in free if not any(each.id in group for group in found.values())]
    reasons = Counter(_why_idle(state, each, ability, targets) for each in idle)
    for reason, count in reasons.items():
        verb = "sits" if count == 1 else "sit"
        detail = f"{count} of the {len(free)} minions {verb} it out: {reason}"
        scene.emit(Acted(user.id, "sit out", cause=detail))
    return found


def spread(state: State, minions: list[Fighter], ability: Ability, targets: list[Id]) -> Attackers:
    """Return who attacks each target, with the minions spread evenly over them.

    Those with the fewest targets in reach pick first, and one that reaches none sits it out.
    """
    found: Attackers = {who: [] for who in targets}
    in_reach = {}
    for minion in minions:
        in_reach[minion.id] = [who for who in found if _reaches(state, minion, state[who], ability)]
    for minion_id in sorted(in_reach, key=lambda each: len(in_reach[each])):
        with_room = [who for who in in_reach[minion_id] if len(found[who]) < MOST_ATTACKERS]
        if with_room:
            found[min(with_room, key=lambda who: len(found[who]))].append(minion_id)
    return {who: group for who, group in found.items() if group}


def _why_idle(state: State, minion: Fighter, ability: Ability, targets: list[Id]) -> str:
    if any(_reaches(state, minion, state[who], ability) for who in targets):
        return f"at most {MOST_ATTACKERS} attack one target"
    return "no target is in reach"


def _reaches(state: State, user: Fighter, target: Fighter, ability: Ability) -> bool:
    if edges.is_hidden_from(state, target, user):
        return False
    position = ground.relative_position(state, user, target)
    return position is None or position.reaches(
        max(reaches(state, user, ability).values(), default=1)
    )


def attackers(
    scene: Scene, user: Fighter, ability: Ability, targets: list[Id], usage: Usage
) -> Attackers:
    """Return who attacks each target.

    In a squad's attack, a target is named once for each minion that goes for it.
    (Monsters: Minions.)
    """
    state = scene.state
    is_granted_to_one = usage == "trait" and len(targets) == 1
    if is_granted_to_one or not is_a_squads_attack(user, ability):
        return {who: [user.id] for who in targets}
    free = free_minions(state, user, usage)
    if len(targets) > len(free):
        scene.forbid(f"Only {len(free)} of {user.name}'s squad can still attack.")
    if max(Counter(targets).values(), default=0) > MOST_ATTACKERS:
        scene.forbid(f"At most {MOST_ATTACKERS} minions attack one target.")
    found: Attackers = {}
    for who in targets:
        free.sort(key=partial(_distance, state, state[who]))
        found.setdefault(who, []).append(free.pop(0).id if free else user.id)
    return found
