"""A stat block as a card, a combatant or a squad as a row, and the counters of the fight."""

import re
from typing import Literal

from fracas.rules.core.basics.words import counted, fold, listed, signed
from fracas.rules.core.display import Aim, Card, CardLine, Entry, Gauge, RosterRow, in_sections
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.mechanics.abilities import why_spent
from fracas.rules.core.state import PARTY
from fracas.rules.core.triggers.describing import feature_lines, why_idle
from fracas.rules.steel import (
    abilities,
    actions,
    counters,
    grading,
    malice,
    objectives,
    showing,
    squads,
    stats,
    strikes,
    targeting,
)
from fracas.rules.steel.sheets import Ability, Fighter, State
from fracas.rules.steel.showing_readings import reading_lines

_KINDS: dict[str, Literal["action", "reaction", "special", "trait"]] = {
    "Actions": "action",
    "Reactions": "reaction",
    "Traits": "trait",
    "Villain": "special",
    "Malice": "special",
}
# How the book's wording is cut down for a glance, in order.
_SHORTER_RESULTS = (
    (r"\*", ""),
    (r"(\d(?: \w+)?) damage\b", r"\1"),
    (r"\b[Tt]he target is ", ""),
    (r"\b([MARIP]) < (-?\d+)", r"\1<\2"),
    (r" \(save ends\)", " (save)"),
    (r";", ","),
    (r"\.$", ""),
)
_SHORTER_DISTANCES = (
    (r" within 1$", ""),
    (r"(\d) x (\d)", r"\1×\2"),
    (r" or ", "/"),
    (r"^(self|special|-)$", ""),
)


def card(state: State, fighter: Fighter) -> Card:
    """Return a stat block as it now stands."""
    sheet = fighter.sheet
    numbers = [tuple(showing.numbers(state, fighter)), tuple(showing.scores(fighter))]
    if sheet.hero:
        numbers.append(tuple(showing.hero_counts(fighter)))
    facts = list(showing.circumstances(state, fighter))
    facts += showing.encounter_value(fighter)
    if sheet.ancestry:
        facts.append(Entry("Keywords", ", ".join(sheet.ancestry)))
    return Card(
        showing.rank(fighter),
        tuple(numbers),
        tuple(facts),
        in_sections(_lines(state, fighter), list(_KINDS)),
        showing.TIER_LABELS,
    )


def _lines(state: State, fighter: Fighter) -> list[CardLine]:
    lines = {}
    for ability in fighter.sheet.abilities:
        lines[fold(ability.name)] = _line(state, fighter, ability, _section(ability))
    if fighter.side != PARTY and not fighter.sheet.is_object:
        for feature in malice.features(fighter):
            if fold(feature.name) not in lines:
                lines[fold(feature.name)] = _line(state, fighter, feature, "Malice")
    for line in feature_lines(state, fighter):
        lines.setdefault(fold(line.name), line)
    return list(lines.values())


def _section(ability: Ability) -> str:
    if ability.is_triggered:
        return "Reactions"
    if ability.usage == "trait":
        return "Traits" if ability.is_a_trait else "Malice"
    return "Villain" if ability.usage == "villain" else "Actions"


def _line(state: State, fighter: Fighter, ability: Ability, section: str) -> CardLine:
    tiers = ability.tiered.tiers if ability.tiered else ()
    is_universal = ability is malice.BRUTAL or ability is malice.MALICIOUS
    text = [showing.describe(state, fighter, ability), *reading_lines(state, fighter, ability)]
    return CardLine(
        ability.name,
        section,
        _KINDS[section],
        text="\n".join(text),
        terms=tuple(filter(None, _terms(fighter, ability))),
        tiers=tuple(_shortened(each, _SHORTER_RESULTS) for each in tiers),
        gist=_gist(ability),
        grade="runs" if is_universal else grading.grade(fighter.sheet, ability),
        spent=_why_spent(state, fighter, ability),
        is_signature=ability is strikes.signature(fighter),
        command=_command(state, fighter, ability),
        aim=_aim(state, fighter, ability),
    )


def _shortened(text: str, cuts: tuple[tuple[str, str], ...]) -> str:
    for pattern, shorter in cuts:
        text = re.sub(pattern, shorter, text)
    return text


