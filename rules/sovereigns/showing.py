"""A combatant as the roster and the inspector show it."""

from collections.abc import Iterator

from fracas.rules.core.basics.words import counted, signed
from fracas.rules.core.dice import total
from fracas.rules.core.display import Entry, Gauge, in_a_row
from fracas.rules.core.mechanics.abilities import limits_in_words
from fracas.rules.core.triggers.describing import feature_entries
from fracas.rules.sovereigns import condition_rules, grading, initiative, intents, phases, stats
from fracas.rules.sovereigns.conditions import kind_for
from fracas.rules.sovereigns.house import House
from fracas.rules.sovereigns.sheets import Ability, Fighter, Phase, Sheet, State, Summon

_HOUSE_RULE = " (house rule)"


def gauges(state: State, fighter: Fighter) -> list[Gauge]:
    """Return the bars, pips and words that the roster draws for a fighter."""
    if fighter.sheet.is_minor:
        return _minors_gauges(fighter)
    vigor = fighter.pools["vigor"]
    vitality = fighter.pools["vitality"]
    shown = [
        Gauge("Vitality", vitality.now, vitality.top, notches=phases.thresholds(fighter)),
        Gauge("Vigor", vigor.now, vigor.top, "pips"),
    ]
    if phases.has_phases(fighter.sheet):
        shown.append(_word(f"ph.{phases.phase(state, fighter)}"))
    wounds = fighter.pools.get("wounds")
    if wounds and wounds.now:
        shown.append(_word(counted(wounds.now, "wound")))
    return shown


def apparent_health(foe: Fighter, overall: Gauge) -> Gauge:
    """Return how a foe looks. Until it loses Vitality it is tiring, and is not yet hurt."""
    vigor = foe.pools["vigor"]
    vitality = foe.pools.get("vitality")
    if foe.sheet.is_minor or vitality is None or vitality.now < vitality.top:
        return overall
    if vigor.now == vigor.top:
        return overall
    return Gauge("losing Vigor" if vigor.now else "out of Vigor", 90, 100)


def _minors_gauges(minor: Fighter) -> list[Gauge]:
    vigor = minor.pools["vigor"]
    breaks_at = stats.breaks_at(minor.sheet)
    if breaks_at:
        bar = Gauge("Vigor", vigor.now, vigor.top, notches=(breaks_at,))
        return [bar, _word(f"breaks {breaks_at}")]
    return [Gauge("Vigor", vigor.now, vigor.top), _word("wall" if minor.sheet.wall else "fanatic")]


def _word(text: str) -> Gauge:
    return Gauge(text, 0, 0, "word")


def stat_block(state: State, fighter: Fighter) -> list[Entry]:
    """Return a fighter's stat block, as paragraphs to show."""
    sheet = fighter.sheet
    entries = [Entry("", f"{rank(sheet)} · {in_a_row(numbers(fighter, state.settings))}")]
    if not sheet.wall:
        entries.append(Entry("Attack", attack_line(sheet, state.settings)))
    entries += facts(state, fighter)
    entries += [_ability_entry(state, fighter, ability) for ability in sheet.abilities]
    entries += feature_entries(state, fighter)
    entries += phase_entries(fighter)
    return entries


def facts(state: State, fighter: Fighter) -> Iterator[Entry]:
    """Yield what it has announced, its saves, and what it is immune to."""
    sheet = fighter.sheet
    declared = intents.declaration(state, fighter)
    if declared:
        yield Entry("Declared", f"{declared.name}, at the start of its turn")
    named = intents.harmful_maneuver(state, fighter)
    if named:
        yield Entry("Named", f"{named.name}, on its turn")
    if not sheet.wall:
        yield Entry("Saves", _saves_line(sheet, state.settings))
    others = " · ".join(_other_facts(state, fighter))
    if others:
        yield Entry("", others)
    if sheet.immune:
        yield Entry("Immune", ", ".join(name.capitalize() for name in sheet.immune))
    saved_against = ", ".join(_saved_against(state, fighter))
    if saved_against:
        yield Entry("Saved against, and immune to", saved_against)


def _saved_against(state: State, fighter: Fighter) -> Iterator[str]:
    for name, source in condition_rules.immunities(state, fighter):
        yield f"{name} from {state[source].name}" if source else name


def _ability_entry(state: State, fighter: Fighter, ability: Ability) -> Entry:
    parts = [gist(fighter.sheet, ability, phases.phase(state, fighter))]
    parts += limits_in_words(state, fighter.id, ability)
    return Entry(ability.name, f"{' · '.join(parts)} [{grading.grade_of(ability)}]")


def rank(sheet: Sheet) -> str:
    """Return its Tier and its role."""
    return f"Tier {sheet.tier} {_role(sheet)}"


def numbers(fighter: Fighter, house: House) -> list[Entry]:
    """Return its pools and its AC."""
    sheet = fighter.sheet
    found = []
    for name in ("vigor", "vitality", "wounds"):
        pool = fighter.pools.get(name)
        if pool is None:
            continue
        text = f"{pool.now}/{pool.top}"
        if name == "vitality" and sheet.vitality is None and (sheet.hero or sheet.is_major):
            text += _HOUSE_RULE
        found.append(Entry(name.capitalize(), text))
    ac = stats.ac(sheet, house)
    return [*found, Entry("AC", f"{ac.value}{_HOUSE_RULE if ac.house else ''}")]


