"""The line on which a form's row is typed, which finishes the word that is begun."""

from textual.binding import Binding
from textual.message import Message
from textual.suggester import SuggestionReady

from fracas.app.tui.panes.field import Field
from fracas.app.tui.screens.form.completing import Choices, choices_for
from fracas.app.tui.screens.form.draft import Row
from fracas.app.tui.screens.form.values import takes_a_list
from fracas.content.library import Library


class RowInput(Field):
    """An input that shows how its last word would end. Del refuses that ending."""

    BINDINGS = [Binding("delete", "refuse_or_delete")]

    class Edited(Message):
        """The text or its completion has changed."""

    class Named(Message):
        """An item for a list has been named in full."""

    def __init__(self, library: Library) -> None:
        super().__init__(select_on_focus=False)
        self._library = library
        self._row: Row | None = None
        self._as_given = ""
        self._last_typed = ""
        # The whole text with its last word finished, or "" if there is nothing to finish.
        self.completion = ""

    def begin(self, row: Row, text: str, placeholder: str) -> None:
        """Start on a row. Its text is selected, so that typing replaces it."""
        self._row = row
        self._as_given = text
        self.completion = ""
        self.placeholder = placeholder
        with self.prevent(self.Changed):
            self.value = text
        self.select_all()

    @property
    def is_changed(self) -> bool:
        """Whether the text differs from what the row holds."""
        return self.value != self._as_given

    @property
    def text(self) -> str:
        """What leaving the row would put into it."""
        return self.completion or self.value

    @property
    def choices(self) -> Choices:
        """The words that could come next. Until something is typed, that is all of them."""
        if self._row is None:
            return Choices("", "", {})
        return choices_for(self._library, self._row, self.value if self.is_changed else "")

    def on_input_changed(self) -> None:
        assert self._row
        # A comma finishes one item of a list, as Tab would.
        if self.completion and self.value == f"{self._last_typed},":
            if self._row.kind == "add":
                self.post_message(self.Named())
                return
            if takes_a_list(self._row.annotation):
                self.put(f"{self.completion},")
                return
        self._last_typed = self.value
        completed = self.choices.completed
        can_complete = self.cursor_at_end and completed not in ("", self.value)
        self._suggest(completed if can_complete else "")

    def _suggest(self, completion: str) -> None:
        self.completion = completion
        self.post_message(SuggestionReady(self.value, completion))
        self.post_message(self.Edited())

    def put(self, text: str) -> None:
        """Replace the text, and put the cursor after it."""
        self.completion = ""
        self.value = text
        self.cursor_position = len(text)

    def choose(self, word: str) -> bool:
        """Put in one of the choices, and return whether the row is then complete."""
        assert self._row
        choices = self.choices
        if choices.goes_on:
            self.put(f"{choices.before}{word} ")
            return False
        if self._row.kind == "value" and takes_a_list(self._row.annotation):
            before = choices.before if self.is_changed else f"{self.value}, "
            self.put(f"{before}{word}, ".removeprefix(", "))
            return False
        self.put(word)
        return True

    def action_refuse_or_delete(self) -> None:
        """Keep the text as it is typed, or if nothing would complete it, delete as usual."""
        if self.completion and self.cursor_at_end:
            self._suggest("")
        else:
            self.action_delete_right()
