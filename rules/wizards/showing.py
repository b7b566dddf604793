"""A combatant as the roster and the inspector show it."""

from collections.abc import Iterator

from fracas.rules.core.basics.words import counted, listed, signed
from fracas.rules.core.display import Entry, Gauge, Offer
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.state import PARTY
from fracas.rules.wizards import arms, costs, stats
from fracas.rules.wizards.sheets import (
    ATTRIBUTES,
    BARE_HANDS,
    Advanced,
    Fighter,
    Sheet,
    State,
    Weapon,
)

_TOUGH = 12
_CLEARED_BY = {
    "prone": ("Stand", "stand"),
    "staggered": ("Recover", "recover staggered"),
    "grabbed": ("Break free", "escape grabbed"),
    "entangled": ("Tear free", "endure entangled"),
    "disarmed": ("Draw a weapon", "draw"),
    "frightened": ("Endure the fear", "endure frightened"),
    "ongoing": ("Tend the Ongoing", "tend ongoing"),
    "weakened": ("Recover from Weakened", "recover weakened"),
}


def gauges(fighter: Fighter) -> list[Gauge]:
    hp, stress = fighter.pools["hp"], fighter.pools.get("stress")
    return [
        Gauge("HP", hp.now, hp.top),
        *([Gauge("stress", stress.now, stress.top, "pips")] if stress else []),
    ]


def threat(state: State) -> str:
    """The book has no formula, only what each kind of foe puts to the test."""
    foes = [each for each in state.expected if each.side != PARTY]
    tests = {
        "position": sum(each.pools["hp"].top < _TOUGH for each in foes) > 1,
        "focus": any(each.pools["hp"].top >= _TOUGH for each in foes),
        "wits": any(each.sheet.bane for each in foes),
    }
    tested = listed((name for name, holds in tests.items() if holds), "and")
    return (
        f"{sum(each.pools['hp'].top for each in foes)} HP of foes{f', a test of {tested}' * bool(tested)}"
        if foes
        else ""
    )


def offers(state: State) -> list[Offer]:
    """The actions that would rid whoever is active of a handicap."""
    fighter = state[state.active] if state.active else None
    if not fighter or not fighter.up or not fighter.pools["actions"].now:
        return []
    found = [Offer(*_CLEARED_BY[name]) for name in fighter.conditions if name in _CLEARED_BY]
    unloaded = [
        each.name for each in fighter.sheet.weapons if arms.to_reload(state, fighter.id, each)
    ]
    return found + [Offer(f"Reload {name}", f"reload {quote(name)}") for name in unloaded]


def stat_block(state: State, fighter: Fighter) -> list[Entry]:
    sheet = fighter.sheet
    rank = (
        f"Level {sheet.level}" if sheet.hero else f"{sheet.tier.capitalize()}{_mark(sheet, 'tier')}"
    )
    numbers = [
        *(f"{gauge.label} {gauge.now}/{gauge.max}" for gauge in gauges(fighter)),
        f"Defense {-sum(term.value for term in stats.defense(state, fighter))}",
        f"Armor {sheet.armor}",
        f"Speed {stats.speed(fighter)}",
    ]
    attributes = (
        f"{name.capitalize()} {signed(stats.attribute(sheet, name))}{_mark(sheet, name)}"
        for name in ATTRIBUTES
    )
    return [
        Entry("", " · ".join(numbers)),
        *(_weapon(state, fighter, each) for each in sheet.weapons or [BARE_HANDS]),
        *traits(state, fighter),
        Entry(rank, " · ".join(attributes)),
        *map(_ability, sheet.abilities),
    ]


def _mark(sheet: Sheet, field: str) -> str:
    return " (house rule)" if field in sheet.house else ""


def _weapon(state: State, fighter: Fighter, weapon: Weapon) -> Entry:
    bonus = stats.to_hit(
        fighter.sheet, weapon.attribute or ("agility" if weapon.ranged else "might")
    ).value
    damage = weapon.damage + stats.level_damage(fighter.sheet, state.settings)
    deals = (
        weapon.inflicts.capitalize() if weapon.inflicts else " ".join([str(damage), *weapon.kind])
    )
    left, to_reload = (
        arms.left_of(state, fighter.id, weapon),
        arms.to_reload(state, fighter.id, weapon),
    )
    in_hand = (
        len(fighter.sheet.weapons) > 1
        and weapon.wielded
        and weapon == stats.in_hand(state, fighter)
    )
    details = [
        f"{signed(bonus)} ({deals})",
        *(keyword for keyword in weapon.keywords if keyword not in ("natural", "ranged")),
        weapon.range and f"{weapon.range} range",
        weapon.reload and f"reload {weapon.reload}",
        to_reload and f"unloaded ({counted(to_reload, 'action')})",
        weapon.catches > 1 and f"catches {weapon.catches}",
        weapon.limit and f"{weapon.limit} an activation",
        left is not None and f"{left} left",
        in_hand and "in hand",
    ]
    return Entry(weapon.name, ", ".join(str(each) for each in details if each))


def traits(state: State, fighter: Fighter) -> Iterator[Entry]:
    sheet = fighter.sheet
    if costs.SPENT.of(state, fighter.id):
        yield Entry("Broke", "spends no stress until a rest")
    if sheet.shield:
        yield Entry(
            "Shield",
            "+1 Defense" if stats.has_shield_up(state, fighter) else "no hand is free for it",
        )
    if sheet.tiny:
        yield Entry("Tiny", "a Partial deals it at most 1, and knocks it back")
    if sheet.pack:
        yield Entry("Pack", "a further +1 when it outnumbers its target")
    if sheet.hide:
        yield Entry("Tough Hide", f"−{sheet.hide} from all but magic and fire")
    if sheet.bane:
        yield Entry("Bane", f"{', '.join(sheet.bane)}; nothing else harms it")
    skills = (*(f"{name} +2" for name in sheet.mastered), *(f"{name} +1" for name in sheet.skills))
    lists = {
        "Resist": sheet.resist,
        "Weakness": sheet.weakness,
        "Immune": sheet.immune,
        "Skills": skills,
    }
    yield from (Entry(heading, ", ".join(words)) for heading, words in lists.items() if words)


def _ability(ability: Advanced) -> Entry:
    cost = ["reaction" if ability.reaction else counted(ability.actions, "action")]
    cost += [f"{ability.stress_cost} stress"] * bool(ability.stress_cost)
    modifiers = [f"{name} {signed(value)}" for name, value in ability.modifiers.items()]
    does = [
        ability.attack
        and f"{ability.attack.capitalize()}{f' {signed(ability.bonus)}' * bool(ability.bonus)}",
        ability.save and f"Endure with {ability.save.capitalize()}, or",
        ability.damage and " ".join([str(ability.damage), *ability.kind, "damage"]),
        ability.extra and f"{signed(ability.extra)} damage",
        ability.heal and f"heals {ability.heal}",
        ability.gives and f"gives {', '.join([*ability.gives, *modifiers])}",
        ability.lifts and f"lifts {', '.join(ability.lifts)}",
    ]
    summary = ", ".join(str(each) for each in does if each).replace("or,", "or")
    return Entry(
        ability.name,
        " ".join(filter(None, [f"({', '.join(cost)})", summary and f"{summary}.", ability.text])),
    )
