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
from fracas.app.tui.keys import SPARE_QUIT_KEY, Keymap
from fracas.app.tui.screens.sheet import Sheet
from fracas.app.views.advice import KEY_STYLE
from fracas.app.views.battle_map import LEGEND
from fracas.rules.core.geometry.board import SIGNS
from fracas.rules.core.system import System


class HelpScreen(Sheet):
    BINDINGS = [Binding("question_mark,q", "dismiss")]

    def __init__(self, system: System, keymap: Keymap) -> None:
        super().__init__()
        self._system = system
        self._keymap = keymap

    def compose(self) -> ComposeResult:
        page = VerticalScroll(Static(Group(*self._sections())))
        yield self.framed(page, f"Help · {self._system.name}", "↑ ↓ PgUp PgDn scroll")

    def _sections(self) -> Iterator[RenderableType]:
        system, actions = self._system, self._keymap.actions
        keys = [
            (each.caption, each.help)
            for each in actions.values()
            if each.id not in system.verbs and each.key
        ]
        is_live = actions.keys() >= system.verbs.keys()
        if is_live:
            yield _section("In short", reference.in_short(self._keymap.caption))
        keys += reference.FIXED_KEYS
        if self.app.has_spare_quit_key:
            keys.append(
                (
                    SPARE_QUIT_KEY.upper(),
                    "Quit, where the terminal keeps Ctrl+Q for itself, as VS Code does",
                )
            )
        yield _section("Keys", keys)
        if is_live:
            for topic, rows in reference.commands(system).items():
                yield _section(
                    topic,
                    [
                        (actions[verb].caption, _described(usage, about))
                        for verb, usage, about in rows
                    ],
                )
            yield _section("With any command", [*reference.UNIVERSAL, *reference.choices(system)])
        terrain = "  ".join(
            f"{sign} {kind}" for kind, sign in SIGNS.items() if kind not in ("open", "wall")
        )
        shaping = [(each.caption, each.help) for each in self.app.keys_of("area").actions.values()]
        yield _section(
            "On the map", [("Tokens", LEGEND), ("Terrain", terrain), *reference.AREAS, *shaping]
        )
        yield _section("Conditions", reference.conditions(system))
        yield Text(system.credit, "dim")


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
