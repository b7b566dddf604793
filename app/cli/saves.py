"""`fracas branches` and `fracas recover`: what else a save holds."""

from argparse import Namespace

from fracas.app.home.folders import free_paths
from fracas.app.playing.session import Session, fight_of
from fracas.app.reports.changes import describe_branches
from fracas.app.reports.snapshot import Snapshot
from fracas.saves.reading import load
from fracas.saves.salvage import salvage


def branches(arguments: Namespace) -> None:
    saved = load(arguments.file)
    described = describe_branches(Snapshot.of(saved.system, saved.history))
    print(
        "\n".join(f"{number}. {text}" for number, text in enumerate(described, 1))
        or "There is no other branch."
    )


def recover(arguments: Namespace) -> None:
    salvaged = salvage(arguments.file)
    path = next(free_paths(arguments.file.parent, f"{arguments.file.stem} recovered"))
    Session.create(fight_of(salvaged.saved), path).close()
    print(
        *salvaged.account,
        f"What could be read is now in {path}. The original is as it was.",
        sep="\n",
    )
