"""The line at the top: which fight, which round, who acts and who is next."""

from rich.text import Text

from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core.basics.words import stage


def headline(snapshot: Snapshot, width: int) -> Text:
    state, system = snapshot.state, snapshot.system
    now = [Text(stage(state.round, finished=state.finished, camp=state.camp))]
    if not state.finished:
        acting = f"{state[state.active].name} acts" if state.active else ""
        now.append(Text(f"{acting} {system.headline(state)}".strip(), "bold"))
        if not state.round:
            now.append(Text(system.difficulty(state)))
        elif side := system.order.next_side(state):
            now.append(Text(f"next: {side}"))
    # When it is narrow the system's name goes first, and then the title.
    for names in ([state.title, system.name], [state.title or system.name], []):
        line = Text(" · ").join(part for part in (*map(Text, names), *now) if part)
        if line.cell_len <= width:
            break
    return line
