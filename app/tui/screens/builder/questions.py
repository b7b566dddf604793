"""What the builder asks about an objective, a zone and a countdown, and what it does with it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from fracas.app.tui.screens.builder.dialogs import Question, QuestionsDialog
from fracas.app.tui.screens.builder.draft import EncounterDraft
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import fold, pick

_SECRET = Question("secret", "Secret", "Yes keeps it from the players' view.", ("yes", "no"))
_QUESTIONS = {
    "zone": (
        Question("name", "Name", "A lasting place that acts on whoever is in it, such as Fire."),
        Question("cells", "Cells", "Such as c4, or b2:d5. With no map, leave it empty."),
        Question(
            "text", "Reminder", "Words to show when someone enters it or starts a turn in it."
        ),
        Question("do", "Commands", "What Fracas then does, such as: damage them 2 fire"),
        Question("rounds", "Rounds", "How long it lasts. Leave it empty for the whole fight."),
        Question("spreads", "Spreads", "By how many cells it grows each round."),
        _SECRET,
    ),
    "countdown": (
        Question("name", "Name", "Something that happens in a later round, such as Roof falls."),
        Question("rounds", "Rounds", "How many rounds pass before it happens."),
        Question("text", "Reminder", "Words to show when it happens."),
        Question("do", "Commands", "What Fracas then does, such as: damage all 2d6"),
        _SECRET,
    ),
}


def place_dialog(draft: EncounterDraft, kind: str, at: int | None = None) -> QuestionsDialog:
    """Return the dialog that edits a zone or a countdown, or with no `at` adds one."""
    table = {} if at is None else draft.places(kind)[at]
    take = partial(_set_place, draft, kind, at)
    return QuestionsDialog(kind.capitalize(), _QUESTIONS[kind], _as_typed(table), take)


def objective_dialog(draft: EncounterDraft) -> QuestionsDialog:
    """Return the dialog that edits the objective."""
    kinds = tuple(draft.library.system.building.objective_kinds)
    questions = (
        Question("text", "Objective", "What the heroes must do to win. Leave it empty for none."),
        Question("kind", "Kind", f"The book's kind: {', '.join(kinds)}.", kinds),
        Question("rounds", "Rounds", "How long the encounter lasts, if there is a limit."),
        Question("targets", "Targets", "Who must be defeated or destroyed, parted by commas."),
    )
    take = partial(_set_objective, draft)
    return QuestionsDialog("Objective", questions, _as_typed(draft.objective), take)


def remove_place(draft: EncounterDraft, kind: str, at: int) -> None:
    """Take a zone or a countdown out of the draft."""
    entries = draft.places(kind)
    del entries[at]
    draft.change(**{f"{kind}s": entries})


def _set_place(draft: EncounterDraft, kind: str, at: int | None, typed: Mapping[str, str]) -> None:
    entries = draft.places(kind)
    others = [fold(str(each.get("name"))) for place, each in enumerate(entries) if place != at]
    if fold(typed["name"]) in others:
        raise Refused(f"There is already a {kind} called {typed['name']}.")
    if at is None:
        entries.append(_revised({}, typed))
    else:
        entries[at] = _revised(entries[at], typed)
    with draft.staying_playable():
        draft.change(**{f"{kind}s": entries})


def _set_objective(draft: EncounterDraft, typed: Mapping[str, str]) -> None:
    kinds = draft.library.system.building.objective_kinds
    typed = dict(typed)
    if typed["kind"]:
        typed["kind"] = pick(typed["kind"], list(kinds), "kind of objective")
    if not typed["text"] and not draft.plan.objective:
        typed["text"] = kinds.get(typed["kind"], "")
    table = _revised(draft.objective, typed)
    with draft.staying_playable():
        if typed["text"] and len(table) > 1:
            draft.change(objective=table)
        else:
            draft.change(objective=typed["text"])


def _as_typed(table: Mapping[str, Any]) -> dict[str, str]:
    """Return each of a table's values as it stands in a field."""
    texts = {}
    for key, value in table.items():
        if isinstance(value, bool):
            texts[key] = "yes" if value else "no"
        elif isinstance(value, list):
            texts[key] = ("; " if key == "do" else ",").join(map(str, value))
        else:
            texts[key] = ("; " if key == "do" else " ").join(str(value).strip().splitlines())
    return texts


def _revised(table: Mapping[str, Any], typed: Mapping[str, str]) -> dict[str, Any]:
    """Return the table with the typed values. One that was not changed stays as it was written."""
    before = _as_typed(table)
    revised = dict(table)
    for key, text in typed.items():
        if not text:
            revised.pop(key, None)
        elif text == before.get(key):
            continue
        elif key == "secret":
            revised[key] = fields.read(bool, {"y": "yes", "n": "no"}.get(fold(text), text))
        elif key in ("rounds", "spreads"):
            revised[key] = fields.read(int, text)
        else:
            revised[key] = text
    return revised
