"""`fracas bestiary`: the stat blocks that `add` knows."""

from argparse import Namespace

from fracas.app.cli.printing import print_json, warn
from fracas.app.home.folders import library_folder
from fracas.content.library import STAT_BLOCKS, Library, LibraryEntry
from fracas.rules.core.basics.words import fold, nearest
from fracas.rules.core.mechanics.roster import sample_combatant
from fracas.rules.systems import SYSTEMS


def bestiary(arguments: Namespace) -> None:
    libraries = [
        Library.of(name, library_folder())
        for name in ([arguments.system] if arguments.system else SYSTEMS)
    ]
    everything = [
        (library, entry) for library in libraries for entry in library.entries(STAT_BLOCKS)
    ]
    found = [
        each
        for each in everything
        if all(word in fold(each[1].name) for word in fold(arguments.query).split())
    ]
    warn({str(each): each for library in libraries for each in library.problems}.values())
    if arguments.json:
        print_json([_listing(library, entry) for library, entry in found])
    elif found:
        from fracas.app.views.page import catalogue

        print(
            catalogue(
                [
                    (entry.name, library.system.id, _summary(library, entry))
                    for library, entry in found
                ]
            )
        )
    else:
        near = nearest(arguments.query, [entry.name for _, entry in everything])
        print("No stat block matches." + (f" Did you mean {near}?" if near else ""))


def _listing(library: Library, entry: LibraryEntry) -> dict[str, object]:
    return {
        "name": entry.name,
        "system": library.system.id,
        "kind": entry.kind,
        "level": entry.level,
        "role": entry.role,
    }


def _summary(library: Library, entry: LibraryEntry) -> str:
    if entry.is_imported:
        return f"Level {entry.level} {entry.role}"  # Reading hundreds of files would be slow.
    return library.system.stat_block(*sample_combatant(library.system, entry.value))[0].text
