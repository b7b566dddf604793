"""A fight as a report: Markdown for a wiki, or one HTML page that steps through it."""

from argparse import Namespace

from fracas.app.exports.markdown import markdown
from fracas.app.exports.page import html_page
from fracas.app.reports import frames, players
from fracas.app.reports.snapshot import Snapshot
from fracas.app.reports.summary import summarize
from fracas.saves.reading import load


def export(arguments: Namespace) -> None:
    saved = load(arguments.file)
    print(
        report_text(
            Snapshot.of(saved.system, saved.history),
            arguments.format,
            for_players=arguments.players,
        ),
        end="",
    )


def report_text(end: Snapshot, form: str, *, for_players: bool) -> str:
    """The players' report is made of their frames alone. It has no summary, which would give foes' numbers."""
    frame = players.frame if for_players else frames.frame
    shown = [frame(Snapshot.of(end.system, end.history, 0))]
    for snapshot in frames.snapshots(end):
        # A step in which nothing shows leaves no trace, not even a pause.
        if (each := frame(snapshot)).lines or (each.rows, each.title) != (
            shown[-1].rows,
            shown[-1].title,
        ):
            shown.append(each)
    write = markdown if form == "md" else html_page
    return write(shown[1:] or shown, end.system, None if for_players else summarize(end))
