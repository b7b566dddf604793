"""The line on which commands are typed. It holds the focus for good, and sees every key first."""

from collections.abc import Awaitable, Callable

from textual.binding import Binding
from textual.events import Key, Paste
from textual.strip import Strip
from textual.widgets import Input

from fracas.app.tui.panes.field import Field
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.words import printable
from fracas.rules.core.language.completion import Completion, complete
from fracas.rules.core.language.lookups import Context

_EDITING = {
    key: binding.action
    for binding in Binding.make_bindings(Input.BINDINGS)
    for key in binding.key.split(",")
}


class CommandLine(Field):
    """What a key means depends on the console's mode, so every key is handed to the console and none bubbles."""

    def __init__(
        self, on_key: Callable[[Key], Awaitable[None]], on_paste: Callable[[str], None]
    ) -> None:
        super().__init__(select_on_focus=False, max_length=limits.LINE_LENGTH)
        self.is_idle = True
        self._handle_key = on_key
        self._handle_paste = on_paste
        self._history: list[str] = []
        self._recalled = 0
        # While Tab goes through completions: the line before it began, and which one it is at.
        self._cycle: tuple[str, Completion, int] | None = None

    def render_line(self, y: int) -> Strip:
        """With nothing to type there is no cursor. A class would say so too, at 4 ms of restyling each time."""
        return (
            Strip.blank(self.size.width, self.rich_style)
            if self.is_idle
            else super().render_line(y)
        )

    def put(self, text: str) -> None:
        self._cycle, self._recalled = None, len(self._history)
        self.value = text
        self.cursor_position = len(text)

    async def edit(self, event: Key) -> None:
        self._cycle = None
        if event.is_printable and event.character:
            self.replace(printable(event.character), *self.selection)
        elif event.key in _EDITING:
            await self.run_action(_EDITING[event.key])

    def remember(self, line: str) -> None:
        if self._history[-1:] != [line]:
            self._history.append(line)

    def recall(self, step: int) -> None:
        at = max(0, min(len(self._history), self._recalled + step))
        self.put("".join(self._history[at : at + 1]))
        self._recalled = at

    def completions(self, context: Context) -> tuple[tuple[str, ...], int | None]:
        return (
            (self._cycle[1].words, self._cycle[2])
            if self._cycle
            else (complete(self.value, context).words, None)
        )

    def complete(self, context: Context, step: int) -> None:
        line, completion, at = self._cycle or (
            self.value,
            complete(self.value, context),
            min(0, -step),
        )
        if not completion.words:
            return
        at = (at + step) % len(completion.words)
        word, is_only = completion.words[at], len(completion.words) == 1
        self.put(
            line[: completion.start] + word + " " * (is_only and not word.endswith(("=", ":")))
        )
        self._cycle = None if is_only else (line, completion, at)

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
