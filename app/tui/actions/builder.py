"""The keys of the encounter builder."""

from fracas.app.tui.actions.action import Action

BUILDER_ACTIONS = (
    Action("up", "up", "The row above"),
    Action("down", "down", "The row below"),
    Action("next_part", "tab", "The next part of the list", gives_way=True),
    Action("card_back", "pageup", "Go back in the stat block", gives_way=True),
    Action("card_on", "pagedown", "Show more of the stat block", gives_way=True),
    Action("less", "left", "One fewer, or the choice before"),
    Action("more", "right", "One more, or the next choice"),
    Action("edit", "enter", "Edit this row"),
    Action("add", "a", "Add foes"),
    Action("title", "t", "The title"),
    Action("map", "m", "Draw the map"),
    Action("map_text", "M", "Type or paste the map as text", gives_way=True),
    Action("objective", "o", "The objective", gives_way=True),
    Action("zone", "z", "Add a zone", gives_way=True),
    Action("countdown", "k", "Add a countdown", gives_way=True),
    Action("notes", "n", "The notes"),
    Action("group", "g", "These foes' group"),
    Action("captain", "l", "The captain who leads their squad", gives_way=True),
    Action("divide", "d", "Divide them into two rows", gives_way=True),
    Action("side", "i", "Their side", gives_way=True),
    Action("alias", "c", "Their cover name"),
    Action("wave", "w", "The round in which they arrive"),
    Action("hide", "h", "Hide them from the players, or show them"),
    Action("remove", "x", "Remove what is on this row"),
    Action("undo", "u", "Take back the last change", gives_way=True),
    Action("save", "s", "Save the encounter"),
    Action("play", "p", "Play it"),
    Action("forecast", "f", "Forecast it"),
    Action("hand_over", "e", "Export it as one file, for another GM", gives_way=True),
    Action("leave", "escape", "Leave the builder"),
)
DRAWING_ACTIONS = (
    Action("hexes", "ctrl+t", "Squares or hexes"),
    Action("open_field", "ctrl+n", "Begin with an open field"),
    Action("resize", "ctrl+r", "Change the map's size", gives_way=True),
    Action("as_text", "ctrl+e", "Edit the map as text", gives_way=True),
)
