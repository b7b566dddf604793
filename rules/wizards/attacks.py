"""Strike and Shoot: the roll, and the target's answer to a Miss or a Partial."""

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Acted, Reminded
from fracas.rules.core.mechanics.attacks import aim, attacking, land
from fracas.rules.core.mechanics.targets import require_another, require_present
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import Id
from fracas.rules.wizards import arms, hits, ladder, moments, position, reach, stats
from fracas.rules.wizards.hits import Swing
from fracas.rules.wizards.ladder import Outcome
from fracas.rules.wizards.sheets import BARE_HANDS, Attribute, Fighter, Scene, Weapon

# A weapon that was given no name is not named in the log.
_UNNAMED = Weapon().name


def require_target(scene: Scene, attacker: Id, who: Id) -> None:
    """Forbid an attack on oneself, or on someone who is not in the fight."""
    require_another(scene, attacker, who)
    require_present(scene, who)


def attack(scene: Scene, swing: Swing, targets: list[Id]) -> None:
    """Make one attack: one roll, read against each target's Defense. (Book: Combat, attacks.)"""
    for who in targets:
        require_target(scene, swing.who, who)
    attacker = scene[swing.who]
    is_an_area = bool(swing.ability and swing.ability.area)
    reach.require_targets_in_range(
        scene, attacker, targets, swing.weapon, shoots=swing.shoots, is_an_area=is_an_area
    )
    map_flags = [
        reach.flags_from_map(scene, attacker, scene[who], swing.weapon, shoots=swing.shoots)
        for who in targets
    ]
    if swing.weapon.inflicts and not _are_together(scene, targets):
        scene.forbid(f"{swing.weapon.name} catches only those who are adjacent to one another.")
    earlier = arms.pay_for_attack(
        scene, swing.who, swing.weapon, swing.actions, shoots=swing.shoots
    )
    if "scattered" in swing.weapon.keywords:
        _scatter(scene, swing, targets)
        return

    swings = [evolve(swing, position=swing.position.adding(flags)) for flags in map_flags]
    aimed = [(each, _aim(scene, each, who)) for each, who in zip(swings, targets, strict=True)]
    rolls = [_build_roll(scene, each, scene[who], earlier) for each, who in aimed]
    effects.lift(scene, swing.who, "steady")
    effects.lift(scene, swing.who, "suppressed")
    with ladder.checking(scene, rolls[0], harms=not swing.weapon.inflicts) as first:
        for index, (each, who) in enumerate(aimed):
            outcome = _read_again(scene, each, rolls[index], first) if index else first
            with attacking(scene, each.words):
                _resolve(scene, each, who, outcome)
    scene.announce(Moment(moments.AFTER_THE_BLOW))


def _aim(scene: Scene, swing: Swing, who: Id) -> Id:
    """Announce the attack on one target, and return whom it then goes for."""
    with attacking(scene, swing.words):
        return aim(scene, swing.who, who)


def _are_together(scene: Scene, targets: list[Id]) -> bool:
    """Return whether a chain of adjacent targets joins every one of them to the first."""
    joined = targets[:1]
    for link in joined:  # The list grows as it is read.
        for who in targets:
            if who not in joined and not reach.is_beyond(scene.state, scene[link], scene[who], 1):
                joined.append(who)
    return set(joined) == set(targets)


def _scatter(scene: Scene, swing: Swing, targets: list[Id]) -> None:
    """Scatter caltrops or the like, which need no roll. (Book: Gear and Harm, weapons.)"""
    for who in targets:
        scene.emit(Acted(swing.who, "scatter", who, swing.name))
        hits.snare(scene, swing, who)


def _build_roll(scene: Scene, swing: Swing, target: Fighter, earlier: int) -> Roll:
    """Return the attack roll against one target, after so many earlier attacks."""
    attacker = scene[swing.who]
    own = _own_terms(scene, swing, earlier)
    terms = position.terms_against(scene, attacker, target, swing.position, own, swing.words)
    purpose = "shoot" if swing.shoots else "strike"
    cause = "" if swing.name == _UNNAMED else swing.name
    return ladder.build_roll(purpose, attacker.id, terms, target.id, cause)


