"""`fracas import`."""

from argparse import Namespace
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from fracas.app.cli.printing import warn
from fracas.app.home.folders import expanded, library_folder
from fracas.app.views.text import downloaded
from fracas.content.importers import import_paths
from fracas.content.importers.sources import is_address


def run(arguments: Namespace) -> None:
    """Import the paths and URLs. It expands wildcards, since the shells of Windows do not."""
    paths: list[Path | str] = []
    for pattern in arguments.paths:
        paths += [pattern] if is_address(pattern) else expanded(pattern)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Reading", total=None)

        def storing(done: int, total: int) -> None:
            bar.update(task, description="Importing", completed=done, total=total)

        def downloading(done: int, total: int) -> None:
            bar.update(task, description=downloaded(done), completed=done, total=total or None)

        report = import_paths(paths, library_folder(), storing, downloading, arguments.system)
    warn(report.problems)
    print(*report.lines(), sep="\n")
