"""An attack: its reach, its roll and its hit."""

from attrs import evolve

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import signed
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.dice import Dice, Modifier, telling, total
from fracas.rules.core.events import Acted, Reminded, Rolled
from fracas.rules.core.mechanics.attacks import aim, attacking, land
from fracas.rules.core.mechanics.ground import relative_position
from fracas.rules.core.mechanics.targets import require_another, require_present
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import GONE, Id
from fracas.rules.games import movement
from fracas.rules.games.advantage import Leaning, leaning_roll
from fracas.rules.games.blows import Portion, blow_of, called_damage, roll_damage
from fracas.rules.games.modifiers import can_act, changes, sees, tied_to_a_source, why
from fracas.rules.games.riders import ride
from fracas.rules.games.saves import Threat, cover_terms, lowering, roll_save
from fracas.rules.games.schema import AttackRoll
from fracas.rules.games.sheets import Action, Fighter, Scene, Sheet, State

# The name of an attack that is no action of a stat block.
PLAIN = "Attack"
# The moment after a roll that hits, at which a trigger can still raise the defence.
WOULD_BE_HIT = "would be hit"


@frozen
class Swing:
    """An action about to be used, with all that the GM has typed for it."""

    who: Id
    action: Action
    bonus: int = 0
    # The damage that was called out, in place of the dice.
    dealt: int | None = None
    leanings: tuple[Modifier, ...] = ()
    cover: str = ""
    ranged: bool = False
    long: bool = False


def attacks_of(sheet: Sheet) -> list[Action]:
    """Return a stat block's attacks, the usual one first. Everyone has at least a plain one."""
    own = [each for each in sheet.abilities if each.is_attack]
    own.sort(key=lambda each: each.usage != "action")
    if own and not sheet.damage:
        return own
    return [Action(name=PLAIN, bonus=sheet.attack, damage=sheet.damage), *own]


def attack(scene: Scene, swing: Swing, target: Id) -> None:
    """Roll an attack that is paid for, and carry out a hit."""
    attacker = scene[swing.who]
    require_another(scene, attacker.id, target)
    require_fair_target(scene, swing, target)
    swing = _placed(scene, swing, scene[target])
    with attacking(scene, _words(scene.state, swing, scene[target])):
        target = aim(scene, attacker.id, target)
    words = _words(scene.state, swing, scene[target])
    leaning = _leaning(scene.state, swing, scene[target], ["attack", *words])
    if leaning.word:
        words.append(leaning.word)
    with attacking(scene, words):
        result = _roll_to_hit(scene, swing, scene[target], leaning)
    if result == "critical":
        words.append("critical")
    if result != "miss":
        with attacking(scene, words):
            _hit(scene, swing, target, result)


def require_fair_target(scene: Scene, swing: Swing, target: Id) -> None:
    """Forbid a target who is gone, has total cover, or is spared for a charm or the like."""
    attacker = scene[swing.who]
    require_present(scene, target)
    if swing.cover == "total":
        scene.forbid(f"{scene[target].name} has total cover.")
    for effect in tied_to_a_source(attacker, "spared"):
        if effect.source == target:
            scene.forbid(f"{attacker.name} is {effect.name}, and spares {scene[target].name}.")


def _placed(scene: Scene, swing: Swing, target: Fighter) -> Swing:
    """Return the swing as a shot, and a long one, if it must be. Forbid one that cannot reach."""
    attacker = scene[swing.who]
    action = swing.action
    swing = evolve(swing, ranged=swing.ranged or swing.long or not action.is_melee)
    position = relative_position(scene.state, attacker, target)
    # What a trigger answers may have moved away by now.
    if position is None or scene.firing:
        return swing
    distance = position.distance * attacker.sheet.GAME.map.cell
    reach = movement.reach_of(attacker.sheet, action)
    if distance > reach and action.range is not None:
        swing = evolve(swing, ranged=True, long=swing.long or distance > action.range)
    farthest = (action.long_range or action.range) if swing.ranged else reach
    movement.require_within(scene, attacker, target, farthest, action.name)
    return swing


def _words(state: State, swing: Swing, target: Fighter) -> list[str]:
    """Return what a trigger or a modifier can test of an attack."""
    words = ["ranged" if swing.ranged else "melee"]
    position = relative_position(state, state[swing.who], target)
    is_close = position.distance <= 1 if position else not swing.ranged
    if is_close:
        words.append("close")
    return words


def _leaning(state: State, swing: Swing, target: Fighter, words: list[str]) -> Leaning:
    attacker = state[swing.who]
    terms = [*swing.leanings, *changes(state, attacker, "advantage", target, words)]
    for term in changes(state, target, "advantage_against", attacker, words):
        terms.append(evolve(term, label=f"target {term.label}"))
    if swing.ranged and attacker.sheet.GAME.attack.hard_shots:
        if swing.long:
            terms.append(Modifier("long range", -1))
        if any(_crowds(state, each, attacker) for each in state.enemies(attacker)):
            terms.append(Modifier("an enemy beside it", -1))
    return Leaning.of(terms)


def _crowds(state: State, enemy: Fighter, shooter: Fighter) -> bool:
    """Return whether an enemy stands beside a shooter, sees it and can act."""
    position = relative_position(state, enemy, shooter)
    if position is None or position.distance > 1:
        return False
    return can_act(state, enemy) and sees(state, enemy, shooter)


def results_of(rules: AttackRoll) -> tuple[str, ...]:
    """Return the results that an attack can have in a game."""
    results = ["miss", "partial", "hit"] if rules.partial else ["miss", "hit"]
    return (*results, "critical") if rules.criticals else tuple(results)


