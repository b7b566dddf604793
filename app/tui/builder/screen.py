"""The encounter builder: a draft as a list of rows, and the keys that change it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from fracas.app.playing.session import Session
from fracas.app.tui.base_screen import BaseScreen, Handlers
from fracas.app.tui.builder.dialogs import LeavingDialog, LineDialog, NotesDialog
from fracas.app.tui.builder.draft import FOE_DEFAULTS, EncounterDraft
from fracas.app.tui.builder.drawing import MapDialog
from fracas.app.tui.builder.foes import FoePicker
from fracas.app.tui.builder.views import Row, preview, rows, verdict
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.keys import bindings
from fracas.app.tui.panes.pane import Headline, Lines, Pane
from fracas.app.views.advice import hints
from fracas.app.views.lists import chosen_from
from fracas.app.views.text import wrapped
from fracas.content.encounters import Encounter
from fracas.content.files.documents import ContentError
from fracas.rules.core.basics.errors import Refused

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
    "system": (
        "The rules that the fight is played by. "
        "Choose them first, since parties and foes belong to a system."
    ),
    "title": "What the start screen calls the encounter.",
    "about": "A line about the encounter, for the start screen.",
    "party": "The heroes who face it. Any of them can sit it out.",
    "map": "A battle map, drawn as text. A fight needs none.",
    "notes": "Reminders for you, which open the fight's log.",
    "goal": "The objective: what the heroes must do to win. It stays in view during the fight.",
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


class BuilderScreen(BaseScreen):
    """The screen on which an encounter is built."""

    DEFAULT_CSS = """
    BuilderScreen #encounter { width: 44fr; }
    BuilderScreen #preview { width: 36fr; }
    BuilderScreen #verdict, BuilderScreen #keys { height: 2; margin: 0 1; }
    """
    BINDINGS = bindings("builder")

    def __init__(self, encounter: Encounter | None = None) -> None:
        super().__init__()
        self._draft = EncounterDraft(encounter)
        self._rows = list(rows(self._draft))
        self._verdict = verdict(self._draft)
        self._at = 0

    def compose(self) -> ComposeResult:
        yield Headline(self._headline)
        yield Horizontal(Pane(self._list, "encounter"), Pane(self._preview, "preview"))
        yield Lines(lambda width, _: wrapped(self._verdict, width), "verdict")
        yield Lines(self._hints, "keys")

    def handlers(self) -> Handlers:
        return {
            "up": partial(self._move_cursor, -1),
            "down": partial(self._move_cursor, 1),
            "less": partial(self._nudge, -1),
            "more": partial(self._nudge, 1),
            "edit": partial(self._edit, self._row.kind),
            "add": partial(self._edit, "add"),
            "title": partial(self._edit, "title"),
            "map": partial(self._edit, "map"),
            "notes": partial(self._edit, "notes"),
            "group": partial(self._edit_foe, "group"),
            "alias": partial(self._edit_foe, "alias"),
            "wave": partial(self._edit_foe, "round"),
            "hide": self._toggle_hidden,
            "remove": self._remove_foe,
            "save": self._save,
            "play": self._play,
            "forecast": self._forecast,
            "leave": partial(self.leave, self.host.go_home),
        }

    def leave(self, then: Callable[[], object]) -> None:
        """Leave the builder, unless that would lose changes unawares."""
        if not self._draft.changed:
            then()
        elif not isinstance(self.app.screen, LeavingDialog):
            self.app.push_screen(LeavingDialog(self._save, then))

    def _move_cursor(self, step: int) -> None:
        self._at = (self._at + step) % len(self._rows)
        self._repaint()

    def _nudge(self, step: int) -> None:
        """Change the row under the cursor to its next value, or to the one before."""
        draft = self._draft
        row = self._row
        with self._showing_outcome():
            match row.kind:
                case "system":
                    draft.turn_system(step)
                case "party":
                    draft.turn_party(step)
                case "hero":
                    draft.toggle_hero(draft.heroes[row.at])
                case "foe":
                    draft.set_foe(row.at, "count", max(1, draft.foe(row.at, "count") + step))

    def _edit(self, kind: str) -> None:
        draft = self._draft
        match kind:
            case "title" | "about":
                value = getattr(draft.plan, kind)
                take = partial(draft.write, kind)
                self._show(LineDialog(kind.capitalize(), _ABOUT[kind], value, take))
            case "goal":
                self._show(LineDialog("Goal", _ABOUT[kind], draft.objective, draft.word_objective))
            case "map":
                self._show(MapDialog(draft))
            case "notes":
                self._show(NotesDialog(draft))
            case "add":
                self._show(FoePicker(draft))
            case "foe":
                self._edit_foe("count")
            case _:
                self._nudge(1)

    def _edit_foe(self, field: str) -> None:
        """Ask for a field of the foes under the cursor."""
        if self._row.kind != "foe":
            return
        title, about = _QUESTIONS[field]
        value = self._draft.foe(self._row.at, field)
        text = "" if value == FOE_DEFAULTS[field] else str(value)
        take = partial(self._draft.set_foe, self._row.at, field)
        self._show(LineDialog(title, about, text, take))

    def _toggle_hidden(self) -> None:
        if self._row.kind == "foe":
            self._draft.set_foe(self._row.at, "hidden", not self._draft.foe(self._row.at, "hidden"))
            self._review()

    def _remove_foe(self) -> None:
        if self._row.kind == "foe":
            self._draft.remove_foe(self._row.at)
            self._review()

    def _save(self) -> bool:
        """Save the draft, and return whether that succeeded."""
        try:
            path = self._draft.save()
        except ContentError as problem:
            self.host.complain(problem)
            return False
        self._review(Text(f"Saved as {path}", "green"))
        return True

    def _play(self) -> None:
        with self._showing_outcome():
            fight = self._draft.fight()
            if not self._draft.unwritten or self._save():
                self.host.open(lambda: Session.begin(fight))

    def _forecast(self) -> None:
        with self._showing_outcome():
            self.host.forecast(self._draft.fight())

    @property
    def _row(self) -> Row:
        return self._rows[self._at]

    def _show(self, dialog: Dialog) -> None:
        self.app.push_screen(dialog, lambda _: self._review())

    @contextmanager
    def _showing_outcome(self) -> Iterator[None]:
        """Show the draft after the block, with the refusal if the block raises one."""
        try:
            yield
        except Refused as refusal:
            self._review(Text(f"That cannot be done. {refusal}", "bold red"))
        else:
            self._review()

    def _review(self, news: Text | None = None) -> None:
        """Show the draft as it now is. The cursor goes to a foe that has just been added."""
        foes_before = [row for row in self._rows if row.kind == "foe"]
        self._rows = list(rows(self._draft))
        foes = [at for at, row in enumerate(self._rows) if row.kind == "foe"]
        if len(foes) > len(foes_before):
            self._at = foes[-1]
        self._verdict = news or verdict(self._draft)
        self._repaint()

    def _repaint(self) -> None:
        for lines in self.query(Lines):
            lines.repaint()

    def _headline(self, _width: int, _height: int) -> list[Text]:
        headline = Text.assemble((" Encounter builder", "bold"))
        if self._draft.changed:
            headline.append("  not saved", "yellow")
        return [headline]

    def _list(self, width: int, height: int) -> list[Text]:
        return chosen_from(self._rows, self._at, width, height, lambda row: row.caption)

    def _preview(self, width: int, _height: int) -> list[Text]:
        draft = self._draft
        row = self._row
        if row.kind in _ABOUT:
            return wrapped(Text(_ABOUT[row.kind], "dim"), width, rest="")
        if row.kind == "foe":
            return preview(draft, draft.foes[row.at], width)
        return preview(draft, {"name": draft.heroes[row.at]}, width)

    def _hints(self, width: int, _height: int) -> list[Text]:
        keymap = self.host.keys_of("builder")
        for_row = {"up": "", "down": "choose"} | _ROW_HINTS.get(self._row.kind, {"edit": "edit"})
        return [hints(keymap.hints(for_row), width), hints(keymap.hints(_HINTS), width)]
