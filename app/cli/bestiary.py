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


def bestiary(arguments: Namespace) -> None:
    """Print the stat blocks whose names hold every word of the query."""
    everything: list[tuple[Library, LibraryEntry]] = []
    problems: list[str] = []
    if arguments.system:
        libraries = [Library.of(arguments.system, library_folder())]
    else:
        libraries = Library.of_every_system(library_folder(), problems)
    for library in libraries:
        everything += [(library, entry) for entry in library.entries(STAT_BLOCKS)]
        problems += [str(problem) for problem in library.problems]
    warn(dict.fromkeys(problems))
    words = fold(arguments.query).split()
    found = [(library, entry) for library, entry in everything if _holds_all(entry.name, words)]
    if arguments.readings:
        exact = [each for each in found if fold(each[1].name) == fold(arguments.query)]
        found = exact or found
    if arguments.json:
        print_json([_listing(*each, with_readings=arguments.readings) for each in found])
    elif found and arguments.readings:
        print("\n\n".join(_readings(library, entry) for library, entry in found))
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


def _readings(library: Library, entry: LibraryEntry) -> str:
    """Return a stat block as the inspector shows it, under its name."""
    from fracas.app.views.page import stat_block_page

    return stat_block_page(library.system, library.prepared(entry))


def _listing(library: Library, entry: LibraryEntry, *, with_readings: bool) -> dict[str, object]:
    features = []
    paragraphs = []
    try:
        sheet = library.prepared(entry)
    except ContentError as problem:
        warn([str(problem)])
    else:
        features = features_report(library.system, sheet)
        if with_readings:
            paragraphs = library.system.stat_block(*sample_combatant(library.system, sheet))
    listing: dict[str, object] = {
        "name": entry.name,
        "system": library.system.id,
        "kind": entry.kind,
        "level": entry.level,
        "role": entry.role,
        "features": features,
    }
    if with_readings:
        listing["readings"] = [{"heading": each.heading, "text": each.text} for each in paragraphs]
    return listing


def _summary(library: Library, entry: LibraryEntry) -> str:
    if entry.is_imported:
        return f"Level {entry.level} {entry.role}"  # Reading hundreds of files would be slow.
    state, combatant = sample_combatant(library.system, entry.value)
    return library.system.stat_block(state, combatant)[0].text
