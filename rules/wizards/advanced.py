"""Using an Advanced Action. (Book: characters, Advanced Actions.)"""

from attrs import evolve

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Incomplete, Refused
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Acted
from fracas.rules.core.geometry.cells import Cell, cell_name
from fracas.rules.core.language.places import area_named
from fracas.rules.core.mechanics.abilities import spend_use
from fracas.rules.core.mechanics.harm import Blow
from fracas.rules.core.state import Id
from fracas.rules.wizards import arms, attacks, costs, harm, hits, ladder, reach
from fracas.rules.wizards.hits import Swing
from fracas.rules.wizards.position import Position
from fracas.rules.wizards.sheets import IMPROVISED, Advanced, Fighter, Scene, Weapon


def use(
    scene: Scene,
    user: Fighter,
    ability: Advanced,
    targets: list[Id],
    *,
    where: Position,
    dealt: int | None,
    all_out: bool = False,
) -> None:
    """Pay for an Advanced Action and carry it out. Its stress is marked last (our reading)."""
    spend_use(scene, user.id, ability)
    if not ability.area and (ability.attack or ability.range):
        targets = reach.not_walled_off(scene, user, targets)
    actions = ability.actions
    if ability.reaction:
        costs.spend_reaction(scene, user.id, ability)
        actions = 0
    if ability.attack:
        weapon = _weapon_for(scene, user, ability)
        if all_out:
            arms.require_heavy(scene, weapon, "swings all-out")
        arms.ready(scene, user.id, weapon)
        swing = Swing(
            user.id,
            weapon,
            shoots=ability.attack == "shoot",
            position=where,
            all_out=all_out,
            ability=ability,
            actions=actions,
            dealt=dealt,
        )
        attacks.attack(scene, swing, targets)
    else:
        scene.system.budget.spend(scene, user.id, actions)
        _require_in_range(scene, user, ability, targets)
        for who in targets:
            scene.emit(Acted(user.id, "use" if who == user.id else "use on", who, ability.name))
            _take_effect(scene, ability, user.id, who, dealt)
    costs.mark_stress(scene, user.id, ability.stress_cost, ability.name)


def caught_in_area(scene: Scene, user: Fighter, ability: Advanced, at: Cell | None) -> list[Id]:
    """Return whom the ability's area catches. A burst with no range spreads from its user."""
    if at:
        shape = f"{ability.area}:{cell_name(at)}"
    elif ability.area.startswith("burst") and not ability.range:
        shape = ability.area
    else:
        raise Incomplete(f"Say where {ability.name} is aimed: at=CELL, or {ability.area}:CELL")
    caught = area_named(scene.state.but(active=user.id), shape).catches(scene.state)
    if ability.attack:
        caught = [who for who in caught if who != user.id]
    if not caught:
        raise Refused("That area catches nobody.")
    return caught


def _weapon_for(scene: Scene, user: Fighter, ability: Advanced) -> Weapon:
    """Return the first weapon that suits the attack. One with damage of its own needs none."""
    if ability.damage is not None:
        return evolve(IMPROVISED, name=ability.name, damage=ability.damage, range=ability.range)
    shoots = ability.attack == "shoot"
    for weapon in arms.in_hand_first(scene.state, user):
        suits = weapon.ranged == shoots or "thrown" in weapon.keywords
        if suits and not weapon.inflicts:
            return weapon
    return IMPROVISED


def _require_in_range(scene: Scene, user: Fighter, ability: Advanced, targets: list[Id]) -> None:
    """Forbid a target beyond the ability's range, if it has one."""
    if ability.range:
        as_weapon = Weapon(name=ability.name, range=ability.range)
        reach.require_targets_in_range(
            scene, user, targets, as_weapon, shoots=True, is_an_area=bool(ability.area)
        )


def _take_effect(scene: Scene, ability: Advanced, user: Id, who: Id, dealt: int | None) -> None:
    """Do to one target what an ability with no attack roll does."""
    # The helpless get no save, as in a fall.
    if ability.save and scene[who].up:
        save = ladder.endure(scene, who, [ability.save], ability.name)
        if ladder.withstands(scene, save, user, [*ability.kind, *ability.gives]):
            return
    if ability.damage:
        if dealt is None:
            term = Modifier(ability.name, ability.damage + ability.extra)
        else:
            term = Modifier("called", dealt)
        scene.system.harm.deal(scene, who, Blow((term,), ability.kind, by=user, cause=ability.name))
        if harm.passes_through(scene[who], ability.kind):
            return
    if scene[who].status == "dead":
        return
    if ability.heal:
        scene.system.harm.heal(scene, who, ability.heal, ability.name)
    for name in ability.lifts:
        effects.lift(scene, who, name, ability.name)
    hits.give_effects(scene, ability, user, who)
