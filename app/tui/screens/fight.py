"""The live fight: keys become commands, and the panes follow."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from attrs import frozen
from rich.text import Text
from textual.app import ComposeResult
from textual.events import Key
from textual.screen import Screen

from fracas.app import aiming
from fracas.app.moment import Moment
from fracas.app.preview import describe, preview
from fracas.app.session import Attempt, Session
from fracas.app.tui.keys import Keymap, pressed
from fracas.app.tui.palette import Palette
from fracas.app.tui.panes.console import Console, Mode
from fracas.app.tui.panes.pane import Headline
from fracas.app.tui.panes.panes import Panes
from fracas.app.views import advice
from fracas.app.views.headline import headline
from fracas.app.views.text import wrapped
from fracas.rules.core.display import Offer
from fracas.rules.core.errors import Refused
from fracas.rules.core.history import Move
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.language.verbs import parameters
from fracas.rules.core.questions import Asked, Roll
from fracas.rules.core.state import Combatant, Id

if TYPE_CHECKING:
    from fracas.app.tui.app import Fracas

_PREVIEW_STYLES = {"usage": "dim", "outcome": "", "refusal": "yellow"}


@frozen
class _Pick:
    """A question that one tag answers. Space or Enter takes the first of those it is `among`."""

    prompt: str
    among: list[Combatant]
    then: Callable[[Id], None]


class FightScreen(Screen[None]):
    COMMANDS = {Palette}
    AUTO_FOCUS = "CommandLine"
    app: "Fracas"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.fight = session.fight
        self.keymap = Keymap.for_fight(self.fight.system)
        self.panes = Panes(Moment.of(self.fight.system, self.fight.history))
        self.console = Console(lambda: self.fight.context, self.press, self.advise)
        self._headline = Headline(self._paint_headline)
        self._offers: list[Offer] = self.fight.offers()
        # What is said under the line until the next key, and the command that can then be forced.
        self._message = Text()
        self._refused: Attempt | None = None
        self._asking: tuple[Attempt, Roll] | None = None
        self._pick = _Pick("", [], self.panes.inspect)

    def compose(self) -> ComposeResult:
        yield self._headline
        yield self.panes
        yield self.console

    def on_resize(self) -> None:
        self.advise()

    # Keys.

    async def press(self, event: Key) -> None:
        self._message = Text()
        if self.console.mode is Mode.IDLE:
            self._press_verb(event)
        elif event.key == "escape" or self._backs_out(event):
            self._cancel()
        elif self.console.mode is Mode.PICK:
            self._press_tag(pressed(event))
        elif event.key == "enter":
            self._enter()
        else:
            await self.console.edit(event)
        self.advise()

    def _press_verb(self, event: Key) -> None:
        action = self.keymap.action_for(event)
        if action is None or action.id != "force":
            self._refused = None
        if action:
            self.act(action.id)
        elif offer := dict(zip(advice.OFFER_KEYS, self._offers, strict=False)).get(event.key):
            self._take(offer)
        elif event.key == "escape":
            self.panes.show(self.panes.moment)

    def _press_tag(self, key: str) -> None:
        pick, typed = self._pick, self.console.typed + key
        everyone = self.fight.state.combatants.values()
        chosen = pick.among[:1] if key in ("space", "enter") else [each for each in everyone if each.tag == typed]
        if chosen:
            self.console.close()
            pick.then(chosen[0].id)
        elif any(each.tag.startswith(typed) for each in everyone):
            self.console.open(Mode.PICK, typed, pick.prompt)
        else:
            self._message = Text("Press the tag: the letter beside a name.", "yellow")

    def _ask_who(self, pick: _Pick) -> None:
        self._pick = pick
        self.console.open(Mode.PICK, prompt=pick.prompt)

    def act(self, action: str) -> None:
        """Does what a key, or the palette, stands for."""
        verb = self.fight.system.verbs.get(action)
        if verb is None:
            getattr(self, f"action_{action}")()
        elif parameters(verb) or not verb.key:
            self.console.open(Mode.KEYED, f"{action} ")
        else:
            self.submit(action)
        self.advise()

    def _take(self, offer: Offer) -> None:
        if offer.ready:
            self.submit(offer.line)
        else:
            self.console.open(Mode.KEYED, offer.line)

    def _backs_out(self, event: Key) -> bool:
        typed, mode = self.console.typed, self.console.mode
        only_the_verb = mode is Mode.KEYED and typed.endswith(" ") and len(typed.split()) == 1
        return event.key == "backspace" and mode is not Mode.ROLL and (only_the_verb or not typed)

    def _cancel(self) -> None:
        self._asking = None
        self.console.close()
        self.panes.inspect(None)

    def _enter(self) -> None:
        line = self.console.line
        if self._asking:
            self._answer(*self._asking, line)
        elif line.strip():
            self.submit(line)
        else:
            self._cancel()

    # Commands.

    def submit(self, line: str) -> None:
        """A line that makes no sense stays open to be mended. One that a rule refuses can be forced."""
        try:
            attempt = Attempt(self.session, line)
        except Refused as refusal:
            self._message = Text(str(refusal), "bold red")
        else:
            if self.console.mode is not Mode.IDLE:
                self.console.remember(line)
            self._try(attempt)
        for problem in self.session.fresh_problems():
            self.app.complain(problem)

    def _try(self, attempt: Attempt) -> None:
        self._asking = None
        try:
            move = attempt.plan()
        except Asked as asked:
            self._asking = attempt, asked.roll
            wanted = "the total" if self.fight.state.settings.typed == "total" else str(asked.roll.dice)
            self.console.open(Mode.ROLL, prompt=f" Roll {wanted} › ")
        except Refused as refusal:
            self._message = Text(str(refusal), "bold red")
            self._refused = attempt if refusal.forceable else None
            if refusal.forceable or self.console.mode is Mode.ROLL:
                self._cancel()
        else:
            self.make(move)

    def _answer(self, attempt: Attempt, roll: Roll, text: str) -> None:
        try:
            attempt.answer(roll, text)
        except Refused as refusal:
            self._message = Text(str(refusal), "bold red")
        else:
            self._try(attempt)

    def make(self, move: Move) -> None:
        before = self.panes.moment
        self.session.make(move)
        self._offers = self.fight.offers()
        self.console.close()
        self.panes.show(Moment.of(self.fight.system, self.fight.history))
        self._headline.refresh()
        if not move.steps:
            self._message = Text(_taken_back(before, self.panes.moment), "dim")

    # What the screen says.

    def _paint_headline(self, width: int, height: int) -> list[Text]:
        status = Text(" NOT SAVED ", "bold reverse red") if self.session.trouble else Text("saved ", "dim")
        line = Text.assemble(" ", headline(self.panes.moment, width - status.cell_len - 2))
        line.truncate(max(1, width - status.cell_len), overflow="ellipsis", pad=True)
        return [line + status]

    def advise(self) -> None:
        width = max(self.size.width - 1, 20)
        said, keys = self._idle_advice(width) if self.console.mode is Mode.IDLE else self._line_advice(width)
        said = wrapped(self._message, width, rest="") if self._message else said
        if trouble := self.session.trouble:
            said = [*wrapped(Text(str(trouble), "bold red"), width, rest=""), *said]
        self.console.advise([Text.assemble(" ", line) for line in (*said[:4], keys)])

    def _idle_advice(self, width: int) -> tuple[list[Text], Text]:
        state = self.fight.state
        if self._refused:
            labels = {"force": "do it anyway", "next": "next turn"}
        elif not state.round:
            labels = {"next": "start the fight"} if len(state.sides) > 1 else {}
            labels |= {"add": "add", "settings": "who rolls", "undo": "undo", "command": "command"}
        elif state.active is None:
            labels = {"next": "next turn", "damage": "damage", "add": "add", "undo": "undo", "command": "command"}
        else:
            labels = {"attack": "attack", "next": "next", "damage": "damage", "heal": "heal", "cond": "condition"}
            labels |= {"undo": "undo", "command": "command", "again": "repeat"}
            labels |= {
                each.verb: each.verb for each in self.fight.system.commands if each.key and each.verb not in labels
            }
        pairs = [(self.keymap.caption(action), label) for action, label in (labels | {"help": "help"}).items()]
        return advice.offered(self._offers, width), advice.hints(pairs, width)

    def _line_advice(self, width: int) -> tuple[list[Text], Text]:
        if self._asking:
            said = wrapped(Text(describe(self.fight, self._asking[1])), width)
            return said, advice.hints(
                [("number", "the table's roll"), ("Enter", "roll it for me"), ("Esc", "cancel")], width
            )
        if self.console.mode is Mode.PICK:
            return self._pick_advice(width)
        shown = preview(self.fight, self.console.line)
        self.panes.inspect(shown.target)
        said = wrapped(Text(shown.text, _PREVIEW_STYLES[shown.tone]), width, rest="")
        words, chosen = self.console.completions
        if (
            self.console.mode is Mode.KEYED
            and chosen is None
            and aiming.is_aiming(self.console.typed, self.fight.context)
        ):
            keys = [("tag", "the letter beside a name"), (",", "another"), ("Enter", "do it"), ("Esc", "cancel")]
            return said[: 1 if shown.tone == "usage" else None], advice.hints(keys, width)
        keys_line = (
            advice.suggestions(words, chosen, width)
            if words
            else advice.hints([("Enter", "do it"), ("Esc", "cancel")], width)
        )
        return said[: 1 if shown.tone == "usage" else None], keys_line

    def _pick_advice(self, width: int) -> tuple[list[Text], Text]:
        among = self._pick.among
        choices = [advice.hints([(each.tag, each.name) for each in among], width)] if among else []
        default = [("space", each.name) for each in among[:1]]
        return choices, advice.hints([("tag", "the letter beside a name"), *default, ("Esc", "cancel")], width)

    # The screen's own actions. See `keys.FIGHT_ACTIONS`.

    def action_next(self) -> None:
        if not self.fight.state.round:
            self.submit("start")
        elif len(upcoming := self.fight.system.order.upcoming(self.fight.state)) > 1:
            self._ask_who(_Pick(" Who goes next? ", upcoming, lambda who: self.submit(f"go {quote(f'@{who}')}")))
        else:
            self.submit("go")

    def action_command(self) -> None:
        self.console.open(Mode.TYPED)

    def action_force(self) -> None:
        attempt, self._refused = self._refused, None
        if attempt is None:
            self._message = Text("No rule has just refused a command.", "dim")
            return
        attempt.force()
        self._try(attempt)

    def action_inspect(self) -> None:
        self._ask_who(_Pick(" Inspect whom? ", [], self.panes.inspect))

    def action_inspect_previous(self) -> None:
        self.panes.inspect_beside(-1)

    def action_inspect_next(self) -> None:
        self.panes.inspect_beside(1)

    def action_inspector_on(self) -> None:
        self.panes.page_inspector(1)

    def action_inspector_back(self) -> None:
        self.panes.page_inspector(-1)

    def action_log_back(self) -> None:
        self.panes.page_log(-1)

    def action_log_on(self) -> None:
        self.panes.page_log(1)

    def action_help(self) -> None:
        from fracas.app.tui.screens.help import HelpScreen

        self.app.push_screen(HelpScreen(self.fight.system, self.keymap))

    def action_settings(self) -> None:
        from fracas.app.tui.screens.settings import SettingsScreen

        self.app.push_screen(SettingsScreen(self))

    def action_home(self) -> None:
        self.app.go_home()


def _taken_back(before: Moment, after: Moment) -> str:
    """What an undo took, or a redo brought back."""
    undone = after.depth <= before.depth and before.step
    step = before.step if undone else after.step
    told = [line.text for line in before.told(step)] if step else []
    count = abs(before.depth - after.depth)
    return f"{'Undone' if undone else 'Redone'}{f' {count} commands, up to' * (count > 1)}: {' '.join(told[:1])}"