def _role(sheet: Sheet) -> str:
    if sheet.hero:
        return "hero"
    if sheet.wall:
        return "wall"
    return sheet.role.capitalize()


def _hit_damage(sheet: Sheet) -> str:
    return str(sheet.tier) if sheet.is_minor else str(stats.tier_dice(sheet))


def attack_line(sheet: Sheet, house: House) -> str:
    """Return the bonus and the damage of its attack, how many it has, its DC and its crits."""
    damage = _hit_damage(sheet)
    if sheet.damage:
        damage += signed(sheet.damage)
    parts = [f"{signed(total(stats.to_hit(sheet)))} for {damage}"]
    attacks = stats.attacks(sheet)
    if attacks:
        parts.append(f"{attacks} a turn")
    parts.append(f"DC {stats.save_dc(sheet)}")
    crits = f"crits on {stats.crit_range(sheet, house)}"
    if sheet.crit is None and not sheet.is_minor:
        crits += _HOUSE_RULE
    parts.append(crits)
    return " · ".join(parts)


def _saves_line(sheet: Sheet, house: House) -> str:
    if sheet.is_minor:
        return f"d20 {signed(sheet.saves + sheet.tier)}"
    if sheet.hero:
        return f"d20 {signed(sheet.saves)}"
    line = f"d20 + d{sheet.stat_die or house.stat_die} + d{sheet.fate_die or house.fate_die}"
    if sheet.saves:
        line += f" {signed(sheet.saves)}"
    if sheet.stat_die is None or sheet.fate_die is None:
        line += _HOUSE_RULE
    return line


def _other_facts(state: State, fighter: Fighter) -> Iterator[str]:
    sheet = fighter.sheet
    if (state.round or sheet.init is not None) and not sheet.wall:
        yield f"Initiative {initiative.ORDER.count(state, fighter)}"
    if not sheet.is_minor:
        yield f"Heart {signed(sheet.heart)}"
    if stats.breaks_at(sheet):
        yield f"Breaks at {stats.breaks_at(sheet)}"
    if sheet.fanatic:
        yield "Fanatic: never breaks"
    if sheet.is_sovereign:
        actions = fighter.pools["sovereign_actions"]
        yield f"Sovereign Actions {actions.now}/{actions.top}"


def gist(sheet: Sheet, ability: Ability, phase: int = 1) -> str:
    """Return an ability in one line, with its owner's numbers in it."""
    parts = [f"({', '.join(_ability_labels(sheet, ability, phase))})"]
    results = ", ".join(_ability_results(sheet, ability))
    if results:
        parts.append(results)
    if ability.text:
        parts.append(f"– {ability.text}")
    return " ".join(parts)


def _ability_labels(sheet: Sheet, ability: Ability, phase: int) -> Iterator[str]:
    """Yield what sort of ability it is, and when it can be used."""
    if ability.type == "maneuver":
        yield "harmful maneuver" if ability.touches_an_enemy else "harmless maneuver"
    else:
        yield ability.type
    if ability.type == "declaration":
        yield "any damage disrupts" if sheet.is_minor else f"disruption d{ability.die}"
    if ability.phases:
        numbers = "/".join(str(number) for number in ability.phases)
        yield f"phase {numbers}" if phase in ability.phases else f"only phase {numbers}"


def _ability_results(sheet: Sheet, ability: Ability) -> Iterator[str]:
    """Yield each thing that the ability does."""
    vigor = " Vigor" if ability.vigor else ""
    if ability.type == "attack":
        yield f"a normal hit, {_hit_damage(sheet)}{vigor}"
        has_save = ability.names_a_save
    else:
        has_save = ability.touches_an_enemy and ability.save != "none"
    if has_save:
        yield f"DC {stats.save_dc(sheet)} {ability.save.capitalize()}".strip()
    if ability.step != "none":
        damage = stats.ladder_dice(sheet, ability.step) or sheet.tier
        yield f"{ability.step.capitalize()}: {damage}{vigor} damage"
    if ability.riders:
        riders = " and ".join(name.capitalize() for name in ability.riders)
        yield f"{riders} (a {kind_for(ability.takes)})" if ability.takes else riders
    if ability.leech:
        yield "steals 1 Vigor"
    if has_save and ability.step != "none":
        yield "1 Vigor on a save"
    for summon in ability.summons:
        yield _summon_text(sheet, summon)


def _summon_text(sheet: Sheet, summon: Summon) -> str:
    verb = "raises" if summon.wall else "summons"
    pool = stats.minor_pool(summon.tier or sheet.tier)
    return f"{verb} {summon.name} ×{summon.count}, pool {pool}"


def phase_entries(fighter: Fighter) -> Iterator[Entry]:
    """Yield what happens as each later phase begins."""
    for number, threshold in enumerate(phases.thresholds(fighter), start=2):
        parts: list[str] = []
        for script in fighter.sheet.phases:
            if script.number == number:
                parts += _script_parts(fighter.sheet, script)
        text = "; ".join(part.rstrip(".") for part in parts)
        yield Entry(f"Phase {number} at {threshold}", text or "not scripted")


def _script_parts(sheet: Sheet, script: Phase) -> Iterator[str]:
    if script.arena:
        yield script.arena
    for summon in script.summons:
        yield _summon_text(sheet, summon)
    if script.exit:
        yield f"exit: {script.exit}"