def _terms(fighter: Fighter, ability: Ability) -> list[str]:
    """Return its distance, its roll, its cost, and the action that it takes if that is no main."""
    distance = _shortened(ability.distance.casefold(), _SHORTER_DISTANCES)
    distance = distance or ability.area.replace(":", " ")
    targets = targeting.printed_count(ability) or 1
    if targets > 1:
        distance += f" ×{targets}"
    terms = [distance.strip()]
    rolled = ability.tiered
    if rolled and rolled.roll is not None:
        terms.append(signed(rolled.roll))
    elif rolled:
        terms.append(f"{listed([name.capitalize() for name in rolled.test])} test".strip())
    if ability.cost:
        currency = fighter.sheet.resource if fighter.sheet.hero else "Malice"
        terms.append(ability.cost_text or f"{ability.cost} {currency}".strip())
    if ability.usage not in ("main", "trait", "triggered", "villain"):
        terms.append(ability.usage.removesuffix(" triggered"))
    return terms


def _gist(ability: Ability) -> str:
    """Return what sets it off, and what it does beyond its tiers."""
    sentences = [abilities.unapplied(passage, ability) for passage in ability.effects]
    trigger = ability.trigger.replace("*", "")
    if trigger:
        sentences.insert(0, f"*If* {trigger[:1].lower()}{trigger[1:]}")
    return " ".join(" ".join(sentences).split())


def _why_spent(state: State, fighter: Fighter, ability: Ability) -> str:
    if ability.name in actions.VILLAIN_ACTIONS_USED.of(state, fighter.id):
        return "used"
    if why_spent(state, fighter.id, ability):
        return "spent"
    if ability.usage == "triggered" and not _has_a_triggered_action_left(state, fighter):
        return "spent"
    every_part = (*fighter.sheet.rules, *fighter.sheet.modifiers)
    return why_idle(state, fighter, [each for each in every_part if each.name == ability.name])


def _has_a_triggered_action_left(state: State, fighter: Fighter) -> bool:
    return actions.TRIGGERED.of(state, fighter.id) < fighter.sheet.triggers


def _is_made_by_the_squad(state: State, fighter: Fighter, ability: Ability) -> bool:
    if not targeting.is_a_squads_attack(fighter, ability) or fighter.id != state.active:
        return False
    return len(targeting.free_minions(state, fighter, ability.usage)) > 1


def _command(state: State, fighter: Fighter, ability: Ability) -> str:
    if not abilities.can_be_used(ability):
        return ""
    name = quote(ability.name)
    if _is_made_by_the_squad(state, fighter, ability):
        return f"attack with={name} squad=yes "
    if fighter.id == state.active:
        return f"use {name} "
    return f"use {name} by={quote(fighter.name)} "


def _aim(state: State, fighter: Fighter, ability: Ability) -> Aim:
    if _is_made_by_the_squad(state, fighter, ability):
        return Aim(each="enemies")
    return Aim(targeting.shape(ability), targeting.within(ability), targeting.each_of(ability))


def roster_row(state: State, fighter: Fighter) -> RosterRow:
    """Return a squad's pool and its captain, or else Stamina and what a hero has to spend."""
    if fighter.sheet.is_minion:
        return _squads_row(state, fighter)
    bar, *_ = showing.gauges(state, fighter)
    pools = fighter.pools
    words = []
    if pools["temporary"].now:
        words.append(f"+{pools['temporary'].now}")
    if fighter.sheet.hero:
        words.append(f"{fighter.sheet.resource[:3] or 'res'} {pools['resource'].now}")
        if pools["surges"].now:
            words.append(counted(pools["surges"].now, "surge"))
    if fighter.up and stats.is_winded(fighter):
        words.append("winded")
    if fighter.sheet.dies_as_a_hero:
        words.append(f"R{pools['recoveries'].now}")
    has_one = fighter.sheet.hero or any(
        each.usage == "triggered" for each in fighter.sheet.abilities
    )
    is_ready = _has_a_triggered_action_left(state, fighter) and stats.can_react(state, fighter)
    gauges = (bar, *(Gauge(word, 0, 0, "word") for word in words))
    return RosterRow(gauges, can_react=has_one and is_ready)


def _squads_row(state: State, minion: Fighter) -> RosterRow:
    """Return the squad's pool, with a notch where the next minion dies."""
    pool = minion.pools["stamina"]
    others = len(squads.squadmates(state, minion))
    next_dies_at = others * squads.stamina_each(state, minion)
    gauges = [Gauge("Stamina", pool.now, pool.top, notches=(next_dies_at,) if others else ())]
    if others:
        gauges.append(Gauge(f"next at {next_dies_at}", 0, 0, "word"))
    return RosterRow(tuple(gauges), captain=squads.captain_over(state, minion))


def scoreboard(state: State) -> list[Entry]:
    """Return the Malice, the hero tokens and the encounter's objective."""
    entries = [
        Entry("Malice", str(counters.MALICE.of(state))),
        Entry("Tokens", str(counters.HERO_TOKENS.of(state))),
    ]
    objective = objectives.current(state)
    if objective:
        entries.append(Entry("Goal", objective.in_words(state)))
    return entries
