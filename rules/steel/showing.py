"""A combatant as the roster and the inspector show it, and what is on offer."""

from collections.abc import Iterator

from fracas.rules.core.basics.words import fold, listed, signed
from fracas.rules.core.display import Entry, Gauge, Offer, in_a_row
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.mechanics.abilities import limits_in_words, why_spent
from fracas.rules.core.state import GONE, PARTY
from fracas.rules.core.triggers.describing import feature_entries
from fracas.rules.steel import (
    abilities,
    actions,
    conditions,
    counters,
    grading,
    grants,
    malice,
    retainers,
    squads,
    stats,
    strikes,
    targeting,
)
from fracas.rules.steel.sheets import ALL, CHARACTERISTICS, Ability, Fighter, State
from fracas.rules.steel.showing_readings import reading_lines
from fracas.rules.steel.vocabulary import DEFENCE_TYPES

TIER_LABELS = ("≤11", "12–16", "17+")


def gauges(state: State, fighter: Fighter) -> list[Gauge]:
    """Return the Stamina bar, and the short words that follow it in the roster."""
    stamina = fighter.pools["stamina"]
    temporary = fighter.pools["temporary"].now
    words = []
    if temporary:
        words.append(f"+{temporary}")
    if fighter.sheet.is_minion:
        words.append("squad")
    if fighter.sheet.dies_as_a_hero:
        words.append(f"R{fighter.pools['recoveries'].now}")
        if fighter.up and stats.is_winded(fighter):
            words.append("winded")
    bar = Gauge("Stamina", stamina.now, stamina.top)
    return [bar, *(Gauge(word, 0, 0, "word") for word in words)]


def stat_block(state: State, fighter: Fighter) -> list[Entry]:
    """Return the paragraphs of a stat block, as it now stands."""
    sheet = fighter.sheet
    figures = in_a_row([*numbers(state, fighter), *encounter_value(fighter)])
    entries = [
        Entry("", f"{rank(fighter)} · {figures}"),
        Entry("", " ".join(each.heading + each.text for each in scores(fighter))),
    ]
    if sheet.hero:
        entries.append(Entry("", in_a_row(hero_counts(fighter))))
    entries += circumstances(state, fighter)
    for ability in sheet.abilities:
        entries.append(Entry(ability.name, _with_reading(state, fighter, ability)))
    shown = {ability.name for ability in sheet.abilities}
    for feature in sheet.malice:
        if feature.name not in shown and not malice.only_points_to_others(feature):
            text = _with_reading(state, fighter, feature)
            entries.append(Entry(f"Malice, {feature.name}", text))
    printed = {fold(each.name) for each in (*sheet.abilities, *sheet.malice)}
    for entry in feature_entries(state, fighter):
        if fold(entry.heading) not in printed:
            entries.append(entry)
    if sheet.ancestry:
        entries.append(Entry("Keywords", ", ".join(sheet.ancestry)))
    return entries


def rank(fighter: Fighter) -> str:
    """Return its level and its roles."""
    sheet = fighter.sheet
    return " ".join([f"Level {sheet.level}", *(word.capitalize() for word in sheet.role)])


def scores(fighter: Fighter) -> list[Entry]:
    """Return its characteristics, by their initials."""
    return [Entry(name[0].upper(), signed(fighter.sheet.score(name))) for name in CHARACTERISTICS]


def numbers(state: State, fighter: Fighter) -> Iterator[Entry]:
    """Yield the numbers at the head of its stat block."""
    sheet = fighter.sheet
    stamina = fighter.pools["stamina"]
    winded = ", winded" if stats.is_winded(fighter) else ""
    yield Entry("Stamina", f"{stamina.now}/{stamina.top}{winded}")
    if fighter.pools["temporary"].now:
        yield Entry("Temporary", str(fighter.pools["temporary"].now))
    yield Entry("Size", sheet.size)
    ways = [way for way in ("swim", "climb", "fly", "hover") if getattr(sheet, way)]
    if sheet.movement:
        ways.append(sheet.movement)
    speed = str(stats.speed(state, fighter))
    yield Entry("Speed", f"{speed} ({', '.join(ways)})" if ways else speed)
    yield Entry("Stability", str(stats.stability(state, fighter)))
    if not sheet.hero:
        yield Entry("Free strike", str(sheet.free_strike))


