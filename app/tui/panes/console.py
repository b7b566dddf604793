"""The foot of a screen: the command line, the questions that it asks, and the advice beneath it."""

from collections.abc import Callable, Sequence
from typing import Protocol

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalGroup
from textual.events import Key
from textual.widgets import Label

from fracas.app.prompt import aiming, sketch
from fracas.app.prompt.preview import preview
from fracas.app.tui.keys import Keymap, pressed
from fracas.app.tui.panes.command_line import CommandLine
from fracas.app.tui.panes.pane import Lines
from fracas.app.views import advice
from fracas.app.views.battle_map import Sketch
from fracas.app.views.text import wrapped
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.state import Combatant, Id

_PROMPT = " › "
_LEAST_ADVICE, _MOST_ADVICE = 2, 5
_PREVIEW_STYLES = {"usage": "dim", "outcome": "", "refusal": "yellow"}
_TAG, _ENTER, _ESCAPE = ("tag", "the letter beside a name"), ("Enter", "do it"), ("Esc", "cancel")


@frozen
class Typing:
    """A command is being typed. If a verb key began it, tags and the starts of words are enough."""

    keyed: bool = False


@frozen
class Question:
    """A line of text is wanted. If `answer` refuses it, the question stays."""

    prompt: str
    answer: Callable[[str], None]
    about: str = ""
    hints: Sequence[tuple[str, str]] = (_ENTER,)


@frozen
class Pick:
    """One tag is wanted, and no Enter. Space takes the first of those whom it is `among`."""

    prompt: str
    answer: Callable[[Id], None]
    among: Sequence[Combatant] = ()


Mode = Typing | Question | Pick | None


class ConsoleHost(Protocol):
    """The screen that a console serves."""

    fight: Fight

    def press_idle(self, event: Key) -> None: ...

    def idle_advice(self, width: int) -> list[Text]: ...

    def submit(self, line: str) -> None: ...

    def aim(self, who: Id | None) -> None: ...

    def draw(self, sketch: Sketch | None) -> None: ...


