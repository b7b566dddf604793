"""The line on which commands are typed. It holds the focus for good, and sees every key first."""

from collections.abc import Awaitable, Callable

from textual.binding import Binding
from textual.events import Key, Paste
from textual.strip import Strip
from textual.widgets import Input

from fracas.app.tui.panes.field import Field
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import printable
from fracas.rules.core.language.completion import Completion, complete
from fracas.rules.core.language.lookups import Context

# The action of each key that edits a line.
_EDITING = {binding.key: binding.action for binding in Binding.make_bindings(Input.BINDINGS)}


@frozen
class _Cycle:
    """Tab's way through the completions: the line before it began, and which word it is at."""

    line: str
    completion: Completion
    at: int


class CommandLine(Field):
    """An input that hands every key to the console, whose mode decides what the key means."""

    def __init__(
        self, on_key: Callable[[Key], Awaitable[None]], on_paste: Callable[[str], None]
    ) -> None:
        super().__init__(select_on_focus=False, max_length=limits.LINE_LENGTH)
        self.is_idle = True
        self._handle_key = on_key
        self._handle_paste = on_paste
        self._history: list[str] = []
        self._recalled = 0
        self._cycle: _Cycle | None = None

    def render_line(self, y: int) -> Strip:
        # An idle line has no cursor. Hiding it by a CSS class would cost 4 ms of restyling.
        if self.is_idle:
            return Strip.blank(self.size.width, self.rich_style)
        return super().render_line(y)

    def put(self, text: str) -> None:
        """Replace the line, and put the cursor at its end."""
        self._cycle = None
        self._recalled = len(self._history)
        self.value = text
        self.cursor_position = len(text)

    async def edit(self, event: Key) -> None:
        """Type a character, or do what an editing key does."""
        self._cycle = None
        if event.is_printable and event.character:
            self.replace(printable(event.character), *self.selection)
        elif event.key in _EDITING:
            await self.run_action(_EDITING[event.key])

    def remember(self, line: str) -> None:
        """Add a line to those that the arrows recall."""
        if self._history[-1:] != [line]:
            self._history.append(line)

    def recall(self, step: int) -> None:
        """Show an earlier or a later line. After the last comes an empty one."""
        at = max(0, min(len(self._history), self._recalled + step))
        self.put(self._history[at] if at < len(self._history) else "")
        self._recalled = at

    def completions(self, context: Context) -> tuple[tuple[str, ...], int | None]:
        """Return the words that could come next, and the index of the one that Tab is at."""
        if self._cycle:
            return self._cycle.completion.words, self._cycle.at
        return complete(self.value, context).words, None

    def complete(self, context: Context, step: int) -> None:
        """Put in the next completion, or with a `step` of -1 the one before."""
        cycle = self._cycle
        if cycle is None:
            # The first step forward lands on the first word, and the first step back on the last.
            cycle = _Cycle(self.value, complete(self.value, context), at=-1 if step > 0 else 0)
        words = cycle.completion.words
        if not words:
            return
        at = (cycle.at + step) % len(words)
        line = cycle.line[: cycle.completion.start] + words[at]
        if len(words) > 1:
            self.put(line)
            self._cycle = _Cycle(cycle.line, cycle.completion, at)
        elif words[at].endswith(("=", ":")):
            self.put(line)
        else:
            self.put(line + " ")

    async def on_key(self, event: Key) -> None:
        event.stop()
        event.prevent_default()
        await self._handle_key(event)

    def on_paste(self, event: Paste) -> None:
        event.stop()
        event.prevent_default()
        first, *others = event.text[: limits.LINE_LENGTH].strip().splitlines() or [""]
        if others:
            self.notify(
                "Only the first line was pasted. `fracas run` takes a whole script.", markup=False
            )
        self._handle_paste(printable(first))
