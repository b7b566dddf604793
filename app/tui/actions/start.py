"""The keys of the start screen, and of importing."""

from fracas.app.tui.actions.action import Action

START_ACTIONS = (
    Action("build", "b", "Build an encounter"),
    Action("edit", "e", "Edit the chosen encounter"),
    Action("parties", "p", "Go to the parties"),
    Action("new", "n", "Go to the new fights"),
    Action("library", "l", "Open the library"),
    Action("import", "i", "Import a bestiary, heroes or an encounter"),
    Action("search", "/", "Search the list"),
    Action("rename", "r", "Rename the chosen fight or encounter"),
    Action("delete", "x", "Delete the chosen fight, encounter or party"),
    Action("undo", "u", "Bring back what was deleted last"),
    Action("game", "g", "Choose my game"),
    Action("party", "m", "Choose my party"),
    Action("rollers", "w", "Choose who rolls"),
    Action("keys", "o", "Choose the theme and the keys"),
)
IMPORT_ACTIONS = (Action("published", "f2", "Download the published bestiary"),)
