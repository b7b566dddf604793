"""An encounter while it is being built."""

from pathlib import Path
from random import Random
from typing import Any

from attrs import evolve

from fracas.app.home.folders import free_paths, library_folder
from fracas.content import plans
from fracas.content.encounters import Encounter, Plan
from fracas.content.files.documents import ContentError, tables, with_plain_keys
from fracas.content.library import Library
from fracas.rules.core import fields
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import fold
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.questions import seeded
from fracas.rules.systems import SYSTEMS

# The fields of a foe that the builder edits. One at its default is left out of the file.
FOE_DEFAULTS: dict[str, Any] = {"count": 1, "group": "", "hidden": False, "alias": "", "round": 1}
_UNSAVED = Path()
_FIRST_SYSTEM = next(iter(SYSTEMS))


class EncounterDraft:
    """An encounter's plan, the changes that can be made to it, and the fight that it would give."""

    def __init__(self, encounter: Encounter | None = None) -> None:
        system = encounter.system if encounter else _FIRST_SYSTEM
        self.library = Library.of(system, library_folder())
        if encounter is None:
            blank = Plan(title="New encounter", party=self._parties[0])
            encounter = Encounter(_UNSAVED, self.library.system.id, blank)
        self._original = encounter
        plan = encounter.plan
        self.plan = evolve(plan, foes=plans.foe_tables(plan), notes=tables(plan.notes or []))
        self._kept = self.plan

    @property
    def changed(self) -> bool:
        """Whether it differs from what was opened or last saved."""
        return self.plan != self._kept

    @property
    def unwritten(self) -> bool:
        """Whether no file holds it as it is."""
        return self.changed or self._original.path == _UNSAVED

    @property
    def foes(self) -> list[dict[str, Any]]:
        """A table of fields for each row of foes."""
        return plans.foe_tables(self.plan)

    @property
    def notes(self) -> list[str]:
        """The notes, each as one line."""
        return [" ".join(str(note).splitlines()) for note in tables(self.plan.notes)]

    @property
    def heroes(self) -> tuple[str, ...]:
        """The names of the party's heroes, with those who sit out."""
        if not self.plan.party:
            return ()
        try:
            return tuple(self.library.fetch(["party"], self.plan.party).heroes)
        except Refused:  # The verdict tells of an unknown party.
            return ()

    @property
    def objective(self) -> str:
        """The objective's text, whether it is written alone or in a table."""
        written = self.plan.objective
        if isinstance(written, dict):
            table = with_plain_keys(written)
            written = table.get("text") or table.get("kind", "")
        return " ".join(str(written).split())

    def word_objective(self, text: str) -> None:
        """Change the objective's text, and keep its other fields. Empty text takes it away."""
        written = self.plan.objective
        if text and isinstance(written, dict):
            self.change(objective={**with_plain_keys(written), "text": text})
        else:
            self.change(objective=text)

    def change(self, **values: Any) -> None:
        """Give fields of the plan new values."""
        self.plan = evolve(self.plan, **values)

    def write(self, field: str, text: str) -> None:
        """Set a field of the plan from typed text, or raise Refused."""
        self.plan = fields.revise(self.plan, {field: text})

    def turn_system(self, step: int) -> None:
        """Go to the next system, or to the one before. Raises Refused if there are foes."""
        if self.foes:
            raise Refused(f"Remove the foes first: they belong to {self.library.system.name}.")
        system = _turned(list(SYSTEMS), self.library.system.id, step)
        untouched = not self.changed
        self.library = Library.of(system, library_folder())
        self.change(party=self._parties[0], without=(), objective="")
        self._original = Encounter(_UNSAVED, system, self.plan)
        if untouched:
            self._kept = self.plan

    def turn_party(self, step: int) -> None:
        """Go to the next party, or to the one before."""
        self.change(party=_turned(self._parties, self.plan.party, step), without=())

    def sits_out(self, hero: str) -> bool:
        """Return whether a hero is left out of the encounter."""
        return fold(hero) in map(fold, self.plan.without)

    def toggle_hero(self, hero: str) -> None:
        """Have a hero sit out, or take part again."""
        absent = {each for each in self.heroes if self.sits_out(each)}
        absent ^= {hero}
        self.change(without=tuple(each for each in self.heroes if each in absent))

    def add_foe(self, name: str, count: int) -> None:
        """Add a row of foes from the library."""
        self.change(foes=[*self.foes, {"name": name}])
        self.set_foe(-1, "count", count)

    def foe(self, at: int, field: str) -> Any:
        """Return a field of a row of foes, or its default if the value cannot be read."""
        default = FOE_DEFAULTS[field]
        try:
            return fields.read(type(default), self.foes[at].get(field, default))
        except Refused:
            return default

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

    def remove_foe(self, at: int) -> None:
        """Remove a row of foes, and renumber the later ones on the map."""
        foes = self.foes
        del foes[at]
        removed = at + 1
        signs = {}
        for number in range(removed, 10):
            signs[ord(str(number))] = "." if number == removed else str(number - 1)
        self.change(foes=foes, map=self.plan.map.translate(signs))

    def fight(self) -> Fight:
        """Return the fight that the encounter gives, or raise Refused."""
        return self._fight(self.plan)

    def alone(self, foe: dict[str, Any]) -> Fight:
        """Return a fight with one of these foes and nobody else, to inspect it in."""
        itself = {key: value for key, value in foe.items() if key not in ("count", "round", "at")}
        return self._fight(Plan(title="Preview", foes=[itself]))

    def save(self) -> Path:
        """Write the encounter to the library, and return its path."""
        folder = library_folder() / self.library.system.id / "encounters"
        self._original = plans.save(self.plan, self._original, free_paths(folder, self.plan.title))
        self._kept = self.plan
        return self._original.path

    @property
    def _parties(self) -> list[str | None]:
        return [*self.library.names(["party"]), None]

    def _fight(self, plan: Plan) -> Fight:
        # Once changed, a sample plays as the GM's own.
        path = _UNSAVED if self.changed else self._original.path
        encounter = evolve(self._original, path=path, plan=plan)
        try:
            return encounter.fight(self.library, seeded(Random()))
        except ContentError as problem:
            raise Refused(str(problem).removeprefix(f"{problem.path}: ")) from None


def _turned(choices: list[Any], chosen: object, step: int) -> Any:
    """Return the choice that is `step` places on from `chosen`, going round at the ends."""
    if chosen not in choices:
        return choices[0]
    return choices[(choices.index(chosen) + step) % len(choices)]
