"""Prepared encounters. Each stands for a list of commands, so playing it never changes it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fracas.content.catalogue import documents, folder_system, system_of
from fracas.content.creatures import with_creatures, without_creatures
from fracas.content.drawings import PARTY_SIGN, Drawing
from fracas.content.files.documents import (
    ContentError,
    read_document,
    tables,
    with_plain_keys,
)
from fracas.content.library import Library
from fracas.content.places import countdown_commands, objective_command, zone_commands
from fracas.content.plugins import is_shipped
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold
from fracas.rules.core.fields import Name
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.log.narration import shown
from fracas.rules.core.questions import DiceSource
from fracas.rules.core.state import Id


@frozen(kw_only=True)
class Plan:
    """An encounter as its file gives it.

    Each of the `foes` is a `name`, a `count`, a `captain`, and any fields of `add`. Each of the
    `zones` and the `countdowns` has the fields of the command that lays it. The `objective` is its
    text, or the fields of that command. `each_hero` has fields of `set`, and `hero_cells` a cell
    for each name. The `creatures` are stat blocks.
    """

    title: Name
    about: str = ""
    objective: object = ""
    party: Name | None = None
    without: tuple[Name, ...] = ()
    each_hero: object = ()
    foes: object = ()
    map: str = ""
    hex: bool = False
    hero_cells: object = ()
    zones: object = ()
    countdowns: object = ()
    notes: object = ()
    setup: object = ()
    creatures: object = ()


@frozen
class Encounter:
    """A plan, with its file and the id of its system."""

    path: Path
    system: str
    plan: Plan

    @classmethod
    def read(cls, path: Path, system: str, document: dict[str, Any]) -> "Encounter":
        """Return the encounter in a file's data, or raise ContentError."""
        with _blaming(path):
            return cls(path, system, fields.read(Plan, document))

    @classmethod
    def at(cls, path: Path) -> "Encounter | None":
        """Return the encounter in a file, or None if the file holds something else."""
        document = read_document(path)
        if "title" not in document:
            return None
        return cls.read(path, system_of(path, document, folder_system(path)), document)

    @property
    def is_sample(self) -> bool:
        """Whether it comes with Fracas."""
        return is_shipped(self.path)

    def fight(self, library: Library, source: DiceSource) -> Fight:
        """Return a new fight that is set up as planned, or raise ContentError."""
        fight, _ = self.staged(library, source)
        return fight

    def staged(self, library: Library, source: DiceSource) -> tuple[Fight, list[list[Id]]]:
        """Return what `fight` does, and the ids of those whom each entry of `foes` added."""
        fight = Fight.new(library.system, with_creatures(library, self.path, self.plan.creatures))
        fight.perform(f"title {self.plan.title}", source)
        foes = tables(self.plan.foes or [])
        with _blaming(self.path, "map"):
            drawing = self._lay_out_map(fight, len(foes), source)
        with _blaming(self.path, "party"):
            self._bring_party(fight, drawing.starts(PARTY_SIGN), source)
        with _blaming(self.path, "each_hero"):
            self._set_heroes(fight, source)
        added = []
        for number, foe in enumerate(foes, 1):
            before = {each.id for each in fight.state.everyone}
            with _blaming(self.path, f"foes {number}"):
                fight.perform(_add_command(foe, drawing.starts(str(number))), source)
            added.append([each.id for each in fight.state.everyone if each.id not in before])
        self._attach_captains(fight, added, source)
        self._lay_places(fight, source)
        if self.plan.objective:
            with _blaming(self.path, "objective"):
                fight.perform(objective_command(fight.system, self.plan.objective), source)
        for number, line in enumerate(tables(self.plan.setup or []), 1):
            with _blaming(self.path, f"setup {number}"):
                fight.perform(_one_line(line), source)
        for number, line in enumerate(tables(self.plan.notes or []), 1):
            with _blaming(self.path, f"notes {number}"):
                fight.perform(f"note {_one_line(line)}", source)
        fight.shelf = without_creatures(library)
        return fight, added

    def _lay_out_map(self, fight: Fight, foe_count: int, source: DiceSource) -> Drawing:
        """Give the fight the plan's map, and return its drawing, which is empty if it has none."""
        if not self.plan.map:
            return Drawing(width=0, height=0, cells={})
        drawing = Drawing.read(self.plan.map)
        drawing.require_entries(foe_count)
        for command in drawing.commands(hex=self.plan.hex):
            fight.perform(command, source)
        return drawing

    def _lay_places(self, fight: Fight, source: DiceSource) -> None:
        """Give the fight the plan's zones and countdowns."""
        for field, commands in (("zones", zone_commands), ("countdowns", countdown_commands)):
            for number, entry in enumerate(tables(getattr(self.plan, field) or []), 1):
                with _blaming(self.path, f"{field} {number}"):
                    for command in commands(fight.system, entry):
                        fight.perform(command, source)

    def _bring_party(self, fight: Fight, starts: list[str], source: DiceSource) -> None:
        if not self.plan.party:
            return
        words = ["party", quote(self.plan.party)]
        if self.plan.without:
            words.append(f"without={','.join(map(quote, self.plan.without))}")
        if self.is_sample:
            # A sample is for trying out: it neither takes from its party's story nor adds to it.
            words.append("fresh")
        fight.perform(" ".join(words), source)
        if starts:
            self._place_heroes(fight, starts, source)

    def _place_heroes(self, fight: Fight, starts: list[str], source: DiceSource) -> None:
        """Put heroes on their own starting cells, and the others on those that are left."""
        chosen = {fold(name): fold(cell) for name, cell in _pairs(self.plan.hero_cells).items()}
        free = list(starts)
        cells = []
        tags = []
        other_tags = []
        for hero in fight.state.combatants.values():
            cell = chosen.get(fold(hero.name), "")
            if cell in free:
                free.remove(cell)
                cells.append(cell)
                tags.append(hero.tag)
            else:
                other_tags.append(hero.tag)
        tags += other_tags
        cells += free[: len(other_tags)]
        if tags:
            fight.perform(f"place {','.join(tags)} {','.join(cells)}", source)

    def _set_heroes(self, fight: Fight, source: DiceSource) -> None:
        values = _pairs(self.plan.each_hero)
        tags = [each.tag for each in fight.state.combatants.values() if each.sheet.hero]
        if tags and values:
            words = [f"{fields.key(key)}={quote(value)}" for key, value in values.items()]
            fight.perform(f"set {','.join(tags)} {' '.join(words)}", source)

    def _attach_captains(self, fight: Fight, added: list[list[Id]], source: DiceSource) -> None:
        """Give each entry that names a captain one of that name who leads nobody else."""
        taken: list[Id] = []
        for number, foe in enumerate(tables(self.plan.foes or []), 1):
            with _blaming(self.path, f"foes {number}"):
                name = fields.read(str, _foe_table(foe).get("captain", ""))
                if not name:
                    continue
                member = added[number - 1][0]
                captain = _free_captain(fight, name, member, taken)
                command = fight.system.building.captain_command(captain, member)
                if not command:
                    raise BadField(f"{fight.system.name} has no captains.")
                fight.perform(command, source)
                taken.append(captain)


