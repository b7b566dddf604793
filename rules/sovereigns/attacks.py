"""Attacks: the roll to hit, the damage, and what a special attack adds."""

from attrs import evolve

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import signed
from fracas.rules.core.dice import Modifier, telling, total
from fracas.rules.core.mechanics.abilities import spend_use
from fracas.rules.core.mechanics.attacks import aim, attacking, land
from fracas.rules.core.mechanics.modifiers import bonuses
from fracas.rules.core.mechanics.targets import require_another, require_present
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import GONE, Id
from fracas.rules.sovereigns import abilities, budget, harm, saves, stats
from fracas.rules.sovereigns.house import House
from fracas.rules.sovereigns.sheets import Ability, Fighter, Scene, Sheet

RESULTS = ("miss", "hit", "critical")
PLAIN = Ability(name="Attack", type="attack")


@frozen
class Swing:
    """An attack about to be made. `dealt` is damage that was called out, in place of a roll."""

    who: Id
    ability: Ability = PLAIN
    bonus: int = 0
    dealt: int | None = None


def attack(scene: Scene, swing: Swing, target: Id) -> None:
    """Pay for an attack, roll it, and carry out a hit. (Book: Monster Statline.)"""
    attacker = scene[swing.who]
    require_another(scene, attacker.id, target)
    if scene[target].status != "broken":
        require_present(scene, target)
    abilities.require_in_reach(scene, [target])
    budget.require_wits(scene, attacker)
    scene.system.budget.spend(scene, attacker.id, "attack")
    spend_use(scene, attacker.id, swing.ability)
    with attacking(scene, _words(swing.ability)):
        target = aim(scene, attacker.id, target)
        result = _roll_to_hit(scene, swing, scene[target])
    if result != "miss":
        _hit(scene, swing, target, crits=result == "critical")


def _words(ability: Ability) -> list[str]:
    """Return what a trigger's `if` can test of an attack."""
    words = ["ranged" if ability.ranged else "melee"]
    if ability.vigor:
        words.append("vigor")
    if ability.leech:
        words.append("leech")
    return words


def _hit(scene: Scene, swing: Swing, target: Id, *, crits: bool) -> None:
    """Carry out a hit: its leech, its damage and its riders."""
    ability = swing.ability
    words = _words(ability)
    if crits:
        words.append("critical")
    with attacking(scene, words):
        land(scene, swing.who, target)
        damage = _damage(scene, swing, scene[target], crits=crits)
        if ability.leech:
            harm.leech(scene, swing.who, target)
        scene.system.harm.deal(scene, target, abilities.blow_of(ability, swing.who, damage))
        _try_riders(scene, swing, target)
    abilities.remind_of_text(scene, swing.who, ability)


def _ac(scene: Scene, target: Fighter, attacker: Fighter) -> Modifier:
    """Return the target's AC against this attack, with whatever changes it named in its label."""
    ac = stats.ac(target.sheet, scene.settings)
    terms = telling(bonuses(scene.state, target, "ac", attacker, scene.circumstances))
    if not terms:
        return ac
    named = [term.label if term.unsure else f"{term.label} {signed(term.value)}" for term in terms]
    return evolve(ac, label=f"AC ({', '.join(named)})", value=ac.value + total(terms))


def _roll_to_hit(scene: Scene, swing: Swing, target: Fighter) -> str:
    """Roll the d20, and return one of `RESULTS`.

    In our reading a total that reaches AC hits. By house rule, a natural 1 misses.
    """
    attacker = scene[swing.who]
    house = scene.settings
    ac = _ac(scene, target, attacker)

    def judge(natural: int | None, reached: int) -> str:
        if natural is not None and natural >= stats.crit_range(attacker.sheet, house):
            return "critical"
        if reached < ac.value or (natural == 1 and house.one_misses):
            return "miss"
        return "hit"

    terms = (
        *stats.to_hit(attacker.sheet),
        *bonuses(scene.state, attacker, "rolls", target, scene.circumstances),
        Modifier("GM", swing.bonus),
    )
    roll = Roll(
        "attack",
        stats.D20,
        who=attacker.id,
        target=target.id,
        modifiers=telling(terms),
        cause="" if swing.ability.name == PLAIN.name else swing.ability.name,
        against=ac,
        results=RESULTS,
    )
    return scene.roll(roll, judge).result


def _damage(scene: Scene, swing: Swing, target: Fighter, *, crits: bool) -> tuple[Modifier, ...]:
    """Return the terms of a hit's damage. A Minor's is flat unless it crits."""
    if swing.dealt is not None:
        return (Modifier("called", swing.dealt),)
    attacker = scene[swing.who]
    sheet = attacker.sheet
    if sheet.is_minor and not crits:
        terms = [Modifier("for its Tier", sheet.tier)]
    else:
        dice = stats.tier_dice(sheet, _dice_count(sheet, scene.settings, crits=crits))
        rolled = scene.roll(Roll("damage", dice, attacker.id)).total or 0
        terms = [Modifier(f"on {dice}", rolled)]
        if sheet.is_minor:
            terms.append(Modifier("never worse than a hit", max(0, sheet.tier - rolled)))
    terms.append(Modifier("bonus", sheet.damage))
    terms += bonuses(scene.state, attacker, "damage", target, scene.circumstances)
    return telling(terms)


def _dice_count(sheet: Sheet, house: House, *, crits: bool) -> int:
    """Return how many Tier dice a hit rolls. A hero's crit is a house rule."""
    if sheet.is_minor or not crits:
        return 1
    return house.hero_crit_dice if sheet.hero else 2


def _try_riders(scene: Scene, swing: Swing, target: Id) -> None:
    """Give a hit's conditions, unless the attack allows a save and the target makes it."""
    ability = swing.ability
    if not ability.riders or scene[target].status in GONE:
        return
    threat = abilities.threat_of(ability, scene[swing.who])
    if ability.names_a_save and saves.save(scene, target, threat):
        abilities.resist_riders(scene, ability, swing.who, target)
    else:
        abilities.land_riders(scene, ability, swing.who, target)
