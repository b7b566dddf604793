"""A console beside the panes of a fight. It picks abilities from a card, and takes clicks."""

from collections.abc import Callable

from attrs import evolve
from textual.events import Key

from fracas.app.prompt import aiming
from fracas.app.prompt.abilities import ability_in
from fracas.app.tui.keys import Keymap, pressed
from fracas.app.tui.panes.console import Console
from fracas.app.tui.panes.modes import Choosing, ConsoleHost, Pick, Reading, Typing
from fracas.app.tui.panes.panes import Panes
from fracas.app.views.card_parts import keys_for
from fracas.rules.core.basics.words import fold
from fracas.rules.core.display import CardLine
from fracas.rules.core.language.best_aim import first_targets
from fracas.rules.core.language.completion import complete
from fracas.rules.core.language.places import is_area
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.state import Combatant

_STEPS = {"up": -1, "down": 1}
_PAGES = {"left": -1, "pageup": -1, "right": 1, "pagedown": 1}


class FightConsole(Console):
    """A console that keeps the ability which a line uses in view, from its choice to its roll.

    `press_anywhere` sees each key first, and returns whether it has dealt with it.
    """

    def __init__(
        self,
        host: ConsoleHost,
        area_keys: Keymap,
        panes: Panes,
        press_anywhere: Callable[[Key], bool],
    ) -> None:
        super().__init__(host, area_keys)
        self._panes = panes
        self._press_anywhere = press_anywhere

    def choose_ability(self, user: Combatant, index: int | None = None) -> None:
        """Let the GM pick among someone's abilities. With `index`, one is already in view."""
        self.open(Choosing(user, self._panes.card.card_of(user.id).lines, index))

    def begin_ability(self, user: Combatant, index: int) -> None:
        """Begin the command of a line of a card, with its likely targets. A trait is only read."""
        line = self._panes.card.card_of(user.id).lines[index]
        if line.command:
            self._open_aimed(user, line, line.command)
        else:
            self.choose_ability(user, index)

    def begin_line(self, text: str) -> None:
        """Open an unfinished line. If it uses an ability, its likely targets are put in."""
        used = self._ability_in(text)
        only_a_verb = self._host.fight.system.verbs.get(text.strip())
        if used and text.endswith(" "):
            self._open_aimed(*used, text)
        elif only_a_verb:
            self.begin_command(only_a_verb)
        else:
            self.open(Typing(keyed=True), text)

    def give_name(self, combatant: Combatant) -> bool:
        """Give someone as the answer or the target that is wanted. Return whether one was."""
        mode = self.mode
        if isinstance(mode, Pick):
            self.close()
            mode.answer(combatant.id)
            return True
        if not isinstance(mode, Typing):
            return False
        self._drop_suggestion(mode)
        typed = self._input.value
        for head in (typed, f"{typed.rstrip()},"):
            if head.endswith((" ", ",", "=")) and aiming.is_aiming(head, self._host.fight.context):
                self._input.put(f"{head}{quote(combatant.name)} ")
                return True
        return False

    def advise(self) -> None:
        mode = self.mode
        if isinstance(mode, Choosing):
            self._panes.read(Reading(mode.user.id, mode.index))
        elif isinstance(mode, Typing):
            found = ability_in(self._line, self._host.fight.context, self._panes.card.card_of)
            self._panes.read(Reading(*found) if found else None)
        elif mode is None:
            self._panes.read(None)
        super().advise()

    def _ability_in(self, text: str) -> tuple[Combatant, CardLine] | None:
        card_of = self._panes.card.card_of
        found = ability_in(text, self._host.fight.context, card_of)
        if found is None:
            return None
        who, index = found
        return self._host.fight.state[who], card_of(who).lines[index]

    def _open_aimed(self, user: Combatant, line: CardLine, text: str) -> None:
        targets = first_targets(self._host.fight.state, user, line.aim)
        if targets and not is_area(targets):
            targets += " "  # An area stays the last word, for the arrows to move.
        self.open(Typing(keyed=True, suggested=targets), text + targets)

    async def _read_key(self, event: Key) -> None:
        mode = self.mode
        if self._press_anywhere(event):
            return
        if isinstance(mode, Choosing) and event.key not in ("escape", "backspace"):
            await self._choose(mode, event)
        else:
            await super()._read_key(event)

    async def _choose(self, mode: Choosing, event: Key) -> None:
        key = pressed(event)
        if key in _STEPS:
            step = _STEPS[key]
            index = mode.index + step if mode.index is not None else min(step, 0)
            self.open(evolve(mode, index=index % len(mode.lines)))
        elif key in _PAGES:
            self._panes.card.turn_page(_PAGES[key])
        elif key == "enter":
            self.begin_ability(mode.user, mode.index or 0)
        elif key.isdecimal():
            self._choose_by_digits(mode, self._input.value + key)
        elif "use" in self._host.fight.system.verbs:
            typing = Typing(keyed=True)
            self.open(typing, "use ")
            await self._type(typing, event)
        elif event.character:
            self._choose_by_name(mode, self._input.value + event.character)

    def _choose_by_digits(self, mode: Choosing, digits: str) -> None:
        keys = keys_for(len(mode.lines))
        if digits in keys:
            self.begin_ability(mode.user, keys.index(digits))
        elif any(key.startswith(digits) for key in keys):
            self._input.put(digits)
        else:
            self._input.put("")
            self.say(f"{mode.user.name} has nothing under {digits}.", "yellow")

    def _choose_by_name(self, mode: Choosing, typed: str) -> None:
        for index, line in enumerate(mode.lines):
            if fold(line.name).startswith(fold(typed)):
                self.open(evolve(mode, index=index), typed)
                return

    async def _type(self, mode: Typing, event: Key) -> None:
        is_a_tag = len(pressed(event)) == 1 and pressed(event).isalpha()
        if event.key == "backspace" and self._drop_suggestion(mode):
            return
        if is_a_tag:
            self._drop_suggestion(mode)
        action = self._area_keys.action_for(event)
        if not (action and action.id == "shape" and self._aim_area()):
            await super()._type(mode, event)

    def _drop_suggestion(self, mode: Typing) -> bool:
        """Take back the targets that were put in for the GM, and return whether there were any."""
        typed = self._input.value
        if not (mode.suggested and typed.endswith(mode.suggested)):
            return False
        self.open(Typing(keyed=True), typed.removesuffix(mode.suggested))
        return True

    def _aim_area(self) -> bool:
        """Lay the ability's own area at its best, if the line waits for one. Return whether so."""
        typed = self._input.value
        fight = self._host.fight
        used = self._ability_in(typed)
        parameter = complete(typed, fight.context).parameter
        if not (used and typed.endswith(" ") and parameter and parameter.aims):
            return False
        user, line = used
        area = first_targets(fight.state, user, line.aim)
        # A burst with no cell could not be moved.
        if not is_area(area) or area == line.aim.area:
            return False
        self._input.put(typed + area)
        return True
