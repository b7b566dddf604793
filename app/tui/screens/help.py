"""Help, drawn from the declarations of the keys and the commands."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from fracas.app.reports import reference
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.keys import SPARE_QUIT_KEY, Keymap
from fracas.app.views.advice import KEY_STYLE
from fracas.app.views.battle_map import LEGEND
from fracas.rules.core.geometry.board import SIGNS
from fracas.rules.core.system import System


class HelpScreen(Dialog):
    """The keys of the screen beneath, and its system's commands and conditions."""

    BINDINGS = [Binding("question_mark,q", "dismiss")]

    def __init__(self, system: System, keymap: Keymap) -> None:
        super().__init__()
        self._system = system
        self._keymap = keymap

    def compose(self) -> ComposeResult:
        page = VerticalScroll(Static(Group(*self._sections())))
        yield self.framed(page, f"Help · {self._system.name}", "↑ ↓ PgUp PgDn scroll")

    def _sections(self) -> Iterator[RenderableType]:
        system = self._system
        # A replay's keymap has none of the system's commands.
        is_live = self._keymap.actions.keys() >= system.verbs.keys()
        if is_live:
            yield _section("In short", reference.in_short(self._keymap.caption))
        yield self._keys_section()
        if is_live:
            yield from self._command_sections()
        yield self._map_section()
        yield _section("Conditions", reference.conditions(system))
        yield Text(system.credit, "dim")

    def _keys_section(self) -> Group:
        keys = [
            (action.caption, action.help)
            for action in self._keymap.actions.values()
            if action.key and action.id not in self._system.verbs
        ]
        keys += reference.FIXED_KEYS
        if self.host.has_spare_quit_key:
            meaning = "Quit, where the terminal keeps Ctrl+Q for itself, as VS Code does"
            keys.append((SPARE_QUIT_KEY.upper(), meaning))
        return _section("Keys", keys)

    def _command_sections(self) -> Iterator[Group]:
        for topic, commands in reference.commands(self._system).items():
            rows = [
                (self._keymap.caption(verb), _described(usage, about))
                for verb, usage, about in commands
            ]
            yield _section(topic, rows)
        yield _section("With any command", [*reference.UNIVERSAL, *reference.choices(self._system)])

    def _map_section(self) -> Group:
        terrain = [f"{sign} {kind}" for kind, sign in SIGNS.items() if kind not in ("open", "wall")]
        rows = [("Tokens", LEGEND), ("Terrain", "  ".join(terrain)), *reference.AREAS]
        for action in self.host.keys_of("area").actions.values():
            rows.append((action.caption, action.help))
        return _section("On the map", rows)


def _described(usage: str, about: str) -> Text:
    verb, _, arguments = usage.partition(" ")
    return Text.assemble((verb, "bold"), " ", (arguments, "cyan"), "\n", about)


def _section(title: str, rows: Iterable[tuple[str, str | Text]]) -> Group:
    table = Table.grid(padding=(0, 2))
    table.add_column(style=KEY_STYLE, no_wrap=True)
    table.add_column()
    for term, meaning in rows:
        table.add_row(Text(term), Text.assemble(meaning))
    return Group(Text(title, "bold underline"), table, Text())
