"""What the keys of each screen do, and which they are unless the GM has chosen others."""

from collections.abc import Mapping

from fracas.app.tui.actions import afterwards, builder, fight, library, start
from fracas.app.tui.actions.action import Action

# By the name of its table in the settings: what a GM would call each screen, and its actions.
# A fight has its system's commands too.
SCREENS: Mapping[str, tuple[str, tuple[Action, ...]]] = {
    "fight": ("A fight", fight.FIGHT_ACTIONS),
    "replay": ("A replay", (*afterwards.REPLAY_ACTIONS, *afterwards.CORRECTING_ACTIONS)),
    "area": ("Aiming an area", fight.AREA_ACTIONS),
    "share": ("Sharing the players' page", fight.SHARE_ACTIONS),
    "export": ("Exporting", fight.EXPORT_ACTIONS),
    "start": ("The start screen", start.START_ACTIONS),
    "builder": ("The encounter builder", builder.BUILDER_ACTIONS),
    "drawing": ("Drawing a map", builder.DRAWING_ACTIONS),
    "library": ("The library", library.LIBRARY_ACTIONS),
    "paste": ("Pasting a stat block", library.PASTE_ACTIONS),
    "import": ("Importing", start.IMPORT_ACTIONS),
    "form": ("A form", library.FORM_ACTIONS),
    "forecast": ("A forecast", afterwards.FORECAST_ACTIONS),
    "questions": ("Answers to questions", afterwards.QUESTION_ACTIONS),
}
# On these a letter is text.
TYPED_ON = ("area", "drawing", "library", "paste", "import", "form")