def _roll_to_hit(scene: Scene, swing: Swing, target: Fighter, leaning: Leaning) -> str:
    """Roll and log the attack, and return its result."""
    attacker = scene[swing.who]
    rules = attacker.sheet.GAME.attack
    cause = "" if swing.action.name == PLAIN else swing.action.name
    if rules.dice is None:
        scene.emit(Acted(attacker.id, "strike", target.id, cause))
        return "hit"
    terms, against = _terms_and_defence(scene, swing, target)
    dice = Dice.named(rules.dice)
    roll = Roll("attack", dice, attacker.id, target.id, terms, cause, against, results_of(rules))

    def judge(natural: int | None, reached: int) -> str:
        return _result(rules, natural, reached, against.value)

    rolled = leaning_roll(scene, roll, leaning, judge, low_is_good=bool(rules.under))
    if rolled.result == "hit":
        rolled = _after_parrying(scene, rules, rolled, against)
    is_sure_to_crit = why(scene.state, target, "critical_against", attacker, scene.circumstances)
    if rolled.result == "hit" and is_sure_to_crit:
        rolled = evolve(rolled, result="critical")
    scene.emit(rolled)
    return rolled.result


def _result(rules: AttackRoll, natural: int | None, reached: int, needed: int) -> str:
    if natural in rules.criticals:
        return "critical"
    if natural in rules.misses:
        return "miss"
    short_by = reached - needed if rules.under else needed - reached
    if short_by <= 0:
        return "hit"
    return "partial" if short_by <= rules.partial else "miss"


def _after_parrying(scene: Scene, rules: AttackRoll, rolled: Rolled, against: Modifier) -> Rolled:
    """Let a trigger raise the defence against a hit, and return the roll as it then stands."""
    parries = scene.announce(Moment(WOULD_BE_HIT, rolled.target, rolled.who)).reductions
    if not parries or rolled.total is None:
        return rolled
    against = _changed(against, lowering(parries) if rules.under else parries)
    result = _result(rules, rolled.natural, rolled.total, against.value)
    return evolve(rolled, against=against, result=result)


def _terms_and_defence(
    scene: Scene, swing: Swing, target: Fighter
) -> tuple[tuple[Modifier, ...], Modifier]:
    """Return the terms of an attack roll, and the number against which it is read."""
    state = scene.state
    attacker = scene[swing.who]
    sheet = attacker.sheet
    rules = sheet.GAME.attack
    words = scene.circumstances
    helps = [
        *(Modifier(name.capitalize(), sheet.modifier(name)) for name in rules.adds),
        Modifier("to hit", swing.action.bonus or 0),
        *changes(state, attacker, "rolls", target, words),
        *changes(state, attacker, "attacks", target, words),
        Modifier("bonus", swing.bonus),
    ]
    guards = [
        *changes(state, target, "ac", attacker, words),
        *cover_terms(state, target, attacker, swing.cover),
    ]
    if rules.under:
        own = Modifier(rules.under.capitalize(), sheet.number(rules.under))
        return telling(lowering(helps)), _changed(own, lowering(guards))
    if rules.against.isdecimal():
        defence = Modifier("the mark", int(rules.against))
    else:
        label = "AC" if rules.against == "ac" else rules.against.capitalize()
        defence = Modifier(label, target.sheet.number(rules.against))
    return telling(helps), _changed(defence, guards)


def _changed(defence: Modifier, terms: list[Modifier]) -> Modifier:
    """Return a defence with some terms added, and named in its label."""
    named = [each.label if each.unsure else f"{each.label} {signed(each.value)}" for each in terms]
    if not named:
        return defence
    return Modifier(f"{defence.label} ({', '.join(named)})", defence.value + total(terms))


def _hit(scene: Scene, swing: Swing, target: Id, result: str) -> None:
    """Deal a hit's damage, and carry out its save and its riders."""
    action = swing.action
    land(scene, swing.who, target)
    portions = _damage(scene, swing, target, result)
    if portions:
        cause = "" if action.name == PLAIN else action.name
        blow = blow_of(portions, swing.who, cause)
        blow = evolve(blow, is_critical=result == "critical", is_melee=not swing.ranged)
        scene.system.harm.deal(scene, target, blow)
    elif not (action.riders or action.save or action.by_hand):
        scene.emit(Reminded("no damage", target))
    ride(scene, swing.who, action, "hit", target, scene.circumstances)
    if action.save and scene[target].status not in GONE:
        _save_against_the_hit(scene, swing, target)
    if action.by_hand:
        scene.emit(Reminded("by hand", target, detail=action.by_hand.rstrip(".")))


def _damage(scene: Scene, swing: Swing, target: Id, result: str) -> list[Portion]:
    attacker = scene[swing.who]
    words = scene.circumstances
    if swing.dealt is not None:
        return called_damage(swing.dealt, swing.action.damage)
    critical = attacker.sheet.GAME.attack.critical if result == "critical" else "nothing"
    portions = roll_damage(scene, attacker.id, swing.action.damage, target, words, critical)
    if portions:
        added = changes(scene.state, attacker, "damage", scene[target], words)
        portions[0] = portions[0].plus(added)
    if result == "partial":
        return [portion.halved("partial") for portion in portions]
    return portions


def _save_against_the_hit(scene: Scene, swing: Swing, target: Id) -> None:
    action = swing.action
    saves = roll_save(scene, target, Threat(action.save, action.dc, action.name, swing.who))
    if action.save_damage and (action.half or not saves):
        portions = roll_damage(scene, swing.who, action.save_damage, target)
        if saves:
            portions = [portion.halved("saved") for portion in portions]
        scene.system.harm.deal(scene, target, blow_of(portions, swing.who, action.name))
    ride(scene, swing.who, action, "success" if saves else "failure", target)
