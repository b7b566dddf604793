"""The encounter builder: a draft as a list of rows, and the keys that change it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from textual.screen import Screen

from fracas.app.home.folders import free_paths, typed_paths
from fracas.app.playing.session import Session
from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.keys import bindings
from fracas.app.tui.screens.builder import guide, hero_pool, questions, squads
from fracas.app.tui.screens.builder.dialogs import LeavingDialog, NotesDialog
from fracas.app.tui.screens.builder.draft import FOE_DEFAULTS, EncounterDraft
from fracas.app.tui.screens.builder.drawing import MapDialog
from fracas.app.tui.screens.builder.foes import FoePicker
from fracas.app.tui.screens.builder.layout import DraftScreen
from fracas.app.tui.screens.line_dialog import LineDialog, PathDialog
from fracas.app.tui.screens.menu import Menu
from fracas.content import plans
from fracas.content.encounters import Encounter, Plan
from fracas.content.files.documents import ContentError
from fracas.rules.core.basics.errors import Refused

_ABOUT_HANDING = (
    "One file, with the creatures in it and without your party. "
    "The other GM imports it from the start screen."
)


class BuilderScreen(DraftScreen):
    """The screen on which an encounter is built."""

    BINDINGS = bindings("builder")

    def __init__(self, encounter: Encounter | None = None, game: str = "", party: str = "") -> None:
        """Open an encounter, or begin one for that game and party, or else for the usual ones."""
        super().__init__()
        usual = self.host.preferences
        self.draft = EncounterDraft(encounter, game or usual.game, party or usual.party)
        # The plan after each change, for undo.
        self._plans: list[Plan] = [self.draft.plan]

    def handlers(self) -> Handlers:
        handlers: Handlers = {
            "less": partial(self._nudge, -1),
            "more": partial(self._nudge, 1),
            "edit": lambda: self._edit(self.row.kind),
            "zone": partial(self._edit, "new_zone"),
            "countdown": partial(self._edit, "new_countdown"),
            "map_text": lambda: self._show(MapDialog(self.draft)),
            "group": partial(self._edit_foe, "group"),
            "side": partial(self._edit_foe, "side"),
            "alias": partial(self._edit_foe, "alias"),
            "wave": partial(self._edit_foe, "round"),
            "captain": self._choose_captain,
            "divide": self._divide,
            "hide": self._toggle_hidden,
            "remove": self._remove,
            "undo": self._undo,
            "save": self._save,
            "play": self._play,
            "forecast": self._forecast,
            "hand_over": self._ask_where_to_hand_over,
            "leave": partial(self.leave, self.host.go_home),
        }
        for kind in ("add", "title", "map", "notes", "objective"):
            handlers[kind] = partial(self._edit, kind)
        return super().handlers() | handlers

    def leave(self, then: Callable[[], object]) -> None:
        """Leave the builder, unless that would lose changes unawares."""
        if not self.draft.changed:
            then()
        elif not isinstance(self.app.screen, LeavingDialog):
            self.app.push_screen(LeavingDialog(self._save, self._discard, then))

    def _nudge(self, step: int) -> None:
        """Change the row under the cursor to its next value, or to the one before."""
        draft = self.draft
        with self._showing_outcome():
            match self.row.kind:
                case "system":
                    draft.turn_system(step)
                    self._plans.clear()  # They are another game's.
                case "party":
                    draft.turn_party(step)
                case "hero":
                    draft.toggle_hero(draft.heroes[self.row.at])
                case "pool":
                    hero_pool.set_to(draft, max(0, hero_pool.average(draft) + step))
                case "foe":
                    squads.step_count(draft, self.row.at, step)

    def _edit(self, kind: str) -> None:
        draft = self.draft
        match kind:
            case "title" | "about":
                take = partial(draft.write, kind)
                self._show(LineDialog(*guide.ABOUT[kind], getattr(draft.plan, kind), take))
            case "pool":
                text = str(hero_pool.average(draft)) if hero_pool.is_set(draft) else ""
                self._show(LineDialog(*self.about("pool"), text, partial(hero_pool.set_to, draft)))
            case "objective" if self.has_row("objective"):
                self._show(questions.objective_dialog(draft))
            case "objective":
                self.say(f"{draft.library.system.name} has no objectives. Use a note.", "yellow")
            case "zone" | "countdown":
                self._show(questions.place_dialog(draft, kind, self.row.at))
            case "new_zone" | "new_countdown":
                self._show(questions.place_dialog(draft, kind.removeprefix("new_")))
            case "map":
                self._draw_map()
            case "notes":
                self._show(NotesDialog(draft))
            case "add":
                self._show(FoePicker(draft))
            case "foe":
                self._edit_foe("count")
            case _:
                self._nudge(1)

    def _draw_map(self) -> None:
        from fracas.app.tui.screens.builder.mapping import MapScreen

        try:
            self._show(MapScreen(self.draft))
        except Refused:  # No fight can be laid out, but the text can always be mended.
            self._show(MapDialog(self.draft))

    def _edit_foe(self, field: str) -> None:
        """Ask for a field of the foes under the cursor."""
        if not self._is_on_a_foe():
            return
        value = self.draft.foe(self.row.at, field)
        text = "" if value == FOE_DEFAULTS[field] else str(value)
        take = partial(self.draft.set_foe, self.row.at, field)
        self._show(LineDialog(*guide.FOE_QUESTIONS[field], text, take))

    def _is_on_a_foe(self) -> bool:
        """Return whether the cursor is on a row of foes, and say so if it is not."""
        if self.row.kind != "foe":
            self.say("That key is for a row of foes. Move the cursor to one.", "yellow")
        return self.row.kind == "foe"

    def _choose_captain(self) -> None:
        if not self._is_on_a_foe():
            return
        at = self.row.at
        with self._showing_outcome():
            choices: dict[str, Callable[[], object]] = {}
            for leader in squads.possible_captains(self.draft, at):
                name = self.draft.foe_name(leader)
                group = self.draft.foe(leader, "group")
                caption = f"{name}, of {group}" if group else name
                choices[caption] = partial(self._set_captain, at, leader)
            choices["No captain"] = partial(self._set_captain, at, None)
            self.app.push_screen(Menu(f"Captain of {self.draft.foe_name(at)}", choices))

    def _set_captain(self, at: int, leader: int | None) -> None:
        with self._showing_outcome():
            squads.set_captain(self.draft, at, leader)

    def _divide(self) -> None:
        if self._is_on_a_foe():
            with self._showing_outcome():
                squads.divide(self.draft, self.row.at)

    def _toggle_hidden(self) -> None:
        if self._is_on_a_foe():
            self.draft.set_foe(self.row.at, "hidden", not self.draft.foe(self.row.at, "hidden"))
            self._review()

    def _remove(self) -> None:
        match self.row.kind:
            case "foe":
                self.draft.remove_foe(self.row.at)
            case "zone" | "countdown":
                questions.remove_place(self.draft, self.row.kind, self.row.at)
            case "objective":
                self.draft.change(objective="")
            case "map":
                self.draft.plan = plans.without_map(self.draft.plan)
            case "pool":
                hero_pool.set_to(self.draft, "")
        self._review()

    def _undo(self) -> None:
        if len(self._plans) < 2:
            self.say("There is nothing to undo.", "yellow")
            return
        self._plans.pop()
        self.draft.plan = self._plans[-1]
        self._review()

    def _save(self) -> bool:
        """Save the draft, and return whether that succeeded."""
        try:
            path = self.draft.save()
        except ContentError as problem:
            self.host.complain(problem)
            return False
        self._review()
        self.say(f"Saved as {path}", "green")
        return True

    def _discard(self) -> None:
        """Keep the draft among the deleted things: a stray letter can answer the question."""
        try:
            self.draft.discard()
        except ContentError as problem:
            self.host.complain(f"No copy of the draft could be kept. {problem}")
        else:
            self.app.notify("The draft is under Deleted on the start screen, if you want it back.")

    def _play(self) -> None:
        with self._showing_outcome():
            fight = self.draft.fight()
            if not self.draft.unwritten or self._save():
                self.host.open(lambda: Session.begin(fight))

    def _forecast(self) -> None:
        with self._showing_outcome():
            self.host.forecast(self.draft.fight())

    def _ask_where_to_hand_over(self) -> None:
        with self._showing_outcome():
            self.draft.fight()  # One that cannot be played is of no use to anyone.
            path = next(free_paths(Path.cwd(), self.draft.plan.title))
            about = f"With nothing typed, it goes to {path}\n\n{_ABOUT_HANDING}"
            title = "Export for another GM: where to?"
            self.app.push_screen(PathDialog(title, about, self._hand_over))

    def _hand_over(self, typed: str) -> None:
        """Write the file for another GM, or raise Refused."""
        from fracas.content.handing import hand_over

        paths = typed_paths(typed) if typed else [Path.cwd()]
        if len(paths) != 1:
            raise Refused("Give the name of one file.")
        (path,) = paths
        if path.is_dir():
            path = next(free_paths(path, self.draft.plan.title))
        try:
            path = hand_over(self.draft.encounter(self.draft.plan), self.draft.library, path)
        except ContentError as problem:
            raise Refused(str(problem).removeprefix(".: ")) from None
        self.say(f"Exported as {path}", "green")

    def _show(self, screen: Screen[Any]) -> None:
        self.app.push_screen(screen, lambda _: self._review())

    @contextmanager
    def _showing_outcome(self) -> Iterator[None]:
        """Show the draft after the block, or the refusal if the block raises one."""
        try:
            yield
        except Refused as refusal:
            self.say(str(refusal), "bold red")
        else:
            self._review()

    def _review(self) -> None:
        """Show the draft as it now is, and remember it for undo."""
        if self._plans[-1:] != [self.draft.plan]:
            self._plans.append(self.draft.plan)
        self.show_draft()
