"""`fracas show`: a fight as it stands, or as it stood."""

from argparse import Namespace

from fracas.app.cli.printing import print_json
from fracas.app.moment import Moment
from fracas.app.report import players_report, report
from fracas.saves.reading import load


def show(arguments: Namespace) -> None:
    saved = load(arguments.file)
    moment = Moment.of(saved.system, saved.history, arguments.at)
    if arguments.json:
        print_json(players_report(moment) if arguments.players else report(moment))
    else:
        from fracas.app.views.page import page, players_page  # JSON needs no Rich.

        print(players_page(moment) if arguments.players else page(moment))
