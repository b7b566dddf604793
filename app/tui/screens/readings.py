"""How each of a stat block's features is read, and correcting that."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.keys import bindings
from fracas.app.tui.panes.browsing import CardPane, ListPane
from fracas.app.tui.panes.key_hints import KeyHints
from fracas.app.tui.screens.form.draft import Draft, Features, Table
from fracas.app.tui.screens.form.screen import LibraryForm
from fracas.app.tui.screens.form.subject import Subject
from fracas.app.tui.screens.menu import Menu
from fracas.app.views.text import wrapped
from fracas.content.catalogue import LibraryEntry
from fracas.content.editing import drop_reading, keep_reading
from fracas.content.library import Library
from fracas.content.readings import OwnReading
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Problem, Refused
from fracas.rules.core.display import READING
from fracas.rules.core.mechanics.roster import sample_combatant
from fracas.rules.core.triggers.form import sentence

_GRADES = {
    "runs": ("green", "Fracas does it by itself."),
    "offered": ("cyan", "Fracas offers it under a digit."),
    "reminded": ("yellow", "Fracas shows you its words at the right moment."),
    "text": ("dim", "Fracas knows no moment for it, so it is yours to remember."),
}


class ReadingsScreen(Dialog):
    """A stat block's features, with the chosen one's text and what Fracas makes of it."""

    DEFAULT_CSS = """
    ReadingsScreen { background: $background; }
    ReadingsScreen #features { width: 2fr; max-width: 56; }
    ReadingsScreen #reading { width: 3fr; padding: 0 1; }
    """
    BINDINGS = [
        *bindings("library", "up", "down", "page_back", "page_on"),
        Binding("enter", "correct"),
    ]

    def __init__(self, library: Library, entry: LibraryEntry) -> None:
        """Make the screen. Raises ContentError if the entry cannot be read."""
        super().__init__()
        self._library = library
        self._entry = entry
        self._read()
        self._list = ListPane(self._caption, "features")
        self._card = CardPane(self._paint_reading, "reading")

    def _read(self) -> None:
        self._sheet = self._library.prepared(self._entry)
        self._features = self._library.system.features(self._sheet)
        self._corrected = {each.feature for each in self._library.own_readings(self._entry)}

    def compose(self) -> ComposeResult:
        yield Horizontal(self._list, self._card)
        more = self.host.keys_of("library").hints({"page_on": "more"})
        yield KeyHints([("Enter", "correct it"), *more, ("Esc", "close")])

    def handlers(self) -> Handlers:
        return {
            "up": partial(self._list.move, -1),
            "down": partial(self._list.move, 1),
            "page_back": partial(self._card.turn_page, -1),
            "page_on": partial(self._card.turn_page, 1),
        }

    def on_mount(self) -> None:
        self._list.title = f"Readings · {self._entry.name}"
        self._list.show(len(self._features))

    @property
    def _feature(self) -> str:
        return self._features[self._list.at].name

    def on_list_pane_moved(self) -> None:
        self._card.entitle(self._feature)
        self._card.rewind()

    def on_list_pane_opened(self) -> None:
        self.action_correct()

    def _caption(self, index: int, width: int) -> Text:
        feature = self._features[index]
        style, _ = _GRADES[feature.grade]
        mark = " corrected ·" if feature.name in self._corrected else ""
        standing = Text.assemble((mark, "magenta"), (f" {feature.grade}", style))
        name = Text(feature.name)
        name.truncate(max(1, width - standing.cell_len), overflow="ellipsis", pad=True)
        return Text.assemble(name, standing)

    def _paint_reading(self, width: int) -> list[Text]:
        style, meaning = _GRADES[self._features[self._list.at].grade]
        lines = self._reading_lines(self._present_reading(), width)
        return [*lines, Text(), *wrapped(Text(meaning, style), width, rest="")]

    def _reading_lines(self, reading: OwnReading, width: int) -> list[Text]:
        """Return the feature's own text, and then a sentence for each trigger and modifier."""
        system = self._library.system
        lines = [Text("AS WRITTEN", "bold cyan")]
        for entry in system.stat_block(*sample_combatant(system, self._sheet)):
            if entry.heading.startswith(self._feature):
                for line in entry.text.replace("**", "").splitlines():
                    if not line.startswith(READING):
                        lines += wrapped(Text(line), width, rest="")
        features = [*reading.rules, *reading.modifiers]
        if features:
            lines += [Text(), Text("AS FRACAS READS IT", "bold cyan")]
        for feature in features:
            lines += wrapped(Text(sentence(system, feature)), width, READING)
        return lines

    def _present_reading(self) -> OwnReading:
        return OwnReading(
            creature=self._entry.name,
            feature=self._feature,
            rules=tuple(each for each in self._sheet.rules if each.name == self._feature),
            modifiers=tuple(each for each in self._sheet.modifiers if each.name == self._feature),
        )

    def action_correct(self) -> None:
        """Ask how the chosen feature is to be corrected."""
        creature = self._entry.name
        shown = OwnReading(creature=creature, feature=self._feature, only_shown=True)
        choices: dict[str, Callable[[], object]] = {
            "Change its triggers and modifiers…": self._show_form,
            "Only show its text, and run nothing": partial(self._change, keep_reading, shown),
        }
        if self._feature in self._corrected:
            drop = partial(self._change, drop_reading, creature, self._feature)
            choices["Drop the correction"] = drop
        self.app.push_screen(Menu(f"{self._feature} · {creature}", choices))

    def _change(self, edit: Callable[..., None], *arguments: Any) -> None:
        try:
            edit(self._library, *arguments)
            self._read_again()
        except Problem as problem:
            self.host.complain(problem)

    def _read_again(self) -> None:
        chosen = self._feature
        self._read()
        names = [each.name for each in self._features]
        self._list.show(len(names), names.index(chosen) if chosen in names else 0)

    def _show_form(self) -> None:
        subject = Subject(
            title=f"{self._feature} · {self._entry.name}",
            check=self._library.interpret_reading,
            card=lambda table, width: self._reading_lines(fields.read(OwnReading, table), width),
            keep=self._keep,
        )
        draft = Draft(self._library.system, Features, self._present_reading().table())
        self.app.push_screen(LibraryForm(self._library, subject, draft))

    def _keep(self, table: Table) -> None:
        if not (table.get("rules") or table.get("modifiers")):
            raise Refused("Add a trigger or a modifier, or go back and have it only shown.")
        keep_reading(self._library, self._library.interpret_reading(table))
        self._read_again()
