"""An encounter while it is being built."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from typing import Any

from attrs import evolve

from fracas.app.home import deleted
from fracas.app.home.folders import free_paths, library_folder
from fracas.content import plans
from fracas.content.catalogue import STAT_BLOCKS
from fracas.content.creatures import EncounterLibrary, with_creatures
from fracas.content.encounters import Encounter, Plan
from fracas.content.files.changes import name_in
from fracas.content.files.documents import ContentError, tables
from fracas.content.library import Library
from fracas.content.plugins import is_shipped
from fracas.rules.core import fields
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import fold, printable
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.questions import seeded
from fracas.rules.core.state import Id
from fracas.rules.systems import sound_systems

# The fields of a foe that the builder edits. One at its default is left out of the file.
FOE_DEFAULTS: dict[str, Any] = {
    "count": 1,
    "group": "",
    "captain": "",
    "side": "",
    "hidden": False,
    "alias": "",
    "round": 1,
}
_UNSAVED = Path()
_LONGEST_DRAFT_TITLE = 70
# How a problem names the entry that it is in. Whoever is editing that entry needs no telling.
_ENTRY = re.compile(r"^(\w+ \d+|objective): ")


class EncounterDraft:
    """An encounter's plan, the changes that can be made to it, and the fight that it would give."""

    def __init__(self, encounter: Encounter | None = None, game: str = "", party: str = "") -> None:
        """Open an encounter, or begin one with the GM's usual game and party."""
        if encounter:
            game = encounter.system
        elif game not in _game_ids():  # The GM has none, or its file is broken.
            game = _game_ids()[0]
        self._usual_party = party
        self._open_library(game)
        if encounter is None:
            blank = Plan(title="New encounter", party=self._first_party)
            encounter = Encounter(_UNSAVED, self.library.system.id, blank)
        self._original = encounter
        plan = encounter.plan
        self.plan = evolve(plan, foes=plans.foe_tables(plan), notes=tables(plan.notes or []))
        self._kept = self.plan

    def _open_library(self, system: str) -> None:
        self.library = Library.of(system, library_folder())
        self._with_creatures = self.library

    @property
    def changed(self) -> bool:
        """Whether it differs from what was opened or last saved."""
        return self.plan != self._kept

    @property
    def unwritten(self) -> bool:
        """Whether no file holds it as it is."""
        return self.changed or self._original.path == _UNSAVED

    @property
    def notes(self) -> list[str]:
        """The notes, each as one line."""
        return [" ".join(str(note).splitlines()) for note in tables(self.plan.notes)]

    @property
    def objective(self) -> dict[str, Any]:
        """The objective as a table, however it is written."""
        written = self.plan.objective
        if not isinstance(written, dict):
            return {"text": written}
        table = plans.plain_table(written)
        return {"text": table.get("kind", ""), **table}

    def places(self, kind: str) -> list[dict[str, Any]]:
        """Return a table for each zone, or for each countdown."""
        return [plans.plain_table(entry) for entry in tables(getattr(self.plan, f"{kind}s") or [])]

    def change(self, **values: Any) -> None:
        """Give fields of the plan new values."""
        self.plan = evolve(self.plan, **values)

    def write(self, field: str, text: str) -> None:
        """Set a field of the plan from typed text, or raise Refused."""
        self.plan = fields.revise(self.plan, {field: text})

    @contextmanager
    def staying_playable(self) -> Iterator[None]:
        """Take back the block's changes, and raise Refused, if they spoil a sound encounter."""
        before = self.plan
        was_playable = not self.problem
        yield
        if was_playable and (problem := self.problem):
            self.plan = before
            raise Refused(_ENTRY.sub("", problem))

    def turn_system(self, step: int) -> None:
        """Go to the next system, or to the one before. Raises Refused if there are foes."""
        if self.foes:
            raise Refused(f"Remove the foes first: they belong to {self.library.system.name}.")
        system = _turned(_game_ids(), self.library.system.id, step)
        untouched = not self.changed
        self._open_library(system)
        self._bring(self._first_party)
        self.change(objective="", creatures=())
        self._original = Encounter(_UNSAVED, system, self.plan)
        if untouched:
            self._kept = self.plan

    # The party.

    @property
    def heroes(self) -> tuple[str, ...]:
        """The names of the party's heroes, with those who sit out."""
        if not self.plan.party:
            return ()
        try:
            return tuple(self.library.fetch(["party"], self.plan.party).heroes)
        except Refused:  # The budget tells of an unknown party.
            return ()

    @property
    def _first_party(self) -> str | None:
        """The GM's usual party, or else one of their own, or else a sample."""
        entries = self.library.entries(["party"])
        usual = [each for each in entries if fold(each.name) == fold(self._usual_party)]
        own = [each for each in entries if not is_shipped(each.path)]
        return next((each.name for each in (*usual, *own, *entries)), None)

    def turn_party(self, step: int) -> None:
        """Go to the next party, or to the one before."""
        self._bring(_turned([*self.library.names(["party"]), None], self.plan.party, step))

    def _bring(self, party: str | None) -> None:
        self.change(party=party, without=(), each_hero=(), hero_cells=())

    def sits_out(self, hero: str) -> bool:
        """Return whether a hero is left out of the encounter."""
        return fold(hero) in map(fold, self.plan.without)

    def toggle_hero(self, hero: str) -> None:
        """Have a hero sit out, or take part again."""
        absent = {each for each in self.heroes if self.sits_out(each)}
        absent ^= {hero}
        self.change(without=tuple(each for each in self.heroes if each in absent))

    # The foes. Each row of them is an entry of the plan's `foes`.

    @property
    def foes(self) -> list[dict[str, Any]]:
        """A table of fields for each row of foes."""
        return plans.foe_tables(self.plan)

    @property
    def shelf(self) -> Library:
        """The library with the encounter's own creatures, if those can be read."""
        with suppress(ContentError):
            self._with_creatures = with_creatures(
                self._with_creatures, self._original.path, self.plan.creatures
            )
        return self._with_creatures

    def foe_name(self, at: int) -> str:
        """Return the name of a row's stat block."""
        return printable(" ".join(str(self.foes[at].get("name", "")).split()))

    def foe(self, at: int, field: str) -> Any:
        """Return a field of a row of foes, or its default if the value cannot be read."""
        default = FOE_DEFAULTS[field]
        try:
            return fields.read(type(default), self.foes[at].get(field, default))
        except Refused:
            return default

    def sheet(self, at: int) -> Any:
        """Return a row's stat block, with the row's changes to it, or None if it cannot be read."""
        system = self.library.system
        known = system.sheet_fields()
        stats = {key: value for key, value in self.foes[at].items() if key in known}
        try:
            return system.revise(self.shelf.fetch(STAT_BLOCKS, self.foe_name(at)), stats)
        except Refused:
            return None

    def has_own_stat_block(self, at: int) -> bool:
        """Return whether the encounter holds a stat block for a row that is not the library's."""
        shelf = self.shelf
        if not isinstance(shelf, EncounterLibrary):
            return False
        return fold(self.foe_name(at)) in map(fold, shelf.differing)

    def add_foe(self, name: str, count: int) -> None:
        """Add a row of foes from the library."""
        self.change(foes=[*self.foes, {"name": name}])
        self.set_foe(-1, "count", count)

    def set_foe(self, at: int, field: str, raw: object) -> None:
        """Set a field of a row of foes, or raise Refused. Empty text means the default."""
        foes = self.foes
        default = FOE_DEFAULTS[field]
        value = default if raw == "" else fields.read(type(default), raw)
        if type(value) is int:
            fields.Between(1, limits.COMBATANTS if field == "count" else limits.NUMBER)(value)
        foes[at][field] = value
        if value == default:
            del foes[at][field]
        self.change(foes=foes)
        if field == "count":
            self.plan = plans.without_spare_starts(self.plan, at % len(foes), value)

    def remove_foe(self, at: int) -> None:
        """Remove a row of foes, with whatever else of the plan was there only for them."""
        name = fold(self.foe_name(at))
        self.plan = plans.without_foe(self.plan, at)
        if any(name_in(foe) == name for foe in self.foes):
            return
        for other in range(len(self.foes)):
            if fold(self.foe(other, "captain")) == name:
                self.set_foe(other, "captain", "")
        if self.plan.creatures:
            creatures = tables(self.plan.creatures)
            self.change(creatures=[each for each in creatures if name_in(each) != name])

    # The fight, and the file.

    @property
    def problem(self) -> str:
        """What stops the encounter from being played, or ""."""
        try:
            self.fight()
        except Refused as problem:
            return str(problem)
        return ""

    def fight(self) -> Fight:
        """Return the fight that the encounter gives, or raise Refused."""
        fight, _ = self.staged(self.plan)
        return fight

    def alone(self, foe: dict[str, Any]) -> Fight:
        """Return a fight with one of these foes and nobody else, to inspect it in."""
        left_out = ("count", "round", "at", "captain")
        itself = {key: value for key, value in foe.items() if key not in left_out}
        fight, _ = self.staged(Plan(title="Preview", foes=[itself], creatures=self.plan.creatures))
        return fight

    def staged(self, plan: Plan) -> tuple[Fight, list[list[Id]]]:
        """Return the fight of any plan, with the ids of each row's foes, or raise Refused."""
        try:
            return self.encounter(plan).staged(self.shelf, seeded(Random()))
        except ContentError as problem:
            raise Refused(str(problem).removeprefix(f"{problem.path}: ")) from None

    def encounter(self, plan: Plan) -> Encounter:
        """Return the encounter with that plan. Once changed, a sample plays as the GM's own."""
        path = _UNSAVED if self.changed else self._original.path
        return evolve(self._original, path=path, plan=plan)

    def save(self) -> Path:
        """Write the encounter to the library, and return its path."""
        self._original = plans.save(self.plan, self._original, self._free_paths())
        self._kept = self.plan
        return self._original.path

    def discard(self) -> None:
        """Put a copy among the deleted things, which can be brought back. Raises ContentError."""
        title = f"{self.plan.title[:_LONGEST_DRAFT_TITLE]} (draft)"
        copy = evolve(self.plan, title=title)
        deleted.delete(plans.create(self.library.system.id, copy, self._free_paths()))

    def _free_paths(self) -> Iterator[Path]:
        folder = library_folder() / self.library.system.id / "encounters"
        return free_paths(folder, self.plan.title)


def _game_ids() -> list[str]:
    return [system.id for system in sound_systems()]


def _turned(choices: list[Any], chosen: object, step: int) -> Any:
    """Return the choice that is `step` places on from `chosen`, going round at the ends."""
    if chosen not in choices:
        return choices[0]
    return choices[(choices.index(chosen) + step) % len(choices)]
