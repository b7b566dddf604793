"""`fracas branches` and `fracas recover`: what else a save holds."""

from argparse import Namespace

from fracas.app.home.folders import free_paths
from fracas.app.playing.session import Session, fight_of
from fracas.app.reports.changes import describe_branches
from fracas.app.reports.snapshot import Snapshot
from fracas.saves.reading import load
from fracas.saves.salvage import salvage


def branches(arguments: Namespace) -> None:
    """Print the fight's other branches, numbered."""
    saved = load(arguments.file)
    described = describe_branches(Snapshot.of(saved.system, saved.history))
    if not described:
        print("There is no other branch.")
    for number, text in enumerate(described, 1):
        print(f"{number}. {text}")


def recover(arguments: Namespace) -> None:
    """Copy what can be read of a damaged save to a new file, and say what was lost."""
    salvaged = salvage(arguments.file)
    path = next(free_paths(arguments.file.parent, f"{arguments.file.stem} recovered"))
    Session.create(fight_of(salvaged.saved), path).close()
    for line in salvaged.account:
        print(line)
    print(f"What could be read is now in {path}. The original is as it was.")
