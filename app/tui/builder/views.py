"""How a draft is shown: its rows, a stat block, and the verdict on the whole."""

from collections.abc import Iterator
from typing import Any

from rich.text import Text

from fracas.app.tui.builder.draft import FOE_DEFAULTS, Draft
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


def rows(draft: Draft) -> Iterator[Row]:
    plan = draft.plan
    yield _field("system", draft.library.system.name)
    yield _field("title", plan.title)
    yield _field("about", " ".join(plan.about.splitlines()))
    yield _field("party", plan.party or "")
    for at, hero in enumerate(draft.heroes):
        caption = (
            Text(f"  [ ] {hero} sits out", "dim")
            if draft.sits_out(hero)
            else Text(f"  [x] {hero}", "cyan")
        )
        yield Row("hero", caption, at)
    yield _field(
        "map", plan.map and f"{counted(len(plan.map.splitlines()), 'row')} of {grid(draft)}"
    )
    yield _field("notes", " / ".join(draft.notes))
    for at, foe in enumerate(draft.foes):
        name = printable(f"{draft.foe(at, 'count')} × {foe.get('name', '')}")
        yield Row(
            "foe",
            Text.assemble((f"{at + 1}. ", "dim"), name, " ", (_labels(draft, at), "yellow")),
            at,
        )
    yield Row("add", Text("+  Add foes", "bold"))


def grid(draft: Draft) -> str:
    return "hexes" if draft.plan.hex else "squares"


def preview(draft: Draft, foe: dict[str, Any], width: int) -> list[Text]:
    try:
        fight = draft.alone(foe)
    except Refused as problem:
        return wrapped(Text(str(problem), "red"), width)
    return inspector(fight.system, fight.state, fight.state.everyone[0], width)


def verdict(draft: Draft) -> Text:
    """What stops the encounter from being played, or else how hard it is."""
    try:
        fight = draft.fight()
    except Refused as problem:
        return Text(str(problem), "bold red")
    sides = [each.side for each in fight.state.combatants.values()]
    numbers = [f"{side} {sides.count(side)}" for side in fight.state.sides]
    if waiting := len(fight.state.waves):
        numbers.append(f"{waiting} more in waves")
    difficulty = fight.system.difficulty(fight.state)
    return Text.assemble(
        (difficulty and f"Difficulty: {difficulty}  ", "bold"), (" · ".join(numbers), "dim")
    )


def _field(kind: str, value: str) -> Row:
    return Row(
        kind,
        Text.assemble((f"{kind.capitalize():<7}", "bold"), printable(value) or ("none", "dim")),
    )


def _labels(draft: Draft, at: int) -> str:
    forms = {"round": "round {}", "hidden": "hidden", "group": "in {}", "alias": "as “{}”"}
    edited = [
        form.format(value)
        for key, form in forms.items()
        if (value := draft.foe(at, key)) != FOE_DEFAULTS[key]
    ]
    kept = [
        f"{key}={shown(value)}"
        for key, value in draft.foes[at].items()
        if key not in ("name", *FOE_DEFAULTS)
    ]
    return printable(", ".join([*edited, *kept]))
