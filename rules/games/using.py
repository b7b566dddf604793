"""Using an action: an attack, a threat that calls for saves, or one that is made of others."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from fracas.rules.core.basics.errors import Incomplete
from fracas.rules.core.events import Acted, Reminded
from fracas.rules.core.mechanics.abilities import spend_use, why_spent
from fracas.rules.core.mechanics.ground import relative_position
from fracas.rules.core.state import GONE, Id
from fracas.rules.core.state.features import Trigger
from fracas.rules.games import budget, movement
from fracas.rules.games.attacks import Swing, attack, require_fair_target
from fracas.rules.games.blows import blow_of, called_damage, roll_damage
from fracas.rules.games.damage_parts import damage_part
from fracas.rules.games.riders import ride
from fracas.rules.games.saves import Threat, roll_save
from fracas.rules.games.sheets import Action, Fighter, Scene, Sheet, State


def use(scene: Scene, swing: Swing, targets: Sequence[Id]) -> None:
    """Pay for an action, and carry it out on its targets."""
    action = swing.action
    if not targets and needs_targets(scene[swing.who].sheet, action):
        raise Incomplete(f"Say whom {action.name} is aimed at.")
    if action.is_attack:
        for target in targets:
            _pay(scene, swing)
            attack(scene, swing, target)
            ride(scene, swing.who, action, "use", target)
        return
    _pay(scene, swing)
    _carry_out(scene, swing, targets)


def needs_targets(sheet: Sheet, action: Action) -> bool:
    """Return whether an action does anything to others, and so must be told whom."""
    if action.makes:
        parts = [part_named(sheet, each) for each in action.makes]
        return any(part and needs_targets(sheet, part) for part in parts)
    return action.is_attack or action.threatens or _name_them(action.riders)


def _name_them(riders: Iterable[Trigger]) -> bool:
    """Return whether any of the riders does something to a target."""
    return any("them" in line.split() for rider in riders for line in rider.do)


def part_named(sheet: Sheet, name: str) -> Action | None:
    """Return the first action that a part such as `Claw|Tail` names, if the stat block has one."""
    return next(iter(choices_for(sheet, name)), None)


def choices_for(sheet: Sheet, part: str) -> list[Action]:
    """Return the actions that may be used for one part of another. None of them has parts."""
    by_name = {each.name: each for each in sheet.abilities if not each.makes}
    return [by_name[name] for name in part.split("|") if name in by_name]


def _pay(scene: Scene, swing: Swing) -> None:
    scene.system.budget.spend(scene, swing.who, swing.action)
    spend_use(scene, swing.who, swing.action)


def _carry_out(scene: Scene, swing: Swing, targets: Sequence[Id]) -> None:
    """Do what an action that is no attack does."""
    action = swing.action
    scene.emit(Acted(swing.who, "use", cause=action.name))
    if action.makes:
        _use_its_parts(scene, swing, targets)
    elif action.threatens:
        _threaten(scene, swing, targets)
    if _name_them(rider for rider in action.riders if rider.on == "use"):
        for target in targets:
            ride(scene, swing.who, action, "use", target)
    else:
        ride(scene, swing.who, action, "use", None)
    left = action.by_hand
    if not (left or action.makes or action.threatens or action.riders):
        left = action.text
    if left:
        scene.emit(Reminded("by hand", swing.who, detail=left.rstrip(".")))


def _use_its_parts(scene: Scene, swing: Swing, targets: Sequence[Id]) -> None:
    """Use each part in turn, going round the targets who are still in the fight."""
    user = scene[swing.who]
    is_multiattack = swing.action.usage == "action"
    for number, name in enumerate(swing.action.makes):
        left = [who for who in targets if scene[who].status not in GONE]
        if (targets and not left) or not scene[user.id].up:
            return
        target = scene[left[number % len(left)]] if left else None
        part = _best_choice(scene.state, user, name, target)
        # The rest of a Multiattack may want other targets, and is offered.
        if part is None or (is_multiattack and not part.is_attack):
            continue
        if is_multiattack and user.id == scene.state.active:
            budget.ACTION_USED.add(scene, user.id, part.name)
        spend_use(scene, user.id, part)
        if not part.is_attack:
            _carry_out(scene, evolve(swing, action=part), left)
        elif target:
            attack(scene, evolve(swing, action=part), target.id)
            ride(scene, user.id, part, "use", target.id)


def _best_choice(state: State, user: Fighter, part: str, target: Fighter | None) -> Action | None:
    """Return the first choice for a part that is unspent and, if any does, reaches the target."""
    choices = [
        each for each in choices_for(user.sheet, part) if not why_spent(state, user.id, each)
    ]
    position = relative_position(state, user, target) if target else None
    if position:
        choices.sort(key=lambda each: movement.cells_reached(user.sheet, each) < position.distance)
    return next(iter(choices), None)


def _threaten(scene: Scene, swing: Swing, targets: Sequence[Id]) -> None:
    user = scene[swing.who]
    action = swing.action
    for target in targets:
        require_fair_target(scene, swing, target)
        if not action.area:
            movement.require_within(scene, user, scene[target], action.range, action.name)
    threat = None
    if action.save:
        kinds = tuple(damage_part(part).kind for part in action.damage)
        threat = Threat(
            action.save,
            action.dc,
            action.name,
            user.id,
            kinds,
            leanings=swing.leanings,
            cover=swing.cover,
        )
    saved = save_or_suffer(scene, targets, threat, action, user.id, swing.dealt)
    for target in targets:
        ride(scene, user.id, action, "success" if target in saved else "failure", target)


def save_or_suffer(
    scene: Scene,
    targets: Sequence[Id],
    threat: Threat | None,
    action: Action,
    by: Id | None,
    dealt: int | None = None,
) -> list[Id]:
    """Roll each target's save, and then the damage once for all. Return those who saved."""
    saved = [who for who in targets if threat and roll_save(scene, who, threat)]
    harmed = [who for who in targets if action.half or who not in saved]
    if not harmed:
        return saved
    if dealt is None:
        portions = roll_damage(scene, by, action.damage)
    else:
        portions = called_damage(dealt, action.damage)
    if not portions:
        return saved
    for who in harmed:
        own = [each.halved("saved") for each in portions] if who in saved else portions
        scene.system.harm.deal(scene, who, blow_of(own, by, action.name))
    return saved
