"""What an ability does to those whom it touches: saves, damage, and the conditions that it gives.

The book calls those conditions its riders.
"""

from collections.abc import Collection

from fracas.rules.core.dice import Modifier
from fracas.rules.core.effects import Duration
from fracas.rules.core.events import Acted, Reminded
from fracas.rules.core.language.places import Area
from fracas.rules.core.mechanics import ground
from fracas.rules.core.mechanics.abilities import spend_use
from fracas.rules.core.mechanics.harm import Blow
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import GONE, Effect, Id
from fracas.rules.sovereigns import condition_rules, conditions, harm, phases, saves, stats
from fracas.rules.sovereigns.sheets import Ability, Fighter, Scene, State


def take_effect(
    scene: Scene, who: Id, ability: Ability, caught: dict[Id, int | None], action: str = "resolve"
) -> None:
    """Carry out a declaration, a maneuver or an aura. (Book: Declarations.)

    `caught` holds each target's called save, if any. In our reading the saves come first, and
    the damage is then rolled once for all who failed.
    """
    require_in_reach(scene, caught)
    in_reach = [target for target in caught if not conditions.removal(scene[target])]
    if in_reach:
        caught = {target: caught[target] for target in in_reach}
    spend_use(scene, who, ability)
    scene.emit(Acted(who, action, cause=ability.name))
    if ability.type == "declaration" and ability.step == "crushing" and len(caught) > 1:
        scene.emit(Reminded("warning", who, topic="crushing several", detail=ability.name))
    failed = _roll_saves(scene, who, ability, caught)
    blow = None
    if failed and ability.step != "none":
        blow = blow_of(ability, who, (_ladder_damage(scene, who, ability),))
    for target in caught:
        if target in failed:
            _after_a_failed_save(scene, who, ability, target, blow)
        else:
            _after_a_save(scene, who, ability, target)
    phases.summon(scene, who, ability.summons)
    remind_of_text(scene, who, ability)


def require_in_reach(scene: Scene, targets: Collection[Id]) -> None:
    """Forbid a deed if each of its targets bears a removal."""
    for target in targets:
        if not conditions.removal(scene[target]):
            return
    for target in targets:
        effect = conditions.removal(scene[target])
        if effect:
            name = scene[target].name
            scene.forbid(f"{name} is {effect.name.capitalize()}, and out of the fight.")


def finds_its_own_targets(state: State, user: Fighter, ability: Ability) -> bool:
    """Return whether the ability is a burst around someone who is on the map."""
    return ability.radius is not None and bool(state.board and user.cell)


def in_its_burst(state: State, user: Fighter, ability: Ability) -> list[Id]:
    """Return those whom the ability's burst catches on the map. A friendly one is for allies."""
    if ability.radius is None or not (state.board and user.cell):
        return []
    origin = ground.space(state.board, user)
    burst = Area.burst(state.board, origin, ability.radius, spares=user.id)
    caught = [who for who in burst.catches(state) if not conditions.removal(state[who])]
    if ability.friendly:
        return [user.id, *[who for who in caught if state[who].side == user.side]]
    return caught


def threat_of(ability: Ability, user: Fighter) -> saves.Threat:
    """Return what a save against the ability is against."""
    words = (ability.type, ability.save, *ability.riders)
    return saves.Threat(stats.save_dc(user.sheet), ability.save.capitalize(), user.id, words)


def blow_of(ability: Ability, source: Id, terms: tuple[Modifier, ...]) -> Blow:
    """Return the blow by which an ability deals that damage."""
    kinds = harm.VIGOR_DAMAGE if ability.vigor else ()
    return Blow(terms, kinds=kinds, by=source, cause=ability.name)


def land_riders(scene: Scene, ability: Ability, source: Id, target: Id) -> None:
    """Give the target the ability's conditions.

    However many they are, they cost a Sovereign one Action and nothing else.
    (Book: Sovereign Protection.)
    """
    riders = _riders(ability, source)
    stopped = [each for each in riders if condition_rules.is_protected(scene[target], each)]
    if stopped and not ability.own_result:
        riders = stopped[:1]
    until = Duration(ability.lasts) if ability.lasts else None
    for effect in riders:
        if scene[target].status not in GONE:
            condition_rules.inflict(scene, target, effect, until, own_result=ability.own_result)


def resist_riders(scene: Scene, ability: Ability, source: Id, target: Id) -> None:
    """Note that the target has saved against the ability's conditions."""
    for effect in _riders(ability, source):
        condition_rules.note_save(scene, target, effect)


def remind_of_text(scene: Scene, who: Id, ability: Ability) -> None:
    """Remind the GM of whatever only the ability's text tells."""
    if ability.text:
        scene.emit(Reminded("ability", who, detail=ability.text.rstrip(".")))


def _riders(ability: Ability, source: Id) -> list[Effect]:
    kind = conditions.kind_for(ability.takes)
    return [Effect(name, source=source, origin=ability.name, kind=kind) for name in ability.riders]


def _roll_saves(scene: Scene, who: Id, ability: Ability, caught: dict[Id, int | None]) -> list[Id]:
    """Roll each target's save, and return those who fail. If none is allowed, that is everyone."""
    if not ability.touches_an_enemy or ability.save == "none":
        return list(caught)
    threat = threat_of(ability, scene[who])
    failed = []
    for target, called in caught.items():
        if not saves.save(scene, target, threat, called):
            failed.append(target)
    return failed


def _ladder_damage(scene: Scene, who: Id, ability: Ability) -> Modifier:
    """Return the damage of the ability's step, rolling it unless it is flat."""
    sheet = scene[who].sheet
    dice = stats.ladder_dice(sheet, ability.step)
    if dice is None:
        return Modifier("for its Tier", sheet.tier)
    rolled = scene.roll(Roll("damage", dice, who))
    return Modifier(ability.step.capitalize(), rolled.total or 0)


def _after_a_failed_save(
    scene: Scene, who: Id, ability: Ability, target: Id, blow: Blow | None
) -> None:
    if ability.leech:
        harm.leech(scene, who, target)
    if blow:
        scene.system.harm.deal(scene, target, blow)
    land_riders(scene, ability, who, target)


def _after_a_save(scene: Scene, who: Id, ability: Ability, target: Id) -> None:
    if ability.step != "none":
        terms = (Modifier("on a save", 1),)
        graze = Blow(terms, kinds=harm.VIGOR_DAMAGE, by=who, cause=ability.name)
        scene.system.harm.deal(scene, target, graze)
    resist_riders(scene, ability, who, target)
