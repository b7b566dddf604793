"""The keys of a replay, a forecast, and the questions that Fracas asks."""

from fracas.app.tui.actions.action import Action
from fracas.app.tui.actions.fight import PANE_ACTIONS

REPLAY_ACTIONS = (
    Action("step_on", "right", "One command on"),
    Action("step_back", "left", "One command back"),
    Action("turn_on", "t", "The next turn"),
    Action("turn_back", "T", "The turn before"),
    Action("round_on", "r", "The next round"),
    Action("round_back", "R", "The round before"),
    Action("moment_on", "k", "The next key moment: a fall, a Critical, a phase or a bookmark"),
    Action("moment_back", "K", "The key moment before"),
    Action("first", "home", "The start"),
    Action("last", "end", "The end"),
    Action("jump", "g", "Go to a round"),
    Action("search", "/", "Search the log"),
    Action("match_on", "n", "The next match"),
    Action("match_back", "N", "The match before"),
    Action("play", "space", "Play, or pause"),
    Action("faster", "+", "Play faster"),
    Action("slower", "-", "Play slower"),
    Action("fork", "p", "Play on from here, as a new fight"),
    Action("rerun", "a", "Run the same encounter again, as a new fight"),
    Action("inspector_on", "i", "Show more of the stat block"),
    Action("close", "escape", "Leave the replay"),
    *PANE_ACTIONS,
)
CORRECTING_ACTIONS = (
    Action("amend", "e", "Amend the marked step"),
    Action("erase", "x", "Erase the marked step"),
    Action(
        "retarget",
        "c",
        "Change the target of the marked step, or of the next in its turn",
        gives_way=True,
    ),
    Action("force", "f", "Force the correction that was just refused", gives_way=True),
)
FORECAST_ACTIONS = (
    Action("cancel", "c", "Stop"),
    Action("more", "m", "Ten times as many runs"),
    Action("unused", "u", "List all that the tactics leave unused"),
    Action("worst", "w", "Watch the party's worst fight"),
    Action("best", "b", "Watch its best"),
    Action("any", "r", "Watch one at random"),
)
QUESTION_ACTIONS = (
    Action("force", "f", "In a correction, force the refused commands through"),
    Action("undo", "u", "In the summary, take back the ending or a rest"),
    Action("rest", "r", "After a fight, have the party rest", gives_way=True),
    Action("long_rest", "R", "After a fight, have it take the game's longer rest", gives_way=True),
    Action("next_fight", "n", "After a fight, begin the next", gives_way=True),
    Action("choose_fight", "N", "After a fight, choose the next or build one", gives_way=True),
    Action("party", "p", "After a fight, go to the party's screen", gives_way=True),
    Action("abandon", "y", "Leave a fight that could not be saved"),
    Action("keep", "s", "Save an encounter on leaving it"),
    Action("discard", "d", "Discard its changes"),
)
