"""A stat block as the screen shows it, and how far each of its features is automated."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from attrs import evolve

from fracas.rules.core.basics.words import counted, signed
from fracas.rules.core.display import Card, CardLine, Entry, Grade, GradedFeature, in_sections
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.mechanics.abilities import limits_in_words, why_spent
from fracas.rules.core.mechanics.features import grade_of, graded_features, least
from fracas.rules.core.state.features import Trigger
from fracas.rules.core.triggers.describing import cast_of, feature_lines
from fracas.rules.core.triggers.sentences import deeds
from fracas.rules.games import movement
from fracas.rules.games.attacks import PLAIN, attacks_of
from fracas.rules.games.building import label_of
from fracas.rules.games.order import initiative_bonus
from fracas.rules.games.sheets import Action, Fighter, Sheet, State

LEGENDARY_RESISTANCE = "Legendary Resistance"
_SECTION_OF_USAGE = {
    "action": "Actions",
    "bonus": "Bonus actions",
    "free": "Free actions",
    "legendary": "Legendary actions",
    "reaction": "Reactions",
}
_KIND_OF_USAGE: dict[str, Literal["action", "reaction", "special"]] = {
    "reaction": "reaction",
    "legendary": "special",
}
_SECTIONS = (*_SECTION_OF_USAGE.values(), "Traits")


def card(state: State, fighter: Fighter) -> Card:
    """Return a stat block as it now stands."""
    sheet = fighter.sheet
    usual, *_ = attacks_of(sheet)
    actions = list(sheet.abilities)
    if usual.name == PLAIN and usual not in actions:
        actions.insert(0, usual)
    grades = {each.name: each.grade for each in features(sheet)}
    lines = []
    for action in actions:
        line = _action_line(state, fighter, action)
        grade = grades.get(action.name, "runs")
        lines.append(evolve(line, grade=grade, is_signature=action == usual))
    readings = {line.name: line for line in feature_lines(state, fighter)}
    for action in actions:
        readings.pop(action.name, None)
    for trait in sheet.traits:
        reading = readings.pop(trait.name, CardLine(trait.name, "Traits", "trait", grade="text"))
        lines.append(evolve(reading, text=trait.text or reading.text))
    lines += readings.values()
    lines = [_with_resistances_left(fighter, line) for line in lines]
    rows = tuple(row for row in (_numbers(state, fighter), _scores(sheet)) if row)
    return Card(rank(sheet), rows, tuple(_facts(fighter)), in_sections(lines, _SECTIONS))


def _with_resistances_left(fighter: Fighter, line: CardLine) -> CardLine:
    """Return the line of Legendary Resistance as a trait with its uses, and any other as it is."""
    pool = fighter.pools.get("legendary_resistance")
    if pool is None or line.name != LEGENDARY_RESISTANCE:
        return line
    return evolve(line, section="Traits", terms=(f"{pool.now} of {pool.top} left",))


def paragraphs(state: State, fighter: Fighter) -> list[Entry]:
    """Return every word of a stat block, with the grade of each feature."""
    shown = card(state, fighter)
    entries = [Entry("", shown.rank)] if shown.rank else []
    for row in shown.numbers:
        entries.append(Entry("", " · ".join(f"{each.heading} {each.text}" for each in row)))
    entries += shown.facts
    for line in shown.lines:
        words = [f"{', '.join(line.terms)}." if line.terms else "", line.text, f"[{line.grade}]"]
        entries.append(Entry(line.name, " ".join(filter(None, words))))
    return entries


def rank(sheet: Sheet) -> str:
    """Return a hero's level, or a foe's size, sort and rating, as far as it has them."""
    if sheet.hero:
        return f"Level {sheet.level}" if sheet.GAME.difficulty else ""
    sort = f"{sheet.size.capitalize()} {sheet.role}" if sheet.role else ""
    rating = f"challenge {sheet.challenge}" if sheet.challenge else ""
    return ", ".join(filter(None, (sort, rating)))


def features(sheet: Sheet) -> list[GradedFeature]:
    """Return each action, trait, trigger and modifier with its grade. Namesakes count as one."""
    carried_out = {each.name: each for each in graded_features(sheet)}
    graded = []
    for action in sheet.abilities:
        trigger = carried_out.pop(action.name, None)
        kind = {"reaction": "triggered", "legendary": "legendary"}.get(action.usage, "action")
        graded.append(
            GradedFeature(action.name, kind, trigger.grade if trigger else _grade(action))
        )
    for trait in sheet.traits:
        graded.append(carried_out.pop(trait.name, GradedFeature(trait.name, "trait", "text")))
    return [*graded, *carried_out.values()]


def _grade(action: Action) -> Grade:
    grades = [grade_of(rider) for rider in action.riders]
    if action.is_attack or action.threatens or action.makes:
        grades.append("runs")
    if action.by_hand:
        grades.append("reminded")
    if action.usage == "legendary":
        return least([*grades, "offered"] if grades else ["reminded"])
    return least(grades)


def _numbers(state: State, fighter: Fighter) -> tuple[Entry, ...]:
    sheet = fighter.sheet
    game = sheet.GAME
    numbers = []
    if game.attack.against == "ac" and game.attack.dice and not game.attack.under:
        numbers.append(Entry("AC", str(sheet.ac)))
    if game.order == "initiative":
        numbers.append(Entry("Init", signed(initiative_bonus(sheet).value)))
    speed = movement.speed(state, fighter) if fighter.up else sheet.speed
    if speed is not None:
        numbers.append(Entry("Speed", movement.in_units(sheet, speed)))
    for name in game.stats:
        is_idle = sheet.hero and game.difficulty and name == game.difficulty.value
        if not is_idle and name not in ("ac", "speed", "hp"):
            numbers.append(Entry(label_of(name), str(sheet.number(name))))
    return tuple(numbers)


def _scores(sheet: Sheet) -> tuple[Entry, ...]:
    """Return each score's modifier, with its save after a slash if that differs."""
    entries = []
    for name in sheet.GAME.scores.names:
        modifier = sheet.modifier(name)
        text = str(sheet.number(name)) if sheet.GAME.save.under else signed(modifier)
        if sheet.saves.get(name, modifier) != modifier:
            text += f"/{signed(sheet.saves[name])}"
        entries.append(Entry(label_of(name), text))
    return tuple(entries)