def encounters(
    system_id: str, folder: Path | None, problems: list[ContentError]
) -> Iterator[Encounter]:
    """Yield a system's samples, then the GM's encounters. Faults are added to `problems`."""
    for path, document in documents(system_id, folder, problems):
        if "title" in document:
            try:
                yield Encounter.read(path, system_id, document)
            except ContentError as problem:
                problems.append(problem)


@contextmanager
def _blaming(path: Path, entry: str = "") -> Iterator[None]:
    """Turn a refusal into a ContentError that names the file and the entry."""
    try:
        yield
    except (Refused, ValueError) as bad:
        raise ContentError(path, bad, entry) from None


def _one_line(text: object) -> str:
    return " ".join(fields.read(str, text).splitlines())


def _pairs(table: object) -> Mapping[str, str]:
    pairs: Mapping[str, str] = fields.reader(Mapping[str, str])(table)
    return pairs


def _foe_table(foe: object) -> dict[str, Any]:
    return with_plain_keys(foe) if isinstance(foe, dict) else {"name": foe}


def _free_captain(fight: Fight, name: str, member: Id, taken: list[Id]) -> Id:
    """Return an ally of that name who is not taken, from the member's own group if there is one."""
    state = fight.state
    if state[member].arrives:
        raise BadField("A wave cannot have a captain until it has arrived.")
    allies = [each for each in state.allies(state[member]) if each.id not in taken]
    named = [each for each in allies if fold(name) in (fold(each.name), fold(each.sheet.name))]
    if not named:
        raise BadField(f"Its side begins with no “{name}” who is free to be its captain.")
    in_group = [each for each in named if each.group == state[member].group]
    return (in_group or named)[0].id


def _add_command(foe: object, starts: list[str]) -> str:
    """Return the command that adds an entry of `foes`, on those cells unless it names others."""
    table = _foe_table(foe)
    table.pop("captain", None)
    if "name" not in table:
        raise BadField("This lacks a name.")
    if starts:
        table = {"at": starts, **table}
    words = ["add", quote(fields.read(str, table.pop("name")))]
    for key, value in table.items():
        words.append(f"{key}={quote(shown(value).strip())}")
    return " ".join(words)
