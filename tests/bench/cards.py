"""Count the published creatures whose every action is in view with its range, cost and tiers.

    python tests/bench/cards.py FOLDER

The folder holds the Draw Steel bestiary as it is published. Each card is drawn in the room that it
has on its creature's turn, against five heroes.
"""

import os
import sys
import tempfile
from pathlib import Path

from fracas.app.main import main as fracas
from fracas.app.views.card import at_a_glance
from fracas.content.library import Library
from fracas.rules.core.mechanics.roster import sample_combatant

# The inside of the card's pane, with three rows of offers under the command line.
ROOMS = {"80×24": (40, 11), "120×35": (68, 26), "160×45 beside a 20×14 map": (84, 36)}


def is_in_view(line, text):
    """Return whether a line's name, terms and tiers are all in the text."""
    return all(" ".join(part.split()) in text for part in (line.name, *line.terms, *line.tiers))


def report(library):
    """Print for each size how many cards show all their actions, and the others' names."""
    system = library.system
    sheets = [library.fetch(["foe"], name) for name in library.names(["foe"])]
    for screen, (width, height) in ROOMS.items():
        missed = []
        for sheet in sheets:
            state, combatant = sample_combatant(system, sheet)
            card = system.card(state, combatant)
            rows = at_a_glance(system, state, combatant, card, width, height)[:height]
            text = " ".join(" ".join(row.plain for row in rows).split())
            wanted = [line for line in card.lines if line.kind == "action"]
            if height > 20:
                wanted += [line for line in card.lines if line.section == "Villain"]
            if not all(is_in_view(line, text) for line in wanted):
                missed.append(sheet.name)
        print(f"{screen}: {len(sheets) - len(missed)} of {len(sheets)}. {', '.join(missed[:12])}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FRACAS_HOME"] = home
        fracas(["import", sys.argv[1]])
        report(Library.of("steel", Path(home) / "library"))