def _own_terms(scene: Scene, swing: Swing, earlier: int) -> list[Modifier]:
    """Return the terms of an attack roll that are the same against any target."""
    attacker = scene[swing.who]
    house = scene.settings
    terms = [stats.to_hit(attacker.sheet, _attribute(swing))]
    if earlier:
        terms.append(_multiple_attack_penalty(earlier))
    if swing.ability:
        terms.append(Modifier(swing.ability.name, swing.ability.bonus))
    if swing.all_out:
        terms.append(Modifier("all-out", -2))
    if attacker.has("steady"):
        terms.append(Modifier("Steady", house.steady, house=True))
    if attacker.has("suppressed"):
        terms.append(Modifier("Suppressed", -house.suppress, house=True))
    return terms


def _attribute(swing: Swing) -> Attribute:
    """Return the attribute with which a hero makes the attack (our reading)."""
    if swing.ability and swing.ability.attribute:
        return swing.ability.attribute
    if swing.weapon.attribute:
        return swing.weapon.attribute
    return "agility" if swing.shoots else "might"


def _multiple_attack_penalty(earlier: int) -> Modifier:
    """Return the penalty after one or more attacks in an activation. (Book: Combat, actions.)"""
    if earlier == 1:
        return Modifier("second attack", -2)
    if earlier == 2:
        return Modifier("third attack", -4)
    return Modifier("further attack", -4)


def _read_again(scene: Scene, swing: Swing, roll: Roll, first: Outcome) -> Outcome:
    """Read the same dice, with the same Push, against a further target."""
    if ladder.PUSH in first.rolled.modifiers:
        roll = ladder.with_push(roll)
    rolled = ladder.read(scene[swing.who], roll, first.dice)
    scene.emit(rolled)
    return evolve(first, rolled=rolled)


def _resolve(scene: Scene, swing: Swing, who: Id, outcome: Outcome) -> None:
    """Do what the roll's band means for one target. (Book: Combat, attacks.)"""
    if outcome.result == "miss":
        offered = ("strike",) if _can_riposte(scene, swing, who) else ()
        if scene.choose("miss", who, offered):
            riposte(scene, who, swing.who, "strike back")
        return
    land(scene, swing.who, who, [outcome.result])
    if swing.weapon.inflicts:
        hits.snare(scene, swing, who)
    elif outcome.result == "partial":
        _resolve_partial(scene, swing, who, outcome)
    else:
        hits.land(scene, swing, who, outcome)


def _resolve_partial(scene: Scene, swing: Swing, who: Id, outcome: Outcome) -> None:
    """Land a Partial, at −1 damage unless the target counters or breaks away instead."""
    offered = []
    if _can_riposte(scene, swing, who):
        offered.append("counter")
    if _can_answer(scene, swing, who):
        offered.append("breakaway")
    answer = scene.choose("partial", who, tuple(offered))
    hits.land(scene, swing, who, outcome, full_damage=bool(answer))
    if not answer or not scene[who].up:
        return
    if answer == "counter":
        riposte(scene, who, swing.who, "counter")
    else:
        scene.emit(Reminded("breakaway", who))


def _can_answer(scene: Scene, swing: Swing, who: Id) -> bool:
    """Return whether the target is in a melee in which it can answer the attack."""
    if swing.shoots or swing.riposte or not scene[who].up:
        return False
    return not stats.in_hand(scene.state, scene[who]).ranged


def _can_riposte(scene: Scene, swing: Swing, who: Id) -> bool:
    """Return whether the target can answer the attack with a Strike of its own."""
    # In one's own activation a Strike is an action, so it is not offered as a riposte.
    if who == scene.state.active or not _can_answer(scene, swing, who):
        return False
    spaces = reach.melee_reach(stats.in_hand(scene.state, scene[who]))
    return not reach.is_beyond(scene.state, scene[who], scene[swing.who], spaces)


def riposte(scene: Scene, who: Id, target: Id, why: str) -> None:
    """Strike outside one's own activation, with whatever is in hand. `why` is a phrase's key."""
    fighter = scene[who]
    if who == scene.state.active:
        raise Refused(f"It is {fighter.name}'s own activation: use attack.")
    weapon = stats.in_hand(scene.state, fighter)
    if weapon.ranged:
        weapon = BARE_HANDS
    scene.system.budget.require_able(scene, fighter)
    scene.emit(Acted(who, why, target))
    attack(scene, Swing(who, weapon, riposte=True), [target])