def _facts(fighter: Fighter) -> Iterator[Entry]:
    sheet = fighter.sheet
    defences = {"Resists": sheet.resist, "Vulnerable": sheet.vulnerable, "Immune": sheet.immune}
    for heading, words in defences.items():
        if words:
            yield Entry(heading, ", ".join(words))
    for detail in sheet.details:
        yield Entry(detail.name, detail.text)


def _action_line(state: State, fighter: Fighter, action: Action) -> CardLine:
    by = "" if fighter.id == state.active else f"by={quote(fighter.name)} "
    if action.name == PLAIN and action not in fighter.sheet.abilities:
        command = f"attack {by}"
    elif action.is_attack:
        command = f"attack with={quote(action.name)} {by}"
    else:
        command = f"use {quote(action.name)} {by}"
    gist = _gist(state, action)
    is_spent = why_spent(state, fighter.id, action)
    return CardLine(
        action.name,
        _SECTION_OF_USAGE[action.usage],
        _KIND_OF_USAGE.get(action.usage, "action"),
        text=action.text or gist,
        terms=tuple(_terms(state, fighter, action)),
        gist=gist,
        spent="spent" if is_spent else "",
        command=command,
        aim=movement.aim_of(fighter.sheet, action),
    )


def _terms(state: State, fighter: Fighter, action: Action) -> Iterator[str]:
    """Yield an action's roll, its range and its limits, each in a word or two."""
    sheet = fighter.sheet
    if action.bonus is not None and sheet.GAME.attack.dice:
        yield f"{signed(action.bonus)} to hit"
    if action.save:
        yield f"{label_of(action.save)} {action.dc or 'save'}"
    if action.reach:
        yield f"reach {movement.in_units(sheet, action.reach)}"
    if action.range:
        far = f"/{action.long_range}" if action.long_range else ""
        yield f"range {action.range}{far} {sheet.GAME.map.unit}".strip()
    if action.area:
        shape, _, _ = action.area.partition(":")
        length = action.area_length * sheet.GAME.map.cell
        yield f"{movement.in_units(sheet, length)} {shape}"
    yield from limits_in_words(state, fighter.id, evolve(action, area=""))
    if action.usage == "legendary" and action.cost > 1:
        yield counted(action.cost, "use")


def _gist(state: State, action: Action) -> str:
    """Return what Fracas does when the action is used, or "" if that is nothing."""
    parts = [in_a_few_words(action.makes)] if action.makes else []
    if action.damage:
        parts.append(" + ".join(action.damage))
    if action.save_damage:
        parts.append(f"{' + '.join(action.save_damage)} on a failure")
    if action.half:
        parts.append("half on a save")
    for rider in action.riders:
        parts.append(rider_in_words(state, rider))
    if parts and action.by_hand:
        parts.append(action.by_hand)
    return "; ".join(parts)


def rider_in_words(state: State, rider: Trigger) -> str:
    """Return what a rider does, after its moment and its tests."""
    does = deeds(cast_of(state), rider.do) if rider.do else rider.text.rstrip(".")
    tests = [test.removeprefix("them:") for test in rider.if_]
    tests += [f"not {test.removeprefix('them:')}" for test in rider.unless]
    when = [] if rider.on == "use" else [f"on a {rider.on}"]
    heading = ", ".join([*when, *(f"if {test}" for test in tests)])
    return f"{heading}: {does}" if heading else does


def in_a_few_words(parts: Sequence[str]) -> str:
    """Return the parts of an action such as a Multiattack, as in `2 × Claw, Bite or Tail`."""
    words = []
    for part, count in Counter(parts).items():
        name = part.replace("|", " or ")
        words.append(name if count == 1 else f"{count} × {name}")
    return ", ".join(words)
