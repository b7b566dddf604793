"""The inspector: one combatant's whole stat block, and what each of its conditions means."""

from rich.text import Text

from fracas.app.views.text import wrapped
from fracas.rules.core.log.narration import effect_title, lasting
from fracas.rules.core.state import Combatant, Effect, State
from fracas.rules.core.system import System


def inspector(system: System, state: State, combatant: Combatant, width: int) -> list[Text]:
    """Return a combatant's numbers, its status and conditions, and the rest of its stat block."""
    numbers, *entries = system.stat_block(state, combatant)
    paragraphs = [_paragraph(numbers.heading, numbers.text)]
    if not combatant.up:
        paragraphs.append(Text(combatant.status.capitalize(), "bold red"))
    paragraphs += [_effect(system, state, combatant, each) for each in combatant.effects]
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
    return Text.assemble((f"{heading}: " if heading else "", style), text)


def _effect(system: System, state: State, bearer: Combatant, effect: Effect) -> Text:
    """Return a paragraph on what an effect does, whom it is from, and how it ends."""
    condition = system.conditions.get(effect.name)
    words = {
        "value": effect.value,
        "kind": effect.kind or "one kind of harm",
        "settings": state.settings,
    }
    does = condition.does.format(**words) if condition else "A marker"
    ends = condition.ends.format(**words) if condition else ""
    clock = lasting(state, bearer.id, effect)
    sentences = []
    if does:
        sentences.append(f"{does}.")
    if effect.source:
        sentences.append(f"From {state[effect.source].name}.")
    if clock:
        sentences.append(f"Lasts {clock}.")
    if ends:
        sentences.append(f"Ends: {ends}.")
    elif not clock:
        sentences.append("Ends: when it is cleared.")
    return _paragraph(effect_title(effect), " ".join(sentences), "bold yellow")
