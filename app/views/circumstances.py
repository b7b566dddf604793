"""What bears on a combatant just now: its conditions, its zones and the GM's labels."""

from rich.text import Text

from fracas.app.views.text import emphasised
from fracas.rules.core.basics.words import capitalised, counted
from fracas.rules.core.log.narration import effect_title, lasting
from fracas.rules.core.log.wording import effect_words
from fracas.rules.core.mechanics.features import grade_of, is_switched_off, zone_acts_on
from fracas.rules.core.mechanics.nearness import is_in_zone
from fracas.rules.core.state import Combatant, Effect, State
from fracas.rules.core.state.features import Feature, Zone
from fracas.rules.core.system import System
from fracas.rules.core.triggers.describing import in_words


def explained(system: System, state: State, combatant: Combatant) -> list[Text]:
    """Return a paragraph on each of its conditions, and on each zone that it is in."""
    paragraphs = [_effect(system, state, combatant, each) for each in combatant.effects]
    for zone in state.zones.values():
        if is_in_zone(state, zone, combatant):
            paragraphs.append(_zone(state, combatant, zone))
    return paragraphs


def named(state: State, combatant: Combatant) -> list[Text]:
    """Return only the name of each of its conditions, with how long it lasts, and of its zones."""
    names = []
    for effect in combatant.effects:
        words = f"{effect_title(effect)} {lasting(state, combatant.id, effect)}"
        names.append(Text(words.strip(), "bold yellow"))
    for zone in state.zones.values():
        if is_in_zone(state, zone, combatant):
            names.append(Text(f"In {zone.name}", "bold magenta"))
    return names


def labels(combatant: Combatant) -> list[Text]:
    """Return what the GM has written of it, and what the players know of it."""
    written = {
        "Special": combatant.sheet.special,
        "Note": combatant.note,
        "Players see": "nothing: it is hidden" if combatant.hidden else combatant.alias,
    }
    return [_paragraph(heading, text) for heading, text in written.items() if text]


def _paragraph(heading: str, text: str, style: str = "bold") -> Text:
    return Text.assemble((f"{heading}: ", style), emphasised(text))


def _graded(state: State, feature: Feature, grade: str) -> str:
    """Return a sentence on a trigger or a modifier, with how far it is automated."""
    words = in_words(state, feature)
    return f"{capitalised(words)} [{grade}]."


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
    words = effect_words(state, effect)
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
