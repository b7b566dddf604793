"""The live fight: keys become commands, and the panes follow."""

from pathlib import Path

from attrs import evolve
from rich.text import Text
from textual.events import Key

from fracas.app.home.folders import typed_paths
from fracas.app.playing.session import Attempt, Session
from fracas.app.prompt.preview import describe
from fracas.app.reports.changes import describe_move
from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.panes.console import Pick, Question, Typing
from fracas.app.tui.screens.panes_screen import PanesScreen
from fracas.app.views import advice
from fracas.content.files.documents import ContentError
from fracas.content.library import Library
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.events import Finished
from fracas.rules.core.history.corrections import Correction
from fracas.rules.core.history.steps import HistoryChange
from fracas.rules.core.language.declaring import parameters
from fracas.rules.core.language.parsing import calls_totals
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.questions import DiceWanted, Roll
from fracas.saves.errors import SaveError


class FightScreen(PanesScreen):
    def __init__(self, session: Session) -> None:
        fight = session.fight
        super().__init__(fight, "fight", Snapshot.of(fight.system, fight.history))
        self.session = session
        self._offers = fight.offers()
        # The command that a rule has just refused, which one key forces.
        self._refused: Attempt | None = None
        self._sound_alarm()

    def on_screen_resume(self) -> None:
        """Whatever was on top may have given a command."""
        self.app.pass_on_problems()
        self.console.advise()

    def press_idle(self, event: Key) -> None:
        action = self.keymap.action_for(event)
        if action is None or action.id != "force":
            self._refused = None
        if action:
            self.act(action.id)
        elif offer := dict(zip(advice.OFFER_KEYS, self._offers, strict=False)).get(event.key):
            if offer.ready:
                self.submit(offer.line)
            else:
                self.console.open(Typing(keyed=True), offer.line)
        elif event.key == "escape":
            self.panes.show(self.panes.snapshot)

    def act(self, action: str) -> None:
        verb = self.fight.system.verbs.get(action)
        if verb is None:
            super().act(action)
        elif verb.at_once or (verb.key and not parameters(verb)):
            self.submit(action)
        else:
            self.console.open(Typing(keyed=True), f"{action} ")

    def submit(self, line: str) -> None:
        """A line that makes no sense stays open to be mended. One that a rule refuses can be forced."""
        try:
            self.pursue(Attempt(self.session, line))
        except Refused as refusal:
            self.console.refuse(refusal)
        self.app.pass_on_problems()

    def pursue(self, attempt: Attempt) -> None:
        try:
            move = attempt.plan()
        except DiceWanted as asked:
            self._ask_for(asked.roll, attempt)
        except Refused as refusal:
            self.console.refuse(refusal)
            self._refused = attempt if refusal.forceable else None
            if refusal.forceable or not isinstance(self.console.mode, Typing):
                self.console.close()
        else:
            if isinstance(move, Correction):
                self._confirm(move, attempt)
            else:
                self.make(move)

    def make(self, move: HistoryChange) -> None:
        """Makes a move and shows it, or says in one line why it cannot be made."""
        before = self.panes.snapshot
        try:
            self.session.make(move)
        except Refused as refusal:
            self.console.close()
            self.console.refuse(refusal)
            return
        self.app.pass_on_problems()
        self._offers = self.fight.offers()
        self.console.close()
        self.panes.show(Snapshot.of(self.fight.system, self.fight.history))
        self._sound_alarm()
        if not move.steps:
            self.console.say(describe_move(before, self.panes.snapshot))
        elif len(move.steps) == 1 and move.steps[0].all(Finished):
            self.action_summary(undo=lambda: self.submit("undo"))

    def _ask_for(self, roll: Roll, attempt: Attempt) -> None:
        def answer(text: str) -> None:
            attempt.answer(roll, text)
            self.pursue(attempt)

        wanted = "Total" if calls_totals(self.fight.state, roll.who) else f"Roll {roll.dice}"
        hints = [
            ("number", "the finished total" if wanted == "Total" else "the sum of the dice"),
            ("Enter", "alone, Fracas rolls"),
        ]
        self.console.open(Question(wanted, answer, describe(self.fight, roll), hints))

    def _confirm(self, correction: Correction, attempt: Attempt) -> None:
        from fracas.app.tui.screens.correction import CorrectionScreen

        self.console.close()
        self.app.push_screen(CorrectionScreen(self, correction, attempt))

    def _sound_alarm(self) -> None:
        trouble = self.session.trouble
        self.console.alarm = (
            f"{trouble} Press {self.keymap.caption('save_as')} to save elsewhere."
            if trouble
            else ""
        )
        self.headline.repaint()

    def corner(self) -> Text:
        return (
            Text(" NOT SAVED ", "bold reverse red")
            if self.session.trouble
            else Text("saved ", "dim")
        )

    def idle_advice(self, width: int) -> list[Text]:
        return [*advice.offered(self._offers, width), self.hints(self._labels(), width)]

    def _labels(self) -> dict[str, str]:
        """The keys that matter most just now, in order."""
        state, always = self.fight.state, {"undo": "undo", "command": "command"}
        standing = {each.side for each in state.combatants.values() if each.up}
        if self._refused:
            return {"force": "do it anyway", "next": "next turn"}
        if state.finished:
            return {
                "summary": "summary",
                "replay": "replay",
                "export": "export",
                "home": "start screen",
                **always,
            }
        if state.camp:
            return {
                "command": "command",
                "heal": "heal",
                "set": "set",
                "undo": "undo",
                "home": "start screen",
            }
        if not state.round:
            return {
                **({"next": "start the fight"} if standing else {}),
                "add": "add",
                "settings": "who rolls",
                "forecast": "chances",
                **always,
            }
        if len(standing) < 2:
            return {
                "finish": "finish the fight",
                "next": "next turn",
                "heal": "heal",
                "add": "add",
                **always,
            }
        if state.active is None or not state[state.active].up:
            return {"next": "next turn", "damage": "damage", "add": "add", **always}
        walk = {"move": "move"} if state[state.active].cell else {}
        usual = {
            "attack": "attack",
            "next": "next",
            **walk,
            "damage": "damage",
            "heal": "heal",
            "cond": "condition",
            **always,
        }
        others = {
            each.verb: each.verb
            for each in self.fight.system.commands
            if each.key and each.verb not in usual
        }
        return {**usual, "replay": "replay", **others, "again": "repeat"}

    # The screen's own actions: see `actions.FIGHT_ACTIONS`.

    def action_next(self) -> None:
        state = self.fight.state
        if not state.round:
            self.submit("start")
        elif len(upcoming := self.fight.system.order.upcoming(state)) > 1 and not state.finished:
            self.console.open(
                Pick("Who goes next?", lambda who: self.submit(f"go {quote(f'@{who}')}"), upcoming)
            )
        else:
            self.submit("go")

    def action_command(self) -> None:
        self.console.open(Typing())

    def action_force(self) -> None:
        attempt, self._refused = self._refused, None
        if attempt is None:
            self.console.say("No rule has just refused a command.")
        else:
            attempt.force()
            self.pursue(attempt)

    def action_inspect(self) -> None:
        self.console.open(Pick("Inspect whom?", self.panes.inspect))

    def action_inspector_back(self) -> None:
        self.panes.page_inspector(-1)

    def action_log_back(self) -> None:
        self.panes.page_log(-1)

    def action_log_on(self) -> None:
        self.panes.page_log(1)

    def action_settings(self) -> None:
        from fracas.app.tui.screens.settings import SettingsScreen

        self.app.push_screen(SettingsScreen(self))

    def action_keep(self) -> None:
        from fracas.content.editing import entry_named, free_name, keep

        inspected, library = self.panes.inspected, self.fight.shelf
        if inspected and isinstance(library, Library):
            try:
                kind, sheet = "hero" if inspected.sheet.hero else "foe", inspected.sheet
                if (other := entry_named(library, kind, sheet.name)) and other.value != sheet:
                    sheet = evolve(sheet, name=free_name(library, kind, sheet.name))
                path = keep(library, kind, sheet)
            except ContentError as problem:
                self.console.refuse(problem)
            else:
                self.console.say(f"{sheet.name} is kept in {path}", "")

    def action_reference(self) -> None:
        from fracas.app.tui.screens.reference import ReferenceScreen

        self.app.push_screen(ReferenceScreen(self.fight.system, self.fight.state.settings))

    def action_replay(self) -> None:
        from fracas.app.tui.screens.replay import ReplayScreen

        self.app.push_screen(ReplayScreen(self.fight, live=self))

    def action_branches(self) -> None:
        from fracas.app.tui.screens.branches import BranchesScreen

        self.app.push_screen(BranchesScreen(self))

    def action_export(self) -> None:
        from fracas.app.tui.screens.export import ExportScreen

        self.app.push_screen(ExportScreen(self.panes.snapshot, self.session.file.path))

    def action_save_as(self) -> None:
        about = "A folder, or a new file. The fight goes on there, and the old file stays as it is."
        self.console.open(Question("Save to", self._save_as, about), str(Path.home()))

    def _save_as(self, place: str) -> None:
        paths = typed_paths(place)
        if len(paths) != 1:
            raise Refused("Give one folder or one file. Put a path with spaces in quotes.")
        try:
            self.session.move_to(paths[0])
        except SaveError as trouble:
            raise Refused(str(trouble)) from None
        self.console.close()
        self.console.say(f"Saved to {self.session.file.path}")
        self.app.pass_on_problems()
        self._sound_alarm()

    def action_home(self) -> None:
        self.app.leave(self.app.go_home)
