"""The inspector: one combatant's whole stat block, and what each of its conditions means."""

from rich.text import Text

from fracas.app.views.text import wrapped
from fracas.rules.core.log.narration import effect_title, lasting
from fracas.rules.core.state import Combatant, Effect, State
from fracas.rules.core.system import System


def inspector(system: System, state: State, combatant: Combatant, width: int) -> list[Text]:
    numbers, *entries = (
        _paragraph(each.heading, each.text) for each in system.stat_block(state, combatant)
    )
    labels = {
        "Special": combatant.sheet.special,
        "Note": combatant.note,
        "Group": combatant.group,
        "Players see": "nothing: it is hidden" if combatant.hidden else combatant.alias,
    }
    paragraphs = [
        numbers,
        *([] if combatant.up else [Text(combatant.status.capitalize(), "bold red")]),
        *(_effect(system, state, combatant, each) for each in combatant.effects),
        *entries,
        *(_paragraph(heading, text) for heading, text in labels.items() if text),
    ]
    return [line for each in paragraphs for line in _lines(each, width)]


def _lines(paragraph: Text, width: int) -> list[Text]:
    """A row of figures breaks between them, so that no label is parted from its number."""
    first, *figures = paragraph.split(" · ")
    rows = [first]
    for figure in figures:
        if rows[-1].cell_len + 3 + figure.cell_len <= width:
            rows[-1] = Text.assemble(rows[-1], " · ", figure)
        else:
            rows.append(Text.assemble(" ", figure))
    return [line for row in rows for line in wrapped(row, width, rest=" ")]


def _paragraph(heading: str, text: str, style: str = "bold") -> Text:
    return Text.assemble((f"{heading}: " if heading else "", style), text)


def _effect(system: System, state: State, bearer: Combatant, effect: Effect) -> Text:
    condition = system.conditions.get(effect.name)
    words = {
        "value": effect.value,
        "kind": effect.kind or "one kind of harm",
        "settings": state.settings,
    }
    does = condition.does.format(**words) if condition else "A marker"
    ends = condition.ends.format(**words) if condition else ""
    clock = lasting(state, bearer.id, effect)
    sentences = [
        does,
        effect.source and f"From {state[effect.source].name}",
        clock and f"Lasts {clock}",
        (ends or not clock) and f"Ends: {ends or 'when it is cleared'}",
    ]
    return _paragraph(
        effect_title(effect), " ".join(f"{each}." for each in sentences if each), "bold yellow"
    )
