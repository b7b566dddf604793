"""The questions before a fight is finished by its key: what becomes of whatever is unsettled."""

from collections.abc import Callable
from functools import partial

from textual.app import App

from fracas.app.reports.aftermath import dying_heroes, foes_standing
from fracas.app.tui.screens.live_fight import LiveFight
from fracas.app.tui.screens.menu import Menu
from fracas.rules.core.basics.words import listed
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.state import Combatant

_FINISH = "finish"
_TITLE = "Before the fight ends"
_MOST_NAMED = 6


class Finishing:
    """Asks about standing foes and dying heroes, and then finishes the fight.

    Nothing is done until the last answer, so Esc at any question leaves the fight as it was.
    """

    def __init__(self, app: App[None], live: LiveFight) -> None:
        self._app = app
        self._live = live
        self._system = live.fight.system
        self._questions: list[Callable[[], None]] = []
        self._lines: list[str] = []

    def begin(self) -> None:
        """Ask the first question, or finish at once if all is settled."""
        fight = self._live.fight
        state = fight.state
        if state.round and not state.finished:
            foes = foes_standing(self._system, state)
            # The rules offer to finish once a fight is won some other way, as by its objective.
            is_won = any(offer.line == _FINISH for offer in self._system.offers(state))
            if foes and not is_won:
                self._questions.append(partial(self._ask_about_foes, foes))
            for hero in dying_heroes(self._system, state):
                self._questions.append(partial(self._ask_about_hero, hero))
        self._answer()

    def _answer(self, line: str = "") -> None:
        """Note the command that an answer stands for, and go on to the next question or the end."""
        if line:
            self._lines.append(line)
        if self._questions:
            self._questions.pop(0)()
            return
        history = self._live.fight.history
        for each in [*self._lines, _FINISH]:
            before = history.position
            self._live.submit(each)
            if history.position == before:
                return  # It was refused, or waits for dice, and the fight's screen says so.

    def _ask_about_foes(self, foes: list[Combatant]) -> None:
        names = [each.name for each in foes]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
        verb = "is" if len(foes) == 1 else "are"
        whom = ",".join(map(_by_id, foes))
        choices = {"Leave them standing": partial(self._answer, "")}
        for fate in ("flee", "surrender"):
            if fate in self._system.verbs:
                choices[f"They {fate}"] = partial(self._answer, f"{fate} {whom}")
        self._ask(f"{listed(names, 'and')} {verb} still standing.", choices)

    def _ask_about_hero(self, hero: Combatant) -> None:
        set_status = f"set {_by_id(hero)} status="
        choices = {"Leave them dying": partial(self._answer, "")}
        if "stable" in self._system.harm.revivable:
            choices["They are made stable"] = partial(self._answer, f"{set_status}stable")
        choices["They die"] = partial(self._answer, f"{set_status}dead")
        about = f"{hero.name} is dying."
        if self._system.is_in_doubt(hero):
            about += " Further turns would settle it by the rules."
        self._ask(about, choices)

    def _ask(self, about: str, choices: "dict[str, partial[None]]") -> None:
        self._app.push_screen(Menu(_TITLE, {**choices, "Play on": lambda: None}, about))


def _by_id(combatant: Combatant) -> str:
    return quote(f"@{combatant.id}")
