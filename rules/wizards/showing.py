"""A combatant as the roster and the inspector show it."""

from collections.abc import Iterator

from fracas.rules.core.basics.words import counted, listed, signed
from fracas.rules.core.dice import total
from fracas.rules.core.display import Entry, Gauge, Offer, in_a_row
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.mechanics.abilities import limits_in_words
from fracas.rules.core.state import PARTY
from fracas.rules.core.triggers.describing import feature_entries
from fracas.rules.wizards import arms, costs, stats
from fracas.rules.wizards.sheets import (
    ATTRIBUTES,
    BARE_HANDS,
    TIERS,
    Advanced,
    Fighter,
    Sheet,
    State,
    Weapon,
)

# The Hit Points from which the book calls a foe tough.
_TOUGH = 12
_CLEARED_BY = {
    "prone": Offer("Stand", "stand"),
    "staggered": Offer("Recover", "recover staggered"),
    "grabbed": Offer("Break free", "escape grabbed"),
    "entangled": Offer("Tear free", "endure entangled"),
    "disarmed": Offer("Draw a weapon", "draw"),
    "frightened": Offer("Endure the fear", "endure frightened"),
    "ongoing": Offer("Tend the Ongoing", "tend ongoing"),
    "weakened": Offer("Recover from Weakened", "recover weakened"),
}


def gauges(fighter: Fighter) -> list[Gauge]:
    """Return the bar of Hit Points, and a hero's pips of stress."""
    hp = fighter.pools["hp"]
    found = [Gauge("HP", hp.now, hp.top)]
    stress = fighter.pools.get("stress")
    if stress:
        found.append(Gauge("stress", stress.now, stress.top, "pips"))
    return found


def threat(state: State) -> str:
    """Return the foes' Hit Points, and what they put to the test. The book has no formula.

    (Book: advice to the GM, matching the threat.)
    """
    counted_in = list(state.combatants.values()) if state.finished else state.expected
    foes = [each for each in counted_in if each.side != PARTY]
    if not foes:
        return ""
    hit_points = [foe.pools["hp"].top for foe in foes]
    lesser = [hp for hp in hit_points if hp < _TOUGH]
    tested = []
    if len(lesser) > 1:
        tested.append("position")
    if max(hit_points) >= _TOUGH:
        tested.append("focus")
    if any(foe.sheet.bane for foe in foes):
        tested.append("wits")
    text = f"{sum(hit_points)} HP of foes"
    if tested:
        text += f", a test of {listed(tested, 'and')}"
    return text


def offers(state: State) -> list[Offer]:
    """Return the actions that would rid whoever is active of a handicap."""
    if not state.active:
        return []
    fighter = state[state.active]
    if not fighter.up or not fighter.pools["actions"].now:
        return []
    found = [_CLEARED_BY[name] for name in fighter.conditions if name in _CLEARED_BY]
    for weapon in fighter.sheet.weapons:
        if arms.to_reload(state, fighter.id, weapon):
            found.append(Offer(f"Reload {weapon.name}", f"reload {quote(weapon.name)}"))
    return found


def stat_block(state: State, fighter: Fighter) -> list[Entry]:
    """Return the fighter's numbers, weapons, traits, attributes, Advanced Actions and triggers."""
    sheet = fighter.sheet
    weapons = sheet.weapons or (BARE_HANDS,)
    return [
        Entry("", in_a_row(numbers(state, fighter))),
        *(weapon_entry(state, fighter, weapon) for weapon in weapons),
        *traits(state, fighter),
        Entry(rank(sheet), in_a_row(attributes(sheet))),
        *(ability_entry(state, fighter, ability) for ability in sheet.abilities),
        *feature_entries(state, fighter),
    ]


def numbers(state: State, fighter: Fighter) -> list[Entry]:
    """Return the fighter's pools, Defense, Armor and Speed."""
    return [
        *(Entry(gauge.label, f"{gauge.now}/{gauge.max}") for gauge in gauges(fighter)),
        Entry("Defense", str(-total(stats.defense(state, fighter)))),
        Entry("Armor", str(fighter.sheet.armor)),
        Entry("Speed", str(stats.speed(fighter))),
    ]


def rank(sheet: Sheet) -> str:
    """Return a hero's level or a creature's tier."""
    if sheet.hero:
        return f"Level {sheet.level}"
    return sheet.tier.capitalize() + _house_note(sheet, "tier")


def attributes(sheet: Sheet) -> list[Entry]:
    """Return the four attributes."""
    return [
        Entry(name.capitalize(), signed(stats.attribute(sheet, name)) + _house_note(sheet, name))
        for name in ATTRIBUTES
    ]


def _house_note(sheet: Sheet, field: str) -> str:
    """Return the words that follow a field whose value is not the book's."""
    return " (house rule)" if field in sheet.house else ""


