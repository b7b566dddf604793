"""The keys of a fight."""

from fracas.app.tui.actions.action import Action

PANE_ACTIONS = (
    Action("inspect_previous", "up", "Inspect the one above"),
    Action("inspect_next", "down", "Inspect the one below"),
    Action("toggle_map", "M", "Show or hide the map"),
    Action("zoom_next", "tab", "Show each pane in turn on the whole screen", gives_way=True),
    Action("zoom_roster", "f2", "Show the roster on the whole screen, or go back", gives_way=True),
    Action(
        "zoom_inspector", "f3", "The same for the stat block, with every word of it", gives_way=True
    ),
    Action("zoom_map", "f4", "The same for the map", gives_way=True),
    Action("zoom_queue", "f5", "The same for the queue", gives_way=True),
    Action("zoom_log", "f6", "The same for the log", gives_way=True),
    Action("forecast", "C", "Chances: play the fight out from here, many times"),
    Action("summary", "I", "Show the summary of the fight so far"),
    Action("palette", "", "Search the commands, as Ctrl+P always does"),
    Action("quit", "", "Quit, as Ctrl+Q always does"),
    Action("help", "?", "Show the keys and the commands"),
)
FIGHT_ACTIONS = (
    Action("next", "space", "Start the fight, or begin the next turn"),
    Action("use", "w", "Pick an ability from the card, to use it or to read it"),
    Action("surrender", "Y", "Have someone yield", gives_way=True),
    Action("flee", ">", "Have someone run away", gives_way=True),
    Action("command", ":", "Type a command"),
    Action("force", "f", "Force the command that was just refused"),
    Action("inspect", "i", "Inspect someone, by tag"),
    Action("inspector_on", "right", "Show more of the stat block"),
    Action("inspector_back", "left", "Go back in the stat block"),
    Action("log_back", "pageup", "Scroll the log back"),
    Action("log_on", "pagedown", "Scroll the log on"),
    Action("reference", "/", "Look up a rule"),
    Action("settings", "o", "Settings: who rolls, house rules, theme and keys"),
    Action("replay", "R", "Replay the fight; from there, correct a step or fork it"),
    Action("branches", "B", "List the branches that undo has left, and restore one"),
    Action("export", "X", "Export the fight as Markdown or HTML"),
    Action("share", "p", "Share the players' page, for their phones and the TV", gives_way=True),
    Action("keep", "L", "Keep whoever is inspected in the library"),
    Action("save_as", "W", "Save the fight somewhere else"),
    Action("home", "Q", "Back to the start screen"),
    *PANE_ACTIONS,
)
SHARE_ACTIONS = (
    Action("network", "n", "Share it on the local network, or keep it to this computer"),
    Action("open", "o", "Open it in the browser"),
    Action("renew", "R", "Change its address"),
    Action("again", "t", "Try again, if it could not be shared"),
    Action("port", "f", "Use a free port, if the usual one is busy"),
    Action("stop", "x", "Stop sharing"),
)
EXPORT_ACTIONS = (
    Action("open", "o", "Write the chosen report, and open it"),
    Action("folder", "f", "Choose the folder"),
)
AREA_ACTIONS = (
    Action("shape", "*", "Begin an area in place of a target, or change its shape"),
    Action("larger", "+", "Make it larger"),
    Action("smaller", "-", "Make it smaller"),
)
