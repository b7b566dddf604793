"""`fracas show`: a fight as it stands, or as it stood."""

from argparse import Namespace

from fracas.app.cli.printing import print_json
from fracas.app.reports.json_report import players_report, report
from fracas.app.reports.snapshot import Snapshot
from fracas.saves.reading import load


def show(arguments: Namespace) -> None:
    """Print a fight as text or as JSON, for the GM or for the players."""
    saved = load(arguments.file)
    snapshot = Snapshot.of(saved.system, saved.history, arguments.at)
    if arguments.json:
        print_json(players_report(snapshot) if arguments.players else report(snapshot))
    else:
        from fracas.app.views.page import page, players_page  # JSON needs no Rich.

        print(players_page(snapshot) if arguments.players else page(snapshot))
