"""The start screen: its layout, and what its keys do."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from fracas.app.home.deleted import DeletedFile
from fracas.app.home.games import own_games
from fracas.app.playing import tidying
from fracas.app.tui.base_screen import BaseScreen, Handlers
from fracas.app.tui.keys import SPARE_QUIT_KEY, bindings
from fracas.app.tui.panes.field import Field
from fracas.app.tui.panes.key_hints import KeyHints
from fracas.app.tui.panes.pane import Lines
from fracas.app.tui.screens.start.banner import banner, welcome
from fracas.app.tui.screens.start.files import describe_deleted
from fracas.app.tui.screens.start.listing import OWN, Listing
from fracas.app.tui.screens.start.my_table import MyTable
from fracas.app.tui.screens.start.preview_pane import PreviewPane
from fracas.app.tui.screens.start.rows import Row, RowList
from fracas.content.encounters import Encounter
from fracas.content.library import Library
from fracas.rules.core.basics.errors import Problem
from fracas.rules.systems import sound_systems

_ALWAYS = {"new": "new fight", "build": "build an encounter"}
_FURTHER = {"parties": "parties", "library": "library", "import": "import"}
_WHILE_SEARCHING = [("↑↓", "choose"), ("Tab", "to the list"), ("Esc", "end the search")]


class StartScreen(BaseScreen):
    """The GM's fights, encounters and parties beside a preview, and then the samples and tools."""

    AUTO_FOCUS = "RowList"
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]
    DEFAULT_CSS = """
    StartScreen {
        #banner { height: 1; padding: 0 2; }
        &.-tall #banner { height: 3; }
        #body { height: 1fr; }
        #things { width: 1fr; max-width: 68; }
        #beside { width: 1fr; }
        #things, #welcome, #my-table {
            border: round $foreground 35%;
            border-title-color: $text-accent;
            border-title-style: bold;
            border-subtitle-color: $text-muted;
        }
        #things:focus-within { border: round $primary; }
        #search { padding: 0 1; }
        RowList, RowList:focus {
            height: 1fr;
            max-height: 100%;
            padding: 0;
            border: none;
            background: transparent;
            background-tint: transparent;
            text-overflow: clip;
        }
        RowList > .option-list--option-disabled { color: $foreground; }
        #preview, #welcome { padding: 0 1; }
        #welcome { height: 7; border: round $accent; }
        #my-table { height: 5; }
        #news { height: auto; padding: 0 1; display: none; }
    }
    """
    BINDINGS = [
        *bindings("start"),
        Binding("escape", "end_search"),
        # These reach the screen only from the search line.
        Binding("up", "move('cursor_up')"),
        Binding("down", "move('cursor_down')"),
        Binding("pageup", "move('page_up')"),
        Binding("pagedown", "move('page_down')"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._listing: Listing | None = None
        # The mistakes in game files that the line of news has shown, which need no notification.
        self._said: set[str] = set()
        self._unfolded: set[str] = set()
        self._search = Field(id="search", select_on_focus=False)
        self._list = RowList()
        self._preview = PreviewPane()
        self._welcome = Lines(lambda width, height: welcome(self.host.keys_of("start")), "welcome")
        self._welcome.border_title = "Welcome"
        self._choices = {action: KeyHints() for action in ("game", "party", "rollers")}
        # What was last done. It is shown until the cursor leaves the row that it was then on.
        self._news = Static(id="news")
        self._news_row = ""
        self._keys = KeyHints(id="keys")

    def compose(self) -> ComposeResult:
        yield Lines(banner, "banner")
        with Horizontal(id="body"):
            with Vertical(self._search, self._list, id="things") as things:
                things.border_title = "Start"
            with Vertical(self._welcome, self._preview, id="beside"):
                my_table = Vertical(*self._choices.values(), id="my-table")
                my_table.border_title = "New fights begin with"
                yield my_table
        yield self._news
        yield self._keys

    def handlers(self) -> Handlers:
        return {
            "build": self.build,
            "edit": self._edit,
            "parties": partial(self._jump_to, "own parties", "parties"),
            "new": partial(self._jump_to, "new"),
            "library": self._show_library,
            "import": self._import,
            "search": partial(self.set_focus, self._search),
            "rename": self._rename,
            "delete": self._delete,
            "undo": self._bring_back_latest,
            "game": lambda: self.offer("My game", self._table.games(), self._table.game),
            "party": lambda: self.offer(
                "My party", self._table.parties(self.recruit), self._table.party
            ),
            "rollers": lambda: self.offer(
                "Who rolls", self._table.rollers(), self._table.who_rolls
            ),
            "keys": self._show_theme_and_keys,
        }

    # Keeping the list, the preview and the footer in step.

    def on_screen_resume(self) -> None:
        """List everything afresh, since whatever was on top may have changed any of it."""
        self._reload()

    def _reload(self) -> None:
        is_first_time = self._listing is None
        game_before = self._listing.game.system if self._listing else None
        self._listing = Listing(self)
        self._preview.forget()
        self._show_rows()
        sections = self._listing.sections("", self._unfolded)
        self._welcome.display = not any(each.rows for each in sections if each.kind in OWN)
        if is_first_time or game_before is not self._listing.game.system:
            self._list.jump_to(*OWN, "samples")
        keymap = self.host.keys_of("start")
        self._search.placeholder = f"{keymap.caption('search')} search".strip()
        for action, caption in self._table.captions().items():
            self._choices[action].show([(keymap.caption(action), caption)])
        for problem in self._listing.problems:
            if problem not in self._said:
                self.host.complain_once(problem)

    @property
    def _table(self) -> MyTable:
        assert self._listing is not None
        return MyTable(self.host, self._listing, self._reload)

    def _show_rows(self) -> None:
        if self._listing:
            row = self._list.row
            sections = self._listing.sections(self._search.value, self._unfolded)
            self._list.show(sections, row.id if row else "")
            self._follow_cursor()

    def _follow_cursor(self) -> None:
        row = self._list.row
        self._preview.show(row)
        self._show_keys()
        if row and row.id != self._news_row:
            self._news.display = False

    def _show_keys(self) -> None:
        row = self._list.row
        keys = [("Enter", row.verb)] if row else []
        if self._search.has_focus:
            self._keys.show(keys + _WHILE_SEARCHING)
            return
        labels = {}
        if row and row.rename:
            labels["rename"] = "rename"
        if row and row.delete:
            labels["delete"] = "delete"
        edit = {"edit": "edit"} if row and row.edit else {}
        keys += self.host.keys_of("start").hints(labels | _ALWAYS | edit | _FURTHER)
        quit_label = "quit"
        if self.host.has_spare_quit_key:
            quit_label = f"or {SPARE_QUIT_KEY.upper()} quit"
        self._keys.show([*keys, ("Ctrl+Q", quit_label)])

    def _say(self, text: object, style: str = "") -> None:
        self._news.update(Text.assemble((str(text), style)))
        self._news.display = True
        self._news_row = self._list.row.id if self._list.row else ""

    def on_option_list_option_highlighted(self) -> None:
        self._follow_cursor()

    def on_descendant_focus(self) -> None:
        self._show_keys()

    def on_option_list_option_selected(self) -> None:
        if self._list.row:
            self._list.row.open()

    # Searching.

    def on_input_changed(self) -> None:
        if self._search.value:
            self._list.highlighted = None  # The cursor goes to the first match.
        self._show_rows()

    def on_input_submitted(self) -> None:
        if self._list.row:
            self.set_focus(self._list)
            self._list.row.open()

    async def action_move(self, action: str) -> None:
        """Move the list's cursor while the search line has the keys."""
        await self._list.run_action(action)

    def action_end_search(self) -> None:
        """List everything again. The cursor stays on the row that was found."""
        self.set_focus(self._list)
        if self._search.value:
            self._search.value = ""
            self._show_rows()

    def _jump_to(self, *kinds: str) -> None:
        self.action_end_search()
        self._list.jump_to(*kinds)

    def unfold(self, kind: str) -> None:
        """List all the rows of a section."""
        self._unfolded.add(kind)
        self._show_rows()

    # Renaming and deleting.

    def _rename(self) -> None:
        from fracas.app.tui.screens.line_dialog import LineDialog

        row = self._list.row
        if row and row.rename:
            self.app.push_screen(LineDialog("Rename", "", row.title, partial(_retitle, row)))
        elif row:
            self._say(row.why_fixed or "Choose a fight or an encounter to rename.", "yellow")

    def _delete(self) -> None:
        row = self._list.row
        if row is None:
            return
        if row.delete is None:
            self._say(row.why_fixed or "Choose a fight, an encounter or a party.", "yellow")
            return
        try:
            row.delete()
        except Problem as problem:
            self._say(problem, "bold red")
            return
        self._reload()
        undo = self.host.keys_of("start").legend(undo="brings it back.")
        self._say(f"{row.title} is deleted. {undo}", "bold")

    def _bring_back_latest(self) -> None:
        if self._listing and self._listing.deleted:
            self.bring_back(self._listing.deleted[0])
        else:
            self._say("Nothing has been deleted.", "yellow")

    def bring_back(self, file: DeletedFile) -> None:
        """Undo a deletion, and put the cursor on what has come back."""
        _, title = describe_deleted(file)
        try:
            path = tidying.bring_back(file)
        except Problem as problem:
            self._reload()
            self._say(problem, "bold red")
            return
        self.action_end_search()
        self._reload()
        if not self._list.go_to_file(path):
            self.unfold("fights")
            self._list.go_to_file(path)
        self._say(f"{title} is back.", "bold")

    # Each screen is imported only when it is wanted, to keep the start quick.

    def build(self, encounter: Encounter | None = None) -> None:
        """Open the builder, on that encounter or on a new one."""
        from fracas.app.tui.screens.builder.screen import BuilderScreen

        self.app.push_screen(BuilderScreen(encounter))

    def recruit(self, library: Library) -> None:
        """Begin a new party in that game."""
        from fracas.app.tui.screens.recruiting import RecruitingScreen

        self.app.push_screen(RecruitingScreen(library))

    def make_game(self) -> None:
        """Begin a game file, as a copy of another."""
        from fracas.app.tui.screens.start.own_games import GameEditor

        GameEditor(self, self._after_editing_game).begin()

    def edit_game(self, path: Path) -> None:
        """Open a game file in the GM's editor."""
        from fracas.app.tui.screens.start.own_games import GameEditor

        GameEditor(self, self._after_editing_game).edit(path)

    def _after_editing_game(self, path: Path) -> None:
        """Put the cursor on the game, and say whether its file has a mistake."""
        try:
            news = (f"{own_games().check(path).name} is ready to play.", "bold")
        except Problem as problem:
            self._said.add(str(problem))
            news = (str(problem), "bold red")
        self.action_end_search()
        self._reload()
        self._list.go_to_file(path)
        self._say(*news)

    def _edit(self) -> None:
        row = self._list.row
        if row and row.edit:
            row.edit()
        else:
            self._say("Choose an encounter to edit first.", "yellow")

    def _show_library(self) -> None:
        from fracas.app.tui.screens.library import LibraryScreen

        self.app.push_screen(LibraryScreen())

    def _import(self) -> None:
        from fracas.app.tui.screens.importing import ImportScreen

        self.app.push_screen(ImportScreen())

    def offer(
        self, title: str, choices: Mapping[str, Callable[[], object]], present: str = ""
    ) -> None:
        """Show a menu, in which the `present` choice is marked."""
        from fracas.app.tui.screens.menu import Menu

        self.app.push_screen(Menu(title, choices, present=present))

    def _show_theme_and_keys(self) -> None:
        from fracas.app.tui.screens.remapping import keys_menu

        def keys() -> None:
            self.app.push_screen(keys_menu(self, sound_systems()))

        self.offer("For every fight", {"Theme…": self.app.search_themes, "Keys…": keys})


def _retitle(row: Row, title: str) -> None:
    if row.rename and title != row.title:
        row.rename(title)
