"""The live fight: keys become commands, and the panes follow."""

from functools import partial
from pathlib import Path

from attrs import evolve
from rich.text import Text
from textual.events import Key

from fracas.app.home.folders import typed_paths
from fracas.app.home.path_completion import PathCompletion
from fracas.app.playing.session import Attempt, Session
from fracas.app.reports.changes import describe_move
from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.panes.console import MOST_ADVICE
from fracas.app.tui.panes.layout import is_roomy
from fracas.app.tui.panes.modes import Pick, Question, Typing
from fracas.app.tui.screens.dice_question import dice_question
from fracas.app.tui.screens.fight_hints import suggested_actions
from fracas.app.tui.screens.panes_screen import PanesScreen
from fracas.app.views import advice
from fracas.content.files.documents import ContentError
from fracas.content.library import Library
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.display import Offer
from fracas.rules.core.events import Finished
from fracas.rules.core.geometry.cells import Cell, cell_name
from fracas.rules.core.history.corrections import Correction
from fracas.rules.core.history.steps import HistoryChange
from fracas.rules.core.language.declaring import parameters
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.questions import DiceWanted
from fracas.rules.core.state import Id
from fracas.saves.errors import SaveError

_OFFER_ROWS_WHEN_SMALL = 2


class FightScreen(PanesScreen):
    """The screen on which a fight is played."""

    def __init__(self, session: Session) -> None:
        fight = session.fight
        super().__init__(fight, "fight", Snapshot.of(fight.system, fight.history))
        self.session = session
        self.offers = fight.offers()
        # The command that a rule has just refused, which one key forces.
        self._refused: Attempt | None = None
        self._sound_alarm()

    def on_screen_resume(self) -> None:
        """Catch up, since whatever was on top may have given a command."""
        self.host.pass_on_problems()
        self.console.advise()

    def handlers(self) -> Handlers:
        return super().handlers() | {
            "next": self._next_turn,
            "command": self.begin_typing,
            "force": self._force,
            "inspect": self._ask_whom_to_inspect,
            "inspector_back": partial(self.panes.card.turn_page, -1),
            "log_back": partial(self.panes.log_pane.turn_page, -1),
            "log_on": partial(self.panes.log_pane.turn_page, 1),
            "reference": self._show_reference,
            "settings": self._show_settings,
            "replay": self._show_replay,
            "branches": self._show_branches,
            "export": self._show_export,
            "share": self.host.share,
            "keep": self._keep_inspected,
            "save_as": self._ask_where_to_save,
            "home": partial(self.host.leave, self.host.go_home),
        }

    def press_idle(self, event: Key) -> None:
        action = self.keymap.action_for(event)
        offer = dict(zip(advice.OFFER_KEYS, self.offers, strict=False)).get(event.key)
        if action is None or action.id != "force":
            self._refused = None
        if action:
            self.act(action.id)
        elif offer:
            self.take_offer(offer)
        elif event.key == "escape":
            self.panes.show(self.panes.snapshot)

    def take_offer(self, offer: Offer) -> None:
        if offer.ready:
            self.submit(offer.line)
        else:
            self.console.begin_line(offer.line)

    def click_ability(self, index: int) -> None:
        user = self.panes.card_owner
        if user and not isinstance(self.console.mode, Question):
            self.console.begin_ability(user, index)

    def click_empty_cell(self, cell: Cell) -> None:
        """Begin to put the inspected there, or to move there if they act and are on the map."""
        inspected = self.panes.inspected
        if inspected is None:
            return
        if inspected.cell and inspected.id == self.fight.state.active:
            line = f"move {cell_name(cell)}"
        else:
            line = f"place {quote(inspected.name)} {cell_name(cell)}"
        self.console.open(Typing(keyed=True), line)

    def begin_typing(self, text: str = "") -> None:
        """Open the command line with `text` on it, for the GM to finish."""
        self.console.open(Typing(), text)

    def act(self, action: str) -> None:
        verb = self.fight.system.verbs.get(action)
        if action == "use":
            self._choose_ability()
        elif verb is None:
            super().act(action)
        elif action == "finish":
            self._finish()
        elif verb.at_once or (verb.key and not parameters(verb)):
            self.submit(action)
        else:
            self.console.begin_command(verb)

    def submit(self, line: str) -> None:
        """Carry out a command.

        A line that makes no sense stays open to be mended. One that a rule refuses can be forced.
        """
        try:
            self.pursue(Attempt(self.session, line))
        except Refused as refusal:
            self.console.refuse(refusal)
        self.host.pass_on_problems()

    def pursue(self, attempt: Attempt) -> None:
        """Take a command as far as it goes: to a question, a refusal or a change."""
        try:
            change = attempt.plan()
        except DiceWanted as asked:
            self.console.open(dice_question(self.fight, asked.roll, attempt, self.pursue))
        except Refused as refusal:
            self.console.refuse(refusal)
            self._refused = attempt if refusal.forceable else None
            if refusal.forceable or not isinstance(self.console.mode, Typing):
                self.console.close()
        else:
            if isinstance(change, Correction):
                self._confirm(change, attempt)
            else:
                self.make(change)

    def make(self, change: HistoryChange) -> None:
        """Make a change to the history and show it, or say in one line why it cannot be made."""
        before = self.panes.snapshot
        try:
            self.session.make(change)
        except Refused as refusal:
            self.console.close()
            self.console.refuse(refusal)
            return
        self.host.pass_on_problems()
        self.offers = self.fight.offers()
        self.console.close()
        self.panes.show(Snapshot.of(self.fight.system, self.fight.history))
        self.console.advise()
        self._sound_alarm()
        if not change.steps:
            self.console.say(describe_move(before, self.panes.snapshot))
        elif len(change.steps) == 1 and change.steps[0].all(Finished):
            self.show_summary()

    def _confirm(self, correction: Correction, attempt: Attempt) -> None:
        from fracas.app.tui.screens.correction import CorrectionScreen

        accept = partial(self.make, correction)
        force = partial(self._force_through, attempt)
        self.console.close()
        self.app.push_screen(CorrectionScreen(self.fight, correction, accept=accept, force=force))

    def _force_through(self, attempt: Attempt) -> None:
        attempt.force()
        self.pursue(attempt)

    def _sound_alarm(self) -> None:
        """Show the warning that the fight is not saved, or take it away."""
        trouble = self.session.trouble
        if trouble:
            key = self.keymap.caption("save_as")
            self.console.alarm = f"{trouble} Press {key} to save elsewhere."
        else:
            self.console.alarm = ""
        self.headline.repaint()

    def corner(self) -> Text:
        if self.session.trouble:
            saving = Text(" NOT SAVED ", "bold reverse red")
        else:
            saving = Text.assemble(("● ", "green"), ("saved ", "dim"))
        sharing = self.host.sharing
        if sharing and sharing.problem:
            return Text.assemble(("not shared ", "bold red"), saving)
        if sharing and sharing.url:
            return Text.assemble((f"shared with {sharing.viewers} ", "bold cyan"), saving)
        return saving

    def idle_advice(self, width: int) -> list[Text]:
        labels = suggested_actions(self.fight, can_force=self._refused is not None)
        rows = MOST_ADVICE - 1
        # Offers with a topic stand for a whole turn, and must not crowd a small screen's panes.
        if not is_roomy(self.app.size) and all(each.topic for each in self.offers[1:]):
            rows = _OFFER_ROWS_WHEN_SMALL
        offers = advice.offered(self.offers, width, rows)
        return [*offers, self.hints(labels, width)]

    # The screen's own actions: see `actions/fight.py`.

    def _next_turn(self) -> None:
        """Start the fight or the next turn, asking whose it is if there is a choice."""
        state = self.fight.state
        if not state.round:
            self.submit("start")
            return
        upcoming = self.fight.system.order.upcoming(state)
        if len(upcoming) > 1 and not state.finished:
            self.console.open(Pick("Who goes next?", self._give_turn, upcoming))
        else:
            self.submit("go")

    def _choose_ability(self) -> None:
        user = self.panes.inspected
        if user and self.panes.card.card_of(user.id).lines:
            self.console.choose_ability(user)
        elif "use" in self.fight.system.verbs:
            self.console.open(Typing(keyed=True), "use ")
        else:
            self.console.say("There are no abilities to choose among.")

    def _give_turn(self, who: Id) -> None:
        self.submit("go " + quote(f"@{who}"))

    def _force(self) -> None:
        attempt = self._refused
        self._refused = None
        if attempt is None:
            self.console.say("No rule has just refused a command.")
        else:
            self._force_through(attempt)

    def _ask_whom_to_inspect(self) -> None:
        self.console.open(Pick("Inspect whom?", self.panes.inspect))

    def _finish(self) -> None:
        from fracas.app.tui.screens.finishing import Finishing

        Finishing(self.app, self).begin()

    def show_summary(self) -> None:
        from fracas.app.tui.screens.summary import SummaryScreen

        self.app.push_screen(SummaryScreen(self.panes.snapshot, live=self))

    def _show_settings(self) -> None:
        from fracas.app.tui.screens.settings import SettingsScreen

        self.app.push_screen(SettingsScreen(self))

    def _keep_inspected(self) -> None:
        """Keep the inspected stat block in the library, under a new name if its own is taken."""
        from fracas.content.editing import entry_named, free_name, keep, table_of

        inspected = self.panes.inspected
        library = self.fight.shelf
        if inspected is None or not isinstance(library, Library):
            return
        stat_block = inspected.sheet
        kind = "hero" if stat_block.hero else "foe"
        try:
            # A typed trigger may name someone of this fight, which a file cannot.
            library.interpret(kind, table_of(stat_block))
            namesake = entry_named(library, kind, stat_block.name)
            if namesake and namesake.value != stat_block:
                stat_block = evolve(stat_block, name=free_name(library, kind, stat_block.name))
            path = keep(library, kind, stat_block)
        except (ContentError, Refused) as problem:
            self.console.refuse(problem)
        else:
            self.console.say(f"{stat_block.name} is kept in {path}", "")

    def _show_reference(self) -> None:
        from fracas.app.tui.screens.reference import ReferenceScreen

        self.app.push_screen(ReferenceScreen(self.fight.system, self.fight.state.settings))

    def _show_replay(self) -> None:
        from fracas.app.tui.screens.replay import ReplayScreen

        self.app.push_screen(ReplayScreen(self.fight, live=self))

    def _show_branches(self) -> None:
        from fracas.app.tui.screens.branches import BranchesScreen

        self.app.push_screen(BranchesScreen(self.panes.snapshot, self.submit))

    def _show_export(self) -> None:
        from fracas.app.tui.screens.export import ExportScreen

        self.app.push_screen(ExportScreen(self.panes.snapshot, self.session.file.path))

    def _ask_where_to_save(self) -> None:
        about = "A folder, or a new file. The fight goes on there, and the old file stays as it is."
        question = Question("Save to", self._save_as, about, paths=PathCompletion())
        self.console.open(question, str(Path.home()))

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
        self.host.show_players(self.session.file.path)
        self.host.pass_on_problems()
        self._sound_alarm()
