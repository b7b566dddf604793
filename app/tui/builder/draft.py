"""An encounter while it is being built: the changes that can be made to it, and how it would play."""

from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from attrs import evolve

from fracas.app.home.folders import free_paths, library_folder
from fracas.content import plans
from fracas.content.encounters import Encounter, Plan
from fracas.content.files.documents import ContentError, tables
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


class Draft:
    def __init__(self, encounter: Encounter | None = None) -> None:
        self.library = Library.of(
            encounter.system if encounter else next(iter(SYSTEMS)), library_folder()
        )
        plan = encounter.plan if encounter else Plan(title="New encounter", party=self._parties[0])
        self._original = encounter or Encounter(_UNSAVED, self.library.system.id, plan)
        self.plan = self._kept = evolve(
            plan, foes=plans.foe_tables(plan), notes=tables(plan.notes or [])
        )

    @property
    def changed(self) -> bool:
        return self.plan != self._kept

    @property
    def unwritten(self) -> bool:
        """Whether no file holds it as it is."""
        return self.changed or self._original.path == _UNSAVED

    @property
    def foes(self) -> list[dict[str, Any]]:
        return plans.foe_tables(self.plan)

    @property
    def notes(self) -> list[str]:
        return [" ".join(str(note).splitlines()) for note in tables(self.plan.notes)]

    @property
    def heroes(self) -> tuple[str, ...]:
        with suppress(Refused):  # The verdict tells of an unknown party.
            return (
                tuple(self.library.fetch(["party"], self.plan.party).heroes)
                if self.plan.party
                else ()
            )
        return ()

    def change(self, **values: Any) -> None:
        self.plan = evolve(self.plan, **values)

    def write(self, field: str, text: str) -> None:
        self.plan = fields.revise(self.plan, {field: text})

    def turn_system(self, step: int) -> None:
        if self.foes:
            raise Refused(f"Remove the foes first: they belong to {self.library.system.name}.")
        system, untouched = _turned(list(SYSTEMS), self.library.system.id, step), not self.changed
        self.library = Library.of(system, library_folder())
        self.change(party=self._parties[0], without=())
        self._original = Encounter(_UNSAVED, system, self.plan)
        if untouched:
            self._kept = self.plan

    def turn_party(self, step: int) -> None:
        self.change(party=_turned(self._parties, self.plan.party, step), without=())

    def sits_out(self, hero: str) -> bool:
        return fold(hero) in map(fold, self.plan.without)

    def toggle_hero(self, hero: str) -> None:
        self.change(
            without=tuple(each for each in self.heroes if self.sits_out(each) != (each == hero))
        )

    def add_foe(self, name: str, count: int) -> None:
        self.change(foes=[*self.foes, {"name": name}])
        self.set_foe(-1, "count", count)

    def foe(self, at: int, field: str) -> Any:
        """A value that cannot be read counts as the default; the verdict tells of it."""
        default = FOE_DEFAULTS[field]
        try:
            return fields.read(type(default), self.foes[at].get(field, default))
        except Refused:
            return default

    def set_foe(self, at: int, field: str, raw: object) -> None:
        foes, default = self.foes, FOE_DEFAULTS[field]
        value = default if raw == "" else fields.read(type(default), raw)
        if type(value) is int:
            fields.Between(1, limits.COMBATANTS if field == "count" else limits.NUMBER)(value)
        foes[at][field] = value
        if value == default:
            del foes[at][field]
        self.change(foes=foes)

    def remove_foe(self, at: int) -> None:
        """The map knows entries by number, so the later ones are numbered anew there."""
        foes = self.foes
        del foes[at]
        signs = {
            ord(str(number)): str(number - 1) if number > at + 1 else "."
            for number in range(at + 1, 10)
        }
        self.change(foes=foes, map=self.plan.map.translate(signs))

    def fight(self) -> Fight:
        return self._fight(self.plan)

    def alone(self, foe: dict[str, Any]) -> Fight:
        """A fight with one of these and nobody else, to inspect it in."""
        itself = {key: value for key, value in foe.items() if key not in ("count", "round", "at")}
        return self._fight(Plan(title="Preview", foes=[itself]))

    def save(self) -> Path:
        folder = library_folder() / self.library.system.id / "encounters"
        self._original = plans.save(self.plan, self._original, free_paths(folder, self.plan.title))
        self._kept = self.plan
        return self._original.path

    @property
    def _parties(self) -> list[str | None]:
        return [*self.library.names(["party"]), None]

    def _fight(self, plan: Plan) -> Fight:
        path = (
            _UNSAVED if self.changed else self._original.path
        )  # Once changed, a sample plays as the GM's own.
        try:
            return evolve(self._original, path=path, plan=plan).fight(
                self.library, seeded(Random())
            )
        except ContentError as problem:
            raise Refused(str(problem).removeprefix(f"{problem.path}: ")) from None


def _turned(choices: list[Any], chosen: object, step: int) -> Any:
    return choices[(choices.index(chosen) + step) % len(choices) if chosen in choices else 0]
