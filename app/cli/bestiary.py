"""`fracas bestiary`: the stat blocks that `add` knows."""

from argparse import Namespace

from fracas.app.cli.printing import print_json, warn
from fracas.app.home.folders import library_folder
from fracas.app.reports.json_report import features_report
from fracas.content.catalogue import STAT_BLOCKS, LibraryEntry
from fracas.content.files.documents import ContentError
from fracas.content.library import Library
from fracas.rules.core.basics.words import fold, nearest
from fracas.rules.core.mechanics.roster import sample_combatant
from fracas.rules.systems import SYSTEMS


def bestiary(arguments: Namespace) -> None:
    """Print the stat blocks whose names hold every word of the query."""
    system_ids = [arguments.system] if arguments.system else list(SYSTEMS)
    everything: list[tuple[Library, LibraryEntry]] = []
    problems: list[str] = []
    for system_id in system_ids:
        library = Library.of(system_id, library_folder())
        everything += [(library, entry) for entry in library.entries(STAT_BLOCKS)]
        problems += [str(problem) for problem in library.problems]
    warn(dict.fromkeys(problems))
    words = fold(arguments.query).split()
    found = [(library, entry) for library, entry in everything if _holds_all(entry.name, words)]
    if arguments.json:
        print_json([_listing(library, entry) for library, entry in found])
    elif found:
        from fracas.app.views.page import catalogue  # JSON needs no Rich.

        rows = [
            (entry.name, library.system.id, _summary(library, entry)) for library, entry in found
        ]
        print(catalogue(rows))
    else:
        near = nearest(arguments.query, [entry.name for _, entry in everything])
        suggestion = f" Did you mean {near}?" if near else ""
        print(f"No stat block matches.{suggestion}")


def _holds_all(name: str, words: list[str]) -> bool:
    return all(word in fold(name) for word in words)


def _listing(library: Library, entry: LibraryEntry) -> dict[str, object]:
    try:
        features = features_report(library.system, library.prepared(entry))
    except ContentError as problem:
        warn([str(problem)])
        features = []
    return {
        "name": entry.name,
        "system": library.system.id,
        "kind": entry.kind,
        "level": entry.level,
        "role": entry.role,
        "features": features,
    }


def _summary(library: Library, entry: LibraryEntry) -> str:
    if entry.is_imported:
        return f"Level {entry.level} {entry.role}"  # Reading hundreds of files would be slow.
    state, combatant = sample_combatant(library.system, entry.value)
    return library.system.stat_block(state, combatant)[0].text
