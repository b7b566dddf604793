"""Correcting how one of a stat block's features is read, from the library."""

from collections.abc import Callable
from functools import partial
from typing import Any

from fracas.app.tui.base_screen import BaseScreen
from fracas.app.tui.screens.form import LibraryForm, Table
from fracas.app.tui.screens.menu import Menu
from fracas.content.catalogue import LibraryEntry
from fracas.content.editing import drop_reading, keep_reading
from fracas.content.library import Library
from fracas.content.readings import OwnReading
from fracas.rules.core.basics.errors import Problem, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.state.features import StandingModifier, Trigger


@frozen
class _FormFields:
    rules: tuple[Trigger, ...] = ()
    modifiers: tuple[StandingModifier, ...] = ()


class ReadingEditor:
    """The menus and the form that correct a reading. `changed` is called once one is kept.

    Raises ContentError if the entry cannot be read.
    """

    def __init__(
        self,
        screen: BaseScreen,
        library: Library,
        entry: LibraryEntry,
        changed: Callable[[], object],
    ) -> None:
        self._screen = screen
        self._library = library
        self._creature = entry.name
        self._changed = changed
        self._sheet = library.prepared(entry)
        self._corrected = {each.feature for each in library.own_readings(entry)}

    def ask_which_feature(self) -> None:
        """Open a menu of the stat block's features."""
        choices = {}
        for feature in self._library.system.features(self._sheet):
            caption = f"{feature.name} [{feature.grade}]"
            if feature.name in self._corrected:
                caption += " · corrected"
            choices[caption] = partial(self._ask_how, feature.name)
        if choices:
            self._screen.app.push_screen(Menu(f"Correct a reading · {self._creature}", choices))
        else:
            self._screen.host.complain(f"{self._creature} has no features.")

    def _ask_how(self, feature: str) -> None:
        shown = OwnReading(creature=self._creature, feature=feature, only_shown=True)
        choices = {
            "Change its triggers and modifiers…": partial(self._show_form, feature),
            "Only show its text, and run nothing": partial(self._change, keep_reading, shown),
        }
        if feature in self._corrected:
            drop = partial(self._change, drop_reading, self._creature, feature)
            choices["Drop the correction"] = drop
        self._screen.app.push_screen(Menu(f"{feature} · {self._creature}", choices))

    def _change(self, edit: Callable[..., None], *arguments: Any) -> None:
        try:
            edit(self._library, *arguments)
        except Problem as problem:
            self._screen.host.complain(problem)
        else:
            self._changed()

    def _show_form(self, feature: str) -> None:
        table = OwnReading(
            creature=self._creature,
            feature=feature,
            rules=tuple(each for each in self._sheet.rules if each.name == feature),
            modifiers=tuple(each for each in self._sheet.modifiers if each.name == feature),
        ).table()
        title = f"{feature} · {self._creature}"
        self._screen.app.push_screen(
            LibraryForm(self._library, title, _FormFields, table, self._keep)
        )

    def _keep(self, table: Table) -> None:
        if not (table.get("rules") or table.get("modifiers")):
            raise Refused("Add a trigger or a modifier, or go back and have it only shown.")
        keep_reading(self._library, self._library.interpret_reading(table))
        self._changed()
