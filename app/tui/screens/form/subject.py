"""What a form is about: how it is checked, drawn as a card, and kept."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rich.text import Text

from fracas.app.tui.screens.form.draft import Draft, Row, Table
from fracas.app.tui.screens.form.drawing import feature_lines
from fracas.app.tui.screens.form.values import takes_a_list
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField, Problem
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.state.features import Feature


@frozen
class Subject:
    """A form's title and its three functions. Each raises a Problem at a mistake in the table."""

    title: str
    check: Callable[[Table], object]
    # From a table and a width to the lines of its card.
    card: Callable[[Table, int], list[Text]]
    # The form is dismissed with what this returns.
    keep: Callable[[Table], Any]


def named(table: Table) -> Table:
    """Return the table with a name, so that it can be checked and drawn before it is given one."""
    return {"name": "Unnamed", **table}


def item_subject(outer: Subject, draft: Draft, row: Row) -> Subject:
    """Return the subject of the form for one item of a list, such as a weapon or a trigger."""
    name = row.field.name
    kind = row.item_kind
    needs_name = fields.annotations(kind).get("name") == fields.Name

    def alone(item: Table) -> Table:
        """Return the outer table with this item and no other, so that its card shows it at once."""
        lists = {each.field.name for each in draft.rows() if each.kind == "item"}
        rest = {key: value for key, value in draft.table.items() if key not in lists}
        return {**rest, name: [item] if takes_a_list(row.annotation) else item}

    def check(item: Table) -> None:
        fields.read(kind, item)
        try:
            outer.check(alone(item))
        except BadField as bad:
            # A mistake elsewhere is for the outer form to mend.
            if bad.place[:1] == (name,):
                raise BadField(bad.problem, bad.place[2:]) from None

    def card(item: Table, width: int) -> list[Text]:
        if not issubclass(kind, Feature):
            return outer.card(alone(named(item) if needs_name else item), width)
        lines = feature_lines(draft.of_item(row, item), width)
        with suppress(Problem):
            lines += [Text(), *outer.card(alone(named(item)), width)]
        return lines

    def keep(item: Table) -> Table:
        check(item)
        return item

    label = row.field.label or name.capitalize()
    return Subject(f"{outer.title} › {label}", check, card, keep)