def encounter_value(fighter: Fighter) -> Iterator[Entry]:
    """Yield its encounter value, if it has one."""
    sheet = fighter.sheet
    if sheet.ev:
        yield Entry("EV", f"{sheet.ev} for four" if sheet.is_minion else str(sheet.ev))


def hero_counts(hero: Fighter) -> list[Entry]:
    """Return a hero's Recoveries, resource, surges and Victories."""
    pools = hero.pools
    return [
        Entry("Recoveries", f"{pools['recoveries'].now}/{pools['recoveries'].top}"),
        Entry("Recovery value", str(stats.recovery_value(hero))),
        Entry(hero.sheet.resource.capitalize() or "Resource", str(pools["resource"].now)),
        Entry("Surges", str(pools["surges"].now)),
        Entry("Victories", str(pools["victories"].now)),
    ]


def _tags(state: State, squad: squads.Squad) -> str:
    return " ".join(each.tag for each in squad.living(state))


def _defences(state: State, fighter: Fighter, defence: stats.Defence) -> str:
    """Return its highest immunity, or weakness, to each type."""
    words = []
    for type in DEFENCE_TYPES:
        held = stats.defences(state, fighter, defence, type)
        amount = max((each.value for each in held), default=0)
        if amount > 0:
            words.append(f"{type} {'all' if amount >= ALL else amount}")
    return ", ".join(words)


def circumstances(state: State, fighter: Fighter) -> Iterator[Entry]:
    """Yield its defences, and what ties it to others at this point of the fight."""
    sheet = fighter.sheet
    if stats.is_submerged(state, fighter) and not fighter.has("underwater"):
        yield Entry("Submerged", "in water")
    immunity = _defences(state, fighter, "immunity")
    if immunity:
        yield Entry("Immunity", immunity)
    weakness = _defences(state, fighter, "weakness")
    if weakness:
        yield Entry("Weakness", weakness)
    if sheet.immune:
        yield Entry("Immune to", ", ".join(sheet.immune))
    yield from _squad_entries(state, fighter)
    if sheet.is_retainer:
        mentor = retainers.mentor_of(state, fighter)
        yield Entry("Mentor", mentor.name if mentor else "none is here")
    if sheet.is_retainer and not sheet.hero:
        recoveries = fighter.pools["recoveries"]
        yield Entry("Recoveries", f"{recoveries.now}/{recoveries.top}")
    riders = stats.riders_of(state, fighter)
    if riders:
        yield Entry("Riders", ", ".join(each.name for each in riders))
    seen_by = conditions.SEEN_BY.of(state, fighter.id)
    if seen_by and fighter.has("hidden"):
        yield Entry("Seen by", ", ".join(state[who].name for who in seen_by))
    if sheet.turns_a_round > 1:
        yield Entry("Turns", f"{sheet.turns_a_round} a round")
    if actions.TRIGGERED.of(state, fighter.id) >= max(1, sheet.triggers):
        yield Entry("Triggered action", "spent")


def _squad_entries(state: State, fighter: Fighter) -> Iterator[Entry]:
    squad = squads.squad_of(state, fighter)
    if squad:
        share = squads.stamina_each(state, fighter)
        yield Entry("Squad", f"{_tags(state, squad)}, {share} Stamina each")
    if fighter.sheet.with_captain:
        captain = squads.captain_over(state, fighter)
        name = state[captain].name if captain else "it has none"
        yield Entry("With Captain", f"{fighter.sheet.with_captain} ({name})")
    led = squads.led_by(state, fighter.id)
    if led and led.living(state):
        yield Entry("Captain of", _tags(state, led))


def _with_reading(state: State, fighter: Fighter, ability: Ability) -> str:
    """Return an ability's grade, its text, and what Fracas makes of that text."""
    grade = grading.grade(fighter.sheet, ability)
    printed = f"[{grade}] {describe(state, fighter, ability)}".rstrip()
    return "\n".join([printed, *reading_lines(state, fighter, ability)])


