"""The rules reference: the current system in our own words, searched as you type."""

from rich.text import Text

from fracas.app.reports import reference
from fracas.app.tui.panes.field import Field
from fracas.app.tui.screens.page import SearchDialog
from fracas.rules.core.state import Settings
from fracas.rules.core.system import System


class ReferenceScreen(SearchDialog):
    """A search field above the rules that match it."""

    def __init__(self, system: System, settings: Settings) -> None:
        super().__init__(f"Rules · {system.name}", Field(placeholder="Type to search"))
        self._system = system
        self._passages = reference.entries(system, settings)

    def found(self, query: str) -> Text:
        passages = [
            Text.assemble("\n", (each.heading, "bold cyan"), "\n", each.text)
            for each in reference.search(self._passages, query)
        ]
        if not passages:
            passages = [Text("\nNothing matches.")]
        credit = Text(f"\n{self._system.credit}", "dim")
        return Text("\n").join([*passages, credit])
