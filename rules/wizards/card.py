"""A stat block as a card, a combatant as a row, and the party's torch."""

from fracas.rules.core.display import Aim, Card, CardLine, Entry, RosterRow, in_sections
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.mechanics.abilities import why_spent
from fracas.rules.core.state.features import Trigger
from fracas.rules.core.triggers.describing import feature_lines
from fracas.rules.wizards import arms, costs, counters, reach, showing, stats
from fracas.rules.wizards.features import grade
from fracas.rules.wizards.sheets import BARE_HANDS, Advanced, Fighter, State, Weapon

_SECTIONS = ("Attacks", "Advanced Actions", "Reactions", "Traits")


def card(state: State, fighter: Fighter) -> Card:
    """Return a stat block as it now stands."""
    sheet = fighter.sheet
    lines = [_weapon(state, fighter, weapon) for weapon in sheet.weapons or (BARE_HANDS,)]
    lines += [_ability(state, fighter, ability) for ability in sheet.abilities]
    lines += feature_lines(state, fighter)
    return Card(
        showing.rank(sheet),
        (tuple(showing.numbers(state, fighter)), tuple(showing.attributes(sheet))),
        tuple(showing.traits(state, fighter)),
        in_sections(lines, _SECTIONS),
    )


def _by(state: State, fighter: Fighter) -> str:
    return "" if fighter.id == state.active else f"by={quote(fighter.name)} "


def _weapon(state: State, fighter: Fighter, weapon: Weapon) -> CardLine:
    return CardLine(
        weapon.name,
        "Attacks",
        "action",
        text=showing.weapon_entry(state, fighter, weapon).text,
        spent="none left" if arms.uses_left(state, fighter.id, weapon) == 0 else "",
        is_signature=weapon == stats.in_hand(state, fighter),
        command=f"attack with={quote(weapon.name)} {_by(state, fighter)}",
    )


def _ability(state: State, fighter: Fighter, ability: Advanced) -> CardLine:
    has_reacted = ability.reaction and costs.REACTED.of(state, fighter.id)
    within = 0
    if ability.range:
        within = reach.clean_range(Weapon(name=ability.name, range=ability.range))
    return CardLine(
        ability.name,
        "Reactions" if ability.reaction else "Advanced Actions",
        "reaction" if ability.reaction else "action",
        text=showing.ability_entry(state, fighter, ability).text,
        grade=grade(ability),
        spent="spent" if has_reacted or why_spent(state, fighter.id, ability) else "",
        command=f"use {quote(ability.name)} {_by(state, fighter)}",
        aim=Aim(ability.area, within),
    )


def roster_row(state: State, fighter: Fighter) -> RosterRow:
    """Return the fighter's gauges, and whether it has a reaction to use."""
    sheet = fighter.sheet
    has_one = any(each.reaction for each in sheet.abilities) or any(
        map(_is_a_reaction, sheet.rules)
    )
    can_react = has_one and costs.can_react(state, fighter)
    return RosterRow(tuple(showing.gauges(fighter)), can_react=can_react)


def _is_a_reaction(trigger: Trigger) -> bool:
    return "reaction" in trigger.cost


def scoreboard(state: State) -> list[Entry]:
    """Return the exploration turns for which the party's torch still burns, if one is lit."""
    torch = counters.TORCH.of(state)
    return [Entry("Torch", str(torch))] if torch else []
