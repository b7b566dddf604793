"""How a draft is shown: its rows, a stat block, and the verdict on the whole."""

from collections.abc import Iterator
from typing import Any

from rich.text import Text

from fracas.app.tui.builder.draft import FOE_DEFAULTS, EncounterDraft
from fracas.app.views.inspector import inspector
from fracas.app.views.text import wrapped
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted, printable
from fracas.rules.core.log.narration import shown


@frozen
class Row:
    """A line that the cursor can rest on. `at` says which hero or foe it is."""

    kind: str
    caption: Text
    at: int = 0


def rows(draft: EncounterDraft) -> Iterator[Row]:
    """Yield the builder's rows, from the top."""
    plan = draft.plan
    yield _field("system", draft.library.system.name)
    yield _field("title", plan.title)
    yield _field("about", " ".join(plan.about.splitlines()))
    yield _field("party", plan.party or "")
    for at, hero in enumerate(draft.heroes):
        if draft.sits_out(hero):
            yield Row("hero", Text(f"  [ ] {hero} sits out", "dim"), at)
        else:
            yield Row("hero", Text(f"  [x] {hero}", "cyan"), at)
    map_rows = counted(len(plan.map.splitlines()), "row")
    yield _field("map", f"{map_rows} of {grid(draft)}" if plan.map else "")
    yield _field("notes", " / ".join(draft.notes))
    if plan.objective or "objective" in draft.library.system.verbs:
        yield _field("goal", draft.objective)
    for at, foe in enumerate(draft.foes):
        name = printable(f"{draft.foe(at, 'count')} × {foe.get('name', '')}")
        caption = Text.assemble((f"{at + 1}. ", "dim"), name, " ", (_labels(draft, at), "yellow"))
        yield Row("foe", caption, at)
    yield Row("add", Text("+  Add foes", "bold"))


def grid(draft: EncounterDraft) -> str:
    """Return what the map's cells are called."""
    return "hexes" if draft.plan.hex else "squares"


def preview(draft: EncounterDraft, foe: dict[str, Any], width: int) -> list[Text]:
    """Return a foe's stat block, or why it cannot be read."""
    try:
        fight = draft.alone(foe)
    except Refused as problem:
        return wrapped(Text(str(problem), "red"), width)
    return inspector(fight.system, fight.state, fight.state.everyone[0], width)


def verdict(draft: EncounterDraft) -> Text:
    """Return what stops the encounter from being played, or else how hard it is."""
    try:
        fight = draft.fight()
    except Refused as problem:
        return Text(str(problem), "bold red")
    sides = [each.side for each in fight.state.combatants.values()]
    numbers = [f"{side} {sides.count(side)}" for side in fight.state.sides]
    if waiting := len(fight.state.waves):
        numbers.append(f"{waiting} more in waves")
    for noun, held in (("zone", fight.state.zones), ("countdown", fight.state.countdowns)):
        if held:
            numbers.append(counted(len(held), noun))
    difficulty = fight.system.difficulty(fight.state)
    rating = f"Difficulty: {difficulty}  " if difficulty else ""
    return Text.assemble((rating, "bold"), (" · ".join(numbers), "dim"))


def _field(kind: str, value: str) -> Row:
    return Row(
        kind,
        Text.assemble((f"{kind.capitalize():<7}", "bold"), printable(value) or ("none", "dim")),
    )


def _labels(draft: EncounterDraft, at: int) -> str:
    """Return what sets a row of foes apart: the builder's own fields, then any others."""
    wordings = {"round": "round {}", "hidden": "hidden", "group": "in {}", "alias": "as “{}”"}
    labels = []
    for key, wording in wordings.items():
        value = draft.foe(at, key)
        if value != FOE_DEFAULTS[key]:
            labels.append(wording.format(value))
    for key, value in draft.foes[at].items():
        if key != "name" and key not in FOE_DEFAULTS:
            labels.append(f"{key}={shown(value)}")
    return printable(", ".join(labels))
