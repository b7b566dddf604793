"""What a correction would change, shown before it is made."""

from collections.abc import Callable, Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from fracas.app.reports.changes import ChangedStep, account_of, as_typed
from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.keys import bindings
from fracas.app.tui.panes.key_hints import KeyHints
from fracas.app.tui.screens.page import Page, SnugDialog
from fracas.rules.core.basics.words import counted
from fracas.rules.core.history.corrections import Correction
from fracas.rules.core.history.fight import Fight

# Each step that is shown is shown whole.
_MOST_STEPS = 100


class CorrectionScreen(SnugDialog):
    """Asks whether to make a correction, and calls `accept` or `force` if so."""

    BINDINGS = [Binding("enter", "accept"), *bindings("questions", "force")]

    def __init__(
        self,
        fight: Fight,
        correction: Correction,
        *,
        accept: Callable[[], None],
        force: Callable[[], None],
    ) -> None:
        super().__init__()
        self._fight = fight
        self._correction = correction
        self._accept = accept
        self._force = force
        self._can_force = any(each.refusal and each.refusal.forceable for each in correction.redone)

    def compose(self) -> ComposeResult:
        keys = [("Enter", "correct it")]
        if self._can_force:
            keys += self.host.keys_of("questions").hints({"force": "force the refused through"})
        keys += [("PgUp", ""), ("PgDn", "scroll")]
        yield self.snug("What would change", Page(Group(*self._parts())), KeyHints(keys))

    def handlers(self) -> Handlers:
        return {"force": self._force_if_possible}

    def action_accept(self) -> None:
        """Close, and make the correction."""
        self.dismiss()
        self._accept()

    def _force_if_possible(self) -> None:
        if self._can_force:
            self.dismiss()
            self._force()

    def _parts(self) -> Iterator[RenderableType]:
        account = account_of(self._fight, self._correction)
        yield Text("In the end", "bold cyan")
        for line in account.outcome:
            yield Text(line.text)
        yield Text(account.count.text, "bold red" if account.count.tone == "fall" else "dim")
        for step in account.steps[:_MOST_STEPS]:
            command = as_typed(self._fight, step.redone.old)
            yield Text(f"\nStep {step.redone.depth}: {command}", "bold cyan")
            yield _was_and_now(step)
        if len(account.steps) > _MOST_STEPS:
            yield Text(f"\n…and {counted(len(account.steps) - _MOST_STEPS, 'more step')}.", "dim")


def _was_and_now(step: ChangedStep) -> Table:
    """Return a step's lines as they were and as they would be. The new ones stand out."""
    if step.redone.refusal:
        now = [Text(f"Refused: {step.redone.refusal}", "bold red")]
    elif step.redone.new is None:
        now = [Text("It is erased.", "bold")]
    else:
        now = [Text(line, "" if line in step.was else "bold") for line in step.now]
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    table.add_row("Was", Text("\n".join(step.was), "dim"))
    table.add_row("Now", Text("\n").join(now))
    return table
