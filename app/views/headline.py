"""The line at the top: which fight, which round, who acts and who is next."""

from rich.text import Text

from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core.basics.words import stage


def headline(snapshot: Snapshot, width: int) -> Text:
    """Return the headline. Short of room, it drops the system's name and then the title."""
    title = snapshot.state.title
    system_name = snapshot.system.name
    progress = _progress(snapshot)
    for names in ([title, system_name], [title or system_name], []):
        parts = [Text(name) for name in names] + progress
        line = Text(" · ").join(part for part in parts if part)
        if line.cell_len <= width:
            break
    return line


def _progress(snapshot: Snapshot) -> list[Text]:
    """Return the stage, who acts, and who is next or, before the start, the difficulty."""
    state = snapshot.state
    system = snapshot.system
    parts = [Text(stage(state.round, finished=state.finished, camp=state.camp))]
    if state.finished:
        return parts
    acting = f"{state[state.active].name} acts" if state.active else ""
    parts.append(Text(f"{acting} {system.headline(state)}".strip(), "bold"))
    if not state.round:
        return [*parts, Text(system.difficulty(state))]
    side = system.order.next_side(state)
    if side:
        parts.append(Text(f"next: {side}"))
    return parts
