"""A combatant as the roster and the inspector show it, and what is on offer."""

from collections.abc import Iterator, Mapping

from fracas.rules.core.basics.words import listed, signed
from fracas.rules.core.display import Entry, Gauge, Offer
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.state import PARTY
from fracas.rules.steel import abilities, actions, conditions, counters, malice, squads, stats
from fracas.rules.steel.sheets import ALL, CHARACTERISTICS, Ability, Fighter, State

_TIER_LABELS = ("≤11", "12–16", "17+")
_MOST_OFFERS = 4


def gauges(state: State, fighter: Fighter) -> list[Gauge]:
    pools, sheet = fighter.pools, fighter.sheet
    stamina, temporary = pools["stamina"], pools["temporary"].now
    words = [
        temporary and f"+{temporary}",
        sheet.is_minion and "squad",
        sheet.hero and f"R{pools['recoveries'].now}",
        sheet.hero and fighter.up and stats.is_winded(fighter) and "winded",
    ]
    return [
        Gauge("Stamina", stamina.now, stamina.top),
        *(Gauge(str(word), 0, 0, "word") for word in words if word),
    ]


def stat_block(state: State, fighter: Fighter) -> list[Entry]:
    sheet, pools = fighter.sheet, fighter.pools
    ways = [way for way in ("swim", "climb", "fly", "hover") if getattr(sheet, way)] + [
        sheet.movement
    ] * bool(sheet.movement)
    numbers = [
        " ".join([f"Level {sheet.level}", *(word.capitalize() for word in sheet.role)]),
        f"Stamina {pools['stamina'].now}/{pools['stamina'].top}{', winded' * stats.is_winded(fighter)}",
        pools["temporary"].now and f"Temporary {pools['temporary'].now}",
        f"Size {sheet.size}",
        f"Speed {stats.speed(state, fighter)}{f' ({_commas(ways)})' * bool(ways)}",
        f"Stability {sheet.stability}",
        not sheet.hero and f"Free strike {sheet.free_strike}",
        sheet.ev and f"EV {sheet.ev}{' for four' * sheet.is_minion}",
    ]
    scores = " ".join(f"{name[0].upper()}{signed(sheet.score(name))}" for name in CHARACTERISTICS)
    used = actions.VILLAINY.of(state, fighter.id)
    return [
        Entry("", " · ".join(str(each) for each in numbers if each)),
        Entry("", scores),
        *_standing(state, fighter),
        *(Entry(each.name, gist(each, used=each.name in used)) for each in sheet.abilities),
        *(Entry(f"Malice, {each.name}", gist(each)) for each in sheet.malice),
        *([Entry("Keywords", _commas(list(sheet.ancestry)))] if sheet.ancestry else []),
    ]


def _commas(words: list[str]) -> str:
    return ", ".join(words)


def _tags(state: State, squad: str) -> str:
    return " ".join(each.tag for each in squads.living(state, squad))


def _defences(held: Mapping[str, int]) -> str:
    return _commas(
        [f"{name} {'all' if amount >= ALL else amount}" for name, amount in held.items()]
    )


def _standing(state: State, fighter: Fighter) -> Iterator[Entry]:
    sheet, pools = fighter.sheet, fighter.pools
    if sheet.hero:
        counts = [
            f"Recoveries {pools['recoveries'].now}/{pools['recoveries'].top}",
            f"Recovery value {stats.recovery_value(fighter)}",
            f"{sheet.resource.capitalize() or 'Resource'} {pools['resource'].now}",
            *(f"{name.capitalize()} {pools[name].now}" for name in ("surges", "victories")),
        ]
        yield Entry("", " · ".join(counts))
    immunity, weakness = stats.defences(state, fighter)
    squad, led = squads.squad_of(state, fighter), squads.led_by(state, fighter.id)
    captain, seen_by = (
        squads.captain_of(state, squad),
        conditions.SEEN_BY.of(state, fighter.id) if fighter.has("hidden") else (),
    )
    entries = {
        "Submerged": "in water"
        * (stats.is_submerged(state, fighter) and not fighter.has("underwater")),
        "Immunity": _defences(immunity),
        "Weakness": _defences(weakness),
        "Squad": squad
        and f"{_tags(state, squad)}, {squads.stamina_each(state, fighter)} Stamina each",
        "With Captain": sheet.with_captain
        and f"{sheet.with_captain} ({state[captain].name if captain else 'it has none'})",
        "Captain of": _tags(state, led),
        "Riders": _commas([each.name for each in stats.riders_of(state, fighter)]),
        "Seen by": _commas([state[who].name for who in seen_by]),
        "Turns": f"{sheet.turns_a_round} a round" * (sheet.turns_a_round > 1),
        "Triggered action": "spent"
        * (actions.TRIGGERED.of(state, fighter.id) >= max(1, sheet.triggers)),
    }
    yield from (Entry(heading, text) for heading, text in entries.items() if text)


def gist(ability: Ability, *, used: bool = False) -> str:
    facts = [
        "signature" * ability.signature,
        "" if ability.usage == "trait" else ability.usage,
        "used" * used,
        ability.cost_text or (f"costs {ability.cost}" if ability.cost else ""),
        " ".join(ability.keywords),
        ability.distance,
        ability.target,
    ]
    lines = [f"({'; '.join(filter(None, facts))})"] * any(facts) + [
        f"Trigger: {ability.trigger}"
    ] * bool(ability.trigger)
    for passage in ability.effects:
        lines += filter(None, [abilities.unapplied(passage, ability)])
        if passage is ability.tiered:
            lines.append(
                f"2d10 {signed(passage.roll)}"
                if passage.roll is not None
                else f"Test: {listed(passage.test) or 'see the text'}"
            )
            lines += [
                f"{label}: {text}" for label, text in zip(_TIER_LABELS, passage.tiers, strict=True)
            ]
    return "\n".join(lines)


def _offer(ability: Ability, user: Fighter, topic: str, *, by: bool = False) -> Offer:
    label = ability.name + f" ({ability.cost})" * bool(ability.cost)
    return Offer(
        label,
        f"use {quote(ability.name)}{f' by={quote(user.name)}' * by} ",
        ready=False,
        topic=topic,
    )


def offers(state: State) -> list[Offer]:
    if state.finished or not state.round:
        return []
    found = list(_own_turn(state, state[state.active])) if state.active else []
    for each in state.combatants.values():
        villainy = (
            one for one in each.sheet.abilities if one.usage == "villain" and stats.can_act(each)
        )
        found += [
            _offer(one, each, "Villain", by=True)
            for one in villainy
            if not actions.why_no_villain_action(state, each, one)
        ][:1]
    return found


def _own_turn(state: State, fighter: Fighter) -> Iterator[Offer]:
    can_maneuver = stats.can_act(fighter) and actions.paid_with(state, fighter, "maneuver")
    for name, label, line in (("prone", "Stand Up", "stand"), ("grabbed", "Escape Grab", "escape")):
        if can_maneuver and fighter.has(name):
            yield Offer(label, line)
    if fighter.side != PARTY and actions.is_fresh(state, fighter):
        affordable = (
            each for each in malice.features(fighter) if 0 < each.cost <= counters.MALICE.of(state)
        )
        usable = [each for each in affordable if not malice.why_not(state, fighter, each)]
        yield from (_offer(each, fighter, "Malice") for each in usable[:_MOST_OFFERS])
