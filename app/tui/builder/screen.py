"""The encounter builder: a draft as a list of rows, and the keys that change it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen

from fracas.app.playing.session import Session
from fracas.app.tui.builder.draft import FOE_DEFAULTS, Draft
from fracas.app.tui.builder.drawing import MapSheet
from fracas.app.tui.builder.foes import FoePicker
from fracas.app.tui.builder.sheets import LeavingSheet, LineSheet, NotesSheet
from fracas.app.tui.builder.views import Row, preview, rows, verdict
from fracas.app.tui.keys import bindings
from fracas.app.tui.panes.pane import Headline, Lines, Pane
from fracas.app.tui.screens.sheet import Sheet
from fracas.app.views.advice import hints
from fracas.app.views.lists import chosen_from
from fracas.app.views.text import wrapped
from fracas.content.encounters import Encounter
from fracas.content.files.documents import ContentError
from fracas.rules.core.basics.errors import Refused

if TYPE_CHECKING:
    from fracas.app.tui.app import Fracas

_HINTS = {
    "add": "add foes", "title": "title", "map": "map", "notes": "notes",
    "save": "save", "play": "play", "forecast": "forecast", "leave": "leave",
}  # fmt: skip
_ROW_HINTS = {
    "system": {"less": "", "more": "change the system"},
    "party": {"less": "", "more": "change the party"},
    "hero": {"edit": "sit out, or take part"},
    "add": {"edit": "search the library"},
    "foe": {
        "less": "", "more": "count", "group": "group", "hide": "hidden",
        "alias": "cover name", "wave": "wave", "remove": "remove",
    },
}  # fmt: skip
_ABOUT = {
    "system": "The rules that the fight is played by. Choose them first, since parties and foes belong to a system.",
    "title": "What the start screen calls the encounter.",
    "about": "A line about the encounter, for the start screen.",
    "party": "The heroes who face it. Any of them can sit it out.",
    "map": "A battle map, drawn as text. A fight needs none.",
    "notes": "Reminders for you, which open the fight's log.",
    "add": "Foes from the library, by name and count.",
}
_QUESTIONS = {
    "count": ("Count", "How many there are."),
    "group": ("Group", "Foes with the same group name belong together. Leave it empty for none."),
    "alias": ("Cover name", "What the players see in place of the name. Leave it empty for none."),
    "round": (
        "Wave",
        "The round in which they arrive. Leave it empty to have them there from the start.",
    ),
}


class BuilderScreen(Screen[None]):
    DEFAULT_CSS = """
    BuilderScreen #encounter { width: 44fr; }
    BuilderScreen #preview { width: 36fr; }
    BuilderScreen #verdict, BuilderScreen #keys { height: 2; margin: 0 1; }
    """
    BINDINGS = bindings("builder")
    app: "Fracas"

    def __init__(self, encounter: Encounter | None = None) -> None:
        super().__init__()
        self._draft = Draft(encounter)
        self._rows = list(rows(self._draft))
        self._verdict = verdict(self._draft)
        self._at = 0

    def compose(self) -> ComposeResult:
        yield Headline(self._headline)
        yield Horizontal(Pane(self._list, "encounter"), Pane(self._preview, "preview"))
        yield Lines(lambda width, _: wrapped(self._verdict, width), "verdict")
        yield Lines(self._hints, "keys")

    def leave(self, then: Callable[[], object]) -> None:
        """Leaves the builder, unless that would lose changes unawares."""
        if not self._draft.changed:
            then()
        elif not isinstance(self.app.screen, LeavingSheet):
            self.app.push_screen(LeavingSheet(self.action_save, then))

    def action_move(self, step: int) -> None:
        self._at = (self._at + step) % len(self._rows)
        self._repaint()

    def action_nudge(self, step: int) -> None:
        draft, row = self._draft, self._row
        with self._telling():
            match row.kind:
                case "system":
                    draft.turn_system(step)
                case "party":
                    draft.turn_party(step)
                case "hero":
                    draft.toggle_hero(draft.heroes[row.at])
                case "foe":
                    draft.set_foe(row.at, "count", max(1, draft.foe(row.at, "count") + step))

    def action_edit(self, kind: str = "") -> None:
        draft = self._draft
        match kind := kind or self._row.kind:
            case "title" | "about":
                value = getattr(draft.plan, kind)
                self._show(
                    LineSheet(kind.capitalize(), _ABOUT[kind], value, partial(draft.write, kind))
                )
            case "map":
                self._show(MapSheet(draft))
            case "notes":
                self._show(NotesSheet(draft))
            case "add":
                self._show(FoePicker(draft))
            case "foe":
                self.action_label("count")
            case _:
                self.action_nudge(1)

    def action_label(self, field: str) -> None:
        if self._row.kind == "foe":
            value = self._draft.foe(self._row.at, field)
            text = "" if value == FOE_DEFAULTS[field] else str(value)
            self._show(
                LineSheet(
                    *_QUESTIONS[field], text, partial(self._draft.set_foe, self._row.at, field)
                )
            )

    def action_hide(self) -> None:
        if self._row.kind == "foe":
            self._draft.set_foe(self._row.at, "hidden", not self._draft.foe(self._row.at, "hidden"))
            self._review()

    def action_remove(self) -> None:
        if self._row.kind == "foe":
            self._draft.remove_foe(self._row.at)
            self._review()

    def action_save(self) -> bool:
        try:
            path = self._draft.save()
        except ContentError as problem:
            self.app.complain(problem)
            return False
        self._review(Text(f"Saved as {path}", "green"))
        return True

    def action_play(self) -> None:
        with self._telling():
            fight = self._draft.fight()
            if not self._draft.unwritten or self.action_save():
                self.app.open(lambda: Session.begin(fight))

    def action_forecast(self) -> None:
        with self._telling():
            self.app.forecast(self._draft.fight())

    def action_leave(self) -> None:
        self.leave(self.app.go_home)

    @property
    def _row(self) -> Row:
        return self._rows[self._at]

    def _show(self, sheet: Sheet) -> None:
        self.app.push_screen(sheet, lambda _: self._review())

    @contextmanager
    def _telling(self) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self._review(Text(f"That cannot be done. {refusal}", "bold red"))
        else:
            self._review()

    def _review(self, news: Text | None = None) -> None:
        """Shows the draft as it now is. The cursor goes to a foe that has just been added."""
        before, self._rows = self._rows, list(rows(self._draft))
        foes = [at for at, row in enumerate(self._rows) if row.kind == "foe"]
        if len(foes) > sum(row.kind == "foe" for row in before):
            self._at = foes[-1]
        self._verdict = news or verdict(self._draft)
        self._repaint()

    def _repaint(self) -> None:
        for lines in self.query(Lines):
            lines.repaint()

    def _headline(self, _width: int, _height: int) -> list[Text]:
        return [
            Text.assemble(
                (" Encounter builder", "bold"), ("  not saved" * self._draft.changed, "yellow")
            )
        ]

    def _list(self, width: int, height: int) -> list[Text]:
        return chosen_from(self._rows, self._at, width, height, lambda row: row.caption)

    def _preview(self, width: int, _height: int) -> list[Text]:
        draft, row = self._draft, self._row
        if row.kind in _ABOUT:
            return wrapped(Text(_ABOUT[row.kind], "dim"), width, rest="")
        return preview(
            draft,
            draft.foes[row.at] if row.kind == "foe" else {"name": draft.heroes[row.at]},
            width,
        )

    def _hints(self, width: int, _height: int) -> list[Text]:
        keys, here = self.app.keys_of("builder"), _ROW_HINTS.get(self._row.kind, {"edit": "edit"})
        return [
            hints(keys.hints(labels), width)
            for labels in ({"up": "", "down": "choose", **here}, _HINTS)
        ]
