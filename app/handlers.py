"""The function behind each subcommand.

Imports are most of a launch, so each function imports its subcommand only when it is called. That
is also why the headless ones do not load Textual.
"""

from argparse import Namespace


def play(arguments: Namespace) -> None:
    """Run `fracas play`."""
    from fracas.app.tui import launch

    launch.play(arguments)


def replay(arguments: Namespace) -> None:
    """Run `fracas replay`."""
    from fracas.app.tui import launch

    launch.replay(arguments)


def view(arguments: Namespace) -> None:
    """Run `fracas view`."""
    from fracas.app.tui import launch

    launch.view(arguments)


def serve(arguments: Namespace) -> None:
    """Run `fracas serve`."""
    from fracas.app.sharing.server import serve

    serve(arguments)


def run(arguments: Namespace) -> None:
    """Run `fracas run`."""
    from fracas.app.cli.run import run

    run(arguments)


def show(arguments: Namespace) -> None:
    """Run `fracas show`."""
    from fracas.app.cli.show import show

    show(arguments)


def export(arguments: Namespace) -> None:
    """Run `fracas export`."""
    from fracas.app.exports import export

    export(arguments)


def branches(arguments: Namespace) -> None:
    """Run `fracas branches`."""
    from fracas.app.cli import saves

    saves.branches(arguments)


def recover(arguments: Namespace) -> None:
    """Run `fracas recover`."""
    from fracas.app.cli import saves

    saves.recover(arguments)


def odds(arguments: Namespace) -> None:
    """Run `fracas odds`."""
    from fracas.app.cli import chances

    chances.odds(arguments)


def sim(arguments: Namespace) -> None:
    """Run `fracas sim`."""
    from fracas.app.cli import chances

    chances.sim(arguments)


def check(arguments: Namespace) -> None:
    """Run `fracas check`."""
    from fracas.app.cli.check import check

    check(arguments)


def import_files(arguments: Namespace) -> None:
    """Run `fracas import`."""
    from fracas.app.cli import importing

    importing.run(arguments)


def bestiary(arguments: Namespace) -> None:
    """Run `fracas bestiary`."""
    from fracas.app.cli.bestiary import bestiary

    bestiary(arguments)
