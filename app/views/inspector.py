"""The inspector: one combatant's whole stat block, and what each of its conditions means."""

from rich.text import Text

from fracas.app.views.text import wrapped
from fracas.rules.core.basics.words import counted
from fracas.rules.core.display import READING
from fracas.rules.core.log.narration import effect_title, lasting
from fracas.rules.core.mechanics.features import grade_of, is_switched_off, zone_acts_on
from fracas.rules.core.mechanics.nearness import is_in_zone
from fracas.rules.core.state import Combatant, Effect, State
from fracas.rules.core.state.features import Feature, Zone
from fracas.rules.core.system import System
from fracas.rules.core.triggers.describing import in_words


def inspector(system: System, state: State, combatant: Combatant, width: int) -> list[Text]:
    """Return a combatant's numbers, its status and conditions, and the rest of its stat block."""
    numbers, *entries = system.stat_block(state, combatant)
    paragraphs = [_paragraph(numbers.heading, numbers.text)]
    if not combatant.up:
        paragraphs.append(Text(combatant.status.capitalize(), "bold red"))
    paragraphs += [_effect(system, state, combatant, each) for each in combatant.effects]
    for zone in state.zones.values():
        if is_in_zone(state, zone, combatant):
            paragraphs.append(_zone(state, combatant, zone))
    paragraphs += [_paragraph(each.heading, each.text) for each in entries]
    labels = {
        "Special": combatant.sheet.special,
        "Note": combatant.note,
        "Group": combatant.group,
        "Players see": "nothing: it is hidden" if combatant.hidden else combatant.alias,
    }
    paragraphs += [_paragraph(heading, text) for heading, text in labels.items() if text]
    lines = []
    for paragraph in paragraphs:
        lines += _lines(paragraph, width)
    return lines


def _lines(paragraph: Text, width: int) -> list[Text]:
    """Wrap a paragraph. A row of figures breaks between them, so each keeps its label."""
    first, *figures = paragraph.split(" · ")
    rows = [first]
    for figure in figures:
        if rows[-1].cell_len + 3 + figure.cell_len <= width:
            rows[-1] = Text.assemble(rows[-1], " · ", figure)
        else:
            rows.append(Text.assemble(" ", figure))
    lines = []
    for row in rows:
        lines += wrapped(row, width, rest=" ")
    return lines


def _paragraph(heading: str, text: str, style: str = "bold") -> Text:
    paragraph = Text.assemble((f"{heading}: " if heading else "", style), text)
    paragraph.highlight_regex(f"(?m)^{READING}.*", "green")
    return paragraph


def _graded(state: State, feature: Feature, grade: str) -> str:
    """Return a sentence on a trigger or a modifier, with how far it is automated."""
    words = in_words(state, feature)
    return f"{words[:1].upper()}{words[1:]} [{grade}]."


def _zone(state: State, inside: Combatant, zone: Zone) -> Text:
    """Return a paragraph on what a zone does to someone who is in it, and how long it lasts."""
    sentences = [
        _graded(state, feature, grade_of(feature))
        for feature in (*zone.rules, *zone.modifiers)
        if zone_acts_on(state, zone.source, feature, inside)
    ]
    if zone.ends_at:
        sentences.append(f"Lasts {counted(state.rounds_before(zone.ends_at), 'round')}.")
    return _paragraph(f"In {zone.name}", " ".join(sentences) or "It has no effect.", "bold magenta")


def _effect(system: System, state: State, bearer: Combatant, effect: Effect) -> Text:
    """Return a paragraph on what an effect does, whom it is from, and how it ends."""
    condition = system.conditions.get(effect.name)
    words = {
        "value": effect.value,
        "kind": effect.kind or "one kind of harm",
        "settings": state.settings,
    }
    carried = [*system.condition_triggers.get(effect.name, ()), *effect.rules, *effect.standing]
    does = condition.does.format(**words) if condition else "A marker"
    ends = condition.ends.format(**words) if condition else ""
    clock = lasting(state, bearer.id, effect)
    sentences = []
    if does:
        sentences.append(f"{does}.")
    for feature in carried:
        is_off = is_switched_off(state, bearer.id, feature.name)
        sentences.append(_graded(state, feature, "switched off" if is_off else grade_of(feature)))
    if effect.source:
        sentences.append(f"From {state[effect.source].name}.")
    if clock:
        sentences.append(f"Lasts {clock}.")
    if ends:
        sentences.append(f"Ends: {ends}.")
    elif not clock:
        sentences.append("Ends: when it is cleared.")
    return _paragraph(effect_title(effect), " ".join(sentences), "bold yellow")
