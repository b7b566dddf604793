"""A stat block as a card."""

from fracas.rules.core.display import Aim, Card, CardLine, in_sections
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.mechanics.abilities import limits_in_words, why_spent
from fracas.rules.core.triggers.describing import feature_lines
from fracas.rules.sovereigns import grading, intents, phases, showing
from fracas.rules.sovereigns.sheets import Ability, Fighter, State

_SECTION_OF_TYPE = {
    "attack": "Attacks",
    "declaration": "Declarations",
    "maneuver": "Maneuvers",
    "aura": "Auras",
}
_SECTIONS = (*_SECTION_OF_TYPE.values(), "Reactions", "Traits", "Phases")


def card(state: State, fighter: Fighter) -> Card:
    """Return a stat block as it now stands."""
    sheet = fighter.sheet
    lines = [] if sheet.wall else [_plain_attack(state, fighter)]
    lines += [_ability(state, fighter, ability) for ability in sheet.abilities]
    lines += feature_lines(state, fighter)
    for phase in showing.phase_entries(fighter):
        lines.append(CardLine(phase.heading, "Phases", "special", text=phase.text))
    return Card(
        showing.rank(sheet),
        (tuple(showing.numbers(fighter, state.settings)),),
        tuple(showing.facts(state, fighter)),
        in_sections(lines, _SECTIONS),
    )


def _by(state: State, fighter: Fighter) -> str:
    return "" if fighter.id == state.active else f"by={quote(fighter.name)} "


def _plain_attack(state: State, fighter: Fighter) -> CardLine:
    return CardLine(
        "Attack",
        "Attacks",
        "action",
        text=showing.attack_line(fighter.sheet, state.settings),
        is_signature=True,
        command=f"attack {_by(state, fighter)}",
    )


def _ability(state: State, fighter: Fighter, ability: Ability) -> CardLine:
    is_due = fighter.id == state.active and ability in intents.due_abilities(state, fighter)
    return CardLine(
        ability.name,
        _SECTION_OF_TYPE[ability.type],
        "trait" if ability.type == "aura" else "action",
        text=showing.gist(fighter.sheet, ability, phases.phase(state, fighter)),
        terms=tuple(limits_in_words(state, fighter.id, ability)),
        grade=grading.grade_of(ability),
        spent="spent" if why_spent(state, fighter.id, ability) else "",
        command=f"resolve with={quote(ability.name)} "
        if is_due
        else _command(state, fighter, ability),
        # What is only being announced has no targets yet.
        aim=Aim(ability.area) if is_due else Aim(),
    )


def _command(state: State, fighter: Fighter, ability: Ability) -> str:
    name = quote(ability.name)
    if ability.type == "attack":
        return f"attack with={name} {_by(state, fighter)}"
    if ability.type == "aura":
        return f"aura by={quote(fighter.name)} with={name} "
    verb = "declare" if ability.type == "declaration" else "maneuver"
    return f"{verb} {quote(fighter.name)} {name} "
