"""The small pages that the builder lays over itself."""

from collections.abc import Callable, Mapping, Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.events import DescendantFocus
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Label, Static, TextArea

from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.keys import bindings
from fracas.app.tui.panes.field import Field
from fracas.app.tui.screens.builder.draft import EncounterDraft
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import printable


class InputDialog(Dialog):
    """A page with one field, which has the focus."""

    def __init__(self, field: Widget) -> None:
        super().__init__()
        self.field = field

    def on_mount(self) -> None:
        self.set_focus(self.field)


@frozen
class Question:
    """A field of a `QuestionsDialog`. Its `choices` complete as they are typed."""

    key: str
    label: str
    about: str
    choices: tuple[str, ...] = ()


class QuestionsDialog(Dialog):
    """Asks for a few lines at once, and stays up for as long as `take` refuses them."""

    DEFAULT_CSS = """
    QuestionsDialog Horizontal { height: 1; }
    QuestionsDialog Label { width: 11; text-style: bold; }
    QuestionsDialog Field { width: 1fr; }
    QuestionsDialog .about { margin-top: 1; }
    """
    AUTO_FOCUS = "Field"
    BINDINGS = [Binding("down", "app.focus_next"), Binding("up", "app.focus_previous")]

    def __init__(
        self,
        title: str,
        questions: Sequence[Question],
        values: Mapping[str, str],
        take: Callable[[Mapping[str, str]], None],
    ) -> None:
        super().__init__()
        self._title = title
        self._take = take
        self._about = Static(classes="about")
        self._fields = {}
        for each in questions:
            suggester = SuggestFromList(each.choices, case_sensitive=False)
            self._fields[each] = Field(printable(values.get(each.key, "")), suggester=suggester)

    def compose(self) -> ComposeResult:
        rows = [Horizontal(Label(each.label), field) for each, field in self._fields.items()]
        keys = "Tab next · Enter confirms"
        yield self.framed(Vertical(*rows, self._about), self._title, keys, small=True)

    def on_descendant_focus(self, event: DescendantFocus) -> None:
        for question, field in self._fields.items():
            if field is event.widget:
                self._about.update(Text(question.about))

    def on_input_submitted(self) -> None:
        try:
            self._take({each.key: field.value.strip() for each, field in self._fields.items()})
        except Refused as problem:
            self._about.update(Text.assemble((str(problem), "bold red")))
        else:
            self.dismiss()


class NotesDialog(InputDialog):
    """Edits a draft's notes, one a line."""

    DEFAULT_CSS = "NotesDialog TextArea { height: 10; }"

    def __init__(self, draft: EncounterDraft) -> None:
        notes = TextArea(
            "\n".join(draft.notes),
            compact=True,
            placeholder="One note a line. They open the fight's log.",
        )
        notes.cursor_blink = False
        notes.move_cursor(notes.document.end)
        super().__init__(notes)
        self._draft = draft

    def compose(self) -> ComposeResult:
        yield self.framed(Vertical(self.field), "Notes", "What you type is kept", small=True)

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        lines = [printable(line).strip() for line in event.text_area.text.splitlines()]
        self._draft.change(notes=[line for line in lines if line])


class LeavingDialog(Dialog):
    """Asks whether to save a changed draft. `save` returns whether it succeeded."""

    BINDINGS = bindings("questions", "keep", "discard")

    def __init__(
        self, save: Callable[[], bool], discard: Callable[[], object], leave: Callable[[], object]
    ) -> None:
        super().__init__()
        self._save = save
        self._discard = discard
        self._leave = leave

    def compose(self) -> ComposeResult:
        text = Static(
            "This encounter has changes that are not saved. "
            "If you discard them, the start screen can bring them back.",
            classes="about",
        )
        keys = self.host.keys_of("questions").legend(
            keep="saves and leaves", discard="discards them"
        )
        yield self.framed(Vertical(text), "Leave the builder?", keys, small=True)

    def handlers(self) -> Handlers:
        return {"keep": self._save_and_leave, "discard": self._discard_and_leave}

    def _save_and_leave(self) -> None:
        self.dismiss()
        if self._save():
            self._leave()

    def _discard_and_leave(self) -> None:
        self.dismiss()
        self._discard()
        self._leave()
