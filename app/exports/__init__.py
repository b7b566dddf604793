"""A fight as a report: Markdown for a wiki, or one HTML page that steps through it."""

from argparse import Namespace

from fracas.app.exports.markdown import markdown
from fracas.app.exports.page import html_page
from fracas.app.reports import frames, players
from fracas.app.reports.snapshot import Snapshot
from fracas.app.reports.summary import summarize
from fracas.saves.reading import load


def export(arguments: Namespace) -> None:
    """Print a saved fight as a report."""
    saved = load(arguments.file)
    end = Snapshot.of(saved.system, saved.history)
    print(report_text(end, arguments.format, for_players=arguments.players), end="")


def report_text(end: Snapshot, form: str, *, for_players: bool) -> str:
    """Return the report of a fight, in the form "md" or "html".

    The players' is made of their frames alone. It has no summary, which would give foes' numbers.
    """
    shown = _frames_to_show(end, for_players=for_players)
    summary = None if for_players else summarize(end)
    write = markdown if form == "md" else html_page
    return write(shown, end.system, summary)


def _frames_to_show(end: Snapshot, *, for_players: bool) -> list[frames.Frame]:
    """Return a frame for each step in which something shows, or else the empty fight's."""
    frame_of = players.frame if for_players else frames.frame
    previous = frame_of(Snapshot.of(end.system, end.history, 0))
    shown = []
    for snapshot in frames.snapshots(end):
        frame = frame_of(snapshot)
        if frame.lines or frame.rows != previous.rows or frame.title != previous.title:
            shown.append(frame)
            previous = frame
    return shown or [previous]
