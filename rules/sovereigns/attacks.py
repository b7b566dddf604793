"""Attacks, and the budget that they come out of: a turn's attacks, or a Sovereign Action."""

from fracas.rules.core import effects
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted
from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Acted, Reminded
from fracas.rules.core.mechanics.targets import require_another, require_present
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import GONE, Id
from fracas.rules.sovereigns import conditions, harm, intents, saves, stats
from fracas.rules.sovereigns.sheets import Ability, Fighter, Scene, State

MADE = CountMark("attacks", "turn")
# How many turns of this round had been taken when the Sovereign last spent an Action.
_SPENT_AFTER = CountMark("spent_after", "round")
RESULTS = ("miss", "hit", "critical")
PLAIN = Ability(name="Attack", type="attack")


@frozen
class Swing:
    who: Id
    ability: Ability = PLAIN
    bonus: int = 0
    dealt: int | None = None


def attacks_left(state: State, fighter: Fighter) -> int | None:
    most = stats.attacks(fighter.sheet)
    return None if most is None else max(0, most - MADE.of(state, fighter.id))


def reserved_for(state: State, fighter: Fighter) -> Ability | None:
    """The due declaration that the last attack of the turn is kept for."""
    return intents.due_declaration(state, fighter) if attacks_left(state, fighter) == 1 else None


def require_able(scene: Scene, fighter: Fighter) -> None:
    if not fighter.up or fighter.sheet.wall:
        scene.forbid(
            f"{fighter.name} is {'a wall' if fighter.up else fighter.status}, and cannot act."
        )
    if effect := conditions.disabling(fighter):
        scene.forbid(f"{fighter.name} is {effect.name.capitalize()}, and cannot act.")


def pay(scene: Scene, who: Id, *, plain_attack: bool = False) -> None:
    """One of its own turn's attacks or, out of turn, a Sovereign's Action. Anyone else pays nothing then."""
    fighter, state = scene[who], scene.state
    require_able(scene, fighter)
    if who != state.active:
        if state.round and fighter.sheet.is_sovereign:
            spend_sovereign_action(scene, who)
        return
    if attacks_left(state, fighter) == 0:
        scene.forbid(
            f"{fighter.name} has made its {counted(stats.attacks(fighter.sheet) or 0, 'attack')} this turn."
        )
    elif plain_attack and (due := reserved_for(state, fighter)):
        scene.forbid(f"{due.name} takes the place of this attack: `resolve` it.")
    MADE.add(scene, who)


def why_no_sovereign_action(state: State, sovereign: Fighter) -> str:
    """Why it could not spend one as soon as the running turn, if any, has ended."""
    if not state.acted:
        return "A Sovereign Action follows a turn, and none has been taken this round."
    if state.acted[-1] == sovereign.id:
        return f"A Sovereign Action never follows {sovereign.name}'s own turn."
    if _SPENT_AFTER.of(state, sovereign.id) == len(state.acted):
        return f"{sovereign.name} has already spent a Sovereign Action after this turn."
    if not sovereign.pools["sovereign_actions"].now:
        return f"{sovereign.name} has no Sovereign Action left this round."
    return ""


def spend_sovereign_action(scene: Scene, who: Id) -> None:
    state = scene.state
    if state.active:
        scene.forbid(
            f"A Sovereign Action comes between turns: `end` {state[state.active].name}'s, or use `sovereign`."
        )
    if reason := why_no_sovereign_action(state, scene[who]):
        scene.forbid(reason)
    scene.emit(Acted(who, "sovereign action"))
    scene.fill(who, "sovereign_actions", max(0, scene[who].pools["sovereign_actions"].now - 1))
    _SPENT_AFTER.set(scene, who, len(state.acted))


def attack(scene: Scene, swing: Swing, who: Id) -> None:
    attacker, target, house = scene[swing.who], scene[who], scene.settings
    require_another(scene, attacker.id, who)
    if target.status != "broken":
        require_present(scene, who)
    pay(scene, attacker.id, plain_attack=True)
    ac = stats.ac(target.sheet, house)
    ac = Modifier(
        ac.label,
        ac.value + sum(each.value for each in effects.marker_bonuses(target, "ac")),
        ac.house,
    )

    def judge(natural: int | None, total: int) -> str:
        if natural is not None and natural >= stats.crit_range(attacker.sheet, house):
            return "critical"
        return "miss" if total < ac.value or (natural == 1 and house.one_misses) else "hit"

    terms = (
        *stats.to_hit(attacker.sheet),
        *effects.marker_bonuses(attacker, "rolls"),
        Modifier("GM", swing.bonus),
    )
    cause = "" if swing.ability.name == PLAIN.name else swing.ability.name
    roll = Roll(
        "attack",
        stats.D20,
        attacker.id,
        who,
        tuple(each for each in terms if each.value),
        cause,
        ac,
        RESULTS,
    )
    if (result := scene.roll(roll, judge).result) == "miss":
        return
    damage = (
        (Modifier("called", swing.dealt),)
        if swing.dealt is not None
        else _damage(scene, attacker, result)
    )
    if swing.ability.leech:
        harm.leech(scene, attacker.id, who)
    harm.suffer(
        scene,
        who,
        harm.Blow(damage, (harm.VIGOR,) * swing.ability.vigor, attacker.id, swing.ability.name),
    )
    if swing.ability.save in ("", "none") or not swing.ability.gives:
        saves.land_riders(scene, swing.ability, attacker.id, who)
    elif scene[who].status not in GONE:
        _rider_with_a_save(scene, swing, who)
    if swing.ability.text:
        scene.emit(Reminded("ability", attacker.id, detail=swing.ability.text.rstrip(".")))


def _rider_with_a_save(scene: Scene, swing: Swing, who: Id) -> None:
    if saves.save(
        scene, who, stats.save_dc(scene[swing.who].sheet), swing.ability.save.capitalize()
    ):
        for effect in saves.riders(swing.ability, swing.who):
            conditions.note_save(scene, who, effect)
    else:
        saves.land_riders(scene, swing.ability, swing.who, who)


def _damage(scene: Scene, attacker: Fighter, result: str) -> tuple[Modifier, ...]:
    sheet, crits = attacker.sheet, result == "critical"
    extras = (Modifier("bonus", sheet.damage), *effects.marker_bonuses(attacker, "damage"))
    if sheet.is_minor and not crits:
        terms = [Modifier("for its Tier", sheet.tier)]
    else:
        count = (
            1 if sheet.is_minor or not crits else scene.settings.hero_crit_dice if sheet.hero else 2
        )
        dice = stats.tier_dice(sheet, count)
        rolled = scene.roll(Roll("damage", dice, attacker.id)).total or 0
        terms = [Modifier(f"on {dice}", rolled)]
        if sheet.is_minor:
            terms.append(Modifier("never worse than a hit", max(0, sheet.tier - rolled)))
    return tuple(each for each in (*terms, *extras) if each.value)
