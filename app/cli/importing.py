"""`fracas import`."""

from argparse import Namespace

from rich.console import Console
from rich.progress import Progress

from fracas.app.cli.printing import warn
from fracas.app.home.folders import expanded, library_folder
from fracas.content.importers import import_paths


def run(arguments: Namespace) -> None:
    """Import the paths. It expands wildcards, since the shells of Windows do not."""
    paths = []
    for pattern in arguments.paths:
        paths += expanded(str(pattern))
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Importing", total=None)
        report = import_paths(
            paths,
            library_folder(),
            lambda done, total: bar.update(task, completed=done, total=total),
        )
    warn(report.problems)
    print(*report.lines(), sep="\n")
