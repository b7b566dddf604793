"""The foot of the fight screen: the command line, and the advice beneath it."""

from collections.abc import Awaitable, Callable
from enum import Enum, auto

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalGroup
from textual.events import Key
from textual.widgets import Label

from fracas.app import aiming
from fracas.app.tui.keys import pressed
from fracas.app.tui.panes.command_line import CommandLine
from fracas.app.tui.panes.pane import Lines
from fracas.rules.core import limits
from fracas.rules.core.language.completion import Completion, complete
from fracas.rules.core.language.lookups import Context
from fracas.rules.core.words import printable

_LEAST_ADVICE, _MOST_ADVICE = 2, 5


class Mode(Enum):
    IDLE = auto()  # Keys are verbs.
    TYPED = auto()  # The line is taken as it is typed.
    KEYED = auto()  # A verb key began the line, so tags and the starts of words are enough.
    PICK = auto()  # One tag, and no Enter.
    ROLL = auto()  # The table's dice are wanted.


class Console(VerticalGroup):
    def __init__(
        self,
        context: Callable[[], Context],
        on_key: Callable[[Key], Awaitable[None]],
        on_change: Callable[[], None],
    ) -> None:
        super().__init__()
        self.mode = Mode.IDLE
        self._language = context
        self._changed = on_change
        self._prompt = Label(Text(" › "), id="prompt")
        self._input = CommandLine(on_key, self._paste)
        self._advice: list[Text] = []
        self._advice_lines = Lines(lambda width, height: self._advice, "advice")
        self._history: list[str] = []
        self._recalled = 0
        # While Tab is going through completions: the line before it began, and where it is.
        self._cycle: tuple[str, Completion, int] | None = None

    def compose(self) -> ComposeResult:
        yield Horizontal(self._prompt, self._input, id="entry")
        yield self._advice_lines

    def on_mount(self) -> None:
        self.close()

    @property
    def typed(self) -> str:
        return self._input.value

    @property
    def line(self) -> str:
        """What Enter would carry out."""
        return aiming.settled(self.typed, self._language()) if self.mode is Mode.KEYED else self.typed

    @property
    def completions(self) -> tuple[tuple[str, ...], int | None]:
        if self._cycle:
            return self._cycle[1].words, self._cycle[2]
        return complete(self.typed, self._language()).words, None

    def open(self, mode: Mode, text: str = "", prompt: str = " › ") -> None:
        self.mode, self._cycle, self._recalled = mode, None, len(self._history)
        self._input.put(text)
        self._input.set_class(mode is Mode.IDLE, "-idle")
        if str(self._prompt.content) != prompt:
            self._prompt.update(Text(prompt))

    def close(self) -> None:
        self.open(Mode.IDLE)

    def remember(self, line: str) -> None:
        if line.strip() and self._history[-1:] != [line.strip()]:
            self._history.append(line.strip())

    def advise(self, lines: list[Text]) -> None:
        padding = [Text()] * (_LEAST_ADVICE - len(lines))
        lines = [*padding, *lines][:_MOST_ADVICE]
        if len(lines) != max(len(self._advice), _LEAST_ADVICE):
            self._advice_lines.styles.height = len(lines)
        self._advice = lines
        self._advice_lines.refresh()

    async def edit(self, event: Key) -> None:
        cycle, self._cycle = self._cycle, None
        if event.key in ("tab", "shift+tab") and self.mode is not Mode.ROLL:
            self._complete(cycle, 1 if event.key == "tab" else -1)
        elif event.key in ("up", "down") and self.mode is not Mode.ROLL:
            self._recall(-1 if event.key == "up" else 1)
        elif (line := self._shorthand(event)) is not None:
            self._input.put(line)
        else:
            await self._input.edit(event)

    def _shorthand(self, event: Key) -> str | None:
        if self.mode is not Mode.KEYED or not self._input.cursor_at_end:
            return None
        # Only a letter can be a tag; on a Cyrillic layout other keys would be mistaken for punctuation.
        key = pressed(event)
        return aiming.after_key(self.typed, key if key.isalpha() else event.character or key, self._language())

    def _complete(self, cycle: tuple[str, Completion, int] | None, step: int) -> None:
        line, completion, at = cycle or (self.typed, complete(self.typed, self._language()), min(0, -step))
        if not completion.words:
            return
        at = (at + step) % len(completion.words)
        word, is_only = completion.words[at], len(completion.words) == 1
        self._input.put(line[: completion.start] + word + " " * (is_only and not word.endswith(("=", ":"))))
        self._cycle = None if is_only else (line, completion, at)

    def _recall(self, step: int) -> None:
        self._recalled = max(0, min(len(self._history), self._recalled + step))
        self._input.put("".join(self._history[self._recalled : self._recalled + 1]))
        self.mode = Mode.TYPED

    def _paste(self, text: str) -> None:
        lines = text[: limits.LINE_LENGTH].strip().splitlines() or [""]
        if len(lines) > 1:
            self.notify("Only the first line was pasted. `fracas run` takes a whole script.", markup=False)
        if self.mode is Mode.IDLE:
            self.open(Mode.TYPED)
        self._input.replace(printable(lines[0]), *self._input.selection)
        self._changed()
