"""Prepared encounters. One is only a list of commands waiting to be given, so playing it never changes it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fracas.content.drawings import PARTY_SIGN, Drawing
from fracas.content.files.documents import (
    SHIPPED,
    ContentError,
    read_document,
    tables,
    with_plain_keys,
)
from fracas.content.library import Library, documents, folder_system, system_of
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.fields import Name
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.log.narration import shown
from fracas.rules.core.questions import DiceSource


@frozen(kw_only=True)
class Plan:
    """An encounter as its file gives it. Each of the `foes` is a `name`, a `count`, and any fields of `add`."""

    title: Name
    about: str = ""
    party: Name | None = None
    without: tuple[Name, ...] = ()
    foes: object = ()
    map: str = ""
    hex: bool = False
    notes: object = ()
    setup: object = ()


@frozen
class Encounter:
    path: Path
    system: str
    plan: Plan

    @classmethod
    def read(cls, path: Path, system: str, document: dict[str, Any]) -> "Encounter":
        with _blaming(path):
            return cls(path, system, fields.read(Plan, document))

    @classmethod
    def at(cls, path: Path) -> "Encounter | None":
        """The encounter in that file, if that is what it holds."""
        document = read_document(path)
        if "title" not in document:
            return None
        return cls.read(path, system_of(path, document, folder_system(path)), document)

    @property
    def is_sample(self) -> bool:
        return self.path.is_relative_to(SHIPPED)

    def fight(self, library: Library, source: DiceSource) -> Fight:
        fight, plan = Fight.new(library.system, library), self.plan
        fight.perform(f"title {plan.title}", source)
        foes = tables(plan.foes or [])
        with _blaming(self.path, "map"):
            drawing = Drawing.read(plan.map) if plan.map else Drawing(0, 0, {})
            drawing.require_entries(len(foes))
            for line in drawing.commands(hex=plan.hex) if plan.map else ():
                fight.perform(line, source)
        with _blaming(self.path, "party"):
            if plan.party:
                # A sample is for trying out: it neither takes from its party's story nor adds to it.
                words = [f"without={','.join(map(quote, plan.without))}"] * bool(plan.without) + [
                    "fresh"
                ] * self.is_sample
                fight.perform(" ".join(["party", quote(plan.party), *words]), source)
            tags, starts = (
                [each.tag for each in fight.state.combatants.values()],
                drawing.starts(PARTY_SIGN),
            )
            if tags and starts:
                fight.perform(f"place {','.join(tags)} {','.join(starts[: len(tags)])}", source)
        for number, foe in enumerate(foes, 1):
            with _blaming(self.path, f"foes {number}"):
                fight.perform(_add(foe, drawing.starts(str(number))), source)
        for entry, prefix, lines in (("setup", "", plan.setup), ("notes", "note ", plan.notes)):
            for number, line in enumerate(tables(lines or []), 1):
                with _blaming(self.path, f"{entry} {number}"):
                    fight.perform(prefix + " ".join(fields.read(str, line).splitlines()), source)
        return fight


def encounters(
    system_id: str, folder: Path | None, problems: list[ContentError]
) -> Iterator[Encounter]:
    for path, document in documents(system_id, folder, problems):
        if "title" in document:
            try:
                yield Encounter.read(path, system_id, document)
            except ContentError as problem:
                problems.append(problem)


@contextmanager
def _blaming(path: Path, entry: str = "") -> Iterator[None]:
    try:
        yield
    except (Refused, ValueError) as bad:
        raise ContentError(path, bad, entry) from None


def _add(foe: object, starts: list[str]) -> str:
    table = with_plain_keys(foe) if isinstance(foe, dict) else {"name": foe}
    if "name" not in table:
        raise BadField("This lacks a name.")
    table = {"at": starts, **table} if starts else table
    name = quote(fields.read(str, table.pop("name")))
    return " ".join(
        ["add", name, *(f"{key}={quote(shown(value).strip())}" for key, value in table.items())]
    )
