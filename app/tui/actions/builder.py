"""The keys of the encounter builder."""

from fracas.app.tui.actions.action import Action

BUILDER_ACTIONS = (
    Action("up", "up", "The row above"),
    Action("down", "down", "The row below"),
    Action("less", "left", "One fewer, or the choice before"),
    Action("more", "right", "One more, or the next choice"),
    Action("edit", "enter", "Edit this row"),
    Action("add", "a", "Add foes"),
    Action("title", "t", "The title"),
    Action("map", "m", "Draw the map"),
    Action("notes", "n", "The notes"),
    Action("group", "g", "These foes' group"),
    Action("alias", "c", "Their cover name"),
    Action("wave", "w", "The round in which they arrive"),
    Action("hide", "h", "Hide them from the players, or show them"),
    Action("remove", "x", "Remove them"),
    Action("save", "s", "Save the encounter"),
    Action("play", "p", "Play it"),
    Action("forecast", "f", "Forecast it"),
    Action("leave", "escape", "Leave the builder"),
)
DRAWING_ACTIONS = (
    Action("hexes", "ctrl+t", "Squares or hexes"),
    Action("open_field", "ctrl+n", "Begin with an open field"),
)