def weapon_entry(state: State, fighter: Fighter, weapon: Weapon) -> Entry:
    """Return a weapon's line: its attack, its keywords and the state that it is in."""
    details = [_attack_and_damage(state, fighter.sheet, weapon)]
    details += [keyword for keyword in weapon.keywords if keyword not in ("natural", "ranged")]
    if weapon.range:
        details.append(f"{weapon.range} range")
    if weapon.reload:
        details.append(f"reload {weapon.reload}")
    to_reload = arms.to_reload(state, fighter.id, weapon)
    if to_reload:
        details.append(f"unloaded ({counted(to_reload, 'action')})")
    if weapon.catches > 1:
        details.append(f"catches {weapon.catches}")
    if weapon.limit:
        details.append(f"{weapon.limit} an activation")
    left = arms.uses_left(state, fighter.id, weapon)
    if left is not None:
        details.append(f"{left} left")
    has_several = len(fighter.sheet.weapons) > 1
    if has_several and weapon.wielded and weapon == stats.in_hand(state, fighter):
        details.append("in hand")
    return Entry(weapon.name, ", ".join(details))


def _attack_and_damage(state: State, sheet: Sheet, weapon: Weapon) -> str:
    """Return a weapon's bonus and what it deals, as in `+2 to hit, 4 fire damage`."""
    attribute = weapon.attribute
    if attribute is None:
        attribute = "agility" if weapon.ranged else "might"
    bonus = stats.to_hit(sheet, attribute).value
    if weapon.inflicts:
        deals = weapon.inflicts.capitalize()
    else:
        damage = weapon.damage + stats.level_damage(sheet, state.settings)
        deals = " ".join([str(damage), *weapon.kind, "damage"])
    return f"{signed(bonus)} to hit, {deals}"


def traits(state: State, fighter: Fighter) -> Iterator[Entry]:
    """Yield a line for each thing that sets the fighter apart."""
    sheet = fighter.sheet
    if costs.SPENT.of(state, fighter.id):
        yield Entry("Broke", "spends no stress until a rest")
    if sheet.shield:
        is_up = stats.has_shield_up(state, fighter)
        yield Entry("Shield", "+1 Defense" if is_up else "no hand is free for it")
    if sheet.tiny:
        yield Entry("Tiny", "a Partial deals it at most 1, and knocks it back")
    if sheet.pack:
        yield Entry("Pack", "a further +1 when it outnumbers its target")
    if sheet.hide:
        yield Entry("Tough Hide", f"−{sheet.hide} from all but magic and fire")
    if sheet.bane:
        yield Entry("Bane", f"{', '.join(sheet.bane)}; nothing else harms it")
    if sheet.resist:
        yield Entry("Resist", ", ".join(sheet.resist))
    if sheet.weakness:
        yield Entry("Weakness", ", ".join(sheet.weakness))
    if sheet.immune:
        yield Entry("Immune", ", ".join(sheet.immune))
    skills = [f"{name} +2" for name in sheet.mastered]
    skills += [f"{name} +1" for name in sheet.skills]
    if skills:
        yield Entry("Skills", ", ".join(skills))


def applied(state: State, creature: Fighter) -> list[str]:
    """Return, in words, all that a creature has beyond the numbers of a bare stat line."""
    sheet = creature.sheet
    found = [f"{each.heading}: {each.text}" for each in traits(state, creature)]
    if sheet.tier != TIERS[0]:
        found.append(f"the {sheet.tier.capitalize()} tier")
    for name in ATTRIBUTES:
        value = getattr(sheet, name)
        if value is not None:
            found.append(f"{name.capitalize()} {signed(value)}")
    for weapon in sheet.weapons:
        if weapon.keywords or weapon.limit:
            found.append(f"{weapon.name}: {weapon_entry(state, creature, weapon).text}")
    return found


def ability_entry(state: State, fighter: Fighter, ability: Advanced) -> Entry:
    """Return an Advanced Action's line: its cost, what it does, and its own text."""
    cost = "reaction" if ability.reaction else counted(ability.actions, "action")
    if ability.stress_cost:
        cost += f", {ability.stress_cost} stress"
    terms = [cost, *limits_in_words(state, fighter.id, ability)]
    parts = [f"({', '.join(terms)})"]
    summary = _summary(ability)
    if summary:
        parts.append(f"{summary}.")
    if ability.text:
        parts.append(ability.text)
    return Entry(ability.name, " ".join(parts))


def _summary(ability: Advanced) -> str:
    """Return what an Advanced Action's fields make it do, in a few words."""
    does = []
    if ability.attack and ability.bonus:
        does.append(f"{ability.attack.capitalize()}, {signed(ability.bonus)} to hit")
    elif ability.attack:
        does.append(ability.attack.capitalize())
    if ability.save:
        does.append(f"Endure with {ability.save.capitalize()}, or")
    if ability.damage:
        does.append(" ".join([str(ability.damage), *ability.kind, "damage"]))
    if ability.extra:
        does.append(f"{signed(ability.extra)} damage")
    if ability.heal:
        does.append(f"heals {ability.heal}")
    if ability.gives:
        modifiers = [f"{name} {signed(value)}" for name, value in ability.modifiers.items()]
        does.append(f"gives {', '.join([*ability.gives, *modifiers])}")
    if ability.lifts:
        does.append(f"lifts {', '.join(ability.lifts)}")
    # No comma follows the "or" of a save.
    return ", ".join(does).replace("or,", "or")
