"""A combatant as the roster and the inspector show it."""

from collections.abc import Iterator

from fracas.rules.core.basics.words import counted, signed
from fracas.rules.core.dice import total
from fracas.rules.core.display import Entry, Gauge
from fracas.rules.sovereigns import conditions, initiative, intents, phases, stats
from fracas.rules.sovereigns.house import House
from fracas.rules.sovereigns.sheets import Ability, Fighter, Sheet, State, Summon

_HOUSE = " (house rule)"


def gauges(state: State, fighter: Fighter) -> list[Gauge]:
    vigor, sheet = fighter.pools["vigor"], fighter.sheet
    if sheet.is_minor:
        breaks = stats.breaks_at(sheet)
        word = f"breaks {breaks}" if breaks else "wall" if sheet.wall else "fanatic"
        return [
            Gauge("Vigor", vigor.now, vigor.top, notches=(breaks,) if breaks else ()),
            Gauge(word, 0, 0, "word"),
        ]
    vitality, wounds = fighter.pools["vitality"], fighter.pools.get("wounds")
    words = [f"ph.{phases.phase(state, fighter)}"] * phases.has_phases(sheet)
    words += [counted(wounds.now, "wound")] if wounds and wounds.now else []
    return [
        Gauge("Vitality", vitality.now, vitality.top, notches=phases.thresholds(fighter)),
        Gauge("Vigor", vigor.now, vigor.top, "pips"),
        *(Gauge(word, 0, 0, "word") for word in words),
    ]


def stat_block(state: State, fighter: Fighter) -> list[Entry]:
    sheet, house = fighter.sheet, state.settings
    rank = f"Tier {sheet.tier} {'hero' if sheet.hero else 'wall' if sheet.wall else sheet.role.capitalize()}"
    pools = [
        f"{name.capitalize()} {fighter.pools[name].now}/{fighter.pools[name].top}"
        for name in ("vigor", "vitality", "wounds")
        if name in fighter.pools
    ]
    if sheet.vitality is None and (sheet.hero or sheet.is_major):
        pools[1] += _HOUSE
    ac = stats.ac(sheet, house)
    declared, named = intents.declaration(state, fighter), intents.harmful_maneuver(state, fighter)
    return [
        Entry("", " · ".join([rank, *pools, f"AC {ac.value}{_HOUSE * ac.house}"])),
        *([Entry("Declared", f"{declared.name}, at the start of its turn")] if declared else []),
        *([Entry("Named", f"{named.name}, on its turn")] if named else []),
        *(
            []
            if sheet.wall
            else [Entry("Attack", _attack(sheet, house)), Entry("Saves", _saves(sheet, house))]
        ),
        *_standing(state, fighter),
        *(
            Entry(each.name, gist(sheet, each, phases.phase(state, fighter)))
            for each in sheet.abilities
        ),
        *_phases(fighter),
    ]


def _attack(sheet: Sheet, house: House) -> str:
    hit = str(sheet.tier) if sheet.is_minor else str(stats.tier_dice(sheet))
    most, usual_crit = stats.attacks(sheet), sheet.crit is None and not sheet.is_minor
    return " · ".join(
        [
            f"{signed(total(stats.to_hit(sheet)))} for {hit}{signed(sheet.damage) if sheet.damage else ''}",
            *([f"{most} a turn"] if most else []),
            f"DC {stats.save_dc(sheet)}",
            f"crits on {stats.crit_range(sheet, house)}{_HOUSE * usual_crit}",
        ]
    )


def _saves(sheet: Sheet, house: House) -> str:
    bonus = sheet.saves + sheet.tier * sheet.is_minor
    if sheet.hero or sheet.is_minor:
        return f"d20 {signed(bonus)}"
    dice = f"d20 + d{sheet.stat_die or house.stat_die} + d{sheet.fate_die or house.fate_die}"
    return f"{dice}{f' {signed(bonus)}' * bool(bonus)}{_HOUSE * (None in (sheet.stat_die, sheet.fate_die))}"


def _standing(state: State, fighter: Fighter) -> Iterator[Entry]:
    sheet = fighter.sheet
    facts = [
        (state.round or sheet.init is not None)
        and not sheet.wall
        and f"Initiative {initiative.count(state, fighter)}",
        not sheet.is_minor and f"Heart {signed(sheet.heart)}",
        stats.breaks_at(sheet) and f"Breaks at {stats.breaks_at(sheet)}",
        sheet.fanatic and "Fanatic: never breaks",
        sheet.is_sovereign
        and "Sovereign Actions {0.now}/{0.top}".format(fighter.pools["sovereign_actions"]),
    ]
    if line := " · ".join(str(each) for each in facts if each):
        yield Entry("", line)
    if immune := conditions.SAVED_AGAINST.of(state, fighter.id):
        yield Entry("Saved against, and immune to", ", ".join(immune))


def gist(sheet: Sheet, ability: Ability, phase: int = 1) -> str:
    """An ability with its owner's numbers in it."""
    what = [
        ability.type
        if ability.type != "maneuver"
        else f"{'harmful' if ability.touches_an_enemy else 'harmless'} maneuver"
    ]
    if ability.type == "declaration":
        what.append("any damage disrupts" if sheet.is_minor else f"disruption d{ability.die}")
    if ability.phases:
        what.append(
            f"{'' if phase in ability.phases else 'only '}phase {'/'.join(map(str, ability.phases))}"
        )
    vigor = " Vigor" * ability.vigor
    has_save = ability.save != "none" and (
        ability.save if ability.type == "attack" else ability.touches_an_enemy
    )
    does = [
        ability.type == "attack"
        and f"a normal hit, {sheet.tier if sheet.is_minor else stats.tier_dice(sheet)}{vigor}",
        has_save and f"DC {stats.save_dc(sheet)} {ability.save.capitalize()}".strip(),
        ability.step != "none"
        and f"{ability.step.capitalize()}: {stats.ladder_dice(sheet, ability.step) or sheet.tier}{vigor} damage",
        ability.gives and " and ".join(name.capitalize() for name in ability.gives),
        ability.leech and "steals 1 Vigor",
        has_save and ability.step != "none" and "1 Vigor on a save",
        *(_summoned(sheet, each) for each in ability.summons),
    ]
    summary = ", ".join(str(each) for each in does if each)
    return " ".join(
        filter(None, [f"({', '.join(what)})", summary, ability.text and f"– {ability.text}"])
    )


def _summoned(sheet: Sheet, summon: Summon) -> str:
    pool = 2 * (summon.tier or sheet.tier)
    return f"{'raises' if summon.wall else 'summons'} {summon.name} ×{summon.count}, pool {pool}"


def _phases(fighter: Fighter) -> Iterator[Entry]:
    for number, threshold in enumerate(phases.thresholds(fighter), 2):
        scripts = [each for each in fighter.sheet.phases if each.number == number]
        parts = [
            part
            for each in scripts
            for part in (
                each.arena,
                *(_summoned(fighter.sheet, one) for one in each.summons),
                each.exit and f"exit: {each.exit}",
            )
        ]
        yield Entry(
            f"Phase {number} at {threshold}",
            "; ".join(part.rstrip(".") for part in parts if part) or "not scripted",
        )
