"""Systems that other installed packages offer, by an entry point in the group `fracas.systems`."""

from contextlib import suppress
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from fracas.content import imported
from fracas.content.files.documents import SHIPPED
from fracas.content.game_files import SHIPPED_GAMES
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import fold, printable
from fracas.rules.core.system import System
from fracas.rules.systems import SYSTEMS, require_usable_id

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "fracas.systems"


class Plugins:
    """The installed systems. An entry point's name is an id, and its value is a module.

    The module has a `SYSTEM`. It may have `CONTENT`, a folder, and an `IMPORTER`.
    """

    def __init__(self) -> None:
        self._modules: dict[str, ModuleType] = {}
        # Why each that could not be loaded failed, so that it is not imported again and again.
        self._failures: dict[str, str] = {}

    def ids(self) -> list[str]:
        """Return the ids of the systems, without importing any."""
        return list(self._listing([]))

    def left_out(self) -> list[str]:
        """Return a line for each entry point whose name cannot be a system's id."""
        problems: list[str] = []
        self._listing(problems)
        return problems

    def system(self, system_id: str) -> System:
        """Return a system, or raise Refused with its package and what is wrong."""
        system: System = self._module(system_id).SYSTEM
        return system

    def content_folder(self, system_id: str) -> Path | None:
        """Return the folder of a sound system's stat blocks, parties and samples, if it has one."""
        if system_id not in self._sound_ids([system_id]):
            return None
        return _content_of(self._modules[system_id])

    def holds(self, path: Path) -> bool:
        """Return whether a file is among the content of a system that has been loaded."""
        folders = map(_content_of, self._modules.values())
        return any(folder and path.is_relative_to(folder) for folder in folders)

    def importers(self) -> dict[str, Any]:
        """Return the importers of the sound systems, by id."""
        modules = {each: self._modules[each] for each in self._sound_ids(self.ids())}
        return {name: each.IMPORTER for name, each in modules.items() if hasattr(each, "IMPORTER")}

    @cached_property
    def _entry_points(self) -> list["EntryPoint"]:
        from importlib.metadata import distributions  # It is slow to import.

        found: dict[tuple[str, str], EntryPoint] = {}
        for package in distributions():
            # A package with garbled metadata may be any program's, and hides no other.
            with suppress(OSError, ValueError, TypeError):
                for entry in package.entry_points.select(group=GROUP):
                    found.setdefault((entry.name, entry.value), entry)
        return [found[key] for key in sorted(found)]

    def _listing(self, problems: list[str]) -> dict[str, "EntryPoint"]:
        entries: dict[str, EntryPoint] = {}
        for entry in self._entry_points:
            system_id = fold(entry.name)
            # A module may also register itself, as it would for an older Fracas.
            is_anothers = SYSTEMS.get(system_id, entry.value) != entry.value
            try:
                require_usable_id(system_id)
                if is_anothers or system_id in (*entries, *SHIPPED_GAMES.ids(), imported.FOLDER):
                    raise Refused(f"Another game already has the id “{system_id}”.")
            except Refused as refusal:
                problems.append(_blame(entry, refusal))
            else:
                entries[system_id] = entry
        return entries

    def _sound_ids(self, wanted: list[str]) -> list[str]:
        """Load those of the systems that are installed, and return the ids of the sound ones."""
        for system_id in set(wanted) & set(self.ids()):
            with suppress(Refused):
                self._module(system_id)
        return [each for each in wanted if each in self._modules]

    def _module(self, system_id: str) -> ModuleType:
        if system_id not in self._modules and system_id not in self._failures:
            entry = self._listing([])[system_id]
            try:
                self._modules[system_id] = _load(system_id, entry.value)
            except (Exception, SystemExit) as error:  # Another's code can raise anything.
                cause = error if isinstance(error, Refused) else f"{type(error).__name__}: {error}"
                self._failures[system_id] = _blame(entry, cause)
        if system_id in self._failures:
            raise Refused(self._failures[system_id])
        return self._modules[system_id]


def _load(system_id: str, name: str) -> ModuleType:
    """Import a system's module. Raises Refused if it is not what an entry point must name."""
    if ":" in name:
        raise Refused(f"Its entry point must name a module, and “{name}” is not one.")
    module = import_module(name)
    system = getattr(module, "SYSTEM", None)
    if not isinstance(system, System):
        raise Refused(f"{name} has no SYSTEM that is a System.")
    if system.id != system_id:
        raise Refused(f"Its SYSTEM has the id “{system.id}”, which must be the entry point's name.")
    folder = _content_of(module)
    if folder and not folder.is_dir():
        raise Refused(f"Its CONTENT is {folder}, which is not a folder.")
    return module


def _content_of(module: ModuleType) -> Path | None:
    return Path(module.CONTENT) if hasattr(module, "CONTENT") else None


def _blame(entry: "EntryPoint", cause: object) -> str:
    package = entry.dist.name if entry.dist else entry.value
    return printable(f"The game “{entry.name}” of the package {package} cannot be loaded. {cause}")


PLUGINS = Plugins()


def is_shipped(path: Path) -> bool:
    """Return whether a file comes with Fracas or with an installed system, and is not the GM's."""
    return path.is_relative_to(SHIPPED) or PLUGINS.holds(path)
