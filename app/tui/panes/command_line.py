"""The line on which commands are typed. It holds the focus for good, and sees every key first."""

from collections.abc import Awaitable, Callable

from textual.binding import Binding
from textual.events import Key, Paste
from textual.widgets import Input

from fracas.rules.core import limits
from fracas.rules.core.words import printable

_EDITING = {key: binding.action for binding in Binding.make_bindings(Input.BINDINGS) for key in binding.key.split(",")}


class CommandLine(Input):
    """Textual runs a binding only once its key has bubbled up, by when a quick typist's next letter may have
    been taken. So keys are handled here, one after another, and none bubbles."""

    def __init__(self, on_key: Callable[[Key], Awaitable[None]], on_paste: Callable[[str], None]) -> None:
        super().__init__(compact=True, select_on_focus=False, max_length=limits.LINE_LENGTH)
        self.cursor_blink = False  # An idle screen must not wake the processor.
        self._handle_key = on_key
        self._handle_paste = on_paste

    def put(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    async def edit(self, event: Key) -> None:
        if event.is_printable and event.character:
            self.replace(printable(event.character), *self.selection)
        elif event.key in _EDITING:
            await self.run_action(_EDITING[event.key])

    async def on_key(self, event: Key) -> None:
        event.stop()
        event.prevent_default()
        await self._handle_key(event)

    def on_paste(self, event: Paste) -> None:
        event.stop()
        event.prevent_default()
        self._handle_paste(event.text)
