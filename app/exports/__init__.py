"""A fight as a report: Markdown for a wiki, or one HTML page that steps through it."""

from argparse import Namespace

from fracas.app.exports.markdown import markdown
from fracas.app.exports.page import recap_page
from fracas.app.exports.recap import recap
from fracas.app.reports.snapshot import Snapshot
from fracas.saves.reading import load


def export(arguments: Namespace) -> None:
    """Print a saved fight as a report."""
    saved = load(arguments.file)
    end = Snapshot.of(saved.system, saved.history)
    print(report_text(end, arguments.format, for_players=arguments.players), end="")


def report_text(end: Snapshot, form: str, *, for_players: bool) -> str:
    """Return the report of a fight, in the form "md" or "html"."""
    write = markdown if form == "md" else recap_page
    return write(recap(end, for_players=for_players))
