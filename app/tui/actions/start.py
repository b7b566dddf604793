"""The keys of the start screen, and of importing."""

from fracas.app.tui.actions.action import Action

START_ACTIONS = (
    Action("build", "b", "Build an encounter"),
    Action("edit", "e", "Edit the chosen encounter"),
    Action("parties", "p", "Go to the parties"),
    Action("new", "n", "Go to the new fights"),
    Action("library", "l", "Open the library"),
    Action("keys", "o", "Choose the theme and the keys"),
)
IMPORT_ACTIONS = (Action("published", "f2", "Download the published bestiary"),)
