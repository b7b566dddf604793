"""What a form holds so far, and the rows that it therefore asks."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, get_args

import attrs

from fracas.app.tui.screens.form.values import as_typed, read_typed, takes_a_list
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.forms import (
    MODIFIERS,
    TRIGGERS,
    TRIGGERS_AND_NOTES,
    Form,
    FormField,
    FormGroup,
    applies,
    group,
)
from fracas.rules.core.state import StatBlock
from fracas.rules.core.state.features import Feature, StandingModifier, Trigger
from fracas.rules.core.system import System
from fracas.rules.core.triggers.form import modifier_form, sentence, trigger_form

Table = dict[str, Any]


@frozen
class Features:
    """The fields of a form that asks only for triggers and modifiers."""

    rules: tuple[Trigger, ...] = ()
    modifiers: tuple[StandingModifier, ...] = ()


@frozen
class Row:
    """One row of a form: a value to type, a switch, an item of a list, or a way to add an item.

    `number` is the index of an item, or of one of the field's slots.
    """

    kind: Literal["value", "switch", "item", "add"]
    group: str
    label: str
    field: FormField
    annotation: Any
    number: int | None = None
    # It applied once, and is only keeping its place.
    is_lapsed: bool = False

    @property
    def place(self) -> tuple[str, int | None]:
        """What tells this row from the others, however they come and go."""
        return self.field.name, self.number

    @property
    def item_kind(self) -> Any:
        """The class of the tables that its field holds."""
        kind = fields.core_type(self.annotation)
        return get_args(kind)[0] if takes_a_list(kind) else kind


class Draft:
    """A table of fields that is being filled in, for something of the class `kind`."""

    def __init__(self, system: System, kind: type, table: Table, *, hero: bool = False) -> None:
        self.system = system
        self.kind = kind
        self.hero = hero
        self._annotations = {
            name.removesuffix("_"): annotation
            for name, annotation in fields.annotations(kind).items()
            if name != "hero"
        }
        self._defaults = {
            each.name: each.default
            for each in attrs.fields(kind)
            if isinstance(each.default, int | str)
        }
        self._form = _form_for(system, kind)
        self.table = self._gathered(table)
        # Each field that has been asked so far, with its heading, in the order of their rows.
        self._asked: dict[str, tuple[str, FormField]] = {}

    def _gathered(self, table: Table) -> Table:
        """Return a table with its loose keys, such as a modifier's `damage`, under their field."""
        own = {key: value for key, value in table.items() if key in self._annotations}
        loose = {key: value for key, value in table.items() if key not in own}
        for name, annotation in self._annotations.items():
            if loose and fields.OTHER_KEYS in fields.notes(annotation):
                return {**own, name: loose}
        return dict(table)

    def rows(self) -> list[Row]:
        """Return the form's rows.

        A row keeps its place once it has been shown, and one that comes to apply is put last. So
        keys that are typed ahead reach the rows for which they were meant.
        """
        earlier_titles = [title for title, _ in self._asked.values()]
        applying = self._applying()
        for name, (title, field) in applying.items():
            if name in self._asked:
                self._asked[name] = (self._asked[name][0], field)
            elif title in earlier_titles and title != earlier_titles[-1]:
                self._asked[name] = (f"{title}, continued", field)
            else:
                self._asked[name] = (title, field)
        rows: list[Row] = []
        for name, (title, field) in self._asked.items():
            for row in self._rows_of(title, field):
                rows.append(attrs.evolve(row, is_lapsed=name not in applying))
        return rows

    def _applying(self) -> dict[str, tuple[str, FormField]]:
        """Return each field that applies, and then any other with a value, and its heading."""
        values = {**self._defaults, **self.table, "hero": self.hero}
        asked: dict[str, tuple[str, FormField]] = {}
        known = {name: FormField(name) for name in self._form.rare}
        for each_group in self._groups():
            for field in each_group.fields:
                if field.name not in self._annotations:
                    continue
                known.setdefault(field.name, field)
                if applies(each_group, values) and applies(field, values):
                    asked.setdefault(field.name, (each_group.title, field))
        for name, field in known.items():
            if name in self.table and self.table[name] != self._defaults.get(name):
                asked.setdefault(name, ("Also set", field))
        return asked

    def _groups(self) -> list[FormGroup]:
        """Return the form's groups, with one more for the fields that it does not name."""
        groups = list(self._form.groups)
        named = {*self._form.rare, *self._form.unasked}
        for each in groups:
            named.update(field.name for field in each.fields)
        others = [name for name in self._annotations if name not in named]
        if "name" in others:
            return [group("Details", *others), *groups]
        return [*groups, group("More", *others)]

    def _rows_of(self, title: str, field: FormField) -> Iterator[Row]:
        annotation = self._annotations[field.name]
        label = field.label or field.name.replace("_", " ").capitalize()
        if field.slots:
            for number, slot in enumerate(field.slots):
                yield Row("value", title, slot, field, annotation, number)
        elif fields.core_type(annotation) is bool:
            yield Row("switch", title, label, field, annotation)
        elif fields.is_typable(annotation):
            yield Row("value", title, label, field, annotation)
        else:
            items = self.items(field.name)
            for number in range(len(items)):
                yield Row("item", title, "" if number else label, field, annotation, number)
            if takes_a_list(annotation) or not items:
                yield Row("add", title, "" if items else label, field, annotation)

    def items(self, name: str) -> list[Table]:
        """Return the tables that a field holds, whether it takes a list of them or only one."""
        held = self.table.get(name) or []
        return [held] if isinstance(held, dict) else list(held)

    def of_item(self, row: Row, table: Table) -> "Draft":
        """Return the draft of one item of a row's list."""
        draft = Draft(self.system, row.item_kind, table, hero=self.hero)
        if self.kind is Features:
            # They all go by the name of the feature for which they stand.
            del draft._annotations["name"]
        return draft

    def is_typed(self, row: Row) -> bool:
        """Return whether a row takes text: a value, or the name of an item to add."""
        if row.kind == "add":
            return self.kind is not Features and "name" in fields.annotations(row.item_kind)
        return row.kind == "value"

    def text(self, row: Row) -> str:
        """Return a row's value as it is typed."""
        if row.kind != "value":
            return ""
        held = self.table.get(row.field.name)
        if row.number is not None:
            held = self._slots(row)[row.number]
        return as_typed(row.annotation, held)

    def _slots(self, row: Row) -> list[str]:
        return list(self.table.get(row.field.name) or [""] * len(row.field.slots))

    def blank(self, row: Row) -> str:
        """Return what a row stands for while it is empty."""
        return row.field.blank or as_typed(row.annotation, self._defaults.get(row.field.name))

    def is_on(self, row: Row) -> bool:
        """Return whether a switch is on."""
        return bool(self.table.get(row.field.name, self._defaults.get(row.field.name)))

    def summary(self, row: Row) -> tuple[str, str]:
        """Return an item's name, and the rest of it in a few words."""
        assert row.number is not None
        item = self.items(row.field.name)[row.number]
        name = str(item.get("name", ""))
        if issubclass(row.item_kind, Feature):
            return name, sentence(self.system, fields.read(row.item_kind, item))
        inner = self.of_item(row, item)
        details = []
        for label, text in inner.filled_in():
            # Words explain themselves, and a number does not.
            is_labelled = not text or fields.is_integer(text)
            details.append(f"{label.lower()} {text}".strip() if is_labelled else text)
        return name, " · ".join(details)

    def filled_in(self) -> Iterator[tuple[str, str]]:
        """Yield the label and the text of each row that has a value, other than the name."""
        for row in self.rows():
            if row.kind == "switch" and self.is_on(row):
                yield row.label, ""
            elif row.kind == "item":
                yield row.label, ": ".join(filter(None, self.summary(row)))
            elif row.field.name != "name" and self.text(row):
                yield row.label, self.text(row)

    def with_text(self, row: Row, text: str) -> Table:
        """Return the table with what was typed on a row. Raises Refused if it does not fit."""
        if row.number is None:
            return self.with_value(row.field.name, read_typed(row.annotation, text))
        slots = self._slots(row)
        slots[row.number] = text.strip()
        return self.with_value(row.field.name, slots if any(slots) else None)

    def with_item(self, row: Row, item: Table | None) -> Table:
        """Return the table with an item added at that row, replaced, or with None removed."""
        items = self.items(row.field.name)
        number = len(items) if row.number is None else row.number
        items[number : number + 1] = [] if item is None else [item]
        if takes_a_list(row.annotation):
            return self.with_value(row.field.name, items or None)
        return self.with_value(row.field.name, item)

    def with_value(self, name: str, value: object) -> Table:
        """Return the table with a field set, or with None cleared."""
        table = {**self.table, name: value}
        return {key: each for key, each in table.items() if each is not None}

    def require_every_slot(self) -> None:
        """Raise Refused if a field with slots is filled in only in part."""
        for row in self.rows():
            if row.field.slots and row.field.name in self.table and not self.text(row):
                raise Refused(f"Fill in “{row.label}” too.")


def part_kind(system: System, row: Row) -> str:
    """Return what the library calls the items of a row's list, or "" if it holds none of them."""
    for name, part in system.parts.items():
        if part.kind is row.item_kind:
            return name
    return ""


@cache
def _form_for(system: System, kind: type) -> Form:
    if kind in system.forms:
        return system.forms[kind]
    if kind is Trigger:
        return trigger_form(system)
    if kind is StandingModifier:
        return modifier_form(system)
    if issubclass(kind, StatBlock):
        return Form((TRIGGERS_AND_NOTES,))
    if kind is Features:
        return Form((group("What it does", TRIGGERS, MODIFIERS),))
    return Form()