class Console(VerticalGroup):
    def __init__(self, desk: ConsoleHost, area_keys: Keymap) -> None:
        super().__init__()
        self.mode: Mode = None
        # Said until the next key, and said until further notice.
        self.message = Text()
        self.alarm = ""
        self._desk = desk
        self._area_keys = area_keys
        self._prompt = Label(Text(_PROMPT), id="prompt")
        self._input = CommandLine(self._press, self._pasted)
        self._aimed_at: Id | None = None
        self._advice: list[Text] = []
        self._advice_lines = Lines(lambda width, height: self._advice, "advice")

    def compose(self) -> ComposeResult:
        yield Horizontal(self._prompt, self._input, id="entry")
        yield self._advice_lines

    def on_mount(self) -> None:
        self.open(self.mode)

    def on_resize(self) -> None:
        self.advise()

    def open(self, mode: Mode, text: str = "") -> None:
        self.mode = mode
        self._input.put(text)
        self._input.is_idle = mode is None
        self._input.refresh()
        prompt = f" {mode.prompt}{_PROMPT}" if isinstance(mode, Question | Pick) else _PROMPT
        if str(self._prompt.content) != prompt:
            self._prompt.update(Text(prompt))

    def close(self) -> None:
        self.open(None)

    def say(self, text: object, style: str = "dim") -> None:
        self.message = Text(str(text), style)

    def refuse(self, refusal: Exception) -> None:
        self.say(refusal, "bold red")

    async def _press(self, event: Key) -> None:
        self.message, mode = Text(), self.mode
        if mode is None:
            self._desk.press_idle(event)
        elif event.key == "escape" or (event.key == "backspace" and self._has_nothing_to_erase):
            self.close()
            self._desk.aim(None)
        elif isinstance(mode, Pick):
            self._press_tag(mode, event)
        elif event.key == "enter":
            self._enter(mode)
        elif isinstance(mode, Typing):
            await self._type(mode, event)
        else:
            await self._input.edit(event)
        self.advise()

    @property
    def _has_nothing_to_erase(self) -> bool:
        typed = self._input.value
        only_the_verb = (
            self.mode == Typing(keyed=True) and typed.endswith(" ") and len(typed.split()) == 1
        )
        return only_the_verb or not (typed or isinstance(self.mode, Question))

    @property
    def _line(self) -> str:
        """What Enter would carry out."""
        typed = self._input.value
        return (
            aiming.settled(typed, self._desk.fight.context)
            if self.mode == Typing(keyed=True)
            else typed
        )

    def _enter(self, mode: Typing | Question) -> None:
        line = self._line.strip()
        if isinstance(mode, Question):
            try:
                mode.answer(line)
            except Refused as refusal:
                self.refuse(refusal)
        elif line:
            self._input.remember(line)
            self._desk.submit(line)
            verb = self._desk.fight.system.verbs.get(line.split()[0])
            if mode.keyed and self.mode is None and verb and verb.repeats:
                self.open(mode, sketch.next_stroke(line))
        else:
            self.close()

    def _press_tag(self, pick: Pick, event: Key) -> None:
        key = pressed(event)
        typed, everyone = self._input.value + key, self._desk.fight.state.combatants.values()
        if (
            chosen := pick.among[:1]
            if key in ("space", "enter")
            else [each for each in everyone if each.tag == typed]
        ):
            self.close()
            pick.answer(chosen[0].id)
        elif any(each.tag.startswith(typed) for each in everyone):
            self._input.put(typed)
        elif key.isupper() or key in ":?":
            self.close()  # It cannot be a slip for a tag, so it is meant as itself.
            self._desk.press_idle(event)
        else:
            self.say("Press a tag: the letter beside a name.", "yellow")

    async def _type(self, mode: Typing, event: Key) -> None:
        context, key = self._desk.fight.context, pressed(event)
        # Only a letter can be a tag: on a Cyrillic layout some letters sit where punctuation would.
        key = key if key.isalpha() else event.character or key
        aim = action.id if (action := self._area_keys.action_for(event)) else key
        if event.key in ("tab", "shift+tab"):
            self._input.complete(context, 1 if event.key == "tab" else -1)
        elif self._input.cursor_at_end and (
            line := sketch.after_key(self._input.value, aim, context, self._aimed_at)
        ):
            self._input.put(line)
        elif event.key in ("up", "down"):
            self.mode = Typing()
            self._input.recall(-1 if event.key == "up" else 1)
        elif (
            mode.keyed
            and self._input.cursor_at_end
            and (line := aiming.after_key(self._input.value, key, context))
        ):
            self._input.put(line)
        else:
            await self._input.edit(event)

    def _pasted(self, text: str) -> None:
        if self.mode is None:
            self.open(Typing())
        self._input.insert_text_at_cursor(text)
        self.advise()

    def advise(self) -> None:
        width = max(self.size.width - 1, 20)
        self._desk.draw(
            sketch.sketch(self._line, self._desk.fight.context)
            if isinstance(self.mode, Typing)
            else None
        )
        *said, keys = (
            self._desk.idle_advice(width)
            if self.mode is None
            else self._mode_advice(self.mode, width)
        )
        said = wrapped(self.message, width, rest="") if self.message else said
        if self.alarm:
            said = [*wrapped(Text(self.alarm, "bold red"), width, rest="")[-3:], *said]
        lines = [*said[: _MOST_ADVICE - 1], keys]
        # Where there is room the rows are kept free, so that the panes do not jump with every offer.
        least = max(_LEAST_ADVICE, min(self.app.size.height // 10, _MOST_ADVICE - 1))
        lines = [Text.assemble(" ", line) for line in lines]
        lines[-1:-1] = [Text()] * (least - len(lines))
        if len(lines) != max(len(self._advice), _LEAST_ADVICE):
            self._advice_lines.styles.height = len(lines)
        self._advice = lines
        self._advice_lines.repaint()

    def _mode_advice(self, mode: Typing | Question | Pick, width: int) -> list[Text]:
        if isinstance(mode, Question):
            return [*wrapped(Text(mode.about), width), advice.hints([*mode.hints, _ESCAPE], width)]
        if isinstance(mode, Pick):
            among = [(each.tag, each.name) for each in mode.among]
            keys = advice.hints([_TAG, *(("space", name) for _, name in among[:1]), _ESCAPE], width)
            return [advice.hints(among, width), keys] if among else [keys]
        fight = self._desk.fight
        shown = preview(fight, self._line)
        self._aimed_at = shown.target
        self._desk.aim(shown.target)
        text = Text(shown.text, _PREVIEW_STYLES[shown.tone])
        said = [text] if shown.tone == "usage" else wrapped(text, width, rest="")
        said = [*said[: _MOST_ADVICE - 2], Text(shown.odds, "cyan")] if shown.odds else said
        words, chosen = self._input.completions(fight.context)
        is_aiming = aiming.is_aiming(self._input.value, fight.context)
        if sketch.takes_arrows(self._input.value, fight.context):
            shaping = (
                self._area_keys.hints({"larger": "", "smaller": "size", "shape": "shape"})
                * is_aiming
            )
            return [
                *said,
                advice.hints(
                    [("arrows", "choose a cell, or type one"), *shaping, _ENTER, _ESCAPE], width
                ),
            ]
        if mode.keyed and chosen is None and is_aiming:
            area = self._area_keys.hints({"shape": "an area"}) * bool(fight.state.board)
            return [*said, advice.hints([_TAG, (",", "another"), *area, _ENTER, _ESCAPE], width)]
        return [
            *said,
            advice.suggestions(words, chosen, width)
            if words
            else advice.hints([_ENTER, _ESCAPE], width),
        ]
