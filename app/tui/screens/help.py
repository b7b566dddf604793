"""Help, drawn from the declarations of the keys and the commands."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.binding import Binding

from fracas.app.reports import first_keys, reference
from fracas.app.tui.keys import SPARE_QUIT_KEY, Keymap
from fracas.app.tui.panes.field import Field
from fracas.app.tui.screens.page import WIDEST, SearchDialog
from fracas.app.views.advice import KEY_STYLE
from fracas.app.views.battle_map import LEGEND
from fracas.app.views.card_parts import CARD_LEGEND
from fracas.rules.core.display import Entry
from fracas.rules.core.geometry.board import SIGNS
from fracas.rules.core.state import State
from fracas.rules.core.system import System

_CLOSING_KEYS = ("question_mark", "q")
_WIDEST_TERM = 18
# The columns that the border, the padding and the scroll bar take.
_FRAME = 5


class _Query(Field):
    """The search field. While it is empty, it lets through the keys that close help."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        if key in _CLOSING_KEYS and not self.value:
            return False
        return super().check_consume_key(key, character)


class HelpScreen(SearchDialog):
    """The keys that matter now, above all the keys, commands, conditions and rules."""

    BINDINGS = [Binding(",".join(_CLOSING_KEYS), "dismiss", priority=True)]

    def __init__(self, system: System, keymap: Keymap, state: State) -> None:
        query = _Query(placeholder="Type to search the keys, commands, conditions and rules")
        super().__init__(f"Help · {system.name}", query)
        self._system = system
        self._keymap = keymap
        self._state = state
        # A replay's keymap has none of the system's commands.
        self._is_live = keymap.actions.keys() >= system.verbs.keys()
        self._sections = dict(self._all_sections())

    def found(self, query: str) -> RenderableType:
        # A slash begins a search elsewhere, and here lets one begin with a closing key.
        query = query.removeprefix("/").strip()
        if not query:
            sections = [_section(title, rows) for title, rows in self._sections.items()]
            return Group(*self._opening(), *sections, Text(self._system.credit, "dim"))
        matches = {title: reference.search(rows, query) for title, rows in self._sections.items()}
        for title, rows in self._sections.items():
            # A word that only a section's title has, such as "card", finds all of it.
            if not matches[title] and reference.is_named(Entry(title, ""), query):
                matches[title] = rows
        titles = [title for title, rows in matches.items() if rows]
        if not titles:
            return Text("Nothing matches.")
        # What is called so comes before what only mentions it.
        titles.sort(key=lambda title: not reference.is_named(matches[title][0], query))
        return Group(*(_section(title, matches[title]) for title in titles))

    def _opening(self) -> Iterator[RenderableType]:
        """Yield the first screenful: what to press at this stage of the fight."""
        stage = first_keys.stage_of(self._state) if self._is_live else first_keys.REPLAYING
        rows = []
        for tip in stage.tips:
            if key := self._keymap.caption(tip.action):
                about = tip.about or f"{self._keymap.actions[tip.action].help}."
                rows.append(Entry(f"{key} {tip.then}".strip(), about))
        quit_keys = "Ctrl+Q"
        if self.host.has_spare_quit_key:
            quit_keys += f" or {SPARE_QUIT_KEY.upper()}"
        yield _section(stage.title, [*rows, Entry(quit_keys, "Quit.")])
        if stage.busy:
            yield self._other_keys({tip.action for tip in stage.tips})

    def _other_keys(self, explained: set[str]) -> Text:
        """Return the rest of the keys as one paragraph, each with its action's name."""
        width = min(self.app.size.width, WIDEST) - _FRAME
        lines = [Text()]
        for action in self._keymap.actions.values():
            # What the arrows and the like do is learned by trying them.
            if len(action.key) != 1 or action.id in explained:
                continue
            item = Text.assemble((action.caption, KEY_STYLE), " ", action.id.replace("_", " "))
            if lines[-1].cell_len + item.cell_len > width:
                lines.append(Text())
            lines[-1].append_text(item).append("  ")
        for line in lines:
            line.rstrip()
        return Text("\n").join([*lines, Text()])

    def _all_sections(self) -> Iterator[tuple[str, list[Entry]]]:
        system = self._system
        yield "Keys", self._keys()
        if self._is_live:
            for topic, commands in reference.commands(system).items():
                yield f"Commands: {topic}", [self._command(*each) for each in commands]
            yield "With any command", _entries([*reference.UNIVERSAL, *reference.choices(system)])
        yield "On the card", _entries(CARD_LEGEND)
        yield "On the map", self._map_rows()
        yield "Conditions", _entries(reference.conditions(system, self._state.settings))
        if system.glossary:
            yield "Rules", list(system.glossary)

    def _keys(self) -> list[Entry]:
        keys = [
            (action.caption, action.help)
            for action in self._keymap.actions.values()
            if action.key and action.id not in self._system.verbs
        ]
        keys += reference.FIXED_KEYS
        if self.host.has_spare_quit_key:
            meaning = "Quit, where the terminal keeps Ctrl+Q for itself, as VS Code does"
            keys.append((SPARE_QUIT_KEY.upper(), meaning))
        return _entries(keys)

    def _command(self, verb: str, usage: str, about: str) -> Entry:
        key = self._keymap.caption(verb)
        return Entry(f"{verb} ({key})" if key else verb, f"{about}\n{usage}")

    def _map_rows(self) -> list[Entry]:
        terrain = [f"{sign} {kind}" for kind, sign in SIGNS.items() if kind not in ("open", "wall")]
        rows = [("Tokens", LEGEND), ("Terrain", "  ".join(terrain)), *reference.AREAS]
        for action in self.host.keys_of("area").actions.values():
            rows.append((action.caption, action.help))
        return _entries(rows)


def _entries(rows: Iterable[tuple[str, str]]) -> list[Entry]:
    return [Entry(term, meaning) for term, meaning in rows]


def _section(title: str, rows: Iterable[Entry]) -> Group:
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(style=KEY_STYLE, width=_WIDEST_TERM)
    table.add_column(ratio=1, overflow="fold")
    for row in rows:
        meaning, _, usage = row.text.partition("\n")
        text = Text(meaning)
        if usage:
            text.append(f"\n{usage}", "dim")
        table.add_row(Text(row.heading), text)
    return Group(Text(title, "bold cyan"), table, Text())
