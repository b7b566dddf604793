"""The foot of a screen: the command line, its questions, and the advice beneath it."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalGroup
from textual.events import Key
from textual.widgets import Label

from fracas.app.prompt import aiming, sketch
from fracas.app.prompt.odds import PendingOdds
from fracas.app.prompt.preview import preview
from fracas.app.tui.keys import Keymap, pressed
from fracas.app.tui.panes.command_line import CommandLine
from fracas.app.tui.panes.modes import (
    ENTER_HINT,
    ESCAPE_HINT,
    Choosing,
    ConsoleHost,
    Mode,
    Pick,
    Question,
    Typing,
)
from fracas.app.tui.panes.pane import Lines
from fracas.app.views import advice
from fracas.app.views.text import wrapped
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.language.declaring import BaseCommand, Request
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.state import Id

_PROMPT = " › "
# How many rows the advice has.
_LEAST_ADVICE = 2
MOST_ADVICE = 5
# So many ways for the dice to fall are decided before a key is answered: enough for one d20.
_PATHS_AT_ONCE = 21
_PATHS_BETWEEN_KEYS = 8
_PAUSE_FOR_KEYS = 0.002
_PREVIEW_STYLES = {"usage": "dim", "outcome": "", "refusal": "yellow"}
_CHOOSING_HINTS = (("digits", "use one"), ("↑", ""), ("↓", "read them"), ("letters", "its name"))
_TAG = ("tag", "the letter beside a name")


def _as_typed(event: Key) -> str:
    """Return a letter as the Latin one on its key, and any other character as it is."""
    # Only a letter can be a tag: on a Cyrillic layout some letters sit where punctuation would.
    key = pressed(event)
    if key.isalpha():
        return key
    return event.character or key


class Console(VerticalGroup):
    """The command line and its advice. It sees every key first, and reads it by its `mode`."""

    def __init__(self, host: ConsoleHost, area_keys: Keymap) -> None:
        super().__init__()
        self.mode: Mode = None
        # Shown until the next key.
        self.message = Text()
        # Shown until it is cleared.
        self.alarm = ""
        self._host = host
        self._area_keys = area_keys
        self._prompt = Label(Text(_PROMPT), id="prompt")
        self._input = CommandLine(self._press, self._pasted)
        self._aimed_at: Id | None = None
        self._odds: PendingOdds | None = None
        self._advice: list[Text] = []
        self._advice_lines = Lines(lambda width, height: self._advice, "advice")

    def compose(self) -> ComposeResult:
        yield Horizontal(self._prompt, self._input, id="input-row")
        yield self._advice_lines

    def on_mount(self) -> None:
        self.open(self.mode)

    def on_resize(self) -> None:
        self.advise()

    def open(self, mode: Mode, text: str = "") -> None:
        """Enter a mode, with `text` on the line."""
        self.mode = mode
        self._odds = None
        self._input.put(text)
        self._input.is_idle = mode is None
        self._input.refresh()
        prompt = (
            f" {mode.prompt}{_PROMPT}" if isinstance(mode, Question | Pick | Choosing) else _PROMPT
        )
        if str(self._prompt.content) != prompt:
            self._prompt.update(Text(prompt))

    def begin_command(self, command: type[BaseCommand]) -> None:
        """Open a command's line as its key does, with any targets that are next in its list."""
        state = self._host.fight.state
        names = [quote(state[who].name) for who in command.next_targets(state) or ()]
        targets = f"{','.join(names)} " if names else ""
        self.open(Typing(keyed=True, suggested=targets), f"{command.verb} {targets}")

    def close(self) -> None:
        """Empty the line and go idle."""
        self.open(None)

    def say(self, text: object, style: str = "dim") -> None:
        """Show a message in place of the advice, until the next key."""
        self.message = Text(str(text), style)

    def refuse(self, refusal: Exception) -> None:
        """Say why something cannot be done."""
        self.say(refusal, "bold red")

    async def _press(self, event: Key) -> None:
        self.message = Text()
        await self._read_key(event)
        self.advise()

    async def _read_key(self, event: Key) -> None:
        mode = self.mode
        if mode is None:
            self._host.press_idle(event)
        elif event.key == "escape" or (event.key == "backspace" and self._has_nothing_to_erase):
            self.close()
            self._host.aim(None)
        elif isinstance(mode, Pick):
            self._press_tag(mode, event)
        elif event.key == "enter" and isinstance(mode, Typing | Question):
            self._enter(mode)
        elif isinstance(mode, Typing):
            await self._type(mode, event)
        elif isinstance(mode, Question) and mode.paths and event.key in ("tab", "shift+tab"):
            step = 1 if event.key == "tab" else -1
            self._input.put(mode.paths.after_tab(self._input.value, step))
        else:
            await self._input.edit(event)

    @property
    def _has_nothing_to_erase(self) -> bool:
        """Whether Backspace should close the line, as Esc does."""
        typed = self._input.value
        if not typed:
            return not isinstance(self.mode, Question)
        is_only_a_verb = typed.endswith(" ") and len(typed.split()) == 1
        return is_only_a_verb and self._is_keyed

    @property
    def _is_keyed(self) -> bool:
        """Whether a key began the line, so that tags and the starts of words are enough."""
        return isinstance(self.mode, Typing) and self.mode.keyed

    @property
    def _line(self) -> str:
        """What Enter would carry out."""
        if self._is_keyed:
            return aiming.settled(self._input.value, self._host.fight.context)
        return self._input.value

    def _enter(self, mode: Typing | Question) -> None:
        line = self._line.strip()
        if isinstance(mode, Question):
            try:
                mode.answer(line)
            except Refused as refusal:
                self.refuse(refusal)
        elif line:
            self._submit(mode, line)
        else:
            self.close()

    def _submit(self, mode: Typing, line: str) -> None:
        verb = self._host.fight.system.verbs.get(line.split()[0])
        repeating = verb if mode.keyed and verb and verb.repeats else None
        if repeating and line == repeating.verb:
            self.close()  # The list has ended.
            return
        self._input.remember(line)
        self._host.submit(line)
        if repeating and self.mode is None:
            self._open_again(repeating, mode, line)
        elif self.mode is mode and line != self._input.value.strip():
            self._input.put(f"{line} ")  # Its last word is now whole, and more is wanted.

    def _open_again(self, command: type[BaseCommand], mode: Typing, line: str) -> None:
        if sketch.is_a_brush(command):
            self.open(mode, sketch.next_stroke(line))
        elif command.next_targets(self._host.fight.state) != []:
            self.begin_command(command)

    def _press_tag(self, pick: Pick, event: Key) -> None:
        key = pressed(event)
        typed = self._input.value + key
        everyone = self._host.fight.state.combatants.values()
        if key in ("space", "enter"):
            chosen = pick.among
        else:
            chosen = [each for each in everyone if each.tag == typed]
        if chosen:
            self.close()
            pick.answer(chosen[0].id)
        elif any(each.tag.startswith(typed) for each in everyone):
            self._input.put(typed)
        elif key.isupper() or key in ":?":
            self.close()  # It cannot be a slip for a tag, so it is meant as itself.
            self._host.press_idle(event)
        else:
            self.say("Press a tag: the letter beside a name.", "yellow")

    async def _type(self, mode: Typing, event: Key) -> None:
        if event.key in ("tab", "shift+tab"):
            self._input.complete(self._host.fight.context, 1 if event.key == "tab" else -1)
        elif line := self._line_after_map_key(event):
            self._input.put(line)
        elif event.key in ("up", "down"):
            self.mode = Typing()
            self._input.recall(-1 if event.key == "up" else 1)
        elif line := self._line_after_tag(mode, event):
            self._input.put(line)
        else:
            await self._input.edit(event)

    def _line_after_map_key(self, event: Key) -> str | None:
        """Return the new line, if this key moves the map's cursor or shapes an area."""
        if not self._input.cursor_at_end:
            return None
        action = self._area_keys.action_for(event)
        key = action.id if action else _as_typed(event)
        return sketch.after_key(self._input.value, key, self._host.fight.context, self._aimed_at)

    def _line_after_tag(self, mode: Typing, event: Key) -> str | None:
        """Return the new line, if this key names a target of a command that a key began."""
        if not (mode.keyed and self._input.cursor_at_end):
            return None
        return aiming.after_key(self._input.value, _as_typed(event), self._host.fight.context)

    def point_at(self, cell: Cell) -> bool:
        """Move the map's cursor to a cell, and return whether the line had one to move."""
        line = None
        if isinstance(self.mode, Typing):
            line = sketch.with_cursor_at(self._input.value, cell, self._host.fight.context)
        if line:
            self._input.put(line)
        return bool(line)

    def _pasted(self, text: str) -> None:
        if self.mode is None or isinstance(self.mode, Choosing):
            self.open(Typing())
        self._input.insert_text_at_cursor(text)
        self.advise()

    def advise(self) -> None:
        """Renew the lines under the command line, and the sketch on the map."""
        width = max(self.size.width - 1, 20)
        if isinstance(self.mode, Typing):
            self._host.draw(sketch.sketch(self._line, self._host.fight.context))
        else:
            self._host.draw(None)
        *said, keys = self._mode_advice(width)
        if self.message:
            said = wrapped(self.message, width, rest="")
        if self.alarm:
            alarm = wrapped(Text(self.alarm, "bold red"), width, rest="")
            said = alarm[-3:] + said
        self._show_advice([*said[: MOST_ADVICE - 1], keys])

    def _show_advice(self, lines: list[Text]) -> None:
        # Where there is room the rows are kept free, so that the panes do not jump with each offer.
        least = max(_LEAST_ADVICE, min(self.app.size.height // 10, MOST_ADVICE - 1))
        rows = [Text.assemble(" ", line) for line in lines]
        while len(rows) < least:
            rows.insert(-1, Text())
        if len(rows) != max(len(self._advice), _LEAST_ADVICE):
            self._advice_lines.styles.height = len(rows)
        self._advice = rows
        self._advice_lines.repaint()

    def _mode_advice(self, width: int) -> list[Text]:
        """Return the advice for the present mode. Its last line lists the keys."""
        mode = self.mode
        if mode is None:
            return self._host.idle_advice(width)
        if isinstance(mode, Question):
            keys = advice.hints([*mode.hints, ESCAPE_HINT], width)
            names, at = mode.paths.choices(self._input.value) if mode.paths else ([], None)
            if names:
                return [Text(mode.about), advice.suggestions(names, at, width), keys]
            return [*wrapped(Text(mode.about), width), keys]
        if isinstance(mode, Pick):
            return self._pick_advice(mode, width)
        if isinstance(mode, Choosing):
            return [advice.hints([*_CHOOSING_HINTS, ESCAPE_HINT], width)]
        return [*self._show_preview(width), self._typing_keys(mode, width)]

    def _pick_advice(self, pick: Pick, width: int) -> list[Text]:
        if not pick.among:
            return [advice.hints([_TAG, ESCAPE_HINT], width)]
        among = [(each.tag, each.name) for each in pick.among]
        keys = [_TAG, ("space", pick.among[0].name), ESCAPE_HINT]
        return [advice.hints(among, width), advice.hints(keys, width)]

    def _show_preview(self, width: int) -> list[Text]:
        """Inspect the typed command's target, and return the lines that say what it would do."""
        shown = preview(self._host.fight, self._line)
        self._aimed_at = shown.target
        self._host.aim(shown.target)
        text = Text(shown.text, _PREVIEW_STYLES[shown.tone])
        said = [text] if shown.tone == "usage" else wrapped(text, width, rest="")
        below = []
        if shown.sets_off:
            below += wrapped(Text(shown.sets_off, "magenta"), width, rest="")[:2]
        if shown.to_roll:
            below.append(self._odds_line(shown.to_roll))
        kept = said[: MOST_ADVICE - 1 - len(below)]
        if len(kept) < len(said):
            kept[-1].append("…")
        return [*kept, *below]

    def _odds_line(self, request: Request) -> Text:
        """Return a request's odds. Those of one roll come at once, and others between keys."""
        fight = self._host.fight
        if not (self._odds and self._odds.are_for(fight, request)):
            self._odds = PendingOdds(fight, request)
            self._odds.work(_PATHS_AT_ONCE)
            self._go_on_with(self._odds)
        if self._odds.text is None:
            return Text("Working out the odds…", "dim")
        return Text(self._odds.text, "cyan")

    def _go_on_with(self, odds: PendingOdds) -> None:
        def work() -> None:
            if odds is self._odds:
                odds.work(_PATHS_BETWEEN_KEYS)
                self._go_on_with(odds)
                if odds.text is not None:
                    self.advise()

        if odds.text is None:
            self.set_timer(_PAUSE_FOR_KEYS, work)

    def _typing_keys(self, mode: Typing, width: int) -> Text:
        """Return the line of keys, or of completions, for a command that is being typed."""
        fight = self._host.fight
        words, chosen = self._input.completions(fight.context)
        is_aiming = aiming.is_aiming(self._input.value, fight.context)
        keys = []
        if sketch.takes_arrows(self._input.value, fight.context):
            keys = [("arrows", "choose a cell, or type one")]
            if is_aiming:
                keys += self._area_keys.hints({"larger": "", "smaller": "size", "shape": "shape"})
        elif mode.keyed and chosen is None and is_aiming:
            keys = [_TAG, (",", "another")]
            if mode.suggested:
                keys[0] = ("tag", "someone else")
            if fight.state.board:
                keys += self._area_keys.hints({"shape": "an area"})
        elif words and mode.keyed and chosen is None:
            done = advice.hints([ENTER_HINT, ESCAPE_HINT], width)
            return Text("  ").join([done, advice.suggestions(words, chosen, width)])
        elif words:
            return advice.suggestions(words, chosen, width)
        return advice.hints([*keys, ENTER_HINT, ESCAPE_HINT], width)