def describe(state: State, fighter: Fighter, ability: Ability) -> str:
    """Return an ability's lines in a stat block."""
    lines = []
    used = ability.name in actions.VILLAIN_ACTIONS_USED.of(state, fighter.id)
    facts = _facts(ability, used=used) + limits_in_words(state, fighter.id, ability)
    if facts:
        lines.append(" · ".join(facts))
    if ability.trigger:
        lines.append(f"Trigger: {ability.trigger}")
    for passage in ability.effects:
        text = abilities.unapplied(passage, ability)
        if text:
            lines.append(text)
        if passage is not ability.tiered:
            continue
        if passage.roll is None:
            lines.append(f"Test: {listed(passage.test) or 'see the text'}")
        else:
            lines.append(f"2d10 {signed(passage.roll)}")
        for label, result in zip(TIER_LABELS, passage.tiers, strict=True):
            lines.append(f"{label}: {result}")
    return "\n".join(lines)


def _facts(ability: Ability, *, used: bool) -> list[str]:
    facts = []
    if ability.signature:
        facts.append("signature")
    if ability.usage != "trait":
        facts.append(ability.usage)
    if used:
        facts.append("used")
    if ability.cost_text or ability.cost:
        facts.append(ability.cost_text or f"costs {ability.cost}")
    printed = (", ".join(ability.keywords), ability.distance, ability.target)
    return facts + [each for each in printed if each]


def _offer(user: Fighter, ability: Ability, topic: str) -> Offer:
    facts = [str(ability.cost)] if ability.cost else []
    if user.sheet.only_shows(ability) and not malice.is_universal(ability):
        facts.append("by hand")
    label = f"{ability.name} ({', '.join(facts)})" if facts else ability.name
    line = f"use {quote(ability.name)} "
    if ability.usage == "villain":
        line += f"by={quote(user.name)} "
    return Offer(label, line, ready=False, topic=topic)


def offers(state: State) -> list[Offer]:
    """Return what has been granted, what the active creature may want, and the villain actions."""
    if state.finished or not state.round:
        return []
    found = grants.offers(state)
    if state.active:
        found += _own_turn(state, state[state.active])
    for each in state.combatants.values():
        for ability in actions.usable_villain_actions(state, each):
            found.append(_offer(each, ability, "Villain"))
    return found


def _own_turn(state: State, fighter: Fighter) -> Iterator[Offer]:
    if stats.can_act(fighter) and actions.paid_with(state, fighter, "maneuver"):
        if fighter.has("prone") and not stats.has_switch(state, fighter, "cannot_stand"):
            yield Offer("Stand Up", "stand")
        if fighter.has("grabbed"):
            yield Offer("Escape Grab", "escape")
    yield from _squads_attack(state, fighter)
    if fighter.side != PARTY and stats.can_act(fighter):
        held = counters.MALICE.of(state)
        affordable = [each for each in malice.features(fighter) if 0 < each.cost <= held]
        usable = [each for each in affordable if not malice.why_not(state, fighter, each)]
        usable = [each for each in usable if not why_spent(state, fighter.id, each)]
        for feature in usable:
            if _has_the_action(state, fighter, feature):
                yield _offer(fighter, feature, "Malice")


def _squads_attack(state: State, minion: Fighter) -> Iterator[Offer]:
    """Yield the offer for a whole squad to attack. A map tells whom each minion can reach."""
    ability = strikes.signature(minion)
    if not ability or not targeting.is_a_squads_attack(minion, ability):
        return
    free = targeting.free_minions(state, minion, ability.usage)
    if len(free) < 2:
        return
    if not minion.cell:
        yield Offer(f"{ability.name} by all {len(free)}…", "attack squad=yes ", ready=False)
        return
    enemies = [each.id for each in state.enemies(minion) if each.status not in GONE]
    joining = sum(map(len, targeting.spread(state, free, ability, enemies).values()))
    if joining:
        count = f"all {joining}" if joining == len(free) else f"{joining} of {len(free)}"
        yield Offer(f"{ability.name} by {count}…", "attack squad=yes enemies", ready=False)


def _has_the_action(state: State, fighter: Fighter, ability: Ability) -> bool:
    if ability.usage in ("main", "maneuver", "move"):
        return actions.paid_with(state, fighter, ability.usage) is not None
    return not ability.is_triggered
